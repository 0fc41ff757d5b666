"""Range, arcs and cover between a model and its target."""

from collections.abc import Sequence
from math import inf

from moderati.battlefield.ground import Thing
from moderati.battlefield.scene import MARKER_HEIGHT, Scene
from moderati.engine.questions import HIDDEN, Aura, Shot, Sight, Sighting
from moderati.geometry.arcs import in_corridor, in_quarter, offset
from moderati.geometry.gaps import Shape, gap, overlap, within
from moderati.geometry.outline import Outline
from moderati.geometry.oval import Oval
from moderati.geometry.plane import TOLERANCE
from moderati.geometry.sightlines import Cut, Fan, lowest_seen

ARM_HEIGHT = 0.7  # as a share of the model's height; the carapace is at the top
PAIRED_SPREAD = 0.5  # how far each paired mount is from the middle, as a share of the base's half-width

_ROWS = 4
_CLEAR = Sight()
_UNSEEN = Sight(HIDDEN, legs=False, upper=False)

Obstacles = list[tuple[float, list[Cut]]]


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


def _obstacles(scene: Scene, origin: Thing[Shape], target: Thing[Shape], aside: float = 0) -> Obstacles:
    eye = origin.shape
    x, y = eye.x, eye.y
    if aside and isinstance(eye, Oval):
        x, y = x - eye.sin * eye.across * aside, y + eye.cos * eye.across * aside
    fan = Fan(x, y, target.shape)
    dx, dy, spread, length = fan.dx, fan.dy, fan.spread, fan.length + fan.spread
    side, start = x * dy - y * dx, x * dx + y * dy
    if (blockers := scene.recall("blockers")) is None:
        things: list[Thing[Shape]] = [*scene.solids, *scene.ground.tall]
        blockers = [(thing.shape.x, thing.shape.y, thing.shape.radius, thing) for thing in things]
        scene.note("blockers", blockers)
    found: Obstacles = []
    for bx, by, radius, thing in blockers:
        if (
            abs(bx * dy - by * dx - side) < radius + spread
            and -radius < bx * dx + by * dy - start < length + radius
            and thing.whole != origin.whole
            and thing.whole != target.whole
            and (cuts := fan.cuts(thing.shape))
            and not _stands_in(thing, eye, target.shape)
        ):
            found.append((thing.height, cuts))
    return found


def _stands_in(thing: Thing[Shape], *bases: Shape) -> bool:
    """Ground that a model can enter hides nothing from it, and does not hide it."""
    return (
        thing.kind != "blocking"
        and isinstance(thing.shape, Outline)
        and any(isinstance(base, Oval) and overlap(base, thing.shape) for base in bases)
    )


def _sight(obstacles: Obstacles, eye: float, target: Thing[Shape]) -> Sight:
    if not obstacles:
        return _CLEAR
    row = (target.height or MARKER_HEIGHT) / _ROWS
    # In each column, the rows whose middles are below the lowest height in sight are blocked.
    hidden = [
        _ROWS if (rows := low / row + 0.5 - TOLERANCE) > _ROWS else int(rows) for low in lowest_seen(eye, obstacles)
    ]
    blocked, rays = sum(hidden), _ROWS * len(hidden)
    if blocked == rays:
        return _UNSEEN
    obscured = 2 if 2 * blocked >= rays else 1 if 4 * blocked >= rays else 0
    return Sight(obscured, legs=min(hidden) < _ROWS // 2) if obscured else _CLEAR


def sees(scene: Scene, origin: Thing[Shape], target: Thing[Shape]) -> bool:
    """Whether any of the target is in sight from the top of the origin or from its arms."""
    return _sight(_obstacles(scene, origin, target), origin.height, target).obscured < HIDDEN


def _best(sights: Sequence[Sight]) -> Sight:
    return sights[0] if len(sights) == 1 else min(sights, key=lambda sight: sight.obscured)


def _holds(scene: Scene, aura: Aura, origin: Shape, targets: Sequence[Shape]) -> bool:
    if aura.crossed:
        targets = [Outline(((origin.x, origin.y), (targets[0].x, targets[0].y)))]
    return any(within(one, other, aura.inches) for each in aura.of for other in scene.shapes(each) for one in targets)


def _shot(scene: Scene, origin: Thing[Shape], targets: Sequence[Thing[Shape]], question: Sighting) -> Shot:
    base, mounts = origin.shape, question.mounts
    distance, nearest, front, corridor = inf, targets[0], False, False
    lows, highs = [], []
    for target in targets:
        if (apart := gap(base, target.shape)) < distance:
            distance, nearest = apart, target
        front = front or in_arc(origin, "front", target.shape)
        corridor = corridor or in_arc(origin, "corridor", target.shape)
        obstacles = _obstacles(scene, origin, target)
        lows.append(_sight(obstacles, origin.height * ARM_HEIGHT, target))
        if "high" in mounts:
            highs.append(_sight(obstacles, origin.height, target))
    sight = _best(lows)
    high = _best(highs) if highs else sight
    paired = None
    if "paired" in mounts:
        eye = origin.height * (1 if highs else ARM_HEIGHT)
        left, right = (
            min([_sight(_obstacles(scene, origin, target, aside), eye, target).obscured for target in targets])
            for aside in (PAIRED_SPREAD, -PAIRED_SPREAD)
        )
        paired = (left, right) if left != right else None
    seen = None
    if len(targets) > 1 and any(each.obscured == HIDDEN for each in highs or lows):
        seen = tuple(target.id for target, each in zip(targets, highs or lows, strict=True) if each.obscured < HIDDEN)
    tags: tuple[str, ...] = ()
    if question.auras:
        shapes = [nearest.shape, *(target.shape for target in targets if target is not nearest)]
        tags = tuple(dict.fromkeys(aura.tag for aura in question.auras if _holds(scene, aura, base, shapes)))
    return Shot(
        distance=round(distance, 8),
        front=front,
        corridor=corridor,
        arc=struck_arc(base, nearest),
        sight=sight,
        high=None if high is sight or high == sight else high,
        paired=paired,
        seen=seen,
        tags=tags,
    )


def sighting(scene: Scene, question: Sighting) -> tuple[Shot, ...]:
    key = (question.models, question.target, question.mounts, question.auras)
    shots: tuple[Shot, ...] | None = scene.recall(key)
    if shots is None:
        targets = scene.parts(question.target)
        shots = tuple(
            [
                _shot(scene, origins[0], targets, question)
                if targets and (origins := scene.parts(model))
                else Shot(distance=scene.width + scene.depth, front=False, corridor=False, sight=_UNSEEN)
                for model in question.models
            ]
        )
        scene.note(key, shots)
    return shots
