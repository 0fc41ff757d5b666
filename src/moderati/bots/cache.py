"""A bot's own cache of its costly searches. Emptying it changes no answer."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from moderati.engine.state import State

T = TypeVar("T")


class SearchCache:
    """Keeps the last result of each kind of search. A state cannot be hashed, so keys are compared by value."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, Any]] = {}

    def by_key(self, kind: str, key: object, search: Callable[[], T]) -> T:
        """The key must hold all that `search` reads, and nothing that will change."""
        last = self._last.get(kind)
        if last is None or last[0] != key:
            last = self._last[kind] = key, search()
        return cast("T", last[1])

    def get(self, kind: str, key: object, state: State, search: Callable[[State], T]) -> T:
        """For a search that may read all of a state. It is given a copy, which it may keep but must not change."""
        last = self._last.get(kind)
        if last is None or last[0] != (key, state):
            copy = state.clone()
            last = self._last[kind] = (key, copy), search(copy)
        return cast("T", last[1])
