"""How far a unit can get before the battle ends, and how likely it is to be alive then."""

from functools import lru_cache
from math import comb, exp
from typing import NamedTuple

from moderati.bots.estimates.attack import TargetState
from moderati.engine.units import Titan, Unit

_HEADWAY = 0.9  # of a unit's Speed: the rest goes on turns, and on other models that are in the way
_DOUBT = 0.06  # the share of its reach by which it commonly falls short, or does better
_IN_THE_OPEN = 0.6  # the share of a salvo that is lost by marching somewhere, rather than standing to fight
_ON_FULL_STRIDE = 1.1  # the further share that is lost on that order
_SECOND_MOVE = 0.8  # of a move: the second of a Full Stride has no turns, so it is often cut short

# Deaths in a round, fitted to battles between these bots.
_WHOLE_WARHOUND, _WARHOUND_POINTS = 0.18, 215
_WORN, _UNSHIELDED = 1.8, 0.08


class Pace(NamedTuple):
    """What a unit has left to move with."""

    moves: int
    strides: int  # the rounds in which it may yet be given Full Stride
    obeys: float  # the chance that it takes such an order
    speed: float
    boost: float  # the inches that a push adds
    pushes: int  # how many its reactor can bear

    def less(self, rounds: int) -> "Pace":
        """The pace with so many fewer rounds to move in."""
        return self._replace(moves=self.moves - rounds, strides=max(0, self.strides - rounds)) if rounds else self


class March(NamedTuple):
    chance: float  # of arriving
    salvos: float  # that are given up on the way


def marches(pace: Pace, inches: float) -> tuple[March, ...]:
    """The ways to cover a distance: with no Full Stride, with one, and so on."""
    return _marches(pace, round(inches * 4) / 4)


@lru_cache(maxsize=16384)
def _marches(pace: Pace, inches: float) -> tuple[March, ...]:
    if inches <= 0:
        return (March(1.0, 0.0),)
    if pace.moves <= 0 or not pace.speed:
        return (March(0.0, 0.0),)
    chances = [_in_time(pace, pace.moves + _SECOND_MOVE * more, inches) for more in range(pace.strides + 1)]
    walking, obeys = _IN_THE_OPEN * min(pace.moves, inches / pace.speed), pace.obeys
    found = []
    for tries in range(pace.strides + 1):
        odds = [comb(tries, n) * obeys**n * (1 - obeys) ** (tries - n) for n in range(tries + 1)]
        chance = sum(odd * chances[n] for n, odd in enumerate(odds))
        found.append(March(chance, walking + _ON_FULL_STRIDE * obeys * tries))
    return tuple(found)


def _in_time(pace: Pace, moves: float, inches: float) -> float:
    reach = _HEADWAY * (moves * pace.speed + min(moves, pace.pushes) * pace.boost)
    # Even a short way may be lost, to a Machine Spirit or to a blow on the legs.
    return (0.97 - 0.1 * min(1.0, inches / reach)) / (1 + exp(min(30.0, (inches - reach) / (_DOUBT * reach + 0.3))))


def mortality(unit: Unit, condition: TargetState) -> float:
    """The rate at which units like this one die, in a round."""
    size = unit.entry.points / _WARHOUND_POINTS
    bare = isinstance(unit, Titan) and not condition.levels
    return float(min(0.25, _WHOLE_WARHOUND / size**3.3) + _WORN * condition.worn / size**0.5 + _UNSHIELDED * bare)
