"""Hits on weapons, and Warp effects, as chances, one hit at a time."""

from collections import defaultdict
from functools import cache

from moderati.armoury.profiles import Weapon
from moderati.engine.roll_specs import Die
from moderati.odds import dice
from moderati.rules import armour
from moderati.rules.damage import WARP_DIE


def detonation_chances(weapon: Weapon, die: Die) -> dict[int, float]:
    """The chance that one hit on a weapon tells, by the Strength of the detonation that it would cause."""
    chances: dict[int, float] = defaultdict(float)
    for total, chance in armour.total_chances(die).items():
        if strength := armour.detonation_strength(weapon, total):
            chances[strength] += chance
    return chances


@cache
def warp_chances() -> dict[int | None, float]:
    """The Structure that one Warp hit costs; None stands for Critical Damage."""
    one, up_to_three = dice.chance_below(WARP_DIE[1].lowest), dice.chance_below(WARP_DIE[2].lowest)
    chances: dict[int | None, float] = {None: 1 - up_to_three}
    for points, share in dice.totals("D3").items():
        chances[points] = (up_to_three - one) * share + (one if points == 1 else 0)
    return chances
