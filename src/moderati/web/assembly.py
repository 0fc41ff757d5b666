"""The application without its routes. A server adds them all at once, and a phone each as it is first needed."""

from fastapi import APIRouter, Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from moderati import __version__
from moderati.errors import ModeratiError
from moderati.web.context import Site
from moderati.web.errors import reply_to
from moderati.web.guards import refuse_half_characters


def bare_app(site: Site) -> FastAPI:
    checks = [Depends(refuse_half_characters)]
    # FastAPI's own documentation pages load from the internet, which a hall may not have.
    app = FastAPI(title="Moderati", version=__version__, docs_url=None, redoc_url=None, dependencies=checks)
    app.state.site = site
    for error in (ModeratiError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(error, reply_to)
    return app


def add_routes(app: FastAPI, router: APIRouter) -> None:
    app.include_router(router, include_in_schema=router.prefix.startswith("/api"))
