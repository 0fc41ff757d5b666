"""The draw, and starting a game from it."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Form
from pydantic import BaseModel, Field
from starlette.responses import Response

from moderati.engine.table import Side
from moderati.errors import ModeratiError
from moderati.games import missions
from moderati.games.game import Game
from moderati.games.house_rules import KIND, remember_use, rules_choices
from moderati.games.missions import Draw, StartChoices, Way
from moderati.scenarios.clash.detachments import CLASH
from moderati.scenarios.code import to_code
from moderati.ui.mission import Belongings, mission_page, mission_pdf
from moderati.web.context import Context, RequestContext, html, see_other
from moderati.web.draws import checked_draw, draw_in
from moderati.web.errors import status_of
from moderati.web.routes.home import home_reply
from moderati.web.starting import start

router = APIRouter()

Short = Annotated[str, Field(max_length=200)]
Rating = Annotated[int, Field(ge=250, le=6000)] | Literal[""]


class Start(BaseModel):
    way: Way = "phones"
    bot: Short = "standard"
    side: Side = "blue"
    own: Short = ""
    rival: Short = ""
    player: Short = ""
    opponent: Short = ""
    rating: Rating = ""
    seed: Annotated[int, Field(ge=0, lt=2**64)] | Literal[""] = ""
    action_id: Short = ""

    def choices(self) -> StartChoices:
        return StartChoices(**self.model_dump(exclude={"action_id"}, exclude_defaults=True))


def _page(
    context: RequestContext, drawn: Draw, error: ModeratiError | None = None, typed: StartChoices | None = None
) -> Response:
    if drawn.briefing.mission == CLASH:
        return see_other(f"/clash?game=titanicus&rules={drawn.rules}" if drawn.rules else "/clash")
    saved = Belongings(
        forces=context.saved_items("force").items(),
        house_rules=rules_choices(context.saved_items(KIND), drawn.rules),
        choices=typed.remembered if typed else missions.first_choices(context.saved_items("choices"), drawn),
    )
    return html(mission_page(drawn, saved, context.origin, str(error or "")), status_of(error) if error else 200)


@router.get("/draw")
def change_draw(context: Context) -> Response:
    """With no code, a new draw; with one, that draw as the other parameters change it."""
    query = context.request.query_params
    if "code" not in query:
        return see_other(missions.new_draw(query.multi_items()).address())
    drawn = checked_draw(context)
    try:
        return see_other(missions.changed_draw(drawn, query.multi_items()).address())
    except ModeratiError as error:
        return _page(context, drawn, error)


@router.get("/mission")
def mission(context: Context, code: str = "") -> Response:
    try:
        drawn = draw_in(context.request.query_params)
    except ModeratiError as error:
        return home_reply(context, code[:60], str(error))
    try:
        packed = missions.with_rules_packed(drawn, context.saved_items(KIND))
    except ModeratiError as error:
        return _page(context, replace(drawn, rules=""), ModeratiError(f"{error} The mission is shown without them."))
    return _page(context, drawn) if packed == drawn else see_other(packed.address())


@router.get("/mission.pdf")
def print_mission(context: Context, paper: Literal["a4", "letter"] = "a4") -> Response:
    drawn = checked_draw(context)
    sheet = mission_pdf(drawn.briefing, drawn.house_rules, paper)
    headers = {"Content-Disposition": f'inline; filename="mission-{to_code(drawn.briefing)}.pdf"'}
    return Response(sheet, media_type="application/pdf", headers=headers)


@router.post("/games")
def start_game(context: Context, form: Annotated[Start, Form()]) -> Response:
    drawn, choices = checked_draw(context), form.choices()

    def make(game_id: str) -> Game:
        game = missions.game_from(game_id, drawn, choices, context.saved_items("force"))
        missions.remember_choices(context.saved_items("choices"), choices)
        remember_use(context.saved_items("choices"), drawn.rules)
        return game

    # Going back and choosing otherwise is another game, though the form's id is the same.
    action_id = form.action_id and f"{form.model_dump_json()} {drawn.address()}"
    try:
        return start(context, action_id, make, own=choices.seats, then="/invite" if choices.invites else "")
    except ModeratiError as error:
        return _page(context, drawn, error, choices)
