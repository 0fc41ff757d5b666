"""A piece of terrain. Its style gives the picture, and its kind the border, which is the exact footprint."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist
from random import Random

from moderati.engine.table import Point, Terrain
from moderati.geometry.outline import Outline
from moderati.geometry.plane import bearing
from moderati.render.map_ground import Frame, hatching
from moderati.render.text import inches
from moderati.ui.screen.art.buildings import building, halls_in
from moderati.ui.screen.art.svg import (
    OUTLINE,
    Shape,
    along,
    between,
    cast_shadow,
    centre,
    clockwise,
    crack,
    disc,
    discs,
    edges,
    inset,
    lines,
    lump,
    plain,
    polygons,
    scatter,
    shade,
    shifted,
    slopes,
    tag,
)
from moderati.ui.screen.art.worlds import World

_BUILT = ("urban", "industrial", "forge", "wall")


@lru_cache(maxsize=1024)
def terrain(frame: Frame, piece: Terrain, world: World) -> str:
    shape, luck = clockwise(frame.points(piece.shape)), Random(piece.id)
    height = f", {inches(piece.height)} high" if piece.kind == "blocking" and piece.height else ""
    painted = _picture(piece, shape, world, luck) if len(shape) > 2 and Outline(shape).width > 0.2 else ()
    return tag(
        "g",
        tag("title", plain(f"{piece.name}: {piece.kind}{height}")),
        *painted,
        _border(piece, shape),
        class_="terrain",
        data_piece=piece.id,
        data_kind=piece.kind,
    )


def is_at_stake(piece: Terrain) -> bool:
    return piece.kind == "blocking" and piece.permanent and piece.style != "wall"


def _border(piece: Terrain, shape: Shape) -> str:
    """Dotted for Difficult, amber stripes for Dangerous and a red line for Deadly. It also takes the piece's taps."""
    if piece.kind == "difficult":
        dots = {"stroke_dasharray": "0.01 0.36", "stroke_linecap": "round"}
        backing = polygons([shape], "transparent", stroke=OUTLINE, stroke_width=0.2, opacity=0.3)
        return backing + polygons([shape], stroke="#f4eeda", stroke_width=0.14, **dots)
    if piece.kind == "dangerous":
        stripes = polygons([shape], "transparent", stroke="#ffb52e", stroke_width=0.17, stroke_dasharray="0.4 0.4")
        return polygons([shape], stroke=OUTLINE, stroke_width=0.22) + stripes
    if piece.kind == "deadly":
        return polygons([shape], "transparent", stroke="#ff5240", stroke_width=0.14)
    return polygons([shape], "transparent", stroke="#f0c568" * is_at_stake(piece), stroke_width=0.22)


def _picture(piece: Terrain, shape: Shape, world: World, luck: Random) -> Iterator[str]:
    if piece.kind == "blocking":
        if piece.style in _BUILT:
            return building(piece, shape, luck)
        return _forest(shape, world, luck) if piece.style == "forest" else _crag(piece, shape, world, luck)
    if piece.kind == "difficult":
        if piece.name.startswith("Crater"):
            return _crater(shape, world, luck)
        return _scrub(shape, world, luck) if piece.style == "forest" else _rubble(piece, shape, world, luck)
    if piece.kind == "dangerous":
        if piece.style in ("moat", "industrial"):
            return _pool(shape, "#2f8088" if piece.style == "moat" else "#587a2c", luck)
        return _vents(shape, world, luck)
    if piece.kind == "deadly":
        return _lava(shape, luck) if piece.style == "run-off" else _chasm(shape, world, luck)
    return _paving(piece, shape)


def _roughened(shape: Shape, luck: Random, by: float) -> list[Point]:
    return [(x + luck.uniform(-by, by), y + luck.uniform(-by, by)) for x, y in shape]


