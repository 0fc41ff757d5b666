"""A plain bot to measure others by."""

from typing import TypeVar, cast

from moderati.bots.standard import StandardBot
from moderati.engine.asks import Choose, Decision
from moderati.engine.proposals import Move
from moderati.engine.questions import Route
from moderati.engine.rolls import keyed_number
from moderati.engine.table import opponent
from moderati.engine.units import Fixture
from moderati.engine.view import View
from moderati.geometry.plane import bearing, hypot, swing

T = TypeVar("T")

_CLOSE_ENOUGH = 8  # inches between centres, inside which it only turns to face
_PER_DEGREE = 0.05  # inches that it would give to face its enemy a degree better
_SEEN_TO = ("repair", "restart", "convoy", "convoy-move", "reserves", "retrieve", "destroy-tokens")


class AdvanceBot:
    """It walks at the nearest enemy and fires everything at it, lightest gun first.

    It gives no orders, pushes only where a weapon must, and buys no Stratagems. It repairs as the standard bot does,
    and takes an objective if it happens to stand by one.
    """

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def choose(self, view: View, ask: Decision[T]) -> T:
        if ask.topic in _SEEN_TO:
            return StandardBot(self.seed).choose(view, ask)
        if isinstance(ask, Move) and view.state.table.on_screen:
            return cast("T", min(ask.candidates(), key=lambda routes: _remoteness(view, ask, routes)))
        if isinstance(ask, Choose):
            return cast("T", _option(view, ask))
        return ask.pick(keyed_number(self.seed, f"bot/{ask.id}")) if ask.kind == "place" else ask.candidates()[0]


def _enemies(view: View, unit_id: str) -> dict[str, tuple[float, float]]:
    state = view.state
    enemies = state.fielded(opponent(state.units[unit_id].side))
    return {unit.id: state.table.poses.get(unit.standing[0], (0, 0, 0))[:2] for unit in enemies}


def _remoteness(view: View, ask: Move, routes: tuple[Route, ...]) -> float:
    unit = view.state.units[ask.unit]
    x, y, facing = routes[0][-1] if routes and routes[0] else view.state.table.poses[unit.standing[0]]
    spots = _enemies(view, ask.unit).values()
    ex, ey = min(spots, key=lambda spot: hypot(spot[0] - x, spot[1] - y), default=(x, y))
    off = abs(swing(facing, bearing(x, y, ex, ey))) if len(unit.models) == 1 else 0
    return max(hypot(ex - x, ey - y), _CLOSE_ENOUGH) + _PER_DEGREE * (off + 2 * max(0, off - 45))


def _option(view: View, ask: Choose) -> str:
    if ask.topic == "target":
        x, y, _ = view.state.table.poses.get(view.state.units[ask.unit].standing[0], (0, 0, 0))
        spots = _enemies(view, ask.unit)
        units = [option.id for option in ask.options if option.value and not isinstance(option.value, Fixture)]
        return min(units, key=lambda each: hypot(spots[each][0] - x, spots[each][1] - y), default=ask.decline)
    if ask.topic == "weapon":
        plain = [option for option in ask.options if option.value and option.id == option.value.gun.key]
        return min(plain, key=lambda option: option.value.gun.weapon.strength).id if plain else ask.decline
    return ask.decline or ask.options[0].id
