"""Clash of Titans: setting one up, and the organiser's desk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from starlette.datastructures import FormData
from starlette.responses import Response

from moderati.errors import ModeratiError
from moderati.games.clash import timer
from moderati.games.clash.actions import give_list
from moderati.games.clash.organiser import Organiser
from moderati.games.clash.scoreboard import result_csv
from moderati.games.clash.set_up_form import game_maker, own_seats
from moderati.games.errors import NoSuchGameError
from moderati.games.game import Game
from moderati.games.house_rules import KIND, link_for, rules_choices
from moderati.games.seats import Viewer
from moderati.rosters import Roster, read_roster
from moderati.scenarios.clash.squads import is_event
from moderati.ui.clash.desk import desk_page, list_page, set_up_page
from moderati.web.context import Context, FormText, RequestContext, as_json, download, html, see_other
from moderati.web.errors import status_of
from moderati.web.starting import start
from moderati.web.uploads import Pasted, Upload, given, is_given

router = APIRouter()


async def _form(request: Request) -> FormData:
    return await request.form()


def _organiser(context: RequestContext) -> Organiser:
    return Organiser(context.manager, context.browser)


def _set_up(context: RequestContext, typed: dict[str, str], error: ModeratiError | None = None) -> Response:
    earlier, forces = _organiser(context).clashes(), context.saved_items("force").items()
    choices = rules_choices(context.saved_items(KIND), typed.get("rules", ""))
    page = set_up_page(typed, earlier, forces, choices, str(error or ""))
    return html(page, status_of(error) if error else 200)


@router.get("/clash")
def set_up(context: Context, game: str = "", rules: str = "") -> Response:
    return _set_up(context, {"game": game, "rules": link_for(context.saved_items(KIND), rules)})


@router.get("/clash/clock")
def clock() -> Response:
    return as_json({"now": timer.clock()})


@router.post("/clash")
def create(context: Context, form: Annotated[FormData, Depends(_form)]) -> Response:
    typed = {name: value for name, value in form.items() if isinstance(value, str)}
    uploads: dict[str, Any] = {name: value for name, value in form.items() if name not in typed}
    typed["rules"] = link_for(context.saved_items(KIND), typed.get("rules", ""))

    def list_for(seat: str) -> Roster | None:
        file, text = uploads.get(f"file-{seat}"), typed.get(f"text-{seat}", "")
        return read_roster(*given(context, file, text, "A typed list")) if is_given(file, text) else None

    try:
        make = game_maker(typed, list_for, context.saved_items("force"))
        return _open(context, typed.get("action_id", "")[:200], make, own_seats(typed))
    except ModeratiError as error:
        return _set_up(context, typed, error)


def _open(context: RequestContext, action_id: str, make: Callable[[str], Game], own: list[str]) -> Response:
    def hosted(game_id: str) -> Game:
        return _organiser(context).host(make(game_id), playing=bool(own))

    if own:
        return start(context, action_id, hosted, own=own, then="/clash")
    context.spend("games")
    game_id = context.new_id(action_id, "game")
    context.manager.add(game_id, lambda: hosted(game_id))
    return see_other(f"/games/{game_id}/clash")


@contextmanager
def _desk(context: RequestContext, game_id: str) -> Iterator[tuple[Game, Viewer | None]]:
    """A Clash under its lock, and this browser's seat in it, if any."""
    viewer = None
    with context.manager.reading(game_id) as game:
        with suppress(NoSuchGameError), context.seat(game_id) as (_, viewer):
            pass
        _organiser(context).check_desk(game, viewer)
        yield game, viewer


@router.get("/games/{game_id}/clash")
def desk(context: Context, game_id: str) -> Response:
    with _desk(context, game_id) as (game, viewer):
        hosting = _organiser(context).hosts(game)
        return html(desk_page(game, viewer, context.origin, hosting=hosting, unshared=context.may_share))


@router.post("/games/{game_id}/clash/free-seat")
def free_seat(context: Context, game_id: str, seat: FormText = "") -> Response:
    with _desk(context, game_id) as (game, _):
        _organiser(context).free_seat(game, seat)
    return see_other(f"/games/{game_id}/clash")


@router.post("/games/{game_id}/clash/delete")
def delete(context: Context, game_id: str) -> Response:
    with suppress(NoSuchGameError), _desk(context, game_id) as (game, _):  # a second tap finds it gone
        _organiser(context).delete(game)
    return see_other("/clash")


@router.get("/games/{game_id}/clash/pack.pdf")
def pack(context: Context, game_id: str, paper: str = "a4") -> Response:
    from moderati.render.clash_pack import organisers_pack
    from moderati.render.pdf import to_pdf

    with _desk(context, game_id) as (game, _):
        pages, title = organisers_pack(game, context.origin, paper), game.record.title
    return download(to_pdf(*pages, subject="Clash of Titans"), f"{title}-pack.pdf", "application/pdf")


@router.get("/games/{game_id}/clash/result.csv")
def result(context: Context, game_id: str) -> Response:
    with _desk(context, game_id) as (game, _):
        return download(result_csv(game), f"{game.record.title}.csv", "text/csv")


@contextmanager
def _event_seat(context: RequestContext, game_id: str, seat: str) -> Iterator[tuple[Game, Viewer]]:
    with context.seat(game_id) as (game, viewer):
        if not is_event(game.battle.state) or seat not in game.seats:
            raise NoSuchGameError
        yield game, viewer


@router.get("/games/{game_id}/clash/lists/{seat}")
def list_form(context: Context, game_id: str, seat: str) -> Response:
    with _event_seat(context, game_id, seat) as (game, viewer):
        return html(list_page(game, viewer, seat))


@router.post("/games/{game_id}/clash/lists/{seat}")
def bring_list(context: Context, game_id: str, seat: str, file: Upload = None, text: Pasted = "") -> Response:
    with _event_seat(context, game_id, seat) as (game, viewer):
        try:
            roster = read_roster(*given(context, file, text, "A typed list"))
            with context.manager.changing(game_id):
                give_list(game, viewer, seat, roster)
        except ModeratiError as error:
            return html(list_page(game, viewer, seat, text, str(error)), status_of(error))
    return see_other(f"/games/{game_id}{'' if seat in viewer.seats else '?tab=forces'}")
