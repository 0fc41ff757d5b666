"""A seat's page, its taps and its stream."""

from typing import Annotated, Any

from fastapi import APIRouter, Body
from starlette.responses import Response

from moderati.games.errors import NoSuchGameError
from moderati.ui.in_game import game_page
from moderati.web.context import Visitor, as_json, html, see_other

router = APIRouter(prefix="/games/{game_id}")


@router.get("")
def page(visit: Visitor, game_id: str) -> Response:
    try:
        with visit.seat(game_id) as (game, viewer):
            return html(game_page(game, viewer, visit.request.query_params))
    except NoSuchGameError:
        if visit.hall.store.has(game_id):
            return see_other(f"/games/{game_id}/rejoin")
        raise


@router.post("/actions/{name}")
def act(visit: Visitor, game_id: str, name: str, args: Annotated[dict[str, Any], Body()]) -> Response:
    with visit.seat(game_id) as (game, viewer):
        visit.hall.act(game, viewer, name, args)
        return as_json({"version": game.version})


@router.get("/events")
def events(visit: Visitor, game_id: str) -> Response:
    def version() -> int:
        with visit.seat(game_id) as (game, _):
            return game.version

    return visit.stream([game_id], version)
