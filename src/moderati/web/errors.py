"""Turns every failure into a status and one message: a page for a browser, JSON for anything else."""

from http import HTTPStatus

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.requests import Request
from starlette.responses import Response

from moderati.errors import ModeratiError, StaleAskError
from moderati.games.errors import DamagedError, NoSuchGameError, NotSavedError, NotYoursError, TooManyError
from moderati.games.storage.saved_items import NotOnShelfError
from moderati.inputs.files import LimitError, too_big
from moderati.ui.templating import render
from moderati.web.context import as_json, html

_STATUSES: dict[type[Exception], int] = {
    NotYoursError: 403,
    NoSuchGameError: 404,
    NotOnShelfError: 404,
    StaleAskError: 409,
    LimitError: 413,
    TooManyError: 429,
    DamagedError: 503,
    NotSavedError: 507,
    ModeratiError: 422,
}
_HEADINGS = {
    403: "Not allowed",
    404: "Not found",
    429: "Slow down",
    500: "Moderati has a fault",
    503: "Damaged",
    507: "Not saved",
}
_FAULT = "Moderati hit a fault of its own, and nothing was changed. The details are in its terminal or console."


def status_of(error: Exception) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500)


def reply_to(request: Request, error: Exception) -> Response:
    status, headers = status_of(error), {}
    message = _FAULT if status == 500 else str(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(str(part)[:40] for part in first["loc"][1:] if first["type"] != "json_invalid")
        status, message = 422, f"{place or 'The request'}: {first['msg']}."
    elif isinstance(error, HTTPException):
        status, message, headers = error.status_code, str(error.detail), dict(error.headers or {})
        if message == HTTPStatus.NOT_FOUND.phrase:
            message = "There is nothing at this address."
        elif status == 413:
            message = str(too_big("The request", request.scope[MAX_BODY_SIZE_SCOPE_KEY]))
        elif isinstance(error.__cause__, UnicodeDecodeError):
            message = "The request's text is not in UTF-8."
    if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/"):
        heading = _HEADINGS.get(status, "That did not work")
        response = html(render("problem.html", heading=heading, message=message), status)
    else:
        response = as_json({"error": message}, status)
    response.headers.update(headers | ({"Retry-After": "1"} if status == 429 else {}))
    return response
