"""Clash of Titans: setting one up, and the organiser's desk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from starlette.datastructures import FormData, UploadFile
from starlette.responses import Response

from moderati.armoury.force import Force
from moderati.bots.registry import BOTS
from moderati.engine.table import SIDES
from moderati.errors import ModeratiError, UnknownIdError
from moderati.games import joining
from moderati.games.clash.actions import give_list
from moderati.games.clash.opening import FIGURES, Terms, new_event, new_titan_clash
from moderati.games.clash.scoreboard import result_csv
from moderati.games.drafts import chosen_force, titanicus_force
from moderati.games.errors import NoSuchGameError, NotYoursError
from moderati.games.game import Game
from moderati.games.house_rules import KIND, link_for, rules_choices
from moderati.games.seats import Viewer, tidy_name
from moderati.rosters import Roster, read_roster
from moderati.scenarios.clash.detachments import is_clash, seat_name
from moderati.scenarios.clash.event import SEATS
from moderati.scenarios.clash.squads import is_event
from moderati.scenarios.house_rules.links import from_link
from moderati.ui.clash.desk import desk_page, list_page, set_up_page
from moderati.web.context import Context, FormText, RequestContext, download, html, see_other
from moderati.web.errors import status_of
from moderati.web.starting import start
from moderati.web.uploads import Pasted, Upload, given, is_given

router = APIRouter()

_SEATS = [seat for side in SIDES for seat in SEATS[side]]
_SHELF = "clash"  # the games that a browser has organised


async def _form(request: Request) -> FormData:
    return await request.form()


def _typed(form: FormData) -> dict[str, str]:
    return {name: value for name, value in form.items() if isinstance(value, str)}


def _set_up(context: RequestContext, typed: dict[str, str], error: ModeratiError | None = None) -> Response:
    earlier = [item for item in context.saved_items(_SHELF).items() if context.manager.store.has(item.id)]
    choices = rules_choices(context.saved_items(KIND), typed.get("rules", ""))
    page = set_up_page(typed, earlier, context.saved_items("force").items(), choices, str(error or ""))
    return html(page, status_of(error) if error else 200)


@router.get("/clash")
def set_up(context: Context, game: str = "", rules: str = "") -> Response:
    return _set_up(context, {"game": game, "rules": link_for(context.saved_items(KIND), rules)})


@router.post("/clash")
def create(context: Context, form: Annotated[FormData, Depends(_form)]) -> Response:
    typed = _typed(form)
    typed["rules"] = link_for(context.saved_items(KIND), typed.get("rules", ""))
    try:
        terms, rosters = _terms(typed), _rosters(context, form)
        if typed.get("game") == "titanicus":
            return _open(context, typed, _titan_clash(context, typed, terms, rosters))
        per_side = typed.get("chart") == "side"
        return _open(context, typed, lambda game_id: new_event(game_id, terms, rosters, one_chart_a_side=per_side))
    except ModeratiError as error:
        return _set_up(context, typed, error)


def _terms(typed: dict[str, str]) -> Terms:
    figures = {key: value for key in FIGURES if (value := typed.get(key, "").strip())}
    return Terms(
        title=typed.get("title", ""),
        players={seat: typed.get(f"player-{seat}", "") for seat in _SEATS},
        commanders={side: seat for side in SIDES if (seat := typed.get(f"commander-{side}"))},
        figures={key: int(value) if value.isdecimal() and len(value) < 5 else -1 for key, value in figures.items()},
        house_rules=from_link(typed["rules"]),
    )


def _rosters(context: RequestContext, form: FormData) -> dict[str, Roster]:
    rosters, typed = {}, _typed(form)
    for seat in _SEATS:
        file, text = form.get(f"file-{seat}"), typed.get(f"text-{seat}", "")
        upload = file if isinstance(file, UploadFile) else None
        with _about(seat):
            if is_given(upload, text):  # type: ignore[arg-type]
                rosters[seat] = read_roster(*given(context, upload, text, "A typed list"))  # type: ignore[arg-type]
    return rosters


@contextmanager
def _about(seat: str) -> Iterator[None]:
    try:
        yield
    except ModeratiError as error:
        raise ModeratiError(f"{seat_name(seat)}: {error}") from error


def _titan_clash(
    context: RequestContext, typed: dict[str, str], terms: Terms, rosters: dict[str, Roster]
) -> Callable[[str], Game]:
    forces: dict[str, Force] = {}
    bots = {seat: bot for seat in _SEATS if (bot := typed.get(f"bot-{seat}"))}
    for seat in _SEATS:
        with _about(seat):
            if seat in bots and bots[seat] not in BOTS:
                raise UnknownIdError("bot", bots[seat], BOTS)
            if seat in rosters:
                forces[seat] = titanicus_force(rosters[seat])
            elif choice := typed.get(f"force-{seat}"):
                forces[seat] = chosen_force(context.saved_items("force"), choice)
    mode = "screen" if typed.get("way") == "screen" else "table"
    return lambda game_id: new_titan_clash(game_id, terms, mode, forces, bots)


def _own_seats(typed: dict[str, str]) -> list[str]:
    """The seat that this device plays, with any other of that side that has the same player."""
    if (own := typed.get("own", "")) not in _SEATS:
        return []
    if typed.get(f"bot-{own}"):
        raise ModeratiError(f"{seat_name(own)} is given both to a bot and to this device.")
    names = {seat: tidy_name(typed.get(f"player-{seat}", "")).casefold() for seat in _SEATS}
    mates = [seat for side in SIDES if own in SEATS[side] for seat in SEATS[side] if seat != own]
    return [own, *(seat for seat in mates if names[own] and names[seat] == names[own] and not typed.get(f"bot-{seat}"))]


def _open(context: RequestContext, typed: dict[str, str], make: Callable[[str], Game]) -> Response:
    action_id, own = typed.get("action_id", "")[:200], _own_seats(typed)

    def hosted(game_id: str) -> Game:
        game = make(game_id)
        game.record.host = context.browser
        if not own:
            for seat in (seat for seat in game.seats.values() if not seat.bot):
                joining.invite(game, seat.id)
            context.saved_items(_SHELF).put(game_id, game.record.title, {})  # it has no seat to find the game by
        return game

    if own:
        return start(context, action_id, hosted, own=own, then="/clash")
    context.spend("games")
    game_id = context.new_id(action_id, "game")
    context.manager.add(game_id, lambda: hosted(game_id))
    return see_other(f"/games/{game_id}/clash")


@contextmanager
def _desk(context: RequestContext, game_id: str) -> Iterator[tuple[Game, Viewer | None]]:
    """A Clash, for its organiser or for any of its players."""
    viewer = None
    with context.manager.reading(game_id) as game:
        with suppress(NoSuchGameError), context.seat(game_id) as (_, viewer):
            pass
        if not is_clash(game.battle.state) or not (viewer or game.record.host == context.browser):
            raise NoSuchGameError
        yield game, viewer


@router.get("/games/{game_id}/clash")
def desk(context: Context, game_id: str) -> Response:
    with _desk(context, game_id) as (game, viewer):
        hosting = game.record.host == context.browser
        return html(desk_page(game, viewer, context.origin, hosting=hosting, unshared=context.may_share))


@router.post("/games/{game_id}/clash/free-seat")
def free_seat(context: Context, game_id: str, seat: FormText = "") -> Response:
    """For a player who has gone home, or lost their phone."""
    with _desk(context, game_id) as (game, _), context.manager.changing(game_id):
        if game.record.host != context.browser:
            raise NotYoursError("Only the organiser can free another player's seat.")
        if seat not in (people := [each.id for each in game.seats.values() if not each.bot]):
            raise UnknownIdError("seat", seat, people)
        if not game.seats[seat].invitation:
            joining.invite(game, seat)
            game.note(f"The organiser frees the seat of {game.seats[seat].name} for another phone.")
    return see_other(f"/games/{game_id}/clash")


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
