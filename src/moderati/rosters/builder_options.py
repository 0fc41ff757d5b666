"""What a force builder can offer, as plain data. It prices and checks its work with `force_from_dict`."""

from dataclasses import asdict
from typing import Any

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.descriptions import GROUPS
from moderati.abilities.equipping import granted_by
from moderati.armoury import catalogue
from moderati.armoury.datasheets import BannerSheet, TitanSheet
from moderati.armoury.traits import RANKS


def choices() -> dict[str, Any]:
    """Every chassis, maniple, Personal Trait, rank, Stratagem and Legio, with the ids that the short form takes."""
    return {
        "chassis": [chassis_choices(chassis_id) for chassis_id in catalogue.CHASSIS_IDS],
        "maniples": [
            asdict(each) | {"enforced": not any(ARMY_RULES[rule].unenforced for rule in granted_by(each.id))}
            for each in catalogue.maniples()
        ],
        "traits": _names("personal-trait"),
        "ranks": dict(RANKS),
        "stratagems": _names("stratagem"),
        "legios": [each.name.removeprefix("Legio ") for each in GROUPS.values() if each.id.startswith("legio-")],
    }


def _names(category: str) -> dict[str, str]:
    return {rule.id: rule.name for rule in ARMY_RULES.values() if rule.category == category}


def chassis_choices(chassis_id: str) -> dict[str, Any]:
    """A chassis with its `slots`: each model takes `min` to `max` of a slot's `options`, with `repeat` one twice."""
    sheet = catalogue.datasheet(chassis_id)
    summary = {"id": chassis_id, "name": sheet.chassis.name, "scale": sheet.chassis.scale}
    if isinstance(sheet, TitanSheet):
        return summary | {
            "kind": "titan",
            "points": sheet.chassis.points,
            "default_weapons": list(sheet.default_weapons),
            "slots": [
                {
                    "name": mount.mount,
                    "min": mount.count,
                    "max": mount.count,
                    "repeat": True,
                    "options": [_option(sheet, name) for name, it in sheet.weapons.items() if it.mount == mount.mount],
                }
                for mount in sheet.mounts
            ],
        }
    return summary | {
        "kind": "banner",
        "points": sheet.chassis.points + sheet.leader_points + sheet.model_points * (sheet.min_models - 1),
        "model_points": sheet.model_points,
        "knights": [sheet.min_models, sheet.max_models],
        "battle_standard_points": sheet.battle_standard_points,
        "default_weapons": list(sheet.default_weapons),
        "fixed_weapons": [_option(sheet, name) for name in sheet.fixed_weapons],
        "slots": [
            asdict(choice)
            | {
                "name": "weapons" if choice.min else "upgrades",
                "options": [_option(sheet, name) for name in choice.options],
            }
            for choice in sheet.choices
        ],
    }


def _option(sheet: TitanSheet | BannerSheet, option: str) -> dict[str, Any]:
    if weapon := sheet.weapons.get(option):
        return {"id": option, "name": weapon.name, "points": weapon.points, "legio": weapon.legio}
    assert isinstance(sheet, BannerSheet)
    other = sheet.loadouts.get(option) or sheet.auto_attacks[option]
    return {"id": option, "name": other.name, "points": other.points, "legio": ""}
