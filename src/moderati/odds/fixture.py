"""The exact distribution of a fixture's Structure under fire."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from moderati.engine.effects import Hooks
from moderati.engine.situations import Hits
from moderati.odds import dice
from moderati.odds.dice import Chances
from moderati.odds.landing import Landing
from moderati.odds.outcome import FixtureOutcome
from moderati.odds.targets import FixtureTarget
from moderati.rules import armour
from moderati.rules.hits import harms_fixtures


class FixtureOdds:
    def __init__(self, fixture: FixtureTarget, hooks: Hooks) -> None:
        self.fixture, self.hooks = fixture, hooks
        self._chances = np.eye(fixture.structure - fixture.structure_lost)[0]  # by the points that it has newly lost

    def _one_hit(self, hits: Hits) -> Chances:
        """The chance that it costs 0, 1, 2... points."""
        costs = {0: 1.0}
        totals = armour.total_chances(armour.armour_roll(self.fixture, hits, self.hooks).die)
        for total, chance in totals.items() if harms_fixtures(hits) else ():
            points, share = self.fixture.harm(total)
            costs[0] -= chance * share
            costs[points] = costs.get(points, 0) + chance * share
        return dice.as_array(costs)

    def take(self, landing: Landing) -> None:
        """One batch of hits."""
        after = np.zeros_like(self._chances)
        for hits, counts in landing:
            one_hit, so_far = self._one_hit(hits), self._chances
            for chance in counts.tolist():
                after += chance * so_far
                so_far = np.convolve(so_far, one_hit)[: len(after)]
        self._chances = after

    def states(self) -> Iterator[tuple[FixtureTarget, float]]:
        """Every state that it may be standing in, with its chance."""
        for lost, chance in enumerate(self._chances.tolist(), self.fixture.structure_lost):
            if chance:
                yield replace(self.fixture, structure_lost=lost), chance

    def outcome(self) -> FixtureOutcome:
        return FixtureOutcome(
            destroyed=dice.tidy(1 - self._chances.sum()),
            unscathed=dice.tidy(self._chances[0]),
            structure_left=(0.0, *map(dice.tidy, self._chances[::-1])),
        )
