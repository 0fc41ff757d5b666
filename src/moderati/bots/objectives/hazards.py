"""The hazards that effects declare, as the risk of standing anywhere."""

from collections.abc import Callable, Iterator

from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.table import Point
from moderati.engine.units import Titan, Unit
from moderati.geometry.outline import outline
from moderati.geometry.plane import clamp, heading, hypot
from moderati.rules.hazards import Hazardous, Near, OutsideMiddle, Wind

Risk = Callable[[Unit, float, float, float], float]
"""The share of a unit that it risks by ending a move with its centre at (x, y); the last argument is its radius."""

_MARGIN = 0.3  # inches


def risks_of(state: State, hooks: Hooks) -> Iterator[Risk]:
    table, more_rounds = state.table, state.round < state.rounds
    for hazard in [each for effect in hooks.effects if isinstance(effect, Hazardous) for each in effect.hazards(state)]:
        match hazard:
            case Near() if more_rounds or not hazard.delayed:
                markers = [marker for marker in table.markers_of(hazard.kind) if marker.id in table.poses]
                if discs := [(*table.poses[each.id][:2], hazard.within + each.diameter / 2) for each in markers]:
                    yield _near(hazard, discs)
            case OutsideMiddle():
                yield _outside(hazard, table.width / 2, table.depth / 2)
            case Wind() if more_rounds:
                if brinks := [outline(piece.shape).box[3] for piece in hazard.drops if piece.shape]:
                    yield _wind(hazard, max(brinks))


def _near(hazard: Near, discs: list[tuple[float, float, float]]) -> Risk:
    def risk(unit: Unit, x: float, y: float, radius: float) -> float:
        count = sum(hypot(x - cx, y - cy) < reach + radius + _MARGIN for cx, cy, reach in discs)
        return count * (hazard.titans if isinstance(unit, Titan) else hazard.knights)

    return risk


def _outside(hazard: OutsideMiddle, middle_x: float, middle_y: float) -> Risk:
    def risk(_: Unit, x: float, y: float, radius: float) -> float:
        out = max(abs(x - middle_x), abs(y - middle_y)) - hazard.inches
        return 0.0 if out < -radius else hazard.risk * (0.7 if out < radius else 1)

    return risk


def _wind(hazard: Wind, brink: float) -> Risk:
    least, most = hazard.inches

    def risk(unit: Unit, _x: float, y: float, radius: float) -> float:
        room = y - brink - (0 if isinstance(unit, Titan) else radius / 2)
        blown = max(0, hazard.die + 1 - unit.scale) / hazard.die
        # Short of a fall, a unit that is left overhanging can only back away.
        return 1.2 * blown * clamp((most + 1.5 - room) / (most - least + 1), 0.0, 1.0)

    return risk


def blocking(marker: Point, bearing: float, half_width: float, next_move: float | None) -> Risk:
    """The cost of standing in the way of a marker that the side escorts. `next_move` is None once it has moved."""
    dx, dy = heading(bearing)

    def risk(unit: Unit, x: float, y: float, radius: float) -> float:
        x, y = x - marker[0], y - marker[1]
        along, aside = x * dx + y * dy, abs(x * dy - y * dx)
        if along < 0 or aside > half_width + max(unit.chassis.base_radii) + (radius if len(unit.models) > 1 else 0):
            return 0.0
        return 5.0 if next_move and along < next_move + half_width + radius + 0.5 else 0.05

    return risk
