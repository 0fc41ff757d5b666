"""A whole table in two layers: the scenery, which seldom changes, and the pieces that stand on it."""

from collections.abc import Iterator
from functools import lru_cache

from moderati.engine.state import State
from moderati.engine.table import Area, Side, Terrain
from moderati.engine.units import Unit
from moderati.geometry.region import region
from moderati.render.map_ground import Frame
from moderati.ui.screen.art import ground, markers, models
from moderati.ui.screen.art.svg import lines, plain, polygons, tag
from moderati.ui.screen.art.terrain import terrain
from moderati.ui.screen.art.worlds import World, world_of

# Roads and bridges lie over the hazards that they cross, and buildings over everything.
_ORDER = ("deadly", "dangerous", "clear", "difficult", "blocking")
_Areas = tuple[tuple[Side, Area], ...]


def scenery(frame: Frame, state: State) -> str:
    table = state.table
    pieces = tuple(piece for piece in table.terrain if len(piece.shape) > 2 and not _is_hulk(state, piece))
    zones, edges = tuple(table.zones.items()), tuple(table.edges.items())
    return _scenery(frame, world_of(state), ground.weather_of(state), pieces, zones, edges, not state.round)


def _is_hulk(state: State, piece: Terrain) -> bool:
    return piece.kind == "blocking" and piece.style == "wreck" and piece.id.removeprefix("wreck-") in state.units


@lru_cache(maxsize=32)
def _scenery(
    frame: Frame,
    world: World,
    weather: tuple[str, str],
    pieces: tuple[Terrain, ...],
    zones: _Areas,
    edges: _Areas,
    deploying: bool,
) -> str:
    ordered = sorted(pieces, key=lambda piece: (*_ORDER, piece.kind).index(piece.kind))
    air = ground.wash(frame, "#0a1020", opacity="var(--dusk-above,.14)") + ground.weather(frame, *weather)
    table = tag(
        "svg",  # it cuts off what runs over the table's edge
        ground.ground(frame, world),
        ground.wash(frame, "#0a1020", opacity="var(--dusk,.5)"),
        *(_zone(frame, side, area, deploying) for side, area in zones),
        *(terrain(frame, piece, world) for piece in ordered),
        tag("g", air, pointer_events="none"),
        width=frame.width,
        height=frame.depth,
    )
    surround = tag("rect", x=-0.2, y=-0.2, width=frame.width + 0.4, height=frame.depth + 0.4, rx=0.3, fill="#2a2418", stroke="#b08d48", stroke_width=0.1)
    bars = (lines(map(frame.points, area.shapes), models.SIDE_COLOURS[side], 0.3) for side, area in edges)
    return "".join([surround, table, *bars])


def _zone(frame: Frame, side: Side, area: Area, deploying: bool) -> str:
    colour, shapes = models.SIDE_COLOURS[side], tuple(shape for shape in area.shapes if len(shape) > 2)
    parts = [(shape,) for shape in shapes] if frame.long else [shapes] if shapes else []
    border = [frame.points([edge[:2], edge[2:]]) for part in parts for edge in region(part).boundary]
    return tag(
        "g",
        tag("title", plain(area.name.capitalize())),
        polygons(map(frame.points, shapes), colour, opacity=0.22 if deploying else 0.07),
        lines(border, colour, 0.14 if deploying else 0.08, stroke_dasharray="0.9 0.45" * (side == "green")),
        class_="zone",
        data_side=side,
    )


def pieces(frame: Frame, state: State) -> dict[str, str]:
    """Wrecks, markers and models, from the lowest to the highest. Each has a key that lasts as long as it does."""
    table, drawn = state.table, {}
    for unit in state.units.values():
        for lost in unit.losses:
            if lost in table.poses:
                hulk = table.piece(f"wreck-{unit.id}")
                upright = hulk is not None and _is_hulk(state, hulk)
                drawn[f"fallen {lost}"] = models.fallen(frame, unit, lost, table.poses[lost], upright=upright)
    drawn |= _markers(frame, state, carried=False)
    for unit in state.units.values():
        drawn |= _standing(frame, state, unit)
    return drawn | dict(_markers(frame, state, carried=True))


def _standing(frame: Frame, state: State, unit: Unit) -> Iterator[tuple[str, str]]:
    for model in unit.standing if unit.on_table else ():
        if pose := state.table.poses.get(model):
            yield f"model {model}", models.model(frame, unit, model, pose)


def _markers(frame: Frame, state: State, *, carried: bool) -> Iterator[tuple[str, str]]:
    for token in state.table.markers.values():
        if bool(token.carried_by) == carried and (pose := state.table.poses.get(token.carried_by or token.id)):
            yield f"marker {token.id}", markers.marker(frame, token, pose)
