"""The street plan of a hive city, which looks the same from either side of the table."""

from random import Random
from typing import NamedTuple

from moderati.engine.table import Table
from moderati.geometry.plane import Box
from moderati.scenarios.terrain.plot import STREET

Band = tuple[float, float]

_ROAD = STREET + 0.2
_ALLEY = 0.5


class StreetPlan(NamedTuple):
    roads: list[Box]
    blocks: list[Box]


def _bands(length: float, pitch: float, luck: Random) -> list[Band]:
    """The stretches between roads along one axis."""
    count = max(2, round((length + _ROAD) / pitch))
    weights = [luck.uniform(0.9, 1.1) for _ in range(count)]
    weights = [weights[min(index, count - 1 - index)] for index in range(count)]
    scale = max(0.0, length - _ROAD * (count - 1)) / sum(weights)
    bands, start = [], 0.0
    for weight in weights:
        bands.append((round(start, 2), round(start + weight * scale, 2)))
        start += weight * scale + _ROAD
    return bands


def street_plan(table: Table, luck: Random) -> StreetPlan:
    across, along = luck.choice(((14, 17), (17, 14), (17, 17)))
    columns, rows = _bands(table.width, across, luck), _bands(table.depth, along, luck)
    roads = [(x1, 0.0, x1 + _ROAD, table.depth) for _, x1 in columns[:-1] if x1 + _ROAD < table.width]
    roads += [(0.0, y1, table.width, y1 + _ROAD) for _, y1 in rows[:-1] if y1 + _ROAD < table.depth]
    return StreetPlan(roads, [(x0, y0, x1, y1) for x0, x1 in columns for y0, y1 in rows])


def lots(block: Box, luck: Random) -> list[Box]:
    """A block, divided by alleys into lots of a building's size."""
    x0, y0, x1, y1 = block
    if max(x1 - x0, y1 - y0) < luck.uniform(7, 9):
        return [block] if min(x1 - x0, y1 - y0) > 1 else []
    share = luck.uniform(0.4, 0.6)
    if x1 - x0 > y1 - y0:
        cut = x0 + (x1 - x0) * share
        return lots((x0, y0, cut - _ALLEY / 2, y1), luck) + lots((cut + _ALLEY / 2, y0, x1, y1), luck)
    cut = y0 + (y1 - y0) * share
    return lots((x0, y0, x1, cut - _ALLEY / 2), luck) + lots((x0, cut + _ALLEY / 2, x1, y1), luck)
