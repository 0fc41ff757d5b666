"""The parts of a map that lie still: the grid, the zones, the terrain and the measures."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor

from moderati.engine.table import Area, Point, Polygon, Pose, Side, Table, Terrain
from moderati.geometry.plane import heading
from moderati.geometry.region import region
from moderati.render.drawing import Group, Item, Path, Pen, Text, caption, line, polygon, rectangle
from moderati.render.text import inches

GRID = 6
_COLOURED_STYLES = ("urban", "industrial", "forest", "wall")


@dataclass(frozen=True, slots=True)
class Frame:
    """Turns table coordinates into a drawing's: Blue's edge is at the bottom, or Green's if `turned`."""

    width: float
    depth: float
    turned: bool = False

    @property
    def long(self) -> bool:
        """The table of Clash of Titans, on which each of a side's shapes is a zone of its own."""
        return self.width > 2 * self.depth

    def point(self, at: Point | Pose) -> Point:
        return (self.width - at[0], at[1]) if self.turned else (at[0], self.depth - at[1])

    def points(self, shape: Iterable[Point]) -> list[Point]:
        return [self.point(corner) for corner in shape]

    def turn(self, facing: float) -> float:
        """How far to turn a symbol that is drawn facing up the page."""
        return (90 - facing + 180 * self.turned) % 360


def hatching(shape: Sequence[Point], angle: float, spacing: float) -> list[list[Point]]:
    """Parallel lines that fill a polygon. Neighbouring polygons' lines meet."""
    cos, sin = heading(angle)
    corners = [(x * cos + y * sin, y * cos - x * sin) for x, y in shape]
    levels = [v for _, v in corners]
    spacing = max(spacing, (max(levels) - min(levels)) / 400)
    lines = []
    for row in range(ceil(min(levels) / spacing), floor(max(levels) / spacing) + 1):
        v = row * spacing
        sides = pairwise([*corners, corners[0]])
        cuts = sorted(u0 + (u1 - u0) * (v - v0) / (v1 - v0) for (u0, v0), (u1, v1) in sides if (v0 <= v) != (v1 <= v))
        lines += [[(u * cos - v * sin, u * sin + v * cos) for u in cuts[n : n + 2]] for n in range(0, len(cuts), 2)]
    return lines


def ground(frame: Frame) -> Group:
    width, depth = frame.width, frame.depth
    across = [frame.points([(0, y), (width, y)]) for y in range(GRID, ceil(depth), GRID)]
    along = [frame.points([(x, 0), (x, depth)]) for x in range(GRID, ceil(width), GRID)]
    x, y = width / 2, depth / 2
    centre = [[(x - 0.6, y), (x + 0.6, y)], [(x, y - 0.6), (x, y + 0.6)]]
    items = [
        rectangle(0, 0, width, depth, Pen("ground", "muted", 0.12)),
        Path(across + along, Pen(stroke="grid", width=0.07)),
        Path(centre, Pen(stroke="muted", width=0.1)),
    ]
    if frame.long:
        quarters = [[(width * n / 4, 0), (width * n / 4, depth)] for n in (1, 2, 3)]
        items.append(Path(quarters, Pen(stroke="brass", width=0.25, dash=(1.2, 0.8))))
    return Group(items, css_class="ground")


def zone(frame: Frame, side: Side, area: Area) -> Group:
    shapes = tuple(shape for shape in area.shapes if len(shape) > 2)
    parts = [(shape,) for shape in shapes] if frame.long else [shapes] if shapes else []
    border = [frame.points([edge[:2], edge[2:]]) for part in parts for edge in region(part).boundary]
    items: list[Item] = [polygon(frame.points(shape), Pen(side, tint=0.14)) for shape in shapes]
    items.append(Path(border, Pen(stroke=side, width=0.16, dash=(0.9, 0.45) if side == "green" else ())))
    return Group(items, css_class="zone", data={"side": side}, title=area.name.capitalize())


def zone_names(frame: Frame, side: Side, area: Area, size: float) -> Iterator[Text]:
    for number, shape in enumerate(area.shapes, 1):
        if len(shape) > 2:
            name = f"{side} zone {number}" if frame.long else side
            yield caption(*frame.point(middle(shape)), name.upper(), size, side, halo="ground")


