"""Reads what an action was sent."""

from typing import Any, TypeVar

from moderati.engine.codec import decode
from moderati.errors import IllegalAnswerError

T = TypeVar("T")

_REQUIRED: Any = object()


def argument(args: dict[str, Any], name: str, kind: type[T], default: T = _REQUIRED) -> T:
    """One argument as a `kind`, which may be any type that the codec reads."""
    if name not in args:
        if default is _REQUIRED:
            raise IllegalAnswerError(f"This action needs {name!r}.")
        return default
    try:
        return decode(args[name], kind)
    except ValueError as error:
        raise IllegalAnswerError(f"{name}: {error}.") from error
