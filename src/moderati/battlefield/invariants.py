"""What must be true of the table between any two steps."""

from collections.abc import Mapping
from functools import lru_cache

from moderati.battlefield.ground import Thing
from moderati.battlefield.scene import Scene, scene_of
from moderati.engine.table import Table
from moderati.engine.units import Unit
from moderati.geometry.gaps import Shape, overlap

_VISIBLE = 1e-4  # an overlap of less than this is rounding


def overlaps(table: Table, units: Mapping[str, Unit]) -> list[str]:
    """A sentence for each base that is missing, off the table, on another base or on Blocking terrain."""
    if not table.on_screen:
        return []
    fielded = [model for unit in units.values() if unit.fielded for model in unit.standing]
    missing = [f"{model} is fielded but has no position" for model in fielded if model not in table.poses]
    return missing + _misplaced(scene_of(table, units))


@lru_cache(maxsize=1)
def _misplaced(scene: Scene) -> list[str]:
    faults = []
    for index, base in enumerate(scene.solids):
        if not scene.on_table(base.shape):
            faults.append(f"{base.id} is off the table")
        others: list[Thing[Shape]] = [*scene.solids[:index], *scene.ground.blocking]
        faults += [f"{base.id} overlaps {other.id}" for other in others if overlap(base.shape, other.shape, _VISIBLE)]
    return faults
