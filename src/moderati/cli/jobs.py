"""What `simulate`, `balance` and `draw --fair` share: their options, their job, and running it under a progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any, TypeVar

import typer

from moderati.cli import options
from moderati.cli.scenario import detachments, first_of, house_rules_from, named_forces
from moderati.lab.cluster import Cluster
from moderati.lab.crews import MOST_WORKERS, local_crew
from moderati.lab.job import Job
from moderati.lab.ledger import Ledger
from moderati.lab.running import run
from moderati.lab.tally import Tally
from moderati.render.words import printable

T = TypeVar("T", bound=Tally)

MOST_GAMES = 10_000_000

Games = Annotated[int, typer.Option("--games", metavar="N", min=1, max=MOST_GAMES, help="How many battles to play.")]
Workers = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", min=1, max=MOST_WORKERS, help="Processes to use. Left out, one a core."),
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]
Out = Annotated[
    str | None,
    typer.Option("--out", metavar="FILE", help="A row for each battle, as .csv or .parquet. A run resumes from it."),
]
Swap = Annotated[
    bool, typer.Option("--swap/--no-swap", help="Change colours every other battle, unless the mission has roles.")
]


def job_from(
    seed: int | None,
    ledger: Ledger | None,
    *,
    blue: list[str] | None,
    green: list[str] | None,
    rating: int | None,
    house_rules: str | None,
    **terms: Any,
) -> Job:
    """With no seed, a run that is resumed keeps the one that it had."""
    named, rules = named_forces(first_of(blue), first_of(green)), house_rules_from(house_rules)
    given = [*(("--blue", name) for name in blue or ()), *(("--green", name) for name in green or ())]
    given += [(flag, str(value)) for flag, value in (("--rating", rating), ("--house-rules", house_rules)) if value]
    job = Job(
        seed=options.chosen_seed(ledger.job_seed() if ledger and seed is None else seed),
        blue=named.get("blue"),
        green=named.get("green"),
        rating=rating,
        house_rules=rules,
        flags=tuple(word for pair in given for word in pair),
        **terms,
    )
    seated = detachments(job.briefing, job.forces, blue, green)
    job = replace(job, allies={side: each[1:] for side, each in seated.items()})
    job.check()
    return job


def play_all(tally: T, games: int, workers: int | None, scheduler: str | None, ledger: Ledger | None) -> T:
    try:
        with (
            Cluster(scheduler) if scheduler else local_crew(workers, games) as crew,
            progress_bar("Battles", games) as show,
        ):
            return run(tally, games, crew, ledger, show)
    except KeyboardInterrupt:
        kept = f"The same command carries on from {ledger.path}." if ledger else "With --out, a run can be resumed."
        print(printable(f"Stopped after {tally.games:,} of {games:,} battles. {kept}"), file=sys.stderr)
        raise


@contextmanager
def progress_bar(what: str, total: int) -> Iterator[Callable[[int], None]]:
    """It is drawn on standard error, and only on a terminal. Give what it yields the number that are done."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    screen = Console(stderr=True)
    parts = (what, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*parts, console=screen, transient=True, refresh_per_second=4, disable=not screen.is_terminal) as bar:
        task = bar.add_task(what, total=total)
        yield lambda done: bar.update(task, completed=done)
