"""Measures the simulator. It needs the extra `bench`.

    python benchmarks/lab.py speed
    python benchmarks/lab.py workers --battles 400
    python benchmarks/lab.py memory --sizes 1000 10000

`speed` plays drawn Open Engine War missions, five Titans a side for five rounds, beside Catanatron's games between two
random players. The three take short turns on one core and are timed in processor time, so a busy machine slows all
alike. Its digests depend only on the battles, and must be the same for a compiled build.

`workers` and `memory` run the real command. `workers` is timed by the clock, and so needs a quiet machine.
"""

import argparse
import json
import platform
import random
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep

from moderati.lab.job import Job
from moderati.lab.results import play

TARGETS = {"random": 0.5, "standard": 0.1}
EACH_TURN = {"random": 3, "standard": 1, "catanatron": 3}
WARM_UP = 2  # turns that are not timed


@dataclass
class Contender:
    play: Callable[[int], None]
    games: int = 0
    seconds: float = 0

    def take_turn(self, games: range, timed: bool) -> None:
        start = process_time()
        for game in games:
            self.play(game)
        if timed:
            self.games, self.seconds = self.games + len(games), self.seconds + process_time() - start

    @property
    def rate(self) -> float:
        return self.games / self.seconds


def catan(game: int) -> None:
    from catanatron import Color, Game, RandomPlayer

    random.seed(game)
    Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed=game + 1).play()


def compiled_modules() -> int:
    files = [
        getattr(module, "__file__", "") or "" for name, module in sys.modules.items() if name.startswith("moderati.")
    ]
    return sum(file.endswith(tuple(EXTENSION_SUFFIXES)) for file in files)


def speed(args: argparse.Namespace) -> None:
    digests = {bot: blake2b(digest_size=8) for bot in TARGETS}

    def battles(bot: str) -> Contender:
        job = Job(seed=args.seed, blue_bot=bot, green_bot=bot)

        def one(game: int) -> None:
            result = play(job, game)
            if result.error:
                raise SystemExit(f"Battle {game} with {bot} bots failed: {result.error}")
            digests[bot].update(repr(result).encode())

        return Contender(one)

    contenders = {bot: battles(bot) for bot in TARGETS} | {"catanatron": Contender(catan)}
    for turn in range(WARM_UP + args.turns):
        for name, contender in contenders.items():
            contender.take_turn(range(turn * EACH_TURN[name], (turn + 1) * EACH_TURN[name]), turn >= WARM_UP)
    peer, compiled = contenders["catanatron"], compiled_modules()
    print(f"Build: {f'compiled, {compiled} modules' if compiled else 'pure Python'}")
    print(f"Catanatron {version('catanatron')}: {peer.rate:.2f} games a second, over {peer.games}")
    for bot, target in TARGETS.items():
        ours = contenders[bot]
        print(
            f"{bot} bots: {ours.rate:.2f} battles a second, over {ours.games}; {ours.rate / peer.rate:.3f}x Catanatron "
            f"(target {target}x); digest {digests[bot].hexdigest()}"
        )


def simulate(args: argparse.Namespace, battles: int, workers: int) -> list[str]:
    flags = f"--games {battles} --workers {workers} --seed {args.seed} --blue-bot {args.bot} --green-bot {args.bot}"
    return [sys.executable, "-m", "moderati", "simulate", "--json", *flags.split()]


def workers(args: argparse.Namespace) -> None:
    seconds, printed = {}, set()
    for count in (1, 2):
        start = perf_counter()
        printed.add(subprocess.run(simulate(args, args.battles, count), capture_output=True, check=True).stdout)
        seconds[count] = perf_counter() - start
        print(f"{count} at work: {args.battles} battles with {args.bot} bots in {seconds[count]:.1f} s", flush=True)
    same = "identical" if len(printed) == 1 else "DIFFERENT"
    print(f"Two workers give {seconds[1] / seconds[2]:.2f}x one (target 1.7x), with {same} results")


def memory(args: argparse.Namespace) -> None:
    """The peak resident memory of the command and its workers together, with every row written to a file."""
    import psutil

    for size in args.sizes:
        with TemporaryDirectory() as folder, Path(folder, "summary.json").open("w+", encoding="utf-8") as summary:
            command = [*simulate(args, size, args.workers), "--out", str(Path(folder, f"battles.{args.format}"))]
            process, peak = psutil.Popen(command, stdout=summary), 0
            while process.poll() is None:
                with suppress(psutil.Error):
                    peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
                sleep(0.2)
            if process.returncode:
                raise SystemExit(process.returncode)
            summary.seek(0)
            errors = json.load(summary)["errors"]
        print(f"{size:,} battles with {args.bot} bots: {peak / 2**20:.1f} MB at the peak, {errors} errors", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    measures = {"speed": speed, "workers": workers, "memory": memory}
    parser.add_argument("measure", nargs="?", choices=[*measures, "all"], default="speed")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--turns", type=int, default=30, help="for speed")
    parser.add_argument("--battles", type=int, default=400, help="for workers")
    parser.add_argument("--bot", default="random", help="for workers and memory")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000], help="for memory")
    parser.add_argument("--workers", type=int, default=2, help="for memory")
    parser.add_argument("--format", choices=("csv", "parquet"), default="csv", help="for memory")
    args = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for name, measure in measures.items():
        if args.measure in (name, "all"):
            measure(args)


if __name__ == "__main__":
    main()
