"""Write a force as text to paste in a message. The typed reader makes the same force of it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import Entry
from moderati.abilities.descriptions import GROUPS
from moderati.abilities.lists.allegiance import allegiances_in
from moderati.abilities.lists.fitting import Rule
from moderati.abilities.lists.formations import formations
from moderati.armoury import catalogue, muster
from moderati.armoury.datasheets import BannerSheet, short_id
from moderati.armoury.force import BannerEntry, Force, OwnRule, TitanEntry
from moderati.armoury.legality import LANCE_LEADERS, rank_of
from moderati.armoury.legends import LEGENDS
from moderati.armoury.traits import RANKS, title
from moderati.rosters.normalise import words
from moderati.rosters.rule_names import likeliest_rule, rules_named
from moderati.rosters.vocabulary import weapon_phrases
from moderati.rosters.writing import crusade_traits, reminder_points, stated_legio

_LABELS = {"mutation": "Mutations", "wargear": "Wargear", "household": "Knightly Quality"}


def write_text(force: Force, *, stratagems: bool = True) -> str:
    """Without `stratagems` it is fit to show an opponent."""
    blocks = [list(_head(force))]
    for formation, places in formations(force).items():
        heading = catalogue.maniple(formation.maniple).name if formation.maniple else "Lance" * bool(formation.lance)
        blocks.append([heading or "Reinforcements", *(line for at in places for line in _unit(force.units[at], force))])
    blocks.append([*(_secrets(force) if stratagems else ()), f"Total: {force.points:,} points"])
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _head(force: Force) -> Iterator[str]:
    yield f'List: "{force.name}"'
    yield f"Kind: {force.kind.title()}"
    if force.legio:
        yield GROUPS[force.legio].name
    if force.legio_rules > len(force.legios):
        yield f"Legios used: {force.legio_rules}"
    yield from (f"Allegiance: {each.name}" for each in allegiances_in(force.rules))
    if traits := crusade_traits(force):
        yield f"Crusade traits: {_names(traits)}"
    yield from (_own("Reminder", each, "points") for each in force.own_rules)
    yield from (f"Not enforced: {each}" for each in force.reminders if not each.startswith("Stratagem: "))


def _secrets(force: Force) -> Iterator[str]:
    if force.stratagems:
        yield f"Stratagems: {_exactly(force.stratagems, (force.legio, *force.legios), force.kind)}"
    yield from (_own("Own Stratagem", each, "SP") for each in force.own_stratagems)
    yield from (f"Not enforced: {each}" for each in force.reminders if each.startswith("Stratagem: "))


def _unit(unit: Entry, force: Force) -> Iterator[str]:
    legend = next((LEGENDS[each].name for each in unit.rules if each in LEGENDS), "")
    quoted = unit.name != legend and re.fullmatch(r"[^\W\d][\w '’-]*", unit.name)
    head = f"{legend} ({unit.chassis.name})" if legend else unit.chassis.name
    yield head + (f' "{unit.name}"' if quoted and not legend else "") + f" - {unit.points:,} points"
    details = [f"Name: {unit.name}"] if unit.name not in ("", legend) and (legend or not quoted) else []
    details += _titan(unit, force) if isinstance(unit, TitanEntry) else _banner(unit)
    owners = [unit.legio if isinstance(unit, TitanEntry) else force.legio]
    for category, rules in groupby(unit.rules, lambda each: ARMY_RULES[each].category):
        details += [f"{_LABELS[category]}: {_exactly(rules, owners)}"] if category in _LABELS else []
    details += [_own("Reminder", each, "points") for each in unit.own_rules]
    details += [f"Not enforced: {each}" for each in unit.reminders]
    details += [f"These cost: {points} points"] if (points := reminder_points(unit)) else []
    yield from (f"  - {each}" for each in details)


def _titan(titan: TitanEntry, force: Force) -> Iterator[str]:
    if legio := stated_legio(titan, force):
        yield f"Legio: {GROUPS[legio].name.removeprefix('Legio ') if legio in GROUPS else legio}"
    if titan.seniores:
        yield "Princeps Seniores"
    if titan.trait:
        yield f"Personal Trait: {ARMY_RULES[titan.trait].name}"
    if titan.corrupted:
        yield "Corrupted Titan"
    if titan.squadron:
        yield f'In squadron "{titan.squadron}"'
    for weapon in titan.weapons:
        name = _weapon_name(titan.chassis.id, short_id(weapon.id), weapon.name)
        yield name + (f" ({_names(weapon.rules)})" if weapon.rules else "")


def _banner(banner: BannerEntry) -> Iterator[str]:
    sheet = catalogue.banner_sheet(banner.chassis.id)
    if banner.lance:
        yield f'In Lance "{banner.lance}"'
    for kit, knights in groupby(muster.options_of(sheet, knight) for knight in banner.knights):
        options = Counter(kit or sheet.fixed_weapons).items()
        arms = ", ".join(f"{count}x " * (count > 1) + _option_name(sheet, option) for option, count in options)
        yield f"{len(list(knights))} {f'with {arms}' if arms else 'models'}"
    if (rank := rank_of(banner)) in LANCE_LEADERS:
        yield f"Led by the {RANKS[rank]}"
    if banner.battle_standard:
        yield "Battle Standard"


def _option_name(sheet: BannerSheet, option: str) -> str:
    if loadout := sheet.loadouts.get(option):
        parts = Counter(loadout.weapons).items()
        return ", ".join(f"{count}x " * (count > 1) + _option_name(sheet, part) for part, count in parts)
    return _weapon_name(sheet.chassis.id, option, (sheet.weapons.get(option) or sheet.auto_attacks[option]).name)


def _weapon_name(chassis_id: str, option: str, name: str) -> str:
    """Its name, unless another of the chassis' weapons shares that."""
    return name if weapon_phrases(chassis_id)[words(name)][0].option == option else title(option)


def _names(ids: list[str] | tuple[str, ...]) -> str:
    return ", ".join(ARMY_RULES[each].name for each in ids)


def _exactly(ids: Iterable[str], owners: Collection[str], kind: str = "legio") -> str:
    """Their names, but the id of one whose name would be read as another's."""

    def name(rule: Rule) -> str:
        namesakes = [each for each in rules_named(rule.name) if ARMY_RULES[each].category == rule.category]
        return rule.name if likeliest_rule(namesakes, owners, kind) is rule else rule.id

    return ", ".join(name(ARMY_RULES[each]) for each in ids)


def _own(kind: str, rule: OwnRule, unit: str) -> str:
    cost = f", {rule.cost} {unit}" if rule.cost else ""
    return f'{kind} "{rule.name}" ({rule.moment}{cost})' + (f": {rule.text}" if rule.text else "")
