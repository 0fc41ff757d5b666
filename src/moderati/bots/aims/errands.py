"""Sharing the posts out among a side's units."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, hypot

from moderati.bots.aims.intent import Post
from moderati.bots.figure import Figure
from moderati.engine.table import Area, Point
from moderati.geometry.gaps import nearest_point
from moderati.geometry.region import region
from moderati.rules.groups import group_of

_PACE = 0.95  # inches gained in a move for each inch of Speed, once turns and detours are paid for
_RUNNING = 1.75  # how much farther it gets with Full Stride and pushes
_SURVIVES = 0.7
_TRAVEL = 0.005  # of a unit's points, for each inch that an errand takes it out of the fight
_LEAST_GAIN = 0.02


@dataclass(slots=True)
class Errand:
    post: Post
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
    return 1 / (1 + exp(min((inches - reach) / (0.18 * reach + 0.4), 30)))


def prospect(post: Post, gap: float, moves: int, speed: float) -> float:
    """The share of a post's worth that a unit can expect, from so far away."""
    moves = max(0, moves - post.sooner)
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
    if not isinstance(goal, Area):
        return goal
    points = [nearest_point(shape, x, y) for shape in region(goal.shapes).outlines]
    return points[0] if len(points) == 1 else min(points, key=lambda p: hypot(p[0] - x, p[1] - y), default=(x, y))


def _gap(figure: Figure, post: Post) -> float:
    x, y = nearest_to(post.goal, figure.x, figure.y)
    gap = hypot(x - figure.x, y - figure.y) - figure.radius
    if not figure.unit.fielded:
        return gap - 5  # it will deploy on the near side of its zone
    behind = figure.titan and gap > post.reach and (x - figure.x) * figure.cos + (y - figure.y) * figure.sin < 0
    return gap + behind * figure.speed / (1 + figure.turns)


def _rivals(posts: Sequence[Post], enemies: Sequence[Figure]) -> list[float]:
    """The enemy Scale to expect at each post. Each enemy is shared among those that it can reach, nearest most."""
    scale = [0.0] * len(posts)
    contested = [index for index, post in enumerate(posts) if post.held_by == "scale"]
    for enemy in enemies if contested else ():
        claims = []
        for index in contested:
            inches = _gap(enemy, posts[index]) - posts[index].reach
            chance = arrival(inches, enemy.moves, enemy.speed)
            claims.append((index, chance, chance if not enemy.moves else chance / (max(0.0, inches) + 5) ** 2))
        whole = sum([weight for _, _, weight in claims]) + 1e-9
        for index, chance, weight in claims:
            scale[index] += enemy.unit.scale * chance * (weight / whole if enemy.moves else 1)
    return scale


def _hold(scale: float, rival: float) -> float:
    """The chance that so much Scale holds a post. A foothold counts for something, as others may follow."""
    return 0.5 * scale / (scale + rival + 0.5) + 0.5 * scale**3 / (scale**3 + rival**3 + 1)


def assign(posts: Sequence[Post], friends: Sequence[Figure], enemies: Sequence[Figure]) -> dict[str, Errand]:
    """The best pairing first, then the best of the rest. A Lance goes as one."""
    if not posts:
        return {}
    parties: dict[str, list[Figure]] = {}
    for figure in friends:
        parties.setdefault(figure.unit.id if figure.titan else group_of(figure.unit), []).append(figure)
    rivals, sent = _rivals(posts, enemies), [0.0] * len(posts)
    total = sum([figure.unit.entry.points for figure in friends]) or 1
    bids = []
    for key, party in parties.items():
        scale, points = sum([f.unit.scale for f in party]), sum([f.unit.entry.points for f in party])
        for index, post in enumerate(posts):
            if leads := [figure for figure in party if post.only in ("", figure.unit.id)]:
                gap = min([_gap(figure, post) for figure in leads])
                chance = prospect(post, gap, leads[0].moves, leads[0].speed)
                bids.append((key, index, chance, scale, points, _TRAVEL * points * max(0.0, gap - post.reach)))
    errands: dict[str, Errand] = {}
    while bids:
        best, top, worth = bids[0], -1e9, 0.0
        for bid in bids:
            _, index, chance, scale, points, toll = bid
            held_by = posts[index].held_by
            if held_by == "scale":
                share = _hold(sent[index] + scale, rivals[index]) - _hold(sent[index], rivals[index])
            else:
                share = points / total if held_by == "each" else _SURVIVES * (1 - sent[index])
            if (gain := (share * posts[index].worth - toll / 2) * chance) > top:
                best, top, worth = bid, gain, share * posts[index].worth
        key, index, chance, scale, points, _ = best
        if top > _LEAST_GAIN * points:
            sent[index] += chance * (scale if posts[index].held_by == "scale" else _SURVIVES * (1 - sent[index]))
            each = worth / len(parties[key]) ** 0.5
            errands |= {figure.unit.id: Errand(posts[index], each, chance) for figure in parties[key]}
        bids = [bid for bid in bids if bid[0] != key]
    return errands
