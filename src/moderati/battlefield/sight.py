"""Range, arcs and cover between a model and its target."""

from collections.abc import Sequence
from math import hypot, inf

from moderati.battlefield.ground import Thing
from moderati.battlefield.scene import MARKER_HEIGHT, Scene
from moderati.engine.questions import HIDDEN, Aura, Shot, Sight, Sighting
from moderati.geometry.arcs import in_corridor, in_quarter, offset
from moderati.geometry.gaps import Shape, gap, overlap, within
from moderati.geometry.outline import Outline
from moderati.geometry.oval import Oval
from moderati.geometry.plane import TOLERANCE
from moderati.geometry.sightlines import COLUMNS, Cut, Fan, shade

ARM_HEIGHT = 0.7  # as a share of the model's height; the carapace is at the top
PAIRED_SPREAD = 0.5  # how far each paired mount is from the middle, as a share of the base's half-width

_ROWS = 4
_SIGHTS = [[Sight(obscured, legs) for legs in (False, True)] for obscured in range(HIDDEN)]
_CLEAR = _SIGHTS[0][True]
_UNSEEN = Sight(HIDDEN, legs=False, upper=False)


def in_arc(origin: Thing[Shape], arc: str, shape: Shape) -> bool:
    """Whether any part of a shape is in an arc. Only a Titan has arcs: to all else, everything is in front."""
    base = origin.shape
    if origin.kind != "titan" or not isinstance(base, Oval):
        return arc != "rear"
    if arc == "corridor":
        return in_corridor(base, shape)
    if arc == "front":
        return in_quarter(base.x, base.y, base.cos, base.sin, shape)
    if arc == "rear":
        return in_quarter(base.x, base.y, -base.cos, -base.sin, shape)
    return True


def struck_arc(origin: Shape, target: Thing[Shape]) -> str:
    """The target's arc that holds the attacker's centre. On a boundary, the one nearer the front."""
    if target.kind != "titan" or not isinstance(target.shape, Oval):
        return "front"
    ahead, left = offset(target.shape, origin.x, origin.y)
    if ahead >= abs(left) - TOLERANCE:
        return "front"
    return "rear" if -ahead > abs(left) + TOLERANCE else "flank"


def _look(scene: Scene, origin: Thing[Shape], target: Thing[Shape], mount: float = 0) -> tuple[Sight, Sight]:
    """How the target is seen from the height of the arms, and from the top."""
    base, top = origin.shape, origin.height
    x, y = base.x, base.y
    if mount and isinstance(base, Oval):
        x, y = x - base.sin * base.across * mount, y + base.cos * base.across * mount
    for cloud in scene.smoke:
        if hypot(x - cloud.shape.x, y - cloud.shape.y) < cloud.shape.radius:
            return _UNSEEN, _UNSEEN  # no ray enters a shape that it starts in
    fan = Fan(x, y, target.shape)
    dx, dy, spread, length = fan.dx, fan.dy, fan.spread, fan.length + fan.spread
    side, start = x * dy - y * dx, x * dx + y * dy
    height = target.height or MARKER_HEIGHT
    arms = top * ARM_HEIGHT
    drop = max(0.0, arms - height / _ROWS / 2) / max(fan.length - spread, 1e-6)  # of the lowest line of sight, an inch
    found: list[tuple[float, list[Cut]]] = []
    from_top = [0.0] * len(COLUMNS)
    for bx, by, radius, thing in scene.blockers:
        if (
            (aside := abs(bx * dy - by * dx - side) - radius) < spread
            and -radius < (ahead := bx * dx + by * dy - start) < length + radius
            and (aside < 0 or aside * (fan.length - spread) <= (ahead + radius) * spread)
            and thing.height > arms - drop * (ahead + radius)  # or even its far side is below the lowest row
            and thing.whole != origin.whole
            and thing.whole != target.whole
            and (cuts := fan.cuts(thing.shape))
            and ((thing.kind == "blocking" and origin.kind != "flat") or not _stands_in(thing, base, target.shape))
        ):
            shade(from_top, top, thing.height, cuts)
            if min(from_top) >= height:
                return _UNSEEN, _UNSEEN
            found.append((thing.height, cuts))
    if not found:
        return _CLEAR, _CLEAR
    from_arms = [0.0] * len(COLUMNS)
    for obstacle, cuts in found:
        shade(from_arms, arms, obstacle, cuts)
    return _sight(from_arms, height), _sight(from_top, height)


def _look_once(scene: Scene, origin: Thing[Shape], target: Thing[Shape], mount: float = 0) -> tuple[Sight, Sight]:
    """For two things of the scene itself, which each of a unit's weapons may ask about."""
    key = (origin.id, target.id, mount)
    if (found := scene.looks.get(key)) is None:
        found = scene.looks[key] = _look(scene, origin, target, mount)
    return found


