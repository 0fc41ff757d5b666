"""The odds of a Repair roll."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement, groupby
from math import factorial, prod
from typing import NamedTuple

from moderati.engine.effects import Hooks
from moderati.engine.situations import Need
from moderati.engine.units import Titan
from moderati.odds import dice
from moderati.rules import repairs


class RepairOdds(NamedTuple):
    """One kind of repair, if every die may go to it."""

    action: str
    label: str
    need: Need
    at_least: tuple[float, ...]  # the chance of one or more, two or more...


@cache
def _rolls(count: int) -> list[tuple[tuple[int, ...], float]]:
    """Every roll of so many dice, highest die first, with its chance."""
    return [
        (roll, factorial(count) / prod(factorial(len(list(run))) for _, run in groupby(roll)) / 6**count)
        for roll in combinations_with_replacement(range(6, 0, -1), count)
    ]


def _chance_to_pay(costs: Sequence[int], count: int, bonus: int) -> float:
    dearest_first = sorted(costs, reverse=True)
    if len(costs) > count:
        return 0.0
    paying = [
        chance
        for roll, chance in _rolls(count)
        if all(die + bonus >= cost for die, cost in zip(roll, dearest_first, strict=False))
    ]
    return dice.tidy(sum(paying))


def _costs(titan: Titan, actions: Sequence[str], hooks: Hooks, tags: Sequence[str]) -> list[int] | None:
    """What these repairs cost in turn; None if the Titan has no use for one of them."""
    twin, costs = titan.clone(), []
    for action in actions:
        wanted = {option.id: option for option in repairs.repairs_wanted(twin, hooks, tags)}
        if action not in wanted:
            return None
        costs.append(wanted[action].cost)
        repairs.carry_out(twin, action)
    return costs


def chance_of_repairs(
    titan: Titan, actions: Sequence[str], hooks: Hooks, tags: Sequence[str] = (), bonus: int = 0
) -> float:
    """The chance that one roll pays for all of these, such as "reignite", "raise", "critical:body" and "weapon:0"."""
    costs = _costs(titan, actions, hooks, tags)
    return 0.0 if costs is None else _chance_to_pay(costs, max(repairs.repair_dice(titan, hooks), 0), bonus)


def repair_odds(titan: Titan, hooks: Hooks, tags: Sequence[str] = (), bonus: int = 0) -> list[RepairOdds]:
    """Each repair that the Titan has a use for. Dice left over from Reignite go to Raise."""
    found = []
    for option in repairs.repairs_wanted(titan, hooks, tags):
        actions, at_least = [option.id], []
        while chance := chance_of_repairs(titan, actions, hooks, tags, bonus):
            at_least.append(chance)
            actions.append("raise" if option.id == "reignite" else option.id)
        found.append(RepairOdds(option.id, option.label, option.value, tuple(at_least)))
    return found


def shields_regained(titan: Titan, hooks: Hooks, tags: Sequence[str] = ()) -> dict[int, float]:
    """The chance of each number of shield levels, if every die goes to them."""
    repairable = [each for each in repair_odds(titan, hooks, tags) if each.action in ("raise", "reignite")]
    at_least = [1.0, *(repairable[0].at_least if repairable else ())]
    return {
        levels: chance - more for levels, (chance, more) in enumerate(zip(at_least, [*at_least[1:], 0], strict=True))
    }
