"""Reads the `set` and `add` of an edit."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from moderati.errors import IllegalAnswerError
from moderati.inputs.fields import Field

MOST_CHANGES = 40
_LARGEST = 9999


class _Field(Field):
    fault = IllegalAnswerError


@dataclass(frozen=True, slots=True)
class Change:
    key: str  # such as heat, or structure_lost.head
    value: Any
    adds: bool = False

    @property
    def kind(self) -> str:
        return self.key.partition(".")[0]

    @property
    def part(self) -> str:
        return self.key.partition(".")[2]

    def number(self, now: int, least: int, most: int) -> int:
        """What the number becomes."""
        number = _Field(self.value, self.key).whole(-_LARGEST, _LARGEST) + now * self.adds
        if not least <= number <= most:
            raise IllegalAnswerError(f"{self.key} runs from {least} to {most}, and that would make it {number}.")
        return number

    def flag(self) -> bool:
        return self._set_to().flag()

    def word(self, known: Collection[str]) -> str:
        return self._set_to().one_of(self.key.rpartition(".")[2], [*filter(None, known)], "" if "" in known else None)

    def _set_to(self) -> Field:
        if self.adds or self.value is None:
            raise IllegalAnswerError(f"{self.key} can only be set, and needs a value.")
        return _Field(self.value, self.key)


def changes_in(args: Mapping[str, Any]) -> list[Change]:
    """`{"structure_lost": {"head": 1}}` reads as `{"structure_lost.head": 1}` does."""
    changes = []
    for how in ("set", "add"):
        given = args.get(how) or {}
        if not isinstance(given, dict):
            raise IllegalAnswerError(f'{how} takes names and values, such as {{"heat": 1}}.')
        changes += [Change(key, value, how == "add") for key, value in _flattened(given)]
    if not 0 < len(changes) <= MOST_CHANGES:
        raise IllegalAnswerError(f"An edit makes from 1 to {MOST_CHANGES} changes, given as `set` or `add`.")
    for change in changes:
        if len(change.key) > 80 or len(repr(change.value)) > 80:
            raise IllegalAnswerError(f"The name or the value of {change.key[:40]!r} is longer than 80 letters.")
    return changes


def _flattened(given: Mapping[str, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    for key, value in given.items():
        if isinstance(value, dict) and len(path) < 2:
            yield from _flattened(value, (*path, key))
        else:
            yield ".".join((*path, key)), value