def _crag(piece: Terrain, shape: Shape, world: World, luck: Random) -> Iterator[str]:
    yield cast_shadow(shape, piece.height) + polygons([shape], world.rock, stroke=OUTLINE, stroke_width=0.1)
    foot, middle, width = along(shape, max(1.4, Outline(shape).width / 6)), centre(shape), Outline(shape).width
    for level, share in enumerate((0.24, 0.16, 0.42)):
        top = _roughened([between(each, middle, share) for each in foot], luck, width * 0.045)
        colour = shade(world.rock, 0.09 * level - 0.08)
        yield polygons([foot], colour) if level == 1 else slopes(foot, top, colour, 0.5)
        yield polygons([foot], stroke=shade(world.rock, -0.6), stroke_width=0.04, opacity=0.6)
        foot = top
    yield polygons([foot], shade(world.rock, 0.25)) + lines(
        [crack(*middle, width / 5, luck, 3)], OUTLINE, 0.04, opacity=0.4
    )


def _canopy(trees: list[tuple[float, float, float]], leaves: str, luck: Random) -> Iterator[str]:
    yield discs(((x + r * 0.3, y + r * 0.4, r) for x, y, r in trees), "#04060c", opacity=0.4)
    for layer, tone in enumerate((-0.22, 0, 0.1)):
        some, colour = trees[layer::3], shade(leaves, tone)
        crowns = [lump(x, y, r * 1.1, luck, 7, 0.2) for x, y, r in some]
        yield polygons(crowns, shade(colour, -0.2), stroke=shade(leaves, -0.7), stroke_width=0.05)
        yield discs(((x - r * 0.16, y - r * 0.2, r * 0.62) for x, y, r in some), colour)
        yield discs(((x - r * 0.3, y - r * 0.36, r * 0.28) for x, y, r in some), shade(colour, 0.22))


def _forest(shape: Shape, world: World, luck: Random) -> Iterator[str]:
    yield cast_shadow(shape, 2) + polygons([shape], shade(world.leaves, -0.62), stroke=OUTLINE, stroke_width=0.1)
    spots = [*along(inset(shape, 0.6), 1.15)[:40], *scatter(shape, luck, 1.15, 1.1, 50)]
    yield from _canopy([(x, y, luck.uniform(0.6, 0.85)) for x, y in spots], world.leaves, luck)


def _scrub(shape: Shape, world: World, luck: Random) -> Iterator[str]:
    yield polygons([shape], shade(world.leaves, -0.1), opacity=0.4)
    bushes = [(x, y, luck.uniform(0.18, 0.38)) for x, y in scatter(shape, luck, 1, 0.3, 40)]
    yield from _canopy(bushes, shade(world.leaves, 0.1), luck)


def _rubble(piece: Terrain, shape: Shape, world: World, luck: Random) -> Iterator[str]:
    colour = {"urban": "#aeaba3", "industrial": "#a2623c"}.get(piece.style, world.rock)
    spots = scatter(shape, luck, 0.75, 0.3, 56)
    stones = [lump(x, y, luck.uniform(0.16, 0.46), luck, 4) for x, y in spots]
    yield polygons([shape], shade(colour, -0.55), opacity=0.42)
    yield polygons((shifted(each, 0.07, 0.1) for each in stones), "#04060c", opacity=0.45)
    yield from (polygons(stones[n::3], shade(colour, tone)) for n, tone in enumerate((-0.3, -0.05, 0.2)))
    girders = [crack(x, y, 1, luck, 1) for x, y in scatter(shape, luck, 1.4, 1, 12)]
    yield lines(girders, OUTLINE, 0.18) + lines(girders, "#8b929c", 0.1)


def _crater(shape: Shape, world: World, luck: Random) -> Iterator[str]:
    (x, y), radius = centre(shape), Outline(shape).width / 2
    lip = lump(x, y, radius * 0.8, luck, 14, 0.1)
    yield polygons([shape], shade(world.soil, -0.4), opacity=0.3)
    yield slopes([between((x, y), each, 1.25) for each in lip], lip, shade(world.soil, -0.2), 0.35)
    yield polygons([lip], shade(world.soil, -0.3)) + polygons([lip], "url(#hollow)")
    yield disc(x, y, radius * 0.45, "url(#soot)", opacity=0.5)


