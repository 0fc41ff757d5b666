"""Void saves as chances."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from moderati.engine.effects import Hooks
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
    mates: tuple["Voids", ...] = ()  # of the Titans that merge their shields with it
    plated: bool = False  # its next Critical Hit will count as a Devastating one

    @classmethod
    def of(cls, titan: Titan, mates: Sequence[Titan] = ()) -> "Voids":
        return cls(titan.shields_lost, titan.shields_burnt_out, titan.order == "shutdown", tuple(map(cls.of, mates)))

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


def after_saves(titan: Titan, hits: Hits, hooks: Hooks, saves: Chances, defence: Defence) -> dict[Voids, float]:
    """The shields after one batch of saves. A push for Voids to Full is taken to go through."""
    save = shields.void_save(titan, hits, hooks, defence)
    if save.further:
        some = np.concatenate([[0.0], saves[1:]])
        saves = dice.added(saves[:1], np.convolve(some, dice.as_array(dice.totals(save.further))))
    failures = dice.thinned(saves, 1 - save.chance)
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


def after_merged_saves(
    voids: Voids, titan: Titan, mates: Sequence[Titan], hits: Hits, hooks: Hooks, saves: Chances, defence: Defence
) -> dict[Voids, float]:
    """Like `after_saves`, but empty if no shields are up to meet the hits.

    The owner picks the Titan with the best save, then the one with the most levels left, then a mate before the target.
    """
    twins = [each.on(mate) for each, mate in zip(voids.mates, mates, strict=True)] + [voids.on(titan)]
    able = [place for place, twin in enumerate(twins) if twin.shield_save]
    if voids.shut_down or not able:
        return {}
    place = min(
        able, key=lambda at: (twins[at].shield_save, twins[at].shields_lost - len(twins[at].chassis.void_shields))
    )
    after = after_saves(twins[place], hits, hooks, saves, defence).items()
    if place == len(mates):
        return {own._replace(mates=voids.mates, plated=voids.plated): chance for own, chance in after}
    return {
        voids._replace(mates=(*voids.mates[:place], its, *voids.mates[place + 1 :])): chance for its, chance in after
    }
