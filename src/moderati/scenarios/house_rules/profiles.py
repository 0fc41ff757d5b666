"""The parts of a house-rules file that replace the figures of units and weapons. Their keys are the armoury's."""

from dataclasses import asdict, replace
from typing import Any, TypeVar

from moderati.armoury import catalogue
from moderati.armoury.datasheets import BannerSheet
from moderati.armoury.profiles import Armour, AutoAttack, IonShields, RangeBand, TitanChassis, Traits, Weapon
from moderati.engine.units import LOCATIONS
from moderati.inputs.fields import Field
from moderati.rules.damage import CRITICAL_EFFECTS
from moderati.scenarios.house_rules.model import Changes
from moderati.scenarios.house_rules.values import Check, dice, list_of, number, one_of, table_of, whole

A = TypeVar("A", bound=Armour)

_PLAIN_TRAITS = (
    *("barrage", "bypass", "bypass-ion", "bypass-void", "carapace", "concussive", "draining", "firestorm", "fusion"),
    *("impale", "maximal-fire", "melee", "ordnance", "paired", "psi", "quake", "rapid", "rending", "shieldbane"),
    *("shock", "specialised", "taxing", "vortex", "warp"),
)
_TEMPLATES = ("beam", "blast", "firestorm", "vortex")
_POINTS, _SKILL, _STRENGTH = whole(0, 5000), whole(2, 6), whole(0, 20)


def _save(field: Field) -> int:
    """0, or the X of a Command Terminal, is no save."""
    return 0 if field.value in ("X", "x", "-", 0) and field.value is not False else _SKILL(field)


def _void_shields(field: Field) -> tuple[int, ...]:
    track = list_of(_save, 1, 12, "saves")(field)
    saves = track if track[-1] else track[:-1]
    if not saves or 0 in saves:
        raise field.wants("one save or more, with 0 only in the last hole")
    return (*saves, 0)


def _ion_shields(field: Field) -> tuple[IonShields, ...]:
    saves = list_of(_save, 5, 5, "saves, against Strength 1-6, 7, 8, 9 and 10+")
    row = table_of({"min_models": whole(1, 30), "saves": saves}, needs=("min_models", "saves"))
    rows = [IonShields(**each) for each in list_of(row, 0, 6, "rows")(field)]
    return tuple(sorted(rows, key=lambda each: each.min_models))


def _rising(item: Check[Any], what: str) -> Check[tuple[Any, ...]]:
    def check(field: Field) -> tuple[Any, ...]:
        pair = list_of(item, 2, 2, f"numbers, {what}")(field)
        if pair[0] > pair[1]:
            raise field.wants(f"{what}, the smaller first")
        return pair

    return check


def _base(*, round_only: bool) -> Check[tuple[float, ...]]:
    def check(field: Field) -> tuple[float, ...]:
        across, along = list_of(number(20, 200), 2, 2, "sizes in millimetres, across and then along")(field)
        if along > across or (round_only and along != across):
            raise field.wants("a round base, with both sizes alike" if round_only else "the longer size first")
        return across, along

    return check


def _armour(ours: A, more: dict[str, Check[Any]]) -> Check[A]:
    def check(field: Field) -> A:
        bands: dict[str, Check[Any]] = dict.fromkeys(("direct", "devastating", "critical"), whole(2, 30))
        armour = replace(ours, **table_of(bands | more)(field))
        if not armour.direct <= armour.devastating <= armour.critical:
            found = [armour.direct, armour.devastating, armour.critical]
            raise field.error(f"give direct, devastating and critical in rising order, not {found}.")
        return armour

    return check


def _locations(chassis: TitanChassis) -> Check[Any]:
    level = list_of(one_of("critical effect", CRITICAL_EFFECTS), 0, 4, "critical effects")
    tracks: dict[str, Check[Any]] = {
        "structure": list_of(whole(0, 6), 2, 16, "Armour roll bonuses, one for each hole"),
        "critical_effects": list_of(level, 1, 6, "levels, each a list of effects"),
    }
    check = table_of({name: _armour(chassis.locations[name], tracks) for name in LOCATIONS})
    return lambda field: chassis.locations | check(field)


def unit_figures(chassis_id: str) -> Changes:
    """The armoury's value for each key that house rules may give."""
    sheet = catalogue.datasheet(chassis_id)
    return {name: getattr(sheet if hasattr(sheet, name) else sheet.chassis, name) for name in _unit_checks(chassis_id)}


def _unit_checks(chassis_id: str) -> dict[str, Check[Any]]:
    sheet = catalogue.datasheet(chassis_id)
    shared: dict[str, Check[Any]] = {
        "points": _POINTS,
        "scale": whole(1, 20),
        "command": whole(2, 10),
        "bs": _SKILL,
        "ws": _SKILL,
        "base_mm": _base(round_only=isinstance(sheet, BannerSheet)),
    }
    if isinstance(sheet, BannerSheet):
        return shared | {
            "leader_points": _POINTS,
            "model_points": _POINTS,
            "command_with_leader": whole(2, 10),
            "speed": whole(1, 24),
            "structure_per_model": whole(1, 12),
            "armour": _armour(sheet.chassis.armour, {}),
            "ion_shields": _ion_shields,
        }
    return shared | {
        "speed": _rising(whole(1, 24), "default and boosted"),
        "manoeuvre": _rising(whole(0, 8), "default and boosted"),
        "servitor_clades": whole(1, 12),
        "void_shields": _void_shields,
        "reactor": list_of(one_of("colour", ("green", "yellow", "orange", "red")), 2, 16, "colours, one for each hole"),
        "locations": _locations(sheet.chassis),
    }