def edge(frame: Frame, side: Side, area: Area) -> Group:
    bar = Path([frame.points(shape) for shape in area.shapes], Pen(stroke=side, width=0.45))
    return Group([bar], css_class="edge", data={"side": side}, title=area.name.capitalize())


def middle(shape: Sequence[Point]) -> Point:
    return sum(x for x, _ in shape) / len(shape), sum(y for _, y in shape) / len(shape)


def terrain(frame: Frame, piece: Terrain) -> Group:
    height = f", {inches(piece.height)} high" if piece.kind == "blocking" and piece.height else ""
    shape = frame.points(piece.shape)
    items = terrain_symbol(shape, piece.kind, piece.style)
    if piece.kind == "blocking" and piece.permanent and piece.style != "wall":  # something is at stake on it
        items += [
            polygon(shape, Pen(stroke="brass", width=0.3)),
            caption(*middle(shape), piece.name, 0.9, halo="ground"),
        ]
    return Group(
        items,
        css_class="terrain",
        data={"piece": piece.id, "kind": piece.kind},
        title=f"{piece.name}: {piece.kind}{height}",
    )


def colour_of(style: str) -> str:
    return style if style in _COLOURED_STYLES else "rock"


def terrain_symbol(shape: Sequence[Point], kind: str, style: str = "") -> list[Item]:
    """The kind shows in the pattern: solid, dotted, striped or cross-hatched. The style only colours it."""
    colour = colour_of(style)
    if kind == "blocking":
        shadow = polygon([(x + 0.22, y + 0.22) for x, y in shape], Pen("pit", tint=0.45))
        return [shadow, polygon(shape, Pen(colour, "muted", 0.12))]
    if kind == "difficult":
        dots = Path(hatching(shape, 45, 0.7), Pen(stroke="muted", width=0.14, dash=(0.14, 0.56)))
        return [polygon(shape, Pen(colour, "muted", 0.06, (0.3, 0.25), tint=0.35)), dots]
    if kind == "dangerous":
        wash = Pen("water", "heat", 0.1) if style == "moat" else Pen("heat", "heat", 0.1, tint=0.14)
        return [polygon(shape, wash), Path(hatching(shape, -45, 0.8), Pen(stroke="heat", width=0.09))]
    if kind == "deadly":
        mesh = hatching(shape, 45, 1.1) + hatching(shape, -45, 1.1)
        return [polygon(shape, Pen("pit", "harm", 0.14, tint=0.4)), Path(mesh, Pen(stroke="harm", width=0.06))]
    if style == "bridge":
        planks = Path(hatching(shape, 0, 0.7), Pen(stroke="urban", width=0.07))
        return [polygon(shape, Pen("paper", "muted", 0.1)), planks]
    return [polygon(shape, Pen("road", "grid", 0.1))]


def measures(frame: Frame, table: Table, features: Iterable[Polygon], size: float) -> Group:
    """A chain of lengths along each edge, from the corners of the zones and of any other features."""
    shapes = [*(shape for area in table.zones.values() for shape in area.shapes), *features]
    corners = [frame.point(corner) for shape in shapes for corner in shape]
    width, depth = frame.width, frame.depth
    chains = [
        Group(_chain([x for x, y in corners if y <= depth / 2], width, size, -1)),
        Group(_chain([x for x, y in corners if y >= depth / 2], width, size, 1), at=(0, depth)),
        Group(_chain([depth - y for x, y in corners if x <= width / 2], depth, size, -1), at=(0, depth), turn=-90),
        Group(_chain([y for x, y in corners if x >= width / 2], depth, size, -1), at=(width, 0), turn=90),
    ]
    return Group(chains, css_class="measures")


def _chain(stops: Iterable[float], length: float, size: float, outward: int) -> list[Item]:
    marks = sorted({0, length, *(round(stop, 1) for stop in stops)})
    pen, off = Pen(stroke="muted", width=0.08), outward * size * 1.05
    items: list[Item] = [line([(0, off), (length, off)], pen)]
    items.append(Path([[(mark, outward * 0.45), (mark, off + outward * size / 2)] for mark in marks], pen))
    for start, end in pairwise(marks):
        words, centre = inches(end - start), (start + end) / 2
        small = min(size, (end - start) / (0.62 * len(words)))
        gap = small * 0.6 * len(words)
        items.append(rectangle(centre - gap / 2, off - small / 2, gap, small, Pen("paper")))
        items.append(caption(centre, off, words, small))
    return items
