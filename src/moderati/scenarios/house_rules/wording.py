"""What house rules change, in sentences, and which of the changes bear on a game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, is_dataclass
from typing import Any

from moderati.armoury import catalogue
from moderati.armoury.force import BannerEntry, TitanEntry
from moderati.engine.dice import title
from moderati.engine.rule_tables import Row
from moderati.engine.table import Polygon
from moderati.rules.log_text import counted, listed
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.house_rules import profiles
from moderati.scenarios.house_rules.model import OPEN_ENGINE_WAR, HouseRules
from moderati.scenarios.house_rules.reader import USUAL_LENGTHS
from moderati.scenarios.house_rules.settings import name_of, part_name, setting
from moderati.scenarios.house_rules.tables import BANNED, RESULT_TABLES, our_tables
from moderati.scenarios.house_rules.writer import to_data
from moderati.scenarios.missions.maps import Plan
from moderati.scenarios.terrain.features import bounds, is_box

_KNIGHTS = "knights"
_PROFILE_WORDS = {
    "bs": "Ballistic Skill",
    "ws": "Weapon Skill",
    "base_mm": "base in mm",
    "leader_points": "points for the leader",
    "model_points": "points for each Knight",
    "structure_per_model": "Structure for each Knight",
    "min_models": "Knights",
    "at_short": "at Short range",
    "at_long": "at Long range",
    "disabled": "disabled on",
    "heavy_detonation": "heavy detonation on",
    "repair": "repaired on",
}


@dataclass(frozen=True, slots=True)
class Change:
    text: str
    needs: tuple[str, ...] = ()  # the ids of what must be in a game for this to bear on it
    forty_k: bool = False  # whether a Warhammer 40,000 Clash reads it too


def describe(rules: HouseRules) -> list[str]:
    """Every change."""
    return [change.text for change in _changes(rules)]


def describe_for(
    rules: HouseRules, briefing: Briefing, units: Iterable[TitanEntry | BannerEntry] | None = None
) -> list[str]:
    """The changes that bear on a Titanicus battle. Until its `units` are known, any profile may."""
    in_game = {briefing.mission or OPEN_ENGINE_WAR, briefing.map, *briefing.options}
    in_game |= {_KNIGHTS, *rules.units, *rules.weapons} if units is None else set(_fielded(units))
    in_game |= {key for key, on in rules.tables.switches.items() if on and in_game >= set(setting(key).needs)}
    if not briefing.rounds:
        in_game.add("usual-length")
    return [change.text for change in _changes(rules) if in_game >= set(change.needs)]


def describe_for_forty_k(rules: HouseRules) -> list[str]:
    return [change.text for change in _changes(rules) if change.forty_k]


def _fielded(units: Iterable[TitanEntry | BannerEntry]) -> Iterator[str]:
    for unit in units:
        chassis = unit.chassis.id
        yield chassis
        if isinstance(unit, TitanEntry):
            yield from (weapon.id for weapon in unit.weapons)
            yield from (f"{chassis}/{gun.id}" for gun in unit.chassis.built_in)
        else:
            yield _KNIGHTS
            yield from (weapon.id for knight in unit.knights for weapon in knight.weapons)
            yield from (f"{chassis}/{gun.id}" for knight in unit.knights for gun in knight.auto_attacks)


def _changes(rules: HouseRules) -> Iterator[Change]:
    data, tables, ours = to_data(rules), rules.tables, our_tables()
    for map_id, plan in rules.maps.items():
        yield Change(f"{name_of(map_id)} is redrawn. {map_text(plan)}", (map_id,))
    for id_, rounds in rules.lengths.items():
        text = f"{name_of(id_)} lasts {counted(rounds, 'round')}, not {USUAL_LENGTHS[id_]}."
        yield Change(text, (id_, "usual-length"))
    for name in [name for name in RESULT_TABLES if name in data]:
        yield Change(f"The {name_of(name)} table is replaced: {'; '.join(_bands(getattr(tables, name)))}.")
    if "fall" in data:
        yield Change(f"A falling Titan: {effect_text(tables.fall)}.")
    for key, on in data.get("switches", {}).items():
        label = setting(key).label
        yield Change(f"{label}." if on else f"Switched off: {label}.", setting(key).needs)
    for key, figure in data.get("figures", {}).items():
        about = setting(key)
        yield Change(f"{about.label}: {figure}, not {ours.figures[key]}.", about.needs, about.forty_k)
    for key, cost in data.get("stratagem_costs", {}).items():
        price = f"costs {counted(cost, 'Stratagem point')}, not {ours.stratagem_costs[key]}"
        yield Change(f"{name_of(key)} {'is banned' if cost == BANNED else price}.")
    for chassis_id, figures in rules.units.items():
        changed = _figures(figures, profiles.unit_figures(chassis_id))
        yield Change(f"{catalogue.chassis(chassis_id).name}: {'; '.join(changed)}.", (chassis_id,))
    for weapon_id, figures in data.get("weapons", {}).items():
        chassis = catalogue.chassis(weapon_id.partition("/")[0])
        arm = profiles.arms_of(chassis.id)[weapon_id]
        changed = _figures(figures, profiles.weapon_figures(arm))
        yield Change(f"{chassis.name}'s {arm.name}: {'; '.join(changed)}.", (weapon_id,))


def _bands(rows: Sequence[Row]) -> Iterator[str]:
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        last = following.roll - 1 if following else None
        rolls = f"{row.roll}+" if last is None else str(last) if last == row.roll else f"{row.roll}-{last}"
        yield f"{rolls} {title(row.result)}" + (f" ({effect})" if (effect := effect_text(row)) else "")


def effect_text(row: Row) -> str:
    strength = f"Strength {row.strength}" if row.strength else "its Scale in Strength"
    facts = [
        f"{row.hits} hit{'s' * (row.hits != '1')} at {strength}" if row.hits != "0" else "",
        f'moves {row.distance}"' if row.distance != "0" else "",
        f'reaches {row.reach:g}" for each point of Scale' if row.reach else "",
    ]
    return ", ".join(filter(None, facts))


def map_text(plan: Plan) -> str:
    """The size of each part of a map. Where it lies is left to the drawing."""
    return " ".join(f"{part_name(part)} is {listed(list(map(_size, shapes)))}." for part, shapes in plan.items())


def _size(shape: Polygon) -> str:
    x0, y0, x1, y1 = bounds([shape])
    if len(shape) == 2:
        side = {(True, True): "left", (True, False): "right", (False, True): "near", (False, False): "far"}
        return f'{x1 - x0 + y1 - y0:g}" of the {side[x0 == x1, (x0 if x0 == x1 else y0) == 0]} side'
    size = f'{x1 - x0:g}" wide by {y1 - y0:g}" deep'
    return size if is_box([shape]) else f"a shape of {len(shape)} corners, {size}"


def _figures(new: Mapping[str, Any], old: Mapping[str, Any], within: str = "") -> Iterator[str]:
    """Each figure of a profile that differs, down to those of one location."""
    for key, value in new.items():
        now, was = _plain(value), _plain(old[key])
        name = f"{within} {_word(key)}" if within and key != "locations" else _word(key)
        if key in ("locations", "armour", "head", "body", "legs"):
            yield from _figures(now, was, "" if key == "locations" else name)
        elif now != was:
            yield f"{name} {_value(now)}, not {_value(was)}"


def _word(key: str) -> str:
    return _PROFILE_WORDS.get(key) or key.replace("_", " ").title()


def _plain(value: Any) -> Any:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else value


def _value(value: Any) -> str:
    value = _plain(value)
    if isinstance(value, dict):
        parts = [
            title(_word(key)) + ("" if each == 1 and key != "min_models" else f" {_value(each)}")
            for key, each in value.items()
            if each
        ]
        return f"({', '.join(parts)})" if parts else "none"
    if isinstance(value, list | tuple):
        return "/".join(map(_value, value)) or "none"
    if isinstance(value, str):
        return value.replace("-", " ")
    return "none" if value is None else f"{value:g}"
