"""Places to keep away from. Each risk gives the share of a unit that it risks by standing somewhere."""

from moderati.bots.objectives.primaries import TOKEN
from moderati.bots.objectives.priorities import Priorities, Risk
from moderati.engine.table import Point
from moderati.engine.units import Titan, Unit
from moderati.geometry.outline import outline
from moderati.geometry.plane import clamp, hypot
from moderati.scenarios.cards.shattered_world import SECTION
from moderati.scenarios.missions import beast_nest, research_station

_SHATTERS = 0.08  # one outer section in twelve, each round
_GUST = (2, 7)  # the least and the most inches that the wind blows a unit


def _near(spots: list[Point], inches: float, titans: float, knights: float) -> Risk:
    def risk(unit: Unit, x: float, y: float, radius: float) -> float:
        count = sum(hypot(x - sx, y - sy) < inches + radius + 0.3 for sx, sy in spots)
        return count * (titans if isinstance(unit, Titan) else knights)

    return risk


def _shun(priorities: Priorities, kind: str, titans: float, knights: float, inches: float | None = None) -> None:
    markers = priorities.state.table.markers_of(kind)
    if spots := [spot for marker in markers if (spot := priorities.spot(marker.id))]:
        priorities.risks.append(_near(spots, markers[0].reach if inches is None else inches, titans, knights))


def conflagration(priorities: Priorities) -> None:
    _shun(priorities, "conflagration", 0.035 * (priorities.state.round < priorities.state.rounds), 0)


def radiation(priorities: Priorities) -> None:
    _shun(priorities, "rad", 0.008, 0)


def vortex(priorities: Priorities) -> None:
    _shun(priorities, "vortex", 0.3, 0.4, 2)


def nests(priorities: Priorities) -> None:
    _shun(priorities, "nest", 0.04, 0.1, beast_nest.REACH + TOKEN)


def siphons(priorities: Priorities) -> None:
    lingers = priorities.state.round < priorities.state.rounds
    _shun(priorities, "facility", 0.04 * lingers, 0, research_station.REACH + TOKEN)


def shattering(priorities: Priorities) -> None:
    table = priorities.state.table
    middle_x, middle_y = table.width / 2, table.depth / 2

    def risk(_: Unit, x: float, y: float, radius: float) -> float:
        out = max(abs(x - middle_x), abs(y - middle_y)) - SECTION
        return 0.0 if out < -radius else _SHATTERS * (0.7 if out < radius else 1)

    priorities.risks.append(risk)


def winds(priorities: Priorities) -> None:
    state = priorities.state
    chasms = [outline(piece.shape) for piece in state.table.terrain if piece.style == "chasm" and piece.shape]
    if not chasms or state.round >= state.rounds:
        return
    brink, (least, most) = max(shape.box[3] for shape in chasms), _GUST

    def risk(unit: Unit, _x: float, y: float, radius: float) -> float:
        room = y - brink - (0 if isinstance(unit, Titan) else radius / 2)
        blown = max(0, 11 - unit.scale) / 10
        # Short of a fall, a unit that is left overhanging can only back away.
        return 2 * blown * clamp((most + 1.5 - room) / (most - least + 1), 0.0, 1.0)

    priorities.risks.append(risk)
