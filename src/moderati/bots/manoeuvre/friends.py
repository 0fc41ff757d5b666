"""What a unit's place does for its friends: it may merge shields with one, screen one, or spoil one's aim."""

from collections.abc import Iterable, Iterator, Sequence
from math import hypot
from typing import NamedTuple

from moderati.battlefield.scene import model_at
from moderati.battlefield.sight import sight_of
from moderati.bots.board import Board
from moderati.bots.figure import Figure
from moderati.bots.manoeuvre.foes import Foe, lie_of
from moderati.engine.units import Titan
from moderati.geometry.oval import Oval
from moderati.geometry.plane import clamp, direction

_MERGED = 0.6  # the share of the threat to a Titan that merging saves the pair, if their shields had no end
_HIDES = 0.45  # the share of a salvo that is lost to a model in the way, if it is as tall as the target
_SHARE_OF_FIRE = 0.3  # that a foe can be expected to give to any one friend
_UNSURE = 0.5  # what is left of a line of fire for each end that has yet to move


class Mate(NamedTuple):
    """A Titan of the same squadron that has made its move."""

    base: Oval
    relief: float  # the share of the threat that is saved by touching it


def mates_of(board: Board, me: Figure) -> list[Mate]:
    """Those that it could reach."""
    titan, mates = me.unit, []
    if isinstance(titan, Titan) and titan.squadron:
        for friend in board.fielded(titan.side):
            mate = friend.unit
            if friend is me or friend.to_move or not isinstance(mate, Titan) or me.gap(friend) > 2 * me.speed:
                continue
            if (mate.seat, mate.squadron) == (titan.seat, titan.squadron) and mate.order != "shutdown":
                levels = board.condition(titan).levels + board.condition(mate).levels
                mates.append(Mate(board.scene.units[mate.id][0].shape, _MERGED * levels / (levels + 2)))
    return mates


class Exchange(NamedTuple):
    """A friend and a foe, as they will stand in the Combat phase."""

    friend: Figure
    foe: Foe
    dealt: float  # the share of the foe that the friend should take, allowing for its other targets
    taken: float  # the share of the friend that the foe could take
    sure: float  # that they will stand so


def exchanges(board: Board, friends: Iterable[Figure], foes: Sequence[Foe]) -> Iterator[Exchange]:
    for friend in friends:
        unit, there = friend.unit, board.forecast(friend) or friend
        fires = unit.order not in ("full-stride", "shutdown") and "combat" not in unit.this_round
        eye, rows = model_at(unit, unit.standing[0], (there.x, there.y, there.facing)), []
        for foe in foes:
            sight, dealt, taken = sight_of(board.scene, eye, foe.mark), 0.0, 0.0
            gap = max(3.0, hypot(foe.x - there.x, foe.y - there.y) - there.radius - foe.radius)
            if fires:
                dealt = board.matchup(unit, foe.target).harm(foe.condition, gap, lie_of(there, foe), sight=sight)[0]
            if foe.back and foe.figure:
                back, lie = board.matchup(foe.figure.unit, unit), lie_of(foe.figure, there)
                taken = back.harm(board.condition(unit), gap, lie, sight=sight)[0]
            rows.append((foe, dealt, taken))
        best = max([dealt * foe.worth for foe, dealt, _ in rows], default=0.0)
        for foe, dealt, taken in rows:
            chosen = max(0.0, dealt * foe.worth / best) ** 2 if best > 0 else 0.0
            yield Exchange(there, foe, dealt * chosen, taken, _UNSURE ** (friend.to_move + bool(foe.restless)))


class Lane(NamedTuple):
    """The line of fire between a friend and a foe."""

    x: float
    y: float
    dx: float
    dy: float
    length: float
    worth: float  # of standing in it: above nothing for a screen, and below if the friend loses more than it saves


def lanes_of(board: Board, me: Figure, found: Iterable[Exchange]) -> list[Lane]:
    lanes = []
    for friend, foe, dealt, taken, sure in found:
        saved = _SHARE_OF_FIRE * taken * board.worth(friend.unit) * min(1.0, me.unit.scale / friend.unit.scale) ** 2
        spoilt = dealt * foe.worth * min(1.0, me.unit.scale / foe.target.scale) ** 2
        if abs(worth := _HIDES * sure * (saved - spoilt)) > 1:
            length = hypot(foe.x - friend.x, foe.y - friend.y)
            lanes.append(Lane(friend.x, friend.y, *direction(friend.x, friend.y, foe.x, foe.y), length, worth))
    return lanes


def worth_of_blocking(lanes: Sequence[Lane], x: float, y: float, radius: float) -> float:
    total = 0.0
    for x0, y0, dx, dy, length, worth in lanes:
        if (aside := abs((x - x0) * dy - (y - y0) * dx)) < radius + 0.7 and 0 < (x - x0) * dx + (y - y0) * dy < length:
            total += worth * clamp((radius + 0.7 - aside) / radius, 0.0, 1.0)
    return total
