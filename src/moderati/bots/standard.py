"""The bot that plays the mission."""

from typing import TypeVar, cast

from moderati.bots.random_bot import RandomBot
from moderati.engine.asks import Choose, Decision
from moderati.engine.view import View

T = TypeVar("T")


class StandardBot:
    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def choose(self, view: View, ask: Decision[T]) -> T:
        if isinstance(ask, Choose):
            if ask.topic in ("order", "boost") and ask.decline:
                return cast("T", ask.decline)
            return cast("T", ask.options[0].id)
        return RandomBot(self.seed).choose(view, ask)
