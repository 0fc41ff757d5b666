"""Reads the `set` and `add` of an edit."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from moderati.errors import IllegalAnswerError, UnknownIdError

MOST_CHANGES = 40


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
        if type(self.value) is not int:
            raise IllegalAnswerError(f"{self.key} takes a whole number.")
        number = self.value + now * self.adds
        if not least <= number <= most:
            raise IllegalAnswerError(f"{self.key} runs from {least} to {most}, and that would make it {number}.")
        return number

    def flag(self) -> bool:
        if self.adds or type(self.value) is not bool:
            raise IllegalAnswerError(f"{self.key} can only be set, to true or false.")
        return self.value

    def word(self, known: Collection[str]) -> str:
        if self.adds or not isinstance(self.value, str):
            raise IllegalAnswerError(f"{self.key} can only be set, to one of: {', '.join(map(repr, known))}.")
        if self.value not in known:
            raise UnknownIdError(self.key.rpartition(".")[2], self.value, filter(None, known))
        return self.value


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
