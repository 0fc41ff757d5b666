"""The pages that only a phone alone has. They are tried before the server's."""

import re
from datetime import date

from fastapi import APIRouter
from starlette.responses import Response

from moderati.errors import ModeratiError
from moderati.games.seats import tidy_name
from moderati.site.phone import backup
from moderati.ui.templating import render
from moderati.web.context import Context, download, html, see_other
from moderati.web.errors import status_of
from moderati.web.uploads import Upload

router = APIRouter()

# What follows the # of a link to any copy of the site, or else the path of a link to a server.
_LINK = re.compile(r"https?://[^\s#]*#(/(?![/\\])\S*)|https?://[^\s/]+(/(?![/\\])\S*)")


def _page(error: ModeratiError | None = None, *, restored: bool = False) -> Response:
    page = render("phone/this_phone.html", error=str(error or ""), restored=restored)
    return html(page, status_of(error) if error else 200)


@router.get("/phone")
def this_phone(restored: bool = False) -> Response:
    return _page(restored=restored)


@router.get("/phone/backup")
def back_up(context: Context) -> Response:
    content = backup.make(context.request.app.state.phone)
    return download(content, f"moderati-{date.today()}.backup", "application/octet-stream")


@router.post("/phone/restore")
def restore(context: Context, file: Upload = None) -> Response:
    try:
        if not (file and file.filename):
            raise ModeratiError("Choose a backup to restore.")
        backup.restore(context.request.app.state.phone, file.file, tidy_name(file.filename, 80))
    except ModeratiError as error:
        return _page(error)
    return see_other("/phone?restored=true")


@router.get("/phone/open")
def open_link(link: str = "") -> Response:
    """An iPhone opens a scanned link in Safari, and never in the app on its home screen."""
    if found := _LINK.search(link):
        return see_other(found[1] or found[2])
    return _page(ModeratiError("That is not a link to Moderati. Copy the whole link, and paste it again."))


@router.get("/share")
def needs_a_server() -> Response:
    return html(render("phone/needs_a_server.html"))
