"""All the weapons that a unit can bring to bear, fired in the best order: shields first, then the hull."""

from collections.abc import Sequence
from typing import NamedTuple

from moderati.bots.estimates.attack import AttackEstimate, TargetState
from moderati.bots.estimates.wounds import Harm
from moderati.engine.units import LOCATIONS, Titan
from moderati.geometry.plane import clamp

SHIELDS_WORTH = 0.2  # all of a Titan's shields, as a share of the Titan
_COLLAPSE = 0.3  # how much of that comes only with the last level


class WeaponOptions(NamedTuple):
    """A weapon's attack, and the same as a Targeted Attack where that is allowed."""

    plain: AttackEstimate
    aimed: AttackEstimate | None = None


def weak_spots(condition: TargetState, punch: AttackEstimate) -> list[str]:
    """The locations worth aiming at: those already damaged, or for a Melee weapon any."""
    titan = condition.target
    if not isinstance(titan, Titan):
        return []
    hits = punch.hits
    return [
        at
        for at in LOCATIONS
        if (hits.melee or titan.structure_lost[at] or titan.critical[at]) and (hits.legs_visible or at != "legs")
    ]


def best_harm(barrel: WeaponOptions, condition: TargetState, arc: str) -> Harm:
    best = barrel.plain.harm(condition, arc)
    if aimed := barrel.aimed:
        for location in weak_spots(condition, aimed):
            best = max(best, aimed.harm(condition, arc, location))
    return best


def collapsed(stripped: float, levels: int) -> float:
    """Roughly the chance that shields are down, once so many levels are expected to be lost."""
    return clamp((stripped - levels + 1.5) / 2.4, 0.0, clamp(0.65 * stripped, 0.0, 0.97))


def shield_harm(titan: Titan, levels: int, stripped: float) -> float:
    down, whole = collapsed(stripped, levels), len(titan.chassis.void_shields) - 1
    lost = min(stripped, levels * (0.6 + 0.4 * down))
    return SHIELDS_WORTH * ((1 - _COLLAPSE) * lost / whole + _COLLAPSE * down)


def salvo_harm(barrels: Sequence[WeaponOptions], condition: TargetState, arc: str, shields: float = 1) -> Harm:
    """`shields` weighs the levels stripped, which are worth more when others are still to fire."""
    titan, levels = condition.target, condition.levels
    gain = kill = 0.0
    stopped = []
    for barrel in barrels:
        worn, dead = best_harm(barrel, condition, arc)
        if levels and barrel.plain.hits.void_saves:
            assert isinstance(titan, Titan)
            strips = barrel.plain.strips(titan)
            stopped.append((worn / (strips + 1e-6), strips, worn, dead))
        else:
            gain += worn * (1 - kill / 2)
            kill += dead * (1 - kill)
    if stopped:
        assert isinstance(titan, Titan)
        stripped = 0.0
        for _, strips, worn, dead in sorted(stopped):
            down = collapsed(stripped, levels)
            gain += down * worn
            kill += down * dead * (1 - kill)
            stripped += strips
        gain += shields * shield_harm(titan, levels, stripped)
    return gain, kill
