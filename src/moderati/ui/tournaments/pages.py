"""The pages for players and spectators."""

from collections.abc import Sequence

from moderati.games.storage.saved_items import Item
from moderati.render.handout import cards_of, handout_for
from moderati.scenarios import reference
from moderati.tournaments import table_games
from moderati.tournaments.forms import ListForm
from moderati.tournaments.manager import TournamentManager
from moderati.tournaments.missions import points_of
from moderati.tournaments.model import Entrant, Round, Tournament
from moderati.ui.mission import briefing_values, presets
from moderati.ui.tournaments.views import list_views, render_tournament, table_view, table_views

_TABS = ("you", "pairings", "standings", "missions")


def player_page(manager: TournamentManager, tournament: Tournament, browser: str, tab: str) -> str:
    own, round_ = tournament.entrant_at(browser), tournament.current
    pairing = round_.pairing_of(own.id) if own and round_ else None
    return render_tournament(
        "player.html",
        tournament,
        tabs=_TABS,
        tab=tab if tab in _TABS else _TABS[0],
        own=own,
        request=tournament.requests.get(browser),
        organising=browser in tournament.organisers,
        round=round_,
        table=table_view(manager, tournament, pairing) if pairing else None,
        own_lists=list_views(tournament, own) if own else [],
        events=f"{tournament.address}/own/events",
        actions=f"{tournament.address}/actions",
    )


def lists_page(
    manager: TournamentManager,
    tournament: Tournament,
    entrant: Entrant,
    browser: str,
    saved: Sequence[Item],
    form: ListForm | None,
) -> str:
    """`form` is that of a list that was not taken."""
    bought = {
        round_.number: table_games.stratagems_bought(manager.games, pairing, entrant)
        for round_, pairing in tournament.pairings_of(entrant.id)
    }
    return render_tournament(
        "lists.html",
        tournament,
        entrant=entrant,
        is_own=entrant.browser == browser,
        organising=browser in tournament.organisers,
        lists=list_views(tournament, entrant),
        bought={number: lines for number, lines in bought.items() if lines},
        saved=saved,
        presets=presets(),
        form=form,
    )


def mission_page(tournament: Tournament, round_: Round) -> str:
    rating = min(points_of(tournament, round_).values())
    return render_tournament(
        "mission.html",
        tournament,
        **briefing_values(handout_for(round_.briefing, rating=rating, house_rules=round_.house_rules)),
        round=round_,
        cards=cards_of(round_.briefing, round_.house_rules),
        kinds=reference.KINDS,
    )


def tv_page(manager: TournamentManager, tournament: Tournament, origin: str) -> str:
    round_ = tournament.current
    tables = table_views(manager, tournament, round_)
    return render_tournament("tv.html", tournament, round=round_, tables=tables, origin=origin)
