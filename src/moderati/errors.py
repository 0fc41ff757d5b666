"""The errors that a user can cause. Each carries one message that is fit to show as it is."""

from collections.abc import Collection, Iterable
from difflib import SequenceMatcher, get_close_matches

__all__ = [
    "IllegalAnswerError",
    "ModeratiError",
    "SaveError",
    "StaleAskError",
    "UnknownIdError",
    "did_you_mean",
    "nearest",
    "offer",
]

_MOST_LISTED = 24


class ModeratiError(Exception):
    """Bad input of any kind. The command prints the message and exits with status 2."""


class UnknownIdError(ModeratiError):
    """An id that names nothing; the message offers the nearest one, or all of a few if none is near."""

    def __init__(self, kind: str, given: str, known: Iterable[str], place: str = "") -> None:
        self.kind, self.given, self.known, self.place = kind, given, sorted(known), place
        where = f"{place}: " if place else ""
        super().__init__(f"{where}unknown {kind} {given[:80]!r}.{offer(given, self.known)}")

    def __reduce__(self) -> tuple[type, tuple[str, str, list[str], str]]:
        return type(self), (self.kind, self.given, self.known, self.place)


class IllegalAnswerError(ModeratiError):
    """An answer that the rules do not allow. Nothing has changed."""


class StaleAskError(ModeratiError):
    """An answer to an ask that is no longer open. Nothing has changed."""


class SaveError(ModeratiError):
    """A saved battle that is damaged, or that a newer version wrote."""


def nearest(given: str, known: Iterable[str]) -> str | None:
    """The known name most like the given one, preferring a name that contains it."""
    names = list(known)
    typed = _as_id(given)
    holding = [name for name in names if typed and typed in name]
    matches = get_close_matches(typed, holding or names, n=1, cutoff=0)
    return matches[0] if matches else None


def did_you_mean(given: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, with its leading space; empty when nothing is known."""
    match = nearest(given, known)
    return f" Did you mean {match!r}?" if match else ""


def _as_id(given: str) -> str:
    return given[:80].strip().lower().replace("_", "-").replace(" ", "-")


def is_near(given: str, known: Collection[str]) -> bool:
    typed, match = _as_id(given), nearest(given, known) or ""
    return bool(typed and typed in match) or SequenceMatcher(None, typed, match.lower()).ratio() >= 0.5


def offer(given: str, known: Collection[str]) -> str:
    """Like `did_you_mean`, but where nothing is near and the choices are few, it lists them."""
    if is_near(given, known) or not 1 < len(known) <= _MOST_LISTED:
        return did_you_mean(given, known)
    return f" Choose from: {', '.join(known)}."
