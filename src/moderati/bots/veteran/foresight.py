"""A board that knows where the enemy is likely to go, and whom else it could shoot."""

from functools import cached_property

from moderati.bots.board import Board
from moderati.bots.figure import Figure
from moderati.bots.manoeuvre.foes import lie_of
from moderati.bots.veteran.rollouts import after_moves
from moderati.engine.table import Side
from moderati.engine.units import Unit

_THROUGH_COVER = 0.7  # what is left of a salvo, on average, once cover is allowed for


class Foresight(Board):
    @cached_property
    def _ahead(self) -> dict[str, Figure]:
        """Every unit that had yet to move, as it stands after a rollout of the Movement phase."""
        state = self.state
        waiting = [figure for side in state.armies for figure in self.fielded(side) if figure.to_move]
        if not self.mover or state.phase != "movement" or all(f.unit.side == self.side for f in waiting):
            return {}
        later = after_moves(self.view, self.mover, self.enemy)
        units = [later.units[figure.unit.id] for figure in waiting]
        return {u.id: Figure(u, later, self.hooks) for u in units if u.fielded and "movement" in u.this_round}

    def forecast(self, figure: Figure) -> Figure | None:
        return self._ahead.get(figure.unit.id)

    def rivals(self, side: Side) -> list[Figure]:
        rivals = super().rivals(side)
        return [self.forecast(each) or each for each in rivals] if side == self.side else rivals

    def distraction(self, foe: Unit, friend: Unit) -> float | None:
        shooter = self.figure(foe)
        shooter, best = self.forecast(shooter) or shooter, 0.0
        for other in self.fielded(self.side):
            if other.unit.id != friend.id:
                mark, matchup = self.forecast(other) or other, self.matchup(foe, other.unit)
                gap = max(3.0, shooter.gap(mark) - shooter.to_move * shooter.speed / 2)
                harm, _ = matchup.harm(self.condition(other.unit), gap, lie_of(shooter, mark))
                best = max(best, harm * self.worth(other.unit))
        return _THROUGH_COVER * best
