"""A job's results, added up as they come, in memory that does not grow with their number."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from moderati.engine.table import SIDES, Side
from moderati.engine.units import Unit
from moderati.lab.estimates import Estimate, Record, Spread, proportion
from moderati.lab.job import Job
from moderati.lab.results import Result, UnitResult
from moderati.scenarios.start import mission_of

__all__ = ["CAVEAT", "FAIR", "Tally", "UnitTally"]

CAVEAT = "This measures how bots play, on maps reconstructed from the published measures. People may fare otherwise."
FAIR = (0.45, 0.55)


@dataclass(slots=True)
class UnitTally:
    unit: Unit
    battles: int = 0
    survived: int = 0
    damage: int = 0
    kills: int = 0

    def add(self, result: UnitResult) -> None:
        self.battles += 1
        self.survived += result.survived
        self.damage += result.damage
        self.kills += result.kills

    @property
    def survival(self) -> Estimate:
        return proportion(self.survived, self.battles)

    @property
    def mean_damage(self) -> float:
        return self.damage / max(self.battles, 1)

    @property
    def mean_kills(self) -> float:
        return self.kills / max(self.battles, 1)

    def as_json(self) -> dict[str, Any]:
        unit = self.unit
        return {
            "id": unit.id,
            "side": unit.side,
            "name": unit.name,
            "chassis": unit.chassis.id,
            "points": unit.entry.points,
            "survival": self.survival.as_json(),
            "damage": round(self.mean_damage, 3),
            "kills": round(self.mean_kills, 3),
        }


class Tally:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.games = self.errors = self.decisions = 0
        self.first_error: Result | None = None
        self.record = Record()  # of the force given as blue
        self.colour = Record()  # of whichever force played blue
        self.vp: dict[Side, Spread] = defaultdict(Spread)
        self.margin = Spread()  # blue's VP less green's
        self.units = {} if job.spread else {key: UnitTally(unit) for key, unit in job.opening.units.items()}

    def add(self, result: Result) -> None:
        self.games += 1
        self.decisions += result.decisions
        if result.error:
            self.errors += 1
            self.first_error = self.first_error or result
        else:
            self.count(result)

    def count(self, result: Result) -> None:
        """Add a battle that was played to its end."""
        self.record.add(result.winner)
        self.colour.add(result.winning_colour)
        self.margin.add(result.blue.vp - result.green.vp)
        for side in SIDES:
            self.vp[side].add(result.of(side).vp)
        for key, unit in result.units.items():
            self.units[key].add(unit)

    @property
    def wins(self) -> dict[str, int]:
        return _wins(self.record)

    @property
    def rates(self) -> dict[str, Estimate]:
        return {outcome: proportion(times, self.record.played) for outcome, times in self.wins.items()}

    @property
    def on_vp(self) -> bool:
        mission = mission_of(self.job.briefing)
        return (mission is None or mission.won_on_vp) and self.record.played > 0

    @property
    def verdict(self) -> str:
        """As much as the interval bears out, in a sentence."""
        share = self.record.share
        if not self.record.played:
            return "No battle has been played to its end."
        if share.low > 0.5 or share.high < 0.5:
            slight = FAIR[0] <= share.value <= FAIR[1]
            return f"{'Blue' if share.value > 0.5 else 'Green'} {'has a slight edge' if slight else 'is favoured'}."
        if FAIR[0] <= share.low and share.high <= FAIR[1]:
            return "It is an even fight."
        return "These battles show no clear favourite."

    def as_json(self) -> dict[str, Any]:
        job, vp = self.job, {"blue": self.vp["blue"], "green": self.vp["green"], "margin": self.margin}
        return {
            "games": self.games,
            "wins": self.wins,
            "decisions": self.decisions,
            "errors": self.errors,
            "first_error": self.first_error and {"game": self.first_error.game, "error": self.first_error.error},
            "seed": job.seed,
            "swapped": job.swaps,
            "bots": job.bots,
            "forces": {side: {"name": army.name, "points": army.points} for side, army in job.opening.armies.items()},
            "rates": {outcome: rate.as_json() for outcome, rate in self.rates.items()},
            "blue_share": self.record.share.as_json(),
            "wins_by_colour": _wins(self.colour),
            "vp": {key: spread.as_json() for key, spread in vp.items()} if self.on_vp else None,
            "units": [unit.as_json() for unit in self.units.values()],
            "caveat": CAVEAT,
        }


def _wins(record: Record) -> dict[str, int]:
    return {"blue": record.won, "green": record.lost, "draw": record.drawn}
