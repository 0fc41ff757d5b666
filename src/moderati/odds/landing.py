"""From an attack to the chance of each number of hits on its target."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import comb
from typing import NamedTuple

import numpy as np

from moderati.armoury.profiles import MM_PER_INCH
from moderati.engine.effects import Hooks
from moderati.engine.roll_specs import RollSpec
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Attack, Hits, Terms
from moderati.engine.units import Fixture
from moderati.odds import dice
from moderati.odds.dice import Chances
from moderati.odds.scatter import scatter_hits, scatter_hits_on_rectangle
from moderati.odds.targets import FixtureTarget
from moderati.rules import templates
from moderati.rules.attack_modes import NO_TERMS, terms_of, with_repeats
from moderati.rules.attack_profile import (
    VORTEX_HITS,
    AttackProfile,
    as_taken,
    attack_profile,
    hit_chances,
    landed_hits,
    rift_hits,
    single_chance,
)
from moderati.rules.guns import rolled_dice

Landing = list[tuple[Hits, Chances]]
"""The ways in which one batch of hits can land, each with the chance of 0, 1, 2... hits. All together add up to 1."""

_HITS_UNDER_THE_HOLE = 2


class Shooting(NamedTuple):
    """An attack as the odds see it. One that is refused or lost has no batches."""

    attack: Attack
    profile: AttackProfile
    batches: list[Landing]
    terms: Terms = NO_TERMS

    @property
    def mean_hits(self) -> float:
        return sum(float(counts @ np.arange(len(counts))) for batch in self.batches for _, counts in batch)


def shooting(attack: Attack, hooks: Hooks, tables: RuleTables | None = None) -> Shooting:
    first, *again = [_shooting(each, hooks, tables) for each in with_repeats(attack, hooks)]
    terms = terms_of(attack, hooks)
    if any(each.profile.pushes > first.profile.pushes for each in again):  # only the second attack is Draining
        terms = terms._replace(push=True)
    return first._replace(batches=[b for each in (first, *again) for b in each.batches], terms=terms)


def _shooting(attack: Attack, hooks: Hooks, tables: RuleTables | None) -> Shooting:
    profile = attack_profile(attack, hooks, tables)
    if profile.refusal or profile.lost:
        return Shooting(attack, profile, [])
    if "vortex" in profile.traits:
        return Shooting(attack, profile, _vortex(attack, profile, as_taken(attack.target, rift_hits(tables), hooks)))
    hits = as_taken(attack.target, landed_hits(attack, profile, 0, tables=tables), hooks)
    if profile.blast:
        return Shooting(attack, profile, [_blast(attack, profile, hits)])
    if not (sides := rolled_dice(attack.weapon)):
        return Shooting(attack, profile, [[(hits, _hit_counts(profile))]])
    counts = np.zeros(1)
    for rolled, chance in dice.totals(f"{attack.copies}D{sides}").items():
        armed = attack_profile(replace(attack, extra_dice=attack.extra_dice + rolled), hooks, tables)
        counts = dice.added(counts, chance * _hit_counts(armed))
    return Shooting(attack, profile, [[(hits, counts)]])


def _hit_counts(profile: AttackProfile) -> Chances:
    counts = np.ones(1)
    for pool in profile.pools:
        counts = np.convolve(counts, _total(profile, pool, np.array))
    return counts


def _total(profile: AttackProfile, pool: RollSpec, worth: Callable[[Sequence[float]], Chances]) -> Chances:
    """The hits of a pool. `worth` gives those of one die from the chances of what it scores, and must be linear."""
    if not pool.singles or profile.scatters or not profile.rolls_to_hit:
        return dice.summed(worth(hit_chances(profile, pool)), pool.dice)
    usual = pool._replace(singles=0)
    scores, chance = np.array(hit_chances(profile, usual)), single_chance(pool)
    miss = np.eye(len(scores))[0]
    others, missed = worth((scores - chance * miss).tolist()), worth(miss.tolist())
    fresh = worth(hit_chances(profile, usual._replace(reroll_below=0, reroll_failures=False)))
    total = np.zeros(1)
    for count in range(pool.dice + 1):  # of the dice that a single could re-roll
        again = min(count, pool.singles)
        part = np.convolve(dice.summed(fresh, again), dice.summed(missed, count - again))
        part = np.convolve(part, dice.summed(others, pool.dice - count))
        total = dice.added(total, comb(pool.dice, count) * chance**count * part)
    return total


def _stray(attack: Attack, profile: AttackProfile) -> Chances:
    """The hits of one marker that scatters."""
    forced, shot, target = templates.forced_distance(attack), attack.shot, attack.target
    if isinstance(target, FixtureTarget):
        if not target.round:
            return np.array(scatter_hits_on_rectangle(target.size, profile.blast, profile.scatter))
        base = (target.size[0] * MM_PER_INCH, target.size[1] * MM_PER_INCH)
    else:
        assert not isinstance(target, Fixture)
        base = target.chassis.base_mm
    if forced is None:
        return np.array(scatter_hits(base, profile.blast, scatter=profile.scatter))
    return np.array(
        scatter_hits(base, profile.blast, round(shot.distance - forced, 2), shot.arc == "flank", profile.scatter)
    )


def _blast(attack: Attack, profile: AttackProfile, hits: Hits) -> Landing:
    stray, counts, all_stray = _stray(attack, profile), np.ones(1), np.ones(1)
    true = np.eye(len(stray))[_HITS_UNDER_THE_HOLE]
    for pool in profile.pools:
        all_stray = np.convolve(all_stray, _total(profile, pool, lambda scores: scores[0] * stray))
        counts = np.convolve(counts, _total(profile, pool, lambda scores: scores[0] * stray + sum(scores[1:]) * true))
    if hits.legs_visible and hits.upper_visible:
        return [(hits, counts)]
    # Markers that all scattered can strike what the attacker does not see.
    return [(hits, counts - all_stray), (replace(hits, legs_visible=True, upper_visible=True), all_stray)]


def _vortex(attack: Attack, profile: AttackProfile, hits: Hits) -> list[Landing]:
    """Each rift that touches the base is a batch of its own."""
    batches = []
    for pool in profile.pools:
        clear = hit_chances(profile, pool)[0] * _stray(attack, profile)[0]
        counts = dice.added(np.array([clear]), (1 - clear) * dice.as_array(dice.totals(VORTEX_HITS)))
        batches += [[(hits, counts)]] * pool.dice
    return batches
