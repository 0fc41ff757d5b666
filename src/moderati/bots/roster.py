"""The bots, by name."""

from collections.abc import Callable, Mapping

from moderati.bots.random_bot import RandomBot
from moderati.bots.standard import StandardBot
from moderati.bots.yardstick import AdvanceBot
from moderati.engine.view import Player
from moderati.errors import UnknownIdError

BOTS: Mapping[str, Callable[[int], Player]] = {"random": RandomBot, "standard": StandardBot, "advance": AdvanceBot}


def make_bot(name: str, seed: int = 0) -> Player:
    if name not in BOTS:
        raise UnknownIdError("bot", name, BOTS)
    return BOTS[name](seed)
