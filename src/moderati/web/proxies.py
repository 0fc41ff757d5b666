"""Serving behind a proxy on this computer, such as one that adds HTTPS."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send


def is_relayed(scope: Scope) -> bool:
    """A proxy that is told to add no header still gives itself away: nginx speaks HTTP/1.0, and no browser does."""
    names = {name for name, _ in scope["headers"]}
    return scope.get("http_version") == "1.0" or not names.isdisjoint({b"forwarded", b"x-forwarded-for"})


class BehindProxy:
    """Takes a local proxy's word for each visitor's address and scheme, so that limits and links are the visitor's."""

    def __init__(self, app: ASGIApp) -> None:
        from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware  # a phone has no uvicorn

        self._app = ProxyHeadersMiddleware(app, ["127.0.0.1", "::1"])  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_securely(message: Message) -> None:
            if message["type"] == "http.response.start" and scope["scheme"] == "https":
                message["headers"] = [
                    (name, value + b"; Secure" * (name == b"set-cookie")) for name, value in message["headers"]
                ]
            await send(message)

        await self._app(scope, receive, send_securely)  # type: ignore[arg-type]
