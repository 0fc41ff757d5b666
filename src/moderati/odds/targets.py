"""What a query may fire at: a unit, or a fixture with the figures that its rule gives it."""

from collections.abc import Callable
from dataclasses import dataclass

from moderati.engine.units import Fixture, Unit


@dataclass(frozen=True, slots=True, kw_only=True)
class FixtureTarget(Fixture):
    harm: Callable[[int], tuple[int, float]]  # of an Armour roll's total: the Structure that it takes, and the chance
    size: tuple[float, float]  # in inches
    round: bool = False  # otherwise it is a rectangle
    structure: int = 1  # one that falls at a stroke has a single point
    structure_lost: int = 0
    armour: int = 0  # of terrain


Target = Unit | FixtureTarget
