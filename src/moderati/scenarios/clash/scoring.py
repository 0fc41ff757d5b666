"""Who holds the three markers and the four quarters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import dist

from moderati.engine.step import Step
from moderati.engine.table import SIDES, Point, Side, opponent
from moderati.geometry.plane import SLACK
from moderati.rules.log_text import counted
from moderati.scenarios.clash import ground


@dataclass(frozen=True, slots=True)
class Survey:
    """All that the score depends on. Only units that can control are in it."""

    nearest: tuple[tuple[Side, ...], ...]  # for each marker, the sides that have the closest unit within reach
    counts: tuple[tuple[int, int], ...]  # for each quarter, Blue's units and Green's


@dataclass(frozen=True, slots=True)
class Objective:
    kind: str  # marker or quarter
    number: int
    holder: Side | None
    reason: str

    @property
    def name(self) -> str:
        return f"{self.kind.title()} {self.number}"


def can_control(models: int, alive: int, *, immobilised: bool) -> bool:
    return not immobilised and 2 * alive >= models


def sides_among(sides: Iterable[Side]) -> tuple[Side, ...]:
    present = list(sides)
    return tuple(side for side in SIDES if side in present)


def survey_of(units: Sequence[tuple[Side, Point]], markers: Iterable[Point]) -> Survey:
    """From the spots where the players say that their controlling units stand."""
    nearest = []
    for marker in markers:
        gaps = [(dist(spot, marker), side) for side, spot in units]
        least = min([ground.REACH, *(gap for gap, _ in gaps)])
        nearest.append(sides_among(side for gap, side in gaps if gap <= least + SLACK))
    stands = [(side, ground.quarter_at(spot[0])) for side, spot in units]
    counts = [(stands.count(("blue", number)), stands.count(("green", number))) for number in ground.QUARTERS]
    return Survey(tuple(nearest), tuple(counts))


def objectives(survey: Survey) -> list[Objective]:
    """The seven, each worth 1 VP to its holder."""
    markers = [_marker(number, sides) for number, sides in enumerate(survey.nearest, 1)]
    return markers + [_quarter(number, *counts) for number, counts in enumerate(survey.counts, 1)]


def _marker(number: int, nearest: tuple[Side, ...]) -> Objective:
    if len(nearest) == 1:
        return Objective("marker", number, nearest[0], f'it has the closest controlling unit within {ground.REACH}"')
    reason = "both sides are equally close" if nearest else f'no controlling unit is within {ground.REACH}"'
    return Objective("marker", number, None, reason)


def _quarter(number: int, blue: int, green: int) -> Objective:
    counts: dict[Side, int] = {"blue": blue, "green": green}
    for side in SIDES:
        own, other = counts[side], counts[opponent(side)]
        if own and own >= 2 * other:
            return Objective("quarter", number, side, f"it has {counted(own, 'controlling unit')} to {other}")
    reason = f"Blue has {blue} and Green {green}, so neither has twice the other" if blue else "it is empty"
    return Objective("quarter", number, None, reason)


def victory_points(held: Iterable[Objective]) -> dict[Side, int]:
    holders = [objective.holder for objective in held]
    return {side: holders.count(side) for side in SIDES}


def award(step: Step, survey: Survey) -> None:
    for objective in objectives(survey):
        if objective.holder:
            step.award(objective.holder, "primary", 1, f"{objective.name}, where {objective.reason}")
        else:
            step.tell(f"No one holds {objective.name}: {objective.reason}.", kind="score")
