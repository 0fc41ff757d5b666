"""Blast markers, the flame template and the strip under a falling Titan."""

from collections.abc import Sequence
from math import hypot, sqrt

from moderati.battlefield.measures import facing_pair, rim_of
from moderati.battlefield.scene import Scene
from moderati.engine.questions import Covered, Under
from moderati.engine.table import Point
from moderati.geometry.gaps import Shape, gap, within
from moderati.geometry.outline import Outline, strip
from moderati.geometry.oval import Oval
from moderati.geometry.plane import SLACK, direction, heading

FLAME_LENGTH = 8.25
FLAME_WIDTH = 2.75


def flame(base: Shape, toward: Point, slack: float = 0) -> tuple[Oval, Outline]:
    """The flame template with its tip on a base's edge: its wide end, and the cone that leads to it.

    With `slack`, the tip moves out by up to that much to bring the wide end nearer to `toward`.
    """
    dx, dy = direction(base.x, base.y, *toward)
    rim, radius = rim_of(base, dx, dy), FLAME_WIDTH / 2
    rim += min(max(hypot(toward[0] - base.x, toward[1] - base.y) - rim - FLAME_LENGTH + radius, 0), slack)
    x, y, out = base.x + dx * rim, base.y + dy * rim, FLAME_LENGTH - radius
    ahead = out - radius * radius / out  # where the cone's sides touch the circle
    half = radius * sqrt(1 - (radius / out) ** 2)
    cx, cy = x + dx * ahead, y + dy * ahead
    cone = Outline(((x, y), (cx + dy * half, cy - dx * half), (cx - dy * half, cy + dx * half)))
    return Oval(x + dx * out, y + dy * out, radius), cone


def _touched(
    scene: Scene, among: Sequence[str], template: Sequence[Shape], margin: float, source: Shape
) -> tuple[str, ...]:
    """What the template touches, nearest to its source first. The source itself is never touched."""
    found: list[tuple[float, int, str]] = []
    for thing in among:
        for part in scene.parts(thing):
            shape = part.shape
            for piece in template:
                if shape is not source and within(shape, piece, margin):
                    found.append((gap(source, shape), len(found), thing))
                    break
    return tuple(dict.fromkeys(thing for _, _, thing in sorted(found)))


def _blast(scene: Scene, question: Under) -> Covered:
    if question.spot is not None:
        x, y = question.spot
    elif pair := facing_pair(scene, question.origin or question.target, question.target or question.origin):
        base, target = pair
        dx, dy = direction(base.x, base.y, target.x, target.y)
        out = 0 if base is target else rim_of(base, dx, dy) + question.out
        x, y = base.x + dx * out, base.y + dy * out
    else:
        return Covered()
    if question.scatter:
        dx, dy = heading(question.scatter.bearing)
        x, y = x + dx * question.scatter.inches, y + dy * question.scatter.inches
    hole = Oval(x, y)
    touched = _touched(scene, question.among, (hole,), question.inches / 2, hole)
    under = [thing for thing in touched if any(shape.contains(x, y, SLACK) for shape in scene.shapes(thing))]
    return Covered(touched, tuple(under[:2]), (x, y), question.inches)


def covered(scene: Scene, question: Under) -> Covered:
    if question.template == "blast":
        return _blast(scene, question)
    if not (bases := scene.shapes(question.origin)):
        return Covered()
    base = bases[0]
    if question.template == "flame":
        toward = question.spot
        if toward is None and (pair := facing_pair(scene, question.origin, question.target)):
            base, toward = pair[0], (pair[1].x, pair[1].y)
        if toward is None:
            return Covered()
        end, cone = flame(base, toward, question.inches)
        return Covered(_touched(scene, question.among, (end, cone), 0, base), spot=(end.x, end.y))
    angle, inches = question.scatter or (0, 0)
    dx, dy = heading(angle)
    if question.template == "fall":
        dx, dy = direction(base.x, base.y, *question.spot) if question.spot else (dx, dy)
        width = 2 * (base.across if isinstance(base, Oval) else base.radius)
        lane = strip(base.x, base.y, dx, dy, rim_of(base, dx, dy) + question.inches, width)
        return Covered(_touched(scene, question.among, (lane,), 0, base))
    spot = base.x + dx * inches, base.y + dy * inches
    return Covered(_touched(scene, question.among, (Outline(((base.x, base.y), spot)),), base.radius, base), spot=spot)
