"""Titans and Knights, standing and fallen. Within a model, lengths are those of parts.svg: the base is 200 across."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import cos, sin, tau
from typing import NamedTuple

from moderati.armoury.profiles import Weapon
from moderati.engine.table import Point, Pose, Side
from moderati.engine.units import LOCATIONS, Banner, Titan, Unit
from moderati.render.map_ground import Frame
from moderati.render.map_pieces import condition
from moderati.ui.screen.art.svg import OUTLINE, disc, lines, placed, plain, polygons, shade, tag, use
from moderati.ui.screen.art.weapons import family_of

SIDE_COLOURS = {"blue": "#6fb1ff", "green": "#74d68a"}
_REACTOR = {"green": "#56e4ff", "yellow": "#ffe14d", "orange": "#ff9426", "red": "#ff3b2a"}


class Build(NamedTuple):
    """Where things go on a hull. Each point is of the right side, and is mirrored for the left."""

    hull: str
    arm: Point
    gun: float  # the scale of an arm weapon
    carapace: Point = (0, 0)  # off the centre line, it carries a pair
    top_gun: float = 0.7
    foot: str = ""
    stance: Point = (0, 0)
    reactor: float = 0  # how far back
    head: float = -52
    size: float = 1


_WARLORD = Build("warlord", (77, -12), 0.92, (40, 2), 0.82, "foot-broad", (34, -34), 44)
_WARMASTER = Build("warmaster", (80, -6), 0.85, (0, 8), 0.6, "foot-broad", (34, -24), 32)
_KNIGHT = Build("knight", (60, -14), 1.15, (0, 14), 0.85)
_TALL = Build("knight-tall", (52, -10), 1.05)
_HEAVY = Build("knight-heavy", (68, -14), 1.15, (0, 20), 1.1)
_LIGHT = Build("knight-light", (62, 6), 1.3)
_STALKER = Build("stalker", (22, -22), 0.85)
_BUILDS = {
    "warhound": Build("warhound", (58, -4), 1.05, foot="foot-clawed", stance=(46, 46), reactor=38, head=-64, size=1.12),
    "dire-wolf": Build("dire-wolf", (30, -26), 0.7, (0, 12), 1.3, "foot-clawed", (48, 46), 50, size=1.12),
    "reaver": Build("reaver", (68, -8), 0.92, (0, 2), 0.8, "foot-broad", (32, -24), 34),
    "warbringer": Build("warbringer", (70, -14), 0.85, (0, 22), 1.35, "foot-broad", (32, -24), 48),
    "warlord": _WARLORD,
    "warlord-sinister": _WARLORD._replace(hull="warlord-sinister"),
    "warmaster": _WARMASTER,
    "warmaster-iconoclast": _WARMASTER._replace(hull="warmaster-iconoclast"),
    **dict.fromkeys(("cerastus", "atrapos"), _TALL),
    **dict.fromkeys(("acastus", "asterius"), _HEAVY),
    **dict.fromkeys(("armiger", "moirax"), _LIGHT),
    **dict.fromkeys(("serperos", "errax", "tenebrax", "scintillax"), _STALKER),
}


class Mounted(NamedTuple):
    number: int  # among the weapons
    family: str
    x: float
    y: float
    scale: float
    on_top: bool


def _build_of(unit: Unit) -> Build:
    return _BUILDS.get(unit.chassis.id) or (_BUILDS["reaver"] if isinstance(unit, Titan) else _KNIGHT)


def _mounted(build: Build, weapons: Sequence[Weapon]) -> Iterator[Mounted]:
    sides = {"arm": [-1, 1], "shoulder": [-1, 1]}
    if any(weapon.mount == "left-arm" for weapon in weapons):
        sides["arm"] = [1, -1]
    for index, weapon in enumerate(weapons):
        family = family_of(weapon.id)
        if weapon.mount == "carapace":
            x, y = build.carapace
            yield from (Mounted(index, family, each, y, build.top_gun, True) for each in sorted({-x, x}))
            continue
        on_top = weapon.mount == "shoulder"
        free = sides["shoulder" if on_top else "arm"]
        (x, y), scale = ((50, 4), 0.55) if on_top else (build.arm, build.gun)
        for _ in range(min(len(free), 2 if "paired" in weapon.traits else 1)):
            yield Mounted(index, family, x * free.pop(0), y, scale, on_top)


def machine(unit: Unit, model: str) -> str:
    """Its feet, weapons and hull, facing up."""
    if isinstance(unit, Titan):
        return _machine(_build_of(unit), unit.weapons, unit.disabled)
    return _machine(_build_of(unit), unit.knight(model).weapons, ())


@lru_cache(maxsize=512)
def _machine(build: Build, weapons: tuple[Weapon, ...], disabled: tuple[int, ...]) -> str:
    def gun(each: Mounted) -> str:
        picture = use(f"gun-{each.family}", each.x, each.y, 0, each.scale, class_="gun", data_family=each.family)
        if each.number not in disabled:
            return picture
        return tag("g", picture, opacity=0.45) + use("wound", each.x, each.y - 40 * each.scale, 0, 1.1)

    guns, (x, y) = list(_mounted(build, weapons)), build.stance
    feet = [tag("g", use(build.foot, side * x, y, side * 14, 0.9), class_="foot") for side in (-1, 1) if build.foot]
    return "".join(
        [
            *feet,
            *(gun(each) for each in guns if not each.on_top),
            use(build.hull),
            *(gun(each) for each in guns if each.on_top),
        ]
    )


def _painted(unit: Unit, *children: str, fill: str = "", **attributes: str | float) -> str:
    size = _build_of(unit).size
    width = 2.6 / unit.chassis.base_radii[0] + 0.4
    fill = fill or f"url(#armour-{unit.side})"
    return tag(
        "g",
        *children,
        fill=fill,
        stroke=OUTLINE,
        stroke_width=width,
        transform=f"scale({size})" * (size != 1),
        **attributes,
    )


def model(frame: Frame, unit: Unit, model_id: str, pose: Pose, **label: str | float) -> str:
    """A standing model on its base. The show moves the outer group and turns `.body`."""
    rx, ry = unit.chassis.base_radii
    depth, line = 100 * ry / rx, 10 / rx  # a tenth of an inch
    parts = [_base(unit.side, depth, line)]
    if isinstance(unit, Titan):
        parts += [_shields(len(unit.chassis.void_shields) - 1, unit.shields_lost, depth, line), _nose(depth, line)]
    state = _state_of_titan(unit) if isinstance(unit, Titan) else _state_of_knight(unit, model_id)
    parts.append(_painted(unit, machine(unit, model_id), *state, opacity=0.6 if unit.order == "shutdown" else ""))
    return tag(
        "g",
        tag("title", plain(f"{unit.name}, {unit.chassis.name}: {condition(unit)}")),
        tag(
            "g",
            tag("g", *parts, transform=f"scale({rx / 100:.4g})"),
            class_="body",
            transform=f"rotate({frame.turn(pose[2]):.1f})",
        ),
        transform=placed(*frame.point(pose)),
        class_="model",
        data_unit=unit.id,
        data_model=model_id,
        data_side=unit.side,
        data_x=pose[0],
        data_y=pose[1],
        data_facing=pose[2],
        data_radius=max(rx, ry),
        data_key=f"model {model_id}",
        **label,
    )


@lru_cache
def _base(side: Side, depth: float, line: float) -> str:
    colour = SIDE_COLOURS[side]
    notches = f"{line * 7:.0f} {line * 1.6:.0f}" * (side == "green")
    shadow = tag("ellipse", rx=130, ry=depth + 30, fill="url(#shadow)")
    base = tag("ellipse", rx=100, ry=depth, fill=shade(colour, -0.62), fill_opacity=0.8)
    rim = tag(
        "ellipse", rx=100, ry=depth, fill="none", stroke=colour, stroke_width=line * 1.3, stroke_dasharray=notches
    )
    return shadow + base + rim


@lru_cache
def _nose(depth: float, line: float) -> str:
    corners = [(0, -depth - line * 5), (line * 3.6, -depth - line * 0.4), (-line * 3.6, -depth - line * 0.4)]
    return polygons([corners], "#fff8e6", stroke=OUTLINE, stroke_width=line / 2)


@lru_cache
def _shields(levels: int, lost: int, depth: float, line: float) -> str:
    """A bubble, and an arc for each level that is left."""
    if lost >= levels:
        return ""
    rx, ry = 100 + line * 2.6, depth + line * 2.6
    arcs = []
    for level in range(levels - lost):
        start, end = (tau * (level + share) / levels for share in (0.09, 0.91))
        path = f"M{rx * sin(start):.0f} {-ry * cos(start):.0f}A{rx:.0f} {ry:.0f} 0 {int(levels < 2)} 1 "
        arcs.append(tag("path", d=f"{path}{rx * sin(end):.0f} {-ry * cos(end):.0f}", class_="shield"))
    bubble = tag(
        "ellipse", rx=rx, ry=ry, fill="url(#void)", stroke="#062a38", stroke_opacity=0.55, stroke_width=line * 2
    )
    return tag("g", bubble, *arcs, class_="shields", fill="none", stroke="#a5f0ff", stroke_width=line * 0.95)


def _state_of_titan(titan: Titan) -> Iterator[str]:
    """The reactor glows in the colour of its track. Lost Structure scars a location, and Critical Damage burns."""
    build, colour = _build_of(titan), titan.reactor_colour
    if colour in ("orange", "red"):
        yield disc(0, build.reactor, 52 if colour == "red" else 36, "url(#fire)", stroke="none")
    yield disc(0, build.reactor, 10, "#20242b" if titan.order == "shutdown" else _REACTOR.get(colour, "#56e4ff"))
    yield disc(0, build.reactor, 4, "#fff", stroke="none", opacity=0.8)
    x, y = build.stance
    spots: dict[str, list[Point]] = {
        "head": [(4, build.head), (-6, build.head + 12)],
        "body": [(-26, -14), (30, 12), (-16, 24)],
        "legs": [(x, y + 14 if y > 0 else 44), (-x, y + 14 if y > 0 else 44)],
    }
    for location in LOCATIONS:
        lost, places = titan.structure_lost[location], spots[location]
        scars = -(-lost * len(places) // (lost + titan.structure_left(location) or 1))
        yield from (use("wound", *spot, 70 * n) for n, spot in enumerate(places[:scars]))
        if level := titan.critical[location]:
            yield use("blaze", *places[0], 0, 0.6 + 0.25 * level)


def _state_of_knight(banner: Banner, model_id: str) -> Iterator[str]:
    if model_id == banner.leader:
        yield polygons([[(-20, 30), (20, 30), (20, 96), (0, 78), (-20, 96)]], "#f0c568")
    if banner.structure_lost and model_id == banner.standing[0]:
        yield use("wound", 10, 0, 0, 1.8)


def fallen(frame: Frame, unit: Unit, model_id: str, pose: Pose, *, upright: bool) -> str:
    """A hulk that is `upright` is Blocking terrain, and keeps its base. Any other is a scar on the ground."""
    rx, ry = unit.chassis.base_radii
    build = _build_of(unit)
    parts = [disc(0, 0, 135, "url(#soot)", opacity=0.75), _painted(unit, use("debris"))]
    if upright:
        parts.append(tag("ellipse", rx=100, ry=100 * ry / rx, fill="#2b2927", stroke="#b8b0a2", stroke_width=10 / rx))
        hulk = _painted(unit, machine(unit, model_id), fill="url(#burnt)")
    else:
        arm = use("gun-cannon", 58, -22, 62, 0.8)
        hulk = _painted(unit, arm, use(build.hull, -8, 6, 38, 0.72), fill="url(#burnt)", opacity=0.8)
    parts += [
        hulk,
        disc(0, 0, 105, "url(#soot)", opacity=0.6),
        use("wound", -24, 10, 0, 1.3),
        use("wound", 22, -16, 90),
    ]
    cross = [[(-16, -16), (16, 16)], [(-16, 16), (16, -16)]]
    parts.append(lines(cross, SIDE_COLOURS[unit.side], 8, stroke_linecap="round"))
    return tag(
        "g",
        tag("title", plain(f"{unit.name}: fell here in round {unit.losses[model_id].round}")),
        *parts,
        transform=placed(*frame.point(pose), frame.turn(pose[2]), rx / 100),
        class_="fallen",
        data_unit=unit.id,
        data_fallen=model_id,
        data_key=f"fallen {model_id}",
        data_piece=f"wreck-{unit.id}" * upright,
    )


def portrait(unit: Unit) -> str:
    """A unit's first model, whole and with no base, as an `<svg>` for a page that has parts.svg."""
    picture = _painted(unit, machine(unit, unit.models[0]))
    return tag(
        "svg", picture, viewBox="-105 -115 210 210", class_="portrait", aria_hidden="true", stroke_linejoin="round"
    )
