"""From a job to its tally."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import TypeVar

from moderati.lab.executors import Executor
from moderati.lab.results import Result
from moderati.lab.results_file import Ledger
from moderati.lab.tally import Tally

__all__ = ["run"]

T = TypeVar("T", bound=Tally)


def run(
    tally: T,
    games: int,
    crew: Executor | None = None,
    ledger: Ledger | None = None,
    progress: Callable[[int], None] = lambda _: None,
) -> T:
    """Add the first `games` battles of a fresh tally's job to it, playing those that the ledger lacks.

    `progress` is told how many are done: first when the ledger has been read, and then after each battle.
    """

    def recall(result: Result) -> None:
        if result.game < games:
            tally.add(result)

    tally.job.check()
    with ledger or nullcontext():
        if ledger:
            ledger.resume(tally.job, recall)
        progress(tally.games)
        for result in (crew or Executor()).results(tally.job, range(tally.games, games)):
            if ledger:
                ledger.add(result)
            tally.add(result)
            progress(tally.games)
    return tally
