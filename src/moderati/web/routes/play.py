"""A seat's page, its taps and its stream."""

from typing import Annotated, Any

from fastapi import APIRouter, Body
from starlette.datastructures import QueryParams
from starlette.responses import Response

from moderati.games.errors import NoSuchGameError
from moderati.ui.game_pages import game_page
from moderati.web.context import Context, as_json, html, see_other

router = APIRouter(prefix="/games/{game_id}")


@router.get("")
def page(context: Context, game_id: str) -> Response:
    try:
        with context.seat(game_id) as (game, viewer):
            return html(game_page(game, viewer, context.request.query_params))
    except NoSuchGameError:
        if context.manager.store.has(game_id):
            return see_other(f"/games/{game_id}/rejoin")
        raise


@router.post("/actions/{name}")
def act(context: Context, game_id: str, name: str, args: Annotated[dict[str, Any], Body()]) -> Response:
    """With `page`, the query of the page that is open, the reply holds that page as it now is."""
    query = args.pop("page", None)
    with context.seat(game_id) as (game, viewer):
        context.manager.act(game, viewer, name, args)
        reply: dict[str, Any] = {"version": game.version}
        # The action may have given this device another seat, or taken its last.
        if isinstance(query, str) and (now := game.viewer(viewer.key)):
            reply["page"] = game_page(game, now, QueryParams(query.removeprefix("?")))
        return as_json(reply)


@router.get("/events")
def events(context: Context, game_id: str) -> Response:
    def version() -> int:
        with context.seat(game_id) as (game, _):
            return game.version

    return context.stream([game_id], version)
