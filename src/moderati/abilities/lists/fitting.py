"""Give a unit an army rule: on which weapon it goes, and what it costs."""

from dataclasses import replace
from itertools import combinations, combinations_with_replacement

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import Ability, ArmyRule, Entry
from moderati.abilities.equipping import fitted
from moderati.armoury.force import TitanEntry
from moderati.armoury.legends import LEGENDS
from moderati.armoury.list_rules import ADDITIONAL_MUTATION, BASE_MUTATION
from moderati.armoury.profiles import Weapon

Rule = type[ArmyRule]

_MOST_COPIES = 5  # of one piece of wargear on a Titan, when they are worked out from its cost


def is_for_a_weapon(rule: Rule) -> bool:
    return issubclass(rule, Ability) and rule.fits is not None


def suits(rule: Rule, weapon: Weapon, entry: Entry) -> bool:
    """Whether the weapon is of the right kind, once its other wargear has changed it."""
    others = replace(weapon, rules=tuple(each for each in weapon.rules if each != rule.id))
    changed = fitted(others, replace(entry, rules=())) if others.rules else others
    return issubclass(rule, Ability) and rule.fits is not None and rule.fits(changed)


def has_room(rule: Rule, weapon: Weapon) -> bool:
    if rule.id in weapon.rules:
        return rule.in_lists.repeats
    return not rule.slot or all(ARMY_RULES[each].slot != rule.slot for each in weapon.rules)


def price(rule: Rule, entry: Entry, weapon: Weapon | None = None) -> int:
    """What it costs to add to this unit, or to this weapon as it now is."""
    if rule.id in LEGENDS:
        return max(LEGENDS[rule.id].points - entry.chassis.points, 0)
    return rule.price(entry, weapon) if rule.price and (weapon or not is_for_a_weapon(rule)) else rule.cost


def rules_points(entry: Entry) -> int:
    """What all of a unit's army rules and its player's own reminders cost."""
    points = sum(price(ARMY_RULES[each], entry) for each in entry.rules) + sum(own.cost for own in entry.own_rules)
    for weapon in entry.weapons if isinstance(entry, TitanEntry) else ():
        for place, each in enumerate(weapon.rules):
            points += price(ARMY_RULES[each], entry, replace(weapon, rules=weapon.rules[:place]))
    return points


def with_rule(entry: Entry, rule: Rule, weapon: int | None = None) -> Entry:
    """The unit with one more rule, paid for. `weapon` is the place of one among a Titan's."""
    changed: Entry
    if isinstance(entry, TitanEntry) and weapon is not None:
        weapons = list(entry.weapons)
        weapons[weapon] = replace(weapons[weapon], rules=(*weapons[weapon].rules, rule.id))
        changed = replace(entry, weapons=tuple(weapons))
    elif isinstance(entry, TitanEntry) and rule.category == "personal-trait":
        return replace(entry, trait=rule.id)
    else:
        changed = replace(entry, rules=tuple(dict.fromkeys((*entry.rules, rule.id))))
    if isinstance(changed, TitanEntry) and rule.slot in (BASE_MUTATION, ADDITIONAL_MUTATION):
        changed = replace(changed, corrupted=True, mutated=changed.mutated or rule.slot == ADDITIONAL_MUTATION)
    cost = rules_points(changed) - rules_points(entry)
    return replace(changed, points=entry.points + cost, upgrade_points=entry.upgrade_points + cost)


def likeliest(rule: Rule, titan: TitanEntry, count: int = 1, points: int | None = None) -> tuple[int, ...]:
    """The places of the weapons that a list means, when it does not say: those that make its points, or the dearest."""
    places = [place for place, weapon in enumerate(titan.weapons) if suits(rule, weapon, titan)]
    places.sort(key=lambda place: -titan.weapons[place].points)
    places = [place for place in places if has_room(rule, titan.weapons[place])] or places[:1]
    choose = combinations_with_replacement if rule.in_lists.repeats else combinations
    for size in range(1, _MOST_COPIES + 1) if points else ():
        for chosen in choose(places[:_MOST_COPIES], size):
            entry: Entry = titan
            for place in chosen:
                entry = with_rule(entry, rule, place)
            if entry.points - titan.points == points:
                return chosen
    return tuple((places * min(count, _MOST_COPIES) if rule.in_lists.repeats else places)[:count])
