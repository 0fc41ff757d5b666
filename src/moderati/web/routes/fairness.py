"""How fair is this? When asked, bots play a mission in the background, and its page follows along."""

from dataclasses import asdict, dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Form
from starlette.responses import Response

from moderati.engine.table import opponent
from moderati.errors import ModeratiError
from moderati.games.drafts import chosen_force
from moderati.games.missions import Draw
from moderati.lab.job import Job
from moderati.scenarios.code import to_code
from moderati.ui.fairness import fairness_page
from moderati.web.context import Context, FormText, RequestContext, html, see_other
from moderati.web.draws import checked_draw
from moderati.web.routes.missions import Rating, Start
from moderati.web.simulations import needs_playing, queue_of, refusal_status

router = APIRouter(prefix="/fairness")


@dataclass(frozen=True)
class Forces:
    """Each is a saved force or a preset. Left empty, it is a preset of `rating` points that suits the mission."""

    blue: str = ""
    green: str = ""
    rating: Rating = ""

    @property
    def fields(self) -> dict[str, str]:
        return {name: str(value) for name, value in asdict(self).items() if value}


def _job(context: RequestContext, draw: Draw, forces: Forces) -> Job:
    saved = context.saved_items("force")
    return Job(
        code=to_code(draw.briefing),
        blue=chosen_force(saved, forces.blue) if forces.blue else None,
        green=chosen_force(saved, forces.green) if forces.green else None,
        rating=forces.rating or None,
        house_rules=draw.house_rules,
    )


def _page(context: RequestContext, forces: Forces, *, start: bool) -> Response:
    draw, queue = checked_draw(context), queue_of(context)
    queued, error, status = None, "", 200
    try:
        job = _job(context, draw, forces)
        if start:
            if needs_playing(context, job.fingerprint):
                queue.ask(job)
            return see_other(draw.address("/fairness", **forces.fields))
        queued = queue.find(job.fingerprint)
    except ModeratiError as refusal:
        error, status = str(refusal), refusal_status(refusal)
    saved = context.saved_items("force").items()
    return html(fairness_page(draw, forces.fields, saved, queued, queue.bounds.games, error), status)


@router.get("")
def fairness(context: Context, forces: Annotated[Forces, Depends()]) -> Response:
    return _page(context, forces, start=False)


@router.post("")
def start(
    context: Context, blue: FormText = "", green: FormText = "", rating: Annotated[Rating, Form()] = ""
) -> Response:
    return _page(context, Forces(blue, green, rating), start=True)


@router.post("/forces")
def from_the_mission_page(context: Context, form: Annotated[Start, Form()]) -> Response:
    """It takes the form that would start the game, to bring the forces chosen there."""
    chosen = {form.side: form.own, opponent(form.side): form.rival}
    return see_other(
        checked_draw(context).address("/fairness", **Forces(chosen["blue"], chosen["green"], form.rating).fields)
    )


@router.post("/stop")
def stop(context: Context, job: FormText = "") -> Response:
    queue_of(context).stop(job)
    return see_other(f"/fairness?{context.request.url.query}")


@router.post("/again")
def again(context: Context, forces: Annotated[Forces, Depends()], job: FormText = "") -> Response:
    queue_of(context).forget(job)
    return _page(context, forces, start=True)


@router.get("/events")
def events(context: Context, job: str = "") -> Response:
    queue = queue_of(context)

    def version() -> int:
        if queued := queue.find(job):
            return queued.version
        raise ModeratiError("That simulation is not being played.")

    return context.stream([job], version)
