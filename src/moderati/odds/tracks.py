"""What a batch of hits does to one location, as a matrix of chances from each of its states to each other.

A state is the Structure lost and the Critical Damage level. Destruction has no column: it is what a row lacks of 1.
"""

import sys
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial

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


class Track:
    def __init__(self, holes: int, top_level: int) -> None:
        self._blank = Location(direct=0, devastating=0, critical=0, structure=(0,) * holes, critical_effects=())
        self.holes, self.levels, self.size = holes, top_level + 1, holes * (top_level + 1)
        self.lost, self.critical = np.divmod(np.arange(self.size), self.levels)
        self.graded = {each: self._moves(partial(armour.graded_wound, self._blank, result=each)) for each in _TELLING}

        # Every mix of Direct, Devastating and Critical Hits that might be survived, fewest hits first.
        runs = [self._run(self.graded[result]) for result in _TELLING]
        runs[2] = np.vstack([runs[2], self.graded[armour.CRITICAL][runs[2][-1]]])  # one of them may be softened
        mixes = np.indices([len(run) for run in runs]).reshape(len(runs), -1)
        totals = mixes.sum(axis=0)
        self._up_to = np.cumsum(np.bincount(totals))[: len(runs[0])].tolist()  # none outlasts Direct Hits alone
        kept = np.argsort(totals, kind="stable")[: self._up_to[-1]]
        self._mixes, self._totals = mixes[:, kept], totals[kept]
        direct, devastating, critical = self._mixes
        ways = dice.pascal(len(self._up_to))
        self._orders = ways[self._totals, direct] * ways[self._totals - direct, devastating]  # that dice show it in
        ends = runs[2][critical[:, None], runs[1][devastating[:, None], runs[0][direct, :-1]]]
        self._cells = np.arange(self.size) * (self.size + 1) + ends  # by mix and state, in the flattened matrix
        self._runs = runs

    @cached_property
    def _softened_cells(self) -> Indexes:
        direct, devastating, critical = self._mixes
        ends = self._runs[1][devastating[:, None], self._runs[0][direct, :-1]]
        ends = np.where(critical[:, None] > 0, self.graded[armour.DEVASTATING][ends], ends)
        cells: Indexes = (
            np.arange(self.size) * (self.size + 1) + self._runs[2][np.maximum(critical - 1, 0)[:, None], ends]
        )
        return cells

    def index(self, lost: int, critical: int) -> int:
        return lost * self.levels + critical

    def _moves(self, hit: Callable[[int], tuple[int, int]]) -> Indexes:
        """The state after one hit, for each state before it. One past the last state stands for destruction."""
        levels = self.levels
        moves = [
            lost * levels + critical + more if critical + more < levels else self.size
            for lost, more in map(hit, range(self.holes))
            for critical in range(levels)
        ]
        return np.array([*moves, self.size])

    def _run(self, moves: Indexes) -> Indexes:
        """Row n is the state after n such hits, for as long as an undamaged location survives them."""
        rows = [np.arange(self.size + 1)]
        while (after := moves[rows[-1]])[0] < self.size:
            rows.append(after)
        return np.array(rows)

    def matrix(self, moves: Indexes) -> Matrix:
        return np.eye(self.size + 1)[moves][:-1, :-1]

    def wounded(self, points: int) -> Matrix:
        """Structure lost as by one hit."""
        return self.matrix(self._moves(partial(armour.wound, self._blank, points=points)))

    def warped(self) -> Matrix:
        """One Warp hit."""
        critical = self.matrix(self._moves(lambda lost: (lost, 1)))
        parts = [chance * (self.wounded(points) if points else critical) for points, chance in warp_chances().items()]
        return sum(parts[1:], parts[0])

    def struck(self, counts: Chances, grades: Sequence[tuple[float, ...]], *, softened: bool = False) -> Matrix:
        """Armour rolls for so many hits. `grades` has the chances of one hit for each hole that it may start in.

        If `softened`, the first Critical Hit counts as a Devastating one.
        """
        if not any(map(any, grades)):
            return float(counts.sum()) * np.eye(self.size)
        most, chances = min(len(counts), len(self._up_to)), np.array(grades)
        used, tells = self._up_to[most - 1], chances.sum(axis=1)
        shares = (chances / (tells[:, None] + sys.float_info.min)).T[:, None] ** np.arange(most)[:, None]
        weights = dice.thinned(counts, tells).T[self._totals[:used]] * self._orders[:used, None]
        for share, repeats in zip(shares, self._mixes, strict=True):
            weights *= share[repeats[:used]]
        by_state = weights.repeat(self.levels, axis=1)
        ends = self._softened_cells if softened else self._cells
        cells = np.bincount(ends[:used].ravel(), by_state.ravel(), self.size * (self.size + 1))
        return np.asarray(cells, float).reshape(self.size, self.size + 1)[:, :-1]


_track = lru_cache(maxsize=64)(Track)


def track_of(location: Location) -> Track:
    """Locations of one shape share a track: their armour comes in only with the chances of a hit."""
    return _track(len(location.structure), len(location.critical_effects))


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
