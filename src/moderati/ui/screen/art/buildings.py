"""Blocking terrain that was built: a shell that follows the footprint, and a roof that tells what it is."""

from collections.abc import Callable, Iterator
from itertools import combinations
from math import dist
from random import Random
from typing import NamedTuple

from moderati.engine.table import Point, Terrain
from moderati.geometry.outline import Outline
from moderati.geometry.plane import direction
from moderati.render.map_ground import hatching
from moderati.ui.screen.art.svg import (
    OUTLINE,
    Shape,
    along,
    between,
    cast_shadow,
    centre,
    disc,
    discs,
    edges,
    inset,
    lines,
    lump,
    polygons,
    scatter,
    shade,
    slopes,
)

_STONE, _SLATE, _COPPER, _IRON, _RUST = "#b3b0a8", "#66738a", "#5f9a8c", "#7d7f84", "#a2623c"
_CONTAINERS = ("#b0503a", "#c99a3c", "#58808f", "#8a8f96")
_MOST_CORNERS = 12


class Hall(NamedTuple):
    """A rectangle of a roof. `at` takes shares of its length and its breadth."""

    corner: Point
    way: Point  # along its length; its breadth is a quarter turn clockwise from that
    length: float
    breadth: float

    def at(self, u: float, v: float) -> Point:
        (x, y), (dx, dy), u, v = self.corner, self.way, u * self.length, v * self.breadth
        return x + dx * u - dy * v, y + dy * u + dx * v

    def part(self, u0: float = 0, v0: float = 0, u1: float = 1, v1: float = 1) -> list[Point]:
        return [self.at(u0, v0), self.at(u1, v0), self.at(u1, v1), self.at(u0, v1)]


def halls_in(shape: Shape) -> list[Hall]:
    """The largest rectangle within a shape, square to its longest side, and the largest beside that."""
    a, b = max(edges(shape), key=lambda edge: round(dist(*edge), 1))
    dx, dy = direction(*a, *b)
    square = [(round(x * dx + y * dy, 2), round(y * dx - x * dy, 2)) for x, y in shape[:_MOST_CORNERS]]
    area = Outline(square)
    us, vs = (sorted(set(each)) for each in zip(*square, strict=True))
    boxes = [(u0, v0, u1, v1) for u0, u1 in combinations(us, 2) for v0, v1 in combinations(vs, 2)]
    found: list[tuple[float, float, float, float]] = []
    for u0, v0, u1, v1 in sorted(boxes, key=lambda each: -(each[2] - each[0]) * (each[3] - each[1])):
        if len(found) == 2 or min(u1 - u0, v1 - v0) < 0.7:
            continue
        apart = all(u0 >= o[2] or u1 <= o[0] or v0 >= o[3] or v1 <= o[1] for o in found)
        if apart and all(area.encloses(u, v) for u in (u0 + 0.1, u1 - 0.1) for v in (v0 + 0.1, v1 - 0.1)):
            found.append((u0, v0, u1, v1))
    return [
        Hall((u0 * dx - v0 * dy, u0 * dy + v0 * dx), (dx, dy), u1 - u0, v1 - v0)
        if u1 - u0 >= v1 - v0
        else Hall((u1 * dx - v0 * dy, u1 * dy + v0 * dx), (-dy, dx), v1 - v0, u1 - u0)
        for u0, v0, u1, v1 in found
    ]


def building(piece: Terrain, shape: Shape, luck: Random) -> Iterator[str]:
    yield cast_shadow(shape, piece.height)
    name, industrial = piece.name.rstrip("0123456789 "), piece.style in ("industrial", "forge")
    if name == "Silo":
        yield from _silo(shape)
        return
    walls = "#4b4042" if piece.style == "forge" else shade(_IRON, -0.1) if industrial else _STONE
    rim = min(0.34, Outline(shape).width / 6)
    roof = inset(shape, rim)
    yield polygons([shape], walls, stroke=OUTLINE, stroke_width=0.1)
    yield slopes(shape, inset(shape, rim / 2), walls, 0.5)
    yield polygons([roof], shade(walls, -0.42)) + slopes(roof, inset(roof, rim / 2), shade(walls, -0.45), -0.3)
    if piece.style == "wall":
        yield lines(hatching(roof, 45, 0.9), shade(walls, -0.25), 0.25)
        return
    painter = _forge if piece.style == "forge" else _ROOFS.get(name, _foundry if industrial else _habs)
    for hall in halls_in(inset(shape, rim * 1.6)):
        yield from painter(hall, luck)
    if not industrial:
        piers = [(x, y, rim * 0.55) for x, y in along(inset(shape, rim / 2), 1.1)[:80]]
        yield discs(piers, shade(walls, 0.25), stroke=shade(walls, -0.6), stroke_width=0.04)


