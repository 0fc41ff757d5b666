"""What each Secondary Objective asks of its holder, and of the side that would deny it."""

from collections.abc import Sequence

from moderati.bots.objectives.primaries import TOKEN
from moderati.bots.objectives.priorities import Goal, Priorities
from moderati.engine.table import Area, Side, box
from moderati.engine.units import Titan, Unit, unit_of
from moderati.scenarios.cards import leaders
from moderati.scenarios.cards.secondaries.targets import EARLY
from moderati.scenarios.cards.secondaries.territory import PLANTED, standard


def _chosen(priorities: Priorities, card: str, what: str, likely: Sequence[Unit] = ()) -> list[Unit]:
    """The holder's secret choice; where the view hides it, the likely one."""
    state = priorities.state
    noted = state.secrets[priorities.side].get(f"{card}/{what}")
    return [state.units[unit_of(each)] for each in noted] if noted else list(likely)


def _commanders(priorities: Priorities, side: Side) -> list[Unit]:
    return [unit for unit in priorities.state.units_of(side) if leaders.is_commander(unit)][:1]


def cut_off_the_head(priorities: Priorities) -> None:
    lance: list[Unit] = [*leaders.seneschals_lance(priorities.state, priorities.enemy)]
    targets = lance or _chosen(priorities, "cut-off-the-head", "targets", _commanders(priorities, priorities.enemy))
    for unit in targets:
        priorities.stakes[unit.id] += (8 if priorities.state.round <= EARLY else 5) * priorities.vp / len(targets)


def expedient_strike(priorities: Priorities) -> None:
    targets = _chosen(priorities, "expedient-strike", "targets")
    for unit in targets:
        vp = 5 if priorities.state.round <= EARLY or any(each.destroyed for each in targets) else 2.5
        priorities.stakes[unit.id] += vp * priorities.vp


def honour_duel(priorities: Priorities) -> None:
    for champion in _chosen(priorities, "honour-duel", "own", _commanders(priorities, priorities.side)):
        targets = _chosen(priorities, "honour-duel", "targets", _commanders(priorities, priorities.enemy))
        for unit, vp in zip(targets, (6, 4), strict=False):
            priorities.duels[champion.id, unit.id] = vp * priorities.vp
            priorities.stakes[unit.id] += 0.2 * vp * priorities.vp * (not champion.destroyed)


def make_them_suffer(priorities: Priorities) -> None:
    for unit in _chosen(priorities, "make-them-suffer", "targets"):
        if unit.compromised:
            priorities.stakes[unit.id] -= (5 if isinstance(unit, Titan) else 10) * priorities.vp
            priorities.spared.add(unit.id)
        else:
            priorities.stakes[unit.id] += 5 * priorities.vp


def preserve_the_past(priorities: Priorities) -> None:
    for unit in _chosen(priorities, "preserve-the-past", "own", _commanders(priorities, priorities.side)):
        priorities.wards[unit.id] += 9 * priorities.vp


def virulent_messenger(priorities: Priorities) -> None:
    for unit in _chosen(priorities, "virulent-messenger", "own"):
        priorities.wards[unit.id] -= 6 * priorities.vp
        priorities.goals.append(
            Goal(priorities.state.table.zones[priorities.enemy], 0, 5 * priorities.vp, only=unit.id, sooner=1)
        )


def martial_pride(priorities: Priorities) -> None:
    priorities.melee_kill = 3 * priorities.vp


def pride_in_precision(priorities: Priorities) -> None:
    priorities.aimed_kill = 3 * priorities.vp


def deny_hold_the_line(priorities: Priorities) -> None:
    priorities.goals.append(
        Goal(priorities.state.table.edges[priorities.enemy], 18, 10 * priorities.vp, tiers=((24, 0.5),))
    )


def plant_the_standard(priorities: Priorities) -> None:
    state = priorities.state
    if f"plant-the-standard/shown/{priorities.side}" not in state.memory and state.round < state.rounds:
        for unit in _chosen(priorities, "plant-the-standard", "own"):
            priorities.goals.append(
                Goal(state.table.zones[priorities.enemy], 0, 12 * priorities.vp, only=unit.id, sooner=1)
            )


def deny_plant_the_standard(priorities: Priorities) -> None:
    if spot := priorities.spot(standard(priorities.enemy, PLANTED).id):
        priorities.goals.append(Goal(spot, 8 + TOKEN, 5 * priorities.vp))


def _ground(priorities: Priorities, side: Side) -> Area | None:
    for piece_id in priorities.state.notes.get(f"secure-ground/{side}", ()):
        if (piece := priorities.state.table.piece(piece_id)) and piece.shape:
            return Area(piece.name, (piece.shape,))
    return None


def secure_ground(priorities: Priorities) -> None:
    if ground := _ground(priorities, priorities.side):
        priorities.goals.append(Goal(ground, 12, 3 * priorities.vp, "scale"))


def deny_secure_ground(priorities: Priorities) -> None:
    if ground := _ground(priorities, priorities.enemy):
        priorities.goals.append(Goal(ground, 12, 9 * priorities.vp))


def _quarters(priorities: Priorities, vp: float) -> None:
    table, inset = priorities.state.table, 2  # it is the centre of a base that counts
    width, depth = table.width / 2, table.depth / 2
    corners = [(x, y) for y in (0, depth) for x in (0, width)]
    for x, y in corners if priorities.side == "blue" else corners[::-1]:
        quarter = Area("a quarter", (box(x + inset, y + inset, x + width - inset, y + depth - inset),))
        priorities.goals.append(Goal(quarter, 0, vp * priorities.vp, "scale"))


def seize_the_quadrants(priorities: Priorities) -> None:
    _quarters(priorities, 4)


def deny_seize_the_quadrants(priorities: Priorities) -> None:
    _quarters(priorities, 3)


def break_through(priorities: Priorities) -> None:
    priorities.goals.append(Goal(priorities.state.table.edges[priorities.enemy], 9, 4 * priorities.vp, "each"))
