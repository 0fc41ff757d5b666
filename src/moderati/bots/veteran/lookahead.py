"""A board that knows where the enemy is likely to go, and whom else it could shoot."""

from functools import cached_property

from moderati.battlefield.scene import model_at
from moderati.bots.board import Board
from moderati.bots.figure import Figure
from moderati.bots.manoeuvre.foes import lie_of
from moderati.bots.objectives.assignments import Assignment
from moderati.bots.objectives.standing import caution_for
from moderati.bots.veteran.assets import guns_standing
from moderati.bots.veteran.heat import WeighedReactor
from moderati.bots.veteran.rollouts import after_move, after_orders
from moderati.bots.veteran.score_plan.casualties import attrition_of
from moderati.bots.veteran.score_plan.plan import ScorePlan
from moderati.engine.state import State
from moderati.engine.table import Side, opponent
from moderati.engine.units import Fixture, Unit
from moderati.engine.view import View
from moderati.geometry.oval import Oval
from moderati.rules.scenario import scenario_of

_MOST_FORECAST = 14  # with more units still to move, a rollout would take too long and tell too little
_THROUGH_COVER = 0.7  # what is left of a salvo, on average, once cover is allowed for
_KILLS, _CRIPPLES = 0.7, 0.3  # the shares of the harm done to a unit that go towards each fate


def _base(figure: Figure) -> Oval:
    if figure.titan:
        return model_at(figure.unit, figure.unit.id, (figure.x, figure.y, figure.facing)).shape
    return Oval(figure.x, figure.y, figure.radius)


class LookaheadBoard(Board):
    reactor_kind = WeighedReactor

    def supposing(self, state: State) -> "LookaheadBoard":
        """The board of a changed copy of the state."""
        return LookaheadBoard(View(self.view.rulebook, state, self.side), self.side, self.seed)

    @property
    def ordering(self) -> bool:
        return any(task.name == "orders" for task in self.state.agenda[:1])

    @cached_property
    def _waiting(self) -> list[Unit]:
        return [figure.unit for side in self.state.armies for figure in self.fielded(side) if figure.to_move]

    @cached_property
    def rollout(self) -> State | None:
        """The battle once standard bots have played out the Movement phase, where that can be foreseen."""
        state = self.state
        if state.free_play or len(self._waiting) > _MOST_FORECAST:
            return None
        if state.phase == "movement" and self.mover:
            return after_move(self.view, self.mover)
        if state.phase == "strategy" and self.ordering and any(unit.side == self.enemy for unit in self._waiting):
            return after_orders(self.view, self.enemy, self.cache)
        return None

    @cached_property
    def _ahead(self) -> dict[str, Figure]:
        """Every unit that had yet to move, as it stands after the rollout."""
        if (later := self.rollout) is None:
            return {}
        units = [later.units[unit.id] for unit in self._waiting]
        return {u.id: Figure(u, later, self.hooks) for u in units if u.fielded and "movement" in u.this_round}

    def forecast(self, figure: Figure) -> Figure | None:
        return self._ahead.get(figure.unit.id) if figure.to_move else None

    @cached_property
    def score_plan(self) -> ScorePlan | None:
        """The plan for the final score. None at a real table, where it cannot see."""
        if not self.state.table.on_screen:
            return None
        ends = [figure for figure in self._ahead.values() if not figure.moves] if not self.rounds_left else []
        return ScorePlan(self, {end.unit.id: [_base(end)] for end in ends if end.unit.side == self.enemy})

    @cached_property
    def caution(self) -> float:
        """It judges who is ahead by where the units are likely to end, too."""
        lead = self.objectives.lead * (1 if self.side == "blue" else -1)
        return caution_for(self.state, lead + (self.score_plan.lead() if self.score_plan else 0))

    @cached_property
    def guns(self) -> dict[str, float]:
        return guns_standing(self)

    def worth(self, target: Unit | Fixture) -> float:
        if isinstance(target, Fixture):
            return super().worth(target) + self.guns.get(target.id, 0) * (target.side == self.enemy)
        if not self.score_plan or target.id not in self.score_plan.plans:
            return super().worth(target)
        kill_value = self.score_plan.kill_value(target)
        vp = _KILLS * kill_value.dead + _CRIPPLES * kill_value.crippled
        worth = self.plain_worth(target) + self.at_stake(target) + vp * self.priorities().vp
        if attrition_of(self, target):
            kills = self.priorities(opponent(target.side)).kills
            worth -= _KILLS * kills * target.entry.points  # the kill value has counted these points
        return worth if target.id in self.priorities().spared else max(0.05 * target.entry.points, worth)

    def at_stake(self, unit: Unit) -> float:
        """The part of a unit's worth that comes from where it is going."""
        return self.score_plan.stake(unit.id) * self.priorities().vp if self.score_plan else 0.0

    def assignments(self, side: Side) -> dict[str, Assignment]:
        """The plan takes the place of its own side's, but for deploying toward a mission's ground, where all count."""
        if side != self.side:
            return super().assignments(side)
        deploying = self.state.phase == "set-up" and not scenario_of(self.hooks).won_on_vp
        assigned = super().assignments(side) if deploying else {}
        return {unit: each for unit, each in assigned.items() if each.goal.held_by == "each"}

    def distraction(self, foe: Unit, friend: Unit) -> float | None:
        shooter = self.figure(foe)
        shooter, best = self.forecast(shooter) or shooter, 0.0
        for other in self.nearest(shooter, self.side):
            if other.unit.id != friend.id:
                mark, matchup = self.forecast(other) or other, self.matchup(foe, other.unit)
                gap = max(3.0, shooter.gap(mark) - shooter.to_move * shooter.speed / 2)
                harm, _ = matchup.harm(self.condition(other.unit), gap, lie_of(shooter, mark))
                best = max(best, harm * self.worth(other.unit))
        return _THROUGH_COVER * best
