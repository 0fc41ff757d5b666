"""Which side is ahead, and so how much risk each should take."""

from collections.abc import Iterable

from moderati.engine.state import State
from moderati.engine.table import SIDES, Side, opponent
from moderati.geometry.plane import clamp
from moderati.rules.objectives import points_lost
from moderati.rules.prizes import WIN, Attrition, Earned, Kill, Prize, Survive

_FORCE = 0.5  # the share of a win that being a whole force stronger should bring in the rounds that are left
_MOST = 0.4  # by which a side's caution departs from the usual
_CLEAR_LEAD = 12  # VP


def lead_of(state: State, prizes: Iterable[Prize], side: Side) -> float:
    """In VP: what is scored already, and something for having more left to fight with."""
    lost = {each: points_lost(state, each) / (state.armies[each].points or 1) for each in SIDES}
    lead = _FORCE * WIN * (lost[opponent(side)] - lost[side])
    for prize in prizes:
        match prize:
            case Earned():
                vp: float = prize.vp
            case Survive():
                vp = sum(prize.vp_for(state.units[each]) for each in prize.units)
            case Kill() if not prize.together:
                vp = prize.vp * sum(prize.counts(state, target) for target in prize.targets)
            case Attrition():
                percent, most = max(prize.vp.items(), default=(100, WIN))
                vp = most * min(1.0, 100 * lost[opponent(prize.side)] / percent)
                if prize.vp and most >= WIN:  # all or nothing, so it is ahead only if it is on course
                    vp -= most * max(0, state.round - 1) / state.rounds
            case _:
                continue
        lead += vp if prize.side == side else -vp
    return lead


def caution_for(state: State, lead: float) -> float:
    """The weight to give to danger: above 1 when ahead, below when behind, and more so as time runs out."""
    return 1 + _MOST * clamp(lead / _CLEAR_LEAD, -1.0, 1.0) * min(1.0, state.round / state.rounds)
