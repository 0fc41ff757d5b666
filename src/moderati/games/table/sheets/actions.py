"""Opening, filling in and finishing sheets and checklists."""

from dataclasses import replace
from typing import Any

from moderati.engine.log import OpenStep
from moderati.engine.state import Task
from moderati.engine.table import SIDES
from moderati.engine.units import Unit
from moderati.errors import IllegalAnswerError, StaleAskError, UnknownIdError
from moderati.games.arguments import argument
from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.games.table import checklists
from moderati.games.table.manual_activations import only_moves
from moderati.games.table.sheets import memory
from moderati.games.table.sheets.answerer import DONE
from moderati.games.table.sheets.draft import SHEET, Draft, Entry, draft_of, to_json
from moderati.games.table.sheets.filling import MOST_ENTRIES, Filling, aim
from moderati.games.table.sheets.progress import open_sheets, progress, waiting_ask
from moderati.rules.sequence import PHASES

_TITLES = {"strategy": "An order for {}", "movement": "{} moves", "damage-control": "{} repairs"}


def _check_moment(game: Game, args: dict[str, Any]) -> None:
    state = game.battle.state
    if (argument(args, "phase", str, state.phase), argument(args, "round", int, state.round)) != (
        state.phase,
        state.round,
    ):
        raise StaleAskError("The phase has changed since that tap.")
    if state.phase not in PHASES or game.over:
        raise IllegalAnswerError("Sheets and checklists are for the phases of a round.")


def _sheet_of(game: Game, unit: str) -> OpenStep | None:
    return next((step for step in open_sheets(game) if step.task.unit == unit), None)


def finish(game: Game, step: OpenStep) -> None:
    """Unless it waits on a question. Finishing it may bring one up."""
    if step in game.battle.open and (ask := waiting_ask(game, step)):
        game.battle.answer(ask.id, DONE.id)


def finish_all(game: Game, unit: str = "") -> None:
    """Every sheet, or those that a unit is in."""
    for step in open_sheets(game):
        if step in game.battle.open and (not unit or _holds(game, step, unit)):
            finish(game, step)


def _holds(game: Game, step: OpenStep, unit: str) -> bool:
    return step.task.unit == unit or game.battle.attempt(step).involves(unit)


def edit_within(game: Game, task: Task) -> bool:
    """Put an edit on the sheet that its unit is in, so that it shows at once. False if it is to be made as usual."""
    for step in open_sheets(game):
        if step not in game.battle.open or not _holds(game, step, task.unit):
            continue
        draft = draft_of(step.task)
        if not draft.shown or len(draft.entries) >= MOST_ENTRIES:
            finish(game, step)
        elif waiting_ask(game, step):
            draft.entries.append(Entry(kind="edit", unit=task.unit, changes=task.args or {}))
            game.battle.revise(step, replace(step.task, args=to_json(draft)))
            return True
    return False


