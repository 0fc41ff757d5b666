"""Dice as distributions. Entry n of an array is the chance of exactly n."""

from collections import defaultdict
from functools import cache

import numpy as np
from numpy.typing import NDArray

from moderati.engine.roll_specs import Die
from moderati.engine.rolls import parse_dice

Chances = NDArray[np.float64]

_ROUNDING = 1e-14


def chance_below(lowest: int) -> float:
    """The chance that a plain D6 fails to reach `lowest`."""
    return 1 - Die().reaches(lowest)


def totals(dice: str) -> dict[int, float]:
    """The chance of each result of "D3+1", "2D6" or a plain number."""
    count, sides, bonus = parse_dice(dice)
    found = {bonus: 1.0}
    for _ in range(count):
        before, found = found, defaultdict(float)
        for total, chance in before.items():
            for face in range(1, sides + 1):
                found[total + face] += chance / sides
    return dict(found)


def as_array(chances: dict[int, float]) -> Chances:
    return np.array([chances.get(count, 0.0) for count in range(max(chances) + 1)])


def summed(die: Chances, dice: int) -> Chances:
    """The total of so many like dice."""
    total = np.ones(1)
    for _ in range(dice):
        total = np.convolve(total, die)
    return total


def added(first: Chances, second: Chances) -> Chances:
    """The sum of two arrays that may differ in length."""
    shorter, longer = sorted((first, second), key=len)
    both = longer.copy()
    both[: len(shorter)] += shorter
    return both


@cache
def _pascal(size: int) -> Chances:
    ways = np.zeros((size, size))
    ways[:, 0] = 1
    for n in range(1, size):
        ways[n, 1:] = ways[n - 1, 1:] + ways[n - 1, :-1]
    return ways


def pascal(size: int) -> Chances:
    """Entry [n, k] is the number of ways to pick k of n."""
    return _pascal(max(1 << (size - 1).bit_length(), 16))[:size, :size]


def thinned(counts: Chances, keep: float | Chances) -> Chances:
    """How many are left when each is kept with this chance. An array of chances gives a row for each."""
    steps = np.arange(len(counts))
    kept = np.minimum(keep, 1.0)[..., None]
    dropped = ((1 - kept) ** steps)[..., np.maximum(steps[:, None] - steps, 0)]
    left: Chances = (counts @ (pascal(len(counts)) * dropped)) * kept**steps
    return left


def tidy(chance: float) -> float:
    """A plain float, without the rounding error that would keep a certainty from 0 or 1."""
    return 0.0 if chance < _ROUNDING else 1.0 if chance > 1 - _ROUNDING else float(chance)
