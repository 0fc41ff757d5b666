"""Measures how `moderati simulate` scales. It needs the extra `bench`.

    python benchmarks/lab.py workers --battles 1000
    python benchmarks/lab.py memory --sizes 1000 10000

Both run the real command. `workers` is timed by the clock, and so needs a quiet machine.
"""

import argparse
import json
import platform
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep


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
    measures = {"workers": workers, "memory": memory}
    parser.add_argument("measure", nargs="?", choices=[*measures, "all"], default="all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--battles", type=int, default=1000, help="for workers")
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
