"""A Titan's best few moves, each judged by playing out the Movement phase and reckoning the fire that follows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from math import dist

from moderati.bots.board import Board
from moderati.bots.decisions.moving import USUAL, moves_under
from moderati.bots.manoeuvre.evaluation import Evaluator
from moderati.bots.manoeuvre.plan import Effort, Limits, Plan
from moderati.bots.manoeuvre.titans import TitanMoves
from moderati.bots.veteran.firefight import MOST_MEASURED, Firefight
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.bots.veteran.rollouts import after_move_to
from moderati.engine.table import Pose
from moderati.engine.units import Titan
from moderati.geometry.plane import swing

_PLAYED, _PLAYED_BOOSTED = 5, 2  # of its own search's moves
_WINDOW = 100  # points by which a move may seem worse than the best, and still be played
_APART, _DEGREES_AN_INCH = 2.5, 15  # moves that end nearer to each other are taken to be the same
_TRUST = 0.7  # in a rollout, beside the move's own rating


def _apart(one: Pose, other: Pose) -> float:
    return dist(one[:2], other[:2]) + abs(swing(one[2], other[2])) / _DEGREES_AN_INCH


class PlayedMoves(TitanMoves):
    def __init__(self, evaluator: Evaluator, usual: Limits, effort: Effort) -> None:
        super().__init__(evaluator, usual, effort)
        assert isinstance(evaluator.board, LookaheadBoard)
        self._board, self._id = evaluator.board, evaluator.me.unit.id
        self._played: dict[Limits, list[Plan]] = {}
        self._firefights: dict[Pose, float] = {}

    def plans(self, limits: Limits) -> list[Plan]:
        searched = self._searched(limits)
        if not self._can_be_played():
            return searched
        if limits not in self._played:
            plans = [self._revalued(plan) for plan in (*self._varied(limits), *self._standard(limits))]
            plans += [] if limits == self.usual else self.plans(self.usual)
            self._played[limits] = sorted(plans, key=lambda plan: -plan.value)
        return self._played[limits]

    def _can_be_played(self) -> bool:
        state = self._board.state
        if self.usual.charge or self.evaluator.strides_again:  # a firefight has no charge and no second stride in it
            return False
        small = len(state.fielded()) <= MOST_MEASURED
        return bool(state.phase == "movement" and small and self._searched(self.usual) and self._board.rollout)

    def _end_of(self, plan: Plan) -> Pose:
        return plan.routes[0][-1] if plan.routes else self._board.state.table.poses[self._id]

    def _varied(self, limits: Limits) -> list[Plan]:
        """The best move, and the next best that end well apart from each other."""
        found, hopes = self._searched(limits)[:1], self._hoped[limits]
        for hope, leg, facing in hopes:
            if len(found) == (_PLAYED if limits == self.usual else _PLAYED_BOOSTED) or hope < found[0].value - _WINDOW:
                break
            new = all(_apart((leg.base.x, leg.base.y, facing), self._end_of(plan)) > _APART for plan in found)
            if new and (plan := self._finish(leg, facing, limits)):
                found.append(plan)
        return found

    @cached_property
    def _standard_search(self) -> TitanMoves:
        board = Board(self._board.view, self._board.side, 0, self._id, self._board.cache)
        titan = board.state.units[self._id]
        assert isinstance(titan, Titan)
        return moves_under(board, titan, titan.order, USUAL)

    def _standard(self, limits: Limits) -> Iterator[Plan]:
        """The rollouts of earlier moves took it that this one would be the standard bot's, so that must be tried."""
        for plan in self._standard_search.plans(limits)[:1]:
            end = self._end_of(plan)
            rating = self.evaluator.rate(*end, [self._walker.start.at(*end)], wary=True)
            yield plan._replace(value=plan.value - plan.rating.total + rating.total, rating=rating)

    @cached_property
    def _firefight(self) -> Firefight:
        return Firefight(self._board)

    def _revalued(self, plan: Plan) -> Plan:
        """A firefight is the whole force's, so only its departure from the best-rated move's counts."""
        departure = self._surprise(plan) - self._surprise(self._searched(self.usual)[0])
        return plan._replace(value=plan.value + _TRUST * departure)

    def _surprise(self, plan: Plan) -> float:
        """By how much the fire after a move is better than its rating says."""
        board, end, later = self._board, self._end_of(plan), self._board.rollout
        if end not in self._firefights:
            assert later
            if later.table.poses[self._id] != end:
                later = after_move_to(board.view, self._id, end)
            self._firefights[end] = self._firefight.worth(board.supposing(replace(later, phase="combat")))
        return self._firefights[end] - plan.rating.fire + plan.rating.threat
