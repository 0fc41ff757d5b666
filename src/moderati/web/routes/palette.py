"""The maps' colours, in both themes."""

from fastapi import APIRouter
from starlette.responses import Response

from moderati.render.palette import DARK, LIGHT, css_variables

router = APIRouter()


@router.get("/palette.css")
async def palette() -> Response:
    dark, light = css_variables(DARK), css_variables(LIGHT)
    sheet = f":root{{{dark}}}:root[data-theme=light]{{{light}}}@media print{{:root{{{light}}}}}"
    return Response(sheet, media_type="text/css", headers={"Cache-Control": "max-age=3600"})
