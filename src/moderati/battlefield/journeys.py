"""What comes of a move, chosen or forced."""

from collections.abc import Sequence
from math import hypot

from moderati.battlefield.ground import Base
from moderati.battlefield.measures import facing_pair
from moderati.battlefield.scene import Scene, pose_of
from moderati.battlefield.walking import Walk, Walker, walk_of
from moderati.engine.questions import Journey, Passage, Shove, Spin, Travel
from moderati.engine.table import Point, Pose
from moderati.geometry.gaps import overlap, within
from moderati.geometry.oval import Oval
from moderati.geometry.plane import SLACK, bearing, clamp, direction, heading, swing
from moderati.geometry.sweeps import contact, room_to_edge

_LONGEST = 48


def _full_inches(inches: float) -> int:
    return min(_LONGEST, int(inches + 10 * SLACK))


def _travel(scene: Scene, passage: Passage, walks: Sequence[tuple[Base, Walk]], struck: str = "") -> Travel:
    hazards: dict[str, int] = {}
    for _, walk in walks:
        for hazard, inches in walk.hazards.items():
            if hazard in passage.hazards and _full_inches(inches) > hazards.get(hazard, 0):
                hazards[hazard] = _full_inches(inches)
    crossed, stood_on = [], []
    moving = [walk for _, walk in walks if walk.legs]
    for marker in passage.underfoot:
        if not (base := scene.bases.get(marker)):
            continue
        if any(within(walk.end, base.shape, 0) for walk in moving):
            stood_on.append(marker)
        if marker in stood_on or any(contact(*leg, base.shape) is not None for walk in moving for leg in walk.legs):
            crossed.append(marker)
    straight = [hypot(walk.end.x - model.shape.x, walk.end.y - model.shape.y) for model, walk in walks]
    return Travel(
        moved=bool(moving),
        turned=any(walk.turns for _, walk in walks),
        turns=sum(walk.turns for _, walk in walks),
        strayed=any(walk.strayed for _, walk in walks),
        straight=_full_inches(min(straight, default=0)),
        inches=round(max((sum(leg[3] for leg in walk.legs) for walk in moving), default=0), 2),
        hazards=hazards,
        fallen=tuple(model.id for model, walk in walks if walk.fell),
        struck=struck,
        crossed=tuple(crossed),
        stood_on=tuple(stood_on),
        poses={model.id: pose_of(walk.end) for model, walk in walks if walk.end is not model.shape},
    )


def journey(scene: Scene, question: Journey) -> Travel:
    walks = [
        (base, walk_of(scene, base, route))
        for model, route in zip(question.models, question.routes, strict=False)
        if (base := scene.bases.get(model))
    ]
    return _travel(scene, question, walks)


def _shove_direction(scene: Scene, question: Shove, models: Sequence[Base]) -> Point:
    if question.bearing is not None:
        return heading(question.bearing)
    if pair := facing_pair(scene, question.away_from, models[0].whole):
        return direction(pair[0].x, pair[0].y, pair[1].x, pair[1].y)
    return models[0].shape.cos, models[0].shape.sin


def _fall(walker: Walker, dx: float, dy: float, length: float, *, half_base: bool) -> float | None:
    """How far a shoved model goes before Deadly terrain takes it."""
    base = walker.start
    if half_base:
        if any(piece.shape.encloses(base.x, base.y) for piece in walker.deadly):
            return 0
        return walker.brink(Oval(base.x, base.y), dx, dy, length + SLACK)
    if length > SLACK and walker.leans_in(base, dx, dy, length):
        return 0
    return walker.brink(base, dx, dy, length)


