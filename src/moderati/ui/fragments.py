"""Parts of a page that seldom change. Each is rendered once, and is not sent again to a browser that shows it."""

import re
from collections.abc import Callable, Hashable
from functools import lru_cache
from hashlib import blake2s
from typing import NamedTuple

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

_OPENING_TAG = re.compile(r"<(\w+)[^>]*")


class Fragment(NamedTuple):
    digest: str
    whole: Markup
    stub: Markup  # the element with nothing in it, which morph.js leaves as it is


@pass_context
def remembered(context: Context, *key: Hashable, caller: Callable[[], Markup]) -> Markup:
    """`{% call remembered("name", ...) %}` renders its body once for each key, which must hold all that it reads.

    The body is one element. If its digest is among the page's `held`, only a stub is written.
    """
    if not (slot := _slot(key)):
        slot.append(_fragment_of(caller().strip()))
    digest, whole, stub = slot[0]
    return stub if digest in context.get("held", ()) else whole


@lru_cache(maxsize=4096)
def _slot(key: Hashable) -> list[Fragment]:
    """Filled by `remembered`. The body is not an argument here, as it would keep its whole page alive."""
    return []


def _fragment_of(html: str) -> Fragment:
    opening, digest = _OPENING_TAG.match(html), blake2s(html.encode(), digest_size=6).hexdigest()
    assert opening
    tag, rest = f'{opening[0]} data-digest="{digest}"', html[opening.end() :]
    return Fragment(digest, Markup(f"{tag}{rest}"), Markup(f"{tag} data-same></{opening[1]}>"))
