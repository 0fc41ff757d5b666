"""Sharing a Titan's guns between two targets."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from moderati.bots.estimates.attack import TargetState
from moderati.bots.estimates.salvo import WeaponOptions, salvo_harm

_MOST_GUNS = 5  # with more, the ways of sharing them out are too many to try


class Mark(NamedTuple):
    """A target, and the guns that bear on it by their keys."""

    id: str
    worth: float
    condition: TargetState
    arc: str
    guns: dict[str, WeaponOptions]

    def gain(self, keys: Sequence[str]) -> float:
        return (
            self.worth * salvo_harm([self.guns[key] for key in keys if key in self.guns], self.condition, self.arc)[0]
        )


def best_split(marks: Sequence[Mark]) -> tuple[float, dict[str, str]]:
    """What the best split gains over the best single target, and the target of each gun."""
    keys = sorted({key for mark in marks for key in mark.guns})
    ranked = sorted(marks, key=lambda mark: -mark.gain(keys))[:3]
    if not ranked:
        return 0.0, {}
    whole = ranked[0].gain(keys)
    best, targets = whole, dict.fromkeys(keys, ranked[0].id)
    for first, second in combinations(ranked, 2) if len(keys) <= _MOST_GUNS else ():
        for split in product((first.id, second.id), repeat=len(keys)):
            shared = dict(zip(keys, split, strict=True))
            gain = sum(mark.gain([key for key in keys if shared[key] == mark.id]) for mark in (first, second))
            if gain > best:
                best, targets = gain, shared
    return best - whole, targets
