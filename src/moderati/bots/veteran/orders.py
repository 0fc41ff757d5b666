"""Orders judged by searching the move that each would allow."""

from functools import cached_property

from moderati.bots.decisions.engineering import repair_roll_worth
from moderati.bots.decisions.moving import best_boost, moves_under
from moderati.bots.decisions.orders import Counsel
from moderati.bots.manoeuvre.plan import Effort
from moderati.engine.units import Titan
from moderati.geometry.gaps import within
from moderati.geometry.region import region
from moderati.rules.movement import Boost

_BOOSTS = [Boost(locomotors=True), Boost(stabilisers=True)]
_EFFORT = Effort(wary=True)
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
        if order == "shutdown":
            return self._release_the_plague()
        return guess if order == "split-fire" else min(guess, 0)

    def _release_the_plague(self) -> float:
        """A Virulent Messenger that ends the battle shut down is destroyed where it stands, and so scores."""
        board, titan = self._board, self._me.unit
        if board.rounds_left or titan.id not in board.state.secrets[board.side].get("virulent-messenger/own", ()):
            return -1.0
        base, errand = board.scene.units[titan.id][0].shape, self._appraiser.errand
        home, away = (
            any(within(base, shape, 0) for shape in region(board.state.table.zones[side].shapes).outlines)
            for side in (board.side, board.enemy)
        )
        lost = titan.entry.points * board.intent(board.enemy).kills + self._fire_after
        lost += errand.worth * errand.chance if errand and not errand.post.only else 0
        return (0 if home else 9 if away else 4) * board.intent().vp - lost
