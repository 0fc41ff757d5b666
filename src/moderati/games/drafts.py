"""A force that is being built: a list in our short form. `games.builder` changes it, a tap at a time."""

from dataclasses import dataclass, field
from typing import Any

from moderati.armoury.force import Force
from moderati.armoury.labels import with_points
from moderati.armoury.presets import PRESETS, preset
from moderati.engine.codec import decode, encode
from moderati.errors import ModeratiError
from moderati.games.new_game import MOST_UNITS
from moderati.games.storage.saved_items import SavedItems
from moderati.rosters import Roster, RosterError, force_from_dict, force_to_dict
from moderati.rosters.review import SKIPPED

_MOST_NOTES = 50
_LONGEST_REVIEWED = 20_000  # letters of a typed list

Table = dict[str, Any]


@dataclass(slots=True, kw_only=True)
class ForceDraft:
    head: Table  # the short form without its units
    units: dict[str, Table] = field(default_factory=dict)  # by a number that is never used again
    numbered: int = 0
    notes: list[str] = field(default_factory=list)  # what the reader said of the list that it came from
    typed: str = ""  # that list, until its player has checked how it was read
    done: list[str] = field(default_factory=list)  # the latest action ids
    before: tuple[Table, dict[str, Table]] | None = None  # the head and units that the last change replaced

    @classmethod
    def of(cls, force: Force) -> "ForceDraft":
        draft = cls(head={})
        draft.fill_from(force)
        return draft

    @classmethod
    def of_roster(cls, roster: Roster) -> "ForceDraft":
        draft = cls(head={})
        draft.read(roster)
        return draft

    def fill_from(self, force: Force) -> None:
        self.head, self.units = force_to_dict(force), {}
        for unit in self.head.pop("units"):
            self.append(unit)

    def read(self, roster: Roster) -> None:
        self.fill_from(titanicus_force(roster))
        self.head |= {"rating": roster.rating} if roster.rating else {}
        known = self.force().warnings
        notes = [*(each for each in roster.warnings if each not in known), *(SKIPPED + each for each in roster.skipped)]
        self.notes = notes[:_MOST_NOTES]
        self.typed = roster.text if len(roster.text) <= _LONGEST_REVIEWED else ""

    def force(self) -> Force:
        return force_from_dict(self.head | {"units": list(self.units.values())}, "The force")

    def append(self, unit: Table) -> str:
        """Returns its key."""
        if len(self.units) >= MOST_UNITS:
            raise ModeratiError(f"A force here has at most {MOST_UNITS} units.")
        self.numbered += 1
        self.units[str(self.numbered)] = unit
        return str(self.numbered)


def titanicus_force(roster: Roster) -> Force:
    if roster.force is None:
        raise RosterError(f"{roster.name}: this is not an Adeptus Titanicus list; only Clash of Titans can use it.")
    return roster.force


def draft_on(saved: SavedItems, draft_id: str) -> ForceDraft:
    return decode(saved.get(draft_id).body, ForceDraft)


def keep_draft(saved: SavedItems, draft_id: str, draft: ForceDraft) -> None:
    """A draft that does not make a force is refused."""
    force = draft.force()
    saved.put(draft_id, with_points(force.name, force.points), encode(draft))


def chosen_force(saved: SavedItems, choice: str) -> Force:
    """A preset by its name, or a saved force by its id."""
    return preset(choice) if choice in PRESETS else draft_on(saved, choice).force()
