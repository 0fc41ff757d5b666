"""Sharing the posts out among a side's units."""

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
_TRAVEL = 0.005  # of a unit's points, for each inch that an errand takes it out of the fight
_LEAST_GAIN = 0.02
_MOST_KEPT = 30


@dataclass(slots=True)
class Errand:
    post: Goal
    worth: float  # of this unit's being there
    chance: float  # that it gets there

    def progress(self, gap: float, moves: int, speed: float) -> float:
        return self.worth * prospect(self.post, gap, moves, speed)


def arrival(inches: float, moves: int, speed: float) -> float:
    """The chance of covering so many inches in so many moves. It always falls with distance, to show the way."""
    if inches <= 0:
        return 1.0
    reach = moves * speed * _PACE
    if reach <= 0:
        return 0.05 / (1 + inches)
    return 0.45 * (_in_time(inches, reach) + _in_time(inches, reach * _RUNNING)) + 0.08 * reach / (reach + inches)


def _in_time(inches: float, reach: float) -> float:
    late = (inches - reach) / (0.18 * reach + 0.4)
    return 1.0 / (1.0 + exp(late if late < 30.0 else 30.0))


def prospect(post: Goal, gap: float, moves: int, speed: float) -> float:
    """The share of a post's worth that a unit can expect, from so far away."""
    moves = moves - post.sooner if moves > post.sooner else 0
    share = arrival(gap - post.reach, moves, speed)
    if post.haste:
        soon = 1.0 if gap <= post.reach else 0.7 * arrival(gap - post.reach, min(moves, 1), speed)
        share += post.haste * (soon - share)
    before = share
    for reach, part in post.tiers:
        farther = arrival(gap - reach, moves, speed)
        share += part * max(0.0, farther - before)
        before = farther
    return share


def nearest_to(goal: Point | Area, x: float, y: float) -> Point:
    return (region(goal.shapes).nearest(x, y) or (x, y)) if isinstance(goal, Area) else goal


class _Runner(NamedTuple):
    """All that errands ask of a unit. Most decisions change none of it, so what follows from it is kept."""

    id: str
    party: str
    scale: int
    points: int
    place: tuple[float, float, float, float, float]  # x, y, the cosine and sine of its facing, and its radius
    fielded: bool
    moves: int
    speed: float
    about_turn: float  # the inches that it loses when the goal is behind it


