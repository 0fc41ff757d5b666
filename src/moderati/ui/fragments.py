"""Parts of a page that seldom change, and are not sent again to a browser that shows them."""

import re
from collections.abc import Callable, Container, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from hashlib import blake2s
from typing import NamedTuple

from markupsafe import Markup

_OPENING_TAG = re.compile(r"<(\w+)[^>]*")

# Not a template's variable, which an imported macro cannot read.
_held: ContextVar[Container[str]] = ContextVar("held", default=())

Body = Callable[[], Markup]


class _Fragment(NamedTuple):
    digest: str
    whole: Markup
    stub: Markup  # the element with nothing in it, which morph.js leaves as it is

    def to_send(self) -> Markup:
        return self.stub if self.digest in _held.get() else self.whole


@contextmanager
def holding(digests: Container[str]) -> Iterator[None]:
    """Render for a browser that shows the fragments with these digests."""
    token = _held.set(digests)
    try:
        yield
    finally:
        _held.reset(token)


def fragment(caller: Body) -> Markup:
    """`{% call fragment() %}` goes round one element with an id. If the browser holds it, only a stub is written."""
    return _rendered(caller).to_send()


def remembered(*key: Hashable, caller: Body) -> Markup:
    """`{% call remembered("name", ...) %}` is a fragment rendered once for each key, which must hold all it reads."""
    if not (slot := _slot(key)):
        slot.append(_rendered(caller))
    return slot[0].to_send()


@lru_cache(maxsize=4096)
def _slot(key: Hashable) -> list[_Fragment]:
    """Filled by `remembered`. The body is not an argument here, as it would keep its whole page alive."""
    return []


def _rendered(body: Body) -> _Fragment:
    with holding(()):  # a fragment within this one is part of it, whatever one browser holds
        html = str(body()).strip()
    opening, digest = _OPENING_TAG.match(html), blake2s(html.encode(errors="replace"), digest_size=6).hexdigest()
    assert opening
    tag, rest = f'{opening[0]} data-digest="{digest}"', html[opening.end() :]
    return _Fragment(digest, Markup(f"{tag}{rest}"), Markup(f"{tag} data-same></{opening[1]}>"))
