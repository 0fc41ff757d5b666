"""What a seat, a spectator or a bot may see."""

from functools import cached_property
from typing import Protocol, TypeVar

from moderati.engine.asks import Decision
from moderati.engine.effects import Hooks
from moderati.engine.proposals import Surveyor
from moderati.engine.rulebook import Rulebook
from moderati.engine.state import State
from moderati.engine.table import Side

__all__ = ["Player", "View"]

T = TypeVar("T")


class View:
    """The battle without the other side's secrets and without the seed. Read it; to play on from it, clone `state`."""

    def __init__(self, rulebook: Rulebook, state: State, side: Side | None) -> None:
        self.rulebook = rulebook
        self.side = side
        self.state = state.seen_by(side)

    @cached_property
    def hooks(self) -> Hooks:
        return self.rulebook.hooks(self.state.effects)

    @cached_property
    def surveyor(self) -> Surveyor:
        return self.rulebook.surveyor(self.state.table, self.state.units)


class Player(Protocol):
    """A bot. The same view and ask must bring the same answer, so that a battle can be paused and resumed."""

    def choose(self, view: View, ask: Decision[T]) -> T: ...
