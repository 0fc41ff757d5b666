"""A bot's own cache of its costly searches. Emptying it changes no answer."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from moderati.engine.state import State

T = TypeVar("T")


class SearchCache:
    """Keeps the last result of each kind of search. A state cannot be hashed, so it is compared by value."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, State, Any]] = {}

    def get(self, kind: str, key: object, state: State, search: Callable[[State], T]) -> T:
        """`search` is given a copy of the state, which it may keep but must not change."""
        last = self._last.get(kind)
        if last is None or last[0] != key or last[1] != state:
            copy = state.clone()
            last = self._last[kind] = key, copy, search(copy)
        return cast("T", last[2])
