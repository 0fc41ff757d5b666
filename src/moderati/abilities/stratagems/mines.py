"""Stratagems that are sprung on an enemy as it moves."""

from typing import ClassVar

from moderati.abilities.rows.actions import strip_orders
from moderati.abilities.stratagems.base import HOUSEHOLD, Stratagem
from moderati.abilities.stratagems.bombardments import throw
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.engine.units import Titan, Unit
from moderati.rules import hits, orders, shields


class Mines(Stratagem):
    """D3 hits on the enemy that has moved or turned: on a Titan's Legs, and past its shields."""

    timing = "enemy-move"
    goes_off_on: ClassVar[int] = 1  # a D6
    strength: ClassVar[int]
    ion_saves: ClassVar[bool] = False

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        assert unit
        if not step.dice.reaches(side, self.id, "Do the mines go off?", self.goes_off_on):
            return False
        self.explode(step, unit)
        return True

    def explode(self, step: Step, unit: Unit) -> None:
        legs = "legs" if isinstance(unit, Titan) else ""
        each = Hits(source=self.name, strength=self.strength, location=legs, void_saves=False, ion_saves=self.ion_saves)
        hits.roll_hits(step, unit, "D3", each)


class ThermalMines(Mines):
    id, name = "thermal-mines", "Thermal Mines"
    summary = "After an enemy moves or turns, on a 2+ it takes D3 S8 hits to the Legs, with no saves. On a 1, keep it."
    goes_off_on, strength = 2, 8


class PlasmaMines(Mines):
    id, name, needs = "plasma-mines", "Plasma Mines", HOUSEHOLD
    summary = "After an enemy moves or turns, it takes D3 S10 hits to the Legs. Only ion shields can save them."
    strength, ion_saves = 10, True


class EarthshakerMines(Mines):
    id, name = "earthshaker-mines", "Earthshaker Mines"
    summary = (
        'After an enemy moves or turns, on a 2+ it takes D3 S6 hits to the Legs, with no saves, and is thrown D6" in '
        "a random direction. On a 1, keep it."
    )
    goes_off_on, strength = 2, 6

    def explode(self, step: Step, unit: Unit) -> None:
        super().explode(step, unit)
        throw(step, unit, self.name)


class ShockMines(Mines):
    id, name = "shock-mines", "Shock Mines"
    summary = (
        "After an enemy moves or turns, it takes D3 S5 hits to the Legs, with no saves. If any does damage, it shuts "
        "down until the round ends."
    )
    rulings = ("A Banner cannot shut down, so it only loses its order.",)
    strength = 5

    def explode(self, step: Step, unit: Unit) -> None:
        before = _harm(unit)
        super().explode(step, unit)
        if not unit.fielded or _harm(unit) == before:
            return
        if isinstance(unit, Titan):
            unit.this_round["shocked"] = 1
            orders.shut_down(step, unit, self.name)
        else:
            strip_orders(step, [unit])


def _harm(unit: Unit) -> int:
    return unit.structure_lost["legs"] + unit.critical["legs"] if isinstance(unit, Titan) else unit.total_lost


class VoidbreakerField(Stratagem):
    id, name = "voidbreaker-field", "Voidbreaker Field"
    summary = (
        "After a void-shielded enemy moves or turns, roll a D6: on a 2+ it makes that many saves. On a 1, keep it."
    )
    timing = "enemy-move"

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return isinstance(unit, Titan) and bool(unit.shield_save)

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        assert isinstance(unit, Titan)
        count = step.dice.total(side, self.id, "Saves that the field forces", "D6")
        if count > 1:
            shields.make_saves(step, unit, count, Hits(source=self.name, count=count, strength=0))
        return count > 1


CARDS = (ThermalMines, PlasmaMines, EarthshakerMines, ShockMines, VoidbreakerField)
