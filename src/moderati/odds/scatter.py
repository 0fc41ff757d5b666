"""Where a Blast that misses comes down: the chance of 0, 1 or 2 hits on the base that it was meant for."""

from functools import lru_cache
from itertools import pairwise
from math import acos, asin, atan2, cos, hypot, pi, sin

import numpy as np

from moderati.armoury.profiles import radii_of
from moderati.geometry.oval import Oval
from moderati.odds import dice
from moderati.rules.attack_profile import SCATTER

_HALVINGS = 52  # as many as a float has bits
_BEARINGS = np.radians(np.arange(360))


@lru_cache(maxsize=256)
def scatter_hits(
    base_mm: tuple[float, float],
    diameter: int,
    short_by: float | None = None,
    flank: bool = False,
    scatter: str = SCATTER,
) -> tuple[float, float, float]:
    """The marker scatters from the base's centre, or from `short_by` inches outside its front, rear or flank."""
    base = Oval(0, 0, *radii_of(base_mm))
    touched = holed = 0.0
    for inches, chance in dice.totals(scatter).items():
        if short_by is None:
            touched += chance * _share_within(base, diameter / 2, inches)
            holed += chance * _share_within(base, 0, inches)
        else:
            start = (0, base.across + short_by) if flank else (base.along + short_by, 0)
            gaps = _gaps(base, start, inches)
            touched += chance * float(np.mean(gaps <= diameter / 2))
            holed += chance * float(np.mean(gaps <= 0))
    return 1 - touched, touched - holed, holed


def scatter_hits_on_rectangle(size: tuple[float, float], diameter: int, scatter: str) -> tuple[float, float, float]:
    """The same, from the centre of a rectangle with sides of so many inches."""
    touched = holed = 0.0
    for inches, chance in dice.totals(scatter).items():
        touched += chance * _share_near_rectangle(size[0] / 2, size[1] / 2, diameter / 2, inches)
        holed += chance * _share_near_rectangle(size[0] / 2, size[1] / 2, 0, inches)
    return 1 - touched, touched - holed, holed


def _share_near_rectangle(x: float, y: float, margin: float, inches: int) -> float:
    """The share of a circle about its centre that lies within `margin` of a rectangle with a corner at (x, y)."""
    # The circle can cross the margin's edge only beside one of the sides, or on the arc around the corner.
    corner, bearing = hypot(x, y), atan2(y, x)
    swing = acos(max(min((inches**2 + corner**2 - margin**2) / (2 * inches * corner), 1), -1))
    cuts = [acos(min((x + margin) / inches, 1)), asin(min((y + margin) / inches, 1)), bearing - swing, bearing + swing]
    near = 0.0
    for start, end in pairwise(sorted([0, pi / 2, *[cut for cut in cuts if 0 < cut < pi / 2]])):
        middle = (start + end) / 2
        if hypot(max(inches * cos(middle) - x, 0), max(inches * sin(middle) - y, 0)) <= margin:
            near += end - start
    return near / (pi / 2)


def _share_within(base: Oval, margin: float, inches: int) -> float:
    """The share of a circle about the base's centre that lies within `margin` of the base."""
    short, long = sorted((base.along, base.across))
    if not short + margin < inches < long + margin:
        return float(inches <= short + margin)
    # From the long axis to the short one the margin's edge only draws in, so it crosses the circle once.
    upright, low, high, x, y = Oval(0, 0, short, long), 0.0, pi / 2, 0.0, 0.0
    for _ in range(_HALVINGS):
        normal = (low + high) / 2
        x, y = upright.tip(cos(normal), sin(normal))
        x, y = x + margin * cos(normal), y + margin * sin(normal)
        low, high = (normal, high) if hypot(x, y) > inches else (low, normal)
    return atan2(y, x) / (pi / 2)


def _gaps(base: Oval, start: tuple[float, float], inches: int) -> dice.Chances:
    """How far outside the base the marker's hole ends, for each whole degree that the Scatter die can point in."""
    ways = np.stack([np.cos(_BEARINGS), np.sin(_BEARINGS)], axis=1)
    extents = np.hypot(base.along * ways[:, 0], base.across * ways[:, 1])
    gaps: dice.Chances = ((start + inches * ways) @ ways.T - extents).max(axis=1)
    return gaps
