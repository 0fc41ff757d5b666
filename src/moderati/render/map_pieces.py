"""The parts of a map that move: Titans, Knights and markers. Each symbol is drawn about (0, 0), facing up."""

from collections.abc import Iterator
from math import cos, sin, tau

from moderati.engine.table import Marker, Point, Pose, Table
from moderati.engine.units import LOCATIONS, Banner, Titan, Unit
from moderati.render.drawing import Ellipse, Group, Item, Path, Pen, caption, circle, line, polygon, rectangle
from moderati.render.map_ground import Frame
from moderati.render.text import inches
from moderati.rules.log_text import counted

_HOT = ("orange", "red")
# Halves of the hulls, on a base of radius 1: Blue's comes to a point, and Green's has a stepped prow.
_HULLS = {
    "blue": ((0, -0.98), (0.42, -0.46), (0.74, -0.36), (0.74, 0.3), (0.42, 0.62)),
    "green": ((0.17, -0.95), (0.24, -0.52), (0.56, -0.52), (0.8, -0.05), (0.5, 0.62)),
}


def structure_share(unit: Unit) -> float:
    """How much of its Structure a unit has left, from 0 to 1."""
    if unit.destroyed:
        return 0
    if isinstance(unit, Titan):
        left = sum(unit.structure_left(location) for location in LOCATIONS)
        return left / (left + sum(unit.structure_lost.values()) or 1)
    each = unit.chassis.structure_per_model
    return max(0, len(unit.standing) * each - unit.structure_lost) / (len(unit.models) * each or 1)


def unscathed(unit: Unit) -> bool:
    """On the table, with nothing for `condition` to worry about."""
    if not unit.fielded or structure_share(unit) < 1 or unit.order == "shutdown":
        return False
    if isinstance(unit, Banner):
        return not unit.shaken
    return not (unit.shields_lost or unit.disabled or any(unit.critical.values()) or unit.reactor_colour in _HOT)


def condition(unit: Unit) -> str:
    """What the unit's symbol shows, in words."""
    if unit.destroyed:
        return f"destroyed in round {unit.loss.round}" if unit.loss else "destroyed"
    share = structure_share(unit)
    structure = f"Structure {share:.0%}" * (share < 1)
    if isinstance(unit, Banner):
        facts = [f"{len(unit.standing)} of {len(unit.models)} standing", structure, "Shaken" * unit.shaken]
    else:
        levels = len(unit.chassis.void_shields) - 1
        facts = [
            f"shields {levels - unit.shields_lost} of {levels}" if unit.shield_save else "shields down",
            structure,
            f"reactor {unit.reactor_colour}" * (unit.reactor_colour in _HOT),
            f"{sum(unit.critical.values())} Critical Damage" * any(unit.critical.values()),
            f"{counted(len(unit.disabled), 'weapon')} disabled" * bool(unit.disabled),
            "Compromised" * unit.compromised,
            "shut down" * (unit.order == "shutdown"),
        ]
    return ", ".join(filter(None, [*facts, "" if unit.on_table else "off the table"]))


def model(frame: Frame, unit: Unit, model_id: str, pose: Pose) -> Group:
    """A standing model on its base."""
    rx, ry = unit.chassis.base_radii
    half = [(x * rx, y * ry) for x, y in _HULLS[unit.side]]
    body: list[Item] = [
        Ellipse(0, 0, rx, ry, Pen("paper", unit.side, 0.09, tint=0.9)),
        polygon([*half, *((-x, y) for x, y in reversed(half))], Pen(unit.side)),
    ]
    if isinstance(unit, Titan):
        body += [*_guns(rx, ry, unit), *_shields(rx, ry, unit)]
    nose = min(0.55, ry * 0.42)
    body.append(polygon([(0, -ry - nose), (nose, -ry + nose / 2), (-nose, -ry + nose / 2)], Pen("ink", "paper", 0.05)))
    tag, small = unit.id.upper(), min(rx, ry)
    items: list[Item] = [
        Group(body, turn=frame.turn(pose[2])),
        caption(0, 0, tag, min(1.35, small * 1.6 / len(tag)), "paper"),
    ]
    items += _gauges(unit, model_id, (rx + ry) / 2, small)
    return Group(
        items,
        at=frame.point(pose),
        css_class=f"model {unit.side}",
        data={"unit": unit.id, "model": model_id, "side": unit.side, **_where(pose)},
        title=f"{tag} {unit.name}: {condition(unit)}",
    )


def fallen(frame: Frame, unit: Unit, model_id: str, pose: Pose) -> Group:
    """Where a model fell."""
    size = min(unit.chassis.base_radii) * 0.6
    items: list[Item] = [
        Path([[(-size, -size), (size, size)], [(-size, size), (size, -size)]], Pen("", unit.side, 0.2))
    ]
    if isinstance(unit, Titan):
        items.append(caption(0, size + 0.6, unit.id.upper(), 0.95, unit.side, halo="ground"))
    return Group(
        items,
        at=frame.point(pose),
        css_class=f"fallen {unit.side}",
        data={"fallen": model_id, "side": unit.side},
        title=f"{unit.name}: fell here in round {unit.losses[model_id].round}",
    )


def _where(pose: Pose) -> dict[str, str]:
    return {key: f"{round(value, 3):g}" for key, value in zip(("x", "y", "facing"), pose, strict=True)}


def _guns(rx: float, ry: float, titan: Titan) -> Iterator[Item]:
    barrels = [[(side * 0.52 * rx, -0.3 * ry), (side * 0.52 * rx, -0.8 * ry)] for side in (-1, 1)]
    yield Path(barrels, Pen(stroke=titan.side, width=0.13 * rx))


