"""The army rules that a list could add, and stay as legal as it is."""

from collections.abc import Iterator
from dataclasses import replace

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.lists.eligibility import CRUSADE, crowding, refusal, stratagem_refusal
from moderati.abilities.lists.fitting import Rule, has_room, is_for_a_weapon, suits
from moderati.abilities.lists.legality import excesses, picks_of
from moderati.armoury.force import Force, TitanEntry
from moderati.armoury.legends import LEGENDS


def offers(force: Force, place: int, among: tuple[Rule, ...]) -> Iterator[tuple[Rule, int | None]]:
    """Those for one unit, each with the place of its weapon."""
    entry, before = force.units[place], len(list(excesses(force)))
    crowded, held = len(list(crowding(entry))), picks_of(entry)
    for rule in among:
        if (rule in held and not is_for_a_weapon(rule)) or refusal(rule, entry, force):
            continue
        if rule not in held:
            more = replace(entry, rules=(*entry.rules, rule.id))
            if rule.slot and not is_for_a_weapon(rule) and len(list(crowding(more))) > crowded:
                continue
            limited = rule.in_lists.most or rule.in_lists.one_a_maniple or rule.in_lists.bans
            if limited or rule.owner == CRUSADE or rule.id in LEGENDS:
                units = (*force.units[:place], more, *force.units[place + 1 :])
                if len(list(excesses(replace(force, units=units)))) > before:
                    continue
        if isinstance(entry, TitanEntry) and is_for_a_weapon(rule):
            weapons = enumerate(entry.weapons)
            yield from ((rule, at) for at, weapon in weapons if suits(rule, weapon, entry) and has_room(rule, weapon))
        else:
            yield rule, None


def stratagem_offers(force: Force) -> list[Rule]:
    """With those that it has, which a few can be bought again."""
    before = len(list(excesses(force)))

    def fits(rule: Rule) -> bool:
        more = replace(force, stratagems=(*force.stratagems, rule.id))
        return rule.owner != CRUSADE or len(list(excesses(more))) == before

    stratagems = [rule for rule in ARMY_RULES.values() if rule.category == "stratagem"]
    return [rule for rule in stratagems if not stratagem_refusal(rule, force) and fits(rule)]


def crusade_trait_offers(force: Force) -> list[Rule]:
    """Those that every Titan of its Crusade Legio could be given."""
    places = [at for at, unit in enumerate(force.units) if isinstance(unit, TitanEntry) and unit.legio == CRUSADE]
    traits = tuple(rule for rule in ARMY_RULES.values() if rule.category == "crusade-trait")
    return [rule for place in places[:1] for rule, _ in offers(force, place, traits)]
