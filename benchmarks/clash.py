"""How long six bots take over a Clash of Titans, and how many turns the dice give one.

Run `python benchmarks/clash.py`. The peer is a battle of the same bots and presets on the usual four-foot table, with
a third of the Titans. Times are CPU time.
"""

import argparse
import time
from collections import Counter
from statistics import mean, median

from moderati.bots.registry import make_bot
from moderati.engine.battle import Battle
from moderati.engine.step import World
from moderati.engine.table import SIDES
from moderati.scenarios.clash.command import LEAST_TURNS
from moderati.scenarios.clash.event import SEATS, event_state
from moderati.scenarios.draw import draw
from moderati.scenarios.rulebook import RULEBOOK
from moderati.scenarios.start import new_battle


def battles(name: str, mission: str | None, count: int) -> None:
    seconds, each_round, titans = [], [], 0
    for seed in range(count):
        start = time.process_time()
        bots = {side: make_bot("standard", seed) for side in SIDES}
        state = new_battle(draw(seed, mission=mission), seed=seed, bots=bots, recording=False).run().state
        seconds.append(time.process_time() - start)
        titans = len(state.units)
        each_round.append(1000 * seconds[-1] / state.round / titans)
    print(
        f"{name}: {titans} Titans, median {median(seconds):.1f} s, slowest {max(seconds):.1f} s, "
        f"{median(each_round):.0f} ms for a Titan's round"
    )


def lengths(count: int) -> None:
    bots = {seat: make_bot("random", 0) for side in SIDES for seat in SEATS[side]}
    turns = []
    for seed in range(count):
        state = event_state()
        state.round, state.agenda = LEAST_TURNS, state.agenda[-1:]  # the turns before the first roll change nothing
        turns.append(Battle(RULEBOOK, state, World(seed=seed, bots=bots), recording=False).run().state.round)
    shares = ", ".join(f"{length}: {games / count:.1%}" for length, games in sorted(Counter(turns).items()))
    print(f"Turns in {count:,} games: mean {mean(turns):.3f} ({shares})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=10)
    parser.add_argument("--lengths", type=int, default=20_000)
    args = parser.parse_args()
    battles("Clash of Titans", "clash-of-titans", args.battles)
    battles("Open Engine War", None, args.battles)
    lengths(args.lengths)


if __name__ == "__main__":
    main()
