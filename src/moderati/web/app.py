"""The web application: the guards, the static files, and the `router` of every module in `routes`."""

import mimetypes
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from moderati import __version__
from moderati.errors import ModeratiError
from moderati.games.storage.manager import GameManager
from moderati.ui.templating import STATIC
from moderati.web import routes
from moderati.web.context import Site
from moderati.web.errors import reply_to
from moderati.web.guards import Guard
from moderati.web.limits import Limits
from moderati.web.proxies import BehindProxy
from moderati.web.sharing import Sharing


def create_app(data: Path, limits: Limits | None = None) -> FastAPI:
    """A server whose games are kept in the folder `data`. Its parts are in `app.state.site`."""
    site = Site(GameManager(data), limits or Limits(), Sharing())
    # FastAPI's own documentation pages load from the internet, which a hall may not have.
    app = FastAPI(title="Moderati", version=__version__, docs_url=None, redoc_url=None)
    app.state.site = site
    # Routes are tried in order, and a game's own are by far the busiest.
    for module in sorted(iter_modules(routes.__path__), key=lambda module: module.name != "play"):
        router = import_module(f"{routes.__name__}.{module.name}").router
        app.include_router(router, include_in_schema=router.prefix.startswith("/api"))
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)  # the Windows registry often has these wrong
    app.mount("/static", StaticFiles(directory=STATIC))
    for error in (ModeratiError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(error, reply_to)
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=1)
    app.add_middleware(Guard, site=site)
    app.add_middleware(BehindProxy)
    return app
