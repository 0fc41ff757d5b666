"""The units and weapons that a query names."""

from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from moderati.abilities.base import Entry
from moderati.armoury import catalogue, muster
from moderati.armoury.profiles import Weapon
from moderati.armoury.traits import RANKS
from moderati.engine.table import Side
from moderati.engine.units import FIELDED, LOCATIONS, Banner, Titan, Unit, enlist
from moderati.errors import UnknownIdError
from moderati.odds.fields import Field
from moderati.rules import shields
from moderati.rules.guns import SMASH, smash_of
from moderati.scenarios.initial_state import short_name

if TYPE_CHECKING:
    from moderati.scenarios.house_rules import HouseRules

House: TypeAlias = "HouseRules | None"

MOST_WEAPONS = 8
MOST_RULES = 30

_TITAN_KEYS = (
    "chassis",
    "weapons",
    "shields_lost",
    "structure_lost",
    "critical",
    "disabled",
    "heat",
    "shutdown",
    "corrupted",
    "rules",
)
_BANNER_KEYS = ("chassis", "knights", "weapons", "structure_lost", "rank", "shaken", "lancer", "rules")


def unit_fields(field: Field) -> Field:
    """A unit is an object, or a chassis id alone."""
    if isinstance(field.value, str):
        return replace(field, value={"chassis": field.value})
    return field.table({*_TITAN_KEYS, *_BANNER_KEYS})


def read_unit(field: Field, side: Side, house: House, notes: list[str]) -> Unit:
    field = unit_fields(field)
    chassis_id = field["chassis"].one_of("chassis", catalogue.CHASSIS_IDS)
    is_titan = chassis_id in catalogue.TITAN_IDS
    for key in _BANNER_KEYS if is_titan else _TITAN_KEYS:
        if field[key].value and key not in (_TITAN_KEYS if is_titan else _BANNER_KEYS):
            raise field[key].error(f"this is for a {'Banner' if is_titan else 'Titan'}, and {chassis_id} is none.")
    unit = _titan(field, chassis_id, side, house, notes) if is_titan else _banner(field, chassis_id, side, house)
    unit.name, unit.status = short_name(unit), FIELDED
    return unit


def read_weapon(field: Field, chassis_id: str) -> Weapon:
    """By its full id, or the part after the chassis."""
    sheet, name = catalogue.datasheet(chassis_id), field.word("weapon").removeprefix(f"{chassis_id}/")
    if name not in sheet.weapons:
        known = [weapon.id if "/" in str(field.value) else short for short, weapon in sheet.weapons.items()]
        raise UnknownIdError(f"{sheet.chassis.name} weapon", str(field.value), known, field.place)
    return sheet.weapons[name]


def read_gun(field: Field, attacker: Unit, house: House) -> Weapon:
    """A weapon to attack with, which may be a Smash."""
    if field.word("weapon").removeprefix(f"{attacker.chassis.id}/") == SMASH:
        return smash_of(attacker)
    for extra in attacker.chassis.extra_weapons:
        if extra.id == field.word("weapon"):
            return extra
    weapon = read_weapon(field, attacker.chassis.id)
    weapon = house.weapon(weapon) if house else weapon
    if not attacker.entry.rules:
        return weapon
    from moderati.abilities.equipping import fitted

    return fitted(weapon, attacker.entry)


def read_weapon_index(field: Field, titan: Titan, taken: tuple[int, ...] = ()) -> int:
    """One of a Titan's weapons, by its id or its place from 0. Of twins, the first that is not taken."""
    if not isinstance(field.value, str) or field.value.strip().isdigit():
        return field.count(0, len(titan.weapons) - 1, why="its weapons are counted from 0")
    names = [weapon.id.partition("/")[2] for weapon in titan.weapons]
    name = field.word("weapon").removeprefix(f"{titan.chassis.id}/")
    if name not in names:
        raise UnknownIdError(f"weapon of this {titan.chassis.name}", field.value, names, field.place)
    return min((index for index, each in enumerate(names) if each == name), key=lambda index: index in taken)


def _with_rules(field: Field, entry: Entry, house: House) -> Entry:
    entry = house.entry(entry) if house else entry
    if not (field["rules"] or set(entry.chassis.special) - {"squadron"}):
        return entry
    from moderati.abilities.army_rules import ARMY_RULES  # loading them takes longer than the odds do
    from moderati.abilities.equipping import equipped

    rules = [each.one_of("army rule", ARMY_RULES) for each in field["rules"].each(MOST_RULES, "rules")]
    return equipped(replace(entry, rules=tuple(rules)))


def _titan(field: Field, chassis_id: str, side: Side, house: House, notes: list[str]) -> Titan:
    carried = [read_weapon(each, chassis_id).id for each in field["weapons"].each(MOST_WEAPONS, "weapons")]
    entry = muster.titan(chassis_id, carried if field["weapons"] else None, corrupted=field["corrupted"].flag())
    titan = enlist(_with_rules(field, entry, house), side, side)
    assert isinstance(titan, Titan)
    chassis = titan.chassis
    ends = f"the end of a {chassis.name}'s track"
    titan.heat = field["heat"].count(0, len(chassis.reactor) - 1, why=ends)
    titan.shields_lost = field["shields_lost"].count(0, len(chassis.void_shields) - 1, why=ends)
    lost, critical = (each.table(LOCATIONS) if each else each for each in (field["structure_lost"], field["critical"]))
    for name, location in chassis.locations.items():
        titan.structure_lost[name] = lost[name].count(0, len(location.structure) - 1, why=ends)
        titan.critical[name] = critical[name].count(0, len(location.critical_effects), why=ends)
    for each in field["disabled"].each(len(titan.weapons), "weapons"):
        titan.disabled = tuple({*titan.disabled, read_weapon_index(each, titan, titan.disabled)})
    titan.order = "shutdown" if field["shutdown"].flag() else ""
    if titan.shield_save and not shields.can_restore(titan):
        shields.collapse(titan)
        cause = "it is shut down" if titan.order else "its Body's Critical Damage includes VSG Burnout"
        notes.append(f"The {chassis.name}'s shields are taken as collapsed: {cause}.")
    return titan


def _banner(field: Field, chassis_id: str, side: Side, house: House) -> Banner:
    sheet = catalogue.banner_sheet(chassis_id)
    knights = field["knights"].count(1, sheet.max_models, sheet.min_models, f"the most in a {sheet.chassis.name}")
    if field["lancer"].flag() and "lancer" not in sheet.loadouts:
        raise field["lancer"].error(f"a {sheet.chassis.name} has no Lancers.")
    kit = [read_weapon(each, chassis_id).id for each in field["weapons"].each(MOST_WEAPONS, "weapons")]
    kit += ["lancer"] if field["lancer"].flag() else []
    entry = muster.banner(chassis_id, knights, kit or None, field["rank"].one_of("rank", RANKS, "lord-scion"))
    banner = enlist(_with_rules(field, entry, house), side, side)
    assert isinstance(banner, Banner)
    lost = field["structure_lost"].count(0, banner.chassis.structure_per_model - 1, why="one more costs a model")
    return replace(banner, structure_lost=lost, shaken=field["shaken"].flag())
