"""The templates, with every value escaped unless it is marked as markup."""

import json
import re
from collections.abc import MutableMapping
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from moderati import __version__
from moderati.armoury.labels import with_points
from moderati.games.seats import new_token
from moderati.render.drawing import Drawing, to_svg
from moderati.render.palette import DARK, LIGHT, css_variables
from moderati.render.text import printable
from moderati.rules.log_text import counted
from moderati.rules.sequence import PHASES
from moderati.ui.fragments import fragment, remembered

STATIC = Path(__file__).parent / "static"

_DENSE = 200  # letters; such a QR code is drawn larger, with less redundancy
_MOST_IN_A_QR_CODE = 2953


def render(template: str, **values: Any) -> str:
    return environment().get_template(template).render(values)


def render_report(template: str, **values: Any) -> str:
    """A template that extends reports/base.html. It holds its own colours, and no unprintable letter."""
    colours = {"light": Markup(css_variables(LIGHT)), "dark": Markup(css_variables(DARK))}
    # `finalize` is compiled into a template, so the pages' bytecode will not do.
    reports = environment().overlay(
        finalize=lambda value: printable(value) if type(value) is str else value, bytecode_cache=None
    )
    return reports.get_template(template).render(values | colours)


@cache
def _icons() -> dict[str, str]:
    return dict(re.findall(r'<symbol id="(.+?)".*?>(.*)</symbol>', (STATIC / "icons.svg").read_text(encoding="utf-8")))


@cache
def icon(name: str) -> Markup:
    """A symbol of `static/icons.svg`. It is decoration: put a word beside it."""
    # It is written out, as a browser fetches the file again for a <use> that is added to a live page.
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{_icons()[name]}</svg>')


def picture(drawing: Drawing) -> Markup:
    """A drawing in the page's own theme."""
    return Markup(to_svg(drawing, themed=True))


@lru_cache(maxsize=256)  # a live page draws the same codes again and again
def qr_code(text: str, label: str) -> Markup:
    """Black on white in either theme, since that is what every camera reads."""
    import segno  # few pages need it, and a phone is slow to import

    if len(text.encode()) > _MOST_IN_A_QR_CODE:
        return Markup('<p class="muted">This link is too long for a QR code. Copy it instead.</p>')
    dense = len(text) > _DENSE
    code = segno.make_qr(text, error="l" if dense else "m").svg_inline(omitsize=True, light="#fff", border=3)
    frame = Markup('<div class="qr{}" role="img" aria-label="{}">{}</div>')
    return frame.format(" dense" * dense, label, Markup(code))


def day(timestamp: float) -> str:
    then = date.fromtimestamp(timestamp)
    return {0: "today", 1: "yesterday"}.get((date.today() - then).days) or f"{then.day} {then:%b %Y}"


def phase_name(phase: str) -> str:
    return PHASES.get(phase) or phase.capitalize()


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """No template has globals of its own, and Jinja's chain of the two is slow to search at every import."""
        return self.globals


@cache
def environment() -> Environment:
    jinja = _Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
    )
    # `json.dumps` would make a new encoder for each of a page's keys.
    jinja.policies |= {"json.dumps_function": json.JSONEncoder(sort_keys=True).encode, "json.dumps_kwargs": {}}
    jinja.globals |= {
        "icon": icon,
        "zip": zip,
        "qr_code": qr_code,
        "new_token": new_token,
        "release": __version__,
        "fragment": fragment,
        "remembered": remembered,
        "phone_alone": False,  # true in the static site, where there is no server for other devices to reach
    }
    jinja.filters |= {
        "counted": counted,
        "with_points": with_points,
        "day": day,
        "phase_name": phase_name,
        "picture": picture,
        "thousands": "{:,}".format,
    }
    return jinja
