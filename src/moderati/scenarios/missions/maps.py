"""Reads the missions' maps."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from moderati.engine.table import Polygon, Terrain, box

Shapes = tuple[Polygon, ...]
Plan = dict[str, Shapes]
"""The parts of a map by name: the zones "blue" and "green", "blue_edge" and "green_edge", and a mission's features."""


def polygon(written: Sequence[Any]) -> Polygon:
    """A shape from a box's four numbers, or from a list of corners."""
    if isinstance(written[0], int | float):
        x0, y0, x1, y1 = written
        return box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
    return tuple((x, y) for x, y in written)


@cache
def mission_plans() -> dict[str, Plan]:
    text = files("moderati.scenarios.missions").joinpath("maps.toml").read_text(encoding="utf-8")
    return {
        mission: {part: tuple(map(polygon, shapes)) for part, shapes in plan.items()}
        for mission, plan in tomllib.loads(text).items()
    }


def pieces_of(shapes: Shapes, like: Terrain) -> tuple[Terrain, ...]:
    """A piece of terrain for each shape, numbered if there are several."""
    if len(shapes) == 1:
        return (replace(like, shape=shapes[0]),)
    return tuple(
        replace(like, id=f"{like.id}-{number}", name=f"{like.name} {number}", shape=shape)
        for number, shape in enumerate(shapes, 1)
    )
