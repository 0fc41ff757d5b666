"""What it is worth to the final score, in points, for one unit to end its move anywhere."""

from collections.abc import Sequence
from functools import cached_property

from moderati.battlefield.walking import TURN, Walker
from moderati.bots.board import Board
from moderati.bots.figure import Figure
from moderati.bots.veteran.score_plan.nav_grid import Model
from moderati.bots.veteran.score_plan.plan import ScorePlan
from moderati.bots.veteran.score_plan.unit_plan import Journey, UnitPlan
from moderati.geometry.oval import Oval
from moderati.geometry.plane import clamp, heading, swing

_CONSIDERED, _KEPT_OPEN = 4, 3  # the journeys that are traced round models, and those weighed from every spot
_NEAR = 3.0  # moves; a model that is farther off will be gone by then
_STANDING, _LEAVING = 1.0, 0.4  # what an inch through a model costs on top, if it has moved and if it has not
_VEERS = (0, 20, -20)  # degrees from the way onward, for a second stride


def _in_the_way(board: Board, me: Figure) -> tuple[Model, ...]:
    others = [each for side in board.state.armies for each in board.fielded(side) if each.unit is not me.unit]
    near = [each for each in others if not me.unit.fielded or me.gap(each) < _NEAR * me.speed]
    hurry = 1 + 2 / (1 + board.rounds_left) ** 2  # in the last round there is no waiting for it to move off
    return tuple((f.x, f.y, f.radius, _LEAVING if f.to_move else _STANDING * hurry) for f in near)


class PositionValue:
    def __init__(self, board: Board, score_plan: ScorePlan, me: Figure, *, strides_again: bool = False) -> None:
        self._board, self._score_plan, self._me = board, score_plan, me
        plan = score_plan.plans[me.unit.id]
        self._plan = UnitPlan(board, plan.figure, spared=True)  # this round's threat is rated apart
        self._vp, self._worths = board.priorities().vp, score_plan.worths(plan)
        models, journeys = _in_the_way(board, me), score_plan.ranked(plan)[:_CONSIDERED]
        journeys = [each._replace(trail=each.trail.through(models)) if each.vp > 0 else each for each in journeys]
        self._journeys = sorted(journeys, key=lambda journey: -plan.outlook(journey).net)[:_KEPT_OPEN]
        self.best = self._journeys[0]
        self._strides_again, pace = strides_again, plan.pace
        after = pace._replace(moves=board.rounds_left, strides=board.rounds_left, pushes=max(1, pace.pushes - 1))
        self._pace = after if plan.bases else pace

    def along_best(self, inches: float) -> float:
        """What it is worth to be so far from the first stop of its best journey."""
        pace = self._pace._replace(moves=self._pace.moves + self._strides_again)
        return self._vp * self._plan.prospect(self.best, max(0.0, inches), pace).net

    def worth(self, x: float, y: float, facing: float, bases: Sequence[Oval] = ()) -> float:
        """The worth of ending the move here. With `bases` it is more exact, and slower."""
        plan, careful = self._plan, bool(bases)
        base = plan.bases[0] if plan.bases and self._me.titan else Oval(x, y, self._me.radius)
        bases = bases or [base.at(x, y, facing)]
        if not self._strides_again:
            return self._at_rest(x, y, facing, bases)
        if not self._me.titan:
            return self.along_best(self.best.trail.inches(x, y))
        return max(self._after_stride(bases[0], veer) for veer in _VEERS[: None if careful else 1])

    def _at_rest(self, x: float, y: float, facing: float, bases: Sequence[Oval]) -> float:
        """Once it has made all of this round's moves."""
        if not self._pace.moves:
            return self._vp * self._score_plan.worth_of_standing(self._plan, bases, self._worths)
        return self._vp * max(self._net(journey, x, y, facing, bases) for journey in self._journeys)

    def _net(self, journey: Journey, x: float, y: float, facing: float, bases: Sequence[Oval]) -> float:
        return self._plan.prospect(journey, self._plan.inches(journey, x, y, facing, bases), self._pace).net

    @cached_property
    def _walker(self) -> Walker:
        scene, pace = self._board.scene, self._pace
        return Walker(scene, scene.units[self._me.unit.id][0], 2 * (pace.speed + pace.boost) + 1)

    def _after_stride(self, base: Oval, veer: float) -> float:
        """The second move of a Full Stride: straight on within the Front arc, as far as the way is clear."""
        trail, walker, pace = self.best.trail, self._walker, self._pace
        left = trail.inches(base.x, base.y)
        off = swing(base.facing, trail.heading(base.x, base.y) + veer)
        dx, dy = heading(base.facing + clamp(off, 1 - TURN, TURN - 1))
        worths = [self._at_rest(base.x, base.y, base.facing, [base])]
        for speed in (pace.speed, pace.speed + pace.boost) if left else ():
            run = walker.free_run(base, dx, dy, min(left + 1, walker.affordable(base, dx, dy, speed)), 0.1)
            end = base.at(base.x + dx * run, base.y + dy * run, base.facing)
            worths.append(max(worths[-1], self._at_rest(end.x, end.y, end.facing, [end])))
        if len(worths) == 1:
            return worths[0]
        pushes = 0.85 if not pace.moves else 0.5  # a push may fail, and its heat matters until the last round
        return 0.05 * worths[0] + 0.95 * (worths[1] + pushes * (worths[2] - worths[1]))
