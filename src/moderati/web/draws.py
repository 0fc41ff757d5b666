"""Reads the draw that a request's address holds."""

from starlette.datastructures import QueryParams

from moderati.games.missions import Draw, read_draw


def draw_in(query: QueryParams) -> Draw:
    return read_draw(query.multi_items())
