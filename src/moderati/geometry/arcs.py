"""The quarters that spread from an oval's centre, and the strip that runs ahead of it."""

from moderati.geometry.gaps import Shape, within
from moderati.geometry.outline import Outline, strip
from moderati.geometry.oval import Oval
from moderati.geometry.plane import TOLERANCE

_FAR = 1000.0


def offset(origin: Oval, x: float, y: float) -> tuple[float, float]:
    """How far a point lies ahead of the oval's centre, and how far to its left."""
    dx, dy = x - origin.x, y - origin.y
    return dx * origin.cos + dy * origin.sin, dy * origin.cos - dx * origin.sin


def in_quarter(x: float, y: float, dx: float, dy: float, shape: Shape) -> bool:
    """Whether any part of a shape is within 45 degrees of the unit direction (dx, dy) from a point."""
    ox, oy = shape.x - x, shape.y - y
    ahead, aside = ox * dx + oy * dy, abs(oy * dx - ox * dy)
    if aside - ahead > shape.radius * 1.5 + TOLERANCE:
        return False
    sides = ((dx - dy, dy + dx), (dx + dy, dy - dx))
    if isinstance(shape, Outline):
        return within(Outline([(x, y), *((x + sx * _FAR, y + sy * _FAR) for sx, sy in sides)]), shape, 0)
    return aside <= ahead or any((chord := shape.chord(x, y, sx, sy)) and chord[1] >= 0 for sx, sy in sides)


def in_corridor(origin: Oval, shape: Shape) -> bool:
    """Whether any part of a shape is in the strip, as wide as the oval, that runs ahead from its centre."""
    ahead, left = offset(origin, shape.x, shape.y)
    if ahead < -shape.radius or abs(left) > origin.across + shape.radius + TOLERANCE:
        return False
    if isinstance(shape, Oval) and ahead >= shape.radius:
        return abs(left) <= origin.across + shape.extent(-origin.sin, origin.cos) + TOLERANCE
    return within(strip(origin.x, origin.y, origin.cos, origin.sin, _FAR, 2 * origin.across), shape, 0)
