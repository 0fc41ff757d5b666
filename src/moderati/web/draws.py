"""Reads the draw that a request's address holds."""

from starlette.datastructures import QueryParams

from moderati.games.house_rules import KIND
from moderati.games.missions import Draw, read_draw, with_rules_packed
from moderati.web.context import RequestContext


def draw_in(query: QueryParams) -> Draw:
    return read_draw(query.multi_items())


def checked_draw(context: RequestContext) -> Draw:
    """It raises an error if the draw's house rules cannot be read."""
    return with_rules_packed(draw_in(context.request.query_params), context.saved_items(KIND))
