"""Calls an ASGI app as a browser and a server would between them, with no network."""

import asyncio
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from starlette.types import ASGIApp, Message

HOST = "phone.invalid"


@dataclass(frozen=True, slots=True)
class Request:
    address: str  # a path, with any query and fragment
    method: str = "GET"
    headers: Mapping[str, str] = field(default_factory=dict)  # by lower-case name
    body: bytes = b""


@dataclass(slots=True)
class Reply:
    address: str  # after any redirects
    status: int = 500
    headers: list[tuple[str, str]] = field(default_factory=list)
    body: bytes = b""
    redirected: bool = False

    def all_of(self, header: str) -> list[str]:
        return [value for name, value in self.headers if name == header]


def scope_of(request: Request, cookies: str) -> dict[str, object]:
    url = urlsplit(request.address)
    headers = {**request.headers, "host": HOST, "cookie": cookies, "content-length": str(len(request.body))}
    return {
        "type": "http",
        "asgi": {"version": "3.0", "spec_version": "2.4"},
        "http_version": "1.1",
        "method": request.method,
        "scheme": "https",
        "path": unquote(url.path),
        "raw_path": url.path.encode(),
        "query_string": url.query.encode(),
        "root_path": "",
        "headers": [(name.encode(), value.encode("latin-1")) for name, value in headers.items()],
        "client": ("127.0.0.1", 0),
        "server": (HOST, 443),
    }


async def call(app: ASGIApp, request: Request, cookies: str, on_chunk: Callable[[bytes], None] | None = None) -> Reply:
    """With `on_chunk`, a successful reply's body goes to it as it comes, until it ends or the call is cancelled."""
    reply, unread = Reply(request.address), asyncio.Queue[Message]()
    unread.put_nowait({"type": "http.request", "body": request.body})

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            reply.status = message["status"]
            reply.headers = [(name.decode().lower(), value.decode("latin-1")) for name, value in message["headers"]]
        elif on_chunk and reply.status == 200:
            on_chunk(message.get("body", b""))
        else:
            reply.body += message.get("body", b"")

    try:
        await app(scope_of(request, cookies), unread.get, send)
    except Exception:  # the app has sent its page for a fault, and raises it for a server to log
        traceback.print_exc()
    return reply