def _runner(figure: Figure) -> _Runner:
    unit, titan = figure.unit, figure.titan
    return _Runner(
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


def _gap(runner: _Runner, post: Goal) -> float:
    x, y, cos, sin, radius = runner.place
    gx, gy = nearest_to(post.goal, x, y)
    gap = hypot(gx - x, gy - y) - radius
    if not runner.fielded:
        return gap - 5  # it will deploy on the near side of its zone
    return gap + runner.about_turn if gap > post.reach and (gx - x) * cos + (gy - y) * sin < 0 else gap


def _hold(scale: float, rival: float) -> float:
    """The chance that so much Scale holds a post. A foothold counts for something, as others may follow."""
    ours, theirs = scale * scale * scale, rival * rival * rival
    return 0.5 * scale / (scale + rival + 0.5) + 0.5 * ours / (ours + theirs + 1.0)


_Bid = tuple[int, float, int, int, float]
"""A post's index, the chance of getting there, the party's Scale and points, and what the journey costs."""


class _Posts:
    """One side's posts, and what has been worked out about them."""

    def __init__(self, posts: tuple[Goal, ...]) -> None:
        self._posts = posts
        self._contested = [index for index, post in enumerate(posts) if post.held_by == "scale"]
        self._claims: dict[_Runner, list[float]] = {}
        self._bids: dict[tuple[_Runner, ...], list[_Bid]] = {}
        self._errands: dict[object, dict[str, Errand]] = {}

    def errands(self, friends: Sequence[Figure], enemies: Sequence[Figure]) -> dict[str, Errand]:
        ours = tuple(_runner(figure) for figure in friends)
        theirs = tuple(_runner(figure) for figure in enemies) if self._contested else ()
        if (errands := self._errands.get((ours, theirs))) is None:
            if len(self._errands) > _MOST_KEPT:
                self._claims, self._bids, self._errands = {}, {}, {}
            errands = self._errands[ours, theirs] = self._share_out(ours, self._rivals(theirs))
        return errands.copy()

    def _rivals(self, enemies: tuple[_Runner, ...]) -> list[float]:
        """The enemy Scale to expect at each post."""
        scale = [0.0] * len(self._posts)
        for enemy in enemies:
            if (claims := self._claims.get(enemy)) is None:
                claims = self._claims[enemy] = self._claims_of(enemy)
            for index, claim in zip(self._contested, claims, strict=False):
                scale[index] += claim
        return scale

    def _claims_of(self, enemy: _Runner) -> list[float]:
        """An enemy's Scale, shared among the contested posts that it can reach, nearest most."""
        claims = []
        for index in self._contested:
            post = self._posts[index]
            inches = _gap(enemy, post) - post.reach
            chance = arrival(inches, enemy.moves, enemy.speed)
            claims.append((chance, chance if not enemy.moves else chance / (max(0.0, inches) + 5) ** 2))
        whole = sum(weight for _, weight in claims) + 1e-9
        return [enemy.scale * chance * (weight / whole if enemy.moves else 1) for chance, weight in claims]

    def _bids_of(self, party: tuple[_Runner, ...]) -> list[_Bid]:
        if (bids := self._bids.get(party)) is None:
            bids = []
            scale, points = sum(runner.scale for runner in party), sum(runner.points for runner in party)
            for index, post in enumerate(self._posts):
                if leads := [runner for runner in party if post.only in ("", runner.id)]:
                    gap = min(_gap(runner, post) for runner in leads)
                    chance = prospect(post, gap, leads[0].moves, leads[0].speed)
                    bids.append((index, chance, scale, points, _TRAVEL * points * max(0.0, gap - post.reach)))
            self._bids[party] = bids
        return bids

    def _share_out(self, friends: tuple[_Runner, ...], rivals: list[float]) -> dict[str, Errand]:
        parties: dict[str, tuple[_Runner, ...]] = {}
        for runner in friends:
            parties[runner.party] = (*parties.get(runner.party, ()), runner)
        posts, total = self._posts, sum(runner.points for runner in friends) or 1
        sent, held = [0.0] * len(posts), [0.0] * len(posts)
        waiting = {key: bids for key, party in parties.items() if (bids := self._bids_of(party))}
        errands: dict[str, Errand] = {}
        while waiting:
            chosen, best, top, worth = "", (0, 0.0, 0, 0, 0.0), -inf, 0.0
            for key, bids in waiting.items():
                for bid in bids:
                    index, chance, scale, points, toll = bid
                    post = posts[index]
                    if post.held_by == "scale":
                        share = _hold(sent[index] + scale, rivals[index]) - held[index]
                    else:
                        share = points / total if post.held_by == "each" else _SURVIVES * (1 - sent[index])
                    if (gain := (share * post.worth - toll / 2) * chance) > top:
                        chosen, best, top, worth = key, bid, gain, share * post.worth
            index, chance, scale, points, _ = best
            if top > _LEAST_GAIN * points:
                sent[index] += chance * (scale if posts[index].held_by == "scale" else _SURVIVES * (1 - sent[index]))
                held[index] = _hold(sent[index], rivals[index])
                for runner in parties[chosen]:
                    errands[runner.id] = Errand(posts[index], worth / len(parties[chosen]) ** 0.5, chance)
            del waiting[chosen]
        return errands


@lru_cache(maxsize=8)
def _kept(posts: tuple[Goal, ...]) -> _Posts:
    return _Posts(posts)


def assign(posts: Sequence[Goal], friends: Sequence[Figure], enemies: Sequence[Figure]) -> dict[str, Errand]:
    """The best pairing first, then the best of the rest. A Lance goes as one."""
    return _kept(tuple(posts)).errands(friends, enemies) if posts else {}
