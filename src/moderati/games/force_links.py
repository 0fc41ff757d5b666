"""A force packed into a link, so that it passes between two phones with no server to ask."""

from moderati.armoury.force import Force
from moderati.games.drafts import ForceDraft
from moderati.inputs.packed import pack, unpack
from moderati.rosters import RosterError, read_roster, write_toml

_MOST_BYTES = 64 * 1024


def to_link(force: Force) -> str:
    return pack(write_toml(force))


def from_link(packed: str) -> Force:
    if not (text := unpack(packed, _MOST_BYTES)):
        raise RosterError("The force in this link is cut short or damaged. Ask for the whole link again.")
    return ForceDraft.of_roster(read_roster(text, "The force in this link")).force()
