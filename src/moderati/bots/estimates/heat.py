"""What heat costs a Titan, as a share of the Titan."""

from moderati.engine.effects import Hooks
from moderati.engine.situations import CommandCheck
from moderati.engine.state import State
from moderati.engine.units import Titan
from moderati.rules import command, repairs
from moderati.rules.reactor import HEAT, REACTOR_DIE, SPIRIT

_OVERLOAD = {"orange": 0.11, "red": 0.27}
_BURN = 0.07  # each point past the last hole
_HEADROOM = 0.012  # each point, for the pushes that it rules out later
_GAINS = tuple((heat, sum(HEAT[face] == heat for face in REACTOR_DIE) / len(REACTOR_DIE)) for heat in (1, 2))
_SPIRIT = REACTOR_DIE.count(SPIRIT) / len(REACTOR_DIE)


class Reactor:
    """One Titan's reactor at one moment."""

    def __init__(self, titan: Titan, state: State, hooks: Hooks) -> None:
        self._titan, self._hooks = titan, hooks
        self._colours = titan.chassis.reactor
        vented = "damage-control" in titan.this_round or state.phase in ("combat", "end")
        self._rolls = max(0, state.rounds - state.round) + (not vented)  # Damage Control phases still to come
        self._leak = sum(int(name[-1]) for name in titan.critical_effects if name.startswith("reactor-leak"))
        self._leak *= vented
        venting = (7 - repairs.repair_need("vent", hooks).base) / 3
        self._headroom = _HEADROOM * min(self._rolls, 2) / 2 / max(0.3, venting)

    def risk(self, heat: int) -> float:
        last = len(self._colours) - 1
        burns = _BURN * max(0, heat - last)
        if not self._rolls:
            return burns
        coming = _OVERLOAD.get(self._colours[min(heat + self._leak, last)], 0.0)
        return burns + coming * (1.3 if self._rolls > 1 else 1) + self._headroom * heat * (1 + heat / last)

    def cost(self, heat: float) -> float:
        """Of so much more heat, expected from several dice."""
        now = self._titan.heat
        double = heat * heat / 3
        single = max(0.0, heat - 2 * double)
        return single * (self.risk(now + 1) - self.risk(now)) + double * (self.risk(now + 2) - self.risk(now))

    def push_cost(self, pushes: int = 1) -> float:
        return self._after(self._titan.heat, pushes) - self.risk(self._titan.heat)

    def _after(self, heat: int, pushes: int) -> float:
        if not pushes:
            return self.risk(heat)
        rest = self._after(heat, pushes - 1)
        return rest + sum(chance * (self._after(heat + gain, pushes - 1) - rest) for gain, chance in _GAINS)

    def balks(self) -> float:
        """The chance that a push wakes the Machine Spirit, and loses the action."""
        titan, hooks = self._titan, self._hooks
        if any(effect.spirit_always_wakes(titan) for effect in hooks["spirit_always_wakes"]):
            return _SPIRIT
        return _SPIRIT * (command.passes_on(CommandCheck(titan, "machine-spirit"), hooks) - 1) / 10
