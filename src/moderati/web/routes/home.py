"""Home."""

from fastapi import APIRouter
from starlette.responses import Response

from moderati.ui.home import home_page, playable
from moderati.web.context import Context, RequestContext, html

router = APIRouter()


def home_reply(context: RequestContext, code: str = "", error: str = "") -> Response:
    games = context.manager.store.held_by(context.browser, finished=False, most=3)
    offered = getattr(context.request.app.state, "playable", None) or playable()  # a phone's is listed beforehand
    page = home_page(games, offered, code=code, error=error or context.manager.database.warning)
    return html(page, 422 if error else 200)


@router.get("/")
def home(context: Context) -> Response:
    return home_reply(context)
