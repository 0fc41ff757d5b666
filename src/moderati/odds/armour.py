"""Armour rolls and Warp effects as chances, one hit at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from moderati.armoury.profiles import Armour, Weapon
from moderati.engine.situations import Hits, Modifier
from moderati.odds import dice
from moderati.rules import armour
from moderati.rules.damage import WARP_DIE

Die = tuple[int, bool, bool]
"""An Armour die's sides, and whether it has Rending and Ordnance."""


def _die(hits: Hits) -> Die:
    return armour.armour_die(hits), "rending" in hits.traits, "ordnance" in hits.traits


def _bonus(hits: Hits, modifiers: Sequence[Modifier]) -> int:
    return hits.strength + sum(modifier.amount for modifier in modifiers)


@cache
def _rolls(die: Die) -> dict[int, float]:
    """The die with any Rending added, but without the natural 1s, which do nothing."""
    sides, rending, ordnance = die
    rolls: dict[int, float] = defaultdict(float)
    for face, chance in dice.faces(sides, 2 if ordnance else 0).items():
        extras = dice.totals("D3" if rending and face >= armour.RENDS_ON else "0")
        for extra, share in extras.items() if face > 1 else ():
            rolls[face + extra] += chance * share
    return rolls


@lru_cache(maxsize=4096)
def _grades(die: Die, direct: int, devastating: int, critical: int) -> tuple[float, ...]:
    """By what the die itself must show, which many locations and weapons have in common."""
    bands, chances = Armour(direct=direct, devastating=devastating, critical=critical), [0.0] * len(armour.GRADES)
    for roll, chance in _rolls(die).items():
        chances[armour.grade(bands, roll)] += chance
    return tuple(chances[armour.DIRECT :])


def grade_chances(bands: Armour, hits: Hits, modifiers: Iterable[Sequence[Modifier]]) -> list[tuple[float, ...]]:
    """The chance that one hit is Direct, Devastating and Critical, under each set of modifiers."""
    die, bonuses = _die(hits), [_bonus(hits, each) for each in modifiers]
    return [_grades(die, bands.direct - each, bands.devastating - each, bands.critical - each) for each in bonuses]


def detonation_chances(weapon: Weapon, hits: Hits, modifiers: Sequence[Modifier]) -> dict[int, float]:
    """The chance that one hit on a weapon tells, by the Strength of the detonation that it would cause."""
    bonus = _bonus(hits, modifiers)
    chances: dict[int, float] = defaultdict(float)
    for roll, chance in _rolls(_die(hits)).items():
        if strength := armour.detonation_strength(weapon, roll + bonus):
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
