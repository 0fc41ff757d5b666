"""Distances and overlaps between ovals and polygons."""

from collections.abc import Sequence
from math import hypot, inf

from moderati.geometry.outline import Outline
from moderati.geometry.oval import Oval, separation
from moderati.geometry.plane import SLACK, TOLERANCE, Box, Point, crossing

Shape = Oval | Outline

_POINT = Oval(0, 0)


def gap(first: Shape, second: Shape) -> float:
    """The distance between the nearest points of two shapes; 0 if they touch or overlap."""
    if isinstance(first, Oval):
        if isinstance(second, Oval):
            apart = separation(first, second, second.x - first.x, second.y - first.y)[0]
            return apart if apart > 0 else 0.0
        return _oval_to_outline(first, second)
    if isinstance(second, Oval):
        return _oval_to_outline(second, first)
    if any(crossing(one, other) is not None for one in first.edges for other in second.edges):
        return 0.0
    depths = [first.depth(x, y) for x, y in second.points] + [second.depth(x, y) for x, y in first.points]
    return max(0.0, -max(depths))


def within(first: Shape, second: Shape, inches: float) -> bool:
    """Whether the gap is `inches` or less, worked out only if the bounding circles leave it in doubt."""
    apart = hypot(second.x - first.x, second.y - first.y)
    if apart - first.radius - second.radius > inches + TOLERANCE:
        return False
    if apart <= inches and isinstance(first, Oval) and isinstance(second, Oval):
        return True
    return gap(first, second) <= inches + TOLERANCE


def point_gap(x: float, y: float, shape: Shape) -> float:
    if isinstance(shape, Oval):
        return max(0.0, separation(shape, _POINT, x - shape.x, y - shape.y)[0])
    if shape.encloses(x, y):
        return 0.0
    px, py = shape.nearest_edge_point(x, y)
    return hypot(px - x, py - y)


def nearest_point(shape: Shape, x: float, y: float) -> Point:
    """The point of a shape that is nearest to (x, y): that point itself, if it is inside."""
    if isinstance(shape, Outline):
        return (x, y) if shape.encloses(x, y) else shape.nearest_edge_point(x, y)
    apart, nx, ny = separation(shape, _POINT, x - shape.x, y - shape.y)
    return shape.tip(nx, ny) if apart > 0 else (x, y)


def overlap(oval: Oval, shape: Shape, slack: float = SLACK) -> bool:
    """Whether they do more than touch."""
    dx, dy = shape.x - oval.x, shape.y - oval.y
    if hypot(dx, dy) >= oval.radius + shape.radius:
        return False
    if isinstance(shape, Oval):
        return separation(oval, shape, dx, dy)[0] < -slack
    if abs(dx) >= shape.box[2] - shape.x + oval.radius or abs(dy) >= shape.box[3] - shape.y + oval.radius:
        return False
    return shape.encloses(oval.x, oval.y) or cuts(shape.edges, oval, slack)


def cuts(edges: Sequence[Box], oval: Oval, slack: float = SLACK) -> bool:
    """Whether any of the segments passes through the oval."""
    a, b, c, d = oval.unit_frame(slack)
    x, y, radius = oval.x, oval.y, oval.radius
    for x0, y0, x1, y1 in edges:
        x0, y0, x1, y1 = x0 - x, y0 - y, x1 - x, y1 - y
        if (x0 > radius < x1) or (y0 > radius < y1) or (x0 < -radius > x1) or (y0 < -radius > y1):
            continue
        px, py = a * x0 + b * y0, c * x0 + d * y0
        vx, vy = a * x1 + b * y1 - px, c * x1 + d * y1 - py
        along = -(px * vx + py * vy)
        share = min(1.0, along / (vx * vx + vy * vy)) if along > 0 else 0.0
        if hypot(px + vx * share, py + vy * share) < 1:
            return True
    return False


def _oval_to_outline(oval: Oval, shape: Outline) -> float:
    if oval.round:
        return max(0.0, -shape.depth(oval.x, oval.y) - oval.radius)
    if overlap(oval, shape, 0):
        return 0.0
    # The nearest point is a corner, or lies on an edge where the oval's own edge runs parallel to it.
    least = inf
    for x0, y0, x1, y1 in shape.edges:
        if not (length := hypot(x1 - x0, y1 - y0)):
            continue
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        side = (oval.x - x0) * dy - (oval.y - y0) * dx
        apart = abs(side) - oval.extent(dy, -dx)
        if -TOLERANCE <= apart < least:
            x, y = oval.tip(-dy, dx) if side > 0 else oval.tip(dy, -dx)
            if 0 <= (x - x0) * dx + (y - y0) * dy <= length:
                least = apart
    for x, y in shape.points:
        if hypot(x - oval.x, y - oval.y) - oval.radius < least:
            least = min(least, separation(oval, _POINT, x - oval.x, y - oval.y)[0])
    return max(0.0, least)


def farthest(shape: Shape, anchors: Sequence[Shape]) -> float:
    """The greatest distance from a point of the shape's edge to the nearest of the anchors."""

    def reach(share: float) -> float:
        x, y = shape.edge_at(share)
        return min(point_gap(x, y, anchor) for anchor in anchors)

    count = 24 if isinstance(shape, Oval) else 4 * len(shape.edges)
    samples = [reach(index / count) for index in range(count)]
    most = max(samples)
    for index, sample in enumerate(samples):
        if sample and samples[index - 1] <= sample >= samples[(index + 1) % count]:
            share, step = index / count, 0.5 / count
            while step > 1e-8:
                sample, share = max((sample, share), *((reach(near), near) for near in (share - step, share + step)))
                step /= 2
            most = max(most, sample)
    return most
