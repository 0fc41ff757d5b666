"""Who goes first, and which unit acts next."""

from moderati.bots.board import Board
from moderati.bots.figure import Figure
from moderati.bots.manoeuvre.foes import lie_of
from moderati.engine.asks import Choose, Option
from moderati.engine.units import Unit
from moderati.rules.attack_profile import CLOSE

_NEAREST = 3  # the enemies by which a unit's urgency to fire is judged
_IN_THE_THICK = 14  # inches between the lines at which firing first matters more than moving last


def _nearest_gap(board: Board, me: Figure) -> float:
    return min([me.gap(foe) for foe in board.fielded(board.enemy)], default=99)


def _stands_before(friend: Figure, me: Figure) -> bool:
    """Whether a friend that has yet to move is in the way."""
    ahead = (friend.x - me.x) * me.cos + (friend.y - me.y) * me.sin
    aside = abs((friend.x - me.x) * me.sin - (friend.y - me.y) * me.cos)
    return friend.to_move and ahead > 1 and aside < me.radius + friend.radius + 1 and me.gap(friend) < me.speed


def _moves_early(board: Board, me: Figure) -> float:
    """Those that gain nothing by waiting go first; the nimble go last, when they can see where the enemy stands."""
    unit, gap = me.unit, _nearest_gap(board, me)
    if not unit.fielded:
        return -50
    if unit.order == "charge":
        return 40 if gap < 1.5 * me.speed + CLOSE else -30
    assignment = board.assignments(board.side).get(unit.id)
    if unit.order != "first-fire" and any(_stands_before(friend, me) for friend in board.fielded(board.side)):
        return -40 - gap / 10
    if unit.order == "first-fire":
        return 30
    if assignment and assignment.goal.haste:
        return 20
    return gap - me.speed - 2 * me.turns + 10 * (unit.order in ("full-stride", "emergency-repairs"))


def _fires_early(board: Board, me: Figure) -> float:
    """Shield strippers go before heavy guns, and a unit that may not live to fire goes at once."""
    unit = me.unit
    if unit.order == "full-stride":
        return -1.0
    own, now, later = board.condition(unit), 0.0, 0.0
    for foe in board.nearest(me, board.enemy, _NEAREST):
        matchup, gap, lie = board.matchup(unit, foe.unit), me.gap(foe), lie_of(me, foe)
        condition, worth = board.condition(foe.unit), board.plain_worth(foe.unit)
        harm, kill = matchup.harm(condition, gap, lie)
        now = max(now, (harm + 0.3 * kill * ("combat" not in foe.unit.this_round)) * worth)
        later = max(later, matchup.harm(board.tables.unshielded(condition), gap, lie)[0] * worth)
    danger = own.worn + (0.25 if not own.levels else 0)
    return now * (1 + 2 * danger) / (later + 20)


def units_in(option: Option) -> list[Unit]:
    """An option to activate stands for a squadron or a Lance, or for one unit of it."""
    return option.value if isinstance(option.value, list) else [option.value]


def activate(board: Board, ask: Choose) -> str:
    phase = board.state.phase
    if phase not in ("movement", "combat"):
        return ask.options[0].id
    urgency = _moves_early if phase == "movement" else _fires_early

    return max(ask.options, key=lambda each: max(urgency(board, board.figure(u)) for u in units_in(each))).id


def _fight_is_close(board: Board) -> bool:
    gaps = sorted([_nearest_gap(board, me) for me in board.fielded(board.side)])
    return bool(gaps) and gaps[len(gaps) // 2] < _IN_THE_THICK


def first_player(board: Board, ask: Choose) -> str:
    """Go second, to move last, unless there is a race for a token or a wounded unit that must fire first."""
    racing = any(
        assignment.goal.haste > 0.5 and assignment.chance > 0.5 for assignment in board.assignments(board.side).values()
    )
    worn = any(board.condition(figure.unit).worn > 0.4 for side in board.state.armies for figure in board.fielded(side))
    return board.side if racing or (worn and _fight_is_close(board)) else board.enemy


def seize_initiative(board: Board, _: Choose) -> bool:
    """Once in the battle: for the first shot of a Combat phase in which it should count."""
    if board.state.phase != "combat":
        return False
    exposed = any(not board.condition(foe.unit).levels for foe in board.fielded(board.enemy))
    return not board.rounds_left or (exposed and _fight_is_close(board))


def deploy_next(_: Board, ask: Choose) -> str:
    """The small and quick go first, as they can best make up for a poor start."""
    return min(ask.options, key=lambda option: max(unit.entry.points for unit in option.value)).id


def squadron(_: Board, ask: Choose) -> str:
    """The largest on offer: one check orders them all, and they strike together."""
    return max(ask.options, key=lambda option: len(option.value or ())).id
