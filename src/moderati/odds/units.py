"""The units and weapons that a query names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from dataclasses import field as attribute
from typing import TYPE_CHECKING, Any, TypeAlias

from moderati.abilities import by_hand
from moderati.abilities.base import Entry, weapons_of
from moderati.armoury import catalogue, muster
from moderati.armoury.force import TitanEntry
from moderati.armoury.profiles import Weapon
from moderati.armoury.traits import RANKS
from moderati.engine.rule_tables import RuleTables
from moderati.engine.table import Side
from moderati.engine.units import FIELDED, LOCATIONS, Banner, Titan, Unit, enlist
from moderati.errors import UnknownIdError, is_near
from moderati.odds.fields import Field
from moderati.odds.targets import Target
from moderati.rules import shields
from moderati.rules.guns import SMASH, smash_of
from moderati.scenarios.initial_state import short_name

if TYPE_CHECKING:
    from moderati.scenarios.house_rules import HouseRules

House: TypeAlias = "HouseRules | None"

MOST_WEAPONS = 8
MOST_RULES = 40

_UNIT_KEYS = ("chassis", "name", "weapons", "structure_lost", "rules", "reminders", "by_hand")
_TITAN_KEYS = (*_UNIT_KEYS, "shields_lost", "critical", "disabled", "heat", "shutdown", "corrupted", "mutated", "legio")
_BANNER_KEYS = (*_UNIT_KEYS, "knights", "rank", "shaken", "lancer")
_FIXTURE_KEYS = ("fixture", "armour", "size")
_CORRUPTED = "corrupted-titan"


@dataclass
class Reading:
    """What holds while one query is read."""

    house: House = None
    omitted: frozenset[str] = frozenset()  # army rules to leave out, so as to see what they change
    notes: list[str] = attribute(default_factory=list)

    @property
    def tables(self) -> RuleTables | None:
        return self.house.tables if self.house else None

    def rules(self, fields: Sequence[Field]) -> tuple[str, ...]:
        if not fields:
            return ()
        from moderati.abilities.army_rules import ARMY_RULES  # loading them takes longer than the odds do

        ids = [each.one_of("army rule", ARMY_RULES) for each in fields]  # some wargear may be bought twice
        return tuple(each for each in ids if each not in self.omitted)


def unit_fields(field: Field) -> Field:
    """A unit is an object, or a chassis id alone."""
    if isinstance(field.value, str):
        return replace(field, value={"chassis": field.value})
    return field.table({*_TITAN_KEYS, *_BANNER_KEYS, *_FIXTURE_KEYS})


def read_target(field: Field, reading: Reading) -> Target:
    field = unit_fields(field)
    named = field["fixture"] or field["chassis"]
    if named.word("chassis") in catalogue.CHASSIS_IDS:
        return read_unit(field, "green", reading)
    from moderati.odds.fixture_reader import FIXTURES, read_fixture  # it loads the missions

    if not (field["fixture"] or is_near(named.word("chassis"), FIXTURES)):
        return read_unit(field, "green", reading)  # its error lists the chassis, where the fixtures are too many
    return read_fixture(field, named.one_of("chassis", [*catalogue.CHASSIS_IDS, *FIXTURES]), reading.tables)


def read_unit(field: Field, side: Side, reading: Reading) -> Unit:
    field = unit_fields(field)
    chassis_id = field["chassis"].one_of("chassis", catalogue.CHASSIS_IDS)
    is_titan = chassis_id in catalogue.TITAN_IDS
    for key in _BANNER_KEYS if is_titan else _TITAN_KEYS:
        if field[key].value and key not in (_TITAN_KEYS if is_titan else _BANNER_KEYS):
            raise field[key].error(f"this is for a {'Banner' if is_titan else 'Titan'}, and {chassis_id} is none.")
    for key in _FIXTURE_KEYS:
        if field[key]:
            raise field[key].error(f"this is for a target that is no unit, and {chassis_id} is one.")
    unit = (_titan if is_titan else _banner)(field, chassis_id, side, reading)
    unit.name, unit.status = _name(field["name"]) or short_name(unit), FIELDED
    _correct(unit, field["by_hand"])
    return unit


def _name(field: Field) -> str:
    """It is only a remark, so nothing in it is refused."""
    words = field.value.split() if isinstance(field.value, str) else []
    return "".join(filter(str.isprintable, " ".join(words)))[:80]


def _correct(unit: Unit, field: Field) -> None:
    given = field.table(by_hand.CORRECTIONS) if field else field
    for what, correction in by_hand.CORRECTIONS.items():
        if given[what] and correction.re_roll:
            by_hand.correct(unit, what, by_hand.RE_ROLLS.index(given[what].one_of("re-roll", by_hand.RE_ROLLS)))
        elif given[what]:
            by_hand.correct(unit, what, given[what].whole(-by_hand.LARGEST, by_hand.LARGEST))


def read_weapon(field: Field, chassis_id: str) -> Weapon:
    """By its full id, or the part after the chassis."""
    sheet, name = catalogue.datasheet(chassis_id), field.word("weapon").removeprefix(f"{chassis_id}/")
    if name not in sheet.weapons:
        known = [weapon.id if "/" in str(field.value) else short for short, weapon in sheet.weapons.items()]
        raise UnknownIdError(f"{sheet.chassis.name} weapon", str(field.value), known, field.place)
    return sheet.weapons[name]


def read_gun(field: Field, wargear: Sequence[Field], attacker: Unit, reading: Reading) -> Weapon:
    """A weapon to attack with, which may be a Smash."""
    if field.word("weapon").removeprefix(f"{attacker.chassis.id}/") == SMASH:
        return smash_of(attacker)
    for extra in attacker.chassis.extra_weapons:
        if extra.id == field.word("weapon"):
            return extra
    weapon = _with_wargear(read_weapon(field, attacker.chassis.id), wargear, reading)
    weapon = reading.house.weapon(weapon) if reading.house else weapon
    if not (attacker.entry.rules or weapon.rules):
        return weapon
    from moderati.abilities.equipping import fitted

    weapon = fitted(weapon, attacker.entry)
    # A unit owns wargear by carrying it.
    if set(weapon.rules) - {*attacker.entry.rules, *[r for each in weapons_of(attacker.entry) for r in each.rules]}:
        attacker.entry = _carrying(attacker.entry, weapon)
    return weapon


def _carrying(entry: Any, weapon: Weapon) -> Any:
    if isinstance(entry, TitanEntry):
        return replace(entry, weapons=(*entry.weapons, weapon))
    first, *others = entry.knights
    return replace(entry, knights=(replace(first, weapons=(*first.weapons, weapon)), *others))


def _with_wargear(weapon: Weapon, wargear: Sequence[Field], reading: Reading) -> Weapon:
    if not wargear:
        return weapon
    from moderati.abilities.army_rules import ARMY_RULES

    for each in wargear:
        each.one_of("weapon's wargear", [name for name, rule in ARMY_RULES.items() if getattr(rule, "fits", None)])
    return replace(weapon, rules=reading.rules(wargear))


def _carried(field: Field, chassis_id: str, reading: Reading) -> list[Weapon]:
    """A list of weapons, each with any wargear: `laser-blaster+hardened-casing`."""
    weapons = []
    for each in field.each(MOST_WEAPONS, "weapons"):
        words = each.value[:200].split("+") if isinstance(each.value, str) else [each.value]
        name, *wargear = [replace(each, value=word) for word in words]
        weapons.append(_with_wargear(read_weapon(name, chassis_id), wargear, reading))
    return weapons


def read_weapon_index(field: Field, titan: Titan, taken: tuple[int, ...] = ()) -> int:
    """One of a Titan's weapons, by its id or its place from 0. Of twins, the first that is not taken."""
    if not isinstance(field.value, str) or field.value.strip().isdigit():
        return field.count(0, len(titan.weapons) - 1, why="its weapons are counted from 0")
    names = [weapon.id.partition("/")[2] for weapon in titan.weapons]
    name = field.word("weapon").removeprefix(f"{titan.chassis.id}/")
    if name not in names:
        raise UnknownIdError(f"weapon of this {titan.chassis.name}", field.value, names, field.place)
    return min((index for index, each in enumerate(names) if each == name), key=lambda index: index in taken)