def _pool(shape: Shape, colour: str, luck: Random) -> Iterator[str]:
    bank = min(0.35, Outline(shape).width / 5)
    yield polygons([shape], shade(colour, -0.45)) + polygons([inset(shape, bank)], colour)
    yield polygons([inset(shape, bank * 2.2)], shade(colour, -0.15))
    bubbles = [(x, y, luck.uniform(0.08, 0.3)) for x, y in scatter(shape, luck, 1, 0.7, 50)]
    yield discs(bubbles, shade(colour, 0.25), stroke=shade(colour, 0.65), stroke_width=0.04, opacity=0.8)


def _vents(shape: Shape, world: World, luck: Random) -> Iterator[str]:
    spots = scatter(shape, luck, 1.3, 0.6, 20)
    yield polygons([shape], shade(world.rock, -0.5), opacity=0.8)
    yield lines((crack(x, y, 0.7, luck, 3) for x, y in spots for _ in range(3)), "#ff9a3c", 0.06)
    yield discs(((x, y, 0.22) for x, y in spots), "#1a0d08", stroke="#d9c25a", stroke_width=0.09)
    yield from (disc(x + 0.3, y - 0.3, 0.75, "url(#vapour)", opacity=0.7) for x, y in spots)


def _lava(shape: Shape, luck: Random) -> Iterator[str]:
    bank = min(0.4, Outline(shape).width / 7)
    for step, colour in enumerate(("#3a1008", "#a82a08", "#e0500e", "#f57a18")):
        yield polygons([inset(shape, bank * step)], colour)
    crust = [lump(x, y, luck.uniform(0.6, 1.1), luck, 6) for x, y in scatter(shape, luck, 1.5, 1, 90)]
    yield polygons(crust, "#4a1a10", stroke="#ffb93e", stroke_width=0.09)


def _chasm(shape: Shape, world: World, luck: Random) -> Iterator[str]:
    ledge, gap = min(0.6, Outline(shape).width / 7), max(1.2, Outline(shape).area ** 0.5 / 8)
    yield polygons([shape], "#05060a")
    counts = [max(1, round(dist(a, b) / gap)) for a, b in edges(shape)]
    rings = [
        [between(a, b, n / count) for (a, b), count in zip(edges(ring), counts, strict=True) for n in range(count)]
        for ring in (inset(shape, ledge * step) for step in range(3))
    ]
    rim, shelf, floor = rings[0], _roughened(rings[1], luck, ledge / 3), _roughened(rings[2], luck, ledge / 2)
    yield slopes(rim, shelf, world.depths, -0.4) + slopes(shelf, floor, shade(world.depths, -0.55), -0.2)


def _paving(piece: Terrain, shape: Shape) -> Iterator[str]:
    a, b = max(edges(shape), key=lambda edge: dist(*edge))
    if piece.style == "bridge":
        yield cast_shadow(shape, 1) + polygons([shape], "#8d8f94", stroke=OUTLINE, stroke_width=0.1)
        yield lines(hatching(shape, 0, 0.6), "#4a4d55", 0.06) + slopes(shape, inset(shape, 0.25), "#a9abb0")
    elif piece.style == "road":
        yield polygons([shape], "#34373e", opacity=0.6, stroke="#d5d2c6", stroke_width=0.08)
        middles = [[hall.at(0, 0.5), hall.at(1, 0.5)] for hall in halls_in(shape)[:1]]
        yield lines(middles, "#e6d9a8", 0.1, stroke_dasharray="0.9 0.9", opacity=0.6)
    else:
        joints = hatching(shape, bearing(*a, *b) + 45, 1) + hatching(shape, bearing(*a, *b) - 45, 1)
        yield polygons([shape], "#e2ddcd", opacity=0.25) + lines(joints, OUTLINE, 0.04, opacity=0.25)
