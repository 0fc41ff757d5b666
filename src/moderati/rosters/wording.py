"""A force and its units in a few words each, for the terminal, the builder and the printed roster."""

from collections import Counter
from collections.abc import Iterable

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import Entry
from moderati.abilities.descriptions import GROUPS
from moderati.abilities.lists.allegiance import allegiances_in
from moderati.abilities.lists.formations import Formation, formation_of
from moderati.abilities.lists.legality import picks_of
from moderati.armoury import catalogue
from moderati.armoury.force import Force, TitanEntry
from moderati.armoury.legality import LANCE_LEADERS, rank_of
from moderati.armoury.traits import RANKS


def loyalties(force: Force) -> str:
    """Such as "Legio Mortis, Traitor"."""
    allegiances = [each.name for each in allegiances_in(force.rules)]
    return ", ".join((GROUPS[force.legio].name if force.legio else force.kind.title(), *allegiances))


def formation_name(formation: Formation) -> str:
    if formation.maniple:
        return catalogue.maniple(formation.maniple).name + (f" {formation.number + 1}" if formation.number else "")
    return formation.lance or "Reinforcements"


def class_of(unit: Entry) -> str:
    return unit.chassis.name + ("" if isinstance(unit, TitanEntry) else f" of {len(unit.knights)}")


def place_of(unit: Entry) -> str:
    return formation_name(formation_of(unit)) if any(formation_of(unit)) else "Reinforcement"


def distinctions(unit: Entry, force: Force) -> list[str]:
    """Who leads it, and what else sets it apart from others of its class."""
    if isinstance(unit, TitanEntry):
        found = [
            GROUPS[unit.legio].name if unit.legio not in ("", force.legio) else "",
            "Princeps Seniores" * unit.seniores,
            ARMY_RULES[unit.trait].name if unit.trait else "",
            unit.squadron if "squadron" in unit.squadron.lower() else unit.squadron and f"Squadron {unit.squadron}",
            "Corrupted" * unit.corrupted,
        ]
    else:
        found = [
            RANKS[rank] if (rank := rank_of(unit)) in LANCE_LEADERS else "",
            "Battle Standard" * unit.battle_standard,
        ]
    return list(filter(None, found))


def equipment(unit: Entry) -> list[str]:
    """Its weapons, each with its wargear, and then the rules that its list chose for it."""
    if isinstance(unit, TitanEntry):
        carried = [" + ".join((each.name, *(ARMY_RULES[it].name for it in each.rules))) for each in unit.weapons]
    else:
        carried = [weapon.name for knight in unit.knights for weapon in knight.weapons]
        carried += [gun.name for knight in unit.knights for gun in knight.auto_attacks]
    picks = [rule.name for rule in picks_of(unit) if rule.id in unit.rules and rule.category != "crusade-trait"]
    return _tallied([*carried, *picks])


def _tallied(names: Iterable[str]) -> list[str]:
    return [name if count == 1 else f"{count}x {name}" for name, count in Counter(names).items()]
