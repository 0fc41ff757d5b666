"""Plays the bots against each other.

    python benchmarks/bots.py mirror standard random --battles 200
    python benchmarks/bots.py missions standard random --battles 50
    python benchmarks/bots.py speed

A mirror battle is a drawn Open Engine War mission with the same force on both sides. Each draw is played twice, with
the colours swapped. Times are CPU time on one core.
"""

import argparse
import platform
import sys
from collections import Counter
from dataclasses import dataclass, field
from time import process_time
from typing import TypeVar

from moderati.armoury.presets import preset
from moderati.bots.registry import make_bot
from moderati.engine.asks import Decision
from moderati.engine.battle import Battle
from moderati.engine.table import SIDES, Side, opponent
from moderati.engine.view import View
from moderati.scenarios.draw import draw
from moderati.scenarios.missions.index import MISSIONS
from moderati.scenarios.start import new_battle

T = TypeVar("T")

ROLES = {"blue": "defender", "green": "attacker"}


class Timed:
    """A bot with a stopwatch."""

    def __init__(self, name: str, seed: int) -> None:
        self._bot, self.seconds = make_bot(name, seed), 0.0

    def choose(self, view: View, ask: Decision[T]) -> T:
        start = process_time()
        answer = self._bot.choose(view, ask)
        self.seconds += process_time() - start
        return answer


@dataclass
class Tally:
    results: Counter[str] = field(default_factory=Counter)
    colours: Counter[str] = field(default_factory=Counter)
    thinking: float = 0
    seconds: float = 0

    def play(self, seed: int, side: Side, bot: str, rival: str, force: str = "", mission: str = "") -> Battle:
        start = process_time()
        forces = dict.fromkeys(SIDES, preset(force)) if force else None
        ours = Timed(bot, 2 * seed)
        bots = {side: ours, opponent(side): make_bot(rival, 2 * seed + 1)}
        briefing = draw(seed, mission=mission, forces=forces)
        battle = new_battle(briefing, forces, seed=seed, bots=bots, recording=False).run()
        winner = battle.state.verdict.winner if battle.state.verdict else None
        self.results["drawn" if winner is None else "won" if winner == side else "lost"] += 1
        self.colours[winner or "neither"] += 1
        self.thinking += ours.seconds
        self.seconds += process_time() - start
        return battle

    def __str__(self) -> str:
        won, lost, drawn = (self.results[key] for key in ("won", "lost", "drawn"))
        count = won + lost + drawn
        return (
            f"won {won}, lost {lost}, drew {drawn}: {won / count:.1%} of all, "
            f"{won / (won + lost or 1):.1%} of decided; "
            f"{self.seconds / count:.2f} s a battle, {self.thinking / count:.2f} s of it thinking"
        )


def mirror(args: argparse.Namespace) -> None:
    tally, swapped = Tally(), args.bot != args.rival  # between equals, the second game would be the first again
    for number in range(args.battles):
        seed, side = (args.seed + number // 2, SIDES[number % 2]) if swapped else (args.seed + number, SIDES[0])
        tally.play(seed, side, args.bot, args.rival, force=args.force)
        if number % 20 == 19:
            print(f"after {number + 1}: {tally}", file=sys.stderr, flush=True)
    print(f"{args.bot} against {args.rival}, {args.force}: {tally}")
    print(f"blue won {tally.colours['blue']}, and green {tally.colours['green']}")


def first_stall(battle: Battle) -> str:
    """Why a convoy first fell behind; empty if it never did."""
    for event in battle.events():
        if "held up by" in event.text or "blocked by Green" in event.text:
            return "an attacker halted it"
        if "no escort" in event.text or "blocked by" in event.text:
            return "its own side failed it"
    return ""


def missions(args: argparse.Namespace) -> None:
    for mission in [args.mission] if args.mission else MISSIONS:
        for side in SIDES:
            tally = Tally()
            seeds = range(args.seed, args.seed + args.battles)
            stalls = Counter(
                first_stall(tally.play(seed, side, args.bot, args.rival, mission=mission)) for seed in seeds
            )
            causes = "".join(f"; {count} times {cause}" for cause, count in sorted(stalls.items()) if cause)
            print(f"{mission}, {args.bot} as {ROLES[side]}: {tally}{causes}", flush=True)


def speed(args: argparse.Namespace) -> None:
    """The bots take turns, so that a busy machine slows both alike."""
    tallies = {"random": Tally(), "standard": Tally()}
    for seed in range(args.seed, args.seed + args.battles):
        for bot, tally in tallies.items():
            tally.play(seed, "blue", bot, bot, force=args.force)
    for bot, tally in tallies.items():
        print(f"two {bot} bots: {tally.seconds / args.battles:.3f} s a battle")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    contests = {"mirror": mirror, "missions": missions, "speed": speed}
    parser.add_argument("contest", choices=contests)
    parser.add_argument("bot", nargs="?", default="standard")
    parser.add_argument("rival", nargs="?", default="random")
    parser.add_argument("--battles", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1000, help="of the first battle")
    parser.add_argument("--force", default="axiom", help="the preset for both sides of a mirror battle")
    parser.add_argument("--mission", help="only this one")
    args = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}")
    contests[args.contest](args)


if __name__ == "__main__":
    main()