def _shields(rx: float, ry: float, titan: Titan) -> Iterator[Item]:
    """One arc round the base for each shield level that is left."""
    levels = len(titan.chassis.void_shields) - 1
    arcs = [
        [((rx + 0.24) * sin(angle), -(ry + 0.24) * cos(angle)) for angle in angles]
        for level in range(levels - titan.shields_lost)
        for angles in [[tau * (level + 0.07 + 0.86 * step / 8) / levels for step in range(9)]]
    ]
    yield Path(arcs, Pen(stroke="plasma", width=0.17))


def _gauges(unit: Unit, model_id: str, radius: float, small: float) -> Iterator[Item]:
    share = structure_share(unit)
    if share < 1 and model_id == unit.standing[0]:
        width, top = max(1.5, small * 1.5), radius * 0.72
        yield rectangle(-width / 2, top, width, 0.45, Pen("paper", "ink", 0.06))
        yield rectangle(-width / 2, top, width * share, 0.45, Pen("harm" if unit.compromised else "ink"))
    if isinstance(unit, Banner):
        if model_id == unit.leader:
            yield polygon(_star(radius * 0.8, -radius * 0.8, 0.4), Pen("brass", "paper", 0.05))
        return
    corner = radius * 0.8
    if unit.reactor_colour in _HOT:
        yield Group([flame("heat" if unit.reactor_colour == "orange" else "harm")], at=(-corner, -corner))
    if critical := sum(unit.critical.values()):
        yield Group(critical_badge(critical), at=(corner, -corner))
    if unit.order == "shutdown":
        yield caption(0, -small * 0.65, "OFF", 0.85, "harm", halo="paper")


def flame(colour: str) -> Item:
    outline = [(0.05, -0.75), (0.45, -0.05), (0.42, 0.3), (0, 0.52), (-0.42, 0.3), (-0.42, -0.25), (-0.18, -0.05)]
    return polygon(outline, Pen(colour, "paper", 0.08))


def critical_badge(count: int) -> list[Item]:
    return [circle(0, 0, 0.55, Pen("harm", "paper", 0.08)), caption(0, 0, str(count), 0.85, "paper")]


def _star(x: float, y: float, radius: float, points: int = 5, waist: float = 0.45) -> list[Point]:
    spokes = ((radius * (waist if n % 2 else 1), tau * n / (2 * points)) for n in range(2 * points))
    return [(x + reach * sin(angle), y - reach * cos(angle)) for reach, angle in spokes]


def marker(frame: Frame, token: Marker, pose: Pose) -> Group:
    at, state = frame.point(pose), f", {token.state}" if token.state else ""
    if token.carried_by:
        at, state = (at[0] - 1.4, at[1] + 1.2), ", carried"
    return Group(
        marker_symbol(token),
        at=at,
        css_class="marker",
        data={"marker": token.id, "kind": token.kind, **_where(pose)},
        title=token.name + state,
    )


def marker_symbol(token: Marker) -> list[Item]:
    """An objective is a diamond, a standard a flag, an Asset a square, a hazard a burst, and the rest discs."""
    radius, colour = max(token.diameter / 2, 0.85), token.owner or "brass"
    last = token.name.rpartition(" ")[2]
    number = last if last.isdigit() else ""
    if token.kind == "standard":
        flag = polygon([(0, -1.5), (1.3, -1.05), (0, -0.6)], Pen(colour, "paper", 0.06))
        staff = Group(
            [line([(0, 0), (0, -1.5)], Pen(stroke="ink", width=0.14)), flag], turn=70 * (token.state == "dropped")
        )
        return [
            circle(0, 0, 0.62, Pen("paper", colour, 0.12)),
            staff,
            caption(0, 0, colour[0].upper(), 0.8, halo="paper"),
        ]
    if token.kind == "objective":
        diamond = polygon(_star(0, 0, radius * 1.3, 4, 0.707), Pen(colour, "paper", 0.1))
        return [diamond, caption(0, 0, token.owner[0].upper() if token.owner else number, 1.05, "paper")]
    if token.kind == "asset":
        bunker = rectangle(-radius, -radius, 2 * radius, 2 * radius, Pen("panel", colour, 0.2))
        return [bunker, caption(0, 0, f"{colour[0].upper()}A", 0.95, colour)]
    initial = token.kind[:1].upper()
    if token.footing == "flat" or not token.diameter:
        spread = [circle(0, 0, radius, Pen("effect", "effect", 0.1, tint=0.25))] if radius > 1 else []
        burst = polygon(_star(0, 0, 1.05, 8, 0.68), Pen("effect"))
        return [*spread, burst, caption(0, 0, number or initial, 0.95, "paper")]
    return [circle(0, 0, radius, Pen("panel", colour, 0.22)), caption(0, 0, number or initial, min(1.8, radius * 1.3))]


def reach(frame: Frame, table: Table, token: Marker, pose: Pose) -> Group:
    """The area of a marker's effect, cut off at the table's edges."""
    radius = token.reach + token.diameter / 2
    rim = [(pose[0] + radius * cos(tau * n / 60), pose[1] + radius * sin(tau * n / 60)) for n in range(60)]
    inside = [(min(max(x, 0), table.width), min(max(y, 0), table.depth)) for x, y in rim]
    colour = "brass" if token.kind == "objective" else "effect"
    return Group(
        [polygon(frame.points(inside), Pen(colour, colour, 0.1, (0.5, 0.35), tint=0.09))],
        css_class="reach",
        data={"reach": token.id},
        title=f"Within {inches(token.reach)} of {token.name}",
    )
