"""What players are told about an army rule, besides its summary: its kind, its owner, its cost."""

from functools import cache
from typing import Any

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import WHOLE, ArmyRule, Entry, weapons_of
from moderati.abilities.equipping import granted_by, rule_ids
from moderati.abilities.households.houses import HOUSES
from moderati.abilities.legios.index import LEGIOS
from moderati.abilities.rows.rule import Group
from moderati.armoury import catalogue
from moderati.armoury.force import Force, OwnRule, TitanEntry
from moderati.rules.log_text import counted

KINDS = {
    "legio-trait": "Legio trait",
    "crusade-trait": "Crusade trait",
    "maniple-trait": "Maniple trait",
    "allegiance": "Allegiance",
    "personal-trait": "Personal Trait",
    "wargear": "Wargear",
    "mutation": "Mutation",
    "stratagem": "Stratagem",
    "unit-rule": "Unit rule",
    "psychic-power": "Psychic power",
    "household": "Household rule",
}

GROUPS: dict[str, Group] = LEGIOS | {house.id: house for house in HOUSES}
"""Every Legio and House."""

MOMENTS = {
    "orders": "Giving orders",
    "move": "Moving",
    "attack": "Attacking",
    "defence": "Being attacked",
    "repair": "Repairing",
    "end": "The End phase",
}
"""When a reminder can come up."""

WEAPON_RULES = {"audax": "audax-ursus-claw", "mordaxis": "toxin-nodes", "tempestus": "chasmata-pattern-lasers"}
"""The wargear that the armoury has as weapons of their own, by those weapons' `legio`."""


def rules_of_group(group_id: str) -> list[type[ArmyRule]]:
    """All of a Legio's or a House's own, with its Stratagems."""
    return [rule for rule in ARMY_RULES.values() if rule.owner == group_id]


def owner_name(rule: type[ArmyRule]) -> str:
    if rule.owner in GROUPS:
        return GROUPS[rule.owner].name
    return catalogue.maniple(rule.owner).name if rule.owner else ""


def cost_of(rule: type[ArmyRule]) -> str:
    """Empty if it is free."""
    if not rule.cost:
        return ""
    cost = counted(rule.cost, "Stratagem point" if rule.category == "stratagem" else "point")
    return f"from {cost}" if rule.price else cost


def gap_in(rule: type[ArmyRule]) -> str:
    """A sentence on what the players must apply themselves; empty if nothing."""
    if rule.unenforced == WHOLE:
        return "Not enforced."
    return rule.unenforced and f"{rule.unenforced[0].upper()}{rule.unenforced[1:]} is not enforced."


def as_dict(rule: type[ArmyRule]) -> dict[str, Any]:
    return {
        "id": rule.id,
        "name": rule.name,
        "kind": rule.category,
        "owner": rule.owner or None,
        "summary": rule.summary,
        "enforced": not rule.unenforced,
        "unenforced": rule.unenforced or None,
        "cost": rule.cost or None,
        "rulings": list(rule.rulings),
    }


@cache
def as_rule(own: OwnRule) -> type[ArmyRule]:
    """A player's own reminder, in the shape that sheets and pages show."""
    fields = {"id": f"own:{own.name}", "name": own.name, "summary": own.text, "sheet": own.moment, "cost": own.cost}
    return type("Reminder", (ArmyRule,), fields | {"unenforced": WHOLE})


def unit_rules(entry: Entry, force: Force | None = None) -> list[type[ArmyRule]]:
    """Every army rule that applies to a unit: with those of its weapons, and given a force, of its allegiance."""
    ids = [*rule_ids(entry), *(WEAPON_RULES.get(weapon.legio, "") for weapon in weapons_of(entry))]
    if isinstance(entry, TitanEntry):
        ids += [gun.id for gun in entry.chassis.built_in]
        if "psychic-powers" in entry.chassis.special:
            ids += ["psi-titan", *(rule.id for rule in ARMY_RULES.values() if rule.category == "psychic-power")]
    else:
        ids += [gun.id for knight in entry.knights for gun in knight.auto_attacks]
    if force and (force.kind == "legio" if isinstance(entry, TitanEntry) else entry.lance):
        ids += force.rules
    return [ARMY_RULES[each] for each in dict.fromkeys(ids) if each in ARMY_RULES]


def force_rules(force: Force) -> list[type[ArmyRule]]:
    """Those of its Legios and its allegiance."""
    titans = [unit for unit in force.units if isinstance(unit, TitanEntry)]
    chosen = [each for titan in titans for each in titan.rules if ARMY_RULES[each].category == "crusade-trait"]
    granted = [each for legio in (force.legio, *(titan.legio for titan in titans)) for each in granted_by(legio)]
    return [ARMY_RULES[each] for each in dict.fromkeys((*granted, *chosen, *force.rules))]


def left_to_players(rules: list[type[ArmyRule]]) -> list[str]:
    """The names of those that are not enforced in full."""
    return [rule.name + " (in part)" * (rule.unenforced != WHOLE) for rule in rules if rule.unenforced]
