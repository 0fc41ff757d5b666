"""The choices that cards ask for, answered from the score plan."""

from collections.abc import Sequence
from math import inf

from moderati.bots.board import Board
from moderati.bots.decisions import cards
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.bots.veteran.score_plan.nav_grid import site_at
from moderati.engine.asks import Choose, Pick
from moderati.engine.units import Unit, unit_of
from moderati.geometry.oval import Oval
from moderati.rules.prizes import Sacrifice
from moderati.scenarios.cards.secondaries.territory import PlantTheStandard

_SURE = 0.75  # the chance of a friend's getting there that it will rely on
_SNATCH = 8  # inches beyond an enemy's Speed from which it might take a token first


def secret_own(board: LookaheadBoard, ask: Pick) -> tuple[str, ...]:
    """A bearer is the one that is likeliest to get there, and the cheaper the better."""
    score_plan, goal = board.score_plan, cards.bearers_goal(board, ask.about)
    if score_plan is None or goal is None:
        return cards.secret_own(board, ask)

    def fitness(model: str) -> float:
        unit = board.state.units[unit_of(model)]
        return score_plan.claim(unit.id, goal.name) - unit.entry.points / 150

    return tuple(sorted([option.id for option in ask.options], key=fitness, reverse=True)[: ask.most])


def retrieve(board: LookaheadBoard, ask: Choose) -> str:
    """It leaves a token for a tougher friend that is on its way, unless an enemy is near enough to snatch it."""
    token, score_plan = ask.options[0].id, board.score_plan
    if score_plan is None or board.rounds_left < 2:
        return token
    me = score_plan.plans[ask.unit]
    heirs = [each for each in score_plan.plans.values() if each.unit.side == board.side and each.survives > me.survives]
    safe = all(me.figure.gap(foe) > foe.speed + _SNATCH for foe in board.fielded(board.enemy))
    return ask.decline if safe and any(score_plan.claim(heir.unit.id, token) > _SURE for heir in heirs) else token


def sacrifices_of(board: Board, unit: Unit) -> list[Sacrifice]:
    return [prize for prize in board.prizes if isinstance(prize, Sacrifice) and unit.id in prize.units]


def vp_for_sacrifice(prize: Sacrifice, bases: Sequence[Oval]) -> int:
    return next((vp for area, vp in prize.vp_in.items() if site_at(area).holds(bases)), prize.elsewhere)


def vp_for_falling(board: LookaheadBoard, unit: Unit) -> float:
    """What its side gains if this unit is destroyed where it stands."""
    me, bases = board.figure(unit), [model.shape for model in board.scene.units[unit.id]]
    gain = sum(vp_for_sacrifice(prize, bases) for prize in sacrifices_of(board, unit))
    card = board.hooks.find(PlantTheStandard.id, board.side)
    if isinstance(card, PlantTheStandard) and unit.id in cards.bearers(board):  # it drops the standard
        room = min([me.gap(foe) + me.radius - foe.speed for foe in board.fielded(board.enemy)], default=inf)
        gain += max([vp for inches, vp in card.guarded().vp.items() if room > inches + 1], default=0)
    return gain
