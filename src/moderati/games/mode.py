"""A way to play: on screen, at a table, or as an event. It says who may answer what, and which actions there are."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from moderati.engine.asks import Ask, Decision
from moderati.engine.effects import Effect
from moderati.engine.log import OpenStep
from moderati.engine.rulebook import Rulebook, StepFunction
from moderati.engine.table import Side
from moderati.errors import UnknownIdError
from moderati.games.seats import Viewer

if TYPE_CHECKING:
    from moderati.games.game import Game, UndoPoint

MODES = ("table", "screen", "clash")

Action = Callable[["Game", Viewer, dict[str, Any]], None]
"""Changes a game for a viewer, or raises a ModeratiError, in which case whatever it changed is put back."""

UNANSWERED: Any = object()


class Mode:
    name: ClassVar[str]
    at_a_table: ClassVar[bool] = False  # real dice and a real tape, no turn order, and anyone may undo
    steps: ClassVar[Mapping[str, StepFunction]] = {}  # added to the rulebook
    effects: ClassVar[Collection[type[Effect]]] = ()  # likewise
    actions: ClassVar[Mapping[str, Action]] = {}  # added to the common ones, or in their place
    kept_by_undo: ClassVar[Collection[str]] = ()  # steps that undo enters again, where they still fit

    @cached_property
    def rulebook(self) -> Rulebook:
        from moderati.scenarios.rulebook import RULEBOOK  # every rule, which a list of games does not need

        effects = {**RULEBOOK.effects, **{effect.id: effect for effect in self.effects}}
        return Rulebook({**RULEBOOK.steps, **self.steps}, effects, RULEBOOK.surveyor)

    def may_answer(self, game: "Game", viewer: Viewer, ask: Ask[Any]) -> bool:
        """For an ask that is not secret. At a table anyone may enter dice and measurements."""
        return ask.side is None or ask.seat in viewer.seats or (self.at_a_table and not isinstance(ask, Decision))

    def check_undo(self, game: "Game", viewer: Viewer, mark: "UndoPoint") -> None:
        """Raise NotYoursError if this mode has a further reason why the viewer may not go back to the mark."""

    def after_undo(self, game: "Game", was_open: list[OpenStep]) -> None:
        """Called after an undo or a redo, with the steps that were open before it."""

    def standing_answer(self, game: "Game", ask: Ask[Any]) -> Any:
        """The JSON form of an answer to give for a person without asking them, or UNANSWERED."""
        return UNANSWERED

    def move_on(self, game: "Game") -> bool:
        """Called whenever the battle has stopped. Return True after changing it, to have it run again."""
        return False

    def after_play(self, game: "Game") -> None:
        """Called after every change, once a person is needed."""

    def timers(self, game: "Game") -> Mapping[Side, object]:
        """Each side's timer, for the page to show."""
        return {}

    def describe(self, game: "Game", viewer: Viewer) -> dict[str, Any]:
        """More keys for a seat's JSON view."""
        return {}


@cache
def mode_named(name: str) -> Mode:
    # The modes are built on this module, so they cannot be imported at its top.
    from moderati.games.clash.mode import ClashMode
    from moderati.games.screen.mode import ScreenMode
    from moderati.games.table.mode import TableMode

    modes: dict[str, type[Mode]] = {"table": TableMode, "screen": ScreenMode, "clash": ClashMode}
    if name not in modes:
        raise UnknownIdError("mode", name, modes)
    return modes[name]()
