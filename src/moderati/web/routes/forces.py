"""A browser's forces: imported, copied from a preset, or built."""

import math
import threading
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body
from starlette.responses import Response

from moderati.armoury import presets
from moderati.errors import ModeratiError
from moderati.games.builder import actions
from moderati.games.drafts import ForceDraft, draft_on, keep_draft
from moderati.games.missions import Draw
from moderati.rosters import read_roster, write_toml
from moderati.ui.builder.page import builder_page, printed
from moderati.ui.forces import forces_page, on_the_way
from moderati.web.context import Context, FormText, RequestContext, as_json, download, html, see_other
from moderati.web.draws import draw_in
from moderati.web.errors import status_of
from moderati.web.uploads import Pasted, Upload, given

router = APIRouter(prefix="/forces")

_NEW = {"name": "New force", "kind": "legio", "rating": 1750}
_RATING_STEP = 250  # a preset's limit is the next multiple of this
_CHANGING = threading.Lock()  # two tabs may change one force at once


def _mission(context: RequestContext) -> Draw | None:
    """The draw that the player left to make a force. These pages carry it in their addresses."""
    query = context.request.query_params
    return draw_in(query) if "code" in query else None


def _open(context: RequestContext, draft_id: str, draft: ForceDraft) -> Response:
    saved = context.saved_items("force")
    if all(item.id != draft_id for item in saved.items()):
        keep_draft(saved, draft_id, draft)
    return see_other(on_the_way(f"/forces/{draft_id}", _mission(context)))


@router.get("")
def listing(context: Context) -> Response:
    return html(forces_page(context.saved_items("force").items(), _mission(context)))


@router.post("")
def new_force(context: Context, preset: FormText = "", action_id: FormText = "") -> Response:
    draft = ForceDraft.of(presets.preset(preset)) if preset else ForceDraft(head=dict(_NEW))
    draft.head.setdefault("rating", math.ceil(draft.force().points / _RATING_STEP) * _RATING_STEP)
    return _open(context, context.new_id(action_id, preset), draft)


@router.post("/import")
def import_force(context: Context, file: Upload = None, text: Pasted = "", action_id: FormText = "") -> Response:
    try:
        draft = ForceDraft.of_roster(read_roster(*given(context, file, text, "A typed list")))
        return _open(context, context.new_id(action_id, repr(draft)), draft)
    except ModeratiError as error:
        page = forces_page(context.saved_items("force").items(), _mission(context), pasted=text, error=str(error))
        return html(page, status_of(error))


@router.get("/{draft_id}")
def builder(context: Context, draft_id: str) -> Response:
    return html(builder_page(draft_id, draft_on(context.saved_items("force"), draft_id), _mission(context)))


@router.post("/{draft_id}/actions/{name}")
def change(context: Context, draft_id: str, name: str, args: Annotated[dict[str, Any], Body()]) -> Response:
    with _CHANGING:
        draft = draft_on(context.saved_items("force"), draft_id)
        actions.change(draft, name, args)
        keep_draft(context.saved_items("force"), draft_id, draft)
    return as_json({})


@router.get("/{draft_id}/list.toml")
def as_toml(context: Context, draft_id: str) -> Response:
    force = draft_on(context.saved_items("force"), draft_id).force()
    return download(write_toml(force), f"{force.name}.toml", "application/toml")


@router.get("/{draft_id}/{part}.pdf")
def as_pdf(
    context: Context, draft_id: str, part: Literal["roster", "terminals"], paper: Literal["a4", "letter"] = "a4"
) -> Response:
    force = draft_on(context.saved_items("force"), draft_id).force()
    return download(printed(force, part, paper), f"{force.name}-{part}.pdf", "application/pdf")


@router.post("/{draft_id}/delete")
def delete(context: Context, draft_id: str) -> Response:
    context.saved_items("force").remove(draft_id)
    return see_other("/forces")
