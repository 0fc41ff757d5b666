"""Who plays a job's battles: this process or a pool of others. Results come in order, whoever played them."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from time import monotonic
from typing import Protocol, Self

from moderati import __version__
from moderati.errors import ModeratiError
from moderati.lab import gc_tuning
from moderati.lab.job import Job
from moderati.lab.results import Result, failed, play

__all__ = ["MOST_WORKERS", "Executor", "Pool", "Promise", "WorkerLostError", "Workers", "local_executor", "play_packed"]

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

MOST_WORKERS = 61 if os.name == "nt" else 512  # Windows can wait on no more

_AHEAD = 8  # battles sent out for each worker, so that one long battle does not idle the rest
_CHANCES = 3  # for a battle whose worker dies


class WorkerLostError(Exception):
    """The battle must be played again."""


class Promise(Protocol):
    def result(self, timeout: float | None = None) -> Result: ...


class Executor:
    """Plays battles in this process. Use any executor in a `with` block."""

    size = 1

    def results(self, job: Job, games: Iterable[int], *, until: float | None = None) -> Iterator[Result]:
        """It stops early at `until`, a time by `time.monotonic`."""
        with gc_tuning.tidying_rarely():
            for game in games:
                if until is not None and monotonic() >= until:
                    return
                yield play(job, game)
                gc_tuning.after_a_battle()

    def close(self) -> None:
        """Drop whatever is still being played."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Workers(Executor):
    """An executor of other processes, any of which may die."""

    def submit(self, packed: bytes, game: int) -> Promise:
        """Have a worker call `play_packed`."""
        raise NotImplementedError

    def collect(self, promise: Promise, timeout: float | None) -> Result:
        """Raise WorkerLostError or TimeoutError if there is no result."""
        raise NotImplementedError

    def check(self) -> None:
        """Raise ModeratiError if workers die whatever they are given."""

    def results(self, job: Job, games: Iterable[int], *, until: float | None = None) -> Iterator[Result]:
        packed, waiting = pickle.dumps(replace(job)), iter(games)  # `replace` leaves what it has cached behind
        sent: deque[tuple[int, Promise]] = deque()
        while True:
            # Against the clock, the caller may stop at any result, and whatever is in hand then is wasted.
            ahead = self.size * _AHEAD if until is None else self.size + 1
            sent += [(game, self.submit(packed, game)) for game in islice(waiting, max(ahead - len(sent), 0))]
            if not sent:
                return
            game, promise = sent.popleft()
            try:
                result = self._collect_by(promise, until)
            except WorkerLostError:
                # There is no telling which battle was to blame, so this one is tried alone before the rest go out.
                result = self._alone(job, packed, game, until)
                sent = deque((later, self.submit(packed, later)) for later, _ in sent)
            if result is None:
                return
            yield result

    def _collect_by(self, promise: Promise, until: float | None) -> Result | None:
        try:
            return self.collect(promise, None if until is None else max(until - monotonic(), 0.001))
        except TimeoutError:
            return None

    def _alone(self, job: Job, packed: bytes, game: int, until: float | None) -> Result | None:
        for _ in range(_CHANCES):
            with suppress(WorkerLostError):
                return self._collect_by(self.submit(packed, game), until)
        self.check()
        return failed(job, game, f"Its worker died in each of {_CHANCES} tries.")


class Pool(Workers):
    """Processes on this computer. They are spawned on every system, since forking is not safe among threads."""

    def __init__(self, size: int, *, humble: bool = False) -> None:
        """`humble` workers give way to everything else on the computer."""
        self.size, self._humble = size, humble
        self._running: tuple[ProcessPoolExecutor, Connection] | None = None

    def _executor(self) -> ProcessPoolExecutor:
        if self._running is None:
            context = multiprocessing.get_context("spawn")
            lifeline, our_end = context.Pipe(duplex=False)
            self._running = ProcessPoolExecutor(self.size, context, _enlist, (lifeline, self._humble)), our_end
        return self._running[0]

    def check(self) -> None:
        try:
            self._executor().submit(os.getpid).result()
        except BrokenExecutor:
            self.close()
            raise ModeratiError(
                'Worker processes cannot start. A script must make its pool under `if __name__ == "__main__":`.'
            ) from None

    def submit(self, packed: bytes, game: int) -> Promise:
        try:
            return self._executor().submit(play_packed, __version__, packed, game)
        except BrokenExecutor as error:
            lost = Future[Result]()
            lost.set_exception(error)
            return lost

    def collect(self, promise: Promise, timeout: float | None) -> Result:
        try:
            return promise.result(timeout)
        except BrokenExecutor:
            self.close()
            raise WorkerLostError from None

    def close(self) -> None:
        if self._running:
            (executor, our_end), self._running = self._running, None
            our_end.close()
            executor.shutdown()


def local_executor(workers: int | None = None, games: int = MOST_WORKERS) -> Executor:
    """A worker for each core unless told, and never more than there are battles."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    size = min(workers or cores, games, MOST_WORKERS)
    return Pool(size) if size > 1 else Executor()


def play_packed(version: str, packed: bytes, game: int) -> Result:
    if version != __version__:
        raise ModeratiError(f"A worker has Moderati {__version__}, and this is {version}. Install the same on all.")
    gc_tuning.tidy_rarely()
    gc_tuning.after_a_battle()
    return play(_unpacked(packed), game)


@lru_cache(maxsize=4)  # a worker keeps one copy of a job, and with it all that the bots have worked out for its units
def _unpacked(packed: bytes) -> Job:
    job: Job = pickle.loads(packed)
    return job


def _enlist(lifeline: Connection, humble: bool) -> None:
    """Make a worker leave Ctrl-C to its parent, and end when the parent lets go of the lifeline or dies."""

    def hold_on() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if humble and hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=hold_on, daemon=True).start()
