"""Play every combination of map, primary, planet and battlefield effect, and check the state after each step.

    python scripts/sweep.py --workers 4                       all 6,480, with random bots
    python scripts/sweep.py --sample 300 --forces household   a seeded sample

It exits with 1 if a battle raised, stalled or broke an invariant, or if any card never took effect.
"""

import argparse
import os
import sys
import time
import traceback
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from random import Random

from moderati.armoury.presets import PRESETS, preset
from moderati.battlefield.invariants import overlaps
from moderati.bots.registry import BOTS, make_bot
from moderati.engine.battle import Battle
from moderati.engine.events import Event
from moderati.engine.saves import track_fault
from moderati.engine.table import SIDES
from moderati.engine.units import DOOMED, Titan, Unit
from moderati.scenarios.briefing import (
    BATTLEFIELDS,
    LAYOUTS,
    MAPS,
    PLANETS,
    PRIMARIES,
    PRINTED_CARDS,
    SECONDARIES,
    Briefing,
)
from moderati.scenarios.code import to_code
from moderati.scenarios.start import new_battle

COMBINATIONS = tuple(product(MAPS, PRIMARIES, PLANETS, BATTLEFIELDS))
MATCHES = {"legio": ("axiom", "venator"), "mixed": ("legio-1500", "household"), "household": ("household", "household")}
MOST_STEPS = 2000  # several times what the longest battle takes

_DEEDS = {"move": 0, "order": 0, "repair": 0, "reactor": 0, "command": 0, "deploy": 0, "attack": -1}
"""The kinds of event in which a unit acts, and its place among the event's units."""


class InvariantError(Exception):
    pass


@dataclass
class Outcome:
    number: int
    code: str
    match: str
    fault: str = ""
    in_play: set[str] = field(default_factory=set)
    took_effect: set[str] = field(default_factory=set)


class Watch:
    """Checks a battle after each of its steps."""

    def __init__(self) -> None:
        self._dead: set[str] = set()

    def __call__(self, battle: Battle) -> None:
        state, entry = battle.state, battle.log[-1]
        faults = overlaps(state.table, state.units)
        faults += [f"{unit.id}: {fault}" for unit in state.units.values() if (fault := _unit_fault(unit))]
        faults += [f"a destroyed unit acts: {event.text}" for event in entry.events if self._acts_dead(event)]
        faults += [f"{unit} is back from the dead" for unit in self._dead if not state.units[unit].destroyed]
        if len(battle.log) > MOST_STEPS:
            faults.append(f"the battle has stalled: it has taken {MOST_STEPS} steps")
        if faults:
            raise InvariantError(f"round {state.round}, {entry.task.label}: {'; '.join(faults)}")
        self._dead = {unit.id for unit in state.units.values() if unit.destroyed}

    def _acts_dead(self, event: Event) -> bool:
        # Death throes come in the step that kills, so only those dead before it are watched.
        return event.kind in _DEEDS and bool(event.units) and event.units[_DEEDS[event.kind]] in self._dead


def _unit_fault(unit: Unit) -> str:
    if unit.status == DOOMED:
        return "its Catastrophic Damage was never rolled"
    if unit.destroyed == bool(unit.standing):
        return f"it is {unit.status} with {len(unit.standing)} models standing"
    if isinstance(unit, Titan):
        return track_fault(unit)
    return "" if 0 <= unit.structure_lost < unit.chassis.structure_per_model else "its Structure is off its track"


def briefing_for(number: int) -> Briefing:
    """One combination. The Secondaries turn at their own pace, so that each meets every other card."""
    deployment, primary, planet, battlefield = COMBINATIONS[number]
    start, gap = number + number // 13, 2 + number // 7 % 9
    a, b, c, d = (SECONDARIES[(start + place) % len(SECONDARIES)] for place in (0, 1, gap, gap + 1))
    return Briefing(
        map=deployment,
        primary=primary,
        planetary=planet,
        battlefield=battlefield,
        hands=((a, b), (c, d)),
        layout=number % LAYOUTS,
    )


