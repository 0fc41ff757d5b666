"""The moves that are offered for a Banner: it keeps its formation where that fits, and regroups where not."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import hypot, inf
from typing import NamedTuple

from moderati.battlefield.scene import COHERENCY
from moderati.battlefield.walking import Walker
from moderati.engine.proposals import Move
from moderati.engine.questions import Route
from moderati.engine.table import Point
from moderati.geometry.gaps import gap, overlap, within
from moderati.geometry.oval import Oval
from moderati.geometry.plane import SLACK, bearing, heading

_DETOURS = ((15, 1), (-15, 1), (30, 1), (-30, 1), (0, 0.8), (50, 0.8), (-50, 0.8), (0, 0.6), (0, 0.3))
_FULL_DETOURS = 4  # the first few, which are worth trying only to get farther
_OVERRUN = 1  # a Knight aims this far past an enemy's nearest point, so that it ends in contact
_ROUND_A_MATE = (180, 120, -120, 60, -60, 0)


class March(NamedTuple):
    goal: str = ""  # enemy, token or mate, the one that is `rank` in nearness; regroup; or empty for `angle`
    rank: int = 0
    angle: float = 0
    share: float = 0


@cache
def marches(mates: int) -> tuple[March, ...]:
    found = [March(), *(March(angle=angle, share=1) for angle in range(0, 360, 30))]
    found += [March(angle=angle, share=0.5) for angle in range(0, 360, 45)]
    for goal, count in (("enemy", 3), ("token", 3), ("mate", mates), ("regroup", 2)):
        found += [March(goal, rank, share=1) for rank in range(count)]
    return (*found, March("enemy", share=0.5))


def march(walkers: Sequence[Walker], move: Move, plan: March) -> tuple[Route, ...] | None:
    """A straight route for each Knight. They are likely to be legal, but must still be checked."""
    if not plan.share:
        return ()
    reach = min(move.speed, move.speed if move.most_inches is None else move.most_inches)
    starts = [walker.start for walker in walkers]
    x, y = sum(base.x for base in starts) / len(starts), sum(base.y for base in starts) / len(starts)
    if not plan.goal:
        dx, dy = heading(plan.angle)
        wishes = [(plan.angle, reach * plan.share)] * len(starts)
        lead = [-(base.x * dx + base.y * dy) for base in starts]
    elif goal := _goal(walkers, move, plan, (x, y)):
        lead = [gap(base, goal) for base in starts]
        short = {"token": 0.5, "mate": 0.5, "enemy": -_OVERRUN}.get(plan.goal, 0)
        wishes = [
            (bearing(base.x, base.y, goal.x, goal.y), min(reach * plan.share, max(0, apart - short)))
            for base, apart in zip(starts, lead, strict=True)
        ]
    else:
        return None
    if plan.goal not in ("mate", "regroup") and _deserts(walkers, move, wishes, reach):
        return None
    ends: dict[int, Oval] = {}
    for index in sorted(range(len(starts)), key=lead.__getitem__):
        if not (end := _fall_in(walkers[index], *wishes[index], reach, list(ends.values()))):
            return None
        ends[index] = end
    routes = tuple(
        () if (end := ends[index]) is start else ((end.x, end.y, end.facing),) for index, start in enumerate(starts)
    )
    return routes if any(routes) else None


def _deserts(walkers: Sequence[Walker], move: Move, wishes: Sequence[Point], reach: float) -> bool:
    """Whether a march plainly leaves the Banner's Lance, or does too little to rejoin it."""
    mates = [mate.shape for unit in move.keep_near for mate in walkers[0].scene.units.get(unit, ())]
    now = then = inf
    for walker, (angle, length) in zip(walkers, wishes, strict=True):
        base, (dx, dy) = walker.start, heading(angle)
        for mate in mates:
            x, y, rims = base.x - mate.x, base.y - mate.y, base.radius + mate.radius
            now, then = min(now, hypot(x, y) - rims), min(then, hypot(x + dx * length, y + dy * length) - rims)
    return then > max(move.gap, now - 0.8 * reach) + 0.5


def _goal(walkers: Sequence[Walker], move: Move, plan: March, middle: Point) -> Oval | None:
    scene = walkers[0].scene
    if plan.goal == "regroup":
        if len(walkers) == 1:
            return None
        bases = [walker.start for walker in walkers]
        central = min(bases, key=lambda base: hypot(base.x - middle[0], base.y - middle[1]))
        return Oval(central.x, central.y) if plan.rank else Oval(*middle)
    if plan.goal == "enemy":
        goals = scene.enemies(walkers[0].model.side, *middle)
    else:
        goals = scene.tokens if plan.goal == "token" else [m for u in move.keep_near for m in scene.units.get(u, ())]
        goals = sorted(goals, key=lambda goal: hypot(goal.shape.x - middle[0], goal.shape.y - middle[1]))
    return goals[plan.rank].shape if plan.rank < len(goals) else None


def _fall_in(walker: Walker, angle: float, length: float, reach: float, placed: list[Oval]) -> Oval | None:
    """Where a Knight ends: as far on as it can while keeping coherency, or else the nearest to keeping it."""
    start, linked, stragglers = walker.start, list[Oval](), list[Oval]()
    for tried, (way, wanted) in enumerate(_options(start, angle, length, reach, placed)):
        if linked and tried > _FULL_DETOURS:
            break
        dx, dy = heading(way)
        if tried and any(
            hypot(start.x + dx * wanted - o.x, start.y + dy * wanted - o.y) < 2 * o.radius for o in placed
        ):
            continue
        run = walker.free_run(start, dx, dy, wanted)
        end = start.at(start.x + dx * run, start.y + dy * run, way % 360) if run > 0.01 else start
        if any(overlap(end, other) for other in placed):
            continue
        if placed and not any(within(end, other, COHERENCY) for other in placed):
            stragglers.append(end)
            continue
        linked.append(end)
        if run >= wanted - _OVERRUN - SLACK:
            break
    if linked:
        dx, dy = heading(angle)
        return max(linked, key=lambda end: end.x * dx + end.y * dy)
    return min(stragglers, key=lambda end: min(gap(end, other) for other in placed), default=None)


def _options(start: Oval, angle: float, length: float, reach: float, placed: list[Oval]) -> Iterator[Point]:
    """Directions and lengths to try, best first."""
    yield angle, length
    for turn, share in _DETOURS:
        yield angle + turn, length * share
    for mate in placed[-2:]:
        for turn in _ROUND_A_MATE:
            dx, dy = heading(angle + turn)
            x, y = mate.x + dx * (2 * mate.radius + 0.3), mate.y + dy * (2 * mate.radius + 0.3)
            yield bearing(start.x, start.y, x, y), min(reach, hypot(x - start.x, y - start.y))
    yield angle, 0
