"""A unit as a bot thinks of it: a disc with a facing and a Speed."""

from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.table import Pose
from moderati.engine.units import Titan, Unit
from moderati.geometry.plane import heading, hypot
from moderati.rules.movement import allowance
from moderati.scenarios.clash.ground import zone_area

_BEFORE_MOVING = ("set-up", "strategy", "movement")


class Figure:
    """A Banner stands at the middle of its Knights. A unit that is not on the table stands in its zone."""

    __slots__ = ("cos", "facing", "moves", "radius", "sin", "speed", "titan", "to_move", "turns", "unit", "x", "y")

    def __init__(self, unit: Unit, state: State, hooks: Hooks, *, moving: bool = False) -> None:
        """If `moving`, its activation has begun but its move is still to come."""
        self.unit, self.titan = unit, isinstance(unit, Titan)
        across, along = unit.entry.chassis.base_mm
        self.radius = (across + 2 * along) / 152.4  # it mostly meets others head on
        poses = state.table.poses
        found = [poses[model] for model in unit.standing if model in poses] if unit.fielded else []
        pose: Pose = found[0] if found else (*zone_middle(state, unit), 0.0)
        self.x, self.y, self.facing = pose
        if len(found) > 1:
            self.x, self.y = sum(p[0] for p in found) / len(found), sum(p[1] for p in found) / len(found)
            self.radius += 0.6 * max(hypot(x - self.x, y - self.y) for x, y, _ in found)
        self.cos, self.sin = heading(self.facing)
        speed, self.turns, most, *_ = allowance(unit, hooks, state.tables)
        self.speed: float = speed if most is None else min(speed, most)
        awake = unit.order not in ("shutdown", "first-fire")
        self.to_move = awake and state.phase in _BEFORE_MOVING and (moving or "movement" not in unit.this_round)
        # The moves that it has left in the battle.
        self.moves = max(0, state.rounds - max(state.round, 1)) + self.to_move
        self.moves += unit.order == "full-stride" and (moving or "combat" not in unit.this_round)

    def gap(self, other: "Figure") -> float:
        return max(0.0, hypot(other.x - self.x, other.y - self.y) - self.radius - other.radius)


def zone_middle(state: State, unit: Unit) -> tuple[float, float]:
    zone = zone_area(state, unit.side, unit.seat) if unit.side in state.table.zones else None
    points = [point for shape in zone.shapes for point in shape] if zone else []
    if not points:
        return state.table.width / 2, state.table.depth / 2
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
