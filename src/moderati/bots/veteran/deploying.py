"""Deployment that also weighs the final score, and cover."""

from moderati.bots.board import Board
from moderati.bots.decisions import deployment
from moderati.bots.veteran import outflanking
from moderati.bots.veteran.assets import guns_standing, worth_of_treading
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.bots.veteran.position_value import PositionValue
from moderati.engine.proposals import Place
from moderati.engine.table import Pose
from moderati.geometry.plane import clamp, heading, swing

_INCHES_FOR_A_VP = 6
_AT_EASE = 0.6  # the share of the standard bot's hurry to reach the fight that it does without
_ASIDE = 25  # the most degrees by which it faces its own way rather than the fight


class VeteranDeployment(deployment.Deployment):
    short_list = 40
    spacing = 10.0
    inches_for_cover = 10

    def __init__(self, board: Board, ask: Place) -> None:
        super().__init__(board, ask)
        self._guns = guns_standing(board)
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

    def rating(self, pose: Pose) -> float:
        """It keeps from behind its own guns, which it would tread on."""
        (x, y, facing), me, board = pose, self._me, self._board
        dx, dy = heading(facing)
        ahead = x + dx * 2 * me.speed, y + dy * 2 * me.speed
        trodden = worth_of_treading(board, self._guns, me.radius, (x, y), ahead) / board.priorities().vp
        return super().rating(pose) + _INCHES_FOR_A_VP * trodden


def deploy(board: LookaheadBoard, ask: Place) -> tuple[Pose, ...] | None:
    return (
        outflanking.enter(board, ask)
        if ask.topic == "outflank-entry"
        else deployment.deploy(board, ask, VeteranDeployment)
    )
