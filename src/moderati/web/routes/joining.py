"""Getting to a game: invitations, a lost phone's return, and the spectators' link."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from moderati.errors import ModeratiError
from moderati.games import joining, opening
from moderati.games.drafts import Draft, chosen_force, keep_draft, titanicus_force
from moderati.games.errors import NoSuchGameError, NotYoursError
from moderati.games.game import Game
from moderati.games.seats import SPECTATOR, Knock, digest, new_token, tidy_name
from moderati.rosters import read_roster
from moderati.ui.in_game import render_game
from moderati.ui.mission import presets
from moderati.ui.screen.replay import replay_page
from moderati.ui.templating import render
from moderati.ui.watching import watch_page
from moderati.web.context import Field, Visit, Visitor, back_to, html, see_other, take_seat
from moderati.web.problems import status_of
from moderati.web.uploads import Pasted, Upload, given, is_given

router = APIRouter(prefix="/games/{game_id}")


def _is_seated(visit: Visit, game_id: str) -> bool:
    with suppress(NoSuchGameError), visit.seat(game_id):
        return True
    return False


@router.get("/invite")
def invite(visit: Visitor, game_id: str) -> Response:
    with visit.seat(game_id) as (game, viewer):
        if not any(seat.invitation for seat in game.seats.values()):
            return see_other(f"/games/{game_id}")
        return html(render_game("invite.html", game, viewer, origin=visit.origin, unshared=visit.may_share))


@dataclass(slots=True)
class _Entered:
    """The join form as it was sent, and what there is to say of it."""

    player: str = ""
    force: str = ""
    pasted: str = ""
    doubts: Sequence[str] = ()  # about the list
    doubted: str = ""  # the digest of that list, which is taken as it is if it comes again
    error: str = ""


def _invitation(visit: Visit, game: Game, code: str, entered: _Entered) -> str:
    seat = joining.invited(game, code)
    return render(
        "join.html",
        title=game.record.title,
        seat=seat,
        army=game.battle.state.armies[seat.side],
        may_bring=opening.may_bring_force(game),
        saved=visit.shelf("force").items(),
        presets=presets(),
        entered=entered,
    )


def _is_used(visit: Visit, game: Game, code: str) -> bool:
    """Whether this browser has a seat and the link is spent: it is here by Back, or by a second tap."""
    return _is_seated(visit, game.id) and all(seat.invitation != code for seat in game.seats.values())


@router.get("/join/{code}")
def invitation(visit: Visitor, game_id: str, code: str) -> Response:
    """Only the form uses the link up, so a chat app's preview of it does not."""
    with visit.hall.reading(game_id) as game:
        if _is_used(visit, game, code):
            return see_other(f"/games/{game_id}")
        return html(_invitation(visit, game, code, _Entered()))


@router.post("/join/{code}")
def join(
    visit: Visitor,
    game_id: str,
    code: str,
    player: Field = "",
    force: Field = "",
    file: Upload = None,
    text: Pasted = "",
    doubted: Field = "",
) -> Response:
    token, shelf, entered = new_token(), visit.shelf("force"), _Entered(player, force, text)
    with visit.hall.reading(game_id) as game:
        if _is_used(visit, game, code):
            return see_other(f"/games/{game_id}")
        side = joining.invited(game, code).side
        try:
            brought = chosen_force(shelf, force) if force else None
            if is_given(file, text):
                name = tidy_name(player)
                roster = read_roster(*given(visit, file, text, f"{name}'s list" if name else "A typed list"))
                brought, draft = titanicus_force(roster), Draft.of_roster(roster)
                entered.force, entered.doubts = visit.new_id(code), [*draft.notes, *brought.warnings]
                keep_draft(shelf, entered.force, draft)
                entered.doubted = digest(repr(draft.units))
                if entered.doubts and entered.doubted != doubted:  # once seated, it is too late to mend the list
                    return html(_invitation(visit, game, code, entered))
            with visit.hall.changing(game_id):
                joining.join(game, code, token, visit.browser, player)
                if brought:
                    opening.bring_force(game, side, brought)
        except ModeratiError as error:
            entered.error = str(error)
            return html(_invitation(visit, game, code, entered), status_of(error))
    return take_seat(game_id, token)


def _own_knock(visit: Visit, game: Game) -> Knock | None:
    return next((knock for knock in game.record.knocks if knock.browser == visit.browser), None)


@router.get("/rejoin")
def rejoin(visit: Visitor, game_id: str) -> Response:
    with visit.hall.reading(game_id) as game:
        if _is_seated(visit, game_id):
            return see_other(f"/games/{game_id}")
        seats = [seat for seat in game.seats.values() if not seat.bot]
        page = render(
            "rejoin.html",
            seats=seats,
            knock=_own_knock(visit, game),
            lost=joining.ousted_from(game, visit.browser),
            organised=bool(game.record.host),
            events=f"/games/{game_id}/rejoin/events",
        )
        return html(page, 403)


@router.post("/rejoin")
def knock(visit: Visitor, game_id: str, seat: Field = "") -> Response:
    visit.spend("games")
    token = new_token()
    with visit.hall.changing(game_id) as game:
        joining.knock(game, seat, token, visit.browser)
    visit.site.streams.announce("knocks")
    return take_seat(game_id, token, "/rejoin")


@router.get("/rejoin/events")
def rejoin_events(visit: Visitor, game_id: str) -> Response:
    def progress() -> int:
        with visit.hall.reading(game_id) as game:
            return 2 if _is_seated(visit, game_id) else 1 if _own_knock(visit, game) else 0

    return visit.stream([game_id], progress)


@router.post("/admit")
def admit(
    visit: Visitor, game_id: str, number: Field = "", agree: Annotated[bool, Form()] = False, back: Field = ""
) -> Response:
    """The host's or the organiser's word on a knock. A player gives theirs by the action of the same name."""
    with visit.hall.changing(game_id) as game:
        if not (visit.is_host or game.record.host == visit.browser):
            raise NotYoursError("Only the host, the organiser or a player can let a phone in.")
        joining.settle_knock(game, number, agree, "The host")
    return back_to(back, "/share")


@contextmanager
def _watched(visit: Visit, game_id: str, key: str) -> Iterator[Game]:
    with visit.hall.reading(game_id) as game:
        if digest(key) != digest(game.record.watch_key):
            raise NoSuchGameError
        yield game


@router.get("/watch/{key}")
def watch(visit: Visitor, game_id: str, key: str) -> Response:
    with _watched(visit, game_id, key) as game:
        return html(watch_page(game))


@router.get("/watch/{key}/replay")
def watch_replay(visit: Visitor, game_id: str, key: str) -> Response:
    with _watched(visit, game_id, key) as game:
        return html(replay_page(game, SPECTATOR, visit.request.query_params))


@router.get("/watch/{key}/events")
def watch_events(visit: Visitor, game_id: str, key: str) -> Response:
    def version() -> int:
        with _watched(visit, game_id, key) as game:
            return game.version

    return visit.stream([game_id], version)
