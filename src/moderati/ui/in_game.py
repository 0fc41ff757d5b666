"""The frame round a game's own page."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from moderati.games import joining, undo
from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.ui.templating import render

Page = Callable[[Game, Viewer, Mapping[str, str]], str]


def game_page(game: Game, viewer: Viewer, query: Mapping[str, str]) -> str:
    """A seat's page: the `page` of its mode's package, unless a shared phone must first change hands."""
    if game.hand_over_to(viewer) and not any(ask.secret for ask in game.asks(viewer)):
        return render_game("hand_over.html", game, viewer)
    page: Page = import_module(f"moderati.ui.{game.mode.name}.page").page
    return page(game, viewer, query)


def render_game(template: str, game: Game, viewer: Viewer, **values: Any) -> str:
    """Render a template that extends game.html. Its `state` has no secret that the viewer may not see."""
    frame = {
        "game": game,
        "viewer": viewer,
        "state": game.view(viewer).state,
        "base": f"/games/{game.id}",
        "timers": game.mode.timers(game),
        "knocks": [knock for knock in game.record.knocks if joining.may_admit(game, viewer, knock)],
        "undo": undo.offer(game, viewer),
        "may_reply": undo.may_reply(game, viewer),
    }
    return render(template, **frame | values)
