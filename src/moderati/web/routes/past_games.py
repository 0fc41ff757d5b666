"""A browser's games: the list, each one's menu, review and exports, and importing one."""

import json
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import Response

from moderati.errors import ModeratiError
from moderati.games import exports, joining
from moderati.games.errors import NotYoursError
from moderati.games.game import Game
from moderati.games.new_game import house_rules_of
from moderati.games.past_games import game_list
from moderati.games.storage.manager import MOST_GAMES
from moderati.inputs import files
from moderati.render.handout import handout_for
from moderati.scenarios import reference
from moderati.scenarios.clash.detachments import is_clash
from moderati.scenarios.start import briefing_of
from moderati.ui.in_game import render_game
from moderati.ui.mission import briefing_values
from moderati.ui.past_games import report_page, review_page, try_pages
from moderati.ui.templating import render
from moderati.web.context import Context, FormText, RequestContext, download, html, see_other
from moderati.web.errors import status_of
from moderati.web.starting import start
from moderati.web.uploads import Upload, given

router = APIRouter()


PageNumber = Annotated[int, Query(ge=1, le=MOST_GAMES)]


def _listing(context: RequestContext, error: str = "", under_way: int = 1, finished: int = 1) -> str:
    store = context.manager.store
    return render(
        "games.html",
        under_way=game_list(store, context.browser, finished=False, page=under_way),
        finished=game_list(store, context.browser, finished=True, page=finished),
        error=error or context.manager.database.warning,
    )


@router.get("/games")
def listing(context: Context, under_way: PageNumber = 1, finished: PageNumber = 1) -> Response:
    return html(_listing(context, "", under_way, finished))


def _first_page(game: Game) -> str:
    return "" if not game.over else "/replay" if game.mode.name == "screen" else "/review"


@router.post("/import")
def import_game(context: Context, file: Upload = None, action_id: FormText = "") -> Response:
    try:
        data, place = given(context, file, "", "The save")
        document = files.parse_json(files.decode(data), place)
        once = action_id and f"{action_id} {place} {len(data)}"
        return start(
            context,
            once,
            lambda game_id: exports.import_game(game_id, document, place, try_pages),
            own=None,
            then=_first_page,
        )
    except ModeratiError as error:
        return html(_listing(context, str(error)), status_of(error))


@router.get("/games/{game_id}/menu")
def menu(context: Context, game_id: str) -> Response:
    with context.seat(game_id) as (game, viewer):
        page = render_game(
            "menu.html",
            game,
            viewer,
            origin=context.origin,
            unshared=context.may_share,
            missing=exports.yet_to_agree(game),
            clash=is_clash(game.battle.state),
            briefed=briefing_of(game.battle.state) is not None,
        )
        return html(page)


@router.get("/games/{game_id}/briefing")
def briefing(context: Context, game_id: str) -> Response:
    with context.seat(game_id) as (game, viewer):
        state = game.view(viewer).state
        if (briefed := briefing_of(state)) is None:
            return see_other(f"/games/{game_id}/menu")
        in_play = [(reference.entry(each.id), each.side) for each in state.effects]
        cards = [(entry, side) for entry, side in in_play if entry.kind in reference.KINDS]
        values = briefing_values(handout_for(briefed, house_rules=house_rules_of(game)))
        return html(render_game("game_briefing.html", game, viewer, cards=cards, kinds=reference.KINDS, **values))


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
        if not game.over:
            raise NotYoursError("The report is written once the battle is over.")
        return download(report_page(game), f"{game.record.title}.html", "text/html")


@router.post("/games/{game_id}/leave")
def leave(context: Context, game_id: str) -> Response:
    with context.seat(game_id) as (game, viewer):
        if len(game.record.keys) == 1 and not game.record.host:
            context.manager.delete(game_id)
        else:
            with context.manager.changing(game_id):
                joining.leave(game, viewer)
    return see_other("/games")
