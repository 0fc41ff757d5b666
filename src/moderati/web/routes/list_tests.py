"""Test this list: bots play a saved force, or two versions of it, when asked."""

from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query
from pydantic import BaseModel, Field
from starlette.responses import Response

from moderati.engine.table import Side
from moderati.errors import ModeratiError
from moderati.games.drafts import ForceDraft, chosen_force, keep_draft
from moderati.games.house_rules import KIND, rules_choices
from moderati.lab.list_tally import Comparison
from moderati.lab.list_test import MOST_OPPONENTS, ListTest
from moderati.lab.swaps import swap_named
from moderati.scenarios.house_rules.links import from_link
from moderati.ui.list_test import list_test_page
from moderati.web.context import Context, FormText, RequestContext, html, see_other
from moderati.web.simulations import needs_playing, queue_of, refusal_status

router = APIRouter(prefix="/forces/{force_id}/test")

_TURNS_FOR_TWO = 6  # a difference takes many more battles to show than a share does


class Terms(BaseModel):
    """The page's form. It is all in the address, so a test is found again by reloading."""

    other: str = ""  # the second version: a saved force or a preset
    swap: str = ""  # or the list itself, with this swap made
    against: list[str] = Field([], max_length=MOST_OPPONENTS + 1)
    mission: str = ""
    side: Side = "blue"
    limit: Annotated[int, Field(ge=1, le=100_000)] | Literal[""] = ""
    rules: str = ""  # house rules, packed

    def address(self, force_id: str) -> str:
        return f"/forces/{force_id}/test?{urlencode(self.model_dump(exclude_defaults=True), doseq=True)}"


def _test(context: RequestContext, force_id: str, terms: Terms) -> ListTest:
    saved = context.saved_items("force")
    lists = [chosen_force(saved, force_id)]
    if terms.swap:
        lists.append(swap_named(lists[0], terms.swap).result)
    elif terms.other:
        lists.append(chosen_force(saved, terms.other))
    return ListTest(
        lists=tuple(lists),
        opponents=tuple(chosen_force(saved, each) for each in dict.fromkeys(terms.against) if each),
        mission=terms.mission or None,
        side=terms.side if terms.mission else "blue",
        house_rules=from_link(terms.rules),
    )


def _page(context: RequestContext, force_id: str, terms: Terms, *, start: bool) -> Response:
    saved, queue = context.saved_items("force"), queue_of(context)
    force, queued, error, status = chosen_force(saved, force_id), None, "", 200
    try:
        test = _test(context, force_id, terms)
        if start:
            if needs_playing(context, test.fingerprint):
                turns = _TURNS_FOR_TWO if test.lists[1:] else 1
                queue.ask(test, turns, Comparison(test).settled_by)
            return see_other(terms.address(force_id))
        queued = queue.find(test.fingerprint)
    except ModeratiError as refusal:
        error, status = str(refusal), refusal_status(refusal)
    house_rules = rules_choices(context.saved_items(KIND), terms.rules)
    page = list_test_page(force_id, force, terms.model_dump(), saved.items(), house_rules, queued, queue.bounds, error)
    return html(page, status)


@router.get("")
def list_test(context: Context, force_id: str, terms: Annotated[Terms, Query()]) -> Response:
    return _page(context, force_id, terms, start=False)


@router.post("")
def start(context: Context, force_id: str, terms: Annotated[Terms, Form()]) -> Response:
    return _page(context, force_id, terms, start=True)


@router.post("/stop")
def stop(context: Context, force_id: str, terms: Annotated[Terms, Form()]) -> Response:
    queue_of(context).stop(_test(context, force_id, terms).fingerprint)
    return see_other(terms.address(force_id))


@router.post("/keep")
def keep_swap(context: Context, force_id: str, swap: FormText = "", action_id: FormText = "") -> Response:
    """The list with the swap made becomes a force of its own."""
    saved, new_id = context.saved_items("force"), context.new_id(action_id, force_id, swap)
    if all(item.id != new_id for item in saved.items()):
        keep_draft(saved, new_id, ForceDraft.of(swap_named(chosen_force(saved, force_id), swap).result))
    return see_other(f"/forces/{new_id}")
