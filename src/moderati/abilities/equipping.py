"""Which army rules a unit has, and the lasting changes that they make to its profiles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from moderati.abilities.army_rules import ARMY_RULES, army_rule
from moderati.abilities.base import Ability, Entry, weapons_of
from moderati.abilities.households.quality import LanceQuality
from moderati.armoury import catalogue
from moderati.armoury.force import BannerEntry, TitanEntry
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
        ids += (
            [*granted_by(entry.maniple)]
            + [knight.rank for knight in entry.knights]
            + ["battle-standard"] * entry.battle_standard
        )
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
        rules += [*granted_by(entry.legio), *filter(None, [entry.trait])]
    rules += granted_by(entry.maniple)
    if not rules and not any(weapon.rules for weapon in weapons_of(entry)):
        return entry
    entry = replace(entry, rules=tuple(dict.fromkeys(rules)), refitted=True)
    for ability in _abilities(entry.rules):
        entry = ability.refit(entry)
    if isinstance(entry, TitanEntry):
        return replace(entry, weapons=tuple(fitted(weapon, entry) for weapon in entry.weapons))
    knights = [replace(each, weapons=tuple(fitted(weapon, entry) for weapon in each.weapons)) for each in entry.knights]
    return replace(entry, knights=tuple(knights))


def with_escorts(entries: Sequence[Entry]) -> list[Entry]:
    """The entries of a force, in which a maniple that includes Banners and names none takes the first that suit it."""
    units = list(entries)
    named = {(each.maniple, each.maniple_number) for each in units if isinstance(each, BannerEntry)}
    for maniple, number in dict.fromkeys((each.maniple, each.maniple_number) for each in entries if each.maniple):
        if (maniple, number) not in named and (escort := catalogue.maniple(maniple).banners):
            free = [
                index
                for index, each in enumerate(units)
                if isinstance(each, BannerEntry)
                and not (each.lance or each.maniple)
                and each.chassis.id in escort.types
            ]
            for index in free[: escort.max]:
                units[index] = replace(units[index], maniple=maniple, maniple_number=number)
    return units


def with_qualities(entries: Sequence[Entry]) -> list[Entry]:
    """The entries of a force, in which a Knightly Quality that is for the Seneschal's Lance is on all its Banners."""
    shared: dict[str, tuple[str, ...]] = {}
    for entry in entries:
        if isinstance(entry, BannerEntry) and entry.lance and not entry.refitted:
            ids = tuple(each for each in entry.rules if issubclass(army_rule(each), LanceQuality))
            shared[entry.lance] = shared.get(entry.lance, ()) + ids
    return [
        replace(each, rules=(*each.rules, *ids))
        if isinstance(each, BannerEntry) and (ids := shared.get(each.lance, ())) and not each.refitted
        else each
        for each in entries
    ]
