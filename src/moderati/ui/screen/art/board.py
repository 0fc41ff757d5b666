"""A whole table in two layers: the scenery, which seldom changes, and the pieces that stand on it."""

from collections.abc import Container, Iterator
from functools import lru_cache

from moderati.armoury.traits import title
from moderati.engine.state import State
from moderati.engine.table import Area, Side, Terrain
from moderati.engine.units import Unit
from moderati.geometry.outline import outline
from moderati.geometry.region import region
from moderati.render.map_ground import Frame
from moderati.render.map_pieces import structure_share
from moderati.scenarios.missions import hell_forge
from moderati.ui.screen.art import ground, markers, models
from moderati.ui.screen.art.svg import centre, lines, placed, plain, polygons, tag
from moderati.ui.screen.art.terrain import is_at_stake, terrain
from moderati.ui.screen.art.worlds import World, world_of
from moderati.ui.screen.names import rules_on, short_name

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
    below, above = ground.weather(frame, *weather)
    air = ground.wash(frame, "#0a1020", opacity="var(--dusk-above,.14)") + above
    table = tag(
        "svg",  # it cuts off what runs over the table's edge
        ground.ground(frame, world),
        ground.wash(frame, "#0a1020", opacity="var(--dusk,.34)"),
        below,
        *(_zone(frame, side, area, deploying) for side, area in zones),
        *(terrain(frame, piece, world) for piece in ordered),
        tag("g", air, pointer_events="none"),
        width=frame.width,
        height=frame.depth,
    )
    surround = tag(
        "rect",
        x=-0.2,
        y=-0.2,
        width=frame.width + 0.4,
        height=frame.depth + 0.4,
        rx=0.3,
        fill="#2a2418",
        stroke="#b08d48",
        stroke_width=0.1,
    )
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


def pieces(frame: Frame, state: State, acting: Container[str] = ()) -> dict[str, str]:
    """Wrecks, markers and models, from the lowest to the highest. Each is keyed by its element's `data-key`.

    What is to be labelled has `data-name`, and perhaps `data-note`, `data-structure` and `data-done`. Units that are
    `acting` are not ticked off as having had their turn.
    """
    table, drawn = state.table, {}
    for unit in state.units.values():
        for lost in unit.losses:
            if lost in table.poses:
                hulk = table.piece(f"wreck-{unit.id}")
                upright = hulk is not None and _is_hulk(state, hulk)
                drawn[f"fallen {lost}"] = models.fallen(frame, unit, lost, table.poses[lost], upright=upright)
    drawn |= _markers(frame, state, carried=False)
    for unit in state.units.values():
        drawn |= _standing(frame, state, unit, done=state.phase in unit.this_round and unit.id not in acting)
    return drawn | dict(_markers(frame, state, carried=True)) | dict(_landmarks(frame, state))


def _standing(frame: Frame, state: State, unit: Unit, *, done: bool) -> Iterator[tuple[str, str]]:
    words = [title(unit.order)] * bool(unit.order) + ["Shaken"] * getattr(unit, "shaken", False)
    share = structure_share(unit)
    label: dict[str, str | float] = {
        "data_name": short_name(unit),
        "data_done": "✓" * done,
        "data_note": ", ".join([*words, *rules_on(unit, state.phase)]),
        "data_structure": share if share < 1 else "",
    }
    for model in unit.standing if unit.on_table else ():
        if pose := state.table.poses.get(model):
            yield f"model {model}", models.model(frame, unit, model, pose, **label)


def _landmarks(frame: Frame, state: State) -> Iterator[tuple[str, str]]:
    """Something for a label to hang on, over each building that is fought for."""
    for piece in state.table.terrain:
        if piece.shape and is_at_stake(piece):
            left = hell_forge.STRUCTURE - state.memory.get(hell_forge.LOST, 0)
            gauge: dict[str, str | float] = {
                "data_note": f"Structure {left} of {hell_forge.STRUCTURE}",
                "data_structure": left / hell_forge.STRUCTURE,
            }
            key = f"landmark {piece.id}"
            yield (
                key,
                tag(
                    "g",
                    transform=placed(*centre(frame.points(piece.shape))),
                    data_key=key,
                    data_unit=piece.id,
                    data_name=piece.name,
                    data_radius=outline(piece.shape).width / 2,
                    **(gauge if piece.id == hell_forge.FORGE.id else {}),
                ),
            )


def _markers(frame: Frame, state: State, *, carried: bool) -> Iterator[tuple[str, str]]:
    for token in state.table.markers.values():
        if bool(token.carried_by) == carried and (pose := state.table.poses.get(token.carried_by or token.id)):
            yield f"marker {token.id}", markers.marker(frame, token, pose)
