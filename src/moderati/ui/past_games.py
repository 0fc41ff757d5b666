"""The list of games, and the pages beside a game: its menu, briefing, review and report."""

from moderati.games.exports import yet_to_agree
from moderati.games.game import Game
from moderati.games.missions import draw_of
from moderati.games.new_game import card_in, house_changes, house_rules_of
from moderati.games.past_games import GameList, leaving_deletes
from moderati.games.seats import Viewer
from moderati.render.battle_summary import Chronicle, Origin, RoundEnds, round_word
from moderati.render.force_summary import force_summary
from moderati.render.handout import handout_for
from moderati.scenarios import reference
from moderati.scenarios.clash.detachments import is_clash
from moderati.scenarios.house_rules.links import to_link
from moderati.scenarios.start import briefing_of
from moderati.ui.battle_report import battle_report
from moderati.ui.game_pages import game_page
from moderati.ui.in_game import render_game
from moderati.ui.mission import briefing_values
from moderati.ui.table.page import TABS
from moderati.ui.templating import render
from moderati.ui.watching import watch_page


def games_page(under_way: GameList, finished: GameList, error: str) -> str:
    return render("games.html", under_way=under_way, finished=finished, error=error)


def first_page(game: Game) -> str:
    """Where an imported game opens, below its own address."""
    return "" if not game.over else "/replay" if game.mode.name == "screen" else "/review"


def menu_page(game: Game, viewer: Viewer, origin: str, *, unshared: bool) -> str:
    return render_game(
        "menu.html",
        game,
        viewer,
        origin=origin,
        unshared=unshared,
        last_to_leave=leaving_deletes(game),
        missing=yet_to_agree(game),
        clash=is_clash(game.battle.state),
        briefed=briefing_of(game.battle.state) is not None,
        rules=to_link(house_rules_of(game)),
    )


def briefing_page(game: Game, viewer: Viewer) -> str | None:
    """None for a game that did not begin from a mission."""
    if (draw := draw_of(game)) is None:
        return None
    in_play = [(card_in(game, each.id), each.side) for each in game.view(viewer).state.effects]
    cards = [(entry, side) for entry, side in in_play if entry.kind in reference.KINDS]
    values = briefing_values(handout_for(draw.briefing, house_rules=draw.house_rules))
    values |= {"draw": draw, "changes": house_changes(game)}
    return render_game("game_briefing.html", game, viewer, cards=cards, kinds=reference.KINDS, **values)


def review_page(game: Game, viewer: Viewer) -> str:
    state = game.view(viewer).state
    forces, events = {side: force_summary(state, side) for side in state.armies}, game.events(viewer)
    return render_game("review.html", game, viewer, forces=forces, events=events, round_word=round_word(state))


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
        briefing_page(game, viewer)
        menu_page(game, viewer, "", unshared=True)
        for tab in TABS if game.mode.at_a_table else [""]:
            game_page(game, viewer, {"tab": tab})
