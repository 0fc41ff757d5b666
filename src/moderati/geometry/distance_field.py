"""Distances round obstacles for a disc, by fast marching on a coarse grid."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from math import atan2, ceil, cos, floor, hypot, inf, pi, sin, sqrt, tau

from moderati.geometry.gaps import point_gap
from moderati.geometry.outline import Outline
from moderati.geometry.plane import SLACK, Point

CELL = 1.5
_FINE = 6  # samples along a cell's side; cells are joined by their samples, so a tight street is not lost
_SAMPLE = CELL / _FINE
_CELL_BITS = (1 << _FINE) - 1
_SOUTH, _WEST, _EAST, _NORTH = 1, 2, 4, 8
_BEND = pi / 6 + 1e-6  # between the points of a rounded corner, which is then true to 3.5% of its radius

Cell = tuple[int, float, float]
"""A cell's number, and the x and y of its middle."""


class Floor:
    """Where the centre of a disc can go in a rectangle, as cells and the joins between them."""

    def __init__(self, width: float, depth: float, radius: float, obstacles: Sequence[Outline]) -> None:
        self.columns, self.rows = columns, rows = ceil(width / CELL), ceil(depth / CELL)
        free = _free_samples(width, depth, radius, obstacles, rows * _FINE + 1)
        self.joins = [0] * (columns * rows)  # for each cell, a bit for each way that leads from it
        ways = (-columns, -1, 1, columns)
        self.steps = [[step for bit, step in enumerate(ways) if joins >> bit & 1] for joins in range(16)]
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
                    if eastward >> shift + _FINE - 1 & 1:
                        self.joins[cell] |= _EAST
                        self.joins[cell + 1] |= _WEST
                    if northward >> shift & _CELL_BITS:
                        self.joins[cell] |= _NORTH
                        self.joins[cell + columns] |= _SOUTH
        self._ways_in: dict[tuple[int, int], list[Cell]] = {}

    def joined(self, columns: range, rows: range) -> list[Cell]:
        """The cells of a block that lead anywhere."""
        found, west, east = [], max(0, columns.start), min(self.columns, columns.stop)
        for row in range(max(0, rows.start), min(self.rows, rows.stop)):
            for column in range(west, east):
                if self.joins[cell := row * self.columns + column]:
                    found.append((cell, (column + 0.5) * CELL, (row + 0.5) * CELL))
        return found

    def ways_in(self, x: float, y: float) -> list[Cell]:
        """The nearest open cells to a point that is beside an obstacle, or in one."""
        column, row = key = int(x / CELL), int(y / CELL)
        if (found := self._ways_in.get(key)) is None:
            for reach in range(1, 8):
                if found := self.joined(range(column - reach, column + reach + 1), range(row - reach, row + reach + 1)):
                    break
            found = self._ways_in[key] = found or []
        return found


def _run(start: float, end: float) -> int:
    """A bit for each sample between two distances."""
    first, last = ceil(start / _SAMPLE - 0.5) if start > 0 else 0, floor(end / _SAMPLE - 0.5)
    return (1 << last + 1) - (1 << first) if last >= first else 0


def _free_samples(width: float, depth: float, radius: float, obstacles: Sequence[Outline], count: int) -> list[int]:
    whole, reach = _run(radius, width - radius), radius - SLACK
    lines = [whole if radius <= (index + 0.5) * _SAMPLE <= depth - radius else 0 for index in range(count)]
    for shape in obstacles:
        _block_off(lines, shape, reach)
    return lines


def _block_off(lines: list[int], shape: Outline, radius: float) -> None:
    """Clear the samples that are in a polygon or within `radius` of it."""
    # Each edge is moved outwards and the corners are rounded off. What that path winds round is blocked.
    crossings: dict[int, list[tuple[float, int]]] = {}
    path = _offset(shape.points, radius if shape.signed_area >= 0 else -radius)
    x0, y0 = path[-1]
    for x1, y1 in path:
        if y0 != y1:
            slope, way = (x1 - x0) / (y1 - y0), 1 if y1 < y0 else -1
            low, high = (y0, y1) if y0 < y1 else (y1, y0)
            for index in range(ceil(low / _SAMPLE - 0.5), ceil(high / _SAMPLE - 0.5)):
                crossings.setdefault(index, []).append((x0 + ((index + 0.5) * _SAMPLE - y0) * slope, way))
        x0, y0 = x1, y1
    for index, found in crossings.items():
        if 0 <= index < len(lines) and lines[index]:
            found.sort()
            winding, start = 0, 0.0
            for x, way in found:
                if not winding:
                    start = x
                winding += way
                if not winding:
                    lines[index] &= ~_run(start, x)


