"""Sharing the server on the local network, and the host's say on lost phones."""

from fastapi import APIRouter
from starlette.responses import Response

from moderati.games import joining
from moderati.games.errors import NotYoursError
from moderati.ui.templating import render
from moderati.web.context import Field, Visit, Visitor, back_to, html

router = APIRouter(prefix="/share")

_MOST_LISTED = 32


def _knocked(visit: Visit) -> list[tuple[str, str, list[tuple[str, str]]]]:
    found = []
    for summary in visit.hall.store.knocked_at() if visit.is_host else ():
        with visit.hall.reading(summary.id) as game:
            found.append((game.id, summary.title, joining.knocks_at(game)))
    return found


@router.get("")
def page(visit: Visitor) -> Response:
    return html(
        render(
            "share.html",
            unshared=visit.may_share,
            origin=visit.origin,
            others=visit.site.sharing.origins[1:] if visit.is_host else [],
            is_host=visit.is_host,
            knocked=_knocked(visit),
            events="/share/events" if visit.is_host else "",
        )
    )


@router.post("")
def share(visit: Visitor, back: Field = "") -> Response:
    if not visit.is_host:
        raise NotYoursError("Only someone at the server's own computer can share it.")
    if start := visit.site.sharing.start:
        start()
    return back_to(back, "/share")


@router.get("/lost")
def lost(visit: Visitor) -> Response:
    """A phone forgets its games when it is lost, and also when this computer's address changes."""
    if not visit.is_host:
        raise NotYoursError("Ask the host, or your opponent, for the link to your game.")
    page = render(
        "lost.html",
        games=visit.hall.store.under_way(_MOST_LISTED),
        origin=visit.origin,
        unshared=visit.may_share,
        knocked=_knocked(visit),
        events="/share/events",
    )
    return html(page)


@router.get("/events")
def events(visit: Visitor) -> Response:
    return visit.stream(["knocks"], lambda: hash(repr(_knocked(visit))) % 2**32)
