"""The form that sets up a Clash, read from its fields' text."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from moderati.armoury.force import Force
from moderati.bots.registry import BOTS
from moderati.engine.table import SIDES
from moderati.errors import ModeratiError, UnknownIdError
from moderati.games.clash.opening import FIGURES, Terms, new_event, new_titan_clash
from moderati.games.drafts import chosen_force, titanicus_force
from moderati.games.game import Game
from moderati.games.seats import tidy_name
from moderati.games.storage.saved_items import SavedItems
from moderati.rosters import Roster
from moderati.scenarios.clash.detachments import seat_name
from moderati.scenarios.clash.event import SEATS
from moderati.scenarios.house_rules.links import from_link

_SEATS = [seat for side in SIDES for seat in SEATS[side]]

Fields = Mapping[str, str]


def game_maker(fields: Fields, list_for: Callable[[str], Roster | None], forces: SavedItems) -> Callable[[str], Game]:
    """Check the form, and return what makes its game from an id. `list_for(seat)` reads any list given for a seat."""
    terms, rosters = _terms(fields), {}
    for seat in _SEATS:
        with _naming(seat):
            if roster := list_for(seat):
                rosters[seat] = roster
    if fields.get("game") == "titanicus":
        return _titan_clash(fields, terms, rosters, forces)
    return lambda game_id: new_event(game_id, terms, rosters, one_chart_a_side=fields.get("chart") == "side")


def own_seats(fields: Fields) -> list[str]:
    """The seat that this device plays, with any other of that side that has the same player."""
    if (own := fields.get("own", "")) not in _SEATS:
        return []
    if fields.get(f"bot-{own}"):
        raise ModeratiError(f"{seat_name(own)} is given both to a bot and to this device.")
    names = {seat: tidy_name(fields.get(f"player-{seat}", "")).casefold() for seat in _SEATS}
    mates = [seat for side in SIDES if own in SEATS[side] for seat in SEATS[side] if seat != own]
    people = [seat for seat in mates if not fields.get(f"bot-{seat}")]
    return [own, *(seat for seat in people if names[own] and names[seat] == names[own])]


def _terms(fields: Fields) -> Terms:
    figures = {key: value for key in FIGURES if (value := fields.get(key, "").strip())}
    return Terms(
        title=fields.get("title", ""),
        players={seat: fields.get(f"player-{seat}", "") for seat in _SEATS},
        commanders={side: seat for side in SIDES if (seat := fields.get(f"commander-{side}"))},
        figures={key: int(value) if value.isdecimal() and len(value) < 5 else -1 for key, value in figures.items()},
        house_rules=from_link(fields.get("rules", "")),
    )


def _titan_clash(fields: Fields, terms: Terms, rosters: dict[str, Roster], saved: SavedItems) -> Callable[[str], Game]:
    forces: dict[str, Force] = {}
    bots = {seat: bot for seat in _SEATS if (bot := fields.get(f"bot-{seat}"))}
    for seat in _SEATS:
        with _naming(seat):
            if seat in bots and bots[seat] not in BOTS:
                raise UnknownIdError("bot", bots[seat], BOTS)
            if seat in rosters:
                forces[seat] = titanicus_force(rosters[seat])
            elif choice := fields.get(f"force-{seat}"):
                forces[seat] = chosen_force(saved, choice)
    mode = "screen" if fields.get("way") == "screen" else "table"
    return lambda game_id: new_titan_clash(game_id, terms, mode, forces, bots)


@contextmanager
def _naming(seat: str) -> Iterator[None]:
    """Put the seat's name before any error."""
    try:
        yield
    except ModeratiError as error:
        raise ModeratiError(f"{seat_name(seat)}: {error}") from error
