"""Which army rules a unit has, and the lasting changes that they make to its profiles."""

from dataclasses import replace
from functools import cache

from moderati.abilities.army_rules import ARMY_RULES, army_rule
from moderati.abilities.base import Ability, Entry, weapons_of
from moderati.armoury.force import TitanEntry
from moderati.armoury.profiles import Weapon
from moderati.engine.effects import Hooks


@cache
def granted_by(owner: str) -> tuple[str, ...]:
    """The traits that come with a Legio or a maniple."""
    traits = [rule for rule in ARMY_RULES.values() if rule.category in ("legio-trait", "maniple-trait")]
    return tuple(rule.id for rule in traits if owner and rule.owner == owner)


@cache
def is_called(rule_id: str) -> bool:
    """Whether a rule must be put in play to do its part."""
    rule = army_rule(rule_id)
    return not rule.innate and any(Hooks([rule()]).values())


def rule_ids(entry: Entry) -> tuple[str, ...]:
    """Every army rule of a unit: those that it lists, its weapons', and those that come with what it is."""
    ids = [*entry.rules, *[rule for weapon in weapons_of(entry) for rule in weapon.rules], *entry.chassis.special]
    if isinstance(entry, TitanEntry):
        ids = [*granted_by(entry.legio), *granted_by(entry.maniple), *ids, entry.trait]
        ids += ["princeps-seniores"] * entry.seniores + ["corrupted-titan"] * entry.corrupted
    else:
        ids += [knight.rank for knight in entry.knights] + ["battle-standard"] * entry.battle_standard
    return tuple(each for each in dict.fromkeys(ids) if each in ARMY_RULES)


def _abilities(ids: tuple[str, ...]) -> list[Ability]:
    return [rule() for each in ids if issubclass(rule := army_rule(each), Ability)]


def fitted(weapon: Weapon, entry: Entry) -> Weapon:
    """A weapon as this unit carries it. Weapon wargear that is listed on the unit goes on each weapon that it fits."""
    for ability in _abilities(tuple(dict.fromkeys((*weapon.rules, *entry.rules)))):
        if (fits := type(ability).fits) and ability.id not in weapon.rules:
            if not fits(weapon):
                continue
            weapon = replace(weapon, rules=(*weapon.rules, ability.id))
        weapon = ability.refit_weapon(weapon, entry)
    return weapon


def equipped(entry: Entry) -> Entry:
    """The entry as it enters a battle. It lists all its rules, so that the battle keeps just those."""
    if entry.refitted:
        return entry
    rules = [*[each for each in entry.chassis.special if each in ARMY_RULES and is_called(each)], *entry.rules]
    if isinstance(entry, TitanEntry):
        rules += [*granted_by(entry.legio), *granted_by(entry.maniple), *filter(None, [entry.trait])]
    if not rules and not any(weapon.rules for weapon in weapons_of(entry)):
        return entry
    entry = replace(entry, rules=tuple(dict.fromkeys(rules)), refitted=True)
    for ability in _abilities(entry.rules):
        entry = ability.refit(entry)
    if isinstance(entry, TitanEntry):
        return replace(entry, weapons=tuple(fitted(weapon, entry) for weapon in entry.weapons))
    knights = [replace(each, weapons=tuple(fitted(weapon, entry) for weapon in each.weapons)) for each in entry.knights]
    return replace(entry, knights=tuple(knights))
