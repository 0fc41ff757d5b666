"""A Warhammer 40,000 event: the dice are real, and Moderati calls every step in turn."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import Any, ClassVar

from moderati.engine.asks import Ask
from moderati.engine.codec import encode
from moderati.engine.rulebook import StepFunction
from moderati.engine.table import SIDES
from moderati.games.clash import reports
from moderati.games.clash.actions import ACTIONS, may_undo, speaks_for
from moderati.games.clash.scoreboard import detachments, projection
from moderati.games.clash.timed_mode import TimedMode
from moderati.games.errors import NotYoursError
from moderati.games.game import Game, UndoPoint
from moderati.games.mode import Action
from moderati.games.seats import Viewer
from moderati.scenarios.clash.chart import chart_faults
from moderati.scenarios.clash.event import playing
from moderati.scenarios.clash.forces import taken_together
from moderati.scenarios.clash.scoring import victory_points
from moderati.scenarios.clash.squads import squads_of


class ClashMode(TimedMode):
    name = "clash"
    steps: ClassVar[Mapping[str, StepFunction]] = reports.STEPS
    actions: ClassVar[Mapping[str, Action]] = ACTIONS
    kept_by_undo: ClassVar[Collection[str]] = reports.STEPS  # undo takes back calls and rolls, not losses and places

    def may_answer(self, game: Game, viewer: Viewer, ask: Ask[Any]) -> bool:
        return speaks_for(game, viewer, ask.seat)

    def check_undo(self, game: Game, viewer: Viewer, mark: UndoPoint) -> None:
        if not may_undo(game, viewer, mark.version):
            raise NotYoursError("A commander has acted since, so only a commander can take that back.")

    def move_on(self, game: Game) -> bool:
        """The detachments take their parts in a go, or their Reserve rolls, at the same time."""
        battle = game.battle
        begun = [step.task for step in battle.open]
        task = next((task for task in taken_together(battle.state.agenda) if task not in begun), None)
        if task:
            battle.begin(task)
        return task is not None

    def describe(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        state, held = game.battle.state, projection(game) or []
        return super().describe(game, viewer) | {
            "playing": playing(state),
            "detachments": [
                asdict(each) | {"chart_faults": chart_faults(state, each.seat)}
                for side in SIDES
                for each in detachments(game, side)
            ],
            "squads": [encode(squad) | {"controls": squad.controls} for squad in squads_of(state)],
            "objectives": encode(held),
            "projection": victory_points(held),
        }
