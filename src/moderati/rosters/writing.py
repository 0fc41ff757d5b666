"""Write a force in our short form."""

import json
from dataclasses import asdict
from typing import Any

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import Entry
from moderati.abilities.lists.allegiance import allegiances_in
from moderati.abilities.lists.eligibility import CRUSADE
from moderati.abilities.lists.fitting import rules_points
from moderati.armoury import catalogue, muster
from moderati.armoury.force import Force, TitanEntry
from moderati.armoury.legality import rank_of
from moderati.armoury.legends import LEGENDS
from moderati.rosters.draft import usual_legio
from moderati.rosters.short_form import NO_LEGIO

_TITAN_FIELDS = ("maniple", "maniple_number", "seniores", "trait", "squadron", "corrupted", "mutated")


def force_to_dict(force: Force) -> dict[str, Any]:
    """The short form of a force, leaving out all that would be filled in again on reading."""
    whole = [each for each in allegiances_in(force.rules) if set(each.rules) <= set(force.rules)]
    traits = crusade_traits(force)
    head = {
        "name": force.name,
        "kind": force.kind,
        "legio": force.legio,
        "legio_rules": force.legio_rules if force.legio_rules > len(force.legios) else 0,
        "allegiance": whole[0].id if whole else "",
        "rules": [*(each for each in force.rules if not whole or each not in whole[0].rules), *traits],
        "stratagems": list(force.stratagems),
        "own_rules": list(map(asdict, force.own_rules)),
        "own_stratagems": list(map(asdict, force.own_stratagems)),
        "reminders": list(force.reminders),
    }
    return _given(head) | {"units": [_unit_dict(unit, force, traits) for unit in force.units]}


def write_toml(force: Force) -> str:
    table = force_to_dict(force)
    units = table.pop("units")
    blocks = [_assignments(table), *(f"[[units]]\n{_assignments(unit)}" for unit in units)]
    return "\n\n".join(blocks) + "\n"


def crusade_traits(force: Force) -> list[str]:
    """Those that every Titan of its Crusade Legio has."""
    titans = [unit for unit in force.units if isinstance(unit, TitanEntry) and unit.legio == CRUSADE]
    first = [each for titan in titans[:1] for each in titan.rules if ARMY_RULES[each].category == "crusade-trait"]
    return [each for each in first if all(each in titan.rules for titan in titans)]


def stated_legio(titan: TitanEntry, force: Force) -> str:
    """What a list must say of a Titan's Legio; empty if that goes without saying."""
    usual = usual_legio(force.legio, titan.chassis.id, bool(titan.maniple))
    usual = next((LEGENDS[each].legio for each in titan.rules if each in LEGENDS), usual)
    return "" if titan.legio == usual else titan.legio or NO_LEGIO


def reminder_points(unit: Entry) -> int:
    return max(unit.upgrade_points - rules_points(unit), 0)


def _unit_dict(unit: Entry, force: Force, traits: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {"name": unit.name}
    if isinstance(unit, TitanEntry):
        weapons: list[Any] = [weapon.id.partition("/")[2] for weapon in unit.weapons]
        if any(weapon.rules for weapon in unit.weapons):
            fields["weapon_rules"] = [list(weapon.rules) for weapon in unit.weapons]
        fields |= {key: getattr(unit, key) for key in _TITAN_FIELDS} | {"legio": stated_legio(unit, force)}
        fields["rules"] = [each for each in unit.rules if each not in traits or unit.legio != CRUSADE]
    else:
        sheet = catalogue.banner_sheet(unit.chassis.id)
        kits = [muster.options_of(sheet, knight) for knight in unit.knights]
        weapons = kits[0] if all(kit == kits[0] for kit in kits) else kits
        rank = rank_of(unit)
        fields |= {"knights": len(kits), "rank": "" if rank == "lord-scion" else rank}
        fields |= {"lance": unit.lance, "battle_standard": unit.battle_standard, "rules": list(unit.rules)}
        fields |= {"maniple": unit.maniple, "maniple_number": unit.maniple_number}
    fields["own_rules"] = list(map(asdict, unit.own_rules))
    fields |= {"reminders": list(unit.reminders), "upgrade_points": reminder_points(unit)}
    cost = muster.list_points(unit) - unit.upgrade_points + rules_points(unit) + reminder_points(unit)
    points = {} if unit.points == cost else {"points": unit.points}
    return {"chassis": unit.chassis.id, "weapons": weapons} | _given(fields) | points


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def _assignments(table: dict[str, Any]) -> str:
    return "\n".join(f"{key} = {_toml(value)}" for key, value in table.items())


def _toml(value: Any) -> str:
    """JSON's strings, numbers and truth values are TOML's too, save that TOML also escapes DEL."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
