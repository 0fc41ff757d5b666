"""The app as a phone runs it: the server's own routes, each imported when it is first asked for."""

import re
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from starlette.requests import Request as StarletteRequest
from starlette.types import Receive, Scope, Send

from moderati.errors import ModeratiError
from moderati.games.storage.manager import GameManager
from moderati.site.phone.cookies import CookieJar
from moderati.site.phone.prepared import Index
from moderati.site.phone.transport import HOST, Reply, Request, call
from moderati.ui.templating import environment
from moderati.web.assembly import add_routes, bare_app
from moderati.web.context import Site
from moderati.web.errors import reply_to
from moderati.web.guards import Guard
from moderati.web.limits import Limits
from moderati.web.sharing import Sharing

_MOST_REDIRECTS = 20
_KEEP_THE_METHOD = (307, 308)


def open_games(folder: Path) -> GameManager:
    manager = GameManager(folder)
    # The folder is in memory, and the worker stores what a request changed in the one file.
    manager.database.read("PRAGMA journal_mode=MEMORY")
    return manager


class Phone:
    def __init__(
        self, folder: Path, link_base: str, index: Index, on_change: Callable[[], None] = lambda: None
    ) -> None:
        """`link_base` and a path make a link that another phone can open. `on_change` follows each write of a game."""
        environment().globals["phone_alone"] = True
        self.folder, self._on_change = folder, on_change
        self.site = Site(open_games(folder), Limits(), Sharing(public=link_base))
        self._changed: set[str] = set()  # the games that live pages have not been told of
        self.site.manager.listeners = [self._note_change]
        self.app = bare_app(self.site)
        self.app.state.phone, self.app.state.playable = self, index["playable"]
        self.app.add_middleware(Guard, site=self.site)
        self._cookies = CookieJar(self.site.manager)
        self._paths = {name: re.compile(pattern) for name, pattern in index["routes"].items()}
        self._added: list[str] = []  # one for each of the last entries of the app's routes

    def close(self) -> None:
        self.site.manager.close()

    def reopen(self) -> None:
        """After `close`, and after the file has been replaced."""
        self.site.replace_manager(open_games(self.folder))
        self.site.manager.listeners = [self._note_change]
        self._cookies = CookieJar(self.site.manager)

    async def fetch(self, request: Request) -> Reply:
        """It follows redirects."""
        for followed in range(_MOST_REDIRECTS):
            reply = await self.send(request)
            reply.redirected = followed > 0
            if not (moved := reply.all_of("location")) or reply.status // 100 != 3:
                break
            address = urljoin(request.address, moved[0]).removeprefix(f"https://{HOST}")
            if "#" not in address and (fragment := urlsplit(request.address).fragment):
                address += f"#{fragment}"
            if reply.status not in _KEEP_THE_METHOD:
                request = Request(address, headers={"accept": request.headers.get("accept", "*/*")})
            request = replace(request, address=address)
        return reply

    async def send(self, request: Request, on_chunk: Callable[[bytes], None] | None = None) -> Reply:
        path = urlsplit(request.address).path
        self._add_routes_for(path.rstrip("/") or "/")
        reply = await call(self.app, request, self._cookies.header(path), on_chunk)
        self._cookies.take(reply.all_of("set-cookie"))
        return reply

    async def refuse(self, request: Request, error: ModeratiError) -> Reply:
        """The app's own reply, had a route raised this error."""

        async def refusing(scope: Scope, receive: Receive, send: Send) -> None:
            await reply_to(StarletteRequest(scope), error)(scope, receive, send)

        return await call(refusing, request, "")

    def announce_changes(self) -> None:
        """A server tells live pages at once. Here a change is not yet stored, and its own reply should go first."""
        while self._changed:
            self.site.streams.announce(self._changed.pop())

    def _note_change(self, game_id: str, _version: int) -> None:
        self._changed.add(game_id)
        self._on_change()

    def _add_routes_for(self, path: str) -> None:
        routes, order = self.app.router.routes, list(self._paths)
        for name, paths in self._paths.items():
            if name not in self._added and paths.match(path):
                add_routes(self.app, import_module(name).router)
                # They are tried in a server's order, whichever was asked for first.
                self._added = sorted([*self._added, name], key=order.index)
                routes.insert(len(routes) - len(self._added) + self._added.index(name), routes.pop())
