"""The exact distribution of a Banner's Knights and Structure under fire."""

from collections import defaultdict
from collections.abc import Iterator
from math import comb

import numpy as np

from moderati.engine.effects import Hooks
from moderati.engine.roll_specs import Die
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Hits
from moderati.engine.units import Banner, Loss
from moderati.odds import dice
from moderati.odds.armour import warp_chances
from moderati.odds.landing import Landing
from moderati.odds.outcome import BannerOutcome
from moderati.odds.tracks import Matrix
from moderati.rules import armour, banners

Harm = tuple[int, int]
"""The Knights that one hit destroys outright, and the Structure points that it costs."""

_GRADED: tuple[Harm, ...] = ((0, armour.DIRECT), (0, armour.DEVASTATING), (1, 0))


class BannerOdds:
    def __init__(self, banner: Banner, hooks: Hooks, tables: RuleTables | None = None) -> None:
        """Its Knights fall from the last listed to the first, which spares the leader longest."""
        self.banner, self.hooks, self.tables = banner, hooks, tables
        self._each = banner.chassis.structure_per_model
        self._states = [self._with(dead, lost) for dead in range(len(banner.standing)) for lost in range(self._each)]
        self._chances = np.zeros(len(self._states))
        self._chances[banner.structure_lost] = 1
        self._known_harms: dict[Harm, Matrix] = {}

    def _with(self, dead: int, lost: int) -> Banner:
        twin = self.banner.clone()
        twin.losses |= dict.fromkeys(self.banner.standing[::-1][:dead], Loss(round=0))
        twin.structure_lost = lost
        return twin

    def _harm(self, harm: Harm) -> Matrix:
        if harm not in self._known_harms:
            matrix = self._known_harms[harm] = np.zeros((len(self._states),) * 2)
            for start, banner in enumerate(self._states):
                dead, lost = banners.casualties(banner, *harm)
                if dead < len(banner.standing):
                    matrix[start, (start // self._each + dead) * self._each + lost] = 1
        return self._known_harms[harm]

    def _one_hit(self, banner: Banner, hits: Hits) -> tuple[tuple[Harm, float], ...]:
        """What each hit of an attack may do: saves and modifiers are read once, before it."""
        save = banners.ion_save(banner, hits, self.hooks, self.tables)
        unsaved = 1 - save.chance if save else 1
        if "warp" in hits.traits:
            harms = {(0, points) if points else (1, 0): chance for points, chance in warp_chances().items()}
        else:
            chances = armour.grade_chances(armour.armour_roll(banner, hits, self.hooks).die, banner.chassis.armour)
            harms = dict(zip(_GRADED, chances, strict=True))
        return tuple((harm, unsaved * chance) for harm, chance in harms.items() if chance)

    def take(self, landing: Landing) -> None:
        """One batch of hits."""
        after = np.zeros_like(self._chances)
        for hits, counts in landing:
            starts = defaultdict(list)
            for start in self._chances.nonzero()[0].tolist():
                starts[self._one_hit(self._states[start], hits)].append(start)
            reprieves = self._reprieves(hits)
            for harms, alike in starts.items():
                so_far = np.zeros_like(after)
                so_far[alike] = self._chances[alike]
                if reprieves:
                    after += self._lowest_first(np.outer(counts, so_far), harms, reprieves)
                    continue
                step = (1 - sum(chance for _, chance in harms)) * np.eye(len(after))
                for harm, chance in harms:
                    step += chance * self._harm(harm)
                for chance in counts.tolist():
                    after += chance * so_far
                    so_far = so_far @ step
        self._chances = after

    def _reprieves(self, hits: Hits) -> dict[Harm, float]:
        """The chance that a hit is discarded if it would destroy a Knight."""
        if not self.hooks["after_downgrade"] or "warp" in hits.traits:
            return {}
        downgrades = armour.armour_roll(self.banner, hits, self.hooks).downgrades
        return {_GRADED[each.result - 1]: Die().reaches(each.on) for each in downgrades if each.fatal}

    def _lowest_first(
        self, left: Matrix, harms: tuple[tuple[Harm, float], ...], reprieves: dict[Harm, float]
    ) -> Matrix:
        """With reprieves, the order of the hits matters. Row n of `left` has the states with n hits still to take."""
        rest = 1.0
        for harm, chance in harms:
            fatal = [bool(banners.casualties(banner, *harm)[0]) for banner in self._states]
            spared = reprieves.get(harm, 0) * np.array(fatal)
            step = (1 - spared)[:, None] * self._harm(harm) + np.diag(spared)
            share, rest, after = chance / rest, rest - chance, np.zeros_like(left)
            for taken in range(len(left)):
                ways = [comb(taken + n, n) * share**taken * (1 - share) ** n for n in range(len(left) - taken)]
                after[: len(ways)] += np.array(ways)[:, None] * left[taken:]
                left = left @ step
            left = after
        chances: Matrix = left.sum(axis=0)
        return chances

    def states(self) -> Iterator[tuple[Banner, float]]:
        """Every state that the Banner may be alive in, with its chance."""
        return ((banner, chance) for banner, chance in zip(self._states, self._chances.tolist(), strict=True) if chance)

    def outcome(self) -> BannerOutcome:
        by_losses = self._chances.reshape(-1, self._each).sum(axis=1)
        return BannerOutcome(
            destroyed=dice.tidy(1 - by_losses.sum()),
            unscathed=dice.tidy(self._chances[self.banner.structure_lost]),
            knights_left=(0.0, *map(dice.tidy, by_losses[::-1])),
            structure_left=(0.0, *map(dice.tidy, self._chances[self.banner.structure_lost :][::-1])),
        )
