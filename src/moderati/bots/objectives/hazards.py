"""Places to keep away from. Each peril gives the share of a unit that it risks by standing somewhere."""

from moderati.bots.objectives.primaries import TOKEN
from moderati.bots.objectives.priorities import Peril, Priorities
from moderati.engine.table import Point
from moderati.engine.units import Titan, Unit
from moderati.geometry.outline import outline
from moderati.geometry.plane import clamp, hypot
from moderati.scenarios.cards.shattered_world import SECTION
from moderati.scenarios.missions import beast_nest, research_station

_SHATTERS = 0.08  # one outer section in twelve, each round
_GUST = (2, 7)  # the least and the most inches that the wind blows a unit


def _near(spots: list[Point], inches: float, titans: float, knights: float) -> Peril:
    def peril(unit: Unit, x: float, y: float, radius: float) -> float:
        count = sum(hypot(x - sx, y - sy) < inches + radius + 0.3 for sx, sy in spots)
        return count * (titans if isinstance(unit, Titan) else knights)

    return peril


def _shun(intent: Priorities, kind: str, titans: float, knights: float, inches: float | None = None) -> None:
    markers = intent.state.table.markers_of(kind)
    if spots := [spot for marker in markers if (spot := intent.spot(marker.id))]:
        intent.perils.append(_near(spots, markers[0].reach if inches is None else inches, titans, knights))


def conflagration(intent: Priorities) -> None:
    _shun(intent, "conflagration", 0.035 * (intent.state.round < intent.state.rounds), 0)


def radiation(intent: Priorities) -> None:
    _shun(intent, "rad", 0.008, 0)


def vortex(intent: Priorities) -> None:
    _shun(intent, "vortex", 0.3, 0.4, 2)


def nests(intent: Priorities) -> None:
    _shun(intent, "nest", 0.04, 0.1, beast_nest.REACH + TOKEN)


def siphons(intent: Priorities) -> None:
    lingers = intent.state.round < intent.state.rounds
    _shun(intent, "facility", 0.04 * lingers, 0, research_station.REACH + TOKEN)


def shattering(intent: Priorities) -> None:
    table = intent.state.table
    middle_x, middle_y = table.width / 2, table.depth / 2

    def peril(_: Unit, x: float, y: float, radius: float) -> float:
        out = max(abs(x - middle_x), abs(y - middle_y)) - SECTION
        return 0.0 if out < -radius else _SHATTERS * (0.7 if out < radius else 1)

    intent.perils.append(peril)


def winds(intent: Priorities) -> None:
    state = intent.state
    chasms = [outline(piece.shape) for piece in state.table.terrain if piece.style == "chasm" and piece.shape]
    if not chasms or state.round >= state.rounds:
        return
    brink, (least, most) = max(shape.box[3] for shape in chasms), _GUST

    def peril(unit: Unit, _x: float, y: float, radius: float) -> float:
        room = y - brink - (0 if isinstance(unit, Titan) else radius / 2)
        blown = max(0, 11 - unit.scale) / 10
        # Short of a fall, a unit that is left overhanging can only back away.
        return 2 * blown * clamp((most + 1.5 - room) / (most - least + 1), 0.0, 1.0)

    intent.perils.append(peril)
