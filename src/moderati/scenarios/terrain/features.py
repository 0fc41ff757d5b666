"""The ground that a mission's map fixes: moats, roads, bridges and the like, and the scenery round them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import hypot, isfinite
from random import Random
from typing import NamedTuple

from moderati.armoury.profiles import MM_PER_INCH
from moderati.battlefield.paths import walking_distance
from moderati.engine.table import Area, Marker, Polygon, Side, Table, Terrain, box, opponent
from moderati.geometry.cover import grown
from moderati.geometry.outline import outline
from moderati.geometry.plane import Box
from moderati.geometry.region import region
from moderati.scenarios.terrain.checks import form_fault, intrudes, layout_fault
from moderati.scenarios.terrain.generator import generate_terrain
from moderati.scenarios.terrain.kits import tidy
from moderati.scenarios.terrain.moats import Moat

WIDEST_BASE = 150 / MM_PER_INCH  # a Warmaster's
_BANK = 0.02  # a base that only touches a piece is not standing in it


class Scenery(NamedTuple):
    """Terrain of one style, over a share of the open ground in blue's zone, out of it, or anywhere."""

    style: str
    density: float
    in_blue_zone: bool | None = None


def with_pieces(table: Table, pieces: Iterable[Terrain]) -> Table:
    table = table.clone()
    table.terrain += tuple(pieces)
    return table


def styled(table: Table, style: str) -> list[Terrain]:
    return [piece for piece in table.terrain if piece.style == style]


def area_of(name: str, pieces: Iterable[Terrain]) -> Area:
    return Area(name, tuple(piece.shape for piece in pieces if piece.shape))


def interior(name: str, pieces: Iterable[Terrain]) -> Area:
    """Rectangular pieces without their very edges."""
    return Area(name, tuple(box(*grown(outline(piece.shape).box, -_BANK)) for piece in pieces if piece.shape))


def rim(table: Table) -> Area:
    corners = box(0, 0, table.width, table.depth)
    return Area("a table edge", tuple((corners[index - 1], corners[index]) for index in range(4)))


