"""The Odds pages. They import NumPy, so they are loaded when they are first asked for."""

from fastapi import APIRouter
from starlette.responses import Response

from moderati.web.context import Context, html, see_other
from moderati.web.house_rules import ChosenRules

router = APIRouter()

_VOLLEY_COST = 50  # in requests: its advice works out dozens of volleys


@router.get("/odds")
def volley(context: Context, house: ChosenRules) -> Response:
    from moderati.ui.odds.page import volley_page

    context.spend("requests", _VOLLEY_COST)
    page = volley_page(context.request.query_params.multi_items(), house, context.saved_items("force"), context.origin)
    return see_other(page.moved_to) if page.moved_to else html(page.html, 422 if page.problem else 200)


@router.get("/odds/reactor")
def reactor(context: Context, house: ChosenRules) -> Response:
    from moderati.ui.odds.page import terminal_page

    page = terminal_page(
        context.request.query_params.multi_items(), house, context.saved_items("force"), context.origin
    )
    return see_other(page.moved_to) if page.moved_to else html(page.html, 422 if page.problem else 200)
