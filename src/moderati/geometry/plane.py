"""Points, angles and line segments. Angles are degrees anticlockwise from +x."""

from math import atan2, cos, pi, sin
from math import hypot as hypot

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Least x, least y, greatest x, greatest y."""

TOLERANCE = 1e-9
"""Distances that differ by less than this are equal."""

SLACK = 1e-6
"""Shapes that overlap by less than this only touch."""

DEGREES = 180 / pi  # in a radian
_RADIAN = pi / 180
_AXES = {0: (1.0, 0.0), 90: (0.0, 1.0), 180: (-1.0, 0.0), 270: (0.0, -1.0)}


def clamp(value: float, least: float, most: float) -> float:
    """Several times as quick as `min` and `max`."""
    return least if value < least else most if value > most else value


def heading(angle: float) -> Point:
    """The unit vector at an angle, exact along the axes."""
    angle %= 360.0
    if angle % 90.0 == 0.0:
        return _AXES[int(angle) % 360]
    angle *= _RADIAN
    return cos(angle), sin(angle)


def bearing(x0: float, y0: float, x1: float, y1: float) -> float:
    return atan2(y1 - y0, x1 - x0) * DEGREES % 360.0


def direction(x0: float, y0: float, x1: float, y1: float) -> Point:
    """The unit vector from one point to another; +x if they coincide."""
    length = hypot(x1 - x0, y1 - y0)
    return ((x1 - x0) / length, (y1 - y0) / length) if length > TOLERANCE else (1.0, 0.0)


def swing(start: float, end: float) -> float:
    """The shorter turn from one angle to another, anticlockwise if positive."""
    return 180.0 - (start - end + 180.0) % 360.0


def nearest_on_segment(x: float, y: float, x0: float, y0: float, x1: float, y1: float) -> Point:
    dx, dy = x1 - x0, y1 - y0
    along = (x - x0) * dx + (y - y0) * dy
    if along <= 0.0:
        return x0, y0
    squared = dx * dx + dy * dy
    if along >= squared:
        return x1, y1
    return x0 + dx * along / squared, y0 + dy * along / squared


def crossing(first: Box, second: Box) -> float | None:
    """How far along the first segment, from 0 to 1, the second meets it. Parallel segments never meet."""
    x0, y0, x1, y1 = first
    x2, y2, x3, y3 = second
    across = (x1 - x0) * (y3 - y2) - (y1 - y0) * (x3 - x2)
    if abs(across) < 1e-12:
        return None
    share = ((x2 - x0) * (y3 - y2) - (y2 - y0) * (x3 - x2)) / across
    other = ((x2 - x0) * (y1 - y0) - (y2 - y0) * (x1 - x0)) / across
    return share if 0 <= share <= 1 and 0 <= other <= 1 else None


def merged(spans: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """The union of intervals, in order."""
    if len(spans) < 2:
        return spans
    union: list[tuple[float, float]] = []
    for start, end in sorted(spans):
        if not union or start > union[-1][1]:
            union.append((start, end))
        elif end > union[-1][1]:
            union[-1] = (union[-1][0], end)
    return union
