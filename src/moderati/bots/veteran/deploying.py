"""Deployment that also weighs each spot's field of fire."""

from math import dist

from moderati.battlefield.scene import model_at
from moderati.battlefield.sight import sight_of
from moderati.bots.board import Board
from moderati.bots.decisions import placing
from moderati.bots.figure import Figure
from moderati.bots.manoeuvre.quarry import SEEN
from moderati.bots.objectives.assignments import nearest_to
from moderati.bots.veteran import outflanking
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.bots.veteran.position_value import PositionValue
from moderati.engine.proposals import Place
from moderati.engine.table import Point, Pose
from moderati.geometry.plane import bearing, clamp, direction, swing

_INCHES_FOR_A_VIEW = 110  # what a perfect field of fire is worth to a unit that fires a whole force's guns
_INCHES_FOR_A_VP = 4
_AT_EASE = 0.6  # the share of the standard bot's hurry to reach the fight that it does without
_ASIDE = 25  # the most degrees by which it faces its own way rather than the fight


class VeteranDeployment(placing.Deployment):
    short_list = 40

    def __init__(self, board: Board, ask: Place) -> None:
        super().__init__(board, ask)
        self._marks = [(foe, spot) for foe in board.nearest(self._me, board.enemy) for spot in self._path(foe)]
        score_plan = board.score_plan if isinstance(board, LookaheadBoard) else None
        self._position_value = PositionValue(board, score_plan, self._me) if score_plan else None

    def preference(self, x: float, y: float) -> float:
        if self._position_value is None:
            return super().preference(x, y)
        vp = self._position_value.worth(x, y, self.facing(x, y)) / self._board.priorities().vp
        return super().preference(x, y) + _AT_EASE * self._way.gap(x, y) + _INCHES_FOR_A_VP * vp

    def facing(self, x: float, y: float) -> float:
        ahead = super().facing(x, y)
        if self._position_value is None or self._position_value.best.trail.inches(x, y) < 2 * self._me.speed:
            return ahead
        turn = swing(ahead, self._position_value.best.trail.heading(x, y))
        return (ahead + clamp(turn, -_ASIDE, _ASIDE)) % 360

    def _path(self, foe: Figure) -> list[Point]:
        """Where an enemy may stand after one move, and after two or three."""
        assignment = self._board.assignments(foe.unit.side).get(foe.unit.id)
        goal = nearest_to(assignment.goal.place if assignment else self._board.state.table.centre, foe.x, foe.y)
        (dx, dy), whole = direction(foe.x, foe.y, *goal), dist((foe.x, foe.y), goal)
        ways = [min(whole, foe.speed * moves) for moves in (1, 2.4)]
        return [(foe.x + dx * inches, foe.y + dy * inches) for inches in ways]

    def outlook(self, pose: Pose) -> float:
        me, board = self._me, self._board
        if self._siege or not self._marks:
            return super().outlook(pose)
        model, shots = model_at(me.unit, me.unit.models[0], pose), []
        for foe, spot in self._marks:
            gap = max(3.0, dist(pose[:2], spot) - me.radius - foe.radius - me.speed / 2)
            matchup, bare = board.matchup(me.unit, foe.unit), board.tables.unshielded(board.condition(foe.unit))
            reach = matchup.harm(bare, gap)[0] / (matchup.favoured(bare)[1] + 1e-6)
            sight = sight_of(board.scene, model, model_at(foe.unit, foe.unit.models[0], (*spot, 0)))
            ahead = abs(swing(pose[2], bearing(*pose[:2], *spot))) < 50 + 30 * me.turns
            shots.append(min(1.0, reach) * SEEN[sight.obscured] * (1 if ahead else 0.4))
        best = sorted(shots, reverse=True)[: len(shots) // 2 + 1]
        share = me.unit.entry.points / board.state.armies[board.side].points
        return super().outlook(pose) + _INCHES_FOR_A_VIEW * share * self._freedom() * sum(best) / len(best)

    def _freedom(self) -> float:
        """How much a unit can afford to deploy for its guns: less if its goal is valuable and far away."""
        assignment = self._assignment
        return 1 / (1 + 3 * assignment.worth * assignment.chance / self._me.unit.entry.points) if assignment else 1


def deploy(board: LookaheadBoard, ask: Place) -> tuple[Pose, ...] | None:
    return (
        outflanking.enter(board, ask)
        if ask.topic == "outflank-entry"
        else placing.deploy(board, ask, VeteranDeployment)
    )
