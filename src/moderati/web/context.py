"""What a route needs: the server's parts, who is asking, and the ways to reply."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import Depends, Form, Request
from starlette.responses import RedirectResponse, Response

from moderati.errors import ModeratiError
from moderati.games.game import Game
from moderati.games.seats import Viewer, digest, new_token
from moderati.games.storage.manager import GameManager, seated
from moderati.games.storage.saved_items import SavedItems
from moderati.ui.fragments import holding
from moderati.web.limits import Limits, RateLimiter
from moderati.web.proxies import is_relayed
from moderati.web.sharing import Sharing, is_loopback
from moderati.web.streams import Streams

BROWSER_COOKIE = "moderati"
SEAT_COOKIE = "seat"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow


@dataclass(slots=True)
class Site:
    manager: GameManager
    limits: Limits
    sharing: Sharing
    streams: Streams = field(init=False)
    allowances: dict[str, RateLimiter] = field(init=False)

    def __post_init__(self) -> None:
        limits = self.limits
        self.streams = Streams(limits)
        self.manager.listeners.append(self.streams.announce)
        rates = {
            "requests": limits.requests_a_minute,
            "games": limits.games_a_minute,
            "uploads": limits.uploads_a_minute,
        }
        self.allowances = {what: RateLimiter(rate, what, limits.local_factor) for what, rate in rates.items()}

    def replace_manager(self, manager: GameManager) -> None:
        """Serve the games of another file. Live pages look again."""
        self.manager = manager
        manager.listeners.append(self.streams.announce)
        self.streams.announce_all()


class RequestContext:
    """One request, and the browser that it came from."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.site: Site = request.app.state.site
        self.address = request.client.host if request.client else ""
        self.local = is_loopback(self.address)
        self.browser = digest(request.state.browser)

    @property
    def manager(self) -> GameManager:
        return self.site.manager

    @property
    def is_host(self) -> bool:
        """Whether this is a person at the server's own computer. A page from elsewhere cannot use that name."""
        relayed = is_relayed(self.request.scope)
        return self.local and not relayed and is_loopback(urlsplit(self._asked_origin).hostname or "")

    @property
    def may_share(self) -> bool:
        """Whether the server is still to be shared, and this person can do it."""
        return self.is_host and self.site.sharing.start is not None and not self.site.sharing.origins

    @property
    def origin(self) -> str:
        """How another device would reach this server, for links and QR codes."""
        shared = self.site.sharing.origins
        return self.site.sharing.public or (shared[0] if shared and self.is_host else self._asked_origin)

    @property
    def _asked_origin(self) -> str:
        return f"{self.request.scope['scheme']}://{self.request.headers.get('host', '')}"

    def spend(self, what: str, cost: int = 1) -> None:
        """Count new `games` or `uploads` against this address's limit."""
        self.site.allowances[what].spend(self.address, local=self.local, cost=cost)

    def saved_items(self, kind: str) -> SavedItems:
        return self.manager.saved_items(self.browser, kind)

    def new_id(self, action_id: str, *words: str) -> str:
        """An id for what a form makes. If the form is posted again, it is the same one."""
        return self.manager.new_id(self.browser, action_id or new_token(), *words)

    @contextmanager
    def seat(self, game_id: str) -> Iterator[tuple[Game, Viewer]]:
        """A game under its lock, and this browser's place in it. The cookie is sent only below /games/ID.

        A page rendered meanwhile leaves out the fragments that the browser says it shows.
        """
        held = frozenset(self.request.headers.get("moderati-held", "").split())
        with self.manager.reading(game_id) as game, holding(held):
            yield game, seated(game, self.request.cookies.get(SEAT_COOKIE, ""), self.browser)

    def stream(self, topics: Sequence[str], version: Callable[[], int]) -> Response:
        """Events for a live page. `version` runs after each change; if it raises, the stream is refused or ends."""
        version()

        def check() -> int | None:
            try:
                return version()
            except ModeratiError:
                return None

        seen = self.request.headers.get("last-event-id", "")
        return self.site.streams.response(topics, check, address=self.address, local=self.local, seen=seen)


async def _visit(request: Request) -> RequestContext:
    return RequestContext(request)


Context = Annotated[RequestContext, Depends(_visit)]
"""Give a route a parameter of this type."""


FormText = Annotated[str, Form(max_length=200)]
"""A short field of a posted form."""


def html(page: str, status: int = 200) -> Response:
    return Response(page.encode(errors="replace"), status, media_type="text/html")


def as_json(value: Any, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")


def download(content: bytes | str, name: str, media_type: str) -> Response:
    """A file to save. Only the plainest letters of its name are kept."""
    plain = re.sub(r"[^A-Za-z0-9.]+", "-", name).strip("-")[-80:]
    plain = f"moderati{plain}" if plain.startswith(".") else plain
    content = content.encode(errors="replace") if isinstance(content, str) else content
    return Response(content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{plain}"'})


def see_other(address: str) -> Response:
    return RedirectResponse(address, 303)


def back_to(path: str, otherwise: str) -> Response:
    """Return to the page that a form names, if it is one of ours."""
    return see_other(path if re.fullmatch(r"(/[\w-]+)+", path, re.ASCII) else otherwise)


def take_seat(game_id: str, token: str, then: str = "") -> Response:
    """Send a browser to a game, with the cookie that opens its seat."""
    response = see_other(f"/games/{game_id}{then}")
    response.set_cookie(SEAT_COOKIE, token, COOKIE_SECONDS, path=f"/games/{game_id}", httponly=True, samesite="lax")
    return response
