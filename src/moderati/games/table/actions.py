"""What a phone can do in a table game, besides the actions that every game has."""

from collections.abc import Mapping
from typing import Any

from moderati.abilities.stratagems.index import STRATAGEMS, own_stratagems
from moderati.abilities.stratagems.outflank import Outflank
from moderati.abilities.stratagems.timings import TIMINGS
from moderati.engine.state import State, Task
from moderati.engine.table import SIDES, Side
from moderati.errors import IllegalAnswerError, StaleAskError, UnknownIdError
from moderati.games import actions as common
from moderati.games.arguments import argument
from moderati.games.errors import NotYoursError
from moderati.games.game import Game
from moderati.games.mode import Action
from moderati.games.seats import Viewer
from moderati.games.table import corrections, due, roles
from moderati.games.table.changes import changes_in
from moderati.games.table.sheets import actions as sheets
from moderati.games.table.steps import UNAIDED

MOST_OPEN = 8  # steps at once
MOST_HELD = 60  # edits that wait for one step

HELP = {
    "activate": "{} activates",
    "attack": "{} attacks",
    "order": "An order for {}",
    "push": "{} pushes its reactor",
    "repair": "{} repairs",
    "catastrophe": "Catastrophic Damage for {}",
}
_SKIPPED_IN_ORDER = ("effect", "mission", "roles", "ground", "traits", "squadrons")


def _name(game: Game, unit: str) -> str:
    units = game.battle.state.units
    if unit not in units:
        raise UnknownIdError("unit", unit, units)
    return units[unit].name


def _check_room(game: Game) -> None:
    if game.over:
        raise IllegalAnswerError("The battle is over.")
    if len(game.battle.open) >= MOST_OPEN:
        raise IllegalAnswerError(f"{MOST_OPEN} steps are under way. Finish or drop one first.")


