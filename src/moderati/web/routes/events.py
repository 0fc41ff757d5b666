"""One mission dealt to several tables."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from moderati.errors import ModeratiError
from moderati.games.house_rules import KIND, link_for, rules_choices
from moderati.games.missions import read_draw
from moderati.games.new_game import GameOptions
from moderati.games.seats import tidy_name
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from moderati.scenarios.house_rules.links import from_link
from moderati.scenarios.house_rules.wording import describe_for
from moderati.tournaments import events
from moderati.ui.templating import render
from moderati.web.context import Context, FormText, RequestContext, download, html, see_other

router = APIRouter(prefix="/events")


def _listing(context: RequestContext, code: str, link: str, name: str = "", tables: int = 4, error: str = "") -> str:
    return render(
        "events.html",
        saved=context.saved_items("event").items(),
        code=code[:60],
        name=name,
        tables=tables,
        rules=link,
        rules_choices=rules_choices(context.saved_items(KIND), link),
        most=events.MOST_TABLES,
        error=error,
    )


@router.get("")
def listing(context: Context, code: str = "", rules: str = "") -> Response:
    return html(_listing(context, code, link_for(context.saved_items(KIND), rules)))


@router.post("")
def deal(
    context: Context,
    tables: Annotated[int, Form(ge=1, le=events.MOST_TABLES)],
    name: FormText = "",
    code: FormText = "",
    rules: Annotated[str, Form()] = "",
    action_id: FormText = "",
) -> Response:
    link = link_for(context.saved_items(KIND), rules)
    saved, event_id = context.saved_items("event"), context.new_id(action_id, name, code, str(tables), link)
    if all(item.id != event_id for item in saved.items()):
        try:
            briefing = draw(code=code.strip() or None, secret=True)
        except ModeratiError as error:
            return html(_listing(context, code, link, name, tables, str(error)), 422)
        opening = GameOptions(mode="table", briefing=briefing, house_rules=from_link(link))
        context.spend("games", tables)
        games = events.deal_tables(context.manager, event_id, context.browser, opening, tables)
        saved.put(event_id, tidy_name(name) or "An event", {"code": to_code(briefing), "games": games, "rules": link})
    return see_other(f"/events/{event_id}")


@router.get("/{event_id}")
def board(context: Context, event_id: str) -> Response:
    event, here = context.saved_items("event").get(event_id), f"/events/{event_id}"
    drawn = read_draw([("code", event.body["code"]), ("rules", event.body.get("rules", ""))])
    page = render(
        "event.html",
        draw=drawn,
        changes=describe_for(drawn.house_rules, drawn.briefing),
        event=event,
        tables=events.standings(context.manager, event.body["games"]),
        here=here,
        events=f"{here}/events",
        origin=context.origin,
        unshared=context.may_share,
    )
    return html(page)


@router.get("/{event_id}/events")
def changes(context: Context, event_id: str) -> Response:
    games = context.saved_items("event").get(event_id).body["games"]
    return context.stream(games, lambda: sum(table.version for table in events.standings(context.manager, games)))


@router.get("/{event_id}/results.csv")
def results(context: Context, event_id: str) -> Response:
    event = context.saved_items("event").get(event_id)
    text = events.results_csv(events.standings(context.manager, event.body["games"]))
    return download(text, f"{event.name}.csv", "text/csv")


@router.post("/{event_id}/delete")
def delete(context: Context, event_id: str) -> Response:
    saved = context.saved_items("event")
    for event in saved.items():
        if event.id == event_id:
            events.disband(context.manager, event.body["games"])
            saved.remove(event_id)
    return see_other("/events")
