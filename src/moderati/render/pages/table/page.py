"""A seat's page."""

from collections.abc import Mapping

from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.render.pages.in_game import render_game


def page(game: Game, viewer: Viewer, query: Mapping[str, str]) -> str:
    return render_game("table/page.html", game, viewer)
