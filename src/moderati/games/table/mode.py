"""A game at a real table."""

from collections.abc import Mapping
from typing import Any, ClassVar

from moderati.engine.rulebook import StepFunction
from moderati.engine.saves import track_fault
from moderati.engine.state import Task
from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.errors import IllegalAnswerError, UnknownIdError
from moderati.games.arguments import argument
from moderati.games.game import Game
from moderati.games.mode import Action, Mode
from moderati.games.seats import Viewer

_TRACKS = ("heat", "shields_lost")


def edit_step(step: Step, task: Task) -> None:
    titan = step.state.units.get(task.unit)
    if not isinstance(titan, Titan):
        raise UnknownIdError("Titan", task.unit, step.state.units)
    for how, changes in (task.args or {}).items():
        for track, number in changes.items():
            if track not in _TRACKS:
                raise UnknownIdError("track", track, _TRACKS)
            setattr(titan, track, number + (getattr(titan, track) if how == "add" else 0))
            step.tell(f"{titan.name}: {track} is set to {getattr(titan, track)} by hand.", titan, kind="edit")
    if fault := track_fault(titan):
        raise IllegalAnswerError(f"{titan.name}: {fault}.")


def edit(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    changes = {how: argument(args, how, dict[str, int], {}) for how in ("set", "add")}
    game.mark(viewer, "a change by hand")
    game.battle.edit(Task("edit", unit=argument(args, "unit", str), args=changes))


class TableMode(Mode):
    name = "table"
    label = "At a table"
    at_a_table = True
    steps: ClassVar[Mapping[str, StepFunction]] = {"edit": edit_step}
    actions: ClassVar[Mapping[str, Action]] = {"edit": edit}


MODE = TableMode()
