"""Plays the bots against each other.

    python benchmarks/bots.py mirror standard random --battles 200
    python benchmarks/bots.py mirror veteran standard --battles 400 --missions --out FILE
    python benchmarks/bots.py limit veteran

In a mirror, each draw is played twice with the bots changing sides, and nothing else. The draws are of Open Engine War,
or with `--missions`, every other one is of the ten missions in turn. `limit` finds a bot's slowest answers with as many
units as a game allows: with `--every`, it is put only a sample of the asks, and its rival answers the rest.
Times are CPU time on one core.
"""

import argparse
import platform
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.bot_battles import OPEN_WAR, Battles, Timed
from moderati.armoury.presets import preset
from moderati.bots.registry import make_bot
from moderati.engine.asks import Decision
from moderati.engine.table import SIDES
from moderati.engine.view import Player, View
from moderati.games.new_game import MOST_UNITS
from moderati.lab.estimates import Record, proportion
from moderati.scenarios.draw import draw
from moderati.scenarios.missions.index import MISSIONS
from moderati.scenarios.start import new_battle

T = TypeVar("T")


def in_words(record: Record) -> str:
    decided = proportion(record.won, record.won + record.lost).in_percent() if record.won + record.lost else "none"
    return f"won {record.won}, lost {record.lost}, drew {record.drawn}; of those decided, {decided}"


def mirror(args: argparse.Namespace) -> None:
    battles, records, thinking = Battles(make_bot, args.out), defaultdict(Record), 0.0
    for number in range(args.battles):
        pair = number // 2
        scenario = [*MISSIONS][pair // 2 % len(MISSIONS)] if args.missions and pair % 2 else OPEN_WAR
        seed = args.seed + records[scenario].played // 2
        thinking += battles.add(records[scenario], scenario, seed, SIDES[number % 2], args.bot, args.rival)
    for scenario, record in records.items():
        print(f"{scenario}: {in_words(record)}")
    print(f"{args.bot} against {args.rival}: {in_words(sum(records.values(), Record()))}")
    print(f"It thought for {thinking / args.battles:.2f} s a battle.")


class Sampled:
    """Plays as one bot, and times another on the first ask of each topic in each phase, and on every so many after."""

    def __init__(self, player: Player, timed: Player, every: int) -> None:
        self._player, self._timed, self._every = player, timed, every
        self._asked = Counter[tuple[str, int, str]]()
        self.seconds: dict[str, list[float]] = defaultdict(list)  # by topic

    def choose(self, view: View, ask: Decision[T]) -> T:
        key = (ask.topic, view.state.round, view.state.phase)
        self._asked[key] += 1
        if (self._asked[key] - 1) % self._every:
            return self._player.choose(view, ask)
        timed = Timed(self._timed)
        answer = timed.choose(view, ask)
        self.seconds[ask.topic].append(timed.seconds)
        return answer


def limit(args: argparse.Namespace) -> None:
    """On the usual table most must wait for room in their zone. On the table of Clash of Titans, many more fit."""
    axiom = preset("axiom")
    maniples = range(MOST_UNITS // len(axiom.units))
    force = replace(axiom, units=tuple(replace(unit, maniple_number=n) for n in maniples for unit in axiom.units))
    third = replace(force, units=force.units[: len(force.units) // 3])
    for mission, each in (("", force), ("clash-of-titans", (third,) * 3)):
        forces, bot = dict.fromkeys(SIDES, each), Sampled(make_bot(args.rival), make_bot(args.bot), args.every)
        briefing = draw(args.seed, mission=mission, primary=None if mission else "seize-and-hold", rounds=args.rounds)
        bots = {"blue": bot, "green": make_bot(args.rival)}
        state = new_battle(briefing, forces, seed=args.seed, bots=bots, recording=False).run().state
        slowest = sorted(((max(each), topic) for topic, each in bot.seconds.items()), reverse=True)[:5]
        print(
            f"{mission or OPEN_WAR}, {len(state.units)} units, {len(state.fielded())} on the table after round "
            f"{state.round}. The slowest of {sum(map(len, bot.seconds.values()))} answers:",
            ", ".join(f"{topic} {seconds:.2f} s" for seconds, topic in slowest),
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    contests = {"mirror": mirror, "limit": limit}
    parser.add_argument("contest", choices=contests)
    parser.add_argument("bot", nargs="?", default="standard")
    parser.add_argument("rival", nargs="?", default="standard")
    parser.add_argument("--battles", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1000, help="of the first battle")
    parser.add_argument("--missions", action="store_true", help="play the ten missions too")
    parser.add_argument("--rounds", type=int, default=2, help="of each battle at the limit")
    parser.add_argument("--every", type=int, default=1, help="at the limit, time one in so many asks of a topic")
    parser.add_argument("--out", type=Path, help="keeps each outcome, so that a run can resume")
    args = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}")
    contests[args.contest](args)


if __name__ == "__main__":
    main()
