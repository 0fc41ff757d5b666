"""The mean of paired differences, with an interval that may be looked at after every pair.

It is a confidence sequence by betting (Waudby-Smith and Ramdas, 2024). Bets against the true mean are fair, so by
Ville's inequality there is at most one chance in twenty that they ever multiply their stake twenty times. The interval
holds every mean against which they have not.
"""

from collections import Counter
from collections.abc import Mapping
from math import exp, log

from moderati.lab.estimates import Estimate

_ODDS = 20
_STAKES = (0.05, 0.1, 0.2, 0.4, 0.8)  # a bettor's share of their wealth; the small suit slight differences
_HALVINGS = 20


def mean_difference(counts: Mapping[float, int]) -> Estimate:
    """From how often each difference, from -1 to 1, has come up."""
    pairs = sum(counts.values())
    if not pairs:
        return Estimate(0, -1, 1)
    mean = sum(value * times for value, times in counts.items()) / pairs
    mirrored = Counter({-value: times for value, times in counts.items()})
    return Estimate(mean, _lowest(counts, mean), -_lowest(mirrored, -mean))


def _lowest(counts: Mapping[float, int], mean: float) -> float:
    low, high = -1.0, mean
    for _ in range(_HALVINGS if mean > -1 else 0):
        middle = (low + high) / 2
        low, high = (middle, high) if _is_too_low(counts, middle) else (low, middle)
    return low


def _is_too_low(counts: Mapping[float, int], mean: float) -> bool:
    """Half of the stake bets that the mean is higher, and half is kept for the other end of the interval."""
    growths = (
        sum(times * log(1 + stake * (value - mean) / (1 + mean)) for value, times in counts.items())
        for stake in _STAKES
    )
    return sum(exp(min(growth, 50)) for growth in growths) / len(_STAKES) / 2 >= _ODDS