def _offset(points: Sequence[Point], outward: float) -> list[Point]:
    path: list[Point] = []
    corners = [point for index, point in enumerate(points) if point != points[index - 1]] or [points[0]]
    for index, (x, y) in enumerate(corners):
        (x0, y0), (x1, y1) = corners[index - 1], corners[(index + 1) % len(corners)]
        before, after = atan2(y - y0, x - x0), atan2(y1 - y, x1 - x)
        turn = (after - before + pi) % tau - pi if len(corners) > 2 else tau / len(corners)
        if turn * outward < 0:  # a hollow corner, where the path doubles back by way of the corner itself
            path += [(x + outward * sin(before), y - outward * cos(before)), (x, y)]
            path.append((x + outward * sin(after), y - outward * cos(after)))
            continue
        steps = ceil(abs(turn) / _BEND) or 1
        for step in range(steps + 1):
            angle = before + turn * step / steps
            path.append((x + outward * sin(angle), y - outward * cos(angle)))
    return path


class DistanceField:
    """The distance from any point to the nearest of some goals; infinite where there is no way."""

    def __init__(self, floor: Floor, goals: Sequence[Outline]) -> None:
        self._floor = floor
        self._distances = distances = [inf] * len(floor.joins)
        front = _seeds(floor, goals)
        heapify(front)
        across, along = distances.copy(), distances.copy()  # each cell's first settled neighbour on either axis
        joins, steps = floor.joins, floor.steps
        while front:
            here, cell = heappop(front)
            if distances[cell] < inf:
                continue
            distances[cell] = here
            for step in steps[joins[cell]]:
                if distances[other := cell + step] < inf:
                    continue
                mine, crosswise = (across, along) if -2 < step < 2 else (along, across)
                if mine[other] == inf:
                    mine[other] = here
                    if (lag := here - crosswise[other]) > -inf and lag < CELL:
                        heappush(front, (here + (sqrt(2 * CELL * CELL - lag * lag) - lag) / 2, other))
                    else:
                        heappush(front, (here + CELL, other))

    def __call__(self, x: float, y: float) -> float:
        columns, rows, distances = self._floor.columns, self._floor.rows, self._distances
        column, row = floor(east := x / CELL - 0.5), floor(north := y / CELL - 0.5)
        if 0 <= column < columns - 1 and 0 <= row < rows - 1:
            cell, east, north = row * columns + column, east - column, north - row
            a, b, c, d = distances[cell], distances[cell + 1], distances[cell + columns], distances[cell + columns + 1]
            if a + b + c + d < inf:
                return (a + (b - a) * east) * (1.0 - north) + (c + (d - c) * east) * north
        least = inf
        for cell, cx, cy in self._floor.ways_in(x, y):
            if distances[cell] < least and (way := distances[cell] + hypot(cx - x, cy - y)) < least:
                least = way
        return least


def _between(low: float, high: float) -> range:
    """The columns or rows whose middles lie strictly between two distances."""
    return range(floor(low / CELL - 0.5) + 1, ceil(high / CELL - 0.5))


def _seeds(ground: Floor, goals: Sequence[Outline]) -> list[tuple[float, int]]:
    """The open cells that are in a goal or nearest to one, with their straight distances."""
    seeds = []
    for goal in goals:
        x0, y0, x1, y1 = goal.box
        for reach in (3 * CELL, 8 * CELL, (ground.columns + ground.rows) * CELL):
            if cells := ground.joined(_between(x0 - reach, x1 + reach), _between(y0 - reach, y1 + reach)):
                near = [(point_gap(x, y, goal), cell) for cell, x, y in cells]
                limit = min(near)[0] + 1.5 * CELL
                seeds += [seed for seed in near if seed[0] <= limit]
                break
    return seeds
