"""The long table before any terrain is laid."""

from moderati.engine.rule_tables import RuleTables
from moderati.engine.table import SIDES, Area, Table, box
from moderati.scenarios.clash.ground import DEPTH, FLANK, MARKERS, WIDTH, ZONE, ZONES, marker
from moderati.scenarios.initial_state import plain_table


def long_table(tables: RuleTables, *, on_screen: bool = True) -> Table:
    deep = tables.figures["clash-zone-depth"]
    table = plain_table(WIDTH, DEPTH, on_screen=on_screen)
    for side, (near, far) in zip(SIDES, ((0, deep), (DEPTH - deep, DEPTH)), strict=True):
        zones = tuple(box(FLANK + ZONE * (zone - 1), near, FLANK + ZONE * zone, far) for zone in ZONES)
        table.zones[side] = Area(f"{side}'s zones", zones)
    for number, spot in MARKERS.items():
        token = table.markers[marker(number).id] = marker(number)
        if on_screen:
            table.poses[token.id] = (*spot, 0)
    return table
