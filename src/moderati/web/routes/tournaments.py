"""A tournament's pages for its players, and for anyone who has its address."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Form
from starlette.responses import Response

from moderati.errors import ModeratiError
from moderati.tournaments import actions, clock, table_games
from moderati.tournaments.forms import ListForm
from moderati.tournaments.manager import TournamentManager
from moderati.tournaments.model import Allowance, Tournament
from moderati.ui.tournaments import pages
from moderati.web.context import Context, FormText, RequestContext, as_json, html, see_other
from moderati.web.errors import status_of
from moderati.web.tournament_context import Public, Tournaments
from moderati.web.uploads import Pasted, Upload, given, is_given

router = APIRouter(prefix="/tournaments/{tournament_id}")


@router.get("")
def page(context: Context, tournaments: Tournaments, tournament: Public, tab: str = "") -> Response:
    return html(pages.player_page(tournaments, tournament, context.browser, tab))


@router.post("/actions/{name}")
def act(
    context: Context, tournaments: Tournaments, tournament_id: str, name: str, args: Annotated[dict[str, Any], Body()]
) -> Response:
    actions.act(tournaments, tournament_id, context.browser, name, args)
    return as_json({})


@router.get("/events")
def events(context: Context, tournaments: Tournaments, tournament_id: str) -> Response:
    def version() -> int:
        tournament = tournaments.get(tournament_id)
        return tournaments.version(tournament, tournament.current.tables if tournament.current else ())

    return context.stream([tournament_id], version)


@router.get("/own/events")
def own_events(context: Context, tournaments: Tournaments, tournament_id: str) -> Response:
    """For a player's page, which other tables' games do not change."""

    def version() -> int:
        tournament = tournaments.get(tournament_id)
        own = tournament.entrant_at(context.browser)
        return tournaments.version(tournament, [each for _, each in tournament.pairings_of(own.id)] if own else ())

    return context.stream([tournament_id], version)


@router.get("/clock")
def round_clock(tournament: Public) -> Response:
    return as_json(clock.reading(tournament))


@router.post("/play")
def play(context: Context, tournaments: Tournaments, tournament_id: str, number: Annotated[int, Form()]) -> Response:
    with tournaments.changing(tournament_id) as tournament:
        player = actions.own_entrant(tournament, context.browser)
        game_id = table_games.open_game(context.manager, tournament, tournament.round(number), player)
    return see_other(f"/games/{game_id}")


@router.get("/rounds/{number}")
def mission(tournament: Public, number: int) -> Response:
    return html(pages.mission_page(tournament, tournament.round(number)))


@router.get("/tv")
def tv(context: Context, tournaments: Tournaments, tournament: Public) -> Response:
    return html(pages.tv_page(tournaments, tournament, context.origin))


def _lists_page(
    context: RequestContext, tournaments: TournamentManager, tournament: Tournament, player: int, form: ListForm | None
) -> str:
    entrant, forces = actions.list_holder(tournament, context.browser, player), context.saved_items("force").items()
    return pages.lists_page(tournaments, tournament, entrant, context.browser, forces, form)


@router.get("/players/{player}")
def army_lists(context: Context, tournaments: Tournaments, tournament: Public, player: int) -> Response:
    return html(_lists_page(context, tournaments, tournament, player, None))


@router.post("/players/{player}")
def hand_in(
    context: Context,
    tournaments: Tournaments,
    tournament: Public,
    player: int,
    fewer: Annotated[int, Form()] = 0,
    scale: Annotated[int, Form()] = 0,
    force: FormText = "",
    file: Upload = None,
    text: Pasted = "",
    overrule: Annotated[bool, Form()] = False,
    doubted: FormText = "",
) -> Response:
    entrant, status = actions.list_holder(tournament, context.browser, player), 200
    form = ListForm(
        allowance=Allowance(fewer, scale),
        force=force,
        pasted=text,
        has_file=is_given(file, ""),
        overrule=overrule,
        doubted=doubted,
    )
    try:
        upload = given(context, file, text, f"{entrant.name}'s list") if is_given(file, text) else None
        army = form.read(upload, context.saved_items("force"))
        if actions.hand_in(tournaments, tournament.id, context.browser, player, form, army):
            return see_other(f"{tournament.address}/players/{player}")
    except ModeratiError as error:
        form.error, status = str(error), status_of(error)
    return html(_lists_page(context, tournaments, tournament, player, form), status)
