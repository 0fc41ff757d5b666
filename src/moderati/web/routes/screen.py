"""Play on screen: sketches of an answer, the show, the replay viewer, the summary, and the quick ways to start."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Form, Query
from starlette.responses import Response

from moderati.errors import IllegalAnswerError
from moderati.games.arguments import argument
from moderati.games.screen.guide import guided_game
from moderati.games.screen.mode import own_ask
from moderati.games.screen.quick import quick_game
from moderati.games.screen.sketch import Gesture, read
from moderati.games.screen.tools import tool_for
from moderati.ui.screen.quick import quick_page
from moderati.ui.screen.replay import replay_page
from moderati.ui.screen.show import script
from moderati.ui.screen.sketches import sketch_view
from moderati.ui.screen.summary import picture_of
from moderati.web.context import Context, as_json, download, html
from moderati.web.starting import start

router = APIRouter()


@router.post("/games/{game_id}/sketch")
def sketch(context: Context, game_id: str, args: Annotated[dict[str, Any], Body()]) -> Response:
    """What a `gesture` makes of a `draft` of the answer to an `ask`. It changes nothing."""
    with context.seat(game_id) as (game, viewer):
        ask = own_ask(game, viewer, argument(args, "ask", str))
        tool = tool_for(game, ask) if game.battle.state.table.on_screen else None
        if tool is None:
            raise IllegalAnswerError("That question is not answered on the map.")
        gesture, quick = read(args.get("gesture", {}), Gesture, "gesture"), argument(args, "quick", bool, False)
        return as_json(sketch_view(game, viewer, ask, tool, args.get("draft"), gesture, quick=quick))


@router.get("/games/{game_id}/show")
def show(context: Context, game_id: str, since: Annotated[int, Query(ge=0)] = 0, opening: bool = False) -> Response:
    """What has happened after the first `since` public events, for a page to play out."""
    with context.seat(game_id) as (game, viewer):
        return as_json(script(game, viewer, since, opening=opening))


@router.get("/games/{game_id}/replay")
def replay(context: Context, game_id: str) -> Response:
    with context.seat(game_id) as (game, viewer):
        return html(replay_page(game, viewer, context.request.query_params))


@router.get("/games/{game_id}/summary.svg")
def summary(context: Context, game_id: str) -> Response:
    """A finished battle as one picture: the map, the result, the best Titan and the turning points."""
    with context.seat(game_id) as (game, viewer):
        return download(picture_of(game, viewer), "battle.svg", "image/svg+xml")


@router.get("/quick")
def choose_quick() -> Response:
    return html(quick_page())


@router.post("/quick")
def quick(context: Context, force: Annotated[str, Form()] = "", action_id: Annotated[str, Form()] = "") -> Response:
    return start(context, action_id, lambda game_id: quick_game(game_id, force), own=["blue"])


@router.post("/guided")
def guided(context: Context, action_id: Annotated[str, Form()] = "") -> Response:
    return start(context, action_id, guided_game, own=["blue"])
