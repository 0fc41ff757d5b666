"""Shares, means and a fitted curve, each with its 95% interval. All of them take their data a battle at a time."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import exp, sqrt
from typing import NamedTuple

from moderati.engine.table import Side

Z = 1.96


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def as_json(self) -> dict[str, float]:
        return {key: round(figure, 4) for key, figure in zip(self._fields, self, strict=True)}

    def in_percent(self) -> str:
        return f"{self.value:.0%} ({100 * self.low:.0f}–{self.high:.0%})"


def proportion(successes: float, trials: int, z: float = Z) -> Estimate:
    """With Wilson's interval, which stays honest for small samples and near 0 and 1."""
    if not trials:
        return Estimate(0.5, 0, 1)
    share, pull = successes / trials, z * z / trials
    centre, reach = share + pull / 2, sqrt(pull * share * (1 - share) + pull * pull / 4)
    return Estimate(share, max((centre - reach) / (1 + pull), 0), min((centre + reach) / (1 + pull), 1))


def difference(first: Estimate, second: Estimate) -> Estimate:
    """Of two independent proportions, by Newcombe's method."""
    value = first.value - second.value
    below = sqrt((first.value - first.low) ** 2 + (second.high - second.value) ** 2)
    above = sqrt((first.high - first.value) ** 2 + (second.value - second.low) ** 2)
    return Estimate(value, value - below, value + above)


@dataclass(slots=True)
class Record:
    """Wins, losses and draws, as one side sees them."""

    won: int = 0
    lost: int = 0
    drawn: int = 0

    def add(self, winner: Side | None, side: Side = "blue") -> None:
        self.won += winner == side
        self.lost += winner not in (side, None)
        self.drawn += winner is None

    def __add__(self, more: "Record") -> "Record":
        return Record(self.won + more.won, self.lost + more.lost, self.drawn + more.drawn)

    def __sub__(self, part: "Record") -> "Record":
        return Record(self.won - part.won, self.lost - part.lost, self.drawn - part.drawn)

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn

    @property
    def score(self) -> float:
        return self.won + self.drawn / 2

    @property
    def share(self) -> Estimate:
        """A draw counts half. Draws only lessen the variance, so the interval errs on the wide side."""
        return proportion(self.score, self.played)


@dataclass(slots=True)
class Spread:
    """How often each whole number came up."""

    counts: Counter[int] = field(default_factory=Counter)

    def add(self, value: int) -> None:
        self.counts[value] += 1

    @property
    def mean(self) -> float:
        return sum(value * times for value, times in self.counts.items()) / max(self.counts.total(), 1)

    @property
    def deviation(self) -> float:
        mean = self.mean
        squares = sum((value - mean) ** 2 * times for value, times in sorted(self.counts.items()))
        return sqrt(squares / max(self.counts.total() - 1, 1))

    def quantile(self, share: float) -> int:
        wanted = share * self.counts.total()
        for value, times in sorted(self.counts.items()):
            wanted -= times
            if wanted <= 0:
                return value
        return 0

    def as_json(self) -> dict[str, float]:
        quantiles = {"p10": self.quantile(0.1), "median": self.quantile(0.5), "p90": self.quantile(0.9)}
        return {"mean": round(self.mean, 3), "deviation": round(self.deviation, 3), **quantiles}


_UNIT = 1000  # points; it keeps the fit's two parameters of a size
_MOST_STEPS = 100


def _logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-max(min(log_odds, 30), -30)))


@dataclass(frozen=True, slots=True)
class Curve:
    """A side's share as a logistic function of the gap in points."""

    level: float = 0
    slope: float = 0
    covariance: tuple[float, float, float] = (0, 0, 0)  # of the level, of the two, and of the slope

    def variance(self, x: float) -> float:
        return self.covariance[0] + 2 * x * self.covariance[1] + x * x * self.covariance[2]

    def at(self, gap: float) -> Estimate:
        x = gap / _UNIT
        log_odds, reach = self.level + self.slope * x, Z * sqrt(max(self.variance(x), 0))
        return Estimate(_logistic(log_odds), _logistic(log_odds - reach), _logistic(log_odds + reach))

    @property
    def even_at(self) -> float | None:
        return -self.level / self.slope * _UNIT if self.slope else None


def fit_curve(records: Mapping[int, Record]) -> Curve | None:
    """Firth's logistic regression, which has an answer even if one side won every battle. It needs two gaps."""
    points = [(gap / _UNIT, each.score, each.played) for gap, each in sorted(records.items()) if each.played]
    if len(points) < 2:
        return None
    curve = Curve()
    for _ in range(_MOST_STEPS):
        shares = [_logistic(curve.level + curve.slope * x) for x, _, _ in points]
        weights = [played * share * (1 - share) for (_, _, played), share in zip(points, shares, strict=True)]
        s0, s1, s2 = (sum(w * x**power for (x, _, _), w in zip(points, weights, strict=True)) for power in range(3))
        determinant = max(s0 * s2 - s1 * s1, 1e-12)
        curve = Curve(curve.level, curve.slope, (s2 / determinant, -s1 / determinant, s0 / determinant))
        misses = [
            (x, score - played * share + weight * curve.variance(x) * (0.5 - share))
            for (x, score, played), share, weight in zip(points, shares, weights, strict=True)
        ]
        u0, u1 = sum(miss for _, miss in misses), sum(x * miss for x, miss in misses)
        up, tilt = (s2 * u0 - s1 * u1) / determinant, (s0 * u1 - s1 * u0) / determinant
        size = max(abs(up), abs(tilt))
        if size < 1e-7:
            break
        damping = 1 / max(size, 2)  # whole steps can swing for ever on a handful of battles
        curve = Curve(curve.level + up * damping, curve.slope + tilt * damping, curve.covariance)
    return curve
