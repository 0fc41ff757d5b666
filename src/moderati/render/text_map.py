"""A table as rows of plain characters, for a terminal. A character is twice as tall as it is wide."""

from collections.abc import Sequence
from math import ceil

from moderati.engine.table import Point, Table
from moderati.geometry.outline import outline
from moderati.render.map_ground import middle

Cell = tuple[str, str]
"""A character, and what it shows: a side, a kind of terrain, "marker" or nothing."""

SIGNS = {"blue": ":", "green": ".", "blocking": "#", "difficult": '"', "dangerous": "~", "deadly": "x", "clear": "="}
MARKER_SIGN = "*"


def text_map(table: Table, columns: int = 48) -> list[list[Cell]]:
    """Green's edge first."""
    wide = table.width / columns
    rows = max(1, ceil(table.depth / wide / 2))
    tall = table.depth / rows
    pieces = sorted(table.terrain, key=lambda piece: piece.kind in ("deadly", "dangerous"))
    layers = [
        *((piece.kind, piece.shape) for piece in pieces if piece.kind != "clear" or piece.permanent),
        *((side, shape) for side, zone in table.zones.items() for shape in zone.shapes),
    ]
    outlines = [(what, outline(shape)) for what, shape in layers if len(shape) > 2]

    def cell(x: float, y: float) -> Cell:
        what = next((what for what, shape in outlines if shape.contains(x, y)), "")
        return SIGNS.get(what, " "), what

    grid = [[cell((n + 0.5) * wide, table.depth - (row + 0.5) * tall) for n in range(columns)] for row in range(rows)]

    def write(at: Point, text: str, what: str) -> None:
        start = max(0, min(columns - len(text), int(at[0] / wide) - len(text) // 2))
        row = max(0, min(rows - 1, int((table.depth - at[1]) / tall)))
        grid[row][start : start + len(text)] = [(letter, what) for letter in text]

    for side, zone in table.zones.items():
        for shape in zone.shapes:
            write(middle(shape), f" {side.upper()} ", side)
    for marker in table.markers.values():
        if pose := table.poses.get(marker.id):
            write(pose[:2], f"({MARKER_SIGN})", "marker")
    return grid


def shown_on(grid: Sequence[Sequence[Cell]]) -> set[str]:
    return {what for row in grid for _, what in row if what}
