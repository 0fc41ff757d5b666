"""What `simulate` and `balance` share: their options, their job, and playing it."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from typing import Annotated, TypeVar

from moderati.cli.options import option
from moderati.cli.output import remark
from moderati.cli.progress import progress_bar
from moderati.cli.scenario import Bots, Scenario
from moderati.lab.cluster import Cluster
from moderati.lab.executors import MOST_WORKERS, local_executor
from moderati.lab.job import Job
from moderati.lab.results_file import Ledger
from moderati.lab.running import run
from moderati.lab.tally import Tally

T = TypeVar("T", bound=Tally)

MOST_GAMES = 10_000_000

_series = partial(option, under="Battles")

_SWAP = "Whether the forces change colours every other battle. Left out, they do, unless the mission has roles."
_WORKERS = "Processes to use. Left out, one a core."
_OUT = "A row for each battle, as .csv or .parquet. A run resumes from it."

Games = Annotated[int, _series(takes="N", text="How many to play.", min=1, max=MOST_GAMES)]
WorkerCount = Annotated[int | None, _series(takes="N", text=_WORKERS, min=1, max=MOST_WORKERS)]


@dataclass(frozen=True, kw_only=True)
class Series:
    swap: Annotated[bool, _series("--swap/--no-swap", text=_SWAP)] = True
    workers: WorkerCount = None
    scheduler: Annotated[str | None, _series(takes="ADDRESS", text="Play on the Dask cluster at this address.")] = None
    out: Annotated[str | None, _series(takes="FILE", text=_OUT)] = None

    @cached_property
    def ledger(self) -> Ledger | None:
        return None if self.out is None else Ledger(self.out)

    def job(self, scenario: Scenario, bots: Bots) -> Job:
        """With no seed, a run that is resumed keeps the one that it had."""
        if self.ledger and scenario.seed is None:
            scenario = replace(scenario, seed=self.ledger.job_seed())
        given: list[tuple[str, object]] = [
            (f"--{side}", name) for side, each in scenario.names.items() for name in each
        ]
        given += [("--rating", scenario.rating), ("--house-rules", scenario.house_rules)]
        job = Job(
            seed=scenario.chosen_seed,
            blue=scenario.named.get("blue"),
            green=scenario.named.get("green"),
            rating=scenario.rating,
            house_rules=scenario.rules,
            swap=self.swap,
            flags=tuple(word for flag, value in given if value for word in (flag, str(value))),
            **scenario.terms,
            **asdict(bots),
        )
        seated = scenario.seated(job.briefing.mission, job.forces)
        job = replace(job, allies={side: each[1:] for side, each in seated.items()})
        job.check()
        return job

    def play(self, tally: T, games: int) -> T:
        try:
            with (
                Cluster(self.scheduler) if self.scheduler else local_executor(self.workers, games) as crew,
                progress_bar("Battles", games) as show,
            ):
                return run(tally, games, crew, self.ledger, show)
        except KeyboardInterrupt:
            kept = f"The same command carries on from {self.out}." if self.out else "With --out, a run can be resumed."
            remark(f"Stopped after {tally.games:,} of {games:,} battles. {kept}")
            raise
