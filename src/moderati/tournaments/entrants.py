"""Who is in a tournament, and whose phone is whose."""

import secrets
from collections.abc import Sequence

from moderati.errors import ModeratiError, StaleAskError
from moderati.games.errors import NotYoursError
from moderati.games.seats import tidy_name
from moderati.inputs.files import composed
from moderati.rules.log_text import counted, listed
from moderati.tournaments.entry_list import Entry
from moderati.tournaments.model import MOST_LETTERS, MOST_PLAYERS, Entrant, PhoneRequest, Tournament

MOST_REQUESTS = 64  # waiting at once


def checked_name(typed: str, what: str) -> str:
    name = tidy_name(composed(typed[:400]), MOST_LETTERS + 2)
    if len(name) > MOST_LETTERS:
        raise ModeratiError(f"{what} is longer than the limit of {MOST_LETTERS} letters: {name[:30]}…")
    return name


def named(tournament: Tournament, name: str) -> Entrant | None:
    wanted = tidy_name(composed(name[:400]), MOST_LETTERS + 2).casefold()
    return next((each for each in tournament.entrants.values() if each.name.casefold() == wanted), None)


def enter(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """A longer list may repeat those who are in already, so that a sheet can be pasted again as it grows."""
    known = {each.id for each in tournament.entrants.values()}
    added = []
    for entry in entries:
        same = named(tournament, entry.name)
        if len(entries) > 1 and same and same.id in known and entry.club.casefold() in ("", same.club.casefold()):
            known.remove(same.id)
            continue
        try:
            added.append(_add(tournament, entry.name, entry.club).name)
        except ModeratiError as error:
            raise ModeratiError(f"{entry.place}: {error}" if len(entries) > 1 else str(error)) from None
    if added:
        tournament.note(f"The organiser enters {listed(added) if len(added) < 4 else counted(len(added), 'player')}.")


def _add(tournament: Tournament, name: str, club: str) -> Entrant:
    if len(tournament.entrants) >= MOST_PLAYERS:
        raise ModeratiError(f"A tournament has at most {MOST_PLAYERS} players.")
    entrant = Entrant(id=max(tournament.entrants, default=0) + 1, name="")
    rename(tournament, entrant, name, club)
    tournament.entrants[entrant.id] = entrant
    return entrant


def rename(tournament: Tournament, entrant: Entrant, name: str, club: str) -> None:
    name = checked_name(name, "A name")
    if not name:
        raise ModeratiError("A player needs a name.")
    if (other := named(tournament, name)) and other is not entrant:
        raise ModeratiError(f"{other.name} is entered already. If these are two people, add an initial or a nickname.")
    entrant.name, entrant.club = name, checked_name(club, "A club's name")


def set_dropped(tournament: Tournament, entrant: Entrant, dropped: bool) -> None:
    """They are left out of the rounds that are paired from now on."""
    if entrant.dropped != dropped:
        entrant.dropped = dropped
        tournament.note(f"{entrant.name} {'drops' if dropped else 'comes back'}.")


def remove(tournament: Tournament, entrant: Entrant) -> None:
    if any(tournament.pairings_of(entrant.id)):
        raise ModeratiError(f"{entrant.name} has been paired, and so can drop but cannot be removed.")
    del tournament.entrants[entrant.id]
    tournament.requests = {phone: each for phone, each in tournament.requests.items() if each.entrant != entrant.id}
    tournament.note(f"The organiser removes {entrant.name}.")


def sign_up(tournament: Tournament, browser: str, name: str, club: str) -> None:
    """A name that is entered already is claimed. A phone that is a player's already stays theirs."""
    if tournament.entrant_at(browser):
        return
    if entrant := named(tournament, name):
        claim(tournament, browser, entrant)
        return
    if not tournament.settings.sign_up or tournament.over:
        raise NotYoursError("Sign-up is closed. Ask the organiser to enter you.")
    entrant = _add(tournament, name, club)
    _give_phone(tournament, entrant, browser)
    tournament.note(f"{entrant.name} signs up.")


def claim(tournament: Tournament, browser: str, entrant: Entrant) -> None:
    """A phone says whose it is. The organiser must agree if it would take another's place, or learn a secret."""
    if tournament.entrant_at(browser):
        return
    if not (entrant.browser or entrant.lists or any(each.game for _, each in tournament.pairings_of(entrant.id))):
        _give_phone(tournament, entrant, browser)
        return
    if browser in tournament.requests and tournament.requests[browser].entrant == entrant.id:
        return
    if len(tournament.requests) >= MOST_REQUESTS:
        raise ModeratiError("Too many phones are waiting for the organiser. Speak to them, and then ask again.")
    numbers = {str(number) for number in range(1000, 10_000)} - {each.number for each in tournament.requests.values()}
    tournament.requests[browser] = PhoneRequest(entrant.id, secrets.choice(sorted(numbers)))


def settle_request(tournament: Tournament, number: str, agree: bool) -> Entrant:
    """If agreed, the player's old phone is theirs no longer."""
    browser = next((phone for phone, each in tournament.requests.items() if each.number == number), None)
    if browser is None:
        raise StaleAskError("That request is no longer open.")
    entrant = tournament.entrants[tournament.requests.pop(browser).entrant]
    if agree:
        _give_phone(tournament, entrant, browser)
        tournament.note(f"The organiser lets in a new phone for {entrant.name}.")
    return entrant


def _give_phone(tournament: Tournament, entrant: Entrant, browser: str) -> None:
    entrant.browser = browser
    tournament.requests.pop(browser, None)
