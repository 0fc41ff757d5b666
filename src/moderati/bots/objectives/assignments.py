"""Sharing the goals out among a side's units."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp, inf
from typing import NamedTuple

from moderati.bots.figure import Figure
from moderati.bots.objectives.priorities import Goal
from moderati.engine.table import Area, Point
from moderati.engine.units import FIELDED
from moderati.geometry.plane import hypot
from moderati.geometry.region import region
from moderati.rules.groups import group_of

_PACE = 0.95  # inches gained in a move for each inch of Speed, once turns and detours are paid for
_RUNNING = 1.75  # how much farther it gets with Full Stride and pushes
_SURVIVES = 0.7
_TRAVEL = 0.005  # of a unit's points, for each inch that an assignment takes it out of the fight
_LEAST_GAIN = 0.02


@dataclass(slots=True)
class Assignment:
    goal: Goal
    worth: float  # of this unit's being there
    chance: float  # that it gets there

    def progress(self, gap: float, moves: int, speed: float) -> float:
        return self.worth * prospect(self.goal, gap, moves, speed)


def arrival(inches: float, moves: int, speed: float) -> float:
    """The chance of covering so many inches in so many moves. It always falls with distance, so nearer is better."""
    if inches <= 0:
        return 1.0
    reach = moves * speed * _PACE
    if reach <= 0:
        return 0.05 / (1 + inches)
    return 0.45 * (_in_time(inches, reach) + _in_time(inches, reach * _RUNNING)) + 0.08 * reach / (reach + inches)


def _in_time(inches: float, reach: float) -> float:
    late = (inches - reach) / (0.18 * reach + 0.4)
    return 1.0 / (1.0 + exp(late if late < 30.0 else 30.0))


def prospect(goal: Goal, gap: float, moves: int, speed: float) -> float:
    """The share of a goal's worth that a unit can expect, from so far away."""
    moves = moves - goal.sooner if moves > goal.sooner else 0
    share = arrival(gap - goal.reach, moves, speed)
    if goal.haste:
        soon = 1.0 if gap <= goal.reach else 0.7 * arrival(gap - goal.reach, min(moves, 1), speed)
        share += goal.haste * (soon - share)
    before = share
    for reach, part in goal.tiers:
        farther = arrival(gap - reach, moves, speed)
        share += part * max(0.0, farther - before)
        before = farther
    return share


def nearest_to(goal: Point | Area, x: float, y: float) -> Point:
    return (region(goal.shapes).nearest(x, y) or (x, y)) if isinstance(goal, Area) else goal


class _Mover(NamedTuple):
    """The facts about a unit that its assignment depends on. They seldom change, so they make a good cache key."""

    id: str
    party: str
    scale: int
    points: int
    place: tuple[float, float, float, float, float]  # x, y, the cosine and sine of its facing, and its radius
    fielded: bool
    moves: int
    speed: float
    about_turn: float  # the inches that it loses when the goal is behind it


def _mover(figure: Figure) -> _Mover:
    unit, titan = figure.unit, figure.titan
    return _Mover(
        unit.id,
        unit.id if titan else group_of(unit),
        unit.entry.chassis.scale,
        unit.entry.points,
        (figure.x, figure.y, figure.cos, figure.sin, figure.radius),
        unit.status == FIELDED,
        figure.moves,
        figure.speed,
        figure.speed / (1 + figure.turns) if titan else 0.0,
    )


def _gap(mover: _Mover, goal: Goal) -> float:
    x, y, cos, sin, radius = mover.place
    gx, gy = nearest_to(goal.place, x, y)
    gap = hypot(gx - x, gy - y) - radius
    if not mover.fielded:
        return gap - 5  # it will deploy on the near side of its zone
    return gap + mover.about_turn if gap > goal.reach and (gx - x) * cos + (gy - y) * sin < 0 else gap


def _hold(scale: float, rival: float) -> float:
    """The chance that so much Scale holds a goal. A foothold counts for something, as others may follow."""
    ours, theirs = scale * scale * scale, rival * rival * rival
    return 0.5 * scale / (scale + rival + 0.5) + 0.5 * ours / (ours + theirs + 1.0)


_Bid = tuple[int, float, int, int, float]
"""A goal's index, the chance of getting there, the party's Scale and points, and what the journey costs."""


