"""Where an effect makes it dangerous to stand, as plain values for the bots. The effect's own hooks do the harm.

A risk is the share of a unit that it can expect to lose by ending its move there.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from moderati.engine.effects import Effect
from moderati.engine.state import State
from moderati.engine.table import Terrain


class Near(NamedTuple):
    """Within so many inches of any marker of a kind."""

    kind: str
    within: float
    titans: float
    knights: float = 0
    delayed: bool = False  # the harm is felt only in later rounds


class OutsideMiddle(NamedTuple):
    """Outside the square that reaches so many inches each way from the centre of the table."""

    inches: float
    risk: float


class Wind(NamedTuple):
    """Near a drop along blue's edge, toward which units may be blown in the next round."""

    drops: Sequence[Terrain]
    inches: tuple[int, int]  # the least and the most
    die: int  # a unit is blown if this die rolls its Scale or more


Hazard = Near | OutsideMiddle | Wind


class Hazardous(Effect):
    def hazards(self, state: State) -> Iterable[Hazard]:
        """Where it does harm, as things stand."""
        return ()
