"""The auras that hold for a unit, for previews and bots, which cannot ask the tape."""

from moderati.battlefield.surveyor import ScreenSurveyor
from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.units import Unit


def auras_around(state: State, hooks: Hooks, occasion: str, unit: Unit) -> tuple[str, ...]:
    """Their tags, as `Tape.auras` would find them now. At a real table nothing is known until it is measured."""
    if not (hooks["auras"] and state.table.on_screen and unit.fielded):
        return ()
    return tuple(
        aura.tag
        for effect in hooks.on("auras", unit)
        for aura in effect.auras(state, occasion, unit)
        if ScreenSurveyor(state.table, state.units).measure(aura.sought_by(unit))
    )
