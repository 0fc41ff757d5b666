"""The pages that look back on a game: its review and its report."""

from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.render.battle_summary import Chronicle, Origin, RoundEnds
from moderati.ui.battle_report import battle_report
from moderati.ui.game_pages import game_page
from moderati.ui.in_game import render_game
from moderati.ui.table.page import TABS
from moderati.ui.watching import watch_page


def review_page(game: Game, viewer: Viewer) -> str:
    return render_game("review.html", game, viewer, events=game.events(viewer))


def report_page(game: Game) -> str:
    origin = Origin(code=game.record.code, bots={seat.side: seat.bot for seat in game.seats.values() if seat.bot})
    return battle_report(Chronicle(game.battle, RoundEnds.from_log(game.battle), origin))


def try_pages(game: Game) -> None:
    """Draw an imported game's pages for each side and discard them, so that a fault shows before it is stored."""
    watch_page(game)
    report_page(game)
    for side, army in game.battle.state.armies.items():
        viewer = Viewer(seats=army.seats, seat=army.seats[0], side=side, sees=side)
        review_page(game, viewer)
        for tab in TABS if game.mode.at_a_table else [""]:
            game_page(game, viewer, {"tab": tab})
