"""The bot that plays at random."""

from typing import TypeVar, cast

from moderati.engine.asks import Choose, Decision
from moderati.engine.rolls import keyed_number
from moderati.engine.view import View

T = TypeVar("T")

_ATTACKS = ("target", "weapon", "battery-target")


class RandomBot:
    """Uniform among the legal candidates, except that it always fires when it can."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def choose(self, view: View, ask: Decision[T]) -> T:
        luck = keyed_number(self.seed, f"bot/{ask.id}")
        if isinstance(ask, Choose) and ask.topic in _ATTACKS:
            attacks = [option.id for option in ask.options if option.id != ask.decline]
            return cast("T", attacks[luck % len(attacks)])
        return ask.pick(luck)
