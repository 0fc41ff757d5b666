"""Void saves as chances."""

from dataclasses import replace
from typing import NamedTuple

from moderati.engine.situations import Defence, Hits
from moderati.engine.units import Titan
from moderati.odds import dice
from moderati.odds.dice import Chances
from moderati.rules import shields


class Voids(NamedTuple):
    """The state of a Titan's shields."""

    lost: int
    burnt_out: bool = False
    shut_down: bool = False

    @classmethod
    def of(cls, titan: Titan) -> "Voids":
        return cls(titan.shields_lost, titan.shields_burnt_out, titan.order == "shutdown")

    def on(self, titan: Titan) -> Titan:
        """A copy of the Titan with these shields, for the rules to read."""
        twin = titan.clone()
        twin.shields_lost, twin.shields_burnt_out = self.lost, self.burnt_out
        twin.order = "shutdown" if self.shut_down else ""
        return twin


def save_counts(hits: Hits, counts: Chances) -> Chances:
    """From the chance of each number of hits to that of each number of saves."""
    batch, saves = replace(hits), {0: float(counts[0])}
    for batch.count, chance in enumerate(counts[1:].tolist(), 1):
        forced = shields.saves_forced(batch)
        saves[forced] = saves.get(forced, 0) + chance
    return dice.as_array(saves)


def after_saves(titan: Titan, hits: Hits, saves: Chances, defence: Defence) -> dict[Voids, float]:
    """The shields after one batch of saves. A push for Voids to Full is taken to go through."""
    lowest = shields.saves_on(shields.save_need(titan, hits, defence))
    failures = dice.thinned(saves, dice.chance_below(lowest, reroll_below=2 if defence.push else 0))
    twin, after = titan.clone(), dict[Voids, float]()
    for failed, chance in enumerate(failures.tolist()):
        if failed and defence.burns_out:
            twin.shields_burnt_out = True
            shields.collapse(twin)
        elif failed:
            shields.lose_levels(twin, 1)
        if chance:
            voids = Voids.of(twin)
            after[voids] = after.get(voids, 0) + chance
    return after
