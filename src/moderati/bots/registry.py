"""The bots, by name, and other people's by `module:Class`."""

from collections.abc import Callable, Mapping

from moderati.bots.advance import AdvanceBot
from moderati.bots.external import load_external
from moderati.bots.random_bot import RandomBot
from moderati.bots.standard import StandardBot
from moderati.bots.veteran.bot import VeteranBot
from moderati.engine.view import Player
from moderati.errors import UnknownIdError

__all__ = ["BOTS", "built_in_bot", "make_bot"]

BOTS: Mapping[str, Callable[[int], Player]] = {
    "random": RandomBot,
    "standard": StandardBot,
    "veteran": VeteranBot,
    "advance": AdvanceBot,
}


def built_in_bot(name: str, seed: int = 0) -> Player:
    """One of `BOTS`. Use this for a name that comes from a request or a saved file."""
    if name not in BOTS:
        raise UnknownIdError("bot", name, BOTS)
    return BOTS[name](seed)


def make_bot(name: str, seed: int = 0) -> Player:
    """One of `BOTS`, or a class named as `module:Class`. That form imports the module, and so runs its code."""
    return load_external(name, seed) if ":" in name else built_in_bot(name, seed)
