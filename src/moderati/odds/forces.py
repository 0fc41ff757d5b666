"""A unit of a force, spelt out as a query gives one. The query then needs the force no longer."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.profiles import Weapon
from moderati.errors import ModeratiError, UnknownIdError
from moderati.inputs.ids import plain_id
from moderati.odds.fields import Field

Forces = Callable[[str], Force]
"""Finds a force by what a query calls it."""

_UNITS = ("attacker", "target", "titan", "merged_with")
_VOLLEYS = ("then", "versus")
_MOST = 60


def weapon_word(weapon: Weapon, of_unit: Collection[str] = ()) -> str:
    """Its short id and its wargear, as in `laser-blaster+hardened-casing`. What its unit lists is left out."""
    return "+".join((weapon.id.rpartition("/")[2], *[rule for rule in weapon.rules if rule not in of_unit]))


def spelt_out(force: Force, index: int) -> dict[str, Any]:
    """The unit at this place in a force, with every rule that it would bring to a battle."""
    from moderati.abilities.descriptions import unit_rules  # loading the rules takes longer than the odds do
    from moderati.abilities.equipping import with_escorts, with_qualities

    entry = with_qualities(with_escorts(force.units))[index]
    # A weapon's wargear is named with the weapon, and a chassis brings its own rules.
    rules = [
        rule.id
        for rule in unit_rules(entry, force)
        if rule.id in entry.rules or not (getattr(rule, "fits", None) or rule.id in entry.chassis.special)
    ]
    unit: dict[str, Any] = {"name": entry.name, "chassis": entry.chassis.id}
    if isinstance(entry, TitanEntry):
        unit |= {"legio": entry.legio, "weapons": [*map(weapon_word, entry.weapons)], "mutated": entry.mutated}
    else:
        unit |= {"knights": len(entry.knights), "weapons": [[*map(weapon_word, k.weapons)] for k in entry.knights]}
    unit |= {"rules": rules, "reminders": [*entry.reminders, *(rule.name for rule in entry.own_rules)]}
    return {key: value for key, value in unit.items() if value or key == "weapons"}


def unit_label(entry: TitanEntry | BannerEntry) -> str:
    """Enough to tell it from the others of its force."""
    name = entry.name or entry.chassis.name.removesuffix(" Titan")
    if isinstance(entry, BannerEntry):
        return f"{name} × {len(entry.knights)}"
    return f"{name}: {', '.join(weapon.name for weapon in entry.weapons)}"


def with_forces(field: Field, forces: Forces) -> Any:
    """A query's values, with each unit that is named by `force` and `unit` spelt out. Its other keys are kept."""
    in_a_volley = partial(_changed, keys=_UNITS, change=partial(_unit, forces=forces))
    return _changed(replace(field, value=in_a_volley(field)), _VOLLEYS, in_a_volley)


def _changed(field: Field, keys: tuple[str, ...], change: Callable[[Field], Any]) -> Any:
    """A table with the value under each of these keys changed; of a list, each item. The reader judges the rest."""
    if not isinstance(field.value, Mapping):
        return field.value
    found = dict(field.value)
    for key in [key for key in found if _key(key) in keys]:
        part = field[key]
        found[key] = [*map(change, part.each(_MOST, "items"))] if isinstance(part.value, list) else change(part)
    return found


def _key(typed: object) -> str:
    return plain_id(str(typed)[:80]).replace("-", "_")


def _unit(field: Field, forces: Forces) -> Any:
    keys = {_key(key): key for key in field.value} if isinstance(field.value, Mapping) else {}
    if not ("force" in keys or "unit" in keys):
        return field.value
    named = field[keys.get("force", "force")]
    if not (isinstance(named.value, str) and named):
        raise named.wants("the name of a preset or of a list's file")
    try:
        force = forces(named.value)
    except ModeratiError as error:
        raise named.error(str(error)) from None
    own = {plain: field.value[key] for plain, key in keys.items() if plain not in ("force", "unit")}
    unit = spelt_out(force, _index(field[keys.get("unit", "unit")], force))
    if more := field[keys.get("rules", "rules")].each(_MOST, "rules"):
        own["rules"] = [*unit.get("rules", ()), *(each.value for each in more)]
    return unit | own


def _index(field: Field, force: Force) -> int:
    """By its place from 1, its name, or its chassis if it is the first of those."""
    if not force.units:
        raise field.error("that force has no units.")
    if not isinstance(field.value, str) or field.value.strip().isdigit():
        return field.whole(1, len(force.units), "its place in the force") - 1
    names = {plain_id(entry.name): index for index, entry in enumerate(force.units) if entry.name}
    for index, entry in enumerate(force.units):
        names.setdefault(entry.chassis.id, index)
    if (name := field.word("unit")) not in names:
        raise UnknownIdError("unit of that force", field.value, names, field.place)
    return names[name]
