"""The engine knows no rule: a rulebook gives it the steps, the effects and the geometry, each by name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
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

_MOST_CACHED = 64


@dataclass(frozen=True)
class Rulebook:
    steps: Mapping[str, StepFunction]
    effects: Mapping[str, type[Effect]]
    surveyor: Callable[[Table, dict[str, Unit]], Surveyor]
    # By the id of a state's `effects`, which its clones share. Each keeps its tuple alive, so no id is used again.
    _hooks: dict[int, tuple[object, Hooks]] = field(default_factory=dict, init=False, repr=False, compare=False)

    def hooks(self, in_play: tuple[InPlay, ...]) -> Hooks:
        if known := self._hooks.get(id(in_play)):
            return known[1]
        for each in in_play:
            if each.id not in self.effects:
                raise UnknownIdError("card or rule", each.id, self.effects)
        if len(self._hooks) >= _MOST_CACHED:
            self._hooks.clear()
        hooks = Hooks([self.effects[each.id](each.side) for each in in_play])
        self._hooks[id(in_play)] = in_play, hooks
        return hooks