def _block(shape: Shape, colour: str, height: float = 0.6) -> str:
    return cast_shadow(shape, height) + polygons([shape], colour, stroke=shade(colour, -0.65), stroke_width=0.05)


def _pitched(hall: Hall, colour: str) -> str:
    hip = min(0.5, hall.breadth / hall.length / 2)
    near, far = hall.at(hip, 0.5), hall.at(1 - hip, 0.5)
    ridges = [[hall.at(0, 0), near, hall.at(0, 1)], [near, far], [hall.at(1, 0), far, hall.at(1, 1)]]
    return slopes(hall.part(), [near, far, far, near], colour, 0.42) + lines(ridges, shade(colour, 0.45), 0.06)


def _tank(x: float, y: float, radius: float, colour: str) -> str:
    return (
        disc(x + radius * 0.2, y + radius * 0.28, radius, "#04060c", opacity=0.4)
        + disc(x, y, radius, colour, stroke=OUTLINE, stroke_width=0.05)
        + disc(x, y, radius, "url(#dome)")
        + discs([(x, y, radius * 0.72), (x, y, radius * 0.18)], stroke=shade(colour, -0.5), stroke_width=0.04)
    )


def _chimney(x: float, y: float, radius: float) -> str:
    mouth = disc(x, y, radius * 0.66, "#1a0d08") + disc(x, y, radius * 0.75, "url(#fire)")
    return (
        _tank(x, y, radius, "#5c5654")
        + mouth
        + disc(x + radius * 1.3, y + radius, radius * 1.8, "url(#soot)", opacity=0.35)
    )


def _habs(hall: Hall, luck: Random) -> Iterator[str]:
    """Part still has its roof, and the rest is open to the floors below."""
    cut = luck.uniform(0.35, 0.6) if hall.length > 3 else luck.choice((0, 1))
    if luck.random() < 0.5:
        hall = Hall(hall.at(1, 1), (-hall.way[0], -hall.way[1]), hall.length, hall.breadth)
    if cut < 1:
        broken = [hall.at(cut + luck.uniform(0, 0.12), n / 5) for n in range(5, -1, -1)]
        floor = [hall.at(1, 0), hall.at(1, 1), *broken]
        rooms = max(2, round(hall.length / 1.2))
        walls = [[hall.at(n / rooms, 0), hall.at(n / rooms, luck.uniform(0.3, 1))] for n in range(1, rooms)]
        walls.append([hall.at(cut, 0.5), hall.at(luck.uniform(0.8, 1), 0.5)])
        yield polygons([floor], "#23252b")
        yield lines(walls, "#08090c", 0.2, transform="translate(.08 .1)") + lines(walls, shade(_STONE, -0.2), 0.12)
        rubble = [lump(x, y, luck.uniform(0.1, 0.3), luck, 4) for x, y in scatter(floor, luck, 0.75, 0.15, 24)]
        yield polygons(rubble, shade(_STONE, -0.3), stroke=OUTLINE, stroke_width=0.03)
        if luck.random() < 0.4:
            yield disc(*hall.at((1 + cut) / 2, luck.uniform(0.3, 0.7)), 0.6, "url(#fire)", opacity=0.85)
    if cut:
        roofed = hall._replace(length=hall.length * cut)
        if roofed.length < roofed.breadth:
            roofed = Hall(roofed.at(1, 0), (-hall.way[1], hall.way[0]), roofed.breadth, roofed.length)
        yield cast_shadow(roofed.part(), 0.8) + _pitched(roofed, luck.choice((_SLATE, _SLATE, "#8a6a5e")))


def _archive(hall: Hall, _: Random) -> Iterator[str]:
    bays = max(2, round(hall.length / 0.7))
    yield _pitched(hall, _SLATE)
    yield lines([[hall.at(n / bays, 0), hall.at(n / bays, 1)] for n in range(1, bays)], OUTLINE, 0.04, opacity=0.4)
    yield _tank(*hall.at(0.5, 0.5), hall.breadth * 0.42, _COPPER) + disc(*hall.at(0.5, 0.5), 0.14, "#f0cf7e")


