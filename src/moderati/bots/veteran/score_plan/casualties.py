"""What the prizes pay for each unit's death, and for its being left crippled, beyond the standard bot's reading."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from moderati.bots.board import Board
from moderati.bots.veteran.score_plan.unit_plan import UnitPlan
from moderati.engine.table import opponent
from moderati.engine.units import Titan, Unit
from moderati.rules.prizes import Attrition, Survive

_STEPS = 48  # into which a force's points are cut


class KillValue(NamedTuple):
    """The VP that a unit's enemy gains if it ends the battle in each state, rather than as it is now."""

    dead: float = 0
    crippled: float = 0


def _fates(plan: UnitPlan) -> tuple[float, float, float]:
    """The chances that it ends the battle whole, crippled and dead."""
    alive = plan.survives
    crippled = alive if plan.unit.compromised else alive * min(0.7, 1.2 * (1 - alive))
    return alive - crippled, crippled, 1 - alive


def _attrition(prize: Attrition, plan: UnitPlan, friends: Sequence[UnitPlan], lost: float, total: int) -> KillValue:
    """It pays at set shares, so a loss is worth most when it would just reach one."""
    spread = {0: 1.0}
    for friend in friends:
        steps, after = friend.unit.entry.points / total * _STEPS, dict[int, float]()
        for share, chance in zip((0, 0.5, 1), _fates(friend), strict=True):
            for so_far, odds in spread.items():
                key = so_far + round(share * steps)
                after[key] = after.get(key, 0.0) + odds * chance
        spread = after

    def vp(share: float) -> float:
        points = lost + share * plan.unit.entry.points
        return sum(odds * prize.vp_for(points + n * total / _STEPS, total) for n, odds in spread.items())

    now = vp(0.5 * plan.unit.compromised)
    return KillValue(vp(1) - now, vp(0.5) - now)


def kill_value(board: Board, plans: Mapping[str, UnitPlan], unit: Unit) -> KillValue:
    state, hunter, dead, crippled = board.state, opponent(unit.side), 0.0, 0.0
    if (prize := attrition_of(board, unit)) and not prize.vp:  # every point counts
        half = unit.entry.points / 2 * board.priorities(hunter).kills / board.priorities().vp
        dead, crippled = (half, 0.0) if unit.compromised else (2 * half, half)
    elif prize:
        friends = [each for key, each in plans.items() if each.unit.side == unit.side and key != unit.id]
        lost = sum(each.entry.points for each in state.units_of(unit.side) if each.destroyed)
        dead, crippled = _attrition(prize, plans[unit.id], friends, lost, state.armies[unit.side].points or 1)
    if isinstance(unit, Titan) and not unit.compromised:
        for each in board.prizes:
            if isinstance(each, Survive) and unit.id in each.units:
                crippled += (each.crippled - each.whole) * (1 if each.side == hunter else -1)
    return KillValue(dead, crippled)


def attrition_of(board: Board, unit: Unit) -> Attrition | None:
    """The prize that pays for the points that this unit's force loses."""
    return next((p for p in board.prizes if isinstance(p, Attrition) and p.side != unit.side), None)
