"""What a batch of hits does to one location, as a matrix of chances from each of its states to each other.

A state is the Structure lost and the Critical Damage level. Destruction has no column: it is what a row lacks of 1.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moderati.armoury.profiles import Location
from moderati.odds import dice
from moderati.odds.armour import warp_chances
from moderati.odds.dice import Chances
from moderati.rules import armour

Matrix = NDArray[np.float64]
Indexes = NDArray[np.intp]

_TELLING = (armour.DIRECT, armour.DEVASTATING, armour.CRITICAL)  # in the order that they are applied


class _Mixes(NamedTuple):
    """Every mix of Direct, Devastating and Critical Hits that a location might survive."""

    counts: Indexes  # a row of three for each mix
    orders: Chances  # in how many orders the dice can show it
    cells: Indexes  # by mix and state: the cell of the flattened matrix that it adds to


class Track:
    def __init__(self, location: Location) -> None:
        self.location = location
        self.levels = len(location.critical_effects) + 1
        self.size = len(location.structure) * self.levels
        self.lost, self.critical = np.divmod(np.arange(self.size), self.levels)
        self.graded = {
            result: self._moves(partial(armour.graded_wound, location, result=result)) for result in _TELLING
        }
        self._runs = [self._run(self.graded[result]) for result in _TELLING]
        self._known_mixes: dict[int, _Mixes] = {}

    def index(self, lost: int, critical: int) -> int:
        return lost * self.levels + critical

    def _moves(self, hit: Callable[[int], tuple[int, int]]) -> Indexes:
        """The state after one hit, for each state before it. One past the last state stands for destruction."""
        lost, more = np.array([hit(hole) for hole in range(len(self.location.structure))])[self.lost].T
        critical = self.critical + more
        return np.append(np.where(critical < self.levels, lost * self.levels + critical, self.size), self.size)

    def _run(self, moves: Indexes) -> Indexes:
        """Row n is the state after n such hits, for as long as an undamaged location survives them."""
        rows = [np.arange(self.size + 1)]
        while (after := moves[rows[-1]])[0] < self.size:
            rows.append(after)
        return np.array(rows)

    def _mixes(self, most: int) -> _Mixes:
        most = min(most, len(self._runs[0]) - 1)  # no mix lasts longer than Direct Hits alone
        if most not in self._known_mixes:
            ranges = [range(min(len(run), most + 1)) for run in self._runs]
            counts = np.array([mix for mix in product(*ranges) if sum(mix) <= most])
            ends = np.arange(self.size)[None, :]
            for run, repeats in zip(self._runs, counts.T, strict=True):
                ends = run[repeats[:, None], ends]
            ways, total = dice.pascal(most + 1), counts.sum(axis=1)
            orders = ways[total, counts[:, 0]] * ways[total - counts[:, 0], counts[:, 1]]
            self._known_mixes[most] = _Mixes(counts, orders, np.arange(self.size) * (self.size + 1) + ends)
        return self._known_mixes[most]

    def matrix(self, moves: Indexes) -> Matrix:
        return np.eye(self.size + 1)[moves][:-1, :-1]

    def wounded(self, points: int) -> Matrix:
        """Structure lost as by one hit."""
        return self.matrix(self._moves(partial(armour.wound, self.location, points=points)))

    def warped(self) -> Matrix:
        """One Warp hit."""
        critical = self.matrix(self._moves(lambda lost: (lost, 1)))
        parts = [chance * (self.wounded(points) if points else critical) for points, chance in warp_chances().items()]
        return sum(parts[1:], parts[0])

    def struck(self, counts: Chances, grades: Sequence[tuple[float, ...]]) -> Matrix:
        """Armour rolls for so many hits. `grades` has the chances of one hit for each hole that it may start in."""
        mixes, chances = self._mixes(len(counts) - 1), np.array(grades)
        tells = chances.sum(axis=1)
        shares = chances / np.maximum(tells, np.finfo(float).tiny)[:, None]
        telling = dice.thinned(counts, tells)[:, mixes.counts.sum(axis=1)]
        weights = telling * mixes.orders * (shares[:, None, :] ** mixes.counts).prod(axis=2)
        cells = np.bincount(mixes.cells.ravel(), weights.T[:, self.lost].ravel(), self.size * (self.size + 1))
        return cells.reshape(self.size, self.size + 1)[:, :-1].astype(float)


@lru_cache(maxsize=64)
def track_of(location: Location) -> Track:
    return Track(location)


def powers(matrix: Matrix, count: int) -> Matrix:
    """The first `count` powers of a matrix, from the identity up."""
    stack = np.empty((count, *matrix.shape))
    stack[0] = np.eye(len(matrix))
    for power in range(1, count):
        np.matmul(stack[power - 1], matrix, out=stack[power])
    return stack


def repeated(matrix: Matrix, counts: Chances) -> Matrix:
    """The matrix applied 0, 1, 2... times, with these chances."""
    return np.tensordot(counts, powers(matrix, len(counts)), 1)
