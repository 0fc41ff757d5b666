"""A browser's games: the list, each one's menu, review and exports, and importing one."""

import json
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import Response

from moderati.errors import ModeratiError
from moderati.games import exports, past_games
from moderati.games.storage.manager import MOST_GAMES
from moderati.ui.past_games import briefing_page, first_page, games_page, menu_page, report_page, review_page, try_pages
from moderati.web.context import Context, FormText, RequestContext, download, html, see_other
from moderati.web.errors import status_of
from moderati.web.starting import start
from moderati.web.uploads import Upload, given

router = APIRouter()

PageNumber = Annotated[int, Query(ge=1, le=MOST_GAMES)]


def _listing(context: RequestContext, error: str = "", under_way: int = 1, finished: int = 1) -> str:
    games = partial(past_games.game_list, context.manager.store, context.browser)
    warning = error or context.manager.database.warning
    return games_page(games(finished=False, page=under_way), games(finished=True, page=finished), warning)


@router.get("/games")
def listing(context: Context, under_way: PageNumber = 1, finished: PageNumber = 1) -> Response:
    return html(_listing(context, "", under_way, finished))


@router.post("/import")
def import_game(context: Context, file: Upload = None, action_id: FormText = "") -> Response:
    try:
        data, place = given(context, file, "", "The save")
        make = partial(exports.import_file, data=data, place=place, try_pages=try_pages)
        return start(context, action_id and f"{action_id} {place} {len(data)}", make, own=None, then=first_page)
    except ModeratiError as error:
        return html(_listing(context, str(error)), status_of(error))


@router.get("/games/{game_id}/menu")
def menu(context: Context, game_id: str) -> Response:
    with context.seat(game_id) as (game, viewer):
        return html(menu_page(game, viewer, context.origin, unshared=context.may_share))


@router.get("/games/{game_id}/briefing")
def briefing(context: Context, game_id: str) -> Response:
    with context.seat(game_id) as (game, viewer):
        page = briefing_page(game, viewer)
        return html(page) if page else see_other(f"/games/{game_id}/menu")


@router.get("/games/{game_id}/review")
def review(context: Context, game_id: str) -> Response:
    with context.seat(game_id) as (game, viewer):
        return html(review_page(game, viewer))


@router.get("/games/{game_id}/view.json")
def own_export(context: Context, game_id: str) -> Response:
    with context.seat(game_id) as (game, viewer):
        name = f"{game.record.title} {viewer.seat}.json"
        return download(json.dumps(exports.own_export(game, viewer), indent=1), name, "application/json")


@router.get("/games/{game_id}/save.json")
def full_save(context: Context, game_id: str) -> Response:
    with context.seat(game_id) as (game, _):
        text = json.dumps(exports.full_save(game), separators=(",", ":"))
        return download(text, f"{game.record.title}.json", "application/json")


@router.get("/games/{game_id}/report.html")
def report(context: Context, game_id: str) -> Response:
    with context.seat(game_id) as (game, _):
        past_games.check_over(game)
        return download(report_page(game), f"{game.record.title}.html", "text/html")


@router.post("/games/{game_id}/leave")
def leave(context: Context, game_id: str) -> Response:
    with context.seat(game_id) as (game, viewer):
        past_games.leave(context.manager, game, viewer)
    return see_other("/games")
