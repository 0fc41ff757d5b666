"""Sharing the server on the local network, and the host's say on lost phones."""

from fastapi import APIRouter
from starlette.responses import Response

from moderati.games import joining
from moderati.games.errors import NotYoursError
from moderati.ui.templating import render
from moderati.web.context import Context, FormText, RequestContext, back_to, html

router = APIRouter(prefix="/share")

_MOST_LISTED = 32


def _rejoining(context: RequestContext) -> list[tuple[str, str, list[tuple[str, str]]]]:
    found = []
    for summary in context.manager.store.with_rejoin_requests() if context.is_host else ():
        with context.manager.reading(summary.id) as game:
            found.append((game.id, summary.title, joining.rejoin_requests(game)))
    return found


@router.get("")
def page(context: Context) -> Response:
    return html(
        render(
            "share.html",
            unshared=context.may_share,
            origin=context.origin,
            others=context.site.sharing.origins[1:] if context.is_host else [],
            is_host=context.is_host,
            rejoining=_rejoining(context),
            events="/share/events" if context.is_host else "",
        )
    )


@router.post("")
def share(context: Context, back: FormText = "") -> Response:
    if not context.is_host:
        raise NotYoursError("Only someone at the server's own computer can share it.")
    if start := context.site.sharing.start:
        start()
    return back_to(back, "/share")


@router.get("/lost")
def lost(context: Context) -> Response:
    """A phone forgets its games when it is lost, and also when this computer's address changes."""
    if not context.is_host:
        raise NotYoursError("Ask the host, or your opponent, for the link to your game.")
    page = render(
        "lost.html",
        games=context.manager.store.under_way(_MOST_LISTED),
        origin=context.origin,
        unshared=context.may_share,
        rejoining=_rejoining(context),
        events="/share/events",
    )
    return html(page)


@router.get("/events")
def events(context: Context) -> Response:
    return context.stream(["rejoin requests"], lambda: hash(repr(_rejoining(context))) % 2**32)
