"""Writes house rules as TOML."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, is_dataclass, replace
from typing import Any

from moderati.engine.rule_tables import Row
from moderati.engine.table import Polygon, box
from moderati.scenarios.house_rules import maps, profiles
from moderati.scenarios.house_rules.model import HouseRules
from moderati.scenarios.house_rules.tables import RESULT_TABLES, SETTING_GROUPS, effects_of, our_tables
from moderati.scenarios.missions.maps import Plan
from moderati.scenarios.terrain.features import bounds, is_box

_VALUED_TRAITS = ("beam", "blast", "limited", "voidbreaker")
_HEADED_BY_ID = ("maps", "units", "weapons")


def to_toml(rules: HouseRules) -> str:
    """The shortest file that gives these rules: it holds only what differs from our own."""
    data = to_data(rules)
    return "".join(f"{line}\n" for line in _lines({"name": rules.name} | data if rules.name else data)).lstrip()


def to_data(rules: HouseRules) -> dict[str, Any]:
    """The keys and values of that file, but for its name. Empty if the rules change nothing."""
    ours, tables = our_tables(), rules.tables
    data: dict[str, Any] = {}
    for name in RESULT_TABLES:
        if getattr(tables, name) != getattr(ours, name):
            data[name] = [_row(name, row) for row in getattr(tables, name)]
    if tables.fall != ours.fall:
        data["fall"] = _differing(asdict(tables.fall), asdict(ours.fall))
    data |= {group: _differing(getattr(tables, group), getattr(ours, group)) for group in SETTING_GROUPS}
    data["rounds"] = rules.lengths
    data["maps"] = {map_id: _plan(map_id, plan) for map_id, plan in rules.maps.items()}
    data["units"] = {chassis_id: _unit(chassis_id, changes) for chassis_id, changes in rules.units.items()}
    data["weapons"] = {weapon_id: _weapon(weapon_id, changes) for weapon_id, changes in rules.weapons.items()}
    return {key: value for key, value in data.items() if value}


def _differing(new: Mapping[str, Any], ours: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in new.items() if key in ours and value != ours[key]}


def _row(table: str, row: Row) -> dict[str, Any]:
    needed = ("roll", "result", *effects_of(table, row.result))
    return {name: value for name, value in asdict(row).items() if name in needed or value not in ("0", 0)}


def _plan(map_id: str, plan: Plan) -> dict[str, Any]:
    """In a file, green's part follows blue's unless it is given too."""
    parts, whole = dict(plan), maps.our_plan(map_id) | plan
    for blue, green in maps.mirrored_parts(map_id):
        if blue in plan:
            parts[green] = whole[green]
            if whole[green] == maps.turned(plan[blue]):
                del parts[green]
    # The order of corners is kept, so that a seed gives the same battle from a file and from its link.
    return {
        part: [bounds([shape]) if shape == box(*bounds([shape])) else shape for shape in shapes]
        for part, shapes in parts.items()
    }


def _unit(chassis_id: str, changes: Mapping[str, Any]) -> dict[str, Any]:
    if "locations" not in changes:
        return dict(changes)
    ours = profiles.unit_figures(chassis_id)["locations"]
    locations = {name: _differing(asdict(each), asdict(ours[name])) for name, each in changes["locations"].items()}
    return {**changes, "locations": {name: figures for name, figures in locations.items() if figures}}


def _weapon(weapon_id: str, changes: Mapping[str, Any]) -> dict[str, Any]:
    arm = profiles.arms_of(weapon_id.partition("/")[0])[weapon_id]
    return _differing(profiles.weapon_figures(replace(arm, **changes)), profiles.weapon_figures(arm))


def written_shape(shape: Polygon) -> Any:
    return bounds([shape]) if is_box([shape]) else shape


def _lines(data: Mapping[str, Any]) -> Iterator[str]:
    sections: dict[str, Mapping[str, Any]] = {}
    for key, value in data.items():
        if key in _HEADED_BY_ID:
            sections |= {f'{key}."{id_}"': section for id_, section in value.items()}
        elif isinstance(value, dict):
            sections[key] = value
        elif isinstance(value, list):
            yield from (f"{key} = [", *(f"    {toml_value(row)}," for row in value), "]")
        else:
            yield f"{key} = {toml_value(value)}"
    for heading, section in sections.items():
        yield f"\n[{heading}]"
        yield from (f"{key} = {toml_value(value, key)}" for key, value in section.items())


def toml_value(value: Any, key: str = "") -> str:
    if is_dataclass(value) and not isinstance(value, type):
        value = asdict(value)
    if value is None:
        return "{}"
    if isinstance(value, dict):
        if key == "traits":
            value = {name: level if name in _VALUED_TRAITS else True for name, level in value.items()}
        pairs = ", ".join(f"{name} = {toml_value(item, name)}" for name, item in value.items() if item is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "")  # TOML has no place for DEL
