"""What every request must pass, and what every reply carries."""

import json
import re
from ipaddress import IPv6Address

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from moderati.errors import ModeratiError
from moderati.games.errors import NotYoursError
from moderati.games.seats import new_token
from moderati.inputs.files import too_big
from moderati.web.context import BROWSER_COOKIE, COOKIE_SECONDS, Site
from moderati.web.errors import reply_to
from moderati.web.sharing import is_loopback

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self';"
        " frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}

_HOST = re.compile(r"(?:[\w.-]{1,253}|\[[0-9a-fA-F:.]{2,45}\])(?::\d{1,5})?", re.ASCII)
_TOKEN = re.compile(r"[\w-]{24}", re.ASCII)
_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]|\xed[\xa0-\xbf]")
_FORM_ROOM = 64 * 1024  # for the rest of a form that carries an upload


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if scope["path"].startswith("/api/"):
            MutableHeaders(scope=scope)["content-type"] = "application/json"  # whatever `curl -d` calls it
        request = Request(scope, receive)
        known = _TOKEN.fullmatch(request.cookies.get(BROWSER_COOKIE, ""))
        request.state.browser = known[0] if known else new_token()
        renew = not known or scope["path"] == "/"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _add_headers(MutableHeaders(scope=message), request, renew=renew)
            await send(message)

        try:
            self._admit(request)
            if request.method not in ("GET", "HEAD"):
                _refuse_cross_site(request)
            room = self._room_for_body(request)
        except (ModeratiError, HTTPException) as error:
            renew = False  # another site's post comes without the cookie, and must not have it replaced
            return await reply_to(request, error)(scope, receive, send_with_headers)
        return await RequestBodyLimitMiddleware(self._app, room)(scope, receive, send_with_headers)

    def _admit(self, request: Request) -> None:
        address = request.client.host if request.client else ""
        self._site.allowances["requests"].spend(address, local=is_loopback(address))
        host = request.headers.get("host", "localhost")
        if not _HOST.fullmatch(host) or (host[0] == "[" and not _is_ipv6(host[1:].partition("]")[0])):
            raise HTTPException(400, "The Host header is not a name or an address.")

    def _room_for_body(self, request: Request) -> int:
        """A stated length is refused here, because Starlette's own refusal does not name the limit."""
        limits, upload = self._site.limits, request.headers.get("content-type", "").startswith("multipart/")
        room = limits.upload_bytes + _FORM_ROOM if upload else limits.body_bytes
        stated = request.headers.get("content-length", "")
        if stated.isascii() and stated.isdigit() and int(stated[:20]) > room:
            raise too_big("The upload", limits.upload_bytes) if upload else too_big("The request", room)
        return room


async def refuse_half_characters(request: Request) -> None:
    """JSON can carry half of a surrogate pair, which can be neither stored nor sent back."""
    if "json" not in request.headers.get("content-type", "").lower().partition(";")[0]:
        return
    if not _SURROGATE.search(body := await request.body()):
        return
    try:
        json.dumps(json.loads(body), ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise ModeratiError("Some text in the request has half of a character, such as a cut-off emoji.") from None
    except (ValueError, RecursionError):
        return  # it is not JSON, and its route will say so if that matters


def _is_ipv6(text: str) -> bool:
    try:
        IPv6Address(text)
    except ValueError:
        return False
    return True


def _refuse_cross_site(request: Request) -> None:
    # Browsers send Origin with every post; Sec-Fetch-Site only over HTTPS and to localhost.
    origin, site = request.headers.get("origin"), request.headers.get("sec-fetch-site")
    foreign = origin is not None and origin.partition("://")[2].lower() != request.headers.get("host", "").lower()
    if foreign or site in ("cross-site", "same-site"):
        raise NotYoursError("That was sent from another site's page, so it is refused.")


def _add_headers(headers: MutableHeaders, request: Request, *, renew: bool) -> None:
    headers.update(HEADERS)
    page = headers.get("content-type", "").startswith("text/html")
    headers.setdefault("Cache-Control", "no-cache" if request.scope["path"].startswith("/static/") else "no-store")
    if renew and (page or "location" in headers):
        cookie = f"{BROWSER_COOKIE}={request.state.browser}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
        headers.append("Set-Cookie", cookie)
