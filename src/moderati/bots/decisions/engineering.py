"""Repairs, shields and the reactor."""

from moderati.battlefield.auras import auras_around
from moderati.bots.board import Board
from moderati.bots.estimates.salvo import SHIELDS_WORTH
from moderati.engine.asks import Choose, Option
from moderati.engine.situations import Defence, Hits, Repair
from moderati.engine.units import Titan
from moderati.rules import repairs, shields
from moderati.rules.reactor import HEAT, SPIRIT

# What taking away each critical level is worth, as a share of the Titan.
_CRITICALS = {"head": (0.04, 0.08, 0.13), "body": (0.07, 0.13, 0.14), "legs": (0.07, 0.09, 0.13)}
_WEAPON = 0.2  # all of a Titan's weapons, for a round and more


def titan_of(board: Board, ask: Choose) -> Titan:
    titan = board.state.units[ask.unit]
    assert isinstance(titan, Titan)
    return titan


def _level(titan: Titan) -> float:
    return SHIELDS_WORTH / (len(titan.chassis.void_shields) - 1)


def repair_worth(board: Board, titan: Titan, action: str) -> float:
    kind, _, which = action.partition(":")
    if kind == "vent":
        reactor = board.reactor(titan)
        return 0.002 + (reactor.risk(titan.heat + 1) - reactor.risk(max(0, titan.heat - 1))) * 0.7
    if kind in ("raise", "reignite"):
        return _level(titan) * (1 if kind == "raise" else 2)
    if kind == "critical":
        return _CRITICALS[which][min(titan.critical[which], 3) - 1]
    return _WEAPON / len(titan.weapons) * (1.3 if titan.weapons[int(which)].strength > 7 else 1)


def repair(board: Board, ask: Choose) -> str:
    """The best repair. Each takes the lowest die that pays for it, so the rest lose nothing by waiting."""
    titan = titan_of(board, ask)
    wanted = [option.id for option in ask.options if option.id != ask.decline]
    return max(wanted, key=lambda action: repair_worth(board, titan, action), default=ask.decline)


def repair_roll_worth(board: Board, titan: Titan, bonus: int) -> float:
    """What a whole Repair roll should gain, as a share of the Titan."""
    repair = Repair(titan, auras_around(board.state, board.hooks, "repair", titan), board.state, bool(bonus))
    wanted, roll = repairs.repairs_wanted(repair, board.hooks), repairs.repair_roll(repair, board.hooks)
    gains = sorted([(repair_worth(board, titan, each.id), each.cost, each.id) for each in wanted], reverse=True)
    dice, total = float(roll.dice + roll.singles), 0.0
    for gain, cost, action in gains:
        chance = 1 - max(0.0, 1 - roll.die.reaches(cost - roll.bonus)) ** (dice + roll.venting * (action == "vent"))
        total += gain * chance * 1.15
        dice = max(0.0, dice - chance * 1.3)
    return total


def devoted_die(board: Board, ask: Choose) -> str:
    """The die that one more pip makes good for the best repair."""
    titan = titan_of(board, ask)
    wanted = repairs.repairs_wanted(Repair(titan, state=board.state), board.hooks)

    def best(face: int) -> float:
        return max([repair_worth(board, titan, each.id) for each in wanted if each.cost <= face], default=0.0)

    return max(ask.options, key=lambda option: best(option.value + 1) - best(option.value)).id


def defence(board: Board, ask: Choose) -> str:
    titan = titan_of(board, ask)
    count, hits = ask.about
    return min(ask.options, key=lambda option: _defence_cost(board, titan, count, hits, option.value)).id


def _defence_cost(board: Board, titan: Titan, count: int, hits: Hits, defence: Defence) -> float:
    levels = len(titan.chassis.void_shields) - 1 - titan.shields_lost
    fails = 1 - shields.void_save(titan, hits, board.hooks, defence).chance
    lost = [1.0] + [0.0] * levels
    for _ in range(count):
        lost = [lost[n] * (1 - fails * (n < levels)) + (lost[n - 1] * fails if n else 0) for n in range(levels + 1)]
    collapse = _level(titan) * levels + 0.1
    if defence.burns_out:
        return (1 - lost[0]) * (collapse + 0.02 * board.rounds_left)
    cost = sum(chance * n * _level(titan) for n, chance in enumerate(lost[:-1])) + lost[-1] * collapse
    if defence.push:
        reactor = board.reactor(titan)
        cost += reactor.push_cost() + 0.05 * reactor.balks
    return cost


def transfer_power(board: Board, ask: Choose) -> bool:
    """Whether to pay for a push with a shield level."""
    titan = titan_of(board, ask)
    last = len(titan.chassis.void_shields) - 2 == titan.shields_lost
    return board.reactor(titan).push_cost() > _level(titan) * (2.2 if last else 1.1)


def shield_bearer(_: Board, ask: Choose) -> str:
    def strength(option: Option) -> tuple[int, int]:
        return -option.value.shield_save, -option.value.shields_lost

    return max(ask.options, key=strength).id


def reactor_face(_: Board, ask: Choose) -> str:
    return min(ask.options, key=lambda option: (HEAT[option.id], option.id == SPIRIT)).id


def draw_on_generator(board: Board, ask: Choose) -> bool:
    titan = titan_of(board, ask)
    reactor = board.reactor(titan)
    return reactor.risk(titan.heat) - reactor.risk(max(0, titan.heat - 2)) > 0.1
