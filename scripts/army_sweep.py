"""Play bots with random legal lists from every Legio and House, and check the state after each step.

    python scripts/army_sweep.py                  3,000 battles
    python scripts/army_sweep.py --only 17 230    those battles of a report

Standard bots play the even battles. Random bots, which make the choices that no sensible player would, play the odd.
It counts the army rules that took effect, and those that the standard bot chose to use. It exits with 1 if a battle
raised, stalled or broke an invariant.
"""

import argparse
import os
import sys
import traceback
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import WHOLE
from moderati.abilities.descriptions import GROUPS
from moderati.abilities.equipping import rule_ids
from moderati.armoury.force import Force
from moderati.bots.registry import make_bot
from moderati.engine.table import SIDES, Side
from moderati.rosters.dealing import deal_force
from moderati.scenarios.briefing import MISSIONS, Briefing
from moderati.scenarios.clash.detachments import CLASH
from moderati.scenarios.draw import draw
from moderati.scenarios.start import new_battle
from scripts.sweep import Watch

RATINGS = (1000, 1250, 1500, 1750)
LEGIOS = [each for each in GROUPS if not each.startswith("house-")]
NARRATIVE = [each for each in MISSIONS if each != CLASH]


@dataclass
class Outcome:
    number: int
    fault: str = ""
    listed: set[str] = field(default_factory=set)
    took_effect: set[str] = field(default_factory=set)  # the log names it as a cause, or a bot chose it
    chosen: set[str] = field(default_factory=set)


class NotingBot:
    """A bot, with a note of the rules that it chooses for an attack, which the log does not set apart."""

    def __init__(self, name: str, seed: int, chosen: set[str]) -> None:
        self._bot, self._chosen = make_bot(name, seed), chosen

    def choose(self, view: object, ask: object) -> object:
        answer = self._bot.choose(view, ask)
        if ask.topic == "weapon":
            self._chosen.update(word[1:] for word in answer.split() if word.startswith("+"))
        return answer


def lineup(number: int) -> tuple[Briefing, dict[Side, Force]]:
    """Each Legio and House in turn meets a Legio. One battle in five is a narrative mission."""
    luck = Random(number)
    owners = [list(GROUPS)[number % len(GROUPS)], luck.choice(LEGIOS)]
    luck.shuffle(owners)
    rating, mission = luck.choice(RATINGS), luck.choice(NARRATIVE) if luck.random() < 0.2 else None
    forces = {
        side: deal_force(owner, rating, 2 * number + SIDES.index(side))
        for side, owner in zip(SIDES, owners, strict=True)
    }
    return draw(number, mission=mission), forces


def play(number: int) -> Outcome:
    outcome, bot = Outcome(number), "random" if number % 2 else "standard"
    try:
        briefing, forces = lineup(number)
        for force in forces.values():
            outcome.listed.update(force.rules, force.stratagems, *map(rule_ids, force.units))
        bots = {side: NotingBot(bot, number, outcome.chosen) for side in SIDES}
        battle = new_battle(briefing, forces, seed=number, bots=bots, recording=False)
        battle.after_step = Watch()
        if not battle.run().over:
            outcome.fault = "the battle has stalled: nothing is left to do, and there is no result"
    except Exception:
        outcome.fault = traceback.format_exc(limit=-4)
        return outcome
    for event in battle.events():
        outcome.took_effect.update(event.abilities, event.rules)
        outcome.chosen.add(str(event.facts.get("chosen", "")))
    outcome.took_effect = (outcome.took_effect | outcome.chosen) & ARMY_RULES.keys()
    outcome.chosen &= outcome.took_effect if bot == "standard" else set()
    return outcome


def report(outcomes: Iterable[Outcome]) -> bool:
    """Print each fault as it comes and then the counts, and return whether the sweep passed."""
    total, battles, faults = Outcome(0), 0, 0
    for outcome in outcomes:
        battles, faults = battles + 1, faults + bool(outcome.fault)
        total.listed |= outcome.listed | outcome.took_effect
        total.took_effect |= outcome.took_effect
        total.chosen |= outcome.chosen
        if outcome.fault:
            print(f"Battle {outcome.number}:\n{outcome.fault.rstrip()}\n", flush=True)
    enforced = {each for each, rule in ARMY_RULES.items() if rule.unenforced != WHOLE}
    print("Never in a force:", *sorted(enforced - total.listed))
    print(
        "\nNever named in a log, as a change to a profile or a list is not:",
        *sorted(enforced & total.listed - total.took_effect),
    )
    print(
        f"\n{battles:,} battles, {faults} with a fault. Of {len(ARMY_RULES)} army rules, {len(total.listed)} were in a "
        f"force, {len(total.took_effect)} took effect, and the standard bot chose to use {len(total.chosen)}."
    )
    return not faults


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--battles", type=int, default=3000)
    parser.add_argument("--only", type=int, nargs="+", metavar="NUMBER", help="play only these battles")
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1, help="processes; one a core if left out")
    given = parser.parse_args(arguments)
    numbers = given.only or range(given.battles)
    if given.workers == 1:
        return not report(map(play, numbers))
    with ProcessPoolExecutor(given.workers) as pool:
        return not report(pool.map(play, numbers, chunksize=8))


if __name__ == "__main__":
    sys.exit(main())
