"""The bare table, and the weather over it. Both stay faint, so that neither is taken for terrain."""

from collections.abc import Iterator
from math import sin
from random import Random

from moderati.engine.state import State
from moderati.engine.table import Point, box
from moderati.render.map_ground import Frame
from moderati.ui.screen.art.svg import crack, disc, discs, lines, polygons, scatter, shade, tag
from moderati.ui.screen.art.worlds import World

GRAIN = "/static/screen/grain.png"
_SLAB = 6  # inches, so the joints serve as a ruler

# By the id of a Battlefield Effect or a mission: the sort of weather, and its colour.
_WEATHER = {
    "mist": ("fog", "#e8f0f6"),
    "thick-smog": ("fog", "#4a4036"),
    "corrosive-haze": ("fog", "#c5d84a"),
    "radiation": ("fog", "#a8e070"),
    "conflagration": ("fog", "#7a3a1c"),
    "blistering-sands": ("wind", "#fff0c8"),
    "frozen-wasteland": ("wind", "#ffffff"),
    "precipice": ("wind", "#ffffff"),
    "lightning-storm": ("storm", "#1c2240"),
    "flooded-battlefield": ("flood", "#2f86a8"),
    "pitch-black": ("dark", "#02040e"),
    "tunnel-war": ("dark", "#02040e"),
}


def weather_of(state: State) -> tuple[str, str]:
    return next((_WEATHER[each.id] for each in state.effects if each.id in _WEATHER), ("", ""))


def _spots(frame: Frame, luck: Random, gap: float) -> list[Point]:
    return scatter(box(0, 0, frame.width, frame.depth), luck, gap, most=400)


def wash(frame: Frame, fill: str, **attributes: str | float) -> str:
    return tag("rect", width=frame.width, height=frame.depth, fill=fill, **attributes)


def _clouds(frame: Frame, name: str, colour: str, opacity: float, gap: float) -> str:
    luck = Random(name)
    stops = (
        tag("stop", stop_color=colour, stop_opacity=opacity),
        tag("stop", offset=1, stop_color=colour, stop_opacity=0),
    )
    clouds = (
        tag("ellipse", cx=x, cy=y, rx=gap * luck.uniform(0.6, 1.2), ry=gap * luck.uniform(0.3, 0.6))
        for x, y in _spots(frame, luck, gap)
    )
    return tag("radialGradient", *stops, id=name) + tag("g", *clouds, fill=f"url(#{name})")


def ground(frame: Frame, world: World) -> str:
    tile = tag("image", href=GRAIN, width=16, height=16)
    return "".join(
        [
            tag("pattern", tile, id="grain", width=16, height=16, patternUnits="userSpaceOnUse"),
            wash(frame, world.soil),
            _clouds(frame, "patches", world.patch, 0.6, 12),
            *_marks(frame, world, Random(world.marks)),
            wash(frame, "url(#grain)"),
        ]
    )


def _marks(frame: Frame, world: World, luck: Random) -> Iterator[str]:
    dark, pale = shade(world.soil, -0.5), shade(world.soil, 0.5)
    joints = [[(x, 0), (x, frame.depth)] for x in range(_SLAB, int(frame.width), _SLAB)]
    joints += [[(0, y), (frame.width, y)] for y in range(_SLAB, int(frame.depth), _SLAB)]  # type: ignore[list-item]
    paved = world.marks in ("slabs", "embers")
    yield lines(joints, dark, 0.09 if paved else 0.05, opacity=0.45 if paved else 0.2)
    if paved:
        corners = {(x // 3 * 3, y // 3 * 3) for x, y in _spots(frame, luck, 6)}
        slabs = [box(x, y, x + 3, y + 3) for x, y in sorted(corners)]
        yield polygons(slabs[::2], dark, opacity=0.1) + polygons(slabs[1::2], pale, opacity=0.12)
    if world.marks == "dunes":
        crests = [
            [(x + n * 0.8, y + 0.4 * sin(n * 0.9 + x) - 0.22 * n) for n in range(luck.randint(4, 9))]
            for x, y in _spots(frame, luck, 5.5)
        ]
        yield lines(crests, world.patch, 0.5, opacity=0.2, stroke_linecap="round", transform="translate(.1 .28)")
        yield lines(crests, pale, 0.12, opacity=0.6, stroke_linecap="round")
    elif world.marks == "tufts":
        tufts = [
            [(x - 0.2, y - 0.3), (x, y), (x, y - 0.4), (x, y), (x + 0.25, y - 0.3)] for x, y in _spots(frame, luck, 4)
        ]
        yield lines(tufts, shade(world.leaves, -0.3), 0.07, opacity=0.6)
    else:
        cracks = [
            crack(x, y, luck.uniform(2, 6), luck) for x, y in _spots(frame, luck, 7 if world.marks == "cracks" else 11)
        ]
        yield lines(cracks, dark, 0.08, opacity=0.55)
        if world.marks == "embers":
            yield lines(cracks[::2], "#ff7a1a", 0.3, opacity=0.25) + lines(cracks[::2], "#ffb347", 0.06)
    if world.marks == "craters":
        for x, y in _spots(frame, luck, 9):
            yield disc(x, y, luck.uniform(0.3, 0.8), "url(#hollow)", stroke=pale, stroke_width=0.1, opacity=0.45)
    yield discs(((x, y, luck.uniform(0.04, 0.13)) for x, y in _spots(frame, luck, 5)), dark, opacity=0.5)


def weather(frame: Frame, sort: str, colour: str) -> tuple[str, str]:
    """What lies on the ground, with the terrain standing out of it, and what is in the air above."""
    luck = Random(sort)
    if sort == "fog":
        return _clouds(frame, "fog", colour, 0.36, 10), _clouds(frame, "wisps", colour, 0.14, 15)
    if sort == "dark":
        stops = (
            tag("stop", stop_color=colour, stop_opacity=0.1),
            tag("stop", offset=1, stop_color=colour, stop_opacity=0.55),
        )
        return wash(frame, colour, opacity=0.4), tag("radialGradient", *stops, id="night", r=0.7) + wash(
            frame, "url(#night)"
        )
    if sort == "wind":
        gusts = [
            [(x, y), (x + length, y - length / 5)] for x, y in _spots(frame, luck, 5) for length in [luck.uniform(1, 4)]
        ]
        return _clouds(frame, "fog", colour, 0.2, 13), lines(gusts, colour, 0.06, opacity=0.4)
    if sort == "storm":
        rain = [[(x, y), (x - 0.5, y + 1.1)] for x, y in _spots(frame, luck, 3.2)]
        bolts = [crack(x, y, 7, luck, 8) for x, y in _spots(frame, luck, 22)]
        flashes = lines(bolts, "#b9c6ff", 0.5, opacity=0.15) + lines(bolts, "#f0f3ff", 0.06, opacity=0.6)
        return _clouds(frame, "fog", colour, 0.5, 13), lines(rain, "#dfe8ff", 0.04, opacity=0.45) + flashes
    if sort == "flood":
        ripples = [(x, y, radius) for x, y in _spots(frame, luck, 7) for radius in (0.35, 0.8)]
        return wash(frame, colour, opacity=0.45) + discs(ripples, stroke="#dff6ff", stroke_width=0.04, opacity=0.35), ""
    return "", ""
