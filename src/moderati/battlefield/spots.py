"""Grids of spots to try within boxes."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, sqrt

from moderati.geometry.plane import Box, Point

_FEW = 90  # about how many spots are spread over a region
_MOST = 40_000


def clip(boxes: Sequence[Box], others: Sequence[Box]) -> list[Box]:
    """Where any of the boxes overlaps any of the others."""
    both = [(max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])) for a in boxes for b in others]
    return [box for box in both if box[0] <= box[2] and box[1] <= box[3]]


def _marks(low: float, high: float, step: float) -> list[float]:
    """Evenly spaced values that include both ends and the middle."""
    count = 2 * ceil((high - low) / step / 2)
    return [low + (high - low) * index / count for index in range(count + 1)] if count else [low]


@lru_cache(maxsize=64)
def grid(boxes: tuple[Box, ...], step: float) -> Sequence[Point]:
    """Spots no more than `step` apart, edges included. A step of 0 spreads a few dozen over the boxes."""
    area = sum((x1 - x0 + 1) * (y1 - y0 + 1) for x0, y0, x1, y1 in boxes)
    step = max(step, sqrt(area / _MOST)) if step else 1.2 * sqrt(area / _FEW)
    spots = ((x, y) for x0, y0, x1, y1 in boxes for y in _marks(y0, y1, step) for x in _marks(x0, x1, step))
    return tuple(dict.fromkeys(spots))
