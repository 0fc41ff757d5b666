"""The frame round a game's own page."""

from typing import Any

from moderati.games import joining, undo
from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.ui.templating import render


def render_game(template: str, game: Game, viewer: Viewer, **values: Any) -> str:
    """Render a template that extends game.html. Its `state` has no secret that the viewer may not see."""
    frame = {
        "game": game,
        "viewer": viewer,
        "state": game.view(viewer).state,
        "base": f"/games/{game.id}",
        "timers": game.mode.timers(game),
        "rejoin_requests": [each for each in game.record.knocks if joining.may_admit(game, viewer, each)],
        "last_tap": undo.last_tap(game, viewer),
        "undo_to_confirm": undo.to_confirm(game, viewer),
        "redo": undo.redo_offer(game, viewer),
        "may_reply": undo.may_reply(game, viewer),
    }
    return render(template, **frame | values)
