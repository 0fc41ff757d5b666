"""Home, the draw, and starting a game from it."""

import secrets
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Form
from pydantic import BaseModel, Field
from starlette.datastructures import QueryParams
from starlette.responses import Response

from moderati.engine.table import Side, opponent
from moderati.errors import ModeratiError
from moderati.games.drafts import chosen_force
from moderati.games.game import Game
from moderati.games.new_game import GameOptions, new_game
from moderati.games.redraws import FACE_UP, redrawn, with_ban
from moderati.render.handout import handout_for
from moderati.scenarios.briefing import LAYOUTS, Briefing
from moderati.scenarios.clash.detachments import CLASH
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from moderati.ui.mission import Belongings, Draw, home_page, mission_page
from moderati.web.context import Context, RequestContext, html, see_other
from moderati.web.draws import draw_in
from moderati.web.errors import status_of
from moderati.web.routes.house_rules import saved_house_rules
from moderati.web.starting import start

router = APIRouter()

_AT_A_TABLE = ("phones", "one-phone", "cardboard")
_BY_LINK = ("phones", "friend")
_REMEMBERED = {"way", "bot", "side", "own", "rival", "player"}

Short = Annotated[str, Field(max_length=200)]


class Start(BaseModel):
    way: Literal["phones", "one-phone", "cardboard", "bot", "one-screen", "friend"] = "phones"
    bot: Short = "standard"
    side: Side = "blue"
    own: Short = ""
    rival: Short = ""
    player: Short = ""
    opponent: Short = ""
    rating: Annotated[int, Field(ge=250, le=6000)] | Literal[""] = ""
    seed: Annotated[int, Field(ge=0, lt=2**64)] | Literal[""] = ""
    action_id: Short = ""


def _page(
    context: RequestContext, drawn: Draw, error: ModeratiError | None = None, form: Start | None = None
) -> Response:
    if drawn.briefing.mission == CLASH:
        return see_other("/clash")
    last: dict[str, str] = next((item.body for item in context.saved_items("choices").items()), {})
    last |= {"own": drawn.force} if drawn.force else {}
    saved = Belongings(
        forces=context.saved_items("force").items(),
        house_rules=context.saved_items("house rules").items(),
        choices=form.model_dump(include=_REMEMBERED) if form else last,
    )
    if all(item.id != drawn.rules for item in saved.house_rules):
        drawn = replace(drawn, rules="")  # the address came from another browser
    page = mission_page(drawn, saved_house_rules(context, drawn.rules), saved, str(error or ""))
    return html(page, status_of(error) if error else 200)


def _home(context: RequestContext, code: str = "", error: str = "") -> Response:
    games = context.manager.store.held_by(context.browser)
    return html(home_page(games, code=code, error=error), 422 if error else 200)


@router.get("/")
def home(context: Context) -> Response:
    return _home(context)


@router.get("/draw")
def change_draw(context: Context) -> Response:
    """With no code, a new draw; with one, that draw as the other parameters change it."""
    query = context.request.query_params
    cards = {kind: query[kind] for kind in FACE_UP if kind in query}
    if "code" not in query:
        fresh = draw(mission=query.get("mission"), secret=True, **cards)  # type: ignore[arg-type]
        return see_other(replace(draw_in(query, fresh), locked=[kind for kind in cards if cards[kind]]).address())
    drawn = draw_in(query)
    locked = [kind for kind in FACE_UP if (kind in drawn.locked) != (kind == query.get("toggle"))]
    try:
        briefing = _changed(replace(drawn.briefing, **cards), query, locked)  # type: ignore[arg-type]
    except ModeratiError as error:
        return _page(context, drawn, error)
    return see_other(replace(drawn, briefing=briefing, locked=locked).address())


def _changed(briefing: Briefing, query: QueryParams, locked: list[str]) -> Briefing:
    if "again" in query:
        kinds = [] if briefing.mission else [kind for kind in FACE_UP if kind not in locked]
        return replace(
            redrawn(briefing, kinds), layout=(briefing.layout + 1 + secrets.randbelow(LAYOUTS - 1)) % LAYOUTS
        )
    if "redraw" in query:
        return redrawn(briefing, [query["redraw"]])
    if "ban" in query:
        return with_ban(briefing, query["ban"])
    if "unban" in query:
        return replace(briefing, bans=tuple(card for card in briefing.bans if card != query["unban"]))
    if "agreeing" in query:
        rounds = query.get("rounds", "")[:3]
        length = int(rounds) if rounds.isascii() and rounds.isdigit() else 0
        return replace(briefing, options=tuple(query.getlist("option")), rounds=length or None)
    return replace(briefing, hands=None) if "deal" in query else briefing


@router.get("/mission")
def mission(context: Context, code: str = "") -> Response:
    try:
        drawn = draw_in(context.request.query_params)
    except ModeratiError as error:
        return _home(context, code[:60], str(error))
    return _page(context, drawn)


@router.get("/mission.pdf")
def mission_pdf(context: Context, paper: Literal["a4", "letter"] = "a4") -> Response:
    from moderati.render.pdf import to_pdf  # ReportLab is slow to load
    from moderati.render.sheet import mission_sheet

    drawn = draw_in(context.request.query_params)
    handout = handout_for(drawn.briefing, house_rules=saved_house_rules(context, drawn.rules))
    headers = {"Content-Disposition": f'inline; filename="mission-{to_code(drawn.briefing)}.pdf"'}
    return Response(to_pdf(mission_sheet(handout, paper)), media_type="application/pdf", headers=headers)


@router.post("/games")
def start_game(context: Context, form: Annotated[Start, Form()]) -> Response:
    drawn, side, other = draw_in(context.request.query_params), form.side, opponent(form.side)

    def make(game_id: str) -> Game:
        picked = {side: form.own, other: form.rival}
        opening = GameOptions(
            mode="table" if form.way in _AT_A_TABLE else "screen",
            briefing=drawn.briefing,
            forces={
                owner: chosen_force(context.saved_items("force"), force) for owner, force in picked.items() if force
            },
            rating=form.rating or None,
            bots={other: form.bot} if form.way == "bot" else {},
            players={side: form.player, other: form.opponent},
            seed=None if form.seed == "" else form.seed,
            house_rules=saved_house_rules(context, drawn.rules),
            own_deck=drawn.own_deck,
        )
        game = new_game(game_id, opening)
        game.seats[other].cardboard = form.way == "cardboard"
        context.saved_items("choices").put("start", "", form.model_dump(include=_REMEMBERED))
        return game

    own = [side, other] if form.way in ("one-phone", "cardboard", "one-screen") else [side]
    # Going back and choosing otherwise is another game, though the form's id is the same.
    action_id = form.action_id and f"{form.model_dump_json()} {drawn.address()}"
    try:
        return start(context, action_id, make, own=own, then="/invite" if form.way in _BY_LINK else "")
    except ModeratiError as error:
        return _page(context, drawn, error, form)
