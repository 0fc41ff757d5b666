"""A table, or a whole battle, as a drawing in inches.

In the SVG a point (x, y) of the table lies at (x, depth - y); on a `turned` map, at (width - x, y). A page can find
`.model[data-unit][data-model]`, `.marker[data-marker]`, `.terrain[data-piece]`, `.zone[data-side]` and an empty
`.overlay` on top. Models and markers also carry `data-x`, `data-y` and `data-facing`, in table coordinates.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import dist

from moderati.engine.state import State
from moderati.engine.table import Polygon, Pose, Table
from moderati.engine.units import Unit
from moderati.render import map_ground, map_pieces
from moderati.render.drawing import Drawing, Group, Item, Pen, circle, line
from moderati.render.map_ground import Frame
from moderati.render.text import inches

_MEASURE_SIZE = 1.6


def battle_map(
    state: State,
    *,
    turned: bool = False,
    earlier: Mapping[str, Pose] | None = None,
    overlay: Sequence[Item] = (),
) -> Drawing:
    """The battle as it stands. `turned` puts Green's edge at the bottom; `earlier` poses leave trails."""
    frame = Frame(state.table.width, state.table.depth, turned)
    units = list(state.units.values())
    items = [
        *_scenery(frame, state.table),
        Group(list(trails(frame, units, earlier or {}, state.table.poses)), css_class="trails"),
        *_fallen(frame, state.table, units),
        *_markers(frame, state.table, carried=False),
        *_models(frame, state.table, units),
        *_markers(frame, state.table, carried=True),
        Group(overlay, css_class="overlay"),
    ]
    moment = f"round {state.round}" if state.round else "set-up"
    return _framed(frame, items, 0.5, f"Map of the battle, {moment}")


def table_map(
    table: Table, *, measured: bool = True, features: Iterable[Polygon] = (), turned: bool = False
) -> Drawing:
    """A table before the battle, its zones named. The measures run to the zones' corners and to those of `features`."""
    frame = Frame(table.width, table.depth, turned)
    size = _MEASURE_SIZE * max(1, table.width / 120)
    items = [*_scenery(frame, table), *_markers(frame, table, carried=False)]
    items += [name for side, area in table.zones.items() for name in map_ground.zone_names(frame, side, area, size)]
    if measured:
        items.append(map_ground.measures(frame, table, features, size))
    title = f"Map of the table, {inches(table.width)} by {inches(table.depth)}, with the deployment zones"
    return _framed(frame, items, size * 1.7 if measured else 0.5, title)


def _framed(frame: Frame, items: Sequence[Item], margin: float, title: str) -> Drawing:
    data = {"width": f"{frame.width:g}", "depth": f"{frame.depth:g}", "turned": "true" if frame.turned else "false"}
    width, height = frame.width + 2 * margin, frame.depth + 2 * margin
    return Drawing(width, height, items, title, origin=(-margin, -margin), css_class="battle-map", data=data)


def _scenery(frame: Frame, table: Table) -> Iterator[Item]:
    # Roads and bridges lie over the hazards that they cross, and buildings over everything.
    pieces = [piece for piece in table.terrain if len(piece.shape) > 2]
    yield map_ground.ground(frame)
    for kinds in (("deadly", "dangerous"), ("clear",)):
        yield from (map_ground.terrain(frame, piece) for piece in pieces if piece.kind in kinds)
    yield from (map_ground.zone(frame, side, area) for side, area in table.zones.items())
    for kind in ("difficult", "blocking"):
        yield from (map_ground.terrain(frame, piece) for piece in pieces if piece.kind == kind)
    for token in table.markers.values():
        if token.reach and not token.carried_by and token.id in table.poses:
            yield map_pieces.reach(frame, table, token, table.poses[token.id])
    yield from (map_ground.edge(frame, side, area) for side, area in table.edges.items())


def _markers(frame: Frame, table: Table, *, carried: bool) -> Iterator[Item]:
    for token in table.markers.values():
        if bool(token.carried_by) == carried and (pose := table.poses.get(token.carried_by or token.id)):
            yield map_pieces.marker(frame, token, pose)


def _fallen(frame: Frame, table: Table, units: Iterable[Unit]) -> Iterator[Item]:
    for unit in units:
        yield from (
            map_pieces.fallen(frame, unit, lost, table.poses[lost]) for lost in unit.losses if lost in table.poses
        )


def _models(frame: Frame, table: Table, units: Iterable[Unit]) -> Iterator[Item]:
    for unit in units:
        for model in unit.standing if unit.on_table else ():
            if model in table.poses:
                yield map_pieces.model(frame, unit, model, table.poses[model])


def trails(frame: Frame, units: Iterable[Unit], then: Mapping[str, Pose], now: Mapping[str, Pose]) -> Iterator[Item]:
    for unit in units:
        for model in unit.models:
            if model in then and model in now and dist(then[model][:2], now[model][:2]) > 1:
                start = frame.point(then[model])
                yield line([start, frame.point(now[model])], Pen(stroke=unit.side, width=0.13, dash=(0.35, 0.3)))
                yield circle(*start, 0.25, Pen(unit.side))
