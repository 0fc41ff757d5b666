"""What worker.js calls. Requests and replies cross as JSON, with their bodies beside them."""

import asyncio
import gc
import json
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import anyio.to_thread

from moderati.games.errors import NotSavedError
from moderati.site.phone import prepared
from moderati.site.phone.app import Phone
from moderati.site.phone.later import LaterPacks
from moderati.site.phone.transport import Reply, Request
from moderati.site.phone.warm_up import warm_up


def run_without_threads() -> None:
    """Starlette sends plain functions to threads, and a browser's Python has none."""

    async def run_sync(function: Callable[..., Any], *args: object, **_: object) -> Any:
        return function(*args)

    anyio.to_thread.run_sync = run_sync  # type: ignore[assignment]


def _request(head: str, body: Any = None) -> Request:
    return Request(**json.loads(head), body=body.to_bytes() if body else b"")


def _for_javascript(reply: Reply) -> tuple[str, bytes]:
    head = {each.name: getattr(reply, each.name) for each in fields(reply) if each.name != "body"}
    return json.dumps(head), reply.body


class Bridge:
    def __init__(self, worker: Any) -> None:
        """`worker` is the `Host` of worker.js."""
        run_without_threads()
        prepared.use_compiled_templates()
        sys.meta_path.insert(0, LaterPacks(worker.laterPacks, worker.unpack))
        index = prepared.read_index()
        self._worker, self._warming = worker, warm_up(index["imports"])
        self.phone = Phone(Path(worker.folder), worker.linkBase, index, worker.gameChanged)
        self.phone.app.state.new_queue = self._new_queue

    async def fetch(self, head: str, body: Any) -> tuple[str, bytes]:
        return _for_javascript(await self.phone.fetch(_request(head, body)))

    async def refuse_as_not_saved(self, head: str, cause: str) -> tuple[str, bytes]:
        error = NotSavedError(f"That was not saved: {cause}. Free some space on this device, then try again.")
        return _for_javascript(await self.phone.refuse(_request(head), error))

    def listen(self, address: str, on_text: Callable[[str], None], on_end: Callable[[int], None]) -> Callable[[], bool]:
        """Follow a stream of events. It returns a function that hangs up."""

        async def follow() -> None:
            reply = await self.phone.send(Request(address), lambda chunk: on_text(chunk.decode()))
            on_end(reply.status)

        return asyncio.ensure_future(follow()).cancel

    def warm_up(self) -> bool:
        """Do one piece of it. False once none is left."""
        return next(self._warming, None) is not None

    def finish_up(self) -> None:
        """What can wait until a reply has been shown."""
        self.phone.announce_changes()
        gc.collect(1)  # left to pile up, a request's thousand objects would stall one tap in a hundred

    def _new_queue(self, announce: Callable[[str], None]) -> object:
        from moderati.site.phone.simulations import WorkerQueue

        async def play(job: bytes, game: int) -> bytes:
            return bytes((await self._worker.playBattle(job, game)).to_bytes())

        return WorkerQueue(announce, play, self._worker.endBattles)
