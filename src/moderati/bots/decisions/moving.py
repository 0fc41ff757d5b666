"""Moves, and the pushes that lengthen them."""

from dataclasses import replace

from moderati.bots.board import Board
from moderati.bots.manoeuvre.appraisal import Appraiser
from moderati.bots.manoeuvre.banners import BannerMoves
from moderati.bots.manoeuvre.plan import Effort, Plan, limits_of, limits_under
from moderati.bots.manoeuvre.titans import TitanMoves
from moderati.engine.asks import Choose
from moderati.engine.proposals import Move
from moderati.engine.questions import Route
from moderati.engine.units import Titan
from moderati.geometry.plane import swing
from moderati.rules.movement import NO_BOOST, Boost, allowance

USUAL = Effort()
_UNSTABLE = 0.015  # the share of a Titan that Power to Locomotors risks on bad ground


def plans_for(appraiser: Appraiser, ask: Move, effort: Effort = USUAL) -> list[Plan]:
    """Legal moves, best first."""
    if appraiser.me.titan:
        return TitanMoves(appraiser, limits_of(ask), effort).plans()
    return BannerMoves(appraiser, replace(ask, surveyor=None), effort).plans()


def move(board: Board, ask: Move, effort: Effort = USUAL) -> tuple[Route, ...]:
    plans = plans_for(Appraiser(board, board.figure(board.state.units[ask.unit])), ask, effort)
    return plans[0].routes if plans else ask.candidates()[0]


def boost_cost(board: Board, titan: Titan, boost: Boost, worth: float) -> float:
    cost = board.reactor(titan).push_cost(sum(boost))
    return worth * (cost + _UNSTABLE * (boost.locomotors and bool(board.hooks["boost_fails"])))


def best_boost(appraiser: Appraiser, order: str, offered: list[Boost], effort: Effort = USUAL) -> tuple[float, Boost]:
    """The pushes that pay best for a Titan under an order, with the worth of the move that follows."""
    board, me = appraiser.board, appraiser.me
    state, titan = board.state, me.unit
    assert isinstance(titan, Titan)

    def best(boost: Boost) -> Plan | None:
        limits = limits_under(allowance(titan, board.hooks, state.tables, boost), order, state.phase)
        return next(iter(TitanMoves(appraiser, limits, effort).plans(far_only=boost == Boost(locomotors=True))), None)

    plain = best(NO_BOOST)
    chosen = (plain.value if plain else 0.0, NO_BOOST)
    standing = appraiser.rate(me.x, me.y, me.facing, [board.scene.units[titan.id][0].shape]).total
    balks = board.reactor(titan).balks()
    for boost in offered:
        cost = boost_cost(board, titan, boost, appraiser.worth)
        if _may_gain(appraiser, boost, plain) > cost and (plan := best(boost)):
            value = plan.value - cost - balks * sum(boost) * (plan.value - standing + 0.03 * appraiser.worth)
            chosen = max(chosen, (value, boost), key=lambda each: each[0])
    return chosen


def _may_gain(appraiser: Appraiser, boost: Boost, plain: Plan | None) -> float:
    """A hopeful guess at what a boost adds, to spare a search that cannot pay."""
    me = appraiser.me
    assert isinstance(me.unit, Titan)
    if plain is None or appraiser.charging:
        return 1e9
    x, y, facing = plain.routes[0][-1] if plain.routes else (me.x, me.y, me.facing)
    if boost.stabilisers and all(abs(swing(facing, wanted)) < 25 for wanted in appraiser.facings(x, y)):
        return 0.0
    gap, (usual, boosted) = appraiser.way_gap(x, y), me.unit.chassis.speed
    gain = appraiser.progress(gap - (boosted - usual) * boost.locomotors) - plain.rating.errand if appraiser.way else 0
    return gain - plain.rating.other + 0.6 * appraiser.fires * max(0.0, appraiser.salvo - plain.rating.fire)


def boost(board: Board, ask: Choose, effort: Effort = USUAL) -> str:
    titan = board.state.units[ask.unit]
    offered = {option.value: option.id for option in ask.options}
    appraiser = Appraiser(board, board.figure(titan))
    return offered[best_boost(appraiser, titan.order, [each for each in offered if any(each)], effort)[1]]


def move_or_fight(board: Board, ask: Choose) -> bool:
    """On Emergency Repairs: whether to move now, and give up the guns."""
    me = board.figure(board.state.units[ask.unit])
    standing = Appraiser(board, me, "").rate(me.x, me.y, me.facing, [board.scene.units[ask.unit][0].shape])
    return best_boost(Appraiser(board, me), me.unit.order, [])[0] > standing.total


def swift_turn(board: Board, ask: Choose) -> bool:
    """Whether a turn before firing is worth -1 to hit."""
    me = board.figure(board.state.units[ask.unit])
    appraiser = Appraiser(board, me)
    now = appraiser.fire(me.x, me.y, me.facing, look=True)
    turned = max([appraiser.fire(me.x, me.y, me.facing + turn, look=True) for turn in (-45, -20, 20, 45)])
    return 0.7 * turned > now