def play(number: int, bots: str = "random", forces: str = "rotating", seed: int = 0) -> Outcome:
    """One battle. `forces` is a key of MATCHES, "rotating" for each in turn, or two presets as "axiom,household"."""
    match = list(MATCHES)[(number + number // 12) % len(MATCHES)] if forces == "rotating" else forces
    names = MATCHES.get(match) or match.split(",")
    briefing = briefing_for(number)
    outcome = Outcome(number, to_code(briefing), match)
    battle = new_battle(
        briefing,
        {side: preset(name) for side, name in zip(SIDES, names, strict=True)},
        seed=seed * len(COMBINATIONS) + number,
        bots={side: make_bot(bots, 2 * number + place) for place, side in enumerate(SIDES)},
        recording=False,
    )
    battle.after_step = Watch()
    try:
        if not battle.run().over:
            outcome.fault = "the battle has stalled: nothing is left to do, and there is no result"
    except Exception:
        outcome.fault = traceback.format_exc(limit=-4)
    outcome.in_play = {each.id for each in battle.state.effects}
    # An objective is named even when it scores nothing, so it counts only when it gives VP.
    named = {rule for event in battle.events() for rule in event.rules} - {*PRIMARIES, *SECONDARIES}
    outcome.took_effect = named | {award.rule for award in battle.state.awards if award.vp}
    return outcome


def report(outcomes: Sequence[Outcome]) -> bool:
    """Print the result, and return whether the sweep passed."""
    in_play = Counter(card for outcome in outcomes for card in outcome.in_play)
    effective = Counter(card for outcome in outcomes for card in outcome.took_effect & outcome.in_play)
    print(f"{'card':<24}{'in play':>9}{'took effect':>13}")
    for card in PRINTED_CARDS:
        print(f"{card:<24}{in_play[card]:>9}{effective[card]:>13}{'' if effective[card] else '  NEVER'}")
    faulty = [outcome for outcome in outcomes if outcome.fault]
    for outcome in faulty[:10]:
        print(f"\nBattle {outcome.number} ({outcome.code}, {outcome.match}):\n{outcome.fault.rstrip()}")
    if len(faulty) > 10:
        print(f"\nAlso: {' '.join(str(outcome.number) for outcome in faulty[10:])}")
    idle = [card for card in PRINTED_CARDS if not effective[card]]
    unused = f"{len(idle)} of {len(PRINTED_CARDS)} cards never took effect"
    print(f"\n{len(outcomes):,} battles, {len(faulty)} with a fault; {unused}.")
    return not (faulty or idle)


def _progress(outcomes: Iterable[Outcome], total: int) -> list[Outcome]:
    done = []
    for outcome in outcomes:
        done.append(outcome)
        if sys.stderr.isatty():
            print(f"\r{len(done):,} of {total:,}", end="\n" if len(done) == total else "", file=sys.stderr)
    return done


def _forces(given: str) -> str:
    if given not in (*MATCHES, "rotating"):
        blue, green = given.split(",")
        if not {blue, green} <= set(PRESETS):
            raise ValueError(given)
    return given


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "--workers", type=int, default=os.cpu_count() or 1, help="processes; one for each core if left out"
    )
    parser.add_argument("--sample", type=int, metavar="N", help="play only N combinations, drawn by the seed")
    parser.add_argument("--only", type=int, nargs="+", metavar="NUMBER", help="play only these battles of a report")
    parser.add_argument("--bots", choices=list(BOTS), default="random")
    parser.add_argument(
        "--forces", type=_forces, default="legio", help=f"{', '.join(MATCHES)}, rotating, or PRESET,PRESET"
    )
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args(arguments)
    numbers = given.only or list(range(len(COMBINATIONS)))
    if given.workers < 1 or not all(0 <= number < len(COMBINATIONS) for number in numbers):
        parser.error(f"--workers is 1 or more, and battles are numbered from 0 to {len(COMBINATIONS) - 1}")
    if given.sample is not None:
        if not 0 < given.sample <= len(numbers):
            parser.error(f"--sample is from 1 to {len(numbers)}")
        numbers = sorted(Random(given.seed).sample(numbers, given.sample))

    began, one = time.perf_counter(), partial(play, bots=given.bots, forces=given.forces, seed=given.seed)
    if given.workers == 1:
        outcomes = _progress(map(one, numbers), len(numbers))
    else:
        with ProcessPoolExecutor(given.workers) as pool:
            outcomes = _progress(pool.map(one, numbers, chunksize=8), len(numbers))
    passed = report(outcomes)
    print(f"It took {time.perf_counter() - began:.0f} s, with {given.bots} bots and the forces {given.forces!r}.")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
