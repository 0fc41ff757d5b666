"""The odds of a Repair roll."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement, groupby
from math import factorial, prod
from typing import NamedTuple

from moderati.engine.effects import Hooks
from moderati.engine.roll_specs import Die, RollSpec
from moderati.engine.situations import Need, Repair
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
def _rolls(die: Die, count: int) -> list[tuple[tuple[int, ...], float]]:
    """Every roll of so many dice, highest die first and with their bonus added, and its chance."""
    faces, found = die.faces(), []
    for roll in combinations_with_replacement(range(die.sides, 0, -1), count):
        orders = factorial(count) / prod(factorial(len(list(run))) for _, run in groupby(roll))
        found.append((tuple(face + die.bonus for face in roll), orders * prod(faces[face] for face in roll)))
    return found


def _chance_to_pay(bills: Sequence[Sequence[int]], roll: RollSpec) -> float:
    """That the dice meet all the costs of any one bill. Single dice are re-rolled as best serves that."""
    bills = [sorted(costs, reverse=True) for costs in bills if len(costs) <= roll.dice]
    plain = roll.die._replace(reroll_below=0)

    def pays(faces: Sequence[int]) -> bool:
        return any(all(face >= cost for face, cost in zip(faces, costs, strict=False)) for costs in bills)

    @cache
    def keeping(kept: tuple[int, ...]) -> float:
        rolls = _rolls(plain, roll.dice - len(kept))
        return sum(chance for faces, chance in rolls if pays(sorted(kept + faces, reverse=True)))

    def at_best(faces: tuple[int, ...]) -> float:
        kept = tuple(face for face in faces if face - roll.bonus >= roll.reroll_below)
        return max(keeping(kept[: len(kept) - count]) for count in range(min(roll.singles, len(kept)) + 1))

    if roll.singles:
        return dice.tidy(sum(chance * at_best(faces) for faces, chance in _rolls(plain, roll.dice)))
    return dice.tidy(sum(chance for faces, chance in _rolls(roll.die, roll.dice) if pays(faces)))


def _costs(titan: Titan, actions: Sequence[str], hooks: Hooks, tags: Sequence[str]) -> list[int] | None:
    """What these repairs cost in turn; None if the Titan has no use for one of them."""
    twin, costs = titan.clone(), []
    for action in actions:
        wanted = {option.id: option for option in repairs.repairs_wanted(Repair(twin, tags), hooks)}
        if action not in wanted:
            return None
        costs.append(wanted[action].cost)
        repairs.carry_out(twin, action)
    return costs


def chance_of_repairs(
    titan: Titan, actions: Sequence[str], hooks: Hooks, tags: Sequence[str] = (), emergency: bool = False
) -> float:
    """The chance that one roll pays for all of these, such as "reignite", "raise", "critical:body" and "weapon:0"."""
    roll = repairs.repair_roll(Repair(titan, tags, emergency=emergency), hooks)
    if (costs := _costs(titan, actions, hooks, tags)) is None:
        return 0.0
    vents = [cost for cost, action in zip(costs, actions, strict=True) if action == "vent"]
    others = [cost for cost, action in zip(costs, actions, strict=True) if action != "vent"]
    double = _costs(titan, ["vent:2"], hooks, tags) if len(vents) > 1 else None

    def bills(left: list[int]) -> list[list[int]]:
        return [others + (double or []) * n + left[2 * n :] for n in range(len(left) // 2 + 1 if double else 1)]

    if not (vents and roll.venting):
        return _chance_to_pay(bills(vents), roll)
    vented = dice.thinned(dice.as_array({roll.venting: 1.0}), roll.die.reaches(vents[0] - roll.bonus)).tolist()
    return dice.tidy(sum(chance * _chance_to_pay(bills(vents[done:]), roll) for done, chance in enumerate(vented)))


def repair_odds(titan: Titan, hooks: Hooks, tags: Sequence[str] = (), emergency: bool = False) -> list[RepairOdds]:
    """Each repair that the Titan has a use for. Dice left over from Reignite go to Raise."""
    found = []
    for option in repairs.repairs_wanted(Repair(titan, tags), hooks):
        actions, at_least = [option.id], []
        while chance := chance_of_repairs(titan, actions, hooks, tags, emergency):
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
