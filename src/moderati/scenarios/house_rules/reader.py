"""Reads a house-rules file. It refuses, with the key and the cause, whatever a battle could not use."""

from collections.abc import Iterator
from dataclasses import fields, replace
from functools import partial
from os import PathLike
from typing import Any

from moderati.armoury import catalogue
from moderati.errors import ModeratiError
from moderati.inputs.fields import Field
from moderati.inputs.files import parse_toml, read_text
from moderati.scenarios.briefing import MAPS, MOST_ROUNDS
from moderati.scenarios.house_rules import maps, profiles
from moderati.scenarios.house_rules.model import OPEN_ENGINE_WAR, HouseRules
from moderati.scenarios.house_rules.tables import our_tables, table_checks
from moderati.scenarios.house_rules.values import Check, HouseRulesError, table_of, whole
from moderati.scenarios.missions.index import MISSIONS

MAX_BYTES = 1024 * 1024
USUAL_LENGTHS = {OPEN_ENGINE_WAR: 5} | {mission.id: mission.rounds for mission in MISSIONS.values()}


def read_house_rules(path: str | PathLike[str]) -> HouseRules:
    return parse_house_rules(read_text(path, MAX_BYTES), str(path))


def parse_house_rules(text: str, place: str = "house rules") -> HouseRules:
    """`place` names the file in errors."""
    data = parse_toml(text, place, MAX_BYTES)
    try:
        rules = _house_rules(Field(data, ""))
    except ModeratiError as error:
        raise HouseRulesError(f"{place}: {error}") from None
    return replace(rules, text=text, changes=tuple(_changes(rules)))


def _house_rules(root: Field) -> HouseRules:
    tables = table_checks()
    sections: dict[str, Check[Any]] = {
        "name": lambda field: field.text() if field else "",
        "rounds": table_of(dict.fromkeys(USUAL_LENGTHS, whole(1, MOST_ROUNDS))),
        "maps": table_of({id_: partial(maps.read_map, id_) for id_ in (*MAPS, *MISSIONS)}),
        "units": table_of({id_: partial(profiles.read_unit, id_) for id_ in catalogue.CHASSIS_IDS}),
        "weapons": _weapons,
    }
    given = table_of(sections | tables)(root)
    return HouseRules(
        name=given.get("name", ""),
        maps=_changed(given.get("maps", {})),
        lengths={id_: rounds for id_, rounds in given.get("rounds", {}).items() if rounds != USUAL_LENGTHS[id_]},
        tables=replace(our_tables(), **{name: given[name] for name in tables if name in given}),
        units=_changed(given.get("units", {})),
        weapons=_changed(given.get("weapons", {})),
    )


def _weapons(field: Field) -> dict[str, Any]:
    arms = {id_: arm for chassis in catalogue.CHASSIS_IDS for id_, arm in profiles.arms_of(chassis).items()}
    return table_of({id_: partial(profiles.read_weapon, arm) for id_, arm in arms.items()})(field)


def _changed(found: dict[str, Any]) -> dict[str, Any]:
    return {id_: change for id_, change in found.items() if change}


def _changes(rules: HouseRules) -> Iterator[str]:
    ours = our_tables()
    for name in (each.name for each in fields(ours)):
        old, new = getattr(ours, name), getattr(rules.tables, name)
        if isinstance(new, dict):
            yield from (f"{name}.{key}" for key in new if new[key] != old[key])
        elif new != old:
            yield name
    yield from (f"rounds.{id_}" for id_ in rules.lengths)
    yield from (f"maps.{id_}" for id_ in rules.maps)
    yield from (f"units.{id_}.{key}" for id_, changes in rules.units.items() for key in changes)
    for id_, changes in rules.weapons.items():
        keys = dict.fromkeys(key.removeprefix("short_").removeprefix("long_") for key in changes)
        yield from (f'weapons."{id_}".{key}' for key in keys)
