"""A game at a real table."""

from collections.abc import Mapping
from typing import Any, ClassVar

from moderati.abilities.by_hand import ByHand
from moderati.engine.asks import Ask
from moderati.engine.log import OpenStep
from moderati.engine.rolls import Roll
from moderati.engine.rulebook import StepFunction
from moderati.games.clash.timed_mode import TimedMode
from moderati.games.game import Game
from moderati.games.mode import UNANSWERED, Action
from moderati.games.seats import Viewer
from moderati.games.table import checklists, due, manual_activations, once_a_round, reveal, set_up, steps
from moderati.games.table.actions import ACTIONS
from moderati.games.table.sheets import memory
from moderati.games.table.sheets.answerer import only_answer
from moderati.games.table.sheets.draft import SHEET, draft_of
from moderati.games.table.sheets.progress import open_sheets
from moderati.games.table.sheets.step import sheet
from moderati.games.undo_rules import REVEAL
from moderati.scenarios.clash.command import COMMANDERS_CHOICES
from moderati.scenarios.start import CODE

APP_ROLLS = "app-rolls"  # a seat's setting


class TableMode(TimedMode):
    name = "table"
    at_a_table = True
    steps: ClassVar[Mapping[str, StepFunction]] = {
        **once_a_round.STEPS,
        **steps.STEPS,
        **set_up.STEPS,
        **reveal.STEPS,
        SHEET: sheet,
        checklists.CHECKLIST: checklists.checklist,
    }
    effects = (ByHand,)
    actions: ClassVar[Mapping[str, Action]] = ACTIONS

    def may_answer(self, game: Game, viewer: Viewer, ask: Ask[Any]) -> bool:
        """Both players stand at one table, so either phone may enter what the other says aloud."""
        return ask.topic not in (set_up.CONSENT, REVEAL, *COMMANDERS_CHOICES) or ask.seat in viewer.seats

    def after_undo(self, game: Game, was_open: list[OpenStep]) -> None:
        tasks = [step.task for step in was_open]
        for step in open_sheets(game):
            if step.task not in tasks:
                memory.remember_sheet(game, draft_of(step.task), game.battle.state.units[step.task.unit])

    def standing_answer(self, game: Game, ask: Ask[Any]) -> Any:
        if ask.topic == set_up.CONSENT and game.record.tournament:
            return []
        if ask.topic == REVEAL:
            return reveal.SHOW.id if reveal.goes_unasked(game, ask) else UNANSWERED
        if isinstance(ask, Roll) and game.battle.state.tables.edition > 1 and len(ask.meanings()) == 1:
            return list(only_answer(ask))
        seats = [game.seats[ask.seat]] if ask.seat else game.seats.values()
        return None if isinstance(ask, Roll) and all(seat.settings.get(APP_ROLLS) for seat in seats) else UNANSWERED

    def move_on(self, game: Game) -> bool:
        """Set-up and scoring have one order, so their questions are put without a tap."""
        battle = game.battle
        state = battle.state
        game.record.code = state.notes.get(CODE, (game.record.code,))[0]
        if battle.open or state.phase not in due.IN_ORDER or not state.agenda:
            return False
        if state.agenda[0].name == "phase" or not battle.preview(state.agenda[0]).asks:
            return False
        battle.begin(state.agenda[0])
        return True

    def describe(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        view = game.view(viewer)
        return super().describe(game, viewer) | {
            "unheard": manual_activations.unheard(view.state, view.hooks),
            "held_edits": sum(len(step.held) for step in game.battle.open),
        }
