"""All that is wrong with a list: by the core rules for lists, and by its army rules."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import Entry, weapons_of
from moderati.abilities.descriptions import GROUPS, unit_rules
from moderati.abilities.lists.allegiance import ALLEGIANCES, allegiances_in
from moderati.abilities.lists.eligibility import (
    CRUSADE,
    changes_of,
    crowding,
    facts_of,
    is_chosen,
    may_join,
    refusal,
    stratagem_refusal,
)
from moderati.abilities.lists.fitting import Rule, has_room, suits
from moderati.armoury import catalogue, legality
from moderati.armoury.force import Force, TitanEntry
from moderati.armoury.legends import LEGENDS
from moderati.armoury.list_rules import BASE_MUTATION
from moderati.rules.log_text import counted, listed

CRUSADE_CHOICES = 4
CRUSADE_CHOICES_OF_A_KIND = 2

_CRUSADE_KINDS = {"crusade-trait": "traits", "wargear": "pieces of wargear", "stratagem": "Stratagems"}


def check(force: Force, rating: int | None = None, max_scale: int | None = None) -> tuple[str, ...]:
    """In sentences; empty if the list is legal. With no allegiance, it is judged by the one that suits it best."""
    faults = list(rule_faults(force))
    if faults and not allegiances_in(force.rules):
        possible = [each for each in ALLEGIANCES.values() if each.kind == force.kind]
        guesses = [list(rule_faults(replace(force, rules=(*force.rules, *each.rules)))) for each in possible]
        faults = min([faults, *guesses], key=len)
    return (*legality.check(force, rating, max_scale, changes_of), *faults)


def rule_faults(force: Force) -> Iterator[str]:
    for number, unit in enumerate(force.units, 1):
        yield from (f"{legality.unit_label(unit, number)} {fault}." for fault in unit_faults(unit, force))
    for rule in (ARMY_RULES[each] for each in dict.fromkeys(force.stratagems)):
        if fault := stratagem_refusal(rule, force):
            yield f"The Stratagem {rule.name} {fault}."
    for rule_id, count in _holders(force).items():
        if ARMY_RULES[rule_id].in_lists.in_pairs and count % 2:
            yield f"{ARMY_RULES[rule_id].name} comes in pairs, but is on {counted(count, 'Titan')}."
    yield from _allegiance(force)
    yield from excesses(force)


def picks_of(entry: Entry) -> list[Rule]:
    """The rules that its list chose for a unit."""
    trait = [entry.trait] if isinstance(entry, TitanEntry) and entry.trait else []
    ids = dict.fromkeys((*trait, *entry.rules, *(each for weapon in weapons_of(entry) for each in weapon.rules)))
    return [ARMY_RULES[each] for each in ids if is_chosen(ARMY_RULES[each])]


def unit_faults(entry: Entry, force: Force) -> Iterator[str]:
    refused = {rule: fault for rule in picks_of(entry) if (fault := refusal(rule, entry, force))}
    yield from (f"has {_name(rule)}, which {fault}" for rule, fault in refused.items())
    yield from crowding(entry)
    if not isinstance(entry, TitanEntry):
        return
    if entry.legio and not may_join(entry.legio, entry.chassis.id):
        yield f"cannot be of {GROUPS[entry.legio].name}"
    for weapon in entry.weapons:
        for place, rule in enumerate(ARMY_RULES[each] for each in weapon.rules):
            if rule not in refused and not suits(rule, weapon, entry):
                yield f"has {rule.name} on its {weapon.name}, which cannot take it"
            elif not has_room(rule, replace(weapon, rules=weapon.rules[:place])):
                yield f"has {rule.name} on its {weapon.name}, which already has an upgrade"
    if entry.corrupted:
        if not catalogue.titan_sheet(entry.chassis.id).mutations:
            yield "cannot be Corrupted"
        elif force.kind == "legio" and "traitor" not in facts_of(force):
            yield "is Corrupted, which is for a Traitor force"
        if all(ARMY_RULES[each].slot != BASE_MUTATION for each in entry.rules):
            yield "is Corrupted, and must have a Base Mutation"


def excesses(force: Force) -> Iterator[str]:
    """Where the force as a whole has more than it may. Adding a rule can only add to these."""
    holders = _holders(force)
    maniples = len(legality.maniples(unit for unit in force.units if isinstance(unit, TitanEntry)))
    for rule_id, count in holders.items():
        rule = ARMY_RULES[rule_id]
        most = maniples if rule.in_lists.one_a_maniple else 1 if rule_id in LEGENDS else rule.in_lists.most
        if most is not None and count > most:
            each = "one for each maniple" if rule.in_lists.one_a_maniple else most
            yield f"The force has {_name(rule)} on {counted(count, 'unit')}; the limit is {each}."
    yield from _bans(force, [ARMY_RULES[each] for each in (*force.rules, *holders)])
    yield from _crusade(force, holders)


def _holders(force: Force) -> Counter[str]:
    return Counter(rule.id for unit in force.units for rule in picks_of(unit))


def _name(rule: Rule) -> str:
    return f"the rules of {LEGENDS[rule.id].name}" if rule.id in LEGENDS else rule.name


def _allegiance(force: Force) -> Iterator[str]:
    allegiances = allegiances_in(force.rules)
    if len(allegiances) > 1:
        yield f"A force has one allegiance; this one is {listed(each.name for each in allegiances)}."
    elif allegiances and allegiances[0].kind != force.kind:
        yield f"{allegiances[0].name} is an allegiance for a {allegiances[0].kind.title()}."
    if force.legio.startswith("house-") and force.kind != "household":
        yield f"{GROUPS[force.legio].name} needs a Household force."


def _bans(force: Force, rules: list[Rule]) -> Iterator[str]:
    if not (bans := [(rule, ban) for rule in rules for ban in rule.in_lists.bans]):
        return
    present = {rule.id: rule.name for unit in force.units for rule in unit_rules(unit)}
    legends = [LEGENDS[each] for each in present if each in LEGENDS]
    present |= {word: each.name for each in legends for word in ("legend", f"{each.allegiance}-legend")}
    for rule, ban in bans:
        if all(each in present for each in ban):
            names = listed(present[each] for each in ban)
            yield f"A force with {rule.name} cannot have {'both ' * (len(ban) > 1)}{names}."


def _crusade(force: Force, holders: Counter[str]) -> Iterator[str]:
    picks = [ARMY_RULES[each] for each in dict.fromkeys((*holders, *force.stratagems))]
    kinds = Counter(rule.category for rule in picks if rule.owner == CRUSADE)
    for kind, count in kinds.items():
        if count > CRUSADE_CHOICES_OF_A_KIND:
            yield f"A Crusade Legio has {CRUSADE_CHOICES_OF_A_KIND} of its {_CRUSADE_KINDS[kind]} at most, not {count}."
    if kinds.total() > CRUSADE_CHOICES:
        yield f"A Crusade Legio makes {CRUSADE_CHOICES} choices at most; this one makes {kinds.total()}."
