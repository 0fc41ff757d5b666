"""How long the commands take from a cold start, and how much memory, beside a Python that only imports Typer and Rich.

    python benchmarks/command.py [RUNS]

Times are CPU time, the median of the runs. It needs `os.wait4`, which Windows lacks.
"""

import os
import subprocess
import sys
import tempfile
from statistics import median

COMMANDS = (
    "--version",
    "draw --seed 1",
    "draw --seed 1 --pdf sheet.pdf",
    "battle --seed 1",
    "battle --seed 1 --save battle.json --report report.html",
    "replay battle.json",
)
PEER = ["-c", "import typer, rich.console"]


def measure(arguments: list[str], folder: str) -> tuple[float, float]:
    """The seconds and the megabytes of one run."""
    process = subprocess.Popen([sys.executable, *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{' '.join(arguments)} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main(runs: int) -> None:
    cases = {"Python with Typer and Rich": PEER}
    cases |= {f"moderati {command}": ["-m", "moderati", *command.split()] for command in COMMANDS}
    with tempfile.TemporaryDirectory() as folder:
        for name, arguments in cases.items():
            seconds, megabytes = zip(*(measure(arguments, folder) for _ in range(runs)), strict=True)
            print(f"{median(seconds):5.2f} s {max(megabytes):5.0f} MB  {name}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
