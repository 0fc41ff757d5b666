"""Which page a seat is shown."""

from collections.abc import Callable, Mapping

from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.ui.clash.page import page as clash_page
from moderati.ui.in_game import render_game
from moderati.ui.screen.page import page as screen_page
from moderati.ui.table.page import page as table_page

Page = Callable[[Game, Viewer, Mapping[str, str]], str]

PAGES: Mapping[str, Page] = {"table": table_page, "screen": screen_page, "clash": clash_page}


def game_page(game: Game, viewer: Viewer, query: Mapping[str, str]) -> str:
    """The page of the game's mode, unless a shared phone must first change hands."""
    if game.hand_over_to(viewer) and not any(ask.secret for ask in game.asks(viewer)):
        return render_game("hand_over.html", game, viewer)
    return PAGES[game.mode.name](game, viewer, query)
