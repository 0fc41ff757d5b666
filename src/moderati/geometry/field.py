"""Distances round obstacles for a disc, by fast marching on a coarse grid."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from math import ceil, floor, hypot, inf, sqrt

from moderati.geometry.gaps import point_gap
from moderati.geometry.outline import Outline
from moderati.geometry.oval import Oval
from moderati.geometry.sweeps import spans

CELL = 1.5
_FINE = 6  # samples along a cell's side; cells are joined by their samples, so a tight street is not lost
_SAMPLE = CELL / _FINE
_CELL_BITS = (1 << _FINE) - 1


class Floor:
    """Where the centre of a disc can go in a rectangle, as cells and the joins between them."""

    def __init__(self, width: float, depth: float, radius: float, obstacles: Sequence[Outline]) -> None:
        self.columns, self.rows = columns, rows = ceil(width / CELL), ceil(depth / CELL)
        free = _free_samples(width, depth, radius, obstacles, rows * _FINE + 1)
        self.open: list[int] = []
        self.joins: list[list[int]] = [[] for _ in range(columns * rows)]
        for row in range(rows):
            lines = free[row * _FINE : (row + 1) * _FINE]
            anywhere = eastward = 0
            for line in lines:
                anywhere |= line
                eastward |= line & line >> 1
            northward = lines[-1] & free[(row + 1) * _FINE]
            for column in range(columns):
                cell, shift = row * columns + column, column * _FINE
                if anywhere >> shift & _CELL_BITS:
                    self.open.append(cell)
                    if eastward >> shift + _FINE - 1 & 1:
                        self._join(cell, cell + 1)
                    if northward >> shift & _CELL_BITS:
                        self._join(cell, cell + columns)

    def _join(self, cell: int, other: int) -> None:
        self.joins[cell].append(other)
        self.joins[other].append(cell)

    def middle(self, cell: int) -> tuple[float, float]:
        return (cell % self.columns + 0.5) * CELL, (cell // self.columns + 0.5) * CELL


def _run(start: float, end: float) -> int:
    """A bit for each sample between two distances."""
    first, last = max(0, ceil(start / _SAMPLE - 0.5)), floor(end / _SAMPLE - 0.5)
    return (1 << last + 1) - (1 << first) if last >= first else 0


def _free_samples(width: float, depth: float, radius: float, obstacles: Sequence[Outline], count: int) -> list[int]:
    whole = _run(radius, width - radius)
    lines = []
    for index in range(count):
        y = (index + 0.5) * _SAMPLE
        line = whole if radius <= y <= depth - radius else 0
        disc = Oval(0, y, radius)
        for shape in obstacles:
            if line and shape.box[1] - radius < y < shape.box[3] + radius:
                for start, end in spans(disc, 1, 0, shape):
                    line &= ~_run(start, end)
        lines.append(line)
    return lines


class Field:
    """The distance from any point to the nearest of some goals; infinite where there is no way."""

    def __init__(self, floor: Floor, goals: Sequence[Outline]) -> None:
        self._floor = floor
        self._distances = distances = [inf] * len(floor.joins)
        front = _seeds(floor, goals)
        heapify(front)
        across, along = distances.copy(), distances.copy()  # each cell's first settled neighbour on either axis
        joins = floor.joins
        while front:
            here, cell = heappop(front)
            if distances[cell] < inf:
                continue
            distances[cell] = here
            for other in joins[cell]:
                mine, crosswise = (across, along) if -2 < other - cell < 2 else (along, across)
                if distances[other] == inf == mine[other]:
                    mine[other] = here
                    if (lag := here - crosswise[other]) > -inf and lag < CELL:
                        heappush(front, (here + (sqrt(2 * CELL * CELL - lag * lag) - lag) / 2, other))
                    else:
                        heappush(front, (here + CELL, other))

    def __call__(self, x: float, y: float) -> float:
        columns, rows, distances = self._floor.columns, self._floor.rows, self._distances
        column, east = divmod(x / CELL - 0.5, 1)
        row, north = divmod(y / CELL - 0.5, 1)
        if 0 <= column < columns - 1 and 0 <= row < rows - 1:
            cell = int(row * columns + column)
            a, b, c, d = distances[cell], distances[cell + 1], distances[cell + columns], distances[cell + columns + 1]
            if a + b + c + d < inf:
                return (a + (b - a) * east) * (1 - north) + (c + (d - c) * east) * north
        return self._off_the_floor(x, y)

    def _off_the_floor(self, x: float, y: float) -> float:
        """Beside an obstacle, or in one: the way leads by the nearest open cells."""
        floor = self._floor
        column, row = int(x / CELL), int(y / CELL)
        for reach in range(1, 8):
            cells = [
                j * floor.columns + i
                for j in range(max(0, row - reach), min(floor.rows, row + reach + 1))
                for i in range(max(0, column - reach), min(floor.columns, column + reach + 1))
            ]
            if ways := [(cell, floor.middle(cell)) for cell in cells if floor.joins[cell]]:
                return min(self._distances[cell] + hypot(cx - x, cy - y) for cell, (cx, cy) in ways)
        return inf


def _seeds(floor: Floor, goals: Sequence[Outline]) -> list[tuple[float, int]]:
    """The open cells that are in a goal or nearest to one, with their straight distances."""
    seeds = []
    middles = [(cell, *floor.middle(cell)) for cell in floor.open if floor.joins[cell]]
    for goal in goals:
        x0, y0, x1, y1 = goal.box
        for reach in (3 * CELL, 8 * CELL, inf):
            near = [
                (point_gap(x, y, goal), cell)
                for cell, x, y in middles
                if x0 - reach < x < x1 + reach and y0 - reach < y < y1 + reach
            ]
            if near:
                limit = min(near)[0] + 1.5 * CELL
                seeds += [seed for seed in near if seed[0] <= limit]
                break
    return seeds
