"""Rating a place by what it does for the final score, as well as for this round's fire."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import exp

from moderati.bots.board import Board
from moderati.bots.estimates.salvo import SHIELDS_WORTH
from moderati.bots.figure import Figure
from moderati.bots.manoeuvre.evaluation import Evaluator, Rating
from moderati.bots.manoeuvre.friends import Exchange, Lane, exchanges, lanes_of
from moderati.bots.manoeuvre.route import GoalRoute
from moderati.bots.objectives.assignments import Assignment
from moderati.bots.objectives.priorities import Goal
from moderati.bots.veteran.assets import worth_of_treading
from moderati.bots.veteran.cards import sacrifices_of, vp_for_sacrifice
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.bots.veteran.position_value import PositionValue
from moderati.bots.veteran.score_plan.nav_grid import Trail
from moderati.engine.units import Titan
from moderati.geometry.oval import Oval

_EAGERNESS = 0.75  # to close with the enemy at even odds, beside the standard bot's
_ONE_SIDED = 10
_CAUTION = 1.5  # the weight of a threat, likewise
_FORFEIT = 0.75  # of its part in a siege, the share that it would lose by hiding as surely as by dying
_FOCUS = 0.7  # the share of its friends' best shots at a foe's shields that it counts on
_LETHAL = (0.7, 1.1)  # how surely harm kills: in the last round, and with more to come


class TrailRoute(GoalRoute):
    """The way along a trail."""

    def __init__(self, board: Board, me: Figure, trail: Trail) -> None:
        super().__init__(board.state.table, board.scene, me, trail.end(me.x, me.y), 1000)
        self._trail = trail

    def gap(self, x: float, y: float) -> float:
        return self._trail.inches(x, y)

    def heading(self, x: float, y: float) -> float:
        return self._trail.heading(x, y)


class VeteranEvaluator(Evaluator):
    def __init__(self, board: Board, me: Figure, order: str | None = None) -> None:
        super().__init__(board, me, order)
        self.position_value: PositionValue | None = None
        self._hunt, self._sacrifices = self.way, sacrifices_of(board, me.unit)
        # A side that is paid for kills, and pays little for its losses, gains by any exchange.
        hunting = board.priorities().kills > _ONE_SIDED * board.priorities(board.enemy).kills
        eagerness = min(1.2, _EAGERNESS * board.odds**2)  # the stronger side gains more by a fight
        self._eagerness = eagerness if self.quarry and self.quarry.foe.figure and not hunting else 1
        self._guns = board.guns if isinstance(board, LookaheadBoard) and me.titan else {}
        self._count_on_friends()
        if isinstance(board, LookaheadBoard) and board.score_plan:
            self.position_value = PositionValue(board, board.score_plan, me, strides_again=self.strides_again)
            self._stake = board.at_stake(me.unit) + _FORFEIT * board.menace.get(me.unit.id, 0)
            trail = self.position_value.best.trail
            if trail.inches(me.x, me.y) > 0 and me.speed:
                self.way = TrailRoute(board, me, trail)
                self.assignment = Assignment(Goal(self.way.goal, 0, 0), 0, 0)  # which sends a stride right to it
                self.reach, self.to_go = 0, self.way.gap(me.x, me.y) + 1
                self._gaps.clear()

    @cached_property
    def _exchanges(self) -> list[Exchange]:
        return list(exchanges(self.board, self.board.nearest(self.me, self.board.side), self.foes))

    @cached_property
    def lanes(self) -> list[Lane]:
        return lanes_of(self.board, self.me, self._exchanges)

    def _count_on_friends(self) -> None:
        """Take each foe as it will be once the friends that can see it have worn its shields down."""
        for foe in self.foes:
            if isinstance(titan := foe.target, Titan) and foe.condition.levels:
                stripped = sum(each.dealt for each in self._exchanges if each.foe is foe)
                levels = _FOCUS * stripped / SHIELDS_WORTH * (len(titan.chassis.void_shields) - 1)
                if lost := min(foe.condition.levels, round(levels)):
                    foe.condition = self.board.condition(replace(titan, shields_lost=titan.shields_lost + lost))
        self._foes_in_view.clear()

    def _closing(self, x: float, y: float, nearer: float = 0) -> float:
        """The worth of being near enough to its quarry to shoot it in the next round."""
        if not (self._hunt and self.quarry and self.board.rounds_left):
            return 0.0
        return self._eagerness * self.closing(self._hunt.gap(x, y) - nearer)

    def progress(self, gap: float, moves: int | None = None) -> float:
        if self.position_value is None:
            return super().progress(gap, moves)
        me = self.me
        closing = self._closing(me.x, me.y, self.way_gap(me.x, me.y) - gap)
        return closing + self.position_value.along_best(gap if self.assignment else 0)

    def _assignment(self, x: float, y: float, facing: float, bases: Sequence[Oval]) -> float:
        if self.position_value is None:
            return super()._assignment(x, y, facing, bases)
        return self._closing(x, y) - self._wasted_sacrifice(x, y)

    def _wasted_sacrifice(self, x: float, y: float) -> float:
        """The cost of standing where its death would pay less than it might."""
        board, me = self.board, self.me
        vp = sum(
            max(0, prize.elsewhere - vp_for_sacrifice(prize, [Oval(x, y, me.radius + 0.3)]))
            for prize in self._sacrifices
        )
        return vp * board.priorities().vp * (0.8 if board.rounds_left < 2 else 0.4)

    def rate(self, x: float, y: float, facing: float, bases: Sequence[Oval] = (), *, wary: bool = False) -> Rating:
        rating = super().rate(x, y, facing, bases, wary=wary)
        if self._guns:
            rating.other += worth_of_treading(self.board, self._guns, self.me.radius, (self.me.x, self.me.y), (x, y))
        if self.position_value:
            # It risks only the VP that it could still score from here, so hiding saves none that hiding forfeits.
            ahead, harm = self.position_value.worth(x, y, facing, bases), _CAUTION * rating.threat / self.worth
            falls = 1 - exp(-harm * _LETHAL[min(1, self.board.rounds_left)] / (1 - 0.8 * self.condition.worn))
            rating.assignment += ahead
            rating.threat = harm * (self.worth - self._stake) + falls * max(0.0, ahead)
        return rating
