"""The deployment maps of Open Engine War: each side's zone and edge. House rules may redraw any of them."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from moderati.engine.table import Area, Polygon, Table
from moderati.errors import UnknownIdError
from moderati.scenarios.initial_state import plain_table
from moderati.scenarios.missions.maps import polygon


@dataclass(frozen=True, slots=True, kw_only=True)
class MapPlan:
    """A map as we reconstructed it."""

    id: str
    name: str
    summary: str
    blue: tuple[Polygon, ...]


@cache
def map_plans() -> dict[str, MapPlan]:
    text = files("moderati.scenarios").joinpath("maps.toml").read_text(encoding="utf-8")
    return {
        key: MapPlan(id=key, name=plan["name"], summary=plan["summary"], blue=tuple(map(polygon, plan["blue"])))
        for key, plan in tomllib.loads(text).items()
    }


def map_table(map_id: str, *, on_screen: bool = True) -> Table:
    """A bare table with a map's zones and edges."""
    if map_id not in map_plans():
        raise UnknownIdError("map", map_id, map_plans())
    table, blue = plain_table(on_screen=on_screen), map_plans()[map_id].blue
    green = tuple(tuple((table.width - x, table.depth - y) for x, y in shape) for shape in blue)
    table.zones = {"blue": Area("blue's zone", blue), "green": Area("green's zone", green)}
    return table
