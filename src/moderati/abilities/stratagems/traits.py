"""Kinds of Personal Trait and Quality that change how a force buys or plays its Stratagems."""

from typing import ClassVar

from moderati.abilities.base import Limit
from moderati.abilities.rows.rule import Row
from moderati.engine.state import State
from moderati.engine.table import Side
from moderati.engine.units import Unit


class BuysAgain(Row):
    """The force may buy one Stratagem more than once."""

    category = "personal-trait"
    stratagem: ClassVar[str]
    discount: ClassVar[int] = 0  # on each copy after the first

    def repeat_cost(self, state: State, side: Side, stratagem_id: str) -> int:
        if stratagem_id != self.stratagem or not any(map(self.owned_by, state.units_of(side))):
            return 0
        return max(state.tables.stratagem_costs[stratagem_id] - self.discount, 1)


class Reusing(Row):
    """Once a battle, while an owner is on the table, the force may play again a cheap Stratagem that it has used."""

    limit = Limit(shared=True)
    most: ClassVar[int] = 1  # the Stratagem points that it may have cost

    def present(self, unit: Unit) -> bool:
        return True

    def reuses_stratagem(self, state: State, side: Side, cost: int) -> bool:
        able = [unit for unit in self.owners(state, side) if self.present(unit) and self.unspent(unit, state)]
        return cost <= self.most and bool(able)
