"""A search among draws for one that two forces can both win."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from time import monotonic

from moderati.errors import ModeratiError
from moderati.lab.estimates import Record, proportion
from moderati.lab.executors import Executor
from moderati.lab.job import Job
from moderati.lab.tally import FAIR
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import dealt

ENOUGH = 40  # battles before a draw can be called fair

_FIRST_LOOK = 6
_DOUBT = 1  # standard errors outside the band at which a draw is dropped: there are always more draws


@dataclass(frozen=True, slots=True)
class Trial:
    briefing: Briefing
    record: Record

    @property
    def fair(self) -> bool:
        return self.record.played >= ENOUGH and FAIR[0] <= self.record.share.value <= FAIR[1]

    @property
    def hopeless(self) -> bool:
        share = proportion(self.record.score, self.record.played, _DOUBT)
        return self.record.played >= _FIRST_LOOK and (share.high < FAIR[0] or share.low > FAIR[1])

    @property
    def distance(self) -> float:
        """The expected square of its distance from 50%, so that two even battles do not beat thirty nearly even."""
        played = self.record.played
        mean = (self.record.score + 1) / (played + 2)
        return (mean - 0.5) ** 2 + mean * (1 - mean) / (played + 3)


@dataclass(frozen=True, slots=True)
class Search:
    best: Trial
    draws: int  # how many were tried

    def as_json(self) -> dict[str, object]:
        record = self.best.record
        share = record.share.as_json() if record.played else None
        return {"found": self.best.fair, "games": record.played, "blue_share": share, "draws_tried": self.draws}

    def in_words(self) -> str:
        record = self.best.record
        if not record.played:
            return "Not measured: no battle ended within the time limit."
        lead = (
            "Within 45–55%."
            if self.best.fair
            else f"The nearest to even that was found in time, of {self.draws} tried."
        )
        return (
            f"{lead} Blue's share of {record.played} bot battles on a reconstructed map was "
            f"{record.share.in_percent()}, with a draw as half and a 95% interval."
        )


def find_fair(job: Job, crew: Executor, seconds: float, progress: Callable[[], None] = lambda: None) -> Search:
    """The first of the job's draws that is fair, which is the same for any executor; or the nearest when time is up."""
    job.check()
    until, trials = monotonic() + seconds, list[Trial]()
    for briefing in _draws(job):
        trial = Trial(briefing, Record())
        trials.append(trial)
        one_draw = Job(
            seed=job.seed + len(trials),
            code=to_code(briefing),
            blue=job.forces["blue"],
            green=job.forces["green"],
            allies=job.allies,
            blue_bot=job.blue_bot,
            green_bot=job.green_bot,
            house_rules=job.house_rules,
        )
        for result in crew.results(one_draw, range(2 * ENOUGH) if job.code is None else count(), until=until):
            if result.error:
                raise ModeratiError(f"A battle of the draw {result.code} failed ({result.error}).")
            trial.record.add(result.winner)
            progress()
            if trial.fair:
                return Search(trial, len(trials))
            if trial.hopeless and job.code is None:
                break
        if monotonic() >= until:
            break
    played = [trial for trial in trials if trial.record.played]
    return Search(min(played or trials, key=lambda trial: trial.distance), len(played))


def _draws(job: Job) -> Iterator[Briefing]:
    """The seed's own draw comes first. A code leaves no other."""
    yield dealt(job.briefing, job.seed, job.forces)
    others = replace(job, swap=False)
    for number in count() if job.code is None else ():
        yield others.lineup(number).briefing
