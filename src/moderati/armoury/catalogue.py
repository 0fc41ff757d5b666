"""Look up chassis, weapons and maniples. Each chassis' file is read when it is first needed, once."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from moderati.armoury.datasheets import BannerSheet, Choice, Loadout, Maniple, ManipleBanners, Mount, TitanSheet
from moderati.armoury.profiles import (
    Armour,
    AutoAttack,
    BannerChassis,
    IonShields,
    Location,
    RangeBand,
    TitanChassis,
    Weapon,
)
from moderati.errors import UnknownIdError

__all__ = [
    "BANNER_IDS",
    "CHASSIS_IDS",
    "TITAN_IDS",
    "banner_sheet",
    "banners",
    "chassis",
    "datasheet",
    "maniple",
    "maniples",
    "titan_sheet",
    "titans",
    "weapon",
    "weapons",
]

TITAN_IDS = (
    "warhound",
    "dire-wolf",
    "reaver",
    "warbringer",
    "warlord",
    "warlord-sinister",
    "warmaster",
    "warmaster-iconoclast",
)
BANNER_IDS = (
    "questoris",
    "styrix",
    "magaera",
    "cerastus",
    "atrapos",
    "acastus",
    "asterius",
    "armiger",
    "moirax",
    "serperos",
    "errax",
    "tenebrax",
    "scintillax",
)
CHASSIS_IDS = TITAN_IDS + BANNER_IDS

_DATA = Path(__file__).parent / "data"
_Table = dict[str, Any]


def chassis(chassis_id: str) -> TitanChassis | BannerChassis:
    return datasheet(chassis_id).chassis


def weapon(weapon_id: str) -> Weapon:
    """A weapon by its full id, such as `reaver/laser-blaster`."""
    owner, _, name = weapon_id.partition("/")
    if owner not in CHASSIS_IDS:
        raise UnknownIdError("weapon", weapon_id, (known.id for known in weapons()))
    if found := datasheet(owner).weapons.get(name):
        return found
    raise UnknownIdError("weapon", weapon_id, (known.id for known in weapons(owner)))


def maniple(maniple_id: str) -> Maniple:
    if found := _maniples().get(maniple_id):
        return found
    raise UnknownIdError("maniple", maniple_id, _maniples())


def titans() -> list[TitanChassis]:
    return [titan_sheet(chassis_id).chassis for chassis_id in TITAN_IDS]


def banners() -> list[BannerChassis]:
    return [banner_sheet(chassis_id).chassis for chassis_id in BANNER_IDS]


def weapons(chassis_id: str | None = None) -> list[Weapon]:
    """The weapons of one chassis, or of all."""
    owners = CHASSIS_IDS if chassis_id is None else (chassis_id,)
    return [found for owner in owners for found in datasheet(owner).weapons.values()]


def maniples() -> list[Maniple]:
    return list(_maniples().values())


def datasheet(chassis_id: str) -> TitanSheet | BannerSheet:
    """A chassis with its mounts, options and costs."""
    if chassis_id not in CHASSIS_IDS:
        raise UnknownIdError("chassis", chassis_id, CHASSIS_IDS)
    return titan_sheet(chassis_id) if chassis_id in TITAN_IDS else banner_sheet(chassis_id)


@cache
def titan_sheet(chassis_id: str) -> TitanSheet:
    if chassis_id not in TITAN_IDS:
        raise UnknownIdError("Titan", chassis_id, TITAN_IDS)
    table = _load(f"titans/{chassis_id}")
    return TitanSheet(
        chassis=TitanChassis(
            **_profile(chassis_id, table),
            **_pick(table, ("manoeuvre", "servitor_clades", "void_shields", "reactor")),
            locations={name: Location(**location) for name, location in table["locations"].items()},
            built_in=tuple(_auto_attacks(table).values()),
        ),
        **_armament(chassis_id, table),
        mounts=tuple(Mount(**mount) for mount in table["mounts"]),
        **_pick(table, ("mutations",)),
    )


@cache
def banner_sheet(chassis_id: str) -> BannerSheet:
    if chassis_id not in BANNER_IDS:
        raise UnknownIdError("Banner", chassis_id, BANNER_IDS)
    table = _load(f"banners/{chassis_id}")
    return BannerSheet(
        chassis=BannerChassis(
            **_profile(chassis_id, table),
            **_pick(table, ("command_with_leader", "structure_per_model")),
            armour=Armour(**table["armour"]),
            ion_shields=tuple(IonShields(**row) for row in table.get("ion_shields", ())),
        ),
        **_armament(chassis_id, table),
        **_pick(
            table, ("kind", "leader_points", "model_points", "battle_standard_points", "fixed_weapons", "patterns")
        ),
        min_models=table["models"][0],
        max_models=table["models"][1],
        construct_shield=table.get("construct_shield", {}).get("save", 0),
        choices=tuple(Choice(**choice) for choice in table.get("choices", ())),
        loadouts={name: Loadout(**loadout) for name, loadout in table.get("loadouts", {}).items()},
        auto_attacks=_auto_attacks(table),
    )


@cache
def _maniples() -> dict[str, Maniple]:
    found = {}
    for maniple_id, table in _load("maniples").items():
        knights = table.pop("banners", None)
        found[maniple_id] = Maniple(id=maniple_id, **table, banners=knights and ManipleBanners(**knights))
    return found


def _load(name: str) -> _Table:
    table: _Table = _frozen(tomllib.loads((_DATA / f"{name}.toml").read_text(encoding="utf-8")))
    return table


def _frozen(value: Any) -> Any:
    """The value with its lists as tuples, and a trait's `true` as 1."""
    if isinstance(value, list):
        return tuple(_frozen(item) for item in value)
    if isinstance(value, dict):
        return {
            key: {trait: int(level) for trait, level in item.items()} if key == "traits" else _frozen(item)
            for key, item in value.items()
        }
    return value


def _pick(table: _Table, keys: Iterable[str]) -> _Table:
    return {key: table[key] for key in keys if key in table}


def _profile(chassis_id: str, table: _Table) -> _Table:
    keys = ("name", "points", "scale", "command", "bs", "ws", "speed", "special", "estimated")
    return {"id": chassis_id, "base_mm": tuple(map(float, table["base_mm"])), **_pick(table, keys)}


def _armament(chassis_id: str, table: _Table) -> _Table:
    return {
        "weapons": {name: _weapon(f"{chassis_id}/{name}", fields) for name, fields in table["weapons"].items()},
        "default_weapons": table.get("default_weapons", ()),
        "height": table["height_in"],
    }


def _weapon(weapon_id: str, fields: _Table) -> Weapon:
    fields["short_range"], fields["long_range"] = map(float, fields.pop("range"))
    fields["short_accuracy"], fields["long_accuracy"] = fields.pop("accuracy")
    bands: _Table = {band: RangeBand(**fields[band]) for band in ("at_short", "at_long") if band in fields}
    return Weapon(id=weapon_id, **fields | bands)


def _auto_attacks(table: _Table) -> dict[str, AutoAttack]:
    return {
        name: AutoAttack(id=name, **fields | {"hits": str(fields["hits"]), "range": float(fields["range"])})
        for name, fields in table.get("auto_attacks", {}).items()
    }
