"""Taking a seat: by a link that works once, by passing one phone, or by asking for a lost seat back."""

import secrets
from typing import Any

from moderati.errors import IllegalAnswerError, StaleAskError, UnknownIdError
from moderati.games.arguments import argument
from moderati.games.errors import NoSuchGameError, NotYoursError
from moderati.games.game import Game
from moderati.games.seats import Key, RejoinRequest, Seat, Viewer, digest, new_token, tidy_name

MOST_REQUESTS = 6  # waiting at once; the oldest gives way


def give_key(game: Game, seats: list[str], token: str, browser: str = "") -> None:
    """Let a token open these seats."""
    game.record.keys[digest(token)] = Key(seats=list(seats), browser=browser)
    for seat in seats:
        game.seats[seat].invitation = ""


def invite(game: Game, seat: str) -> None:
    """Free a seat, and give it a new join link."""
    _revoke(game, seat)
    freed = game.seats[seat]
    freed.invitation, freed.cardboard, freed.left = new_token(), False, False


def invited(game: Game, code: str) -> Seat:
    for seat in game.seats.values():
        if seat.invitation and digest(seat.invitation) == digest(code):
            return seat
    raise NoSuchGameError("This join link has been used already, or was never valid.")


def join(game: Game, code: str, token: str, browser: str, player: str = "") -> None:
    """Use a join link. A browser that has a seat on the same side adds this one to it."""
    seat = invited(game, code)
    held = [each for key in game.record.keys.values() if browser and key.browser == browser for each in key.seats]
    if any(game.seats[each].side != seat.side for each in held):
        raise NotYoursError("You already have a seat on the other side. This link is for your opponent's phone.")
    for each in held:
        _revoke(game, each)
    seat.player = tidy_name(player) or seat.player
    give_key(game, [*held, seat.id], token, browser)
    game.note(f"{seat.name} joins.")


def request_rejoin(game: Game, seat_id: str, token: str, browser: str) -> None:
    """Ask for a seat back. The token opens nothing until the request is approved."""
    seat = _seat(game, seat_id)
    if seat.bot:
        raise NotYoursError("A bot has that seat.")
    if any(key.browser == browser for key in game.record.keys.values()):
        raise NotYoursError("This browser already has a seat in the game.")
    waiting = [each for each in game.record.knocks if each.browser != browser]
    number = secrets.choice(sorted({str(n) for n in range(1000, 10_000)} - {each.number for each in waiting}))
    waiting.append(RejoinRequest(number=number, seat=seat.id, token=digest(token), browser=browser))
    game.record.knocks = waiting[-MOST_REQUESTS:]
    game.record.refusals.pop(browser, None)
    for dropped in waiting[:-MOST_REQUESTS]:
        _refuse(game, dropped, "Too many phones were asking at once, so your request was dropped. Ask again.")


def request_from(game: Game, browser: str) -> RejoinRequest | None:
    return next((each for each in game.record.knocks if each.browser == browser), None)


def rejoin_requests(game: Game) -> list[tuple[str, str]]:
    """Each waiting phone's number, with the name of the seat that it asks for."""
    return [(each.number, game.seats[each.seat].name) for each in game.record.knocks]


def settle_rejoin(game: Game, number: str, agree: bool, by: str) -> None:
    """If agreed, the lost phone's seats pass to the new one, and the lost one opens nothing."""
    record = game.record
    found = next((each for each in record.knocks if each.number == number), None)
    if found is None:
        raise StaleAskError("That request is no longer open.")
    record.knocks.remove(found)
    if not agree:
        name = game.seats[found.seat].name
        _refuse(game, found, f"{by} refused your request for the seat of {name}. Speak to them before you ask again.")
        return
    lost = _key_to(game, found.seat)
    seats = [*lost.seats]
    game.seats[found.seat].ousted, game.seats[found.seat].ousted_by = lost.browser, by
    for seat in seats:
        _revoke(game, seat)
        game.seats[seat].invitation = ""
    record.keys[found.token] = Key(seats=seats, browser=found.browser)
    game.note(f"{by} lets a new phone take the seat of {game.seats[found.seat].name}.")


def may_admit(game: Game, viewer: Viewer, request: RejoinRequest) -> bool:
    """The phone may be an opponent's own second one, so their word counts only if no one else's could be had."""
    record, side, lost = game.record, game.seats[request.seat].side, _key_to(game, request.seat)
    if any(game.seats[seat].side == side for seat in viewer.seats):
        return True
    if record.host and record.host != lost.browser:
        return record.keys[viewer.key].browser == record.host
    mates = (key for key in record.keys.values() if key is not lost)
    return not any(game.seats[seat].side == side for key in mates for seat in key.seats)


