"""The base of every mode that can play Clash of Titans, which limits talk with a timer."""

from collections.abc import Mapping
from typing import Any

from moderati.engine.table import Side
from moderati.games.clash import timer
from moderati.games.game import Game
from moderati.games.mode import Mode
from moderati.games.seats import Viewer


class TimedMode(Mode):
    def after_play(self, game: Game) -> None:
        timer.wind(game)

    def timers(self, game: Game) -> Mapping[Side, timer.Talk]:
        return timer.talk_of(game)

    def describe(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        return timer.describe_talk(game)
