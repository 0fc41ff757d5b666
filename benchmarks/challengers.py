"""Plays scripted bots in every role, to see whether any does better there than the standard bot.

    python benchmarks/challengers.py --out FILE
    python benchmarks/challengers.py breaker veteran --scenario hell-forge --battles 20

The other side is always the standard bot. Every contender in a role has the same lists, draws and dice. To save
time, give `--first`: a contender then goes on from so many battles to `--battles` only while it is ahead.
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.bot_battles import SCENARIOS, Battles, has_roles
from benchmarks.scripted_bots import SCRIPTS
from moderati.bots.registry import make_bot
from moderati.engine.table import SIDES, Side
from moderati.lab.estimates import Record

ROLES = {"blue": "defender", "green": "attacker"}


def make(name: str, seed: int):
    return SCRIPTS[name](seed) if name in SCRIPTS else make_bot(name, seed)


def contest(battles: Battles, args: argparse.Namespace, scenario: str, side: Side, name: str) -> tuple[Record, Record]:
    """A contender's record in a role, and the standard bot's over the same seeds."""
    own, standard = Record(), Record()
    for seed in range(args.seed, args.seed + args.battles):
        if own.played >= args.first and own.score <= standard.score:
            break
        battles.add(own, scenario, seed, side, name, "standard")
        battles.add(standard, scenario, seed, side, "standard", "standard")
    return own, standard


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("contenders", nargs="*", default=[*SCRIPTS], help="scripts, or any other bots")
    parser.add_argument("--scenario", action="append", choices=SCENARIOS, help="only these")
    parser.add_argument("--battles", type=int, default=100)
    parser.add_argument("--first", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000, help="of the first battle")
    parser.add_argument("--out", type=Path, help="keeps each outcome, so that a run can resume")
    args = parser.parse_args()
    totals = {name: [Record(), Record()] for name in args.contenders}
    battles = Battles(make, args.out)
    print("Each cell is a contender's share less the standard bot's, in points, with the number of battles.")
    print("| Role |", " | ".join(args.contenders), "| standard's share |")
    for scenario in args.scenario or SCENARIOS:
        for side in SIDES if has_roles(scenario) else SIDES[:1]:
            found = [contest(battles, args, scenario, side, name) for name in args.contenders]
            cells = [f"{100 * (own.score - usual.score) / own.played:+.0f} ({own.played})" for own, usual in found]
            for name, pair in zip(args.contenders, found, strict=True):
                totals[name] = [so_far + more for so_far, more in zip(totals[name], pair, strict=True)]
            usual = max((usual for _, usual in found), key=lambda record: record.played)
            role = f"{scenario}, {ROLES[side]}" if has_roles(scenario) else scenario
            print(f"| {role} |", " | ".join(cells), f"| {usual.share.value:.0%} |", flush=True)
    for name, (own, usual) in totals.items():
        print(f"{name}: {own.share.in_percent()} of {own.played}, where the standard bot took {usual.share.value:.0%}")


if __name__ == "__main__":
    main()