def bounds(shapes: Iterable[Polygon]) -> Box:
    xs, ys = zip(*(point for shape in shapes for point in shape), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def is_box(shapes: Sequence[Polygon]) -> bool:
    return len(shapes) == 1 and sorted(shapes[0]) == sorted(box(*bounds(shapes)))


def spans(table: Table, road: Polygon, width: float) -> bool:
    """Whether a box of more than this width runs straight from blue's edge to green's."""
    along = 1 if bearing_to_edge(table, "green") in (90, 270) else 0
    limits = bounds([road])
    ends = [bounds(edge.shapes) for edge in table.edges.values()]
    meets = all(
        end[along] == end[along + 2] and end[1 - along] <= limits[1 - along] <= limits[3 - along] <= end[3 - along]
        for end in ends
    )
    wide = limits[3 - along] - limits[1 - along] > width
    return meets and wide and sorted(end[along] for end in ends) == [limits[along], limits[along + 2]]


def bearing_to_edge(table: Table, side: Side) -> int:
    """The direction, square to the table, from the enemy's edge to this side's."""
    own, other = bounds(table.edges[side].shapes), bounds(table.edges[opponent(side)].shapes)
    dx, dy = own[0] + own[2] - other[0] - other[2], own[1] + own[3] - other[1] - other[3]
    return (0 if dx > 0 else 180) if abs(dx) > abs(dy) else (90 if dy > 0 else 270)


def scatter_scenery(table: Table, seed: int | str, scenery: Sequence[Scenery]) -> tuple[Terrain, ...]:
    laid: tuple[Terrain, ...] = ()
    for number, (style, density, in_zone) in enumerate(scenery):
        laid += generate_terrain(
            with_pieces(table, laid),
            f"{seed}/{number}",
            density=density,
            style=style,
            within=table.zones["blue"] if in_zone else None,
            keep_clear=[table.zones["blue"]] if in_zone is False else [],
        )
    return laid


def open_ground_fault(table: Table, pieces: Sequence[Terrain], style: str) -> str:
    """Like `layout_fault`, where the table's pieces of this style must also stay bare."""
    if fault := layout_fault(table, pieces):
        return fault
    for bare in styled(table, style):
        if piece := next((piece for piece in pieces if intrudes(piece, area_of(bare.name, [bare]))), None):
            return f"{piece.name} lies on {bare.name}, which must be kept clear."
    return ""


def passage_fault(table: Table, pieces: Sequence[Terrain], goal: Area) -> str:
    """Why these pieces would stop the widest base from crossing a bridge to the goal; empty if they would not."""
    if fault := form_fault(table, pieces):
        return fault
    before, after = (walking_distance(each, WIDEST_BASE, goal) for each in (table, with_pieces(table, pieces)))
    for bridge in styled(table, "bridge"):
        x0, y0, x1, y1 = outline(bridge.shape).box
        spots = [(x, y) for x in range(int(x0) + 3, int(x1) - 2) for y in range(int(y0) + 3, int(y1) - 2)]
        starts = [spot for spot in spots if min(*spot, table.width - spot[0], table.depth - spot[1]) <= 4]
        if any(isfinite(before(*spot)) for spot in starts) and not any(isfinite(after(*spot)) for spot in starts):
            return f'{bridge.name} must keep a passage {WIDEST_BASE:.1f}" wide, for units of every size.'
    return ""


def moat_on(table: Table, rule: str) -> Moat:
    """The moat whose banks are marked on the table; at a real table, the usual one."""
    if not (shapes := area_of("", styled(table, "moat")).shapes):
        return Moat(rule=rule)
    _, near, _, far = bounds(shapes)
    return Moat(rule=rule, near=near, far=far)


def joined(area: Area, pieces: Iterable[Terrain]) -> Area:
    return replace(area, shapes=area.shapes + area_of("", pieces).shapes)


def squares_in(zone: Area, side: float, far_from: Area, seed: int | str, count: int = 8) -> list[Polygon]:
    """Squares wholly inside a zone. The first is the one farthest back, in the middle."""
    ground, (x0, y0, x1, y1), half = region(zone.shapes), bounds(zone.shapes), side / 2
    xs = [x0 + half + step for step in range(int(x1 - x0 - side) + 1)]
    ys = [y0 + half + step for step in range(int(y1 - y0 - side) + 1)]
    fx0, fy0, fx1, fy1 = bounds(far_from.shapes)

    def exposure(spot: tuple[float, float]) -> float:
        x, y = spot
        return hypot(x - (x0 + x1) / 2, y - (y0 + y1) / 2) / 9 - hypot(
            max(fx0 - x, 0, x - fx1), max(fy0 - y, 0, y - fy1)
        )

    spots = sorted(((x, y) for x in xs for y in ys), key=exposure)
    squares = (tidy(box(x - half, y - half, x + half, y + half)) for x, y in spots)
    fitting = [square for square in squares if ground.holds(outline(square))]
    return fitting[:1] + Random(seed).sample(fitting[1:], min(count - 1, len(fitting[1:])))


def square_fault(table: Table, piece: Terrain, side: float, zone: Area) -> str:
    if fault := form_fault(table, [piece]):
        return fault
    shape = outline(piece.shape)
    lengths = [hypot(x1 - x0, y1 - y0) for x0, y0, x1, y1 in shape.edges]
    if len(lengths) != 4 or abs(shape.area - side * side) > 0.2 or any(abs(each - side) > 0.05 for each in lengths):
        return f'{piece.name} must be a square, {side:g}" each way.'
    return "" if region(zone.shapes).holds(shape) else f"{piece.name} must be wholly inside {zone.name}."


def reshaped(piece: Terrain, shape: Polygon) -> Terrain:
    return replace(piece, shape=shape)


def same_but_for_shape(one: Terrain, other: Terrain) -> bool:
    return reshaped(one, ()) == reshaped(other, ())


def stand_marker(table: Table, marker: Marker, x: float, y: float) -> None:
    table.markers[marker.id], table.poses[marker.id] = marker, (x, y, 0)
