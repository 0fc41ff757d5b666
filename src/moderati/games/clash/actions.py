"""What a seat of an event can do besides answering. A Supreme Commander may do it for the whole side."""

from collections.abc import Mapping
from typing import Any

from moderati.engine.state import Task
from moderati.errors import IllegalAnswerError, UnknownIdError
from moderati.games.arguments import argument
from moderati.games.clash import lists, reports
from moderati.games.errors import NotYoursError
from moderati.games.game import Game
from moderati.games.mode import Action
from moderati.games.seats import Viewer
from moderati.rosters import Roster, read_roster
from moderati.scenarios.clash import tally
from moderati.scenarios.clash.detachments import commander_of

_COUNT_KEYS = ("marker", "nearest", "quarter", "side", "count", "add", "by", "checked")
_COMMANDERS_STEPS = ("clash-edges", "clash-zones", "clash-order", "clash-first-turn", "clash-play", "clash-reckoning")


def speaks_for(game: Game, viewer: Viewer, seat: str) -> bool:
    return seat in viewer.seats or commander_of(game.battle.state, game.seats[seat].side) in viewer.seats


def _seat(game: Game, viewer: Viewer, seat: str) -> str:
    if seat not in game.seats:
        raise UnknownIdError("seat", seat, game.seats)
    if not speaks_for(game, viewer, seat):
        raise NotYoursError(f"That is for {game.seats[seat].name}, or for that side's Supreme Commander.")
    return seat


def _report(game: Game, task: Task) -> None:
    if game.over:
        raise IllegalAnswerError("The battle is scored. A commander can ask to undo that.")
    game.battle.edit(task)


def _own_unit(game: Game, viewer: Viewer, args: dict[str, Any]) -> str:
    squad = reports.squad_named(game.battle.state, argument(args, "unit", str))
    _seat(game, viewer, squad.seat)
    return squad.id


def give_list(game: Game, viewer: Viewer, seat: str, roster: Roster) -> None:
    _report(game, lists.list_task(_seat(game, viewer, seat), roster))


def typed_list(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`text`: a list, in place of the one that `seat` has."""
    roster = read_roster(argument(args, "text", str), "A typed list")
    give_list(game, viewer, argument(args, "seat", str, viewer.seat), roster)


def add_unit(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`name`, with any of `slot`, `models` and `points`: one more unit for `seat`."""
    seat = _seat(game, viewer, argument(args, "seat", str, viewer.seat))
    _report(game, lists.unit_task(seat, reports.listed_facts({"name": ""} | args)))


def remove_unit(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    _report(game, Task("clash-strike", detail=_own_unit(game, viewer, args)))


def edit(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`unit`, with what to `set`, or with `add: {lost: N}`."""
    changes = {key: argument(args, key, dict[str, Any], {}) for key in ("set", "add")}
    _report(game, Task("clash-unit", detail=_own_unit(game, viewer, args), args=changes))


def count(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`marker` and the `nearest` sides; `quarter`, `side` and a `count` or what to `add`; `by`; or `checked`."""
    known = {key: value for key, value in args.items() if key in _COUNT_KEYS}
    counted = tally.by_counts(game.battle.state)
    _report(game, Task("clash-count", detail=viewer.seat, args=known))
    if counted != tally.by_counts(game.battle.state):
        source = "the map" if counted else "counts"
        game.record.notices.append(f"{game.seats[viewer.seat].name} has the score read from {source}, for everyone.")


def pass_command(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`seat`: the side's next Supreme Commander."""
    seat = game.seats[_seat(game, viewer, argument(args, "seat", str))]
    if commander_of(game.battle.state, seat.side) not in viewer.seats:
        raise NotYoursError("Only the Supreme Commander can pass the command on.")
    _report(game, Task("clash-command", side=seat.side, detail=seat.id))


def may_undo(game: Game, viewer: Viewer, version: int) -> bool:
    """Only a commander goes back past a commander's choice."""
    mark = next((mark for mark in game.marks if mark.version == version), None)
    since = game.battle.log[mark.entries :] if mark else []
    steps = [entry.task.name for entry in since] + [step.task.name for step in game.battle.open if step.answers]
    commands = viewer.side is not None and commander_of(game.battle.state, viewer.side) in viewer.seats
    return commands or not any(name in _COMMANDERS_STEPS for name in steps)


ACTIONS: Mapping[str, Action] = {
    "list": typed_list,
    "add-unit": add_unit,
    "remove-unit": remove_unit,
    "edit": edit,
    "count": count,
    "pass-command": pass_command,
}
