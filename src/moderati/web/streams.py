"""Server-sent events. They say only that something has changed, so a stream can leak nothing and miss nothing."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress

from fastapi.sse import EventSourceResponse, format_sse_event
from starlette.concurrency import run_in_threadpool

from moderati.games.errors import TooManyError
from moderati.web.limits import Limits

PULSE = 10  # seconds between signs of life

Check = Callable[[], int | None]


class Streams:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._loop: asyncio.AbstractEventLoop | None = None
        self._waiting: dict[str, set[asyncio.Event]] = {}
        self._open = Counter[str]()
        self._closing = False

    def announce(self, topic: str, _version: int = 0) -> None:
        """Wake the streams on a topic, which is usually a game's id. Any thread may call it."""
        if self._loop and topic in self._waiting:
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._wake, topic)

    def announce_all(self) -> None:
        for topic in list(self._waiting):
            self.announce(topic)

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self._closing = True
        self.announce_all()

    def response(
        self, topics: Sequence[str], check: Check, *, address: str, local: bool, seen: str = ""
    ) -> EventSourceResponse:
        """`check` gives the version to announce, or None to end the stream; `seen` is the last one that arrived."""
        limits = self._limits
        if self._open.total() >= limits.streams or (not local and self._open[address] >= limits.streams_an_address):
            raise TooManyError("Too many pages are open on this server. Close some.")
        headers = {"X-Accel-Buffering": "no"}  # or nginx holds the events back
        return EventSourceResponse(self._events(topics, check, address, seen), headers=headers)

    def _wake(self, topic: str) -> None:
        for changed in self._waiting.get(topic, ()):
            changed.set()

    async def _events(self, topics: Sequence[str], check: Check, address: str, seen: str) -> AsyncIterator[bytes]:
        self._loop, changed = asyncio.get_running_loop(), asyncio.Event()
        for topic in topics:
            self._waiting.setdefault(topic, set()).add(changed)
        self._open[address] += 1
        try:
            yield format_sse_event(retry=1000)
            while not self._closing and (version := await run_in_threadpool(check)) is not None:
                if str(version) != seen:
                    seen = str(version)
                    yield format_sse_event(id=seen, data_str=json.dumps({"version": version}))
                while not changed.is_set():
                    try:
                        async with asyncio.timeout(PULSE):
                            await changed.wait()
                    except TimeoutError:
                        yield format_sse_event(event="pulse", data_str="{}")  # scripts cannot see a comment
                changed.clear()
        finally:
            self._open -= Counter([address])
            for topic in set(topics):
                self._waiting[topic].discard(changed)
                if not self._waiting[topic]:
                    del self._waiting[topic]
