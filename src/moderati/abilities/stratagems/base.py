"""What every Stratagem has."""

from collections.abc import Sequence
from typing import ClassVar

from moderati.abilities.base import ArmyRule
from moderati.armoury.list_rules import ListRule
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.engine.units import Unit
from moderati.rules.default_tables import default_tables
from moderati.rules.sequence import PHASES

HAND = "stratagems"  # the key of a side's secret hand
OUTCOME = f"{HAND}/outcome"  # in a step's scratch: what a Stratagem makes of the event that it answers
PHASE_OVER = f"{HAND}/phase-over"  # in a step's scratch: no more Stratagems may be played in it
LOYALIST, TRAITOR, HOUSEHOLD = ("loyalist",), ("traitor",), ("household",)


class Stratagem(ArmyRule):
    """It comes into play when it is first played, so that its hooks never give a secret away.

    Only a force that has its `owner` Legio, and all that it `needs`, may buy it. Its cost is in `provisional.toml`.
    """

    category = "stratagem"
    timing: ClassVar[str] = "strategy"  # a key of `timings.TIMINGS`
    phases: ClassVar[tuple[str, ...]] = tuple(PHASES)  # in which it may be played
    first_round: ClassVar[bool] = False  # True: in no other
    repeatable: ClassVar[bool] = False  # True: it may be bought more than once
    once_a_phase: ClassVar[bool] = False  # however many copies are held
    for_vp: ClassVar[bool] = False  # True: it is of use only in a battle that is won on VP
    by_hand: ClassVar[bool] = False  # True: the players apply it, so it is sold only at a real table

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.cost = default_tables().stratagem_costs.get(getattr(cls, "id", ""), 0)
        if cls.repeatable:
            cls.in_lists = ListRule(repeats=True)

    def suits(self, state: State, side: Side) -> bool:
        """Whether this force could ever play it in this battle."""
        return True

    def nominees(self, state: State, side: Side) -> Sequence[Unit]:
        """Given: it is bought for one of these, whose id then joins the side's secrets under its own."""
        return ()

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        """Whether it could be played now, in answer to `unit`. This must depend on no secret and on no position."""
        return True

    def in_reach(self, step: Step, side: Side, unit: Unit | None) -> bool:
        """False if a glance at the table shows that it would do nothing."""
        return True

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        """Resolve it; False if it did nothing, and stays in the hand for a later round."""
        raise NotImplementedError


class EveryRound(Stratagem):
    """Once played, it may be used again in each later Strategy phase."""

    turn = 70

    def use(self, step: Step, side: Side) -> None:
        raise NotImplementedError

    def wanted(self, step: Step, side: Side) -> bool:
        return True

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        step.state.memory[f"{self.id}/{side}"] = step.state.round
        self.use(step, side)
        return True

    def strategy_phase(self, step: Step) -> None:
        state = step.state
        for side in state.turn_order:
            if state.memory.get(f"{self.id}/{side}", state.round) < state.round and self.wanted(step, side):
                self.play(step, side, None)
                step.settle()


class ByHand(Stratagem):
    """It is bought and kept secret like any other. When it is shown, the players apply it."""

    by_hand = True

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        step.tell(f"{self.name} is not enforced. {self.summary}", kind="instruction")
        return True


def held(state: State, side: Side) -> tuple[str, ...]:
    return state.secrets[side].get(HAND, ())


def played(state: State, side: Side) -> tuple[str, ...]:
    """What a side has used so far, in order. It is no secret."""
    return state.notes.get(f"{HAND}/played/{side}", ())
