"""What every card has, and what each deck adds to that."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import Unit, unit_of
from moderati.rules.hazards import Hazardous
from moderati.rules.log_text import listed
from moderati.rules.prizes import Objective
from moderati.scenarios.terrain.generator import MODERATE

__all__ = ["BattlefieldEffect", "Card", "Planet", "Primary", "Secondary", "Secret", "in_turns", "planet_of"]


class Card(Hazardous):
    set_up: ClassVar[tuple[str, ...]] = ()  # what the players do for it before the first round, in order
    scoring: ClassVar[tuple[str, ...]] = ()  # a line for each way in which it scores: "10 VP: ..."

    def key(self, what: str) -> str:
        """Its name for something that it keeps in the state's memory, notes or secrets."""
        return f"{self.id}/{what}"


class Primary(Card, Objective):
    kind = "primary"
    turn = 10
    tokens: ClassVar[int] = 0  # how many Objective tokens it places

    def award(self, step: Step, side: Side, vp: int, reason: str) -> None:
        step.award(side, "primary", vp, f"{self.name}, {reason}")

    def score(self, step: Step) -> None:
        for side, vp, reason in self.scores(step):
            self.award(step, side, vp, reason)


class Secret(NamedTuple):
    """A choice that a Secondary's holder makes in secret, once both forces are deployed."""

    what: str  # own or targets
    prompt: str
    among: Sequence[str]  # the ids of units or models
    how_many: int = 1
    role: str = ""  # tells a card's several choices apart in the log, as in "as champion"


class Secondary(Card, Objective):
    kind = "secondary"
    turn = 20
    side: Side

    @property
    def enemy(self) -> Side:
        return opponent(self.side)

    def unplayable(self, state: State) -> str:
        """Why these forces make its holder discard it; empty if they do not."""
        return ""

    def may_discard(self, state: State) -> str:
        """Why its holder may choose to discard it; empty if they may not."""
        return ""

    def secrets(self, state: State) -> Iterator[Secret]:
        """The choices to be made. Each is in the state by the time that the next is wanted."""
        return iter(())

    def chosen(self, state: State, what: str) -> tuple[str, ...]:
        return state.secrets[self.side].get(self.key(what), ())

    def chosen_units(self, state: State, what: str) -> list[Unit]:
        return [state.units[unit_of(each)] for each in self.chosen(state, what)]

    def earned(self, step: Step) -> tuple[int, str]:
        """Its VP at the end of the battle, and the reason, which names any secret choice."""
        vp, reason = self.total(step)
        choices = [[*map(step.state.name_of, self.chosen(step.state, what))] for what in ("own", "targets")]
        untold = [name for names in choices if not all(name in reason for name in names) for name in names]
        return vp, f"{reason}; it had chosen {listed(untold)}" if untold else reason

    def score(self, step: Step) -> None:
        vp, reason = self.earned(step)
        step.award(self.side, "secondary", vp, f"{self.name}, {reason}")


class Planet(Card):
    kind = "planetary"
    turn = 30
    terrain: ClassVar[str] = "cover on about a fifth of the table"  # as its rule asks, if it does
    terrain_style: ClassVar[str] = "mixed"  # what the generator makes it of
    terrain_density: ClassVar[float] = MODERATE


class BattlefieldEffect(Card):
    kind = "battlefield"
    turn = 40


def planet_of(hooks: Hooks) -> type[Planet]:
    """The planet in play; with none, one that asks for ordinary terrain."""
    return next((type(effect) for effect in hooks.effects if isinstance(effect, Planet)), Planet)


def in_turns(first: Side, count: int) -> list[Side]:
    """Who places each of so many things, when the sides take turns."""
    return [opponent(first) if place % 2 else first for place in range(count)]
