"""Players' lists: BattleScribe and New Recruit files, typed text, and our own TOML."""

from moderati.rosters.plain_text import write_text
from moderati.rosters.reader import load_force, load_roster, read_roster
from moderati.rosters.roster import MAX_UNITS, Roster, RosterError, Squad
from moderati.rosters.short_form import force_from_dict
from moderati.rosters.writing import force_to_dict, write_toml

__all__ = [
    "MAX_UNITS",
    "Roster",
    "RosterError",
    "Squad",
    "force_from_dict",
    "force_to_dict",
    "load_force",
    "load_roster",
    "read_roster",
    "write_text",
    "write_toml",
]
