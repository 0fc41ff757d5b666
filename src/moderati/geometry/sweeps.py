"""What an oval meets as it slides, without turning, in a unit direction (dx, dy)."""

from math import hypot, inf, sqrt

from moderati.geometry.gaps import Shape
from moderati.geometry.outline import Outline
from moderati.geometry.oval import Oval, separation
from moderati.geometry.plane import SLACK, merged

Span = tuple[float, float]


def in_the_way(mover: Oval, dx: float, dy: float, length: float, shape: Shape) -> bool:
    """A quick test by bounding circles and boxes, which never misses a true meeting."""
    x, y, reach = shape.x - mover.x, shape.y - mover.y, mover.radius + shape.radius
    if not (-reach < x * dy - y * dx < reach and -reach < x * dx + y * dy < length + reach):
        return False
    if isinstance(shape, Oval):
        return True
    wide, deep = shape.box[2] - shape.x, shape.box[3] - shape.y
    return (
        abs(x - dx * length / 2) < wide + mover.radius + abs(dx) * length / 2
        and abs(y - dy * length / 2) < deep + mover.radius + abs(dy) * length / 2
        and abs(x * dy - y * dx) < wide * abs(dy) + deep * abs(dx) + mover.radius
    )


def contact(mover: Oval, dx: float, dy: float, length: float, shape: Shape) -> float | None:
    """How far it slides until it touches the shape; None if it can go the whole length.

    Grazing is no contact, and an oval that starts on top of the shape may slide off it.
    """
    if not in_the_way(mover, dx, dy, length, shape):
        return None
    if isinstance(shape, Oval):
        aside = (shape.x - mover.x) * dy - (shape.y - mover.y) * dx
        if abs(aside) >= mover.extent(dy, -dx) + shape.extent(dy, -dx):
            return None
        touch = _approach(mover, dx, dy, 0.0, length, shape, 0.0)
        return None if touch is None or _approach(mover, dx, dy, touch, length, shape, SLACK) is None else touch
    if (start := _entry(mover, dx, dy, length, shape)) is None:
        return None
    return max([0.0] + [touch for touch, _ in spans(mover, dx, dy, shape, 0) if touch <= start])


def blocks(mover: Oval, dx: float, dy: float, length: float, shape: Outline) -> bool:
    """Whether there is a `contact`, at half the cost of finding where."""
    return in_the_way(mover, dx, dy, length, shape) and _entry(mover, dx, dy, length, shape) is not None


def _entry(mover: Oval, dx: float, dy: float, length: float, shape: Outline) -> float | None:
    for start, _ in spans(mover, dx, dy, shape):
        if 0 <= start < length:
            return start
    return None


def _approach(mover: Oval, dx: float, dy: float, gone: float, length: float, other: Oval, slack: float) -> float | None:
    # The gap is convex in the distance gone, so Newton's method closes on the contact and never passes it.
    x, y = other.x - mover.x, other.y - mover.y
    for _ in range(40):
        apart, nx, ny = separation(mover, other, x - dx * gone, y - dy * gone)
        closing = nx * dx + ny * dy
        if closing < 1e-6:
            return None
        if apart + slack < 1e-10:
            break
        gone += (apart + slack) / closing
        if gone >= length:
            return None
    return gone


def spans(mover: Oval, dx: float, dy: float, shape: Outline, slack: float = SLACK) -> list[Span]:
    """The stretches of the whole line, behind and ahead, over which the oval overlaps the polygon."""
    # Work where the oval is the unit circle and slides along +x.
    a, b, c, d = mover.unit_frame(slack)
    vx, vy = a * dx + b * dy, c * dx + d * dy
    pace = hypot(vx, vy)
    vx, vy = vx / pace, vy / pace
    a, b, c, d = vx * a + vy * c, vx * b + vy * d, vx * c - vy * a, vx * d - vy * b
    ox, oy = a * mover.x + b * mover.y, c * mover.x + d * mover.y
    found: list[Span] = []
    crossings: list[float] = []
    x, y = shape.points[-1]
    x0, y0 = a * x + b * y - ox, c * x + d * y - oy
    for x, y in shape.points:
        x1, y1 = a * x + b * y - ox, c * x + d * y - oy
        if not (y0 >= 1.0 <= y1 or y0 <= -1.0 >= y1):
            if (y0 > 0.0) != (y1 > 0.0):
                crossings.append(x0 - y0 * (x1 - x0) / (y1 - y0))
            found.append(_edge_span(x0, y0, x1, y1))
        x0, y0 = x1, y1
    if not found:
        return found
    if shape.convex:
        first, last = found[0]
        for start, end in found:
            first, last = start if start < first else first, end if end > last else last
        return [(first / pace, last / pace)]
    crossings.sort()
    found += zip(crossings[::2], crossings[1::2], strict=True)
    return [(start / pace, end / pace) for start, end in merged(found)]


def _edge_span(x0: float, y0: float, x1: float, y1: float) -> Span:
    """Where on the x axis the unit circle's centre is while the circle meets a segment that it does meet."""
    if y0 > y1:
        x0, y0, x1, y1 = x1, y1, x0, y0
    dx, dy = x1 - x0, y1 - y0
    if not dy:
        half = sqrt(1.0 - y0 * y0)
        return min(x0, x1) - half, max(x0, x1) + half
    # It meets the segment's line where the line's normal points, or else at the end that is nearer to there.
    length = sqrt(dx * dx + dy * dy)
    level = -dx / length
    if level < y0:
        start = x0 - sqrt(1.0 - y0 * y0)
    else:
        start = x1 - sqrt(1.0 - y1 * y1) if level > y1 else x0 + dx * (level - y0) / dy - dy / length
    if -level < y0:
        return start, x0 + sqrt(1.0 - y0 * y0)
    return start, x1 + sqrt(1.0 - y1 * y1) if -level > y1 else x0 - dx * (level + y0) / dy + dy / length


def room_to_edge(mover: Oval, dx: float, dy: float, width: float, depth: float) -> float:
    """How far it slides before it leaves the rectangle from (0, 0) to (width, depth)."""
    x0, y0, x1, y1 = mover.box
    across = (width - x1) / dx if dx > 1e-9 else -x0 / dx if dx < -1e-9 else inf
    along = (depth - y1) / dy if dy > 1e-9 else -y0 / dy if dy < -1e-9 else inf
    return max(0.0, min(across, along))
