"""How fair is this? Bots play a mission in the background, and its page follows along."""

import threading

from fastapi import APIRouter
from starlette.responses import Response

from moderati.errors import ModeratiError
from moderati.games.drafts import chosen_force
from moderati.lab.job import Job
from moderati.lab.queue import DeskFullError, JobQueue
from moderati.scenarios.code import to_code
from moderati.ui.fairness import fairness_page
from moderati.web.context import Context, FormText, RequestContext, html, see_other
from moderati.web.draws import checked_draw
from moderati.web.errors import status_of

router = APIRouter(prefix="/fairness")

_TOO_MANY_REQUESTS = 429
_opening = threading.Lock()


def _queue(context: RequestContext) -> JobQueue:
    """A server has one, from the first time that it is asked. A phone gives its own kind as `new_queue`."""
    state = context.request.app.state
    with _opening:
        if not hasattr(state, "queue"):
            state.queue = getattr(state, "new_queue", JobQueue)(context.site.streams.announce)
    queue: JobQueue = state.queue
    return queue


@router.get("")
def fairness(context: Context, blue: str = "", green: str = "") -> Response:
    draw, queue, saved = checked_draw(context), _queue(context), context.saved_items("force")
    chosen = {"blue": blue, "green": green}
    queued, error, status = None, "", 200
    try:
        job = Job(
            code=to_code(draw.briefing),
            blue=chosen_force(saved, blue) if blue else None,
            green=chosen_force(saved, green) if green else None,
            house_rules=draw.house_rules,
        )
        if not queue.find(job.fingerprint):
            context.spend("games")
        queued = queue.ask(job)
    except ModeratiError as refusal:
        error, status = str(refusal), _TOO_MANY_REQUESTS if isinstance(refusal, DeskFullError) else status_of(refusal)
    return html(fairness_page(draw, chosen, saved.items(), queued, queue.bounds.games, error), status)


@router.post("/stop")
def stop(context: Context, job: FormText = "") -> Response:
    _queue(context).stop(job)
    return see_other(f"/fairness?{context.request.url.query}")


@router.post("/again")
def again(context: Context, job: FormText = "") -> Response:
    _queue(context).forget(job)
    return see_other(f"/fairness?{context.request.url.query}")


@router.get("/events")
def events(context: Context, job: str = "") -> Response:
    queue = _queue(context)

    def version() -> int:
        if queued := queue.find(job):
            return queued.version
        raise ModeratiError("That mission is not being tried.")

    return context.stream([job], version)
