"""Jobs that are played in the background, one at a time, for a server that has better things to do."""

import logging
import threading
from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from moderati.errors import ModeratiError
from moderati.lab.crews import Crew, Pool
from moderati.lab.job import Job
from moderati.lab.results import Result
from moderati.lab.tally import Tally

_log = logging.getLogger(__name__)


class DeskFullError(ModeratiError):
    """Too many jobs are waiting."""


@dataclass(frozen=True, slots=True)
class Bounds:
    games: int = 100  # for a job
    seconds: float = 180  # for a job, however few battles that is
    waiting: int = 4
    remembered: int = 64


@dataclass(slots=True)
class Ticket:
    """The desk's thread only ever appends to `results`, so any other may read it."""

    job: Job
    results: list[Result]
    begun: bool = False
    done: bool = False

    @property
    def version(self) -> int:
        return len(self.results) + self.begun + self.done

    def tally(self) -> Tally:
        tally = Tally(self.job)
        for result in self.results.copy():
            tally.add(result)
        return tally


def _one_humble_worker() -> Crew:
    return Pool(1, humble=True)


class Desk:
    """Battles run in another process, so they never hold this one's interpreter lock. It ends when none are left."""

    def __init__(
        self,
        announce: Callable[[str], None],
        bounds: Bounds | None = None,
        hire: Callable[[], Crew] = _one_humble_worker,
    ) -> None:
        """`announce` is given a job's fingerprint whenever its ticket changes."""
        self.bounds = bounds or Bounds()
        self._announce, self._hire = announce, hire
        self._tickets = OrderedDict[str, Ticket]()
        self._queue = deque[Ticket]()  # the first is being played
        self._lock = threading.Lock()

    def find(self, fingerprint: str) -> Ticket | None:
        return self._tickets.get(fingerprint)

    def ask(self, job: Job) -> Ticket:
        """The ticket of this job, which is queued if it is new."""
        if ticket := self.find(job.fingerprint):
            return ticket
        job.check()
        with self._lock:
            if ticket := self.find(job.fingerprint):
                return ticket
            if len(self._queue) > self.bounds.waiting:
                raise DeskFullError("Other missions are waiting to be tried. Ask again in a few minutes.")
            ticket = self._tickets[job.fingerprint] = Ticket(job, [])
            self._queue.append(ticket)
            if len(self._tickets) > self.bounds.remembered:
                self._tickets.popitem(last=False)
            if len(self._queue) == 1:
                threading.Thread(target=self._work, name="fairness", daemon=True).start()
        return ticket

    def _work(self) -> None:
        with self._hire() as crew:
            more = True
            while more:
                ticket = self._queue[0]
                try:
                    self._play(ticket, crew)
                except Exception:  # the queue must go on
                    _log.exception("A simulation failed.")
                with self._lock:
                    self._queue.popleft()
                    ticket.done, more = True, bool(self._queue)
                self._announce(ticket.job.fingerprint)

    def _play(self, ticket: Ticket, crew: Crew) -> None:
        ticket.begun = True
        self._announce(ticket.job.fingerprint)
        with suppress(RuntimeError):  # a pool takes no more once Python is shutting down
            for result in crew.results(ticket.job, range(self.bounds.games), until=monotonic() + self.bounds.seconds):
                ticket.results.append(result)
                self._announce(ticket.job.fingerprint)
