"""What one side should play for, read from the prizes in view. Every worth is in points, as in a Battle Rating."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from moderati.bots.estimates.attack import FixtureArmour
from moderati.bots.objectives.hazards import Risk, blocking, risks_of
from moderati.bots.objectives.prizes import has_moved, locate, prizes_in_view, waypoints
from moderati.bots.objectives.standing import caution_for, lead_of
from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.table import SIDES, Area, Point, Side, box, opponent
from moderati.engine.units import unit_of
from moderati.geometry.cover import grown
from moderati.geometry.outline import outline
from moderati.rules.prizes import (
    WIN,
    Attrition,
    Closest,
    Demolish,
    Earned,
    Escort,
    Hold,
    KeepOut,
    Kill,
    Occupy,
    Pay,
    Presence,
    Prize,
    Reach,
    Sacrifice,
    Spot,
    Survive,
    Visit,
    loss_of,
)
from moderati.rules.scenario import Scenario

# How much each kind of prize weighs, for each of its VP.
_HOLD, _OCCUPY, _KEEP_ALIVE, _CRIPPLE, _SACRIFICE, _DUEL = 0.85, 1.6, 0.9, 0.6, 0.6, 0.2
_VISIT, _RACE = 1.25, 1.4  # a race is a visit that the enemy could make first
_ANY_KILL, _IDLE_KILL = 0.15, 0.05  # a point of the enemy's losses: usually, and when only the enemy scores by losses
_FIXTURE_ROUND = 0.2  # the VP that an enemy fixture costs in each round that it stands
_CENTRED = 2  # inches


class Goal(NamedTuple):
    """Somewhere worth being: within `reach` of the place."""

    place: Point | Area
    reach: float
    worth: float
    held_by: str = "one"  # one: any one unit will do; scale: it takes more than the enemy's; each: all count
    tiers: tuple[tuple[float, float], ...] = ()  # farther reaches, each with its share of the worth
    only: str = ""  # the one unit that can serve
    haste: float = 0  # the share of the worth that depends on arriving at once
    sooner: int = 0  # the rounds before the last by which a unit must be there


class Priorities:
    def __init__(self, state: State, side: Side, prizes: Sequence[Prize], risks: Iterable[Risk]) -> None:
        self.state, self.side, self.enemy = state, side, opponent(side)
        self.victory = max(army.points for army in state.armies.values())  # the worth of winning a mission
        self.vp = self.victory / WIN
        self.goals: list[Goal] = []
        self.risks = list(risks)
        self.fixtures: dict[str, float] = defaultdict(float)  # what destroying each gains
        self.armours: dict[str, FixtureArmour] = {}
        # What a point of the enemy's losses is worth in itself.
        self.kills = _IDLE_KILL if any(isinstance(prize, Attrition) for prize in prizes) else _ANY_KILL
        self.stakes: dict[str, float] = defaultdict(float)  # by enemy: what its death gains, beyond that
        self.wards: dict[str, float] = defaultdict(float)  # by friend: what its death loses
        self.spared: set[str] = set()  # enemies that may be worth more alive than dead
        self.melee_kill = self.aimed_kill = 0.0  # what a kill gains for being made in that way
        self.duels: dict[tuple[str, str], float] = {}  # by friend and enemy: what that one gains by killing this one
        self._rings: dict[Point | Area, dict[float, float]] = {}  # the VP for one unit's coming within each distance
        self._haste: dict[Point | Area, float] = {}
        for prize in prizes:
            self._weigh(prize)
        for place, rings in self._rings.items():
            (reach, *farther), whole = sorted(rings), sum(rings.values())
            tiers = tuple((at, sum(vp for ring, vp in rings.items() if ring >= at) / whole) for at in farther)
            self.goals.append(Goal(place, reach, whole * self.vp, tiers=tiers, haste=self._haste.get(place, 0)))

    def _weigh(self, prize: Prize) -> None:
        """The prizes that both sides play for or against. The rest matter only to their owner."""
        match prize:
            case Hold():
                self._hold(prize)
            case Reach() | KeepOut():
                mover, gains = prize.gains()
                for inches, vp in gains.items() if mover == self.side else ():
                    self._ring(prize.place, inches, vp)
            case Closest():
                self._ring(prize.place, 1, 0.8 * prize.vp)
                self._ring(prize.place, prize.within, 1.2 * prize.vp)
            case Escort():
                self._escort(prize)
            case _ if prize.side != self.enemy:
                self._weigh_own(prize)

    def _weigh_own(self, prize: Prize) -> None:
        match prize:
            case Occupy():
                units = [unit for unit in self.state.units_of(self.side) if unit.scale >= prize.least_scale]
                whole = prize.vp or sum(prize.value(self.state, unit) for unit in units if not unit.destroyed) / 2
                if found := locate(self.state, prize.place, prize.within):
                    self.goals.append(Goal(*found, _OCCUPY * whole * self.vp, "each"))
            case Demolish():
                self._demolish(prize)
            case Visit():
                self._visit(prize)
            case Kill():
                self._kill(prize)
            case Survive():
                self._survive(prize)
            case Sacrifice():
                area, vp = prize.best
                for unit_id in prize.units:
                    self.wards[unit_id] -= _SACRIFICE * vp * self.vp
                    self.goals.append(Goal(area, 0, (vp - prize.elsewhere) * self.vp, only=unit_id, sooner=1))
            case Attrition():
                percent, vp = max(prize.vp.items(), default=(100, WIN))
                self.kills = vp * self.vp / (percent / 100 * (self.state.armies[self.enemy].points or 1))
            case Earned() if prize.kept_by:
                self.wards[prize.kept_by] += prize.vp * self.vp

    def _ring(self, place: Spot, within: float, vp: float, haste: float = 0) -> None:
        """Any one unit gains these VP by coming so near. All the rings round one place make one goal."""
        if vp > 0 and (found := locate(self.state, place, within)):
            rings = self._rings.setdefault(found[0], {})
            rings[found[1]] = rings.get(found[1], 0) + vp
            self._haste[found[0]] = max(haste, self._haste.get(found[0], 0))

    def _hold(self, prize: Hold) -> None:
        vp, takes_scale = _swing(prize.pays, prize.side, self.side, len(prize.places))
        # Ties go to the first goal, so each side counts areas from its own end of the table.
        places = prize.places[::-1] if prize.by_centre and self.side == "green" else prize.places
        for place in map(_inset, places) if prize.by_centre else places:
            if not takes_scale:
                self._ring(place, prize.within, _HOLD * vp)
            elif found := locate(self.state, place, prize.within):
                self.goals.append(Goal(*found, _HOLD * vp * self.vp, "scale"))

    def _visit(self, prize: Visit) -> None:
        state = self.state
        if prize.bearers is None:
            weight, haste = (_VISIT, 0.35) if prize.side else (_RACE, 0.6)
            self._ring(prize.place, prize.within, weight * prize.vp, haste)
        elif state.round + prize.sooner <= state.rounds and (found := locate(state, prize.place, prize.within)):
            worth = _VISIT * prize.vp * self.vp
            self.goals += [Goal(*found, worth, only=unit_of(model), sooner=prize.sooner) for model in prize.bearers]

    def _kill(self, prize: Kill) -> None:
        state, worth = self.state, prize.vp * self.vp
        if max(1, state.round) not in prize.rounds:
            return
        if prize.manner == "melee":
            self.melee_kill = max(self.melee_kill, worth)
        elif prize.manner and prize.by is None:
            self.aimed_kill = max(self.aimed_kill, worth)
        elif living := [unit_of(target) for target in prize.targets if not loss_of(state, target)]:
            if prize.together:
                wasted = len(prize.targets) - len(living) - sum(prize.counts(state, each) for each in prize.targets)
                worth = 0 if wasted else worth / len(living)
            killers = [each for each in prize.by or () if not state.units[each].destroyed]
            for target in living:
                self.duels |= {(killer, target): worth for killer in killers}
                self.stakes[target] += worth * (1 if prize.by is None else _DUEL * bool(killers))

    def _survive(self, prize: Survive) -> None:
        for unit in (self.state.units[each] for each in prize.units):
            now = prize.vp_for(unit) * self.vp
            if unit.side == self.side:
                self.wards[unit.id] += _KEEP_ALIVE * now
            elif unit.compromised:
                self.stakes[unit.id] -= now
                self.spared.add(unit.id)
            else:
                self.stakes[unit.id] += _CRIPPLE * prize.crippled * self.vp - now

    def _demolish(self, prize: Demolish) -> None:
        if prize.fixture not in self.armours:
            self.armours[prize.fixture] = fixture_armour(prize.damage)
            self.fixtures[prize.fixture] = _FIXTURE_ROUND * (self.state.rounds - self.state.round) * self.vp
        self.fixtures[prize.fixture] += prize.vp * self.vp * (2.5 if prize.vp >= WIN else 1)

    def _escort(self, prize: Escort) -> None:
        state = self.state
        for spot, reach, vp, sooner in waypoints(state, prize, self.side):
            self.goals.append(Goal(spot, reach, vp * self.vp, sooner=sooner))
        if prize.side == self.side and (pose := state.table.poses.get(prize.marker)):
            radius = state.table.markers[prize.marker].diameter / 2
            self.risks.append(blocking(pose[:2], prize.bearing, radius, None if has_moved(state) else prize.speed))


class Objectives:
    """The prizes and hazards in view, and each side's reading of them. It serves while `prize_key` is unchanged."""

    def __init__(self, state: State, hooks: Hooks) -> None:
        risks = list(risks_of(state, hooks))
        self.prizes = prizes_in_view(state, hooks)
        if any(type(effect) is Scenario for effect in hooks.effects):  # a plain battle is played for kills
            self.prizes += [Attrition(side, {}) for side in SIDES]
        self._by_side = {side: Priorities(state, side, self.prizes, risks) for side in SIDES}
        self.lead = lead_of(state, self.prizes, "blue")
        self._cautions = {"blue": caution_for(state, self.lead), "green": caution_for(state, -self.lead)}

    def caution(self, side: Side) -> float:
        return self._cautions[side]

    def priorities(self, side: Side) -> Priorities:
        return self._by_side[side]


@lru_cache(maxsize=64)
def _swing(pays: tuple[Pay, ...], holder: Side | None, side: Side, places: int) -> tuple[float, bool]:
    """The most that a side gains by taking one place from the enemy, and whether that needs the greater Scale."""
    prize, lost, won = Hold((), 0, pays, holder), Presence.of(0, 1), Presence.of(2, 1)

    def gain(there: Presence) -> float:
        others = [[won] * taken + [lost] * (places - 1 - taken) for taken in range(places)]
        return max([prize.lead(side, [there, *rest]) - prize.lead(side, [lost, *rest]) for rest in others], default=0)

    return gain(won), 2 * gain(won.reversed) < gain(won)


@lru_cache(maxsize=32)
def _inset(place: Spot) -> Spot:
    """The part of a rectangle in which a base's centre is surely inside."""
    if not isinstance(place, Area):
        return place
    return Area(place.name, (box(*grown(outline(place.shapes[0]).box, -_CENTRED)),))


@lru_cache(maxsize=16)
def fixture_armour(damage: Callable[[int], float]) -> FixtureArmour:
    return FixtureArmour(tuple((total, more) for total in range(1, 30) if (more := damage(total) - damage(total - 1))))
