"""Orders judged by searching the move that each would allow."""

from functools import cached_property

from moderati.bots.decisions.engineering import repair_roll_worth
from moderati.bots.decisions.moving import best_boost, moves_under
from moderati.bots.decisions.orders import Counsel
from moderati.bots.manoeuvre.plan import Effort
from moderati.engine.units import Titan
from moderati.rules.movement import Boost

_BOOSTS = [Boost(locomotors=True), Boost(stabilisers=True)]
_EFFORT = Effort(careful=5, wary=True, leeway=10)
_STILL_THERE = 0.6  # the chance that the target of a charge has not moved off first


class SearchedCounsel(Counsel):
    def _best(self, order: str) -> float:
        titan = self._me.unit
        assert isinstance(titan, Titan)
        return best_boost(self._board, moves_under(self._board, titan, order, _EFFORT), order, _BOOSTS)[0]

    @cached_property
    def _free(self) -> float:
        return self._best("")

    @cached_property
    def _still(self) -> float:
        me = self._me
        bases = [model.shape for model in self._board.scene.units[me.unit.id]]
        return self._appraiser.rate(me.x, me.y, me.facing, bases, wary=True).total

    def gain(self, order: str) -> float:
        guess, titan = super().gain(order), self._me.unit
        if not isinstance(titan, Titan):
            return guess
        # A unit with no order can wait to see where the enemy goes, which the search does not allow for.
        freedom = 0.1 * self._fire_after
        if order == "first-fire" and (shot := self._first_fire()):
            return self._still + shot - self._free - freedom
        if order == "full-stride" and self._appraiser.to_go > self._me.speed / 2 and guess > -self._fire_after:
            return self._best(order) - self._free
        if order == "charge" and guess > -0.1 * self._fire_after:
            return _STILL_THERE * (self._best(order) - self._free) - freedom
        if order == "emergency-repairs" and (mended := repair_roll_worth(self._board, titan, 1)) > 0.02:
            return mended * self._appraiser.worth + self._still - self._free - freedom
        return guess if order == "split-fire" else min(guess, 0)
