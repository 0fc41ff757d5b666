"""A browser's forces: imported, copied from a preset, or built."""

import threading
from typing import Annotated, Any

from fastapi import APIRouter, Body
from starlette.responses import Response

from moderati.armoury import presets
from moderati.errors import ModeratiError
from moderati.games.drafts import Draft, draft_on, keep_draft
from moderati.rosters import read_roster, write_toml
from moderati.ui.forces import builder_page, forces_page, on_the_way
from moderati.ui.mission import Draw
from moderati.web.context import Field, Visit, Visitor, as_json, download, html, see_other
from moderati.web.draws import draw_in
from moderati.web.problems import status_of
from moderati.web.uploads import Pasted, Upload, given

router = APIRouter(prefix="/forces")

_CHANGING = threading.Lock()  # two tabs may change one force at once


def _mission(visit: Visit) -> Draw | None:
    """The draw that the player left to make a force. These pages carry it in their addresses."""
    query = visit.request.query_params
    return draw_in(query) if "code" in query else None


def _open(visit: Visit, draft_id: str, draft: Draft) -> Response:
    shelf = visit.shelf("force")
    if all(item.id != draft_id for item in shelf.items()):
        keep_draft(shelf, draft_id, draft)
    return see_other(on_the_way(f"/forces/{draft_id}", _mission(visit)))


@router.get("")
def listing(visit: Visitor) -> Response:
    return html(forces_page(visit.shelf("force").items(), _mission(visit)))


@router.post("")
def new_force(visit: Visitor, preset: Field = "", action_id: Field = "") -> Response:
    draft = Draft.of(presets.preset(preset)) if preset else Draft(head={"name": "New force", "kind": "legio"})
    return _open(visit, visit.new_id(action_id, preset), draft)


@router.post("/import")
def import_force(visit: Visitor, file: Upload = None, text: Pasted = "", action_id: Field = "") -> Response:
    try:
        draft = Draft.of_roster(read_roster(*given(visit, file, text, "A typed list")))
        return _open(visit, visit.new_id(action_id, repr(draft)), draft)
    except ModeratiError as error:
        page = forces_page(visit.shelf("force").items(), _mission(visit), pasted=text, error=str(error))
        return html(page, status_of(error))


@router.get("/{draft_id}")
def builder(visit: Visitor, draft_id: str) -> Response:
    return html(builder_page(draft_id, draft_on(visit.shelf("force"), draft_id), _mission(visit)))


@router.post("/{draft_id}/actions/{name}")
def change(visit: Visitor, draft_id: str, name: str, args: Annotated[dict[str, Any], Body()]) -> Response:
    with _CHANGING:
        draft = draft_on(visit.shelf("force"), draft_id)
        draft.change(name, args)
        keep_draft(visit.shelf("force"), draft_id, draft)
    return as_json({})


@router.get("/{draft_id}/list.toml")
def as_toml(visit: Visitor, draft_id: str) -> Response:
    force = draft_on(visit.shelf("force"), draft_id).force()
    return download(write_toml(force), f"{force.name}.toml", "application/toml")


@router.post("/{draft_id}/delete")
def delete(visit: Visitor, draft_id: str) -> Response:
    visit.shelf("force").remove(draft_id)
    return see_other("/forces")
