"""A force that is being built: a list in our short form, changed a tap at a time."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from moderati.armoury.force import Force
from moderati.armoury.labels import with_points
from moderati.armoury.presets import PRESETS, preset
from moderati.engine.codec import decode, encode
from moderati.errors import ModeratiError, StaleAskError, UnknownIdError
from moderati.games.arguments import argument
from moderati.games.new_game import MOST_UNITS
from moderati.games.seats import tidy_name
from moderati.games.storage.saved_items import SavedItems
from moderati.rosters import Roster, RosterError, force_from_dict, force_to_dict

_REMEMBERED = 50  # action ids, and notes from the reader
_TITAN_FIELDS = {"maniple": str, "maniple_number": int, "seniores": bool, "trait": str, "squadron": str}
_BANNER_FIELDS = {"rank": str, "lance": str, "battle_standard": bool}


@dataclass(slots=True, kw_only=True)
class ForceDraft:
    head: dict[str, Any]  # the short form without its units
    units: dict[str, dict[str, Any]] = field(default_factory=dict)  # by a number that is never used again
    numbered: int = 0
    notes: list[str] = field(default_factory=list)  # what the reader said of the list that it came from
    done: list[str] = field(default_factory=list)  # the latest action ids

    @classmethod
    def of(cls, force: Force) -> "ForceDraft":
        head = force_to_dict(force)
        units = head.pop("units")
        draft = cls(head=head)
        for unit in units:
            draft.append(unit)
        return draft

    @classmethod
    def of_roster(cls, roster: Roster) -> "ForceDraft":
        draft = cls.of(titanicus_force(roster))
        known = draft.force().warnings
        notes = [*(each for each in roster.warnings if each not in known), *(f"Skipped: {x}" for x in roster.skipped)]
        draft.notes = notes[:_REMEMBERED]
        return draft

    def force(self) -> Force:
        return force_from_dict(self.head | {"units": list(self.units.values())}, "The force")

    def append(self, unit: dict[str, Any]) -> None:
        if len(self.units) >= MOST_UNITS:
            raise ModeratiError(f"A force here has at most {MOST_UNITS} units.")
        self.numbered += 1
        self.units[str(self.numbered)] = unit

    def change(self, name: str, args: dict[str, Any]) -> None:
        """Do one of the builder's actions. A repeat of an action id changes nothing."""
        if name not in _CHANGES:
            raise UnknownIdError("action", name, _CHANGES)
        action_id = argument(args, "action_id", str, "")[:200]
        if not action_id or action_id not in self.done:
            _CHANGES[name](self, args)
            self.done = [*self.done, action_id][-_REMEMBERED:]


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


def _unit_key(draft: ForceDraft, args: dict[str, Any]) -> str:
    key = argument(args, "unit", str)
    if key not in draft.units:
        raise StaleAskError("That unit is no longer in the force.")
    return key


def _describe(draft: ForceDraft, args: dict[str, Any]) -> None:
    draft.head["name"] = tidy_name(argument(args, "name", str), 60) or "A force"
    draft.head["kind"] = argument(args, "kind", str)


def _add(draft: ForceDraft, args: dict[str, Any]) -> None:
    draft.append({"chassis": argument(args, "chassis", str)[:80]})


def _copy(draft: ForceDraft, args: dict[str, Any]) -> None:
    unit = deepcopy(draft.units[_unit_key(draft, args)])
    draft.append({key: value for key, value in unit.items() if key not in ("name", "seniores", "trait", "rank")})


def _remove(draft: ForceDraft, args: dict[str, Any]) -> None:
    del draft.units[_unit_key(draft, args)]


def _equip(draft: ForceDraft, args: dict[str, Any]) -> None:
    """`kits` has the options of each model; a Banner that grows repeats its last Knight."""
    unit = draft.units[_unit_key(draft, args)]
    before = force_to_dict(force_from_dict({"units": [unit]}))["units"][0]
    given: list[list[str]] = argument(args, "kits", list[list[str]], [])
    kits = [[option for option in kit if option] for kit in given] or [[]]
    if "knights" in before:
        knights = max(min(argument(args, "knights", int, before["knights"]), MOST_UNITS), 1)
        unit |= {"knights": knights, "weapons": (kits + kits[-1:] * knights)[:knights]}
    else:
        unit["weapons"] = kits[0]
    fields = {"name": str} | (_BANNER_FIELDS if "knights" in before else _TITAN_FIELDS)
    for name, kind in fields.items():
        unit.pop(name, None)
        if value := argument(args, name, kind, kind()):
            unit[name] = tidy_name(value) if isinstance(value, str) else value
    after = force_to_dict(force_from_dict({"units": [unit]}, "The force"))["units"][0]
    if any(before.get(name) != after.get(name) for name in ("weapons", "knights", "battle_standard")):
        unit.pop("points", None)  # the list's own price was for what it had before


def _dismiss_notes(draft: ForceDraft, _: dict[str, Any]) -> None:
    draft.notes = []


_CHANGES: dict[str, Callable[[ForceDraft, dict[str, Any]], None]] = {
    "describe": _describe,
    "add": _add,
    "copy": _copy,
    "remove": _remove,
    "equip": _equip,
    "dismiss-notes": _dismiss_notes,
}