class _Goals:
    """One side's goals, with caches of the results for them."""

    def __init__(self, goals: tuple[Goal, ...]) -> None:
        self._goals = goals
        self._contested = [index for index, goal in enumerate(goals) if goal.held_by == "scale"]
        self._claims = lru_cache(maxsize=128)(self._claims_of)
        self._bids = lru_cache(maxsize=128)(self._bids_of)
        self._shared_out = lru_cache(maxsize=32)(self._share_out)

    def assignments(self, friends: Sequence[Figure], enemies: Sequence[Figure]) -> dict[str, Assignment]:
        theirs = tuple(map(_mover, enemies)) if self._contested else ()
        return self._shared_out(tuple(map(_mover, friends)), theirs).copy()

    def _rivals(self, enemies: tuple[_Mover, ...]) -> list[float]:
        """The enemy Scale to expect at each goal."""
        scale = [0.0] * len(self._goals)
        for enemy in enemies:
            for index, claim in zip(self._contested, self._claims(enemy), strict=True):
                scale[index] += claim
        return scale

    def _claims_of(self, enemy: _Mover) -> list[float]:
        """An enemy's Scale, shared among the contested goals that it can reach, nearest most."""
        claims = []
        for index in self._contested:
            goal = self._goals[index]
            inches = _gap(enemy, goal) - goal.reach
            chance = arrival(inches, enemy.moves, enemy.speed)
            claims.append((chance, chance if not enemy.moves else chance / (max(0.0, inches) + 5) ** 2))
        whole = sum(weight for _, weight in claims) + 1e-9
        return [enemy.scale * chance * (weight / whole if enemy.moves else 1) for chance, weight in claims]

    def _bids_of(self, party: tuple[_Mover, ...]) -> list[_Bid]:
        bids = []
        scale, points = sum(mover.scale for mover in party), sum(mover.points for mover in party)
        for index, goal in enumerate(self._goals):
            if leads := [mover for mover in party if goal.only in ("", mover.id)]:
                gap = min(_gap(mover, goal) for mover in leads)
                chance = prospect(goal, gap, leads[0].moves, leads[0].speed)
                bids.append((index, chance, scale, points, _TRAVEL * points * max(0.0, gap - goal.reach)))
        return bids

    def _share_out(self, friends: tuple[_Mover, ...], enemies: tuple[_Mover, ...]) -> dict[str, Assignment]:
        rivals = self._rivals(enemies)
        parties: dict[str, tuple[_Mover, ...]] = {}
        for mover in friends:
            parties[mover.party] = (*parties.get(mover.party, ()), mover)
        goals, total = self._goals, sum(mover.points for mover in friends) or 1
        sent, held = [0.0] * len(goals), [0.0] * len(goals)
        waiting = {key: bids for key, party in parties.items() if (bids := self._bids(party))}
        assignments: dict[str, Assignment] = {}
        while waiting:
            chosen, best, top, worth = "", (0, 0.0, 0, 0, 0.0), -inf, 0.0
            for key, bids in waiting.items():
                for bid in bids:
                    index, chance, scale, points, toll = bid
                    goal = goals[index]
                    if goal.held_by == "scale":
                        share = _hold(sent[index] + scale, rivals[index]) - held[index]
                    else:
                        share = points / total if goal.held_by == "each" else _SURVIVES * (1 - sent[index])
                    if (gain := (share * goal.worth - toll / 2) * chance) > top:
                        chosen, best, top, worth = key, bid, gain, share * goal.worth
            index, chance, scale, points, _ = best
            if top > _LEAST_GAIN * points:
                sent[index] += chance * (scale if goals[index].held_by == "scale" else _SURVIVES * (1 - sent[index]))
                held[index] = _hold(sent[index], rivals[index])
                for mover in parties[chosen]:
                    assignments[mover.id] = Assignment(goals[index], worth / len(parties[chosen]) ** 0.5, chance)
            del waiting[chosen]
        return assignments


@lru_cache(maxsize=8)
def _cached_goals(goals: tuple[Goal, ...]) -> _Goals:
    return _Goals(goals)


def assign(goals: Sequence[Goal], friends: Sequence[Figure], enemies: Sequence[Figure]) -> dict[str, Assignment]:
    """Give each unit a goal, taking the best pair of unit and goal first. A Lance goes together."""
    return _cached_goals(tuple(goals)).assignments(friends, enemies) if goals else {}
