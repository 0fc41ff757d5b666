"""The order of activation: friends move out of each other's way, and fire by what each can really see."""

from dataclasses import replace
from math import dist

from moderati.bots.board import Board
from moderati.bots.decisions import gunnery, turns
from moderati.bots.estimates.attack import TargetState
from moderati.bots.estimates.salvo import collapsed, salvo_harm
from moderati.bots.veteran.firefight import MOST_MEASURED
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.engine.asks import Choose
from moderati.engine.table import Side
from moderati.engine.units import Titan, Unit
from moderati.rules import activation
from moderati.rules.guns import guns_of


class _Exchange:
    """Who can do what to whom, among those that have yet to fire."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._waiting = {side: self._to_fire(side) for side in board.state.armies}
        self._salvos = {
            (unit.id, foe.id): gunnery.salvo_at(board, unit, foe, guns_of(unit))
            for side, other in ((board.side, board.enemy), (board.enemy, board.side))
            for unit in self._waiting[side]
            for foe in board.state.fielded(other)
        }

    def _to_fire(self, side: Side) -> list[Unit]:
        return [unit for unit in activation.ready(self._board.state, side) if unit.order != "full-stride"]

    def _harm(self, unit: Unit, foe: Unit, condition: TargetState | None = None) -> tuple[float, float]:
        barrels, shot = self._salvos[unit.id, foe.id]
        return salvo_harm(barrels, condition or self._board.condition(foe), shot.arc)

    def _best(self, unit: Unit, side: Side) -> float:
        board = self._board
        return max([self._harm(unit, foe)[0] * board.worth(foe) for foe in board.state.fielded(side)], default=0)

    def _stripped(self, foe: Unit, by: list[Unit]) -> float:
        """The chance that these units bring a foe's shields down."""
        levels = self._board.condition(foe).levels
        if not levels or not isinstance(foe, Titan):
            return 0.0
        return collapsed(sum(b.plain.strips(foe) for unit in by for b in self._salvos[unit.id, foe.id][0]), levels)

    def urgency(self, unit: Unit) -> float:
        """What a unit loses by waiting, less what it gains from its friends' firing first."""
        board, enemies = self._board, self._waiting[self._board.enemy]
        if unit not in self._waiting[board.side]:
            return -1000.0
        friends = [other for other in self._waiting[board.side] if other is not unit]
        now, later, silences = self._best(unit, board.enemy), 0.0, 0.0
        for foe in board.state.fielded(board.enemy):
            bare = board.tables.unshielded(board.condition(foe))
            opened = self._harm(unit, foe, bare)[0] * board.worth(foe) - now
            later = max(later, opened * self._stripped(foe, friends))
            if foe in enemies:
                silences = max(silences, _disarms(self._harm(unit, foe)) * self._best(foe, board.side))
        risk = max([_disarms(self._harm(foe, unit)) for foe in enemies], default=0.0)
        return now * (risk + 0.05) + silences - 0.5 * later


def _disarms(harm: tuple[float, float]) -> float:
    """The share of a unit's fire that a salvo takes away, by a kill or by wrecking guns and crew."""
    return harm[1] + 0.25 * harm[0]


def _queued(board: LookaheadBoard, unit: Unit) -> bool:
    """Whether a friend that has yet to move stands on its way."""
    if board.score_plan is None or not unit.fielded or unit.order == "first-fire":
        return False
    plan = board.score_plan.plans[unit.id]
    me, journey = plan.figure, board.score_plan.ranked(plan)[0]
    ahead = journey.trail.path(me.x, me.y, me.speed + plan.pace.boost)[1:]
    friends = [each for each in board.fielded(board.side) if each.to_move and each is not me]
    return any(dist(spot, (each.x, each.y)) < me.radius + each.radius - 1 for each in friends for spot in ahead)


def first_player(board: LookaheadBoard, ask: Choose) -> str:
    """In the last round it moves last, when it can see which ground is still to be had."""
    for_ground = not board.rounds_left and board.priorities().goals
    return board.enemy if for_ground else turns.first_player(board, ask)


def activate(board: LookaheadBoard, ask: Choose) -> str:
    if board.state.phase == "movement":
        free = [option for option in ask.options if not any(_queued(board, unit) for unit in turns.units_in(option))]
        return turns.activate(board, replace(ask, options=free or ask.options))
    if board.state.phase != "combat" or len(board.state.fielded()) > MOST_MEASURED:
        return turns.activate(board, ask)
    exchange = _Exchange(board)
    return max(ask.options, key=lambda option: sum(map(exchange.urgency, turns.units_in(option)))).id