def _stands_in(thing: Thing[Shape], *bases: Shape) -> bool:
    """Ground that a model or a flat marker is in hides nothing from it, and does not hide it."""
    shape = thing.shape
    return isinstance(shape, Outline) and any(isinstance(base, Oval) and overlap(base, shape) for base in bases)


def _sight(lowest: list[float], height: float) -> Sight:
    """In each column, the rows whose middles are below the lowest height in sight are blocked."""
    blocked, legs = 0, False
    for low in lowest:
        rows = _ROWS if low >= height else int(low / height * _ROWS + 0.5 - TOLERANCE)
        blocked += rows
        legs = legs or rows < _ROWS // 2
    quarters = 4 * blocked // (_ROWS * len(COLUMNS))
    return _UNSEEN if quarters == 4 else _SIGHTS[min(quarters, 2)][legs]


def sight_of(scene: Scene, origin: Thing[Shape], target: Thing[Shape]) -> Sight:
    """How the target is seen from the origin's arms. Either may stand on a pose that is only being considered."""
    return _look(scene, origin, target)[0]


def sees(scene: Scene, origin: Thing[Shape], target: Thing[Shape]) -> bool:
    """Whether any of the target is in sight from the top of the origin."""
    return _look(scene, origin, target)[1].obscured < HIDDEN


def _holds(scene: Scene, aura: Aura, attacker: Thing[Shape], targets: Sequence[Thing[Shape]]) -> bool:
    subjects = [attacker] if aura.of_attacker else targets
    if aura.screens:
        return any(
            all(within(targets[0].shape, part.shape, aura.inches) for part in parts)
            and any(sees(scene, attacker, part) for part in parts)
            for parts in map(scene.parts, aura.of)
        )
    if aura.visible:
        sources = [part for each in aura.of for part in scene.parts(each)]
        return any(within(a.shape, b.shape, aura.inches) and sees(scene, b, a) for a in subjects for b in sources)
    shapes, start, end = [each.shape for each in subjects], attacker.shape, targets[0].shape
    if aura.crossed:
        shapes = [Outline(((start.x, start.y), (end.x, end.y)))]
    return any(within(one, other, aura.inches) for each in aura.of for other in scene.shapes(each) for one in shapes)


def _lie(scene: Scene, origin: Thing[Shape], target: Thing[Shape]) -> tuple[float, bool, bool]:
    """The gap between two things of the scene, and whether the target is in the Front arc and the corridor."""
    if (found := scene.lies.get((origin.id, target.id))) is None:
        shape = target.shape
        found = gap(origin.shape, shape), in_arc(origin, "front", shape), in_arc(origin, "corridor", shape)
        scene.lies[origin.id, target.id] = found
    return found


def _shot(scene: Scene, origin: Thing[Shape], targets: Sequence[Thing[Shape]], question: Sighting) -> Shot:
    base, mounts = origin.shape, question.mounts
    distance, nearest, front, corridor = inf, targets[0], False, False
    raised = "high" in mounts
    sight = high = _UNSEEN
    seen = []
    for target in targets:
        apart, in_front, in_line = _lie(scene, origin, target)
        if apart < distance:
            distance, nearest = apart, target
        front, corridor = front or in_front, corridor or in_line
        both = _look_once(scene, origin, target)
        if both[0].obscured < sight.obscured:
            sight = both[0]
        if both[raised].obscured < high.obscured:
            high = both[raised]
        if both[raised] is not _UNSEEN:
            seen.append(target.id)
    paired = None
    if "paired" in mounts:
        left, right = (
            min(_look_once(scene, origin, target, aside)[raised].obscured for target in targets)
            for aside in (PAIRED_SPREAD, -PAIRED_SPREAD)
        )
        paired = (left, right) if left != right else None
    tags: tuple[str, ...] = ()
    if question.auras:
        parts = [nearest, *(target for target in targets if target is not nearest)]
        tags = tuple(dict.fromkeys(aura.tag for aura in question.auras if _holds(scene, aura, origin, parts)))
    return Shot(
        distance=round(distance * 1e8) / 1e8,  # several times as quick as asking for eight places
        front=front,
        corridor=corridor,
        arc=struck_arc(base, nearest),
        sight=sight,
        high=None if high is sight else high,
        paired=paired,
        seen=tuple(seen) if len(seen) < len(targets) > 1 else None,
        tags=tags,
    )


def sighting(scene: Scene, question: Sighting) -> tuple[Shot, ...]:
    key = (question.models, question.target, question.mounts, question.auras)
    if key not in scene.sightings:
        targets = scene.parts(question.target)
        scene.sightings[key] = tuple(
            _shot(scene, origins[0], targets, question)
            if targets and (origins := scene.parts(model))
            else Shot(distance=scene.width + scene.depth, front=False, corridor=False, sight=_UNSEEN)
            for model in question.models
        )
    return scene.sightings[key]
