"""An executor on a Dask cluster."""

import logging
from typing import Any

from moderati import __version__
from moderati.errors import ModeratiError
from moderati.lab.executors import Promise, WorkerLostError, Workers, play_packed
from moderati.lab.extras import require
from moderati.lab.results import Result

PATIENCE = 20  # seconds, for the scheduler and then for its first worker

_RECOUNT = 50  # battles between looks at the cluster's size


class Cluster(Workers):
    """Dask itself plays again what a lost worker had in hand. Workers may join and leave at any time."""

    def __init__(self, address: str, patience: float = PATIENCE) -> None:
        require("distributed", "cluster", "A Dask scheduler")
        from distributed import Client

        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # each failure gets one message, ours
        self._address, self._sent = address, 0
        connect: Any = Client
        try:
            self._client = connect(address, timeout=patience, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise ModeratiError(f"No Dask scheduler answers at {address[:200]!r}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=patience)
        except TimeoutError:
            self.close()
            raise ModeratiError(f"The scheduler has no workers. Start one: dask worker {address}") from None
        self._count_workers()

    def submit(self, packed: bytes, game: int) -> Promise:
        try:
            self._sent += 1
            if self._sent % _RECOUNT == 0:
                self._count_workers()
            promise: Promise = self._client.submit(play_packed, __version__, packed, game, pure=False)
        except Exception as error:
            raise self._failure(error) from error
        return promise

    def collect(self, promise: Promise, timeout: float | None) -> Result:
        from distributed import KilledWorker

        try:
            return promise.result(timeout)
        except KilledWorker:
            raise WorkerLostError from None
        except (TimeoutError, ModeratiError):
            raise
        except Exception as error:  # a battle's own errors are in its result, so this is the cluster's
            raise self._failure(error) from error

    def close(self) -> None:
        self._client.close()

    def _count_workers(self) -> None:
        self.size = max(sum(self._client.nthreads().values()), 1)

    def _failure(self, error: Exception) -> ModeratiError:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        return ModeratiError(
            f"The cluster at {self._address} failed ({cause}). See that it is running, with Moderati on every machine."
        )
