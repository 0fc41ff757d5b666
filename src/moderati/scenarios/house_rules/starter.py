"""Writes the starting file: every setting at our own value, switched off by a `#`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from textwrap import wrap
from typing import Any

from moderati.armoury import catalogue
from moderati.rules.default_tables import provisional_text
from moderati.scenarios.briefing import MAPS
from moderati.scenarios.house_rules import maps, profiles
from moderati.scenarios.house_rules.reader import USUAL_LENGTHS
from moderati.scenarios.house_rules.tables import RESULT_TABLES, SCENARIO_FIGURES, SCENARIO_SWITCHES, results_of
from moderati.scenarios.house_rules.writer import toml_value, written_shape
from moderati.scenarios.missions.index import MISSIONS
from moderati.scenarios.missions.maps import Plan

_HEAD = """\
# House rules for Moderati.
#
# Every setting below shows our own value, and is switched off. To change one, delete the # that touches it (on every
# line, for a table of several rows) and type your value. Then:
#
#   moderati house-rules FILE            checks the file, and lists what it changes
#   moderati battle --house-rules FILE   plays by it
#
# A table is replaced whole. A row lasts from its `roll` up to the next row's. It may have `hits` (a number or dice),
# `strength` (0 for the Titan's Scale), `distance` (inches moved) and `reach` (inches for each point of Scale).
"""
_MAPS = """\
# Every map is RECONSTRUCTED from its printed measures. The table is 48" by 48"; x runs along blue's edge, and y away
# from it. A shape is a box [x0, y0, x1, y1], or a list of corners [[x, y], ...]. An edge is a line [[x, y], [x, y]].
# Where the sides are alike, give only blue's zone or edge, and green's is that turned half round."""
_UNITS = """\
# Units and weapons. `moderati house-rules --unit ID` prints this part for any Titan or Banner. A unit's cost in a list
# moves by as much as you move the points here. A weapon's `traits` are replaced whole."""
_NOTES = {
    "confined-tunnels-roll": "your own D6 for Confined Tunnels; 0 leaves it to the draw",
    "terrain-armour-industrial": "for Destroying Terrain, by the style of the piece",
    "forge-fane-draw-band": "holding the fane with 50% up to 66% destroyed is a draw",
    "void_shields": "the save at each hole; 0 is X",
    "structure": "the Armour roll bonus at each hole",
    "ion_shields": "against Strength 1-6, 7, 8, 9 and 10+; 0 is no save",
    "disabled": "the Armour roll that disables it",
    "heavy_detonation": "the roll for a Strength 9 detonation; 0 is 4 more than `disabled`",
    "needs_draining": "the traits that work only if the reactor is pushed",
}


def starting_file(chassis_ids: Iterable[str] = ("warhound",)) -> str:
    lines = [_HEAD.rstrip()]
    for table in RESULT_TABLES:
        lines += [
            f"# The results of {table}:",
            *wrap(
                ", ".join(results_of(table)),
                110,
                initial_indent="#   ",
                subsequent_indent="#   ",
                break_on_hyphens=False,
            ),
        ]
    lines += ["", *_provisional(), "", "[rounds]", *_settings(USUAL_LENGTHS), "", _MAPS]
    for map_id in (*MAPS, *MISSIONS):
        lines += _map(map_id, maps.our_plan(map_id))
    return "\n".join([*lines, "", _UNITS, *map(unit_section, chassis_ids)]).rstrip() + "\n"


def unit_section(chassis_id: str) -> str:
    figures = profiles.unit_figures(chassis_id)
    locations = figures.pop("locations", {})
    lines = ["", f"[units.{chassis_id}]", *_settings(figures, catalogue.chassis(chassis_id).estimated)]
    for name, location in locations.items():
        lines += ["", f"[units.{chassis_id}.locations.{name}]", *_settings(asdict(location))]
    for weapon_id, arm in profiles.arms_of(chassis_id).items():
        given = {key: value for key, value in profiles.weapon_figures(arm).items() if value not in (None, ())}
        lines += ["", f'[weapons."{weapon_id}"]', *_settings(given, getattr(arm, "estimated", ()))]
    return "\n".join(lines)


def _provisional() -> Iterator[str]:
    extras: dict[str, Mapping[str, Any]] = {"[figures]": SCENARIO_FIGURES, "[switches]": SCENARIO_SWITCHES}
    for line in provisional_text().splitlines():
        yield line if not line or line[0] in "#[" else f"#{line.lstrip()}"
        yield from _settings(extras.get(line, {}))


def _map(map_id: str, plan: Plan) -> list[str]:
    written = {part: list(map(written_shape, shapes)) for part, shapes in plan.items()}
    return ["", f"[maps.{map_id}]", *_settings(written)]


def _settings(values: Mapping[str, Any], unconfirmed: Iterable[str] = ()) -> Iterator[str]:
    notes = _NOTES | dict.fromkeys(unconfirmed, "unconfirmed")
    for key, value in values.items():
        yield f"#{key} = {toml_value(value, key)}" + (f"  # {notes[key]}" if key in notes else "")
