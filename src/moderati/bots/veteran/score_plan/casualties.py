"""What the cards pay for each unit's death, and for its being left crippled, beyond the standard bot's reading."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from moderati.abilities.stratagems.hand import held
from moderati.bots.board import Board
from moderati.bots.veteran.score_plan.unit_plan import UnitPlan
from moderati.engine.table import Side, opponent
from moderati.engine.units import Titan, Unit
from moderati.scenarios.cards.leaders import titans_of
from moderati.scenarios.cards.secondaries.targets import EARLY

_STEPS = 48  # into which a force's points are cut
_QUARTER_VP = 10


class KillValue(NamedTuple):
    """The VP that a unit's enemy gains if it ends the battle in each state, rather than as it is now."""

    dead: float = 0
    crippled: float = 0


def _fates(plan: UnitPlan) -> tuple[float, float, float]:
    """The chances that it ends the battle whole, crippled and dead."""
    alive = plan.survives
    crippled = alive if plan.unit.compromised else alive * min(0.7, 1.2 * (1 - alive))
    return alive - crippled, crippled, 1 - alive


def _destruction(plan: UnitPlan, friends: Sequence[UnitPlan], lost: float, total: float) -> KillValue:
    """Death and Destruction pays by quarters, so a loss is worth most when it would just complete one."""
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
        return _QUARTER_VP * sum(odds * min(3, int(4 * (points / total + n / _STEPS))) for n, odds in spread.items())

    now = vp(0.5 * plan.unit.compromised)
    return KillValue(vp(1) - now, vp(0.5) - now)


def kill_value(board: Board, plans: Mapping[str, UnitPlan], unit: Unit) -> KillValue:
    state, hunter, dead, crippled = board.state, opponent(unit.side), 0.0, 0.0
    if board.hooks.find("death-and-destruction"):
        friends = [each for key, each in plans.items() if each.unit.side == unit.side and key != unit.id]
        lost = sum(each.entry.points for each in state.units_of(unit.side) if each.destroyed)
        dead, crippled = _destruction(plans[unit.id], friends, lost, state.armies[unit.side].points or 1)
    if hunter != board.side and board.hooks.find("expedient-strike", hunter) and unit in _weakest(board, unit.side):
        dead += 4 if state.round <= EARLY else 2
    if isinstance(unit, Titan) and not unit.compromised:
        crippled += 2 * ("cripple-the-foe" in held(state, hunter)) if hunter == board.side else 1
        crippled += 5 * (unit.entry.seniores and bool(board.hooks.find("preserve-the-past", unit.side)))
        crippled += 5 * (unit.id in state.secrets[hunter].get("make-them-suffer/targets", ()))
    return KillValue(dead, crippled)


def _weakest(board: Board, side: Side) -> list[Titan]:
    """The two Titans that an enemy is likeliest to have marked."""
    return sorted(titans_of(board.state, side), key=lambda titan: titan.entry.points)[:2]
