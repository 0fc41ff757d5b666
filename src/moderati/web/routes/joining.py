"""Getting to a game: invitations, a lost phone's return, and the spectators' link."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from moderati.errors import ModeratiError
from moderati.games import joining, new_game
from moderati.games.drafts import ForceDraft, chosen_force, keep_draft, titanicus_force
from moderati.games.errors import NoSuchGameError, NotYoursError
from moderati.games.game import Game
from moderati.games.seats import SPECTATOR, RejoinRequest, digest, new_token, tidy_name
from moderati.rosters import read_roster
from moderati.ui.in_game import render_game
from moderati.ui.mission import presets
from moderati.ui.screen.replay import replay_page
from moderati.ui.templating import render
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


@dataclass(slots=True)
class _Entered:
    """The join form as it was sent, and what there is to say of it."""

    player: str = ""
    force: str = ""
    pasted: str = ""
    doubts: Sequence[str] = ()  # about the list
    doubted: str = ""  # the digest of that list, which is taken as it is if it comes again
    error: str = ""


def _invitation(context: RequestContext, game: Game, code: str, entered: _Entered) -> str:
    seat = joining.invited(game, code)
    return render(
        "join.html",
        title=game.record.title,
        seat=seat,
        army=game.battle.state.armies[seat.side],
        may_bring=new_game.may_bring_force(game),
        saved=context.saved_items("force").items(),
        presets=presets(),
        entered=entered,
    )


def _is_used(context: RequestContext, game: Game, code: str) -> bool:
    """Whether this browser has a seat and the link is spent: it is here by Back, or by a second tap."""
    return _is_seated(context, game.id) and all(seat.invitation != code for seat in game.seats.values())


@router.get("/join/{code}")
def invitation(context: Context, game_id: str, code: str) -> Response:
    """Only the form uses the link up, so a chat app's preview of it does not."""
    with context.manager.reading(game_id) as game:
        if _is_used(context, game, code):
            return see_other(f"/games/{game_id}")
        return html(_invitation(context, game, code, _Entered()))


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
) -> Response:
    token, saved, entered = new_token(), context.saved_items("force"), _Entered(player, force, text)
    with context.manager.reading(game_id) as game:
        if _is_used(context, game, code):
            return see_other(f"/games/{game_id}")
        side = joining.invited(game, code).side
        try:
            brought = chosen_force(saved, force) if force else None
            if is_given(file, text):
                name = tidy_name(player)
                roster = read_roster(*given(context, file, text, f"{name}'s list" if name else "A typed list"))
                brought, draft = titanicus_force(roster), ForceDraft.of_roster(roster)
                entered.force, entered.doubts = context.new_id(code), [*draft.notes, *brought.warnings]
                keep_draft(saved, entered.force, draft)
                entered.doubted = digest(repr(draft.units))
                if entered.doubts and entered.doubted != doubted:  # once seated, it is too late to mend the list
                    return html(_invitation(context, game, code, entered))
            with context.manager.changing(game_id):
                joining.join(game, code, token, context.browser, player)
                if brought:
                    new_game.bring_force(game, side, brought)
        except ModeratiError as error:
            entered.error = str(error)
            return html(_invitation(context, game, code, entered), status_of(error))
    return take_seat(game_id, token)


def _own_request(context: RequestContext, game: Game) -> RejoinRequest | None:
    return next((each for each in game.record.knocks if each.browser == context.browser), None)


@router.get("/rejoin")
def rejoin(context: Context, game_id: str) -> Response:
    with context.manager.reading(game_id) as game:
        if _is_seated(context, game_id):
            return see_other(f"/games/{game_id}")
        seats = [seat for seat in game.seats.values() if not seat.bot]
        page = render(
            "rejoin.html",
            seats=seats,
            request=_own_request(context, game),
            lost=joining.ousted_from(game, context.browser),
            organised=bool(game.record.host),
            events=f"/games/{game_id}/rejoin/events",
        )
        return html(page, 403)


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
            return 2 if _is_seated(context, game_id) else 1 if _own_request(context, game) else 0

    return context.stream([game_id], progress)


@router.post("/admit")
def admit(
    context: Context, game_id: str, number: FormText = "", agree: Annotated[bool, Form()] = False, back: FormText = ""
) -> Response:
    """The host's or the organiser's word on a rejoin request. A player gives theirs by the action of the same name."""
    with context.manager.changing(game_id) as game:
        if not (context.is_host or game.record.host == context.browser):
            raise NotYoursError("Only the host, the organiser or a player can let a phone in.")
        joining.settle_rejoin(game, number, agree, "The host")
    return back_to(back, "/share")


@contextmanager
def _watched(context: RequestContext, game_id: str, key: str) -> Iterator[Game]:
    with context.manager.reading(game_id) as game:
        if digest(key) != digest(game.record.watch_key):
            raise NoSuchGameError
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