def read_unit(chassis_id: str, field: Field) -> Changes:
    """The fields that differ from the armoury's."""
    ours = unit_figures(chassis_id)
    return {name: new for name, new in table_of(_unit_checks(chassis_id))(field).items() if new != ours[name]}


def _blast(field: Field) -> int:
    if (inches := whole(3, 5)(field)) == 4:
        raise field.wants("3 or 5")
    return inches


_TRAITS: dict[str, Check[Any]] = dict.fromkeys(_PLAIN_TRAITS, Field.flag)
_TRAITS |= {"blast": _blast, "beam": whole(1, 6), "limited": whole(1, 12), "voidbreaker": whole(1, 6)}


def _traits(field: Field) -> Traits:
    return {name: int(value) for name, value in table_of(_TRAITS)(field).items() if value}


def _band(field: Field) -> RangeBand | None:
    fields = table_of({"strength": whole(1, 20), "traits": _traits})(field)
    return RangeBand(**fields) if fields else None


_WEAPON: dict[str, Check[Any]] = {
    "points": _POINTS,
    "arc": one_of("arc", ("front", "corridor", "360")),
    "dice": whole(1, 24),
    "strength": _STRENGTH,
    "range": _rising(number(0, 240), "Short and Long"),
    "accuracy": list_of(whole(-5, 5), 2, 2, "modifiers, Short and Long"),
    "traits": _traits,
    "needs_draining": list_of(one_of("weapon trait", _TRAITS), 0, 4, "traits"),
    "at_short": _band,
    "at_long": _band,
}
_ON_A_TITAN: dict[str, Check[Any]] = {"disabled": whole(2, 30), "heavy_detonation": whole(0, 40), "repair": whole(0, 7)}
_AUTOMATIC: dict[str, Check[Any]] = {"points": _POINTS, "range": number(1, 48), "hits": dice, "strength": _STRENGTH}


def arms_of(chassis_id: str) -> dict[str, Weapon | AutoAttack]:
    """A chassis' weapons and automatic attacks, by their full ids."""
    sheet = catalogue.datasheet(chassis_id)
    automatic = sheet.auto_attacks.values() if isinstance(sheet, BannerSheet) else sheet.chassis.built_in
    arms: dict[str, Weapon | AutoAttack] = {weapon.id: weapon for weapon in sheet.weapons.values()}
    return arms | {f"{chassis_id}/{each.id}": each for each in automatic}


def _weapon_checks(arm: Weapon | AutoAttack) -> dict[str, Check[Any]]:
    if isinstance(arm, AutoAttack):
        return _AUTOMATIC
    return _WEAPON | _ON_A_TITAN if arm.id.partition("/")[0] in catalogue.TITAN_IDS else _WEAPON


def weapon_figures(arm: Weapon | AutoAttack) -> Changes:
    """The armoury's value for each key that house rules may give."""
    fields = asdict(arm)
    if isinstance(arm, Weapon):
        fields |= {"range": (arm.short_range, arm.long_range), "accuracy": (arm.short_accuracy, arm.long_accuracy)}
    return {name: fields[name] for name in _weapon_checks(arm)}


def read_weapon(arm: Weapon | AutoAttack, field: Field) -> Changes:
    """The fields that differ from the armoury's."""
    fields = table_of(_weapon_checks(arm))(field)
    if isinstance(arm, Weapon):
        for pair in ("range", "accuracy"):
            if pair in fields:
                fields[f"short_{pair}"], fields[f"long_{pair}"] = fields.pop(pair)
        _check_whole(replace(arm, **fields), field)
    return {name: new for name, new in fields.items() if new != getattr(arm, name)}


def _check_whole(weapon: Weapon, field: Field) -> None:
    """Faults that lie between a weapon's keys."""
    if lacking := [trait for trait in weapon.needs_draining if trait not in weapon.traits]:
        raise field["needs_draining"].error(f"give only the weapon's own traits; it has no {lacking[0]}.")
    for band in (weapon.at_short, weapon.at_long):
        traits = weapon.traits | (band.traits if band else {})
        if len(templates := [trait for trait in _TEMPLATES if trait in traits]) > 1:
            raise field["traits"].error(f"give one at most of {', '.join(_TEMPLATES)}, not {templates}.")
    if 0 < weapon.heavy_detonation < weapon.disabled:
        raise field["heavy_detonation"].error(f"give 0, or {weapon.disabled} or more, not {weapon.heavy_detonation}.")
    if not weapon.long_range and "firestorm" not in weapon.traits:
        raise field["range"].error("give a Long range of more than 0, as the weapon has no Firestorm.")
