"""The engine knows no rule: a rulebook gives it the steps, the effects and the geometry, each by name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from moderati.engine.effects import Effect, Hooks
from moderati.engine.proposals import Surveyor
from moderati.engine.state import InPlay, Task
from moderati.engine.table import Table
from moderati.engine.units import Unit
from moderati.errors import UnknownIdError

if TYPE_CHECKING:
    from moderati.engine.step import Step

StepFunction = Callable[["Step", Task], None]


@dataclass(frozen=True, eq=False)
class Rulebook:
    steps: Mapping[str, StepFunction]
    effects: Mapping[str, type[Effect]]
    surveyor: Callable[[Table, dict[str, Unit]], Surveyor]
    _latest: list[tuple[tuple[InPlay, ...], Hooks]] = field(default_factory=list, init=False, repr=False)

    def hooks(self, in_play: tuple[InPlay, ...]) -> Hooks:
        # Every step asks, nearly always with the same tuple, and hashing one takes several times as long as this.
        for known, hooks in self._latest:
            if known is in_play:
                return hooks
        hooks = _hooks(self, in_play)
        self._latest[:] = [(in_play, hooks)]
        return hooks


@lru_cache(maxsize=64)
def _hooks(rulebook: Rulebook, in_play: tuple[InPlay, ...]) -> Hooks:
    for each in in_play:
        if each.id not in rulebook.effects:
            raise UnknownIdError("card or rule", each.id, rulebook.effects)
    return Hooks([_effect(rulebook, each) for each in in_play], _innate(rulebook))


@lru_cache(maxsize=1024)  # an effect stores nothing, so battles can share it, and all that is cached by it
def _effect(rulebook: Rulebook, in_play: InPlay) -> Effect:
    return rulebook.effects[in_play.id](in_play.side)


@lru_cache(maxsize=8)
def _innate(rulebook: Rulebook) -> list[Effect]:
    return [kind() for kind in rulebook.effects.values() if kind.innate]
