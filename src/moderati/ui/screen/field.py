"""The battlefield of a page: the map, what is marked on it, what can be tapped, and where to look."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from zlib import crc32

from markupsafe import Markup

from moderati.engine.state import State
from moderati.engine.table import Point, Pose
from moderati.engine.units import Titan, Unit, unit_of
from moderati.games.screen.replay import Landing
from moderati.geometry.outline import outline
from moderati.geometry.plane import Box, heading
from moderati.render import map_pieces
from moderati.render.battle_map import trails
from moderati.render.drawing import Group, Item, Pen, caption, circle, line, polygon, svg_elements
from moderati.render.map_ground import Frame
from moderati.rules.attack_profile import longest_range
from moderati.rules.guns import guns_of
from moderati.ui.screen.art import board, sprites

_ARC_STEP = 5  # degrees
_LABEL_ANGLE = -38  # clear of the knob, and of whatever is straight ahead


class Spot(NamedTuple):
    """Something on the map that can be tapped."""

    thing: str
    x: float
    y: float
    radius: float
    answer: str = ""  # the option that it stands for


@dataclass(frozen=True, slots=True, kw_only=True)
class Layers:
    """The markup of a battlefield, from the bottom up."""

    frame: Frame
    title: str
    sprites: Markup
    scenery: Markup
    scenery_id: str  # it changes when the scenery does, so a page need not compare the markup
    marks: Markup  # on the ground: trails, areas of effect, arcs and rings
    pieces: Markup


@dataclass(frozen=True, slots=True, kw_only=True)
class FieldView:
    layers: Layers
    spots: list[Spot]
    focus: Box  # the part of the table that matters now
    moment: str  # the camera moves only when this changes
    show: dict[str, Any]  # what show.js needs to know
    selected: str = ""


def frame_of(state: State, turned: bool) -> Frame:
    return Frame(state.table.width, state.table.depth, turned)


def layers_of(
    state: State, turned: bool, earlier: Mapping[str, Pose], marks: Iterable[Item] = (), acting: Container[str] = ()
) -> Layers:
    """`earlier` poses leave trails."""
    frame, table = frame_of(state, turned), state.table
    reaching = [each for each in table.markers.values() if each.reach and each.id in table.poses]
    areas = [map_pieces.reach(frame, table, each, table.poses[each.id]) for each in reaching]
    scenery = board.scenery(frame, state)
    return Layers(
        frame=frame,
        title=f"Map of the battle, {f'round {state.round}' if state.round else 'set-up'}",
        sprites=Markup(sprites.definitions()),
        scenery=Markup(scenery),
        scenery_id=f"scenery-{crc32(scenery.encode()):x}",
        marks=Markup(svg_elements([*areas, *trails(frame, state.units.values(), earlier, table.poses), *marks])),
        pieces=Markup("".join(board.pieces(frame, state, acting).values())),
    )


def spots_of(state: State, thing: str) -> list[Spot]:
    """Where a unit's models, a model, a marker or a terrain piece is; nothing if it is off the table."""
    table = state.table
    if unit := state.units.get(unit_of(thing)):
        models = [model for model in unit.standing if thing in (unit.id, model) and model in table.poses]
        radius = max(unit.chassis.base_radii)
        return [Spot(thing, *table.poses[model][:2], radius) for model in models if unit.on_table]
    if thing in table.markers and thing in table.poses:
        return [Spot(thing, *table.poses[thing][:2], max(0.9, table.markers[thing].diameter / 2))]
    if (piece := table.piece(thing)) and piece.shape:
        x0, y0, x1, y1 = outline(piece.shape).box
        return [Spot(thing, (x0 + x1) / 2, (y0 + y1) / 2, min(x1 - x0, y1 - y0) / 2)]
    return []


def bounds(state: State, spots: Iterable[Spot], margin: float) -> Box:
    """The whole table, if there are no spots."""
    table, found = state.table, list(spots)
    return (
        max(0, min((spot.x - spot.radius - margin for spot in found), default=0)),
        max(0, min((spot.y - spot.radius - margin for spot in found), default=0)),
        min(table.width, max((spot.x + spot.radius + margin for spot in found), default=table.width)),
        min(table.depth, max((spot.y + spot.radius + margin for spot in found), default=table.depth)),
    )


def ring(frame: Frame, spot: Spot, colour: str, css_class: str, *, dashed: bool = False) -> Group:
    pen = Pen(stroke=colour, width=min(0.2, spot.radius / 7), dash=(0.45, 0.35) if dashed else ())
    outer = spot.radius + min(0.7, spot.radius * 0.45)
    return Group([circle(0, 0, outer, pen)], at=frame.point((spot.x, spot.y)), css_class=css_class)


def arcs(frame: Frame, unit: Unit, pose: Pose) -> Group:
    """The Front arc and the Corridor out to the longest range, with a line at each weapon's. Knights fire all round."""
    x, y, facing = pose
    weapons = [gun.weapon for gun in guns_of(unit, with_smash=False)]
    ranges = sorted({longest_range(weapon) for weapon in weapons if weapon.long_range}) or [8]
    half = 45 if isinstance(unit, Titan) else 180
    across, along = unit.chassis.base_radii

    def at(angle: float, out: float, aside: float = 0) -> Point:
        dx, dy = heading(facing + angle)
        return frame.point((x + dx * out - dy * aside, y + dy * out + dx * aside))

    def rim(out: float) -> list[Point]:
        return [at(angle, out + along) for angle in range(-half, half + 1, _ARC_STEP)]

    faint = Pen(stroke="brass", width=0.07, dash=(0.5, 0.4))
    apex = [frame.point(pose)] * (half < 180)
    items: list[Item] = [polygon([*apex, *rim(ranges[-1])], Pen("brass", "brass", 0.07, tint=0.06))]
    for reach in ranges:
        label = caption(*at(_LABEL_ANGLE, reach + along), f'{reach:g}"', 0.9, "brass", halo="ground")
        items += [line(rim(reach), faint), label]
    if corridor := [longest_range(weapon) for weapon in weapons if weapon.arc == "corridor"]:
        items += [line([at(0, 0, side), at(0, max(corridor) + along, side)], faint) for side in (across, -across)]
    return Group(items, css_class="arcs")


def craters(frame: Frame, landings: Iterable[Landing]) -> Iterator[Item]:
    pen = Pen("heat", "heat", 0.08, (0.3, 0.25), tint=0.12)
    return (Group([circle(*frame.point(spot), diameter / 2, pen)], css_class="landing") for spot, diameter in landings)
