"""How many taps a round takes at a table, beside the pegs and markers that the same round moves on cardboard.

Bots play seeded battles of five Titans and a Banner a side, under different cards. Each battle is then entered through
the real pages, on two phones of 360 x 740, as the players at that table would enter it: once with sheets, and once
with terminals only. Every tap and every scroll on either phone counts. Nothing is typed. The figures are the mean of
rounds 1 to 3; each game is played on to its score, and must end as its battle did.

With sheets, every attack is opened and aimed, even one that comes to nothing. A peg is one move of one marker, however
many holes it goes; placing an order counts, and taking it off does not. It needs the extra `test`, and Chromium.

    python benchmarks/taps.py
    python benchmarks/taps.py --forces legio-fureans legio-gryphonicus --levels sheets
    python benchmarks/taps.py --no-pages      in seconds, without the scrolls and the taps that only change the screen
"""

import argparse
import json
import sys
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))

from moderati.armoury.presets import PRESETS
from moderati.games.table.levels import SHEETS, TERMINALS
from tests.support.browser import open_club
from tests.support.following.battles import FOLLOWERS, bot_battle, follow, result_of, with_a_banner
from tests.support.following.follower import LostTrackError
from tests.support.following.hands import Hands, table_game
from tests.support.following.phones import PhoneHands
from tests.support.following.trace import pegs_moved

ROUNDS = 3
PURPOSES_SHOWN = 12


@dataclass
class Tally:
    rounds: int = 0
    pegs: int = 0
    same_result: bool = True
    taps: dict[str, Counter[tuple[str, str]]] = field(default_factory=dict)  # by level, then by phase and purpose

    def a_round(self, count: int) -> float:
        return round(count / self.rounds, 1)

    def by(self, level: str, part: int) -> dict[str, float]:
        totals = Counter[str]()
        for key, count in self.taps[level].items():
            totals[key[part]] += count
        return {name: self.a_round(count) for name, count in totals.most_common()}


def enter(tally: Tally, steps: list[Any], level: str, club: Any) -> str:
    hands = PhoneHands(club, steps, level) if club else Hands(table_game("followed", steps, level))
    try:
        follow(steps, level, hands)
        fault = "" if result_of(hands.game.battle.state) == result_of(steps[-1].after) else ", and another result"
    except (LostTrackError, AssertionError) as error:  # the second: a page lacked a key, or refused a tap
        fault = f", and lost track {error}"
    if club:
        club.close_phones()
    tally.same_result &= not fault
    taps = Counter[tuple[str, str]]()
    for (number, phase, purpose), count in hands.taps.items():
        taps[phase, purpose] += count * (number <= ROUNDS and phase != "scoring")
    tally.taps[level] = tally.taps.get(level, Counter()) + taps
    return f"{taps.total()} taps with {level}{fault}"


def measure(forces: list[str], seeds: list[int], levels: list[str], club: Any) -> Tally:
    tally = Tally()
    for seed in seeds:
        steps = bot_battle(seed, *map(with_a_banner, forces))
        rounds = min(ROUNDS, steps[-1].after.round)
        pegs = sum(pegs_moved(played) for played in steps if played.before.round <= ROUNDS)
        tally.rounds, tally.pegs = tally.rounds + rounds, tally.pegs + pegs
        entered = "; ".join(enter(tally, steps, level, club) for level in levels)
        print(f"Seed {seed}, {rounds} rounds: {pegs} pegs; {entered}", file=sys.stderr)
    return tally


def figures(tally: Tally) -> dict[str, Any]:
    levels = {
        level: {
            "taps_a_round": tally.a_round(taps.total()),
            "times_the_pegs": round(taps.total() / tally.pegs, 2),
            "by_phase": tally.by(level, 0),
            "by_purpose": tally.by(level, 1),
        }
        for level, taps in tally.taps.items()
    }
    return {
        "taps_a_round": next(iter(levels.values()))["taps_a_round"],
        "pegs_a_round": tally.a_round(tally.pegs),
        "same_result": tally.same_result,
        "levels": levels,
    }


def report(found: dict[str, Any]) -> None:
    print(f"Cardboard: {found['pegs_a_round']} pegs a round")
    for level, own in found["levels"].items():
        print(f"{level.title()}: {own['taps_a_round']} taps a round, {own['times_the_pegs']} times the pegs")
        for part in ("by_phase", "by_purpose"):
            print("  " + ", ".join(f"{name} {count}" for name, count in list(own[part].items())[:PURPOSES_SHOWN]))
    print("Every game ended as its battle did." if found["same_result"] else "A game ended otherwise than its battle.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--json", action="store_true", help="`taps_a_round` is that of the first level")
    parser.add_argument("--forces", nargs=2, default=["axiom", "venator"], choices=PRESETS, metavar="PRESET")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3, 4, 5])
    parser.add_argument("--levels", nargs="+", default=[SHEETS, TERMINALS], choices=FOLLOWERS)
    parser.add_argument("--no-pages", action="store_true")
    options = parser.parse_args()
    with ExitStack() as exits:
        folder = Path(exits.enter_context(TemporaryDirectory()))
        club = None if options.no_pages else exits.enter_context(open_club(folder))
        found = figures(measure(options.forces, options.seeds, options.levels, club))
    if options.json:
        print(json.dumps(found))
    else:
        report(found)
    sys.exit(not found["same_result"])


if __name__ == "__main__":
    main()
