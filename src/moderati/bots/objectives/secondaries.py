"""What each Secondary Objective asks of its holder, and of the side that would deny it."""

from collections.abc import Sequence

from moderati.bots.objectives.primaries import TOKEN
from moderati.bots.objectives.priorities import Goal, Priorities
from moderati.engine.table import Area, Side, box
from moderati.engine.units import Titan, Unit, unit_of
from moderati.scenarios.cards import leaders
from moderati.scenarios.cards.secondaries.targets import EARLY
from moderati.scenarios.cards.secondaries.territory import PLANTED, standard


def _chosen(intent: Priorities, card: str, what: str, likely: Sequence[Unit] = ()) -> list[Unit]:
    """The holder's secret choice; where the view hides it, the likely one."""
    state = intent.state
    noted = state.secrets[intent.side].get(f"{card}/{what}")
    return [state.units[unit_of(each)] for each in noted] if noted else list(likely)


def _commanders(intent: Priorities, side: Side) -> list[Unit]:
    return [unit for unit in intent.state.units_of(side) if leaders.is_commander(unit)][:1]


def cut_off_the_head(intent: Priorities) -> None:
    lance: list[Unit] = [*leaders.seneschals_lance(intent.state, intent.enemy)]
    targets = lance or _chosen(intent, "cut-off-the-head", "targets", _commanders(intent, intent.enemy))
    for unit in targets:
        intent.stakes[unit.id] += (8 if intent.state.round <= EARLY else 5) * intent.vp / len(targets)


def expedient_strike(intent: Priorities) -> None:
    targets = _chosen(intent, "expedient-strike", "targets")
    for unit in targets:
        vp = 5 if intent.state.round <= EARLY or any(each.destroyed for each in targets) else 2.5
        intent.stakes[unit.id] += vp * intent.vp


def honour_duel(intent: Priorities) -> None:
    for champion in _chosen(intent, "honour-duel", "own", _commanders(intent, intent.side)):
        targets = _chosen(intent, "honour-duel", "targets", _commanders(intent, intent.enemy))
        for unit, vp in zip(targets, (6, 4), strict=False):
            intent.duels[champion.id, unit.id] = vp * intent.vp
            intent.stakes[unit.id] += 0.2 * vp * intent.vp * (not champion.destroyed)


def make_them_suffer(intent: Priorities) -> None:
    for unit in _chosen(intent, "make-them-suffer", "targets"):
        if unit.compromised:
            intent.stakes[unit.id] -= (5 if isinstance(unit, Titan) else 10) * intent.vp
            intent.spared.add(unit.id)
        else:
            intent.stakes[unit.id] += 5 * intent.vp


def preserve_the_past(intent: Priorities) -> None:
    for unit in _chosen(intent, "preserve-the-past", "own", _commanders(intent, intent.side)):
        intent.wards[unit.id] += 9 * intent.vp


def virulent_messenger(intent: Priorities) -> None:
    for unit in _chosen(intent, "virulent-messenger", "own"):
        intent.wards[unit.id] -= 6 * intent.vp
        intent.posts.append(Goal(intent.state.table.zones[intent.enemy], 0, 5 * intent.vp, only=unit.id, sooner=1))


def martial_pride(intent: Priorities) -> None:
    intent.melee_kill = 3 * intent.vp


def pride_in_precision(intent: Priorities) -> None:
    intent.aimed_kill = 3 * intent.vp


def deny_hold_the_line(intent: Priorities) -> None:
    intent.posts.append(Goal(intent.state.table.edges[intent.enemy], 18, 10 * intent.vp, tiers=((24, 0.5),)))


def plant_the_standard(intent: Priorities) -> None:
    state = intent.state
    if f"plant-the-standard/shown/{intent.side}" not in state.memory and state.round < state.rounds:
        for unit in _chosen(intent, "plant-the-standard", "own"):
            intent.posts.append(Goal(state.table.zones[intent.enemy], 0, 12 * intent.vp, only=unit.id, sooner=1))


def deny_plant_the_standard(intent: Priorities) -> None:
    if spot := intent.spot(standard(intent.enemy, PLANTED).id):
        intent.posts.append(Goal(spot, 8 + TOKEN, 5 * intent.vp))


def _ground(intent: Priorities, side: Side) -> Area | None:
    for piece_id in intent.state.notes.get(f"secure-ground/{side}", ()):
        if (piece := intent.state.table.piece(piece_id)) and piece.shape:
            return Area(piece.name, (piece.shape,))
    return None


def secure_ground(intent: Priorities) -> None:
    if ground := _ground(intent, intent.side):
        intent.posts.append(Goal(ground, 12, 3 * intent.vp, "scale"))


def deny_secure_ground(intent: Priorities) -> None:
    if ground := _ground(intent, intent.enemy):
        intent.posts.append(Goal(ground, 12, 9 * intent.vp))


def _quarters(intent: Priorities, vp: float) -> None:
    table, inset = intent.state.table, 2  # it is the centre of a base that counts
    width, depth = table.width / 2, table.depth / 2
    corners = [(x, y) for y in (0, depth) for x in (0, width)]
    for x, y in corners if intent.side == "blue" else corners[::-1]:
        quarter = Area("a quarter", (box(x + inset, y + inset, x + width - inset, y + depth - inset),))
        intent.posts.append(Goal(quarter, 0, vp * intent.vp, "scale"))


def seize_the_quadrants(intent: Priorities) -> None:
    _quarters(intent, 4)


def deny_seize_the_quadrants(intent: Priorities) -> None:
    _quarters(intent, 3)


def break_through(intent: Priorities) -> None:
    intent.posts.append(Goal(intent.state.table.edges[intent.enemy], 9, 4 * intent.vp, "each"))
