"""Times the simulator beside Catanatron. It needs the extra `bench`.

    python benchmarks/simulator.py

Our battles are drawn Open Engine War missions, five Titans a side for five rounds, played as `moderati simulate` plays
them. Catanatron's games are between two random players. Each contender has a process to itself. They take short turns,
one at a time, and are timed in processor time, so a busy machine slows all alike.
"""

import argparse
import multiprocessing
import platform
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from itertools import count, islice
from time import process_time

PEER = "catanatron"
TARGETS = {"random": 0.65, "standard": 0.13}
EACH_TURN = {"random": 6, "standard": 2, PEER: 6}
WARM_UP = 2  # turns that are not timed

_games: Iterator[object]  # in a contender's process


def catan_games() -> Iterator[object]:
    from catanatron import Color, Game, RandomPlayer

    for game in count():
        random.seed(game)
        yield Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed=game + 1).play()


def battles(bot: str, seed: int) -> Iterator[object]:
    from moderati.lab.executors import local_executor
    from moderati.lab.job import Job

    for result in local_executor(1).results(Job(seed=seed, blue_bot=bot, green_bot=bot), count()):
        if result.error:
            raise SystemExit(f"Battle {result.game} with {bot} bots failed: {result.error}")
        yield result


def enter(name: str, seed: int) -> None:
    global _games
    _games = catan_games() if name == PEER else battles(name, seed)


def play(games: int) -> float:
    start = process_time()
    list(islice(_games, games))
    return process_time() - start


class Contender:
    def __init__(self, name: str, seed: int) -> None:
        self._each_turn, self.games, self._seconds = EACH_TURN[name], 0, 0.0
        self._process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        self._process.submit(enter, name, seed).result()

    def take_turn(self, timed: bool) -> None:
        seconds = self._process.submit(play, self._each_turn).result()
        if timed:
            self.games, self._seconds = self.games + self._each_turn, self._seconds + seconds

    @property
    def rate(self) -> float:
        return self.games / self._seconds

    def beside(self, other: "Contender") -> str:
        return f"{self.rate:.2f} battles a second, over {self.games}; {self.rate / other.rate:.3f}x"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--turns", type=int, default=100)
    args = parser.parse_args()
    peer, plain = Contender(PEER, args.seed), {bot: Contender(bot, args.seed) for bot in TARGETS}
    for turn in range(WARM_UP + args.turns):
        for contender in (peer, *plain.values()):
            contender.take_turn(timed=turn >= WARM_UP)
    print(f"Python {platform.python_version()} on {platform.machine()}")
    print(f"Catanatron {version(PEER)}: {peer.rate:.2f} games a second, over {peer.games}")
    for bot, ours in plain.items():
        print(f"{bot} bots: {ours.beside(peer)} Catanatron (target {TARGETS[bot]}x)")


if __name__ == "__main__":
    main()
