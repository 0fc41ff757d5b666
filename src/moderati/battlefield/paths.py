"""How far it is to walk somewhere, round the terrain that a model cannot or should not enter."""

from collections.abc import Callable
from functools import lru_cache

from moderati.battlefield.ground import Ground, ground_of, steps_over
from moderati.engine.table import Area, Point, Polygon, Table
from moderati.geometry.distance_field import DistanceField, Floor
from moderati.geometry.outline import Outline


def walking_distance(
    table: Table, width: float, goal: Point | Area, *, scale: int = 0
) -> Callable[[float, float], float]:
    """A function from a base's centre to the inches between there and the goal; infinite if there is no way.

    The way goes round Blocking and Deadly terrain and terrain with a `rule`, and ignores models. With a Titan's
    `scale`, it goes over what that Titan can step over. It is good to an inch or two, or 5% round corners.
    A new goal costs a few milliseconds, so round a moving one; after that the field is kept, and a look-up costs about
    a microsecond.
    """
    shapes = goal.shapes if isinstance(goal, Area) else ((goal,),)
    return _field(_floor(ground_of(table.terrain), table.width, table.depth, round(width, 2), scale), shapes)


@lru_cache(maxsize=32)
def _floor(ground: Ground, table_width: float, table_depth: float, width: float, scale: int) -> Floor:
    obstacles = [piece.shape for piece in ground.forbidden if not steps_over(piece, scale, width)]
    return Floor(table_width, table_depth, width / 2, obstacles)


@lru_cache(maxsize=128)
def _field(floor: Floor, goals: tuple[Polygon, ...]) -> DistanceField:
    return DistanceField(floor, [Outline(points) for points in goals if points])
