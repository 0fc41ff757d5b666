"""Runs the application: on this computer at first, and on the local network once told to."""

import asyncio
import errno
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

import uvicorn
from fastapi import FastAPI

from moderati.errors import ModeratiError
from moderati.web import sharing
from moderati.web.context import Site

USUAL_PORT = 8000
BACKUP_SECONDS = 15 * 60
_PORTS_TO_TRY = 20
_EVERYWHERE = ("0.0.0.0", "::")
# Windows has no words of its own for the first, and gives the second for the ports that Hyper-V reserves.
_PORT_FAULTS = {errno.EADDRINUSE: "it is in use", errno.EACCES: "the system reserves it"}


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. With no port given, the usual one or the next that is free."""
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TO_TRY) if port is None else [port]
    for each in ports:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = socket.create_server((host, each), family=family, backlog=512)
        except (OSError, UnicodeError, TypeError) as error:
            number = getattr(error, "errno", None) or 0
            if number in _PORT_FAULTS and each != ports[-1]:
                continue
            cause = _PORT_FAULTS.get(number) or (os.strerror(number) if number > 0 else "no such address")
            advice = "Choose another --port." if number in _PORT_FAULTS else "Check --host."
            raise ModeratiError(f"Cannot listen on {host[:80]}, port {each}: {cause}. {advice}") from error
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a reply's body waits 40 ms on its headers
        break
    return listener


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Uvicorn(uvicorn.Server):
    def __init__(self, app: FastAPI, on_signal: Callable[[], None] | None = None) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                log_level="warning",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                timeout_keep_alive=75,
                timeout_graceful_shutdown=5,
            )
        )
        self._on_signal = on_signal

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        if self._on_signal:
            with super().capture_signals():
                yield
        else:
            yield

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        if self._on_signal:
            self._on_signal()


class Server:
    def __init__(self, app: FastAPI, host: str = "127.0.0.1", port: int | None = None) -> None:
        """It listens from now, and answers once it is `run`."""
        self._app = app
        self.site: Site = app.state.site
        self._listener = listen(host, port)
        self._servers = [_Uvicorn(app, self.stop)]
        self._unserved = asyncio.Queue[list[socket.socket] | None]()
        self._loop: asyncio.AbstractEventLoop | None = None
        self.port: int = self._listener.getsockname()[1]
        self.origin = _origin("localhost" if host in _EVERYWHERE else host, self.port)
        self.on_share: Callable[[str], None] = lambda _: None
        if sharing.is_loopback(host):
            self.site.sharing.start = self.share
        else:
            hosts = sharing.network_addresses() if host in _EVERYWHERE else [host]
            self.site.sharing.origins = [_origin(each, self.port) for each in hosts]

    def share(self) -> None:
        """Listen on the local network too, on the same port. Any thread may call it."""
        if self.site.sharing.origins:
            return
        hosts = sharing.network_addresses()
        if not hosts:
            raise ModeratiError("This computer is on no local network. Join the Wi-Fi or a phone's hotspot, and retry.")
        self._hand_on([listen(host, self.port) for host in hosts])
        self.site.sharing.origins = [_origin(host, self.port) for host in hosts]
        self.on_share(self.site.sharing.origins[0])

    def run(self) -> None:
        """Serve until `stop`, or Ctrl+C."""
        if threading.current_thread() is threading.main_thread():
            # Left to end the process, it would leave the latest taps in a second file, for a backup to miss.
            signal.signal(signal.SIGTERM, lambda *_: self.stop())
        stopped = threading.Event()
        backing_up = threading.Thread(target=self._keep_backups, args=[stopped])
        backing_up.start()
        try:
            asyncio.run(self._serve())
        finally:
            stopped.set()
            backing_up.join()
            self.site.manager.close()

    def _keep_backups(self, stopped: threading.Event) -> None:
        """Now and then, and once more when the server stops."""
        last = False
        while not last:
            last = stopped.wait(BACKUP_SECONDS)
            try:
                self.site.manager.database.back_up()
            except ModeratiError as error:
                print(f"Warning: {error}", file=sys.stderr)

    def stop(self) -> None:
        self.site.streams.close()
        for server in self._servers:
            server.should_exit = True
        self._hand_on(None)

    def _hand_on(self, listeners: list[socket.socket] | None) -> None:
        if self._loop is None:
            self._unserved.put_nowait(listeners)
        elif not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._unserved.put_nowait, listeners)

    async def _serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        await asyncio.gather(self._servers[0].serve([self._listener]), self._serve_network())

    async def _serve_network(self) -> None:
        if listeners := await self._unserved.get():
            self._servers.append(_Uvicorn(self._app))
            await self._servers[-1].serve(listeners)
