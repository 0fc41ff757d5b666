"""How much the server takes, and how fast. Requests from this computer get more room, for scripts."""

import threading
import time
from dataclasses import dataclass

from moderati.games.errors import TooManyError
from moderati.inputs.files import MAX_BYTES

_MOST_ADDRESSES = 4096


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    upload_bytes: int = MAX_BYTES
    body_bytes: int = 256 * 1024  # anything but an upload
    requests_a_minute: int = 3000  # these three are for each address
    games_a_minute: int = 60
    uploads_a_minute: int = 30
    streams_an_address: int = 40
    streams: int = 1000
    local_factor: int = 40  # what this computer's own limits are multiplied by


class RateLimiter:
    """A token bucket for each address. The `limits` package would need a timer thread, which Pyodide cannot start."""

    def __init__(self, a_minute: int, what: str, local_factor: int) -> None:
        self._a_minute, self._what, self._local_factor = a_minute, what, local_factor
        self._left: dict[str, tuple[float, float]] = {}  # by address: how many, and when that was
        self._lock = threading.Lock()

    def spend(self, address: str, *, local: bool, cost: int = 1) -> None:
        most, now = self._a_minute * (self._local_factor if local else 1), time.monotonic()
        with self._lock:
            left, then = self._left.pop(address, (most, now))
            left = min(most, left + (now - then) * most / 60)
            self._left[address] = left - cost if left >= cost else left, now
            if len(self._left) > _MOST_ADDRESSES:
                del self._left[next(iter(self._left))]
        if left < cost:
            raise TooManyError(f"That is more than the limit of {most:,} {self._what} a minute. Wait a moment.")
