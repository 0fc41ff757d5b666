"""The way from a unit to its goal."""

from collections.abc import Callable
from functools import lru_cache

from moderati.battlefield.ground import Ground
from moderati.battlefield.paths import walking_distance
from moderati.battlefield.scene import Scene
from moderati.battlefield.walking import TURN, Walker, turns_for
from moderati.bots.figure import Figure
from moderati.bots.objectives.assignments import nearest_to
from moderati.engine.table import Area, Point, Table, Terrain
from moderati.geometry.gaps import gap, point_gap
from moderati.geometry.oval import Oval
from moderati.geometry.plane import bearing, clamp, direction, heading, hypot, swing
from moderati.geometry.region import region
from moderati.geometry.sweeps import blocks

_GRID = 8  # a moving goal is rounded to this, so that its map of distances serves again
_SHARED = {1: 3.4, 2: 3.4, 3: 3.4, 4: 4.8, 5: 4.8}  # a Banner needs a Warhound's room; near widths share a map
_FIELD_ERROR = 1.0
_NO_WAY = 30.0
_VEERS = (0, 25, -25, 50, -50)  # degrees from the way onward


class GoalRoute:
    """Distances are straight unless terrain lies between the unit and the goal. They then go round it."""

    def __init__(
        self,
        table: Table,
        scene: Scene,
        figure: Figure,
        goal: Point | Area,
        reach: float,
        *,
        moving: bool = False,
        anywhere: bool = False,
    ) -> None:
        """A `moving` goal is mapped roughly. With `anywhere`, distances will be wanted far from the unit."""
        self.goal, self._reach, self._radius = goal, reach, figure.radius
        self._field: Callable[[float, float], float] | None = None
        self._mapped = goal
        self._detours: dict[Point, float] = {}
        self._headings: dict[Point, float] = {}
        width = 2 * figure.unit.chassis.base_radii[0]
        x, y = nearest_to(goal, figure.x, figure.y)
        length = hypot(x - figure.x, y - figure.y) - reach - figure.radius
        disc, (dx, dy) = Oval(figure.x, figure.y, width / 2), direction(figure.x, figure.y, x, y)
        obstacles = scene.ground.forbidden if length > 0 else ()
        if anywhere or any(blocks(disc, dx, dy, length, piece.shape) for piece in obstacles):
            if moving:
                self._mapped = _snapped(x, table.width), _snapped(y, table.depth)
            # It goes round even what it could step over: few strides are long enough to clear a whole piece.
            self._field = _field(scene.ground, table.width, table.depth, _SHARED.get(round(width), width), self._mapped)

    def winds(self, x: float, y: float) -> bool:
        return self._detour(x, y) > 0.5

    def gap(self, x: float, y: float) -> float:
        """From the edge of a base with its centre here."""
        gx, gy = nearest_to(self.goal, x, y)
        straight = hypot(gx - x, gy - y)
        if self._field is None or straight - self._radius <= self._reach:
            return straight - self._radius
        return straight - self._radius + self._detour(x, y)

    def _detour(self, x: float, y: float) -> float:
        if self._field is None:
            return 0.0
        if (detour := self._detours.get((x, y))) is None:
            gx, gy = nearest_to(self._mapped, x, y)
            detour = self._field(x, y) - hypot(gx - x, gy - y) - _FIELD_ERROR
            detour = self._detours[x, y] = clamp(detour, 0.0, _NO_WAY)
        return detour

    def exact_gap(self, base: Oval) -> float:
        if isinstance(self.goal, Area):
            return min([gap(base, shape) for shape in region(self.goal.shapes).outlines], default=0)
        return point_gap(*self.goal, base)

    def stride(self, walker: Walker, base: Oval, speed: float, turns: int = 0) -> Oval:
        """Where a Titan gets to by one straight move along the way, with turns before it and after."""
        onward, turn = swing(base.facing, self.heading(base.x, base.y)), TURN * turns
        best, least = base, self.gap(base.x, base.y)
        for off in dict.fromkeys(clamp(onward + veer, 1 - TURN - turn, TURN + turn - 1) for veer in _VEERS):
            turned = base.at(base.x, base.y, base.facing + clamp(off, -turn, turn))
            dx, dy = heading(base.facing + off)
            run = walker.free_run(turned, dx, dy, walker.affordable(turned, dx, dy, speed), 0.1)
            x, y = base.x + dx * run, base.y + dy * run
            if (left := self.gap(x, y)) < least:
                spare = TURN * (turns - turns_for(max(0.0, abs(off) - TURN)))
                facing = turned.facing + clamp(swing(turned.facing, self.heading(x, y)), -spare, spare)
                best, least = base.at(x, y, facing), left
                if run > 0.9 * speed:
                    break
        return best

    def straight_on(self, x: float, y: float) -> float:
        return bearing(x, y, *nearest_to(self.goal, x, y))

    def heading(self, x: float, y: float) -> float:
        """The direction in which to go on from here."""
        if (found := self._headings.get((x, y))) is None:
            found = self.straight_on(x, y)
            if (field := self._field) and self._detour(x, y):
                east, north = field(x - 1, y) - field(x + 1, y), field(x, y - 1) - field(x, y + 1)
                found = bearing(0, 0, east, north) if 0.1 < abs(east) + abs(north) < 1000 else found
            self._headings[x, y] = found
        return found


@lru_cache(maxsize=64)
def _field(
    ground: Ground, width: float, depth: float, base: float, goal: Point | Area
) -> Callable[[float, float], float]:
    return walking_distance(Table(width=width, depth=depth, terrain=lasting(ground)), base, goal)


@lru_cache(maxsize=32)
def lasting(ground: Ground) -> tuple[Terrain, ...]:
    """The terrain without its wrecks, which are small, so that a death does not invalidate the cached distances."""
    return _interned(tuple(piece for piece in ground.terrain if piece.style != "wreck" and piece.kind != "clear"))


@lru_cache(maxsize=32)
def _interned(terrain: tuple[Terrain, ...]) -> tuple[Terrain, ...]:
    return terrain


def _snapped(inches: float, length: float) -> float:
    """On a grid through the table's middle, so that both sides round alike."""
    return length / 2 + round((inches - length / 2) / _GRID) * _GRID
