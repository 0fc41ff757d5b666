"""Moves, and the pushes that lengthen them."""

from math import dist
from operator import itemgetter

from moderati.bots.board import Board
from moderati.bots.decisions.engineering import titan_of
from moderati.bots.manoeuvre.banners import BannerMoves
from moderati.bots.manoeuvre.evaluation import Evaluator
from moderati.bots.manoeuvre.plan import Effort, Limits, Plan, limits_of, limits_under
from moderati.bots.manoeuvre.titans import TitanMoves
from moderati.engine.asks import Choose
from moderati.engine.proposals import Move
from moderati.engine.questions import Route
from moderati.engine.state import State
from moderati.engine.units import Titan
from moderati.engine.view import View
from moderati.geometry.plane import swing
from moderati.rules.movement import NO_BOOST, Boost, allowance

USUAL = Effort()
_SPIRIT_HARM = 0.03  # the share of a Titan that a waking Machine Spirit risks, beyond the lost move
_LEAST_GAIN = 0.01  # of a Titan: a smaller gain is within the error of a rating
_SIDESTEP = 0.15  # the further gain that is asked of a push that is spent on going sideways or through rubble
_UNSTABLE = 0.015  # the share of a Titan that Power to Locomotors risks on bad ground


def titan_moves(board: Board, titan: Titan, effort: Effort) -> TitanMoves:
    """The search for a Titan's move. It is made on a copy with a cold reactor, so it serves before a push and after."""
    cold, state = titan.clone(), board.state.seen_by(board.view.side)
    cold.heat, state.units = 0, state.units | {titan.id: cold}

    def search(copy: State) -> TitanMoves:
        own = type(board)(View(board.view.rulebook, copy, board.view.side), board.side, 0, titan.id, board.cache)
        return moves_under(own, cold, titan.order, effort)

    return board.cache.get("move", (titan.id, effort), state, search)


def moves_under(board: Board, titan: Titan, order: str, effort: Effort) -> TitanMoves:
    usual = limits_under(allowance(titan, board.hooks, board.state.tables), order, board.state.phase)
    return (effort.search or TitanMoves)(effort.evaluator(board, board.figure(titan), order), usual, effort)


def plans_for(board: Board, ask: Move, effort: Effort) -> list[Plan]:
    """Legal moves, best first."""
    unit, limits = board.state.units[ask.unit], limits_of(ask)
    if not isinstance(unit, Titan):
        return BannerMoves(effort.evaluator(board, board.figure(unit)), ask, effort).plans()
    moves = titan_moves(board, unit, effort)
    if not limits.allow(moves.usual):
        moves = TitanMoves(moves.evaluator, limits, effort)
    return moves.plans(limits)


def move(board: Board, ask: Move, effort: Effort = USUAL) -> tuple[Route, ...]:
    plans = plans_for(board, ask, effort)
    return plans[0].routes if plans else ask.candidates()[0]


def best_boost(board: Board, moves: TitanMoves, order: str, offered: list[Boost]) -> tuple[float, Boost]:
    """The pushes that pay best for a Titan under an order, with the worth of the move that follows."""
    evaluator, state = moves.evaluator, board.state
    titan = state.units[evaluator.me.unit.id]
    assert isinstance(titan, Titan)
    if not (plain := next(iter(moves.plans(moves.usual)), None)):
        return 0.0, NO_BOOST
    chosen, reactor = (plain.value, NO_BOOST), board.reactor(titan)
    for boost in offered:
        if all(boost) and chosen[1] is NO_BOOST and not evaluator.charging:
            continue  # if neither push pays, both seldom do
        ground = _UNSTABLE * (boost.locomotors and bool(board.hooks["boost_fails"]))
        cost = evaluator.worth * (board.caution * reactor.push_cost(sum(boost)) + ground + _LEAST_GAIN)
        if _may_gain(evaluator, boost, plain) > cost:
            plan = moves.plans(limits_under(allowance(titan, board.hooks, state.tables, boost), order, state.phase))[0]
            if _needs(plan, boost, moves.usual):
                lost = plan.value - evaluator.standing.total + _SPIRIT_HARM * evaluator.worth
                value = plan.value - cost - reactor.balks * sum(boost) * lost
                if boost.locomotors and _inches(evaluator, plan) <= moves.usual.speed:
                    value -= _SIDESTEP * evaluator.worth
                chosen = max(chosen, (value, boost), key=itemgetter(0))
    return chosen


def _needs(plan: Plan, boost: Boost, usual: Limits) -> bool:
    """A second search may find a better move merely by trying more, and that is no reason to push."""
    return (plan.speed > usual.speed or not boost.locomotors) and (plan.turns > usual.turns or not boost.stabilisers)


def _inches(evaluator: Evaluator, plan: Plan) -> float:
    return dist((evaluator.me.x, evaluator.me.y), plan.routes[0][-1][:2])


def _may_gain(evaluator: Evaluator, boost: Boost, plain: Plan) -> float:
    """A hopeful guess at what a boost adds, to spare a search that cannot pay."""
    me = evaluator.me
    assert isinstance(me.unit, Titan)
    if evaluator.charging:
        return 1e9
    x, y, facing = plain.routes[0][-1] if plain.routes else (me.x, me.y, me.facing)
    if boost.stabilisers and all(abs(swing(facing, wanted)) < 25 for wanted in evaluator.facings(x, y)):
        return 0.0
    speed = me.unit.chassis.speed[boost.locomotors]
    gain = evaluator.progress(evaluator.way_gap(me.x, me.y) - speed) - plain.rating.assignment if evaluator.way else 0
    return gain - plain.rating.other + 0.4 * evaluator.fires * max(0.0, evaluator.salvo - plain.rating.fire)


def boost(board: Board, ask: Choose, effort: Effort = USUAL) -> str:
    titan = titan_of(board, ask)
    offered = {option.value: option.id for option in ask.options}
    moves = titan_moves(board, titan, effort)
    return offered[best_boost(board, moves, titan.order, [each for each in offered if any(each)])[1]]


def move_or_fight(board: Board, ask: Choose, effort: Effort = USUAL) -> bool:
    """On Emergency Repairs: whether to move now, and give up the guns."""
    titan = titan_of(board, ask)
    moving, _ = best_boost(board, moves_under(board, titan, titan.order, effort), titan.order, [])
    return moving > effort.evaluator(board, board.figure(titan), "").standing.total


def swift_turn(board: Board, ask: Choose) -> bool:
    """Whether a turn before firing is worth -1 to hit."""
    me = board.figure(board.state.units[ask.unit])
    evaluator = Evaluator(board, me)
    now = evaluator.fire(me.x, me.y, me.facing, look=True)
    turned = max(evaluator.fire(me.x, me.y, me.facing + turn, look=True) for turn in (-45, -20, 20, 45))
    return 0.7 * turned > now
