"""Polygons, which may be concave. Two points make a line, and one a point."""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot, inf

from moderati.geometry.plane import TOLERANCE, Box, Point, crossing, nearest_on_segment


class Outline:
    """A polygon with its edges, its bounding box and a bounding circle about the box's middle."""

    __slots__ = ("_convex", "box", "edges", "points", "radius", "ring", "x", "y")

    def __init__(self, points: Sequence[Point]) -> None:
        self.points = points = tuple(points)
        self.ring = points + points[:1]
        ends = self.ring[1:]
        edges = [(x0, y0, x1, y1) for (x0, y0), (x1, y1) in zip(points, ends, strict=True)]
        self.edges: list[Box] = edges if len(points) > 2 else edges[:1]
        xs, ys = zip(*points, strict=True)
        self.box: Box = (min(xs), min(ys), max(xs), max(ys))
        self.x = x = (self.box[0] + self.box[2]) / 2
        self.y = y = (self.box[1] + self.box[3]) / 2
        self.radius = max(hypot(px - x, py - y) for px, py in points)
        self._convex: bool | None = None

    def __repr__(self) -> str:
        return f"Outline({self.points})"

    def encloses(self, x: float, y: float) -> bool:
        """Whether a point is inside. For a point on the edge it may say either."""
        if len(self.points) < 3:
            return False
        inside = False
        for x0, y0, x1, y1 in self.edges:
            if (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0):
                inside = not inside
        return inside

    def contains(self, x: float, y: float, tolerance: float = TOLERANCE) -> bool:
        """Whether a point is inside or on the edge."""
        return self.depth(x, y) >= -tolerance

    def nearest_edge_point(self, x: float, y: float) -> Point:
        best, least = self.points[0], inf
        for x0, y0, x1, y1 in self.edges:
            px, py = nearest_on_segment(x, y, x0, y0, x1, y1)
            if (apart := (px - x) * (px - x) + (py - y) * (py - y)) < least:
                best, least = (px, py), apart
        return best

    def depth(self, x: float, y: float) -> float:
        """How far inside a point is; negative outside."""
        px, py = self.nearest_edge_point(x, y)
        return hypot(px - x, py - y) * (1 if self.encloses(x, y) else -1)

    def edge_at(self, share: float) -> Point:
        """A point of the edge, going once round as `share` goes from 0 to 1."""
        index, part = divmod(share % 1 * len(self.edges), 1)
        x0, y0, x1, y1 = self.edges[int(index) % len(self.edges)]
        return x0 + (x1 - x0) * part, y0 + (y1 - y0) * part

    def crossings(self, y: float) -> list[float]:
        """The x of each place where the edge crosses a level line, in order: in, out, in, out."""
        if len(self.points) < 3:
            return []
        return sorted([x0 + (y - y0) * (x1 - x0) / (y1 - y0) for x0, y0, x1, y1 in self.edges if (y0 > y) != (y1 > y)])

    @property
    def convex(self) -> bool:
        if self._convex is None:
            (x0, y0, x1, y1), left, right = self.edges[-1], False, False
            for _, _, x2, y2 in self.edges:
                turn = (x1 - x0) * (y2 - y1) - (y1 - y0) * (x2 - x1)
                left, right = left or turn >= 0, right or turn <= 0
                x0, y0, x1, y1 = x1, y1, x2, y2
            self._convex = left != right
        return self._convex

    @property
    def signed_area(self) -> float:
        """Positive if the points run anticlockwise."""
        return sum(x0 * y1 - x1 * y0 for x0, y0, x1, y1 in self.edges) / 2 if len(self.points) > 2 else 0

    @property
    def area(self) -> float:
        return abs(self.signed_area)

    @property
    def width(self) -> float:
        """The narrowest slot that it would pass through."""
        hull = _hull(self.points)
        if len(hull) < 3:
            return 0
        least, (x0, y0) = inf, hull[-1]
        for x1, y1 in hull:
            dx, dy, most = x1 - x0, y1 - y0, 0.0
            for x, y in hull:
                if (aside := (y - y0) * dx - (x - x0) * dy) > most:
                    most = aside
            least, x0, y0 = min(least, most / hypot(dx, dy)), x1, y1
        return least

    @property
    def crosses_itself(self) -> bool:
        edges, count = self.edges, len(self.edges)
        return any(
            crossing(edges[first], edges[second]) is not None
            for first in range(count)
            for second in range(first + 2, count - (first == 0))
        )


def _hull(points: Sequence[Point]) -> list[Point]:
    ordered = sorted(set(points))
    hull: list[Point] = []
    for sweep in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for x, y in sweep:
            while len(chain) > 1:
                (x0, y0), (x1, y1) = chain[-2:]
                if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                    break
                chain.pop()
            chain.append((x, y))
        hull += chain[:-1]
    return hull


@lru_cache(maxsize=2048)
def outline(points: tuple[Point, ...]) -> Outline:
    """The outline of points that will be asked about again."""
    return Outline(points)


def strip(x: float, y: float, dx: float, dy: float, length: float, width: float) -> Outline:
    """A rectangle that runs from the middle of one end in a unit direction."""
    sx, sy, ex, ey = -dy * width / 2, dx * width / 2, x + dx * length, y + dy * length
    return Outline(((x - sx, y - sy), (ex - sx, ey - sy), (ex + sx, ey + sy), (x + sx, y + sy)))
