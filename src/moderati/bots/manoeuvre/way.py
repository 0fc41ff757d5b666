"""The way from a unit to its goal."""

from collections.abc import Callable
from math import hypot

from moderati.battlefield.ground import steps_over
from moderati.battlefield.paths import walking_distance
from moderati.battlefield.scene import Scene
from moderati.bots.aims.errands import nearest_to
from moderati.bots.figure import Figure
from moderati.engine.table import Area, Point, Table
from moderati.geometry.gaps import gap, point_gap
from moderati.geometry.oval import Oval
from moderati.geometry.plane import bearing, direction
from moderati.geometry.region import region
from moderati.geometry.sweeps import contact

_GRID = 6  # a moving goal is rounded to this, so that its map of distances serves again
_FIELD_ERROR = 1.0
_NO_WAY = 30.0


class Way:
    """Distances are straight unless terrain lies between the unit and the goal. They then go round it."""

    def __init__(
        self, table: Table, scene: Scene, figure: Figure, goal: Point | Area, reach: float, *, moving: bool = False
    ) -> None:
        self.goal, self._reach, self._radius = goal, reach, figure.radius
        self._field: Callable[[float, float], float] | None = None
        self._mapped = goal
        unit = figure.unit
        width, scale = unit.chassis.base_mm[0] / 25.4, unit.scale * figure.titan
        x, y = nearest_to(goal, figure.x, figure.y)
        length = hypot(x - figure.x, y - figure.y) - (0 if moving else reach) - figure.radius
        disc, way = Oval(figure.x, figure.y, width / 2), direction(figure.x, figure.y, x, y)
        if length > 0 and any(
            contact(disc, *way, length, piece.shape) is not None and not steps_over(piece, scale, width)
            for piece in scene.ground.forbidden
        ):
            if moving:
                self._mapped = _snapped(x, table.width), _snapped(y, table.depth)
            self._field = walking_distance(table, width, self._mapped, scale=scale)

    @property
    def winding(self) -> bool:
        return self._field is not None

    def gap(self, x: float, y: float) -> float:
        """From the edge of a base with its centre here."""
        gx, gy = nearest_to(self.goal, x, y)
        straight = hypot(gx - x, gy - y)
        if self._field is None or straight - self._radius <= self._reach:
            return straight - self._radius
        if self._mapped is not self.goal:
            gx, gy = nearest_to(self._mapped, x, y)
        detour = self._field(x, y) - hypot(gx - x, gy - y) - _FIELD_ERROR
        return straight - self._radius + max(0.0, min(detour, _NO_WAY))

    def exact_gap(self, base: Oval) -> float:
        if isinstance(self.goal, Area):
            return min([gap(base, shape) for shape in region(self.goal.shapes).outlines], default=0)
        return point_gap(*self.goal, base)

    def straight_on(self, x: float, y: float) -> float:
        return bearing(x, y, *nearest_to(self.goal, x, y))

    def heading(self, x: float, y: float) -> float:
        """The direction in which to go on from here."""
        if (field := self._field) is None:
            return self.straight_on(x, y)
        east, north = field(x - 1, y) - field(x + 1, y), field(x, y - 1) - field(x, y + 1)
        return bearing(0, 0, east, north) if 0.1 < abs(east) + abs(north) < 1000 else self.straight_on(x, y)


def _snapped(inches: float, length: float) -> float:
    """On a grid through the table's middle, so that both sides round alike."""
    return length / 2 + round((inches - length / 2) / _GRID) * _GRID
