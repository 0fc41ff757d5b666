"""The kinds of piece that each style of table is built from."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from moderati.engine.table import Polygon, Table, Terrain
from moderati.geometry.plane import Box

# Footprints are drawn in the unit square without trigonometry, whose last digits differ between platforms.


def _block(_: Random) -> Polygon:
    return (0, 0), (1, 0), (1, 1), (0, 1)


def _winged(luck: Random) -> Polygon:
    x, y = luck.uniform(0.5, 0.7), luck.uniform(0.5, 0.7)
    return (0, 0), (1, 0), (1, y), (x, y), (x, 1), (0, 1)


def _drum(_: Random) -> Polygon:
    return (0.3, 0), (0.7, 0), (1, 0.3), (1, 0.7), (0.7, 1), (0.3, 1), (0, 0.7), (0, 0.3)


def _ragged(luck: Random) -> Polygon:
    a, b, c, d = (luck.uniform(0.08, 0.4) for _ in range(4))
    e, f, g, h = (luck.uniform(0, 0.12) for _ in range(4))
    return (a, 0), (1 - b, e), (1, b), (1 - f, 1 - c), (1 - c, 1), (d, 1 - g), (0, 1 - d), (h, a)


class Kit(NamedTuple):
    name: str
    kind: str
    style: str
    footprint: Callable[[Random], Polygon]
    length: tuple[float, float]
    breadth: tuple[float, float] | None  # None: as broad as it is long
    height: tuple[float, float]


_URBAN = (
    Kit("Hab block", "blocking", "urban", _block, (4.5, 8), (3, 5), (3, 6)),
    Kit("Hab block", "blocking", "urban", _winged, (5, 8), (4.5, 7), (2.5, 5)),
    Kit("Spire", "blocking", "urban", _block, (3, 4.5), None, (6, 9)),
    Kit("Archive", "blocking", "urban", _block, (5, 7), (3.5, 5), (2, 3.5)),
)
_INDUSTRIAL = (
    Kit("Foundry", "blocking", "industrial", _block, (5.5, 9), (3.5, 5.5), (3, 5.5)),
    Kit("Refinery", "blocking", "industrial", _winged, (5, 8), (4.5, 6.5), (3, 6)),
    Kit("Silo", "blocking", "industrial", _drum, (3, 5), None, (3, 6.5)),
    Kit("Container stack", "blocking", "industrial", _block, (4, 6), (1.5, 2.5), (1, 2)),
)
_NATURAL = (
    Kit("Crag", "blocking", "rock", _ragged, (4.5, 8), (4, 6.5), (3, 6.5)),
    Kit("Ridge", "blocking", "rock", _ragged, (7, 11), (2.5, 4), (2, 3.5)),
    Kit("Forest", "blocking", "forest", _ragged, (5, 9), (4, 7), (2, 3.5)),
)
_RUBBLE = Kit("Rubble", "difficult", "urban", _ragged, (4, 7), (3, 5.5), (0.5, 0.5))
_SCRAP = Kit("Scrap field", "difficult", "industrial", _ragged, (4, 7), (3, 5.5), (0.5, 0.5))
_SUMP = Kit("Sump", "dangerous", "industrial", _drum, (3, 4.5), None, (0, 0))
_SCRUB = Kit("Scrub", "difficult", "forest", _ragged, (4.5, 8), (3.5, 6), (0.5, 0.5))
_CRATER = Kit("Crater", "difficult", "rock", _drum, (3.5, 5.5), None, (0, 0))
_VENTS = Kit("Steam vents", "dangerous", "rock", _ragged, (3.5, 5), (3, 4), (0, 0))


class Style(NamedTuple):
    standing: tuple[Kit, ...]
    low: tuple[Kit, ...]  # ground that can be crossed; a kit that is listed twice comes up twice as often


STYLES = {
    "mixed": Style(_URBAN + _INDUSTRIAL + _NATURAL, (_RUBBLE, _SCRAP, _SCRUB, _CRATER, _CRATER, _SUMP)),
    "urban": Style(_URBAN, (_RUBBLE, _RUBBLE, _CRATER)),
    "industrial": Style(_INDUSTRIAL, (_SCRAP, _SCRAP, _SCRAP, _CRATER, _SUMP)),
    "natural": Style(_NATURAL, (_SCRUB, _SCRUB, _SCRUB, _CRATER, _VENTS)),
    "hive": Style(_URBAN, (_RUBBLE,)),
}


def footprint(kit: Kit, box: Box, luck: Random) -> Polygon:
    """The kit's shape, mirrored at random and stretched over a box."""
    x0, y0, x1, y1 = box
    if luck.random() < 0.5:
        x0, x1 = x1, x0
    if luck.random() < 0.5:
        y0, y1 = y1, y0
    return tidy(tuple((x0 + (x1 - x0) * x, y0 + (y1 - y0) * y) for x, y in kit.footprint(luck)))


def tidy(shape: Polygon) -> Polygon:
    return tuple((round(x, 2) + 0.0, round(y, 2) + 0.0) for x, y in shape)


def turned(table: Table, shape: Polygon) -> Polygon:
    """A shape turned half round about the middle of the table."""
    return tidy(tuple((table.width - x, table.depth - y) for x, y in shape))


class Namer:
    """Numbers pieces by their name, passing over the ids that a table already has."""

    def __init__(self, table: Table) -> None:
        self._taken = {*table.markers, *table.poses, *(piece.id for piece in table.terrain)}

    def piece(
        self,
        name: str,
        kind: str,
        shape: Polygon,
        style: str,
        height: float = 0,
        *,
        permanent: bool = False,
        rule: str = "",
    ) -> Terrain:
        stem, number = name.lower().replace(" ", "-"), 1
        while (piece_id := f"{stem}-{number}") in self._taken:
            number += 1
        self._taken.add(piece_id)
        name = f"{name} {number}"
        return Terrain(
            id=piece_id, name=name, kind=kind, shape=shape, height=height, style=style, permanent=permanent, rule=rule
        )
