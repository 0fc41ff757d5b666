"""Getting to a game: invitations, a lost phone's return, and the spectators' link."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from moderati.errors import ModeratiError
from moderati.games import invitations, joining
from moderati.games.errors import NoSuchGameError
from moderati.games.game import Game
from moderati.games.invitations import JoinForm
from moderati.games.seats import SPECTATOR, new_token
from moderati.ui.in_game import render_game
from moderati.ui.joining import join_page, rejoin_page
from moderati.ui.screen.replay import replay_page
from moderati.ui.watching import watch_page
from moderati.web.context import Context, FormText, RequestContext, back_to, html, see_other, take_seat
from moderati.web.errors import status_of
from moderati.web.uploads import Pasted, Upload, given, is_given

router = APIRouter(prefix="/games/{game_id}")


def _is_seated(context: RequestContext, game_id: str) -> bool:
    with suppress(NoSuchGameError), context.seat(game_id):
        return True
    return False


@router.get("/invite")
def invite(context: Context, game_id: str) -> Response:
    with context.seat(game_id) as (game, viewer):
        if not any(seat.invitation for seat in game.seats.values()):
            return see_other(f"/games/{game_id}")
        return html(render_game("invite.html", game, viewer, origin=context.origin, unshared=context.may_share))


def _is_used(context: RequestContext, game: Game, code: str) -> bool:
    """Whether this browser has a seat and the link is spent: it is here by Back, or by a second tap."""
    return _is_seated(context, game.id) and invitations.is_spent(game, code)


@router.get("/join/{code}")
def invitation(context: Context, game_id: str, code: str) -> Response:
    """Only the form uses the link up, so a chat app's preview of it does not."""
    with context.manager.reading(game_id) as game:
        if _is_used(context, game, code):
            return see_other(f"/games/{game_id}")
        return html(join_page(game, code, context.saved_items("force"), JoinForm()))


@router.post("/join/{code}")
def join(
    context: Context,
    game_id: str,
    code: str,
    player: FormText = "",
    force: FormText = "",
    file: Upload = None,
    text: Pasted = "",
    doubted: FormText = "",
    tried: FormText = "",
) -> Response:
    form = JoinForm(player=player, force=force, pasted=text, has_file=is_given(file, ""), doubted=doubted, tried=tried)
    token, status = new_token(), 200
    with context.manager.reading(game_id) as game:
        if _is_used(context, game, code):
            return see_other(f"/games/{game_id}")
        try:
            form.upload = given(context, file, text, form.list_name) if is_given(file, text) else None
            if invitations.accept(context.manager, game, code, form, token=token, browser=context.browser):
                return take_seat(game_id, token)
        except ModeratiError as error:
            form.error, status = str(error), status_of(error)
        return html(join_page(game, code, context.saved_items("force"), form), status)


@router.get("/rejoin")
def rejoin(context: Context, game_id: str) -> Response:
    with context.manager.reading(game_id) as game:
        if _is_seated(context, game_id):
            return see_other(f"/games/{game_id}")
        if game.record.tournament:  # where a new phone is let in once, for all its player's games
            return see_other(f"/tournaments/{game.record.tournament}")
        return html(rejoin_page(game, context.browser), 403)


@router.post("/rejoin")
def request_rejoin(context: Context, game_id: str, seat: FormText = "") -> Response:
    context.spend("games")
    token = new_token()
    with context.manager.changing(game_id) as game:
        joining.request_rejoin(game, seat, token, context.browser)
    context.site.streams.announce("rejoin requests")
    return take_seat(game_id, token, "/rejoin")


@router.get("/rejoin/events")
def rejoin_events(context: Context, game_id: str) -> Response:
    def progress() -> int:
        with context.manager.reading(game_id) as game:
            return 2 if _is_seated(context, game_id) else 1 if joining.request_from(game, context.browser) else 0

    return context.stream([game_id], progress)


@router.post("/admit")
def admit(
    context: Context, game_id: str, number: FormText = "", agree: Annotated[bool, Form()] = False, back: FormText = ""
) -> Response:
    """The host's or the organiser's word on a rejoin request. A player gives theirs by the action of the same name."""
    with context.manager.changing(game_id) as game:
        joining.admit_as_host(game, number, agree, browser=context.browser, at_server=context.is_host)
    return back_to(back, "/share")


@contextmanager
def _watched(context: RequestContext, game_id: str, key: str) -> Iterator[Game]:
    with context.manager.reading(game_id) as game:
        joining.check_watch_key(game, key)
        yield game


@router.get("/watch/{key}")
def watch(context: Context, game_id: str, key: str) -> Response:
    with _watched(context, game_id, key) as game:
        return html(watch_page(game))


@router.get("/watch/{key}/replay")
def watch_replay(context: Context, game_id: str, key: str) -> Response:
    with _watched(context, game_id, key) as game:
        return html(replay_page(game, SPECTATOR, context.request.query_params))


@router.get("/watch/{key}/events")
def watch_events(context: Context, game_id: str, key: str) -> Response:
    def version() -> int:
        with _watched(context, game_id, key) as game:
            return game.version

    return context.stream([game_id], version)