def _equipped(field: Field, entry: Entry, reading: Reading) -> Entry:
    reminders = tuple(filter(None, map(_name, field["reminders"].each(MOST_RULES, "reminders"))))
    entry = replace(reading.house.entry(entry) if reading.house else entry, reminders=reminders)
    if not (entry.rules or set(entry.chassis.special) - {"squadron"} or any(w.rules for w in weapons_of(entry))):
        return entry
    from moderati.abilities.equipping import equipped

    return equipped(entry)


def _legio(field: Field) -> str:
    from moderati.abilities.legios.index import LEGIOS

    return field.one_of("Legio", LEGIOS)


def _titan(field: Field, chassis_id: str, side: Side, reading: Reading) -> Titan:
    rules = reading.rules(field["rules"].each(MOST_RULES, "rules"))
    corrupted = field["corrupted"].flag() or _CORRUPTED in rules
    entry = muster.titan(chassis_id, rules=rules, corrupted=corrupted, mutated=field["mutated"].flag())
    if field["weapons"]:
        entry = replace(entry, weapons=tuple(_carried(field["weapons"], chassis_id, reading)))
    titan = enlist(_equipped(field, entry, reading), side, side)
    assert isinstance(titan, Titan)
    if field["legio"]:  # only now, or it would bring rules that the query does not list
        titan.entry = replace(titan.entry, legio=_legio(field["legio"]))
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
        reading.notes.append(f"The {chassis.name}'s shields are taken as collapsed: {cause}.")
    return titan


