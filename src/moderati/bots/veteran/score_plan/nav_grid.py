"""The table as a grid for one kind of walker, with the Speed that it takes to reach any part of it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import dist, inf
from typing import NamedTuple

from moderati.battlefield.ground import Ground, ground_of
from moderati.bots.manoeuvre.route import lasting
from moderati.engine.table import Area, Point, Table
from moderati.engine.units import Titan, Unit
from moderati.geometry.distance_field import CELL, Floor
from moderati.geometry.gaps import Shape, gap, point_gap
from moderati.geometry.outline import Outline
from moderati.geometry.oval import Oval
from moderati.geometry.plane import bearing
from moderati.geometry.region import region

NO_WAY = 200.0
_KNIGHT = 1.5  # inches; a Banner needs about as much room as a Warhound
_LOOK_AHEAD = 4  # cells along the way by which a heading is taken
_MARGIN = 0.2
_ELBOW_ROOM, _SQUEEZE = 0.3, 0.5  # so near a wall, an inch costs so much more

Cells = frozenset[int]
Model = tuple[float, float, float, float]
"""The x, y and radius of a model that is in the way, and what an inch through it costs on top."""


class Site:
    """Ground that scores: within `reach` of the area. Make one with `site_at`, which caches it and its trails."""

    def __init__(self, area: Area, reach: float = 0, *, by_centre: bool = False) -> None:
        """With `by_centre`, the middle of a base must be there, not just its edge."""
        self.name, self.reach, self.by_centre = area.name, reach, by_centre
        self.outlines = region(area.shapes).outlines

    def holds(self, bases: Sequence[Oval]) -> bool:
        shapes: Sequence[Shape] = bases
        if self.by_centre:
            shapes = [Oval(sum(b.x for b in bases) / len(bases), sum(b.y for b in bases) / len(bases))]
        return any(gap(shape, outline) <= self.reach for shape in shapes for outline in self.outlines)


site_at = lru_cache(maxsize=256)(Site)


class Trail:
    """The shortest paths from every cell to a set of goal cells."""

    def __init__(self, grid: "NavGrid", goal: Cells, crowd: Mapping[int, float] | None = None) -> None:
        """`crowd` is what each inch of a cell costs on top, because a model stands there."""
        self._grid, self._goal, crowd = grid, goal, crowd or {}
        self._inches = inches = [inf] * len(grid.steps)
        self._next, self._end = list(range(len(inches))), list(range(len(inches)))
        self._nearest: dict[tuple[Point, ...], Point] = {}
        front = [(0.0, cell) for cell in sorted(goal)]
        for cell in goal:
            inches[cell] = 0.0
        while front:
            here, cell = heappop(front)
            if here > inches[cell]:
                continue
            here += crowd.get(cell, 0.0) * CELL
            for other, cost in grid.steps[cell]:
                if here + cost < inches[other]:
                    inches[other], self._next[other], self._end[other] = here + cost, cell, self._end[cell]
                    heappush(front, (here + cost, other))

    def through(self, models: tuple[Model, ...]) -> "Trail":
        """The same trail, going round these models where there is room."""
        return _through(self, models) if models else self

    def path(self, x: float, y: float, inches: float) -> list[Point]:
        """The first so many inches of the way from here."""
        cells = [self._start(x, y)]
        while len(cells) * CELL < inches and self._next[cells[-1]] != cells[-1]:
            cells.append(self._next[cells[-1]])
        return [self._grid.middles[cell] for cell in cells[1:]]

    def inches(self, x: float, y: float) -> float:
        """The Speed that the way from here takes."""
        return min(NO_WAY, sum(self._inches[cell] * weight for cell, weight in self._grid.around(x, y)))

    def nearest(self, spots: tuple[Point, ...]) -> Point:
        """The spot from which the way is shortest."""
        if spots not in self._nearest:
            self._nearest[spots] = min(spots, key=lambda spot: self.inches(*spot))
        return self._nearest[spots]

    def _start(self, x: float, y: float) -> int:
        return max(self._grid.around(x, y), key=lambda each: each[1])[0]

    def end(self, x: float, y: float) -> Point:
        """Where the way from here arrives."""
        return self._grid.middles[self._end[self._start(x, y)]]

    def heading(self, x: float, y: float) -> float:
        cell, middles = self._start(x, y), self._grid.middles
        if self._inches[cell] <= 1.09 * dist(middles[cell], middles[self._end[cell]]):
            cell = self._end[cell]  # nothing is in the way: the grid's own steps add up to 8%
        for _ in range(_LOOK_AHEAD):
            cell = self._next[cell]
        return bearing(x, y, *middles[cell])


@lru_cache(maxsize=64)
def _through(trail: Trail, models: tuple[Model, ...]) -> Trail:
    return Trail(trail._grid, trail._goal, trail._grid.crowd(models))


class Region(NamedTuple):
    """A stretch of ground that lies in the same sites throughout."""

    sites: tuple[Site, ...]
    trail: Trail


class NavGrid:
    """It goes round Blocking and Deadly terrain, counts Difficult ground double for a Titan, and ignores models."""

    def __init__(self, ground: Ground, width: float, depth: float, base: tuple[float, float], titan: bool) -> None:
        across, along = base
        self._radius = (across + along) / 2
        walls = [piece.shape for piece in ground.forbidden]
        self._floor = floor = Floor(width, depth, across + _MARGIN / 2, walls)
        self.middles = [((i + 0.5) * CELL, (j + 0.5) * CELL) for j in range(floor.rows) for i in range(floor.columns)]
        self._sides = [[cell + step for step in floor.steps[joins]] for cell, joins in enumerate(floor.joins)]
        self._open = [cell for cell, joins in enumerate(floor.joins) if joins] or [0]
        rough = [piece.shape for piece in ground.active if titan and piece.kind in ("difficult", "dangerous")]
        slow, tight = self._near(rough, self._radius), self._near(walls, across + _ELBOW_ROOM)
        tolls = [1 + (cell in slow) + _SQUEEZE * (cell in tight) for cell in range(len(floor.joins))]
        self.steps = [self._steps_from(cell, tolls) for cell in range(len(floor.joins))]
        self._around: dict[Point, list[tuple[int, float]]] = {}
        self._sites: dict[Site, Cells] = {}
        self._trails: dict[Cells, Trail] = {}
        self._regions: dict[tuple[Site, ...], list[Region]] = {}

    def _near(self, shapes: Iterable[Outline], inches: float) -> Cells:
        near = set()
        for shape in shapes:
            x0, y0, x1, y1 = shape.box
            for cell in self._open:
                x, y = self.middles[cell]
                if x0 - inches <= x <= x1 + inches and y0 - inches <= y <= y1 + inches:
                    near.update([cell] if point_gap(x, y, shape) <= inches else [])
        return frozenset(near)

    def _steps_from(self, cell: int, tolls: Sequence[float]) -> list[tuple[int, float]]:
        joins = self._sides
        beyond = [corner for side in joins[cell] for corner in joins[side] if corner != cell]
        corners = [corner for corner in dict.fromkeys(beyond) if beyond.count(corner) == 2]
        lengths = [(side, CELL) for side in joins[cell]] + [(corner, CELL * 2**0.5) for corner in corners]
        return [(other, inches * (tolls[cell] + tolls[other]) / 2) for other, inches in lengths]

    def around(self, x: float, y: float) -> list[tuple[int, float]]:
        """The open cells beside a point, each with its weight for interpolating there."""
        if (found := self._around.get((x, y))) is None:
            floor = self._floor
            (column, east), (row, north) = divmod(x / CELL - 0.5, 1), divmod(y / CELL - 0.5, 1)
            corners = [
                (int(j * floor.columns + i), share * part + 1e-6)
                for i, share in ((column, 1 - east), (column + 1, east))
                for j, part in ((row, 1 - north), (row + 1, north))
                if 0 <= i < floor.columns and 0 <= j < floor.rows and floor.joins[int(j * floor.columns + i)]
            ] or [(min(self._open, key=lambda cell: dist(self.middles[cell], (x, y))), 1.0)]
            whole = sum(share for _, share in corners)
            if len(self._around) > 4000:
                self._around.clear()
            found = self._around[x, y] = [(cell, share / whole) for cell, share in corners]
        return found

    def crowd(self, models: Iterable[Model]) -> dict[int, float]:
        floor, tolls = self._floor, dict[int, float]()
        for x, y, radius, toll in models:
            reach = radius + self._radius
            for row in range(max(0, int((y - reach) / CELL)), min(floor.rows, int((y + reach) / CELL) + 1)):
                for column in range(max(0, int((x - reach) / CELL)), min(floor.columns, int((x + reach) / CELL) + 1)):
                    if dist(self.middles[cell := row * floor.columns + column], (x, y)) < reach - _ELBOW_ROOM:
                        tolls[cell] = max(toll, tolls.get(cell, 0.0))
        return tolls

    def _cells(self, site: Site) -> Cells:
        if site not in self._sites:
            reach = site.reach if site.by_centre else site.reach + self._radius - _MARGIN
            self._sites[site] = self._near(site.outlines, reach)
        return self._sites[site]

    def _trail(self, goal: Cells) -> Trail:
        if goal not in self._trails:
            self._trails[goal] = Trail(self, goal)
        return self._trails[goal]

    def trail_to(self, site: Site) -> Trail:
        return self._trail(self._cells(site))

    def regions(self, sites: tuple[Site, ...]) -> list[Region]:
        """The table, cut up by the edges of these sites."""
        if sites not in self._regions:
            areas = [(site, self._cells(site)) for site in sites]
            parts: dict[tuple[Site, ...], list[int]] = {}
            for cell in self._open:
                parts.setdefault(tuple(site for site, cells in areas if cell in cells), []).append(cell)
            self._regions[sites] = [Region(key, self._trail(frozenset(cells))) for key, cells in parts.items()]
        return self._regions[sites]


def grid_for(table: Table, unit: Unit) -> NavGrid:
    titan = isinstance(unit, Titan)
    base = unit.chassis.base_radii if titan else (_KNIGHT, _KNIGHT)
    return _grid(ground_of(lasting(ground_of(table.terrain))), table.width, table.depth, base, titan)


_grid = lru_cache(maxsize=16)(NavGrid)
