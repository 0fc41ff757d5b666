"""Layouts for the piece that Secure Ground adds to a zone with no terrain, and their check."""

from moderati.engine.table import Side, Table, Terrain, box
from moderati.geometry.outline import Outline
from moderati.geometry.region import region
from moderati.scenarios.terrain.checks import layout_fault

SIDE_LENGTH = 3
_MOST_OFFERED = 12


def strongpoints(table: Table, side: Side) -> list[tuple[Terrain, ...]]:
    """Places for a bunker wholly in a side's zone, spread over it. A zone too small for one gets none."""
    zone = region(table.zones[side].shapes)
    corners = [(x, y) for y in range(int(table.depth)) for x in range(int(table.width)) if not (x % 2 or y % 2)]
    lots = [(x, y, x + SIDE_LENGTH, y + SIDE_LENGTH) for x, y in (corners if side == "blue" else corners[::-1])]
    fitting = [box(*lot) for lot in lots if zone.holds_box(lot)]
    name = f"{side.title()}'s bunker"
    return [
        (Terrain(id=f"{side}-bunker", name=name, kind="blocking", shape=shape, height=2, style="urban"),)
        for shape in fitting[:: len(fitting) // _MOST_OFFERED + 1]
    ] or [()]


def strongpoint_fault(table: Table, side: Side, pieces: tuple[Terrain, ...]) -> str:
    if fault := layout_fault(table, pieces):
        return fault
    if len(pieces) != 1 or abs(Outline(pieces[0].shape).area - SIDE_LENGTH**2) > 0.5:
        return f'Place one piece, of {SIDE_LENGTH}" by {SIDE_LENGTH}".'
    zone = table.zones[side]
    return "" if region(zone.shapes).holds(Outline(pieces[0].shape)) else f"It must be wholly inside {zone.name}."
