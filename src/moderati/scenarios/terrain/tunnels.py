"""The walls of a battle underground."""

from collections.abc import Sequence
from itertools import pairwise
from math import floor
from random import Random

from moderati.engine.table import Polygon, Table, Terrain
from moderati.errors import ModeratiError
from moderati.scenarios.terrain.checks import (
    MOST_HEIGHT,
    WARLORD_WIDTH,
    count_routes,
    form_fault,
    intrudes,
    share_covered,
)
from moderati.scenarios.terrain.kits import Namer, tidy

LEAST_SHARE = 0.25
WALL_HEIGHT = MOST_HEIGHT  # nothing sees or steps over it
_PASSAGE = 5.4
_TRIES = 60

Side = list[tuple[float, float]]
"""One side of a tunnel: its x at each of some y, from blue's end to green's."""


def tunnel_fault(table: Table, pieces: Sequence[Terrain]) -> str:
    """Why these pieces, with any walls already there, do not make a table of tunnels; empty if they do."""
    if fault := form_fault(table, pieces):
        return fault
    for piece in pieces:
        if not is_wall(piece):
            return f'{piece.name} is no tunnel wall: a wall is permanent Blocking terrain, {WALL_HEIGHT}" high.'
        for zone in table.zones.values():
            if intrudes(piece, zone):
                return f"{piece.name} reaches into {zone.name}."
    share = share_covered(table, filter(is_wall, (*table.terrain, *pieces)))
    if share < LEAST_SHARE - 1e-9:
        return f"The walls must cover {LEAST_SHARE:.0%} of the table, and these cover {floor(share * 1000) / 10:g}%."
    if not count_routes(table, pieces, most=1):
        return f"A tunnel {WARLORD_WIDTH}\" wide, enough for a Warlord's base, must join the deployment zones."
    return ""


def is_wall(piece: Terrain) -> bool:
    return piece.kind == "blocking" and piece.permanent and piece.height >= WALL_HEIGHT


def generate_tunnels(table: Table, seed: int | str) -> tuple[Terrain, ...]:
    """Walls that fill the ground between the zones, but for winding tunnels and the passages that link them."""
    luck = Random(seed)
    depths = [[y for shape in zone.shapes for _, y in shape] for zone in table.zones.values()]
    low = min((max(ys) for ys in depths), default=table.depth / 4)
    high = max((min(ys) for ys in depths), default=table.depth * 3 / 4)
    fault = "the zones leave no ground between them."
    for attempt in range(_TRIES if high > low else 0):
        count = max(1, round(table.width / 16) - luck.randrange(2) - 3 * attempt // _TRIES)
        namer = Namer(table)
        walls = tuple(
            namer.piece("Tunnel wall", "blocking", shape, "wall", WALL_HEIGHT, permanent=True)
            for shape in _walls(table, low, high, count, luck)
        )
        if not (fault := tunnel_fault(table, walls)):
            return walls
    raise ModeratiError(f"There is no room for tunnels on this table: {fault}")


def _walls(table: Table, low: float, high: float, count: int, luck: Random) -> list[Polygon]:
    # Each figure is drawn once for a place and for its twin across the table's centre.
    ys = [low + (high - low) * share for share in (0, 0.15, 0.4, 0.6, 0.85, 1)]
    pitch = table.width / count
    bends = [[luck.uniform(-2, 2) for _ in range(3)] for _ in range(count)]
    widths = [luck.uniform(6, 6.6) if count > 2 else luck.uniform(7, 8.5) for _ in range(count)]
    sides: list[Side] = [[(0, y) for y in ys]]
    for index in range(count):
        twin = count - 1 - index
        middles = [
            pitch * (index + 0.5) + (bends[index][step // 2] - bends[twin][2 - step // 2]) / 1.5 for step in range(6)
        ]
        for half in (-widths[min(index, twin)] / 2, widths[min(index, twin)] / 2):
            sides.append([(x + half, y) for x, y in zip(middles, ys, strict=True)])
    sides.append([(table.width, y) for y in ys])
    shifts = [luck.uniform(-0.12, 0.12) * (high - low) for _ in range(count + 1)]
    walls = []
    for index, (left, right) in enumerate(zip(sides[::2], sides[1::2], strict=True)):
        passage = (low + high) / 2 + shifts[index] - shifts[count - index]
        cut = [(low, passage - _PASSAGE / 2), (passage + _PASSAGE / 2, high)]
        for start, end in cut if 0 < index < count and high - low > 3 * _PASSAGE else [(low, high)]:
            walls.append(tidy((*_stretch(right, start, end), *reversed(_stretch(left, start, end)))))
    return walls


def _stretch(side: Side, start: float, end: float) -> Side:
    def at(y: float) -> tuple[float, float]:
        (x0, y0), (x1, y1) = next((pair for pair in pairwise(side) if y <= pair[1][1]), side[-2:])
        return x0 + (x1 - x0) * (y - y0) / (y1 - y0), y

    straight = all(x == side[0][0] for x, _ in side)
    return [at(start), *(point for point in side if start + 0.05 < point[1] < end - 0.05 and not straight), at(end)]
