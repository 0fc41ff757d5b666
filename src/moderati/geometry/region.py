"""The union of several polygons."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import hypot, inf

from moderati.geometry.cover import box_gap, cuts_box, grown
from moderati.geometry.gaps import Shape, cuts, nearest_point
from moderati.geometry.outline import Outline, outline
from moderati.geometry.oval import Oval
from moderati.geometry.plane import SLACK, Box, Point, crossing, nearest_on_segment


class Region:
    """Polygons taken together, so that a seam between two of them is no boundary."""

    __slots__ = ("boundary", "outlines")

    def __init__(self, outlines: Sequence[Outline]) -> None:
        self.outlines = list(outlines)
        self.boundary = outlines[0].edges if len(outlines) == 1 else self._outer_edges()

    def encloses(self, x: float, y: float) -> bool:
        for shape in self.outlines:
            x0, y0, x1, y1 = shape.box
            if x0 <= x <= x1 and y0 <= y <= y1 and shape.encloses(x, y):
                return True
        return False

    def contains(self, x: float, y: float) -> bool:
        """Whether a point is inside or on the boundary."""
        return self.encloses(x, y) or any(shape.contains(x, y) for shape in self.outlines)

    def nearest(self, x: float, y: float) -> Point | None:
        """Its nearest point to another; None if it is empty."""
        if len(self.outlines) == 1:
            return nearest_point(self.outlines[0], x, y)
        found, least = None, inf
        for shape in self.outlines:
            point = nearest_point(shape, x, y)
            if (apart := hypot(point[0] - x, point[1] - y)) < least:
                found, least = point, apart
        return found

    def holds(self, shape: Shape) -> bool:
        """Whether the whole of a shape is inside. It may touch the boundary."""
        if isinstance(shape, Oval):
            if shape.radius < SLACK:
                return self.contains(shape.x, shape.y)
            return self.encloses(shape.x, shape.y) and not cuts(self.boundary, shape)
        own = (_middle(part) for edge in shape.edges for part in _split(edge, self.boundary))
        others = (_middle(part) for edge in self.boundary for part in _split(edge, shape.edges))
        return all(self.contains(x, y) for x, y in own) and all(shape.depth(x, y) < SLACK for x, y in others)

    def holds_box(self, box: Box) -> bool:
        """Like `holds`, but much quicker."""
        inner = grown(box, -SLACK)
        return self.encloses(inner[0], inner[1]) and not cuts_box(self.boundary, inner)

    def _outer_edges(self) -> list[Box]:
        outer = []
        for shape in self.outlines:
            near = [other for other in self.outlines if box_gap(shape.box, other.box) <= 2 * SLACK]
            edges = [edge for other in near for edge in other.edges]
            if len(near) == 1:
                outer += shape.edges
            else:
                outer += [part for edge in shape.edges for part in _split(edge, edges) if not _is_a_seam(part, near)]
        return outer


def _is_a_seam(edge: Box, outlines: Sequence[Outline]) -> bool:
    """Whether the polygons lie on both sides of it."""
    x0, y0, x1, y1 = edge
    x, y = _middle(edge)
    scale = SLACK / (hypot(x1 - x0, y1 - y0) or 1)
    nx, ny = (y1 - y0) * scale, (x0 - x1) * scale
    return all(any(shape.encloses(x + nx * way, y + ny * way) for shape in outlines) for way in (1, -1))


def _middle(edge: Box) -> Point:
    return (edge[0] + edge[2]) / 2, (edge[1] + edge[3]) / 2


def _split(edge: Box, others: Sequence[Box]) -> list[Box]:
    """An edge, cut wherever another crosses it or ends on it."""
    x0, y0, x1, y1 = edge
    if not (length := hypot(x1 - x0, y1 - y0)):
        return [edge]
    shares = [0.0, 1.0]
    for other in others:
        if (share := crossing(edge, other)) is not None:
            shares.append(share)
        for x, y in (other[:2], other[2:]):
            px, py = nearest_on_segment(x, y, *edge)
            if hypot(px - x, py - y) < SLACK:
                shares.append(hypot(px - x0, py - y0) / length)
    return [
        (x0 + (x1 - x0) * start, y0 + (y1 - y0) * start, x0 + (x1 - x0) * end, y0 + (y1 - y0) * end)
        for start, end in pairwise(sorted(shares))
        if (end - start) * length > SLACK
    ]


@lru_cache(maxsize=256)
def region(shapes: tuple[tuple[Point, ...], ...]) -> Region:
    return Region([outline(points) for points in shapes if points])
