"""Choosing army rules: a Legio, an allegiance, wargear, Stratagems, and a player's own reminders."""

from typing import Any

from moderati.abilities.army_rules import army_rule
from moderati.abilities.descriptions import GROUPS
from moderati.abilities.lists.fitting import is_for_a_weapon, likeliest
from moderati.armoury.force import TitanEntry
from moderati.armoury.legends import LEGENDS
from moderati.armoury.list_rules import ADDITIONAL_MUTATION
from moderati.errors import IllegalAnswerError, StaleAskError, UnknownIdError
from moderati.games.builder.editing import Edit, drop
from moderati.games.seats import tidy_name

_LISTS = ("own_rules", "own_stratagems", "reminders")


def describe(edit: Edit) -> None:
    """Whichever are given of the force's name, points limit, kind, Legio and allegiance."""
    head = edit.draft.head
    if "name" in edit.args:
        head["name"] = tidy_name(edit.given("name", str), 60) or "A force"
    if "rating" in edit.args:
        head["rating"] = edit.given("rating", int) or None
    if (kind := edit.optional("kind", edit.force.kind)) != edit.force.kind:
        head["kind"] = kind
        drop(head, "legio", "allegiance", "rules")
    if "allegiance" in edit.args:
        head["allegiance"] = edit.given("allegiance", str)
        head["rules"] = [each for each in head.get("rules", ()) if army_rule(each).category != "allegiance"]
    if (legio := edit.optional("legio", edit.force.legio)) != edit.force.legio:
        if legio and legio not in GROUPS:
            raise UnknownIdError("Legio or House", legio, GROUPS)
        head["legio"] = legio
        head["rules"] = [each for each in head.get("rules", ()) if army_rule(each).category != "crusade-trait"]


def _holder(edit: Edit) -> list[str]:
    """The list of ids that the action's rule is in, or goes in."""
    rule = army_rule(edit.given("rule", str))
    if "weapon" in edit.args and isinstance(edit.entry, TitanEntry):
        return _on_weapon(edit, edit.entry, edit.given("weapon", int))
    table = edit.unit if "unit" in edit.args and rule.category != "stratagem" else edit.draft.head
    ids: list[str] = table.setdefault("stratagems" if rule.category == "stratagem" else "rules", [])
    return ids


def _on_weapon(edit: Edit, titan: TitanEntry, place: int) -> list[str]:
    if not 0 <= place < len(titan.weapons):
        raise StaleAskError("That weapon is no longer on the Titan.")
    fitted: list[list[str]] = edit.unit.setdefault("weapon_rules", [[] for _ in titan.weapons])
    return fitted[place]


def add_rule(edit: Edit) -> None:
    """Wargear for a weapon goes on the likeliest, unless the action names one."""
    rule = army_rule(edit.given("rule", str))
    titan = edit.entry if "unit" in edit.args and "weapon" not in edit.args else None
    if isinstance(titan, TitanEntry) and is_for_a_weapon(rule) and (places := likeliest(rule, titan)):
        holder = _on_weapon(edit, titan, places[0])
    else:
        holder = _holder(edit)
    if rule.id not in holder or rule.in_lists.repeats:
        holder.append(rule.id)


def remove_rule(edit: Edit) -> None:
    rule, holder = army_rule(edit.given("rule", str)), _holder(edit)
    if rule.id not in holder:
        return
    holder.remove(rule.id)
    if rule.slot == ADDITIONAL_MUTATION:
        drop(edit.unit, "mutated")  # any other that it has sets this again
    if rule.id in LEGENDS and edit.unit.get("name") == LEGENDS[rule.id].name:
        drop(edit.unit, "name")


def move_rule(edit: Edit) -> None:
    """Put wargear on another weapon."""
    rule_id, holder, titan = edit.given("rule", str), _holder(edit), edit.entry
    if rule_id in holder and isinstance(titan, TitanEntry):
        holder.remove(rule_id)
        _on_weapon(edit, titan, edit.given("to", int)).append(rule_id)


def add_own(edit: Edit) -> None:
    """`owner` is a unit's key, or "stratagem"; left out, the reminder is for every unit."""
    if not (name := tidy_name(edit.given("name", str), 60)):
        raise IllegalAnswerError("Give your rule a name.")
    owner, head = edit.optional("owner", ""), edit.draft.head
    if owner not in ("", "stratagem", *edit.entries):
        raise StaleAskError("That unit is no longer in the force.")
    rule = {
        "name": name,
        "text": edit.optional("text", ""),
        "moment": edit.optional("moment", "orders"),
        "cost": edit.optional("cost", 0) if owner else 0,
    }
    edit.draft.units.get(owner, head).setdefault("own_stratagems" if owner == "stratagem" else "own_rules", []).append(
        rule
    )


def remove_own(edit: Edit) -> None:
    """One of a player's own rules, or a name from their list that we do not know."""
    if (key := edit.given("among", str)) not in _LISTS:
        raise UnknownIdError("list", key, _LISTS)
    table, name = edit.unit if "unit" in edit.args else edit.draft.head, edit.given("name", str)
    kept: list[Any] = [each for each in table.get(key, ()) if name != (each if key == "reminders" else each["name"])]
    table[key] = kept
    if key == "reminders" and not kept:
        drop(table, "upgrade_points", "legio_rules")
