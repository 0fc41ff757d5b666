"""A moat across the table, and its bridges. The moat is cut at each bridge, so a base on one is not in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from moderati.engine.table import Table, Terrain, box
from moderati.geometry.cover import union_area
from moderati.geometry.outline import outline
from moderati.rules.log_text import counted
from moderati.scenarios.terrain.checks import form_fault
from moderati.scenarios.terrain.kits import Namer, tidy

_ROUNDING = 0.011


@dataclass(frozen=True, slots=True, kw_only=True)
class Moat:
    rule: str  # the id of the mission that says what wading it does
    near: float = 12  # its banks, in inches from y = 0
    far: float = 18
    bridges: int = 3
    bridge_width: float = 8
    spacing: float = 8  # the least gap between two bridges

    def pieces(self, table: Table, centres: Sequence[float]) -> tuple[Terrain, ...]:
        """Bridges with their middles at these x, of the kind `clear`, and the stretches of moat beside them."""
        namer, half = Namer(table), self.bridge_width / 2
        pieces, start = [], 0.0
        for centre in (*sorted(centres), None):
            end = table.width if centre is None else centre - half
            if end - start > _ROUNDING:
                water = tidy(box(start, self.near, end, self.far))
                pieces.append(namer.piece("Moat", "dangerous", water, "moat", permanent=True, rule=self.rule))
            if centre is not None:
                deck = tidy(box(end, self.near, start := centre + half, self.far))
                pieces.append(namer.piece("Bridge", "clear", deck, "bridge", permanent=True))
        return tuple(pieces)

    def layouts(self, table: Table, seed: int | str, count: int = 5) -> list[tuple[Terrain, ...]]:
        """Different legal layouts, the evenly spread one first; none if the table is too narrow for the bridges."""
        luck = Random(seed)
        spare = table.width - self.bridges * self.bridge_width - (self.bridges - 1) * self.spacing
        if spare < 0:
            return []
        shifts = [[spare * (index + 0.5) / self.bridges for index in range(self.bridges)]]
        shifts += [sorted(luck.uniform(0, spare) for _ in range(self.bridges)) for _ in range(3 * count)]
        pitch, first = self.bridge_width + self.spacing, self.bridge_width / 2
        centres = [tuple(first + pitch * i + int(2 * shift) / 2 for i, shift in enumerate(each)) for each in shifts]
        return [self.pieces(table, each) for each in list(dict.fromkeys(centres))[:count]]

    def fault(self, table: Table, pieces: Sequence[Terrain]) -> str:
        """Why these pieces are not this moat and its bridges; empty if they are."""
        if fault := form_fault(table, pieces):
            return fault
        bridges = sorted((piece for piece in pieces if piece.kind == "clear"), key=lambda piece: min(piece.shape))
        if len(bridges) != self.bridges:
            return f"The moat needs {counted(self.bridges, 'bridge')}, and it has {len(bridges)}."
        for piece in pieces:
            shape = outline(piece.shape)
            x0, y0, x1, y1 = shape.box
            if max(abs(y0 - self.near), abs(y1 - self.far), abs(shape.area - (x1 - x0) * (y1 - y0))) > _ROUNDING:
                return f'{piece.name} must be a rectangle from one bank to the other: {self.near:g}" to {self.far:g}".'
            if piece in bridges and (abs(x1 - x0 - self.bridge_width) > _ROUNDING or piece.rule):
                return f'{piece.name} must be open ground, {self.bridge_width:g}" wide.'
            if piece not in bridges and (piece.kind, piece.rule, piece.height) != ("dangerous", self.rule, 0):
                return f"{piece.name} is neither a bridge nor a stretch of the moat."
        for one, other in pairwise(bridges):
            if (apart := min(other.shape)[0] - max(one.shape)[0]) < self.spacing - 1e-6:
                return f'{one.name} and {other.name} are {max(0, apart):.2f}" apart, and need {self.spacing:g}".'
        shapes, whole = [outline(piece.shape) for piece in pieces], table.width * (self.far - self.near)
        if max(abs(area - whole) for area in (union_area(shapes), sum(shape.area for shape in shapes))) > 0.5:
            return "The moat must run from edge to edge, and stop at each bridge."
        return ""
