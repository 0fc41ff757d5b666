"""A force, a mission or house rules as a link and a QR code. The link holds all of it."""

from fastapi import APIRouter
from starlette.responses import Response

from moderati.errors import ModeratiError
from moderati.games import force_links
from moderati.games.drafts import draft_on
from moderati.games.house_rules import KIND, one_saved
from moderati.games.missions import Draw
from moderati.rosters import write_toml
from moderati.scenarios.code import to_code
from moderati.ui.templating import render
from moderati.web.context import Context, RequestContext, html
from moderati.web.draws import checked_draw

router = APIRouter(prefix="/links")


def _page(context: RequestContext, name: str, address: str, *, secrets: bool = False) -> Response:
    link = context.origin + address
    return html(render("links/send.html", name=name, address=link, unshared=context.may_share, secrets=secrets))


@router.get("/mission")
def send_mission(context: Context) -> Response:
    drawn = checked_draw(context)
    return _page(
        context, f"Mission {to_code(drawn.briefing)}", Draw(briefing=drawn.briefing, rules=drawn.rules).address()
    )


@router.get("/house-rules/{rules_id}")
def send_house_rules(context: Context, rules_id: str) -> Response:
    saved = one_saved(context.saved_items(KIND), rules_id)
    if not saved.link:
        raise ModeratiError("These house rules change nothing, so there is nothing to send.")
    return _page(context, saved.rules.name, f"/house-rules/new?rules={saved.link}")


@router.get("/forces/{draft_id}")
def send_force(context: Context, draft_id: str) -> Response:
    force = draft_on(context.saved_items("force"), draft_id).force()
    address = f"/links/force?list={force_links.to_link(force)}"
    return _page(context, force.name, address, secrets=force != force.without_stratagems())


@router.get("/force")
def receive_force(list: str = "") -> Response:
    """Only its form saves it, so a chat app's preview of the link does not."""
    force = force_links.from_link(list)
    return html(render("links/force.html", force=force, text=write_toml(force)))