def _leap(scene: Scene, question: Shove, models: Sequence[Base], toward: Point) -> Travel:
    """It stops short of any base that it would land on. Landing in Blocking terrain is reported as striking it."""
    dx, dy = direction(models[0].shape.x, models[0].shape.y, *toward)
    length = min(question.inches, *(room_to_edge(each.shape, dx, dy, scene.width, scene.depth) for each in models))
    others, struck = [base for base in scene.solids if base.whole != models[0].whole], ""

    def landed(model: Base) -> Oval:
        return model.shape.at(model.shape.x + dx * length, model.shape.y + dy * length, model.shape.facing)

    while length and (pair := next(((m, o) for m in models for o in others if overlap(landed(m), o.shape)), None)):
        touch = contact(pair[0].shape, dx, dy, length, pair[1].shape) or 0
        length, struck = max(min(touch, length) - SLACK, 0), pair[1].whole
    if any(overlap(landed(model), piece.shape) for model in models for piece in scene.ground.blocking):
        struck = "terrain"
    walks = []
    for model in models:
        end = landed(model)
        walk = Walk(end, legs=[(end, dx, dy, 0)] if length > SLACK else [])
        walk.strayed = bool(walk.legs) and Walker(scene, model, 0).strays(end, dx, dy)
        walk.fell = any(overlap(end, piece.shape) for piece in scene.ground.deadly)
        walks.append((model, walk))
    return _travel(scene, question, walks, struck if struck in question.obstacles else "")


def shove(scene: Scene, question: Shove) -> Travel:
    models = [scene.bases[model] for model in question.models if model in scene.bases]
    if not models:
        return Travel()
    if question.leaps_toward:
        return _leap(scene, question, models, question.leaps_toward)
    dx, dy = _shove_direction(scene, question, models)
    mates = {base.id: base.shape for base in scene.solids if base.whole == models[0].whole}
    walks: dict[str, Walk] = {}
    struck = ""
    # The leading Knight goes first, so that those behind it have room.
    for model in sorted(models, key=lambda base: -(base.shape.x * dx + base.shape.y * dy)):
        base, wall = model.shape, None
        walker = Walker(scene, model, question.inches + 1)
        length = question.inches
        mates.pop(model.id, None)
        solid = model.kind not in ("token", "flat")
        length = min(length, room_to_edge(base if solid else Oval(base.x, base.y), dx, dy, scene.width, scene.depth))
        if solid:
            for mate in mates.values():
                length = length if (touch := contact(base, dx, dy, length, mate)) is None else touch
            length, wall = walker.first_wall(base, dx, dy, length)
            # A Titan strides over a low wall, but cannot be left standing on it.
            for low in (thing for thing in walker.no_stopping if thing.kind == "blocking"):
                if overlap(base.at(base.x + dx * length, base.y + dy * length, base.facing), low.shape):
                    length, wall = contact(base, dx, dy, length, low.shape) or 0, low
        fall = _fall(walker, dx, dy, length, half_base=question.half_base) if model.scale else None
        if fall is not None:
            length, wall = min(length, fall), None
        walks[model.id] = walk = Walk(base, fell=fall is not None)
        if length > SLACK:
            walk.end = base.at(base.x + dx * length, base.y + dy * length, base.facing)
            walk.legs.append((base, dx, dy, length))
            walk.strayed = walker.strays(base, dx, dy)
            walker.hazards_met(base, dx, dy, length, walk.hazards)
        if not walk.fell:
            mates[model.id] = walk.end
        if wall and not struck:
            names = (wall.whole, wall.id, "terrain" if wall.kind == "blocking" else "")
            struck = next((name for name in names if name in question.obstacles), "")
    return _travel(scene, question, [(model, walks[model.id]) for model in models], struck)


def spin(scene: Scene, question: Spin) -> Pose | None:
    if not (model := scene.bases.get(question.unit)):
        return None
    base, degrees = model.shape, question.degrees
    if question.toward:
        if not (pair := facing_pair(scene, question.unit, question.toward)):
            return pose_of(base)
        wanted = swing(base.facing, bearing(base.x, base.y, pair[1].x, pair[1].y))
        degrees = clamp(wanted, -abs(degrees), abs(degrees))
    walker = Walker(scene, model, 0)
    ground = [*walker.deadly, *(scene.ground.pieces[low.id] for low in walker.no_stopping if low.kind == "blocking")]
    free, _ = walker.free_turn(base, degrees, ground)
    return base.x, base.y, (base.facing + free) % 360
