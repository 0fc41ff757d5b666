"""Small helpers for the sentences of the log."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(names: Iterable[str]) -> str:
    """ "a", "a and b", "a, b and c"."""
    most = list(names)
    last = most.pop() if most else "nothing"
    return f"{', '.join(most)} and {last}" if most else last