def edit(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`set` and `add`: changes to `unit`, or with no unit, to the battle."""
    unit = argument(args, "unit", str) if args.get("unit") is not None else ""
    what = _name(game, unit) if unit else "the battle"
    changed = changes_in(args)
    if any(len(step.held) >= MOST_HELD for step in game.battle.open):
        raise IllegalAnswerError(f"{MOST_HELD} changes are waiting for a step. Finish or drop it first.")
    game.mark(viewer, f"a change to {what}")
    changes = {how: args[how] for how in ("set", "add") if args.get(how)}
    task = Task("edit", f"A change to {what}", viewer.side, unit, args=changes)
    if not unit and any(change.kind in ("phase", "round", "ended") for change in changed):
        sheets.finish_all(game)
    if unit and all(change.key in corrections.EDITORS for change in changed) and not _has_rolled(game, unit):
        game.battle.begin(task)  # it changes no answer that has been given, so it need not wait for any step
    elif not (unit and sheets.edit_within(game, task)):
        game.battle.edit(task)


def _has_rolled(game: Game, unit: str) -> bool:
    attempts = [game.battle.attempt(step) for step in game.battle.open]
    return any(unit in event.units for attempt in attempts for event in attempt.events)


def start(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`step`: one of HELP, for `unit`. With `unaided`, an activation or an order asks only what the cards need."""
    name, unit = argument(args, "step", str), argument(args, "unit", str)
    if name not in HELP:
        raise UnknownIdError("step", name, HELP)
    battle, label = game.battle, HELP[name].format(_name(game, unit))
    _check_room(game)
    phase = battle.state.phase
    if argument(args, "phase", str, phase) != phase:
        raise StaleAskError("The phase has changed since that tap.")
    game.mark(viewer, f"“{label}”")
    sheets.finish_all(game, unit)
    if any(step.task.unit == unit for step in battle.open):
        raise StaleAskError(f"{_name(game, unit)} is already in a step. Finish or drop that first.")
    detail = UNAIDED if argument(args, "unaided", bool, False) else ""
    battle.begin(Task(name, label, viewer.side, unit, detail=detail, args={"phase": phase}))


def stratagem(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`card`: play it now, on the enemy `unit` if it answers a move. `side` names an opponent on cardboard."""
    card, unit, state = argument(args, "card", str), argument(args, "unit", str, ""), game.battle.state
    side: Side | None = next((each for each in SIDES if each == args.get("side", viewer.sees)), None)
    known = STRATAGEMS | (own_stratagems(state, viewer.sees) if viewer.sees and side == viewer.sees else {})
    if card not in known or card == Outflank.id:
        raise UnknownIdError("Stratagem", card, set(STRATAGEMS) - {Outflank.id})
    _check_room(game)
    cardboard = side is not None and game.seats[state.armies[side].seats[0]].cardboard
    if side is None or not (cardboard or side == viewer.sees):
        raise NotYoursError("A Stratagem is played from its own side's phone.")
    timing = TIMINGS[known[card].timing]
    if unit and _name(game, unit) and state.units[unit].side == side and timing.about != "own":
        raise IllegalAnswerError("That Stratagem answers an enemy's move.")
    game.mark(viewer, f"playing {known[card].name}")
    unit = unit if timing.about else ""
    if timing.about:
        sheets.finish_all(game, unit)
    game.battle.begin(Task("stratagem", known[card].name, side, unit, args={"shown" if cardboard else "card": card}))


def answer_both(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """A batch of two, as scripts have sent it: `answer`, and `then` for the ask whose topic is `expect`."""
    batch = {"answers": [args.get("answer"), args.get("then")], "topics": ["", argument(args, "expect", str)]}
    common.answers(game, viewer, args | batch)


def _due_task(game: Game, args: dict[str, Any]) -> Task:
    state, wanted = game.battle.state, argument(args, "due", str)
    for task in state.agenda:
        if common.task_id(task) == wanted and argument(args, "round", int, state.round) == state.round:
            return task
    raise StaleAskError("That step is no longer due.")


def _strike_off(game: Game, task: Task) -> None:
    for step in [step for step in game.battle.open if step.task == task]:
        game.battle.abandon(step)
    game.battle.begin(Task("skip", detail=str(game.battle.state.agenda.index(task))))


def may_skip(state: State, task: Task) -> bool:
    """In set-up and scoring, later steps build on most of those before them."""
    if state.phase in due.IN_ORDER:
        return task == state.agenda[0] and task.name in _SKIPPED_IN_ORDER
    return task.name != "phase"


def skip(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`due`: a step that the players have done on cardboard, or do not play."""
    task = _due_task(game, args)
    if not may_skip(game.battle.state, task):
        raise IllegalAnswerError(f"“{task.label}” cannot be skipped.")
    game.mark(viewer, f"skipping “{task.label}”")
    _strike_off(game, task)


def begin(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`due`, and for safety its `round`. Leaving a phase skips what would ask, and does all that would not."""
    battle, task = game.battle, _due_task(game, args)
    if battle.state.phase in due.IN_ORDER and task != battle.state.agenda[0]:
        raise IllegalAnswerError(f"“{battle.state.agenda[0].label}” comes first. Do it, or skip it.")
    game.mark(viewer, f"“{task.label}”")
    sheets.finish_all(game)
    if task.name == "phase" and battle.open:
        raise IllegalAnswerError(f"“{battle.open[0].task.label}” is under way. Finish or drop it first.")
    while task.name == "phase" and task in battle.state.agenda and (head := battle.state.agenda[0]) != task:
        if battle.preview(head).asks:
            _strike_off(game, head)
        else:
            battle.begin(head)
    if task in battle.state.agenda:
        battle.begin(task)


ACTIONS: Mapping[str, Action] = {
    "edit": edit,
    "sheet": sheets.sheet,
    "finish-sheet": sheets.finish_sheet,
    "checklist": sheets.checklist,
    "start": start,
    "stratagem": stratagem,
    "answer-both": answer_both,
    "swap-roles": roles.swap_roles,
    "skip": skip,
    "begin": begin,
}