def _spire(hall: Hall, _: Random) -> Iterator[str]:
    tower, peak = hall.part(0.17, 0.17, 0.83, 0.83), hall.at(0.5, 0.5)
    yield slopes(hall.part(), tower, _STONE, 0.45) + cast_shadow(tower, 1.5) + slopes(tower, [peak] * 4, _COPPER, 0.55)
    yield lines([[corner, peak] for corner in tower], "#f0cf7e", 0.05)
    yield from (_tank(*corner, hall.breadth * 0.13, _SLATE) for corner in hall.part(0.08, 0.08, 0.92, 0.92))


def _foundry(hall: Hall, luck: Random) -> Iterator[str]:
    teeth, colour = max(2, min(12, round(hall.length / 1.1))), luck.choice((_RUST, "#8b8a80"))
    for start, end, tone in ((0, 0.5, shade(colour, 0.12)), (0.5, 0.78, shade(colour, -0.15)), (0.78, 0.92, "#ffc46b")):
        yield polygons((hall.part((n + start) / teeth, 0, (n + end) / teeth, 0.64) for n in range(teeth)), tone)
    yield lines([[hall.at(0, v), hall.at(1, v)] for v in (0.76, 0.9)], "#9aa0a8", 0.12)
    stacks = max(1, teeth // 2)
    yield from (_chimney(*hall.at((n + 0.5) / stacks, 0.8), min(0.55, hall.breadth * 0.2)) for n in range(stacks))


def _refinery(hall: Hall, luck: Random) -> Iterator[str]:
    rows = 2 if hall.breadth > 3 else 1
    columns = max(1, min(8, int(hall.length / hall.breadth * rows + 0.3)))
    radius = 0.44 * min(hall.breadth / rows, hall.length / columns)
    spots = [hall.at((n + 0.5) / columns, (row + 0.5) / rows) for n in range(columns) for row in range(rows)]
    pipes = [hall.part(0.04, 0.08, 0.96, 0.92), spots]
    yield lines(pipes, OUTLINE, 0.22) + lines(pipes, "#c99a3c", 0.12)
    for x, y in spots:
        yield (
            _chimney(x, y, radius * 0.65)
            if luck.random() < 0.2
            else _tank(x, y, radius, luck.choice(("#c9c4b4", _RUST)))
        )


def _containers(hall: Hall, luck: Random) -> Iterator[str]:
    rows, columns = max(1, min(5, round(hall.breadth / 0.7))), max(1, min(6, round(hall.length / 1.6)))
    for row in range(rows):
        for n in range(columns):
            crate = hall.part(n / columns, row / rows, (n + 0.96) / columns, (row + 0.92) / rows)
            yield _block(crate, luck.choice(_CONTAINERS), 0)
    ribs = columns * 6
    yield lines([[hall.at(n / ribs, 0), hall.at(n / ribs, 1)] for n in range(1, ribs)], OUTLINE, 0.04, opacity=0.3)


def _forge(hall: Hall, _: Random) -> Iterator[str]:
    middle, radius = hall.at(0.5, 0.5), hall.breadth * 0.3
    channels = [[middle, point] for point in along(hall.part(), hall.breadth / 2)]
    yield lines(channels, "#ff5a12", 0.34) + lines(channels, "#ffd37a", 0.1)
    yield from (_chimney(*corner, radius * 0.42) for corner in hall.part(0.12, 0.12, 0.88, 0.88))
    yield _tank(*middle, radius, "#4b4042")
    yield disc(*middle, radius * 0.95, stroke="#c99a3c", stroke_width=0.3, stroke_dasharray="0.4 0.3")
    yield disc(*middle, radius * 0.7, "#3a0d04") + disc(*middle, radius * 1.15, "url(#fire)")


def _silo(shape: Shape) -> Iterator[str]:
    middle, radius = centre(shape), Outline(shape).width * 0.42
    yield polygons([shape], _IRON, stroke=OUTLINE, stroke_width=0.1) + slopes(shape, inset(shape, 0.2), _IRON, 0.5)
    yield _tank(*middle, radius, "#bdb6a2")
    yield lines(
        [[between(middle, each, 0.15), between(middle, each, 0.76)] for each in shape], OUTLINE, 0.04, opacity=0.5
    )
    yield disc(*middle, radius * 0.87, stroke=_RUST, stroke_width=radius * 0.13, opacity=0.8)
    yield lines([[middle, between(shape[0], shape[1], 0.5)]], "#3a3f47", 0.26)


_ROOFS: dict[str, Callable[[Hall, Random], Iterator[str]]] = {
    "Archive": _archive,
    "Spire": _spire,
    "Refinery": _refinery,
    "Container stack": _containers,
}
