"""What every Stratagem has."""

from typing import ClassVar

from moderati.abilities.base import ArmyRule
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.engine.units import Unit

HAND = "stratagems"  # the key of a side's secret hand


class Stratagem(ArmyRule):
    """It comes into play when it is first played, so that its hooks never give a secret away."""

    category = "stratagem"
    # strategy, any-phase, enemy-move, deployment or scoring
    timing: ClassVar[str] = "strategy"

    def playable(self, step: Step, side: Side, mover: Unit | None) -> bool:
        """Whether it could be played now. This must depend on nothing secret."""
        return True

    def play(self, step: Step, side: Side, mover: Unit | None) -> bool:
        """Resolve it; False if it did nothing, and stays in the hand for a later round."""
        raise NotImplementedError
