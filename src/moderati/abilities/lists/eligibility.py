"""Who may take an army rule. The checks of a list, the builder and the dealer all ask here."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import cast

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import Ability, Entry
from moderati.abilities.descriptions import GROUPS, WEAPON_RULES
from moderati.abilities.equipping import granted_by, rule_ids
from moderati.abilities.lists.allegiance import ALLEGIANCES, allegiances_in
from moderati.abilities.lists.fitting import Rule, is_for_a_weapon, suits
from moderati.abilities.rows.case import Case
from moderati.armoury import catalogue
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.legality import rank_of
from moderati.armoury.legends import LEGENDS
from moderati.armoury.list_rules import (
    ADDITIONAL_MUTATION,
    BASE_MUTATION,
    KNIGHTLY_QUALITY,
    NO_CHANGE,
    REACTOR_SYSTEM,
    ListRule,
)
from moderati.engine.units import enlist
from moderati.rules.log_text import counted, listed

CRUSADE = "legio-crusade"

_NEEDS = {
    **{each.id: f"a {each.name} force" for each in ALLEGIANCES.values()},
    "corrupted": "a Corrupted Titan",
    "seniores": "a Princeps Seniores",
    "legio": "a Legio",
    "household": "a Household",
}
_SLOTS = {
    BASE_MUTATION: "Base Mutation",
    ADDITIONAL_MUTATION: "Additional Mutation",
    KNIGHTLY_QUALITY: "Knightly Quality",
    REACTOR_SYSTEM: "reactor system",
}


def is_chosen(rule: Rule) -> bool:
    """Whether a list picks it for a unit. The other rules come with what a unit is."""
    if rule.category == "wargear":
        return rule.id not in WEAPON_RULES.values()
    return rule.category in ("personal-trait", "crusade-trait") or rule.slot in _SLOTS or rule.id in LEGENDS


@cache
def chosen_rules() -> tuple[Rule, ...]:
    return tuple(filter(is_chosen, ARMY_RULES.values()))


@cache
def wargear_for_knights() -> frozenset[str]:
    """What some Knightly Quality lets a Banner take."""
    return frozenset(each for rule in ARMY_RULES.values() for each in rule.in_lists.opens)


def changes_of(entry: Entry) -> list[ListRule]:
    return [change for each in rule_ids(entry) if (change := ARMY_RULES[each].in_lists) is not NO_CHANGE]


def may_join(legio: str, chassis_id: str) -> bool:
    """Whether a Titan of this class can be of a Legio. A Psi-Titan is of none."""
    chassis = catalogue.chassis(chassis_id)
    limits = [ARMY_RULES[each].in_lists.most_scale or chassis.scale for each in granted_by(legio)]
    return "psychic-powers" not in chassis.special and all(chassis.scale <= limit for limit in limits)


def facts_of(force: Force, entry: Entry | None = None) -> set[str]:
    """The words that a rule's `needs` can ask for."""
    facts = {
        force.kind,
        *force.rules,
        *(word for each in allegiances_in(force.rules) for word in (each.id, *each.sides)),
    }
    if isinstance(entry, TitanEntry):
        facts |= {word for word in ("corrupted", "seniores") if getattr(entry, word)}
    return facts


def refusal(rule: Rule, entry: Entry, force: Force) -> str:
    """Why the unit may not have this rule, to follow "which"; empty if it may."""
    if isinstance(entry, BannerEntry):
        if rule.id in _opened_to(entry, force):
            return ""
        if rule.slot != KNIGHTLY_QUALITY:
            return "is for Titans"
        if rank_of(entry) != "seneschal":
            return "is for the Seneschal's Banner"
    elif fault := _refusal_to_a_titan(rule, entry):
        return fault
    if rule.owner in GROUPS and rule.owner != (entry.legio if isinstance(entry, TitanEntry) else force.legio):
        return f"is for {GROUPS[rule.owner].name}"
    if fault := _unmet(rule, facts_of(force, entry)):
        return fault
    if rule.takes and not rule.takes.holds(Case(cast(Ability, rule()), enlist(entry, "b1", "blue"))):
        return "is not open to such a unit"
    return ""


def _refusal_to_a_titan(rule: Rule, titan: TitanEntry) -> str:
    if rule.slot == KNIGHTLY_QUALITY:
        return "is for the Seneschal's Banner"
    if rule.slot == REACTOR_SYSTEM and "ancillary-reactor" not in titan.chassis.special:
        return "needs an ancillary reactor"
    if rule.id in LEGENDS and LEGENDS[rule.id].chassis != titan.chassis.id:
        return f"is for a {catalogue.chassis(LEGENDS[rule.id].chassis).name}"
    if rule.category == "personal-trait" and titan.corrupted and not rule.owner and "corrupted" not in rule.needs:
        return "is not for a Corrupted Titan"
    if is_for_a_weapon(rule) and not any(suits(rule, weapon, titan) for weapon in titan.weapons):
        return "suits none of its weapons"
    return ""


def _opened_to(banner: BannerEntry, force: Force) -> list[str]:
    courts = [unit for unit in force.units if isinstance(unit, BannerEntry) and rank_of(unit) == "seneschal"]
    leaders = [court for court in courts if court.lance == banner.lance]
    return [each for court in leaders for change in changes_of(court) for each in change.opens]


def requirements(rule: Rule) -> list[str]:
    """Whom it is for, in words; empty if it asks nothing of a force."""
    owner = [GROUPS[rule.owner].name] if rule.owner in GROUPS else []
    return [*owner, *(_NEEDS.get(need, need) for need in rule.needs)]


def _unmet(rule: Rule, facts: set[str]) -> str:
    missing = [_NEEDS.get(need, need) for need in rule.needs if need not in facts]
    return f"is for {listed(missing)}" if missing else ""


def stratagem_refusal(rule: Rule, force: Force) -> str:
    if rule.owner and rule.owner not in (force.legio, *force.legios):
        return f"is for {GROUPS[rule.owner].name}"
    # A Household's allegiance opens a side's wargear to its Titans, but not that side's Stratagems.
    return _unmet(rule, {force.kind, *(each.id for each in allegiances_in(force.rules))})


def most_mutations(titan: TitanEntry) -> int:
    return catalogue.titan_sheet(titan.chassis.id).mutations + sum(each.mutations for each in changes_of(titan))


def crowding(entry: Entry) -> Iterator[str]:
    """Where a unit has more rules of one slot than it may."""
    rules = [ARMY_RULES[each] for each in entry.rules]
    for slot, count in Counter(rule.slot for rule in rules if rule.slot).items():
        most = most_mutations(entry) if slot == ADDITIONAL_MUTATION and isinstance(entry, TitanEntry) else 1
        if count > most:
            names = listed(rule.name for rule in rules if rule.slot == slot)
            yield f"has {names}, but may have {counted(most, _SLOTS[slot]) if slot in _SLOTS else 'only one of them'}"
