"""The web application: the guards, the static files, and the routes."""

import mimetypes
from pathlib import Path
from types import ModuleType

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from moderati.games.storage.manager import GameManager
from moderati.ui.templating import STATIC
from moderati.web.assembly import add_routes, bare_app
from moderati.web.context import Site
from moderati.web.guards import Guard
from moderati.web.limits import Limits
from moderati.web.proxies import BehindProxy
from moderati.web.routes import (
    api,
    clash,
    events,
    fairness,
    forces,
    home,
    house_rules,
    joining,
    links,
    list_tests,
    missions,
    odds,
    palette,
    past_games,
    play,
    rules,
    screen,
    share,
    tournament_api,
    tournament_organiser,
    tournaments,
)
from moderati.web.sharing import Sharing

# Routes are tried in order, and a game's own are by far the busiest.
_ROUTES = (
    play,
    api,
    clash,
    events,
    fairness,
    forces,
    home,
    house_rules,
    joining,
    links,
    list_tests,
    missions,
    odds,
    palette,
    past_games,
    rules,
    screen,
    share,
    tournament_api,
    tournament_organiser,
    tournaments,
)


def route_modules() -> tuple[ModuleType, ...]:
    return _ROUTES


def create_app(data: Path, limits: Limits | None = None) -> FastAPI:
    """A server whose games are kept in the folder `data`. Its parts are in `app.state.site`."""
    site = Site(GameManager(data), limits or Limits(), Sharing())
    app = bare_app(site)
    for module in _ROUTES:
        add_routes(app, module.router)
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)  # the Windows registry often has these wrong
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=1)
    app.add_middleware(Guard, site=site)
    app.add_middleware(BehindProxy)
    return app
