"""A job that tests one list, or two versions of a list on the same draws and dice."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from hashlib import blake2b

from moderati.armoury.force import Force
from moderati.engine.rolls import keyed_number
from moderati.engine.state import State
from moderati.engine.table import Side, opponent
from moderati.errors import ModeratiError
from moderati.lab.job import Job, Lineup

MOST_OPPONENTS = 8


@dataclass(frozen=True, kw_only=True)
class ListTest(Job):
    """The lists take turns: with two, battles 0 and 1 differ only in the list, and so do 2 and 3."""

    counts_weapons = True

    lists: tuple[Force, ...]
    opponents: tuple[Force, ...] = ()  # none: a force that suits the first list
    side: Side = "blue"  # the lists' role, in a mission that has roles

    def check(self) -> None:
        if len(self.opponents) > MOST_OPPONENTS:
            raise ModeratiError(f"A list is tested against at most {MOST_OPPONENTS} opponents.")
        for jobs in self.jobs:
            for job in jobs:
                job.check()

    @cached_property
    def rivals(self) -> tuple[Force, ...]:
        return self.opponents or (self._job(self.lists[0], None).forces[opponent(self.side)],)

    @cached_property
    def jobs(self) -> list[list[Job]]:
        """For each list, a job against each opponent."""
        return [[self._job(force, rival) for rival in self.rivals] for force in self.lists]

    @cached_property
    def fingerprint(self) -> str:
        words = [self.side, *(" ".join(job.fingerprint for job in jobs) for jobs in self.jobs)]
        return "t" + blake2b("/".join(words).encode(), digest_size=6).hexdigest()

    def list_in(self, game: int) -> int:
        return game % len(self.lists)

    def rival_in(self, game: int) -> int:
        return self._lot(game, "rival") % len(self.rivals)

    def lineup(self, game: int) -> Lineup:
        # A job swaps colours in its odd battles.
        return self._job_in(game).lineup(game // len(self.lists) * 2 + self._lot(game, "colour") % 2)

    def opening_of(self, game: int) -> State:
        return self._job_in(game).opening

    def _lot(self, game: int, what: str) -> int:
        """Lots, and not turns, make every pair of battles alike, as the sequential test assumes."""
        return keyed_number(self.seed, f"list-test/{game // len(self.lists)}/{what}")

    def _job_in(self, game: int) -> Job:
        return self.jobs[self.list_in(game)][self.rival_in(game)]

    def _job(self, force: Force, rival: Force | None) -> Job:
        job = Job(**{each.name: getattr(self, each.name) for each in fields(Job)})
        return replace(job, blue=force, green=rival) if self.side == "blue" else replace(job, blue=rival, green=force)