def admit(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`number` and `agree`: a player's word on a phone that asks for a seat."""
    number, agree = argument(args, "number", str), argument(args, "agree", bool)
    if any(each.number == number and not may_admit(game, viewer, each) for each in game.record.knocks):
        raise NotYoursError("That is for the seat's own side, the organiser or the host to say.")
    settle_rejoin(game, number, agree, game.seats[viewer.seat].name)


def admit_as_host(game: Game, number: str, agree: bool, *, browser: str, at_server: bool) -> None:
    """The word of the organiser, or of whoever is at the server's own computer."""
    if not (at_server or game.record.host == browser):
        raise NotYoursError("Only the host, the organiser or a player can let a phone in.")
    settle_rejoin(game, number, agree, "The host")


def check_watch_key(game: Game, key: str) -> None:
    if digest(key) != digest(game.record.watch_key):
        raise NoSuchGameError


def ousted_from(game: Game, browser: str) -> Seat | None:
    """The seat that this browser lost to another phone."""
    return next((seat for seat in game.seats.values() if seat.ousted == browser), None)


def hand_over(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`seat`: whose secrets a shared phone shows now; empty for no one's."""
    seat = argument(args, "seat", str, "")
    if seat and seat not in viewer.seats:
        raise NotYoursError("This phone does not hold that seat.")
    if seat and game.is_shared(viewer) and not game.over and game.seats[seat] not in game.hand_over_to(viewer):
        game.note(f"The secrets of {game.seats[seat].name} are shown on the shared device.")
    game.record.keys[viewer.key].shown = seat


def rename(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`player`: the name to go by, for `seat` or else the viewer's own."""
    _held(game, viewer, args).player = tidy_name(argument(args, "player", str))


def give_up_seat(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """Free `seat`, so that another phone can take it by a new link."""
    seat = _held(game, viewer, args)
    _check_may_free_seats(game)
    if len(viewer.seats) == 1 and not any(seat.id not in key.seats for key in game.record.keys.values()):
        raise IllegalAnswerError("No other phone is in this game to show the new link.")
    invite(game, seat.id)
    game.note(f"The seat of {seat.name} is free for another phone.")


def share_phone(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """Take `seat`, which no one has joined, onto this phone."""
    seat = _seat(game, argument(args, "seat", str))
    if not seat.invitation:
        raise StaleAskError("That seat is taken.")
    seat.invitation = ""
    game.record.keys[viewer.key].seats.append(seat.id)
    game.note(
        f"{seat.name} shares the phone of {game.seats[viewer.seat].name}, which can now show that seat's secrets."
    )


def leave(game: Game, viewer: Viewer) -> None:
    """Give up every seat on this device. Each gets a new join link, which the other players can pass on."""
    _check_may_free_seats(game)
    for seat in viewer.seats:
        invite(game, seat)
        game.seats[seat].left = True
    game.note(f"{game.seats[viewer.seat].name} leaves the game.")


def _check_may_free_seats(game: Game) -> None:
    """The opponent would be shown the new link, and with it the seat's secrets."""
    if game.record.tournament and not game.over:
        raise NotYoursError("In a tournament the seat stays yours. To change phones, sign in on the new one.")


def _refuse(game: Game, request: RejoinRequest, why: str) -> None:
    refusals = [*game.record.refusals.items(), (request.browser, why)]
    game.record.refusals = dict(refusals[-MOST_REQUESTS:])


def _key_to(game: Game, seat: str) -> Key:
    """What opens a seat now; a blank one if nothing does."""
    return next((key for key in game.record.keys.values() if seat in key.seats), Key(seats=[seat]))


def _seat(game: Game, seat_id: str) -> Seat:
    if seat_id not in game.seats:
        raise UnknownIdError("seat", seat_id, game.seats)
    return game.seats[seat_id]


def _held(game: Game, viewer: Viewer, args: dict[str, Any]) -> Seat:
    seat = _seat(game, argument(args, "seat", str, viewer.seat))
    if seat.id not in viewer.seats:
        raise NotYoursError("This phone does not hold that seat.")
    return seat


def _revoke(game: Game, seat: str) -> None:
    for token, key in list(game.record.keys.items()):
        if seat in key.seats:
            key.seats.remove(seat)
            key.shown = ""
            if not key.seats:
                del game.record.keys[token]
