"""Orders judged by searching the move that each would allow."""

from dataclasses import replace
from functools import cached_property

from moderati.bots.board import Board
from moderati.bots.decisions import orders
from moderati.bots.decisions.engineering import repair_roll_worth
from moderati.bots.decisions.moving import best_boost, moves_under
from moderati.bots.decisions.orders import OrderValues
from moderati.bots.manoeuvre.plan import Effort
from moderati.bots.veteran.cards import vp_for_falling
from moderati.bots.veteran.evaluation import VeteranEvaluator
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.engine.asks import Choose
from moderati.engine.situations import CommandCheck
from moderati.engine.units import Titan
from moderati.geometry.plane import clamp
from moderati.rules import command
from moderati.rules.movement import Boost

_BOOSTS = [Boost(locomotors=True), Boost(stabilisers=True)]
_EFFORT = Effort(wary=True, evaluator=VeteranEvaluator)
_MOST_SEARCHED = 6  # units, for any one order
_FREEDOM = 0.05
_ANY_KILL = 1.0  # the VP that any death may give the enemy
_STILL_THERE = 0.6  # the chance that the target of a charge has not moved off first


def order(board: LookaheadBoard, ask: Choose) -> str:
    """A failed check ends the orders, so the first goes where most is gained for that risk.

    In a large battle it searches for a few units, and judges the rest as the standard bot does.
    """
    offered = orders.offers(ask)
    units = orders.ranks(board, [board.state.units[each] for each in offered])
    best, top = "", 0.0
    for unit in units[:_MOST_SEARCHED]:
        gain, wanted = SearchedOrderValues(board, unit).best(offered[unit.id])
        passes = clamp(command.chance_to_pass(CommandCheck(unit, "order", wanted), board.hooks), 0.1, 0.9)
        if (precedence := gain * passes / (1 - passes)) > top:
            best, top = offered[unit.id][wanted], precedence
    others = {unit.id for unit in units[_MOST_SEARCHED:]}
    rest = [option for option in ask.options if option.value and option.value[0].id in others]
    return best or orders.order(Board(board.view, board.side, board.seed), replace(ask, options=rest))


class SearchedOrderValues(OrderValues):
    def _best(self, order: str) -> float:
        titan = self._me.unit
        assert isinstance(titan, Titan)
        return best_boost(self._board, moves_under(self._board, titan, order, _EFFORT), order, _BOOSTS)[0]

    @cached_property
    def _veteran(self) -> VeteranEvaluator:
        return VeteranEvaluator(self._board, self._me, "")

    @cached_property
    def _free(self) -> float:
        return self._best("")

    @cached_property
    def _still(self) -> float:
        me = self._me
        bases = [model.shape for model in self._board.scene.units[me.unit.id]]
        return self._veteran.rate(me.x, me.y, me.facing, bases, wary=True).total

    def gain(self, order: str) -> float:
        guess, titan = super().gain(order), self._me.unit
        if not isinstance(titan, Titan):
            return guess
        # A unit with no order can wait to see where the enemy goes, which the search does not allow for.
        freedom = _FREEDOM * self._fire_after
        if order == "first-fire" and (shot := self._first_fire()):
            return self._still + shot - self._free - freedom
        if order == "full-stride" and self._has_far_to_go(guess):
            return self._best(order) - self._free
        if order == "charge" and guess > -1:
            return _STILL_THERE * (self._best(order) - self._free) - freedom
        if order == "emergency-repairs" and (mended := repair_roll_worth(self._board, titan, 1)) > 0.02:
            return mended * self._evaluator.worth + self._still - self._free - freedom
        if order == "shutdown":
            return self._fall_on_purpose()
        return guess if order == "split-fire" else min(guess, 0)

    def _has_far_to_go(self, guess: float) -> bool:
        evaluator = self._veteran
        hurried = guess > -self._fire_after or bool(evaluator.position_value and evaluator.assignment)
        return hurried and evaluator.to_go > self._me.speed

    def _fall_on_purpose(self) -> float:
        """A Titan that ends the battle shut down is destroyed where it stands. Two cards pay for that."""
        board, titan = self._board, self._me.unit
        if board.rounds_left or not (isinstance(board, LookaheadBoard) and board.score_plan):
            return -1.0
        if not (vp := vp_for_falling(board, titan)):
            return -1.0
        lives = board.score_plan.plans[titan.id].survives  # if it does not, it scores anyway
        at_stake = board.score_plan.stake(titan.id) + lives * (board.score_plan.kill_value(titan).dead + _ANY_KILL)
        return (lives * vp - at_stake) * board.priorities().vp - self._fire_after
