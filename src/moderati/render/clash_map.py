"""The long table with who holds what, and the units that players have tapped onto it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from moderati.engine.state import State
from moderati.engine.table import TOKEN_DIAMETER, Side
from moderati.render import map_ground
from moderati.render.battle_map import battle_map
from moderati.render.drawing import Drawing, Group, Item, Pen, caption, circle, line, polygon, rectangle
from moderati.render.map_ground import Frame
from moderati.scenarios.clash import ground
from moderati.scenarios.clash.scoring import Objective
from moderati.scenarios.clash.squads import Squad, squads_of

_MARGIN = 0.5
_OVERLAP = 7  # inches of the next quarter that a close view shows: all that is near the marker on the line


def clash_map(
    state: State, held: Sequence[Objective], *, turned: bool = False, size: float = 2, chosen: str = ""
) -> Drawing:
    """The whole table. `size` is that of its lettering, in inches."""
    frame = Frame(ground.WIDTH, ground.DEPTH, turned)
    holders = {(each.kind, each.number): each.holder for each in held}
    if state.table.on_screen:
        overlay = _holdings(frame, holders, size, ground.REACH + TOKEN_DIAMETER / 2)  # measured from the token's rim
        return battle_map(state, turned=turned, overlay=list(overlay))
    items = [
        map_ground.ground(frame),
        *(map_ground.zone(frame, side, area) for side, area in state.table.zones.items()),
        *(map_ground.edge(frame, side, area) for side, area in state.table.edges.items()),
        *_names(frame, state, size),
        *_holdings(frame, holders, size, ground.REACH),
        *(_squad(frame, squad, size, squad.id == chosen) for squad in squads_of(state) if squad.on_table and squad.at),
    ]
    data = {"width": f"{frame.width:g}", "depth": f"{frame.depth:g}", "turned": "true" if turned else "false"}
    title = "Map of the table, with its zones, markers and quarters"
    width, height = frame.width + 2 * _MARGIN, frame.depth + 2 * _MARGIN
    return Drawing(width, height, items, title, origin=(-_MARGIN, -_MARGIN), css_class="battle-map", data=data)


def close_view(whole: Drawing, quarter: int, *, turned: bool) -> Drawing:
    place = len(ground.QUARTERS) - quarter if turned else quarter - 1
    width = ground.QUARTER + 2 * _OVERLAP
    left = min(max(place * ground.QUARTER - _OVERLAP, -_MARGIN), ground.WIDTH + _MARGIN - width)
    return replace(whole, origin=(left, whole.origin[1]), width=width, title=f"Map of quarter {quarter}")


def _names(frame: Frame, state: State, size: float) -> Iterator[Item]:
    for side, area in state.table.zones.items():
        yield from map_ground.zone_names(frame, side, area, size)
    for x in (ground.FLANK / 2, ground.WIDTH - ground.FLANK / 2):
        for y in (6, ground.DEPTH - 6):
            yield caption(*frame.point((x, y)), "FLANK", size, "muted")


def _holdings(frame: Frame, holders: dict[tuple[str, int], Side | None], size: float, reach: float) -> Iterator[Item]:
    for number in ground.QUARTERS:
        holder, (shape,) = holders.get(("quarter", number)), ground.quarter(number).shapes
        if holder:
            yield polygon(frame.points(shape), Pen(holder, tint=0.1))
        words = f"QUARTER {number}" + (f": {holder.upper()}" if holder else "")
        yield caption(*frame.point(map_ground.middle(shape)), words, size, holder or "muted", halo="ground")
    for number, spot in ground.MARKERS.items():
        holder, (x, y), half = holders.get(("marker", number)), frame.point(spot), size * 0.85
        colour = holder or "brass"
        yield circle(x, y, reach, Pen(colour, colour, 0.18, () if holder else (0.6, 0.45), tint=0.14))
        yield polygon([(x - half, y), (x, y - half), (x + half, y), (x, y + half)], Pen(colour, "paper", 0.1))
        yield caption(x, y, str(number), size * 0.9, "paper")


def _squad(frame: Frame, squad: Squad, size: float, chosen: bool) -> Group:
    """Blue's are round and Green's square. One that cannot control is hollow."""
    assert squad.at
    half = size * 0.85
    pen = Pen(squad.side, "paper", 0.12) if squad.controls else Pen("ground", squad.side, 0.2, (0.45, 0.3))
    side = 1.8 * half
    items: list[Item] = [circle(0, 0, half * 1.6, Pen(stroke="plasma", width=0.3))] if chosen else []
    if squad.falling_back:
        way = 1 if (squad.side == "blue") != frame.turned else -1
        tip, arrow = way * half * 3.2, Pen(stroke="heat", width=0.3)
        items += [line([(0, 0), (0, tip)], arrow), line([(-0.8, tip - way), (0, tip), (0.8, tip - way)], arrow)]
    items.append(circle(0, 0, half, pen) if squad.side == "blue" else rectangle(-side / 2, -side / 2, side, side, pen))
    items.append(caption(0, 0, squad.id[1:], size * 0.95, "paper" if squad.controls else squad.side))
    title = f"{squad.name}: {squad.alive} of {squad.models}"
    return Group(items, at=frame.point(squad.at), css_class="squad", data={"unit": squad.id}, title=title)
