"""Three detachments a side, and who commands them."""

from collections.abc import Sequence
from itertools import cycle, islice

from moderati.armoury.force import Force
from moderati.engine.state import State
from moderati.engine.table import Side
from moderati.errors import ModeratiError

CLASH = "clash-of-titans"
DETACHMENTS = 3


def detachments_for(mission: str, forces: Force | Sequence[Force]) -> Sequence[Force]:
    """A force for each of a side's seats. In Clash of Titans, one or two are repeated to make three."""
    given = [forces] if isinstance(forces, Force) else forces
    if mission != CLASH:
        return given
    if not 0 < len(given) <= DETACHMENTS:
        raise ModeratiError(f"A side of Clash of Titans has {DETACHMENTS} detachments, and {len(given)} were given.")
    return list(islice(cycle(given), DETACHMENTS))


def is_clash(state: State) -> bool:
    return any(each.id == CLASH for each in state.effects)


def seats_of(state: State, side: Side) -> list[str]:
    return sorted(state.armies[side].seats)


def commander_of(state: State, side: Side) -> str:
    """The Supreme Commander has the seat that speaks for the side."""
    return state.armies[side].seats[0]


def seat_name(seat: str) -> str:
    return seat.replace("-", " ").title()
