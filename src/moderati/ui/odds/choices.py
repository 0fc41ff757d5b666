"""The options of the Odds forms' lists, as (value, text) pairs."""

from functools import cache

from moderati.abilities import by_hand
from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import weapons_of
from moderati.abilities.descriptions import KINDS, owner_name
from moderati.armoury import catalogue
from moderati.engine.units import LOCATIONS, Titan, Unit
from moderati.odds.counted import is_read
from moderati.odds.fixture_reader import ASSETS, FIXTURES
from moderati.odds.forces import weapon_word
from moderati.odds.targets import Target
from moderati.rules.guns import SMASH

Options = list[tuple[str, str]]


def numbers(least: int, most: int) -> Options:
    return [(str(number), str(number)) for number in range(least, most + 1)]


def heats(titan: Titan) -> Options:
    return [(str(heat), f"{heat} {colour}") for heat, colour in enumerate(titan.chassis.reactor)]


def shield_levels(titan: Titan) -> Options:
    saves = titan.chassis.void_shields
    return [
        (str(lost), f"{len(saves) - 1 - lost} left, saving on {save}+" if save else "Collapsed")
        for lost, save in enumerate(saves)
    ]


def arms(attacker: Unit) -> Options:
    """Those of its chassis, and its own with their wargear."""
    chassis, rules = attacker.chassis, attacker.entry.rules
    found: dict[str, str] = {}
    for weapon in (*catalogue.weapons(chassis.id), *chassis.extra_weapons, *weapons_of(attacker.entry)):
        wargear = " and ".join(ARMY_RULES[each].name for each in weapon.rules if each not in rules)
        found.setdefault(weapon_word(weapon, rules), f"{weapon.name} with {wargear}" if wargear else weapon.name)
    return [("", "None"), *sorted(found.items(), key=lambda option: option[1]), (SMASH, "Smash")]


def chassis(*, banners: bool = True, fixtures: bool = False) -> dict[str, Options]:
    """By group."""
    groups = {
        "Titans": [(each.id, each.name) for each in catalogue.titans()],
        "Banners": [(each.id, each.name) for each in catalogue.banners() if banners],
        "The forge and terrain": [each for each in FIXTURES.items() if fixtures and each[0] not in ASSETS],
        "Battlefield Assets": [each for each in FIXTURES.items() if fixtures and each[0] in ASSETS],
    }
    return {name: options for name, options in groups.items() if options}


@cache
def army_rules(*, titan: bool) -> dict[str, Options]:
    """Those that the odds can count, by Legio, House or kind."""
    groups: dict[str, Options] = {}
    for rule in sorted(ARMY_RULES.values(), key=lambda rule: rule.name):
        suits = rule.category in ("allegiance", "unit-rule", "stratagem") or (rule.category == "household") != titan
        if suits and rule.owned and is_read(rule):
            group = owner_name(rule) if rule.category != "maniple-trait" else ""
            groups.setdefault(group or KINDS[rule.category], []).append((rule.id, rule.name))
    return dict(sorted(groups.items()))


def rule_name(rule_id: str) -> str:
    return ARMY_RULES[rule_id].name if rule_id in ARMY_RULES else rule_id


def corrections(*rolls: str) -> list[tuple[str, str, Options]]:
    """The corrections by hand to these kinds of roll, each with its label and its options."""
    amounts = [(str(n) if n else "", f"{n:+d}" if n else "0") for n in range(by_hand.LARGEST, -by_hand.LARGEST - 1, -1)]
    re_rolls = [("" if each == by_hand.RE_ROLLS[0] else each, each) for each in by_hand.RE_ROLLS]
    wanted = {what: each for what, each in by_hand.CORRECTIONS.items() if each.roll in rolls}
    return [(what, each.name, re_rolls if each.re_roll else amounts) for what, each in wanted.items()]


def aims(target: Target) -> Options:
    if not isinstance(target, Unit):
        return []
    if not isinstance(target, Titan):
        return [("", "Any"), ("knight", "A Knight")]
    weapons = [(f"weapon:{index}", weapon.name) for index, weapon in enumerate(target.weapons)]
    return [("", "Any"), *[(location, location.title()) for location in LOCATIONS], *weapons]
