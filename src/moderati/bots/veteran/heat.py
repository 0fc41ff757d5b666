"""Heat, weighed by how badly an overload would hurt this Titan."""

from moderati.bots.estimates.heat import Reactor
from moderati.engine.effects import Hooks
from moderati.engine.situations import Hits
from moderati.engine.state import State
from moderati.engine.units import Titan
from moderati.rules import armour, reactor

_LEAST, _FRAIL = 0.6, 2.4  # beside the standard bot's cost: for any Titan, and more if every hit would be a heavy one


class WeighedReactor(Reactor):
    def __init__(self, titan: Titan, state: State, hooks: Hooks) -> None:
        super().__init__(titan, state, hooks)
        burn = Hits(source="Reactor overload", strength=reactor.OVERFLOW_STRENGTH, location="body")
        die = armour.armour_roll(titan, burn, hooks, "body").die
        _, devastating, critical = armour.grade_chances(die, titan.chassis.locations["body"])
        self._weight = _LEAST + _FRAIL * (devastating + critical)

    def risk(self, heat: int) -> float:
        return self._weight * super().risk(heat)
