"""The templates, with every value escaped unless it is marked as markup."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from moderati import __version__
from moderati.games.seats import new_token
from moderati.rules.sequence import PHASES

STATIC = Path(__file__).parent / "static"


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def icon(name: str, sprite: str = "icons") -> Markup:
    """A symbol of `static/SPRITE.svg`. It is decoration: put a word beside it."""
    return Markup('<svg class="icon" aria-hidden="true"><use href="/static/{}.svg#{}"/></svg>').format(sprite, name)


def phase_name(phase: str) -> str:
    return PHASES.get(phase) or phase.capitalize()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"icon": icon, "new_token": new_token, "release": __version__}
    environment.filters |= {"phase_name": phase_name, "thousands": "{:,}".format}
    return environment
