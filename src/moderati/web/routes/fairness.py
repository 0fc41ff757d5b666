"""How fair is this? Bots play a mission in the background, and its page follows along."""

import threading

from fastapi import APIRouter
from starlette.responses import Response

from moderati.errors import ModeratiError
from moderati.games.drafts import chosen_force
from moderati.lab.desk import Desk, DeskFullError
from moderati.lab.job import Job
from moderati.scenarios.code import to_code
from moderati.ui.fairness import fairness_page
from moderati.web.context import Visit, Visitor, html
from moderati.web.draws import draw_in
from moderati.web.problems import status_of
from moderati.web.routes.house_rules import saved_house_rules

router = APIRouter(prefix="/fairness")

_TOO_MANY_REQUESTS = 429
_opening = threading.Lock()


def _desk(visit: Visit) -> Desk:
    """A server has one, from the first time that it is asked."""
    state = visit.request.app.state
    with _opening:
        if not hasattr(state, "desk"):
            state.desk = Desk(visit.site.streams.announce)
    desk: Desk = state.desk
    return desk


@router.get("")
def fairness(visit: Visitor, blue: str = "", green: str = "") -> Response:
    draw, desk, shelf = draw_in(visit.request.query_params), _desk(visit), visit.shelf("force")
    chosen = {"blue": blue, "green": green}
    ticket, error, status = None, "", 200
    try:
        job = Job(
            code=to_code(draw.briefing),
            blue=chosen_force(shelf, blue) if blue else None,
            green=chosen_force(shelf, green) if green else None,
            house_rules=saved_house_rules(visit, draw.rules),
        )
        if not desk.find(job.fingerprint):
            visit.spend("games")
        ticket = desk.ask(job)
    except ModeratiError as refusal:
        error, status = str(refusal), _TOO_MANY_REQUESTS if isinstance(refusal, DeskFullError) else status_of(refusal)
    return html(fairness_page(draw, chosen, shelf.items(), ticket, desk.bounds.games, error), status)


@router.get("/events")
def events(visit: Visitor, job: str = "") -> Response:
    desk = _desk(visit)

    def version() -> int:
        if ticket := desk.find(job):
            return ticket.version
        raise ModeratiError("That mission is not being tried.")

    return visit.stream([job], version)
