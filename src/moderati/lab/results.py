"""What is kept of a battle. Here a side means the force that the job gave that colour, whichever it played."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from moderati.engine.battle import Battle
from moderati.engine.table import SIDES, Side, opponent
from moderati.engine.units import unit_of
from moderati.lab.job import Job, Lineup
from moderati.scenarios.briefing import DECKS
from moderati.scenarios.code import to_code

_LONGEST_ERROR = 300


class SideResult(NamedTuple):
    points: int = 0
    vp: int = 0
    secondary: str = ""  # the card that it kept
    secondary_vp: int = 0


class UnitResult(NamedTuple):
    survived: bool
    damage: int  # Structure taken from enemy units
    kills: int  # enemy Titans and Knights


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    game: int
    seed: int
    code: str
    swapped: bool
    winner: Side | None = None
    rounds: int = 0
    decisions: int = 0
    blue: SideResult = field(default_factory=SideResult)
    green: SideResult = field(default_factory=SideResult)
    units: Mapping[str, UnitResult] = field(default_factory=dict)  # by their ids in `Job.opening`
    error: str = ""  # why it has no outcome

    def of(self, side: Side) -> SideResult:
        return self.blue if side == "blue" else self.green

    @property
    def winning_colour(self) -> Side | None:
        return self.winner and _across(self.winner, self.swapped)


def play(job: Job, game: int) -> Result:
    """A battle that raises gives a result with an `error`, so that one bad battle does not cost the rest."""
    lineup = job.lineup(game)
    try:
        return _read(job, game, lineup, lineup.battle().run())
    except Exception as error:  # a guest bot may raise anything
        return failed(job, game, f"{type(error).__name__}: {error}")


def failed(job: Job, game: int, error: str) -> Result:
    lineup, line = job.lineup(game), " ".join(error.split())[:_LONGEST_ERROR]
    return Result(game=game, seed=lineup.seed, code=to_code(lineup.briefing), swapped=lineup.swapped, error=line)


def _across(side: Side, swapped: bool) -> Side:
    """From a force to the colour that it played, or back."""
    return opponent(side) if swapped else side


def _read(job: Job, game: int, lineup: Lineup, battle: Battle) -> Result:
    state, swapped = battle.state, lineup.swapped
    if state.verdict is None:
        raise RuntimeError("the battle stopped short of its end")
    kept = {effect.side: effect.id for effect in state.effects if effect.id in DECKS["secondary"]}
    blue, green = (
        SideResult(state.armies[colour].points, state.vp(colour), kept.get(colour, ""), state.vp(colour, "secondary"))
        for colour in (_across(side, swapped) for side in SIDES)
    )
    return Result(
        game=game,
        seed=lineup.seed,
        code=to_code(lineup.briefing),
        swapped=swapped,
        winner=state.verdict.winner and _across(state.verdict.winner, swapped),
        rounds=state.round,
        decisions=battle.world.decisions,
        blue=blue,
        green=green,
        units={} if job.spread else _units(job, battle, swapped),
    )


def _units(job: Job, battle: Battle, swapped: bool) -> dict[str, UnitResult]:
    units = battle.state.units

    def enemies(victim: str, by: str) -> bool:
        return victim in units and by in units and units[victim].side != units[by].side

    damage = Counter[str]()
    for event in battle.events():
        if event.kind == "damage" and len(event.units) > 1 and enemies(*event.units[:2]):
            damage[event.units[1]] += event.amount
    losses = [(unit.id, unit_of(loss.by)) for unit in units.values() for loss in unit.losses.values()]
    kills = Counter(by for victim, by in losses if enemies(victim, by))
    return {
        listed.id: UnitResult(not played.destroyed, damage[played.id], kills[played.id])
        for side in SIDES
        # Units that a mission brings on later come after those of the list, and are left out.
        for listed, played in zip(
            job.opening.units_of(side), battle.state.units_of(_across(side, swapped)), strict=False
        )
    }
