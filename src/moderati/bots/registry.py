"""The bots, by name, and other people's by `module:Class`."""

from collections.abc import Callable, Iterator, Mapping
from importlib import import_module

from moderati.bots.external import load_external
from moderati.engine.view import Player
from moderati.errors import UnknownIdError

__all__ = ["BOTS", "built_in_bot", "make_bot"]

_CLASSES = {
    "random": ("random_bot", "RandomBot"),
    "standard": ("standard", "StandardBot"),
    "veteran": ("veteran.bot", "VeteranBot"),
    "advance": ("advance", "AdvanceBot"),
}


class _Bots(Mapping[str, Callable[[int], Player]]):
    """Imports a bot when it is first wanted. A table game wants none, and a phone is slow to import."""

    def __getitem__(self, name: str) -> Callable[[int], Player]:
        module, kind = _CLASSES[name]
        bot: Callable[[int], Player] = getattr(import_module(f"moderati.bots.{module}"), kind)
        return bot

    def __iter__(self) -> Iterator[str]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)


BOTS: Mapping[str, Callable[[int], Player]] = _Bots()


def built_in_bot(name: str, seed: int = 0) -> Player:
    """One of `BOTS`. Use this for a name that comes from a request or a saved file."""
    if name not in BOTS:
        raise UnknownIdError("bot", name, BOTS)
    return BOTS[name](seed)


def make_bot(name: str, seed: int = 0) -> Player:
    """One of `BOTS`, or a class named as `module:Class`. That form imports the module, and so runs its code."""
    return load_external(name, seed) if ":" in name else built_in_bot(name, seed)
