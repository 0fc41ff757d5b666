"""Fair, playable terrain for any table."""

from collections.abc import Sequence
from random import Random

from moderati.engine.table import MOST_PIECES, Area, Table, Terrain, box
from moderati.errors import ModeratiError, UnknownIdError
from moderati.geometry.cover import box_gap, grown
from moderati.geometry.outline import Outline
from moderati.geometry.plane import Box
from moderati.scenarios.terrain.hive import lots, street_plan
from moderati.scenarios.terrain.kits import STYLES, Kit, Namer, Style, footprint, tidy, turned
from moderati.scenarios.terrain.plot import Plot

__all__ = ["MOST_DENSITY", "generate_terrain"]

MODERATE, DENSE = 0.2, 0.3
MOST_DENSITY = 0.5

_STANDING_SHARE = 0.8  # of the cover; the rest is low ground
_MOST_DANGERS = 2
_MOST_DRAFTS = 3
_FAIR_SHORTFALL = 0.12
_TRIES = 150  # at each stage, on a 48" table
_CLOSE_ENOUGH = 6  # square inches


def generate_terrain(
    table: Table,
    seed: int | str,
    *,
    density: float = MODERATE,
    style: str = "mixed",
    keep_clear: Sequence[Area] = (),
    within: Area | None = None,
) -> tuple[Terrain, ...]:
    """New pieces for a table, the same for the same seed.

    They cover `density` of the usable ground, or as much as leaves the table playable. That ground is `within`, or
    the whole table, less `keep_clear` and the terrain already there. If it looks the same from both sides, so will
    the pieces. The hive style adds its roads and plazas as pieces of the kind `clear`.
    """
    if style not in STYLES:
        raise UnknownIdError("terrain style", style, STYLES)
    if not 0 <= density <= MOST_DENSITY:
        raise ModeratiError(f"Terrain density is a share of the table from 0 to {MOST_DENSITY}, not {density:g}.")
    luck, drafts = Random(seed), list[_Builder]()
    while len(drafts) < _MOST_DRAFTS and not (drafts and drafts[-1].shortfall < _FAIR_SHORTFALL):
        drafts.append(
            builder := _Builder(table, Plot(table, density, keep_clear, within), luck, STYLES[style], density)
        )
        if style == "hive" and density:
            builder.build_city()
        builder.scatter()
    return tuple(min(drafts, key=lambda draft: draft.shortfall).pieces)


class _Builder:
    def __init__(self, table: Table, plot: Plot, luck: Random, style: Style, density: float) -> None:
        self._table, self._plot, self._luck, self._style = table, plot, luck, style
        self._namer = Namer(table)
        self._wanted = self._left = density * plot.usable
        self._size = 0.95 + 1.5 * density  # a dense table has larger pieces, not a clutter of small ones
        self._copies = 2 if plot.symmetric else 1
        self.pieces: list[Terrain] = []

    @property
    def shortfall(self) -> float:
        """The share of the cover wanted that found no room."""
        return self._left / self._wanted if self._wanted else 0

    def scatter(self) -> None:
        """Large buildings first, then smaller ones in the gaps, then low ground for whatever is still wanted."""
        low_share = (1 - _STANDING_SHARE) * self._wanted
        standing, low = self._style
        stages = ((standing, 1, low_share), (standing, 0.7, low_share), (low, 1, 0), (low, 0.7, 0), (standing, 0.5, 0))
        for kits, size, until in stages:
            for _ in range(round(_TRIES * max(1, self._plot.usable / 48**2)) * 2 // self._copies):
                if self._left < until + _CLOSE_ENOUGH:
                    break
                kit = kits[int(self._luck.random() * len(kits))]
                if lot := self._lot(kit, size * self._size):
                    self._build(kit, lot)

    def _lot(self, kit: Kit, size: float) -> Box | None:
        luck, (x0, y0, x1, y1) = self._luck, self._plot.bounds
        length = luck.uniform(*kit.length) * size
        breadth = luck.uniform(*kit.breadth) * size if kit.breadth else length
        if luck.random() < 0.5:
            length, breadth = breadth, length
        if length > x1 - x0 or breadth > y1 - y0:
            return None
        x, y = luck.uniform(x0, x1 - length), luck.uniform(y0, y1 - breadth)
        return x, y, x + length, y + breadth

    def _build(self, kit: Kit, lot: Box) -> None:
        too_big = 0.8 * (lot[2] - lot[0]) * (lot[3] - lot[1]) * self._copies > self._left + 2 * _CLOSE_ENOUGH
        full = len(self._table.terrain) + len(self.pieces) + self._copies > MOST_PIECES
        surfeit = kit.kind == "dangerous" and sum(piece.kind == kit.kind for piece in self.pieces) >= _MOST_DANGERS
        if too_big or full or surfeit or not self._plot.claim(lot, blocking=kit.kind == "blocking"):
            return
        shape = footprint(kit, lot, self._luck)
        height = round(2 * self._luck.uniform(*kit.height)) / 2
        for each in (shape, turned(self._table, shape))[: self._copies]:
            self.pieces.append(self._namer.piece(kit.name, kit.kind, each, kit.style, height))
        self._left -= Outline(shape).area * self._copies

    def build_city(self) -> None:
        table, luck = self._table, self._luck
        plan = street_plan(table, luck)
        middle = (table.width / 2, table.depth / 2, table.width / 2, table.depth / 2)
        for road in plan.roads:
            self._pave("Road", road)
        plaza = grown(middle, 4.5)
        self._pave("Plaza", plaza)
        # Building outwards from the middle puts the cover where the fighting is.
        blocks = sorted(plan.blocks, key=lambda block: box_gap(block, middle) + luck.uniform(0, 8))
        for block in blocks:
            for lot in sorted(lots(block, luck), key=lambda lot: -box_gap(lot, middle)):
                kit = luck.choice(self._style.standing)
                if self._left > _CLOSE_ENOUGH:
                    self._build(kit, _set_back(lot, plaza))

    def _pave(self, name: str, lot: Box) -> None:
        """Keep a lot open, and mark it where nothing else lies on it."""
        self._plot.reserve(lot)
        if self._plot.is_open(lot):
            self.pieces.append(self._namer.piece(name, "clear", tidy(box(*lot)), name.lower()))


def _set_back(lot: Box, plaza: Box) -> Box:
    """The largest part of a lot that is off the plaza, unless that is too thin to build on."""
    if box_gap(lot, plaza):
        return lot
    x0, y0, x1, y1 = lot
    parts = [(x0, y0, plaza[0], y1), (plaza[2], y0, x1, y1), (x0, y0, x1, plaza[1]), (x0, plaza[3], x1, y1)]
    parts = [part for part in parts if min(part[2] - part[0], part[3] - part[1]) > 2]
    return max(parts, key=lambda part: (part[2] - part[0]) * (part[3] - part[1]), default=lot)
