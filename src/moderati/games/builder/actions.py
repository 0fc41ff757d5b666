"""Do one of the builder's actions, by its name."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from typing import Any

from moderati.abilities.lists.formations import formations as formations_in
from moderati.armoury.muster import list_points
from moderati.errors import UnknownIdError
from moderati.games.arguments import argument
from moderati.games.builder import formations, rules, units
from moderati.games.builder.editing import Edit, drop
from moderati.games.drafts import ForceDraft
from moderati.rosters import force_to_dict, read_roster

_REMEMBERED = 50  # action ids


def _read_again(edit: Edit) -> None:
    limit = edit.draft.head.get("rating")
    roster = read_roster(edit.given("text", str), "A typed list")
    edit.draft.read(replace(roster, rating=roster.rating or limit))


def _dismiss_notes(edit: Edit) -> None:
    edit.draft.notes, edit.draft.typed = [], ""


def _undo(edit: Edit) -> None:
    """Done twice, it restores the change."""
    if edit.draft.before:
        edit.draft.head, edit.draft.units = edit.draft.before


_ACTIONS: dict[str, Callable[[Edit], None]] = {
    "describe": rules.describe,
    "add": formations.add,
    "copy": formations.copy,
    "remove": formations.remove,
    "move": formations.move,
    "add-maniple": formations.add_maniple,
    "change-maniple": formations.change_maniple,
    "add-lance": formations.add_lance,
    "remove-formation": formations.remove_formation,
    "arm": units.arm,
    "set": units.set_fields,
    "equip": units.equip,
    "add-rule": rules.add_rule,
    "remove-rule": rules.remove_rule,
    "move-rule": rules.move_rule,
    "add-own": rules.add_own,
    "remove-own": rules.remove_own,
    "read-again": _read_again,
    "dismiss-notes": _dismiss_notes,
    "undo": _undo,
}


def change(draft: ForceDraft, name: str, args: dict[str, Any]) -> None:
    """A repeat of an action id changes nothing. If it raises, the draft is not fit to keep."""
    if name not in _ACTIONS:
        raise UnknownIdError("action", name, _ACTIONS)
    action_id = argument(args, "action_id", str, "")[:200]
    if action_id and action_id in draft.done:
        return
    edit = _tidied(draft, args)
    before = deepcopy((draft.head, draft.units))
    _ACTIONS[name](edit)
    if name != "undo":
        for key, entry in _tidied(draft, args).entries.items():
            if key in edit.entries and list_points(entry) != list_points(edit.entries[key]):
                drop(draft.units[key], "points")  # the list's own price was for what it had before
    if (draft.head, draft.units) != before:
        draft.before = before
    draft.done = [*draft.done, action_id][-_REMEMBERED:]


def _tidied(draft: ForceDraft, args: dict[str, Any]) -> Edit:
    """Write the draft afresh, so that every rule is an id and in its place, with the units in the page's order."""
    force, keys = draft.force(), list(draft.units)
    order = [place for places in formations_in(force).values() for place in places]
    force = replace(force, units=tuple(force.units[place] for place in order))
    keys, table = [keys[place] for place in order], force_to_dict(force)
    draft.units = dict(zip(keys, table.pop("units"), strict=True))
    draft.head = table | {key: draft.head[key] for key in ("rating",) if draft.head.get(key)}
    return Edit(draft, force, dict(zip(keys, force.units, strict=True)), args)