def _banner(field: Field, chassis_id: str, side: Side, reading: Reading) -> Banner:
    sheet = catalogue.banner_sheet(chassis_id)
    given = field["weapons"].each(muster.MAX_KNIGHTS, "weapons")
    each_its_own = bool(given) and all(isinstance(each.value, list) for each in given)
    kits = [_carried(each, chassis_id, reading) for each in (given if each_its_own else [field["weapons"]])]
    # A Banner that is spelt out Knight by Knight may be as large as its list has it.
    most, usual = max(sheet.max_models, len(kits)), len(kits) if each_its_own else sheet.min_models
    knights = field["knights"].count(1, most, usual, f"the most in a {sheet.chassis.name}")
    kits = (kits + kits[-1:] * knights)[:knights]
    if field["lancer"].flag() and "lancer" not in sheet.loadouts:
        raise field["lancer"].error(f"a {sheet.chassis.name} has no Lancers.")
    options = [[weapon.id for weapon in kit] + ["lancer"] * field["lancer"].flag() for kit in kits]
    rules = reading.rules(field["rules"].each(MOST_RULES, "rules"))
    rank = field["rank"].one_of("rank", RANKS, next((each for each in rules if each in RANKS), "lord-scion"))
    entry = muster.banner(chassis_id, knights, options if any(options) else None, rank, rules=rules)
    armed = [
        replace(knight, weapons=(*kit, *knight.weapons[len(kit) :]))
        for knight, kit in zip(entry.knights, kits, strict=True)
    ]
    banner = enlist(_equipped(field, replace(entry, knights=tuple(armed)), reading), side, side)
    assert isinstance(banner, Banner)
    lost = field["structure_lost"].count(0, banner.chassis.structure_per_model - 1, why="one more costs a model")
    return replace(banner, structure_lost=lost, shaken=field["shaken"].flag())
