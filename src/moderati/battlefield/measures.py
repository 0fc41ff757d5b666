"""What is within a distance, what is nearest, and what lies along a line."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import hypot

from moderati.battlefield.ground import Thing
from moderati.battlefield.scene import Scene
from moderati.battlefield.sight import in_arc, sees
from moderati.engine.questions import Line, Nearest, Within
from moderati.engine.table import Area
from moderati.geometry.gaps import Shape, farthest, gap, nearest_point, point_gap, within
from moderati.geometry.outline import Outline
from moderati.geometry.oval import Oval
from moderati.geometry.plane import SLACK, TOLERANCE, crossing, direction
from moderati.geometry.region import region


def _any_within(parts: Sequence[Thing[Shape]], anchors: Sequence[Shape], inches: float) -> bool:
    return any(within(part.shape, anchor, inches) for part in parts for anchor in anchors)


def _wholly_within(shape: Shape, of: str | Area, anchors: Sequence[Shape], inches: float) -> bool:
    if isinstance(of, Area) and not inches:
        return region(of.shapes).holds(shape)
    near = [anchor for anchor in anchors if within(shape, anchor, inches)]
    if isinstance(shape, Oval) and any(point_gap(shape.x, shape.y, each) + shape.radius <= inches for each in near):
        return True
    return bool(near) and farthest(shape, near) <= inches + TOLERANCE


def things_within(scene: Scene, question: Within) -> tuple[str, ...]:
    anchors, inches = scene.shapes(question.of), question.inches
    origins = scene.parts(question.of) if question.arcs and isinstance(question.of, str) else ()
    found = []
    for thing in question.among:
        parts: Sequence[Thing[Shape]] = scene.parts(thing)
        if origins:
            parts = [p for p in parts if any(in_arc(o, arc, p.shape) for o in origins for arc in question.arcs)]
        if not parts:
            continue
        if question.how == "wholly":
            holds = all(_wholly_within(part.shape, question.of, anchors, inches) for part in parts)
        elif question.how == "centre":
            x, y = sum(p.shape.x for p in parts) / len(parts), sum(p.shape.y for p in parts) / len(parts)
            holds = any(point_gap(x, y, anchor) <= inches + TOLERANCE for anchor in anchors)
        else:
            holds = _any_within(parts, anchors, inches)
        if holds:
            found.append(thing)
    return tuple(found)


def things_beyond(scene: Scene, of: str, among: Iterable[str], inches: float) -> tuple[str, ...]:
    """Those that are beyond so many inches even by their bounding circles."""
    origins, found = scene.shapes(of), []
    for thing in among if origins else ():
        for part, base in product(scene.parts(thing), origins):
            shape = part.shape
            if hypot(shape.x - base.x, shape.y - base.y) - base.radius - shape.radius <= inches + SLACK:
                break
        else:
            found.append(thing)
    return tuple(found)


def things_behind(scene: Scene, titan: str, among: Iterable[str], beyond: float) -> tuple[str, ...]:
    """Those that are outside a Titan's Front arc, and `things_beyond` so many inches."""
    found = []
    for thing in things_beyond(scene, titan, among, beyond):
        for part in scene.parts(thing):
            if in_arc(scene.parts(titan)[0], "front", part.shape):
                break
        else:
            found.append(thing)
    return tuple(found)


def nearest_things(scene: Scene, question: Nearest) -> tuple[str, ...]:
    anchors = scene.shapes(question.of)
    origins = scene.parts(question.of) if isinstance(question.of, str) else ()
    ranked = sorted(
        (min(gap(part.shape, anchor) for part in parts for anchor in anchors), index)
        for index, thing in enumerate(question.among)
        if anchors and (parts := scene.parts(thing))
    )
    found: list[int] = []
    limit = question.inches
    for apart, index in ranked:
        thing = question.among[index]
        if limit is not None and apart > limit + TOLERANCE:
            break
        if thing in question.beyond and apart <= question.beyond[thing] + TOLERANCE:
            continue
        if not origins or any(
            in_arc(origin, question.arc, part.shape) and (not question.visible or sees(scene, origin, part))
            for origin in origins
            for part in scene.parts(thing)
        ):
            limit = limit if found else apart + SLACK
            found.append(index)
    return tuple(question.among[index] for index in sorted(found))


def facing_pair(scene: Scene, origin: str, target: str) -> tuple[Shape, Shape] | None:
    """The shapes of the two things, or of the two of their models that are nearest to each other."""
    pairs = [(one, other) for one in scene.shapes(origin) for other in scene.shapes(target)]
    return pairs[0] if len(pairs) == 1 else min(pairs, key=lambda pair: gap(*pair), default=None)


def rim_of(shape: Shape, dx: float, dy: float) -> float:
    """The distance from a shape's centre to its edge in a unit direction."""
    if isinstance(shape, Oval):
        return shape.rim(dx, dy)
    ray = (shape.x, shape.y, shape.x + dx * 2 * shape.radius, shape.y + dy * 2 * shape.radius)
    return max(crossing(ray, edge) or 0 for edge in shape.edges) * 2 * shape.radius


def _entry(shape: Shape, line: Outline, dx: float, dy: float) -> float:
    """How far along the line a shape begins; for one that only lies near it, where it is nearest."""
    x0, y0, x1, y1 = segment = line.edges[0]
    if isinstance(shape, Oval):
        if chord := shape.chord(x0, y0, dx, dy):
            return chord[0]
    elif shares := [share for edge in shape.edges if (share := crossing(segment, edge)) is not None]:
        return 0 if shape.encloses(x0, y0) else min(shares) * hypot(x1 - x0, y1 - y0)
    return (shape.x - x0) * dx + (shape.y - y0) * dy


def things_in_line(scene: Scene, question: Line) -> tuple[str, ...]:
    if not (pair := facing_pair(scene, question.origin, question.through)):
        return ()
    base, target = pair
    aim = (target.x, target.y) if question.by_centre else nearest_point(target, base.x, base.y)
    dx, dy = direction(base.x, base.y, *aim)
    start = rim_of(base, dx, dy)
    line = Outline([(base.x + dx * out, base.y + dy * out) for out in (start, start + question.inches)])
    met = []
    for index, thing in enumerate(question.among):
        shapes = [shape for shape in scene.shapes(thing) if shape is not base]
        entries = [_entry(shape, line, dx, dy) for shape in shapes if within(shape, line, question.margin)]
        # The line starts on an oval's rim, a little off the shortest way: a target in range is still reached.
        if not entries and target in shapes and within(base, target, question.inches):
            entries = [question.inches]
        if entries:
            met.append((min(entries), index))
    return tuple(question.among[index] for _, index in sorted(met))
