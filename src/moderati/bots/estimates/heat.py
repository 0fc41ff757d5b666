"""What heat costs a Titan, as a share of the Titan."""

from collections.abc import Mapping
from functools import cached_property

from moderati.battlefield.auras import auras_around
from moderati.engine.effects import Hooks
from moderati.engine.situations import Push, Repair
from moderati.engine.state import State
from moderati.engine.units import Titan
from moderati.rules import reactor, repairs, spirit, upkeep

_OVERLOAD = {"orange": 0.11, "red": 0.27}
_BURN = 0.07  # each point past the last hole
_HEADROOM = 0.012  # each point, for the pushes that it rules out later


class Reactor:
    """One Titan's reactor at one moment."""

    def __init__(self, titan: Titan, state: State, hooks: Hooks) -> None:
        self._titan, self._hooks = titan, hooks
        tags = auras_around(state, hooks, "push", titan) + auras_around(state, hooks, "command", titan)
        self._push = Push(titan, tags, state)
        self._colours = titan.chassis.reactor
        vented = "damage-control" in titan.this_round or state.phase in ("combat", "end")
        self._rolls = max(0, state.rounds - state.round) + (not vented)  # Damage Control phases still to come
        self._leak = upkeep.leak_of(titan, hooks)[0] if vented else 0
        repair = Repair(titan, auras_around(state, hooks, "repair", titan), state)
        venting = (7 - repairs.repair_need(repair, "vent", hooks).base) / 3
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

    def sure_cost(self, heat: int) -> float:
        return self.risk(self._titan.heat + heat) - self.risk(self._titan.heat)

    def push_cost(self, pushes: int = 1) -> float:
        return self._after(self._titan.heat, pushes) - self.risk(self._titan.heat)

    @cached_property
    def _faces(self) -> Mapping[str, float]:
        return reactor.face_chances(self._push, self._hooks)

    def _after(self, heat: int, pushes: int) -> float:
        if not pushes:
            return self.risk(heat)
        after = {gain: self._after(heat + gain, pushes - 1) for gain in set(reactor.HEAT.values())}
        return sum(chance * after[reactor.HEAT[face]] for face, chance in self._faces.items())

    @cached_property
    def balks(self) -> float:
        """The chance that a push wakes the Machine Spirit, and loses the action."""
        stirring = reactor.stirring_faces(reactor.reactor_roll(self._push, self._hooks))
        return sum(self._faces.get(face, 0) for face in stirring) * spirit.chance_to_stir(self._push, self._hooks)
