"""The organiser's pages."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from moderati.games.opening import Opening
from moderati.games.seats import tidy_name
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from moderati.tournaments import events
from moderati.ui.templating import render
from moderati.web.context import Field, Visitor, download, html, see_other
from moderati.web.routes.house_rules import saved_house_rules

router = APIRouter(prefix="/events")


@router.get("")
def listing(visit: Visitor, code: str = "", rules: str = "") -> Response:
    saved = visit.shelf("event").items()
    return html(render("events.html", saved=saved, code=code[:60], rules=rules[:40], most=events.MOST_TABLES))


@router.post("")
def deal(
    visit: Visitor,
    tables: Annotated[int, Form(ge=1, le=events.MOST_TABLES)],
    name: Field = "",
    code: Field = "",
    rules: Field = "",
    action_id: Field = "",
) -> Response:
    shelf, event_id = visit.shelf("event"), visit.new_id(action_id, name, code, str(tables))
    if all(item.id != event_id for item in shelf.items()):
        briefing = draw(code=code.strip() or None, secret=True)
        opening = Opening(mode="table", briefing=briefing, house_rules=saved_house_rules(visit, rules))
        visit.spend("games", tables)
        games = events.deal_tables(visit.hall, event_id, visit.browser, opening, tables)
        shelf.put(event_id, tidy_name(name) or "An event", {"code": to_code(briefing), "games": games})
    return see_other(f"/events/{event_id}")


@router.get("/{event_id}")
def board(visit: Visitor, event_id: str) -> Response:
    event, here = visit.shelf("event").get(event_id), f"/events/{event_id}"
    page = render(
        "event.html",
        event=event,
        tables=events.standings(visit.hall, event.body["games"]),
        here=here,
        events=f"{here}/events",
        origin=visit.origin,
        unshared=visit.may_share,
    )
    return html(page)


@router.get("/{event_id}/events")
def changes(visit: Visitor, event_id: str) -> Response:
    games = visit.shelf("event").get(event_id).body["games"]
    return visit.stream(games, lambda: sum(table.version for table in events.standings(visit.hall, games)))


@router.get("/{event_id}/results.csv")
def results(visit: Visitor, event_id: str) -> Response:
    event = visit.shelf("event").get(event_id)
    text = events.results_csv(events.standings(visit.hall, event.body["games"]))
    return download(text, f"{event.name}.csv", "text/csv")


@router.post("/{event_id}/delete")
def delete(visit: Visitor, event_id: str) -> Response:
    shelf = visit.shelf("event")
    for event in shelf.items():
        if event.id == event_id:
            events.disband(visit.hall, event.body["games"])
            shelf.remove(event_id)
    return see_other("/events")