def sheet(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """Open the sheet of `unit` unless it is open, and make any change that the other arguments give."""
    _check_moment(game, args)
    units, unit_id = game.battle.state.units, argument(args, "unit", str)
    if unit_id not in units:
        raise UnknownIdError("unit", unit_id, units)
    game.mark(viewer, f"a tap on {units[unit_id].name}'s sheet")
    step = _sheet_of(game, unit_id) or _open(game, viewer, units[unit_id], args)
    if step is None:
        return
    if progress(game, step).done:
        raise StaleAskError("That sheet is finished, once its question is answered.")
    draft = draft_of(step.task)
    draft.shown |= argument(args, "show", bool, False)
    Filling(game, step, draft, args).apply()
    if draft.targets:
        _finish_earlier(game, step, draft, attacks_too="gun" in args)
    if (filled := to_json(draft)) != step.task.args:
        game.battle.revise(step, replace(step.task, args=filled))


def _open(game: Game, viewer: Viewer, unit: Unit, args: dict[str, Any]) -> OpenStep | None:
    """None if the sheet needed nothing more, as an order seldom does."""
    battle, phase, after = game.battle, game.battle.state.phase, argument(args, "after", str, "")
    for step in (step for step in open_sheets(game) if step in battle.open):
        took_a_token = battle.attempt(step).state.table.markers != battle.state.table.markers
        if step.task.unit == after or draft_of(step.task).seat in viewer.seats or took_a_token:
            finish(game, step)
    if any(step.task.unit == unit.id for step in battle.open):
        raise StaleAskError(f"{unit.name} is already in a step. Finish or drop that first.")
    _catch_up(game)
    order = argument(args, "order", str) if phase == "strategy" else ""
    shown = bool(order) or argument(args, "show", bool, False)
    draft = Draft(phase=phase, seat=viewer.seat, order=order, shown=shown, ticks=memory.usual_ticks(game))
    attacks = phase in ("movement", "combat") and not only_moves(phase, unit)
    if attacks and (target := memory.usual_target(game, unit)):
        aim(game, draft, unit, target)
    draft.strike = phase == "combat" and memory.usually_strikes(game, unit)
    label = ("{} attacks" if attacks else _TITLES.get(phase, "{} moves")).format(unit.name)
    battle.begin(Task(SHEET, label, viewer.side, unit.id, args=to_json(draft)))
    return _sheet_of(game, unit.id)


def _catch_up(game: Game) -> None:
    """The units have begun to act, so what opens the phase is done now. Its rolls and measurements are asked."""
    listed = checklists.items(game, checklists.OPENING)
    if listed and not any(step.scheduled or step.task.name == checklists.CHECKLIST for step in game.battle.open):
        args = {"shown": checklists.shown(listed, ["offer"])}
        game.battle.begin(Task(checklists.CHECKLIST, "As the phase opens", detail=checklists.OPENING, args=args))


def _finish_earlier(game: Game, step: OpenStep, draft: Draft, *, attacks_too: bool) -> None:
    """What has been entered on another sheet happened before this attack. With more than two players, if they meet.

    A player may aim while the other is still entering an attack, so that one is left open until a weapon is entered.
    """
    met = {step.task.unit, *draft.targets.values()}
    for other in open_sheets(game):
        if other is step or other not in game.battle.open:
            continue
        theirs, told = draft_of(other.task), game.battle.attempt(other).events
        begun = not theirs.is_blank or any(event.rules for event in told)  # a card may act as the unit activates
        entered = begun and (attacks_too or not theirs.targets)
        if entered and (len(game.seats) == len(SIDES) or any(_holds(game, other, unit) for unit in met)):
            finish(game, other)


def finish_sheet(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`unit`: whose sheet is complete."""
    step = _sheet_of(game, argument(args, "unit", str))
    if step is None or not waiting_ask(game, step):
        raise StaleAskError("That sheet is finished already, or waits on a question.")
    game.mark(viewer, f"finishing “{step.task.label}”")
    finish(game, step)


def checklist(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`part`: opening or closing. `ticks`: the keys of the boxes that hold. `first`: the First Player."""
    _check_moment(game, args)
    part, first, battle = argument(args, "part", str), argument(args, "first", str, ""), game.battle
    if part not in (checklists.OPENING, checklists.CLOSING) or first not in ("", *SIDES):
        raise IllegalAnswerError("part is opening or closing, and first is blue or green.")
    closing, name = part == checklists.CLOSING, PHASES[battle.state.phase]
    listed = checklists.items(game, part)
    if not (closing or listed):
        raise StaleAskError("That has been done already.")
    shown = checklists.shown(listed) + checklists.shown(checklists.items(game, checklists.OPENING), ["offer"])
    ticks = [key for key in shown if key in argument(args, "ticks", list[str], [])]
    label = f"The end of {name}" if closing else f"The start of {name}"
    game.mark(viewer, f"“{label}”")
    if closing:
        if busy := next((step for step in battle.open if not waiting_ask(game, step)), None):
            raise IllegalAnswerError(f"“{busy.task.label}” is under way. Finish or drop it first.")
        finish_all(game)
        if battle.open:
            return  # a sheet has a last question
    given = {"ticks": ticks, "shown": shown, "first": first}
    battle.begin(Task(checklists.CHECKLIST, label, viewer.side, detail=part, args=given))
