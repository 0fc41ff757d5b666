"""Jobs that are played in the background, one at a time, for a server that has better things to do."""

import logging
import threading
from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from moderati.errors import ModeratiError
from moderati.lab.executors import Executor, Pool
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


Enough = Callable[[Result], bool]
"""It is given each of a job's results in turn, and says whether the job may end there."""


def _never(_: Result) -> bool:
    return False


@dataclass(slots=True)
class QueuedJob:
    """The queue's thread only ever appends to `results`, so any other may read it."""

    job: Job
    results: list[Result]
    begun: bool = False
    done: bool = False
    stopped: bool = False
    turns: int = 1  # it may have so many times the queue's battles and seconds
    enough: Enough = _never

    @property
    def version(self) -> int:
        return len(self.results) + self.begun + self.stopped + self.done

    def tally(self) -> Tally:
        tally = Tally(self.job)
        for result in self.results.copy():
            tally.add(result)
        return tally


def _one_humble_worker() -> Executor:
    return Pool(1, humble=True)


class JobQueue:
    """Battles run in another process, so they never hold this one's interpreter lock. It ends when none are left."""

    def __init__(
        self,
        announce: Callable[[str], None],
        bounds: Bounds | None = None,
        hire: Callable[[], Executor] = _one_humble_worker,
    ) -> None:
        """`announce` is given a job's fingerprint whenever it gets on."""
        self.bounds = bounds or Bounds()
        self._announce, self._hire = announce, hire
        self._jobs = OrderedDict[str, QueuedJob]()
        self._queue = deque[QueuedJob]()  # the first is being played
        self._lock = threading.Lock()

    def find(self, fingerprint: str) -> QueuedJob | None:
        return self._jobs.get(fingerprint)

    def ask(self, job: Job, turns: int = 1, enough: Enough = _never) -> QueuedJob:
        """This job's place in the queue, which it joins if it is new."""
        if queued := self.find(job.fingerprint):
            return queued
        job.check()
        with self._lock:
            if queued := self.find(job.fingerprint):
                return queued
            if len(self._queue) > self.bounds.waiting:
                raise DeskFullError("Other simulations are waiting. Ask again in a few minutes.")
            queued = self._jobs[job.fingerprint] = QueuedJob(job, [], turns=turns, enough=enough)
            self._queue.append(queued)
            if len(self._jobs) > self.bounds.remembered:
                self._jobs.popitem(last=False)
            if len(self._queue) == 1:
                self._start()
        return queued

    def stop(self, fingerprint: str) -> None:
        """Play no more of a job. The battles that it has had are kept."""
        if (queued := self.find(fingerprint)) and not queued.done:
            queued.stopped = True
            self._announce(fingerprint)

    def forget(self, fingerprint: str) -> None:
        """Drop a job that has ended, so that asking again plays it again."""
        with self._lock:
            if (queued := self.find(fingerprint)) and queued.done:
                del self._jobs[fingerprint]

    def _start(self) -> None:
        """Begin to play the queue. A browser has no threads, so `site.phone` does this in its own way."""
        threading.Thread(target=self._work, name="fairness", daemon=True).start()

    def _end_first(self) -> bool:
        """Take the first job off the queue, and say whether there is another."""
        with self._lock:
            queued = self._queue.popleft()
            queued.done, more = True, bool(self._queue)
        self._announce(queued.job.fingerprint)
        return more

    def _work(self) -> None:
        with self._hire() as crew:
            more = True
            while more:
                try:
                    self._play(self._queue[0], crew)
                except Exception:  # the queue must go on
                    _log.exception("A simulation failed.")
                more = self._end_first()

    def _play(self, queued: QueuedJob, crew: Executor) -> None:
        queued.begun = True
        self._announce(queued.job.fingerprint)
        games, until = self._allowance(queued)
        with suppress(RuntimeError):  # a pool takes no more once Python is shutting down
            for result in crew.results(queued.job, games, until=until):
                if queued.stopped:
                    return
                queued.results.append(result)
                if queued.enough(result):
                    return
                self._announce(queued.job.fingerprint)

    def _allowance(self, queued: QueuedJob) -> tuple[range, float]:
        """The battles of a job that begins now, and when its time is up."""
        return range(self.bounds.games * queued.turns), monotonic() + self.bounds.seconds * queued.turns
