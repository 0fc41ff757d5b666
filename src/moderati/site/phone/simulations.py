"""Simulations on a phone. A second worker plays the battles, so the pages stay quick."""

import asyncio
import pickle
import traceback
from collections.abc import Awaitable, Callable
from dataclasses import replace
from time import monotonic
from typing import Any

from moderati import __version__
from moderati.lab.executors import play_packed
from moderati.lab.queue import Bounds, JobQueue, QueuedJob

Play = Callable[[bytes, int], Awaitable[bytes]]
"""Has the other worker call `play_battle`. It gives no bytes if that worker is ended first."""

_BOUNDS = Bounds(seconds=600)


def play_battle(job: Any, game: int) -> bytes:
    return pickle.dumps(play_packed(__version__, job.to_bytes(), game))


class WorkerQueue(JobQueue):
    def __init__(self, announce: Callable[[str], None], play: Play, end_worker: Callable[[], object]) -> None:
        super().__init__(announce, _BOUNDS)
        self._play_in_worker, self._end_worker = play, end_worker

    def stop(self, fingerprint: str) -> None:
        super().stop(fingerprint)
        if self._queue and self._queue[0].stopped:
            self._end_worker()

    def _start(self) -> None:
        self._task = asyncio.ensure_future(self._work_through())

    async def _work_through(self) -> None:
        more = True
        while more:
            try:
                await self._play_job(self._queue[0])
            except Exception:  # the queue must go on
                traceback.print_exc()
            more = self._end_first()
        self._end_worker()  # it holds as much memory as this one

    async def _play_job(self, queued: QueuedJob) -> None:
        queued.begun, job = True, pickle.dumps(replace(queued.job))
        games, until = self._allowance(queued)
        for game in games:
            self._announce(queued.job.fingerprint)
            if queued.stopped or monotonic() > until or not (result := await self._play_in_worker(job, game)):
                return
            queued.results.append(pickle.loads(result))
            if queued.enough(queued.results[-1]):
                return
