"""The odds for a Banner that loses its ion save after so many failures."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from moderati.engine.effects import Hooks
from moderati.engine.rule_tables import RuleTables
from moderati.engine.units import Banner
from moderati.odds import dice
from moderati.odds.banner import BannerOdds
from moderati.odds.landing import Landing
from moderati.rules import banners


class WaningShieldOdds(BannerOdds):
    def __init__(self, banner: Banner, hooks: Hooks, tables: RuleTables | None, saves_left: int) -> None:
        super().__init__(banner, hooks, tables)
        self._by_saves_left = {saves_left: self._chances}

    def take(self, landing: Landing) -> None:
        """Each number of failed saves is followed apart, as hits that allow no save."""
        after: dict[int, dice.Chances] = defaultdict(lambda: np.zeros_like(self._chances))
        for left, chances in self._by_saves_left.items():
            for hits, counts in landing:
                save = banners.ion_save(self.banner, hits, self.hooks, self.tables) if left else None
                failures = dice.thinned(counts, 1 - save.chance) if save else counts
                for failed, only_so_many in enumerate(np.diag(failures)):
                    self._chances = chances
                    super().take([(replace(hits, ion_saves=False), only_so_many[: failed + 1])])
                    after[max(left - failed, 0) if save else left] += self._chances
        self._by_saves_left, self._chances = after, np.sum(list(after.values()), axis=0)
