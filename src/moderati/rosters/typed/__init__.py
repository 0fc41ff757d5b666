"""Lists as people type them, and as list builders print them."""

from moderati.rosters.roster import Roster, RosterError
from moderati.rosters.typed import squads, titanicus


def read_typed(text: str, place: str) -> Roster:
    if squads.has_force_chart(text):
        return squads.read(text, place)
    force = titanicus.read(text, place)
    if force.units:
        return force.roster("text")
    try:
        return squads.read(text, place, guessed=True)
    except RosterError:
        return force.roster("text")  # which says that there are no units, and why
