"""What is kept of a battle. Here a side means the force that the job gave that colour, whichever it played."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from moderati.engine.battle import Battle
from moderati.engine.state import State
from moderati.engine.table import SIDES, Side, opponent
from moderati.engine.units import Titan, unit_of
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


@dataclass(frozen=True, slots=True)
class WeaponResult:
    attacks: int = 0
    shields: int = 0  # void shield saves that enemies failed
    damage: int = 0

    def __add__(self, more: "WeaponResult") -> "WeaponResult":
        return WeaponResult(self.attacks + more.attacks, self.shields + more.shields, self.damage + more.damage)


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
    # By those ids and the weapon's. A results file does not keep these.
    weapons: Mapping[tuple[str, str], WeaponResult] = field(default_factory=dict, compare=False)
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
    listed = {} if job.spread else _listed(job.opening_of(game), state, swapped)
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
        units=_units(battle, listed),
        weapons=_weapons(battle, listed) if job.counts_weapons else {},
    )


def _units(battle: Battle, listed: Mapping[str, str]) -> dict[str, UnitResult]:
    units = battle.state.units
    damage = Counter[str]()
    for event in battle.events():
        if event.kind == "damage" and _enemies(battle.state, *event.units[:2]):
            damage[event.units[1]] += event.amount
    losses = [(unit.id, unit_of(loss.by)) for unit in units.values() for loss in unit.losses.values()]
    kills = Counter(by for victim, by in losses if _enemies(battle.state, victim, by))
    return {key: UnitResult(not units[each].destroyed, damage[each], kills[each]) for each, key in listed.items()}


def _weapons(battle: Battle, listed: Mapping[str, str]) -> dict[tuple[str, str], WeaponResult]:
    """What a unit does to an enemy is put down to the weapon of its latest attack."""
    state, latest = battle.state, dict[str, str]()
    done: dict[tuple[str, str], WeaponResult] = defaultdict(WeaponResult)
    for event in battle.events():
        if event.kind not in ("attack", "shields", "damage") or not event.units[1:] or event.units[1] not in listed:
            continue
        victim, by = event.units[:2]
        if event.kind == "attack":
            latest[by] = str(event.facts.get("weapon", ""))
            done[listed[by], latest[by]] += WeaponResult(attacks=1)
        elif event.kind == "damage" and _enemies(state, victim, by):
            done[listed[by], latest.get(by, "")] += WeaponResult(damage=event.amount)
        elif _enemies(state, victim, by) and isinstance(state.units[victim], Titan):
            done[listed[by], latest.get(by, "")] += WeaponResult(shields=event.amount)
    return dict(done)


def _enemies(state: State, victim: str = "", by: str = "") -> bool:
    return victim in state.units and by in state.units and state.units[victim].side != state.units[by].side


def _listed(opening: State, state: State, swapped: bool) -> dict[str, str]:
    """Each unit's id in the opening, by its id in the battle. Those that a mission brings on later are left out."""
    return {
        played.id: listed.id
        for side in SIDES
        for listed, played in zip(opening.units_of(side), state.units_of(_across(side, swapped)), strict=False)
    }
