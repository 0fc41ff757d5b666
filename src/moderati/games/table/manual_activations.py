"""What players do without the app's help, and which cards must still hear of it."""

from moderati.abilities.stratagems.moments import Hand
from moderati.engine.asks import Option
from moderati.engine.effects import Effect, Hooks
from moderati.engine.questions import Shot
from moderati.engine.situations import Attack
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import Titan, Unit
from moderati.rules import activation, attack, reactor, repairs
from moderati.rules.guns import guns_of, smash
from moderati.rules.log_text import listed

ACTIVE_PHASES = ("movement", "damage-control", "combat")
OVERLOAD = "Reactor overload"

_OF_ATTACKS = ("after_attack", "forbids")
_OF_MOVES = ("on_activation", "takes_activation", "after_move", "boost_fails")
_WAYS = (Option("guns", "Yes, it fired"), Option("melee", "Only in melee"))


def _listening(hooks: Hooks, unit: Unit, names: tuple[str, ...]) -> list[Effect]:
    # At a table the players spring their own Stratagems, so the hand waits on no move.
    called = {effect for name in names for effect in hooks.on(name, unit) if effect.id != Hand.id}
    return [effect for effect in hooks.effects if effect in called]


def hears_attacks(hooks: Hooks, unit: Unit) -> bool:
    """Whether any rule must know that it has attacked, and with what."""
    return bool(_listening(hooks, unit, _OF_ATTACKS))


def only_moves(phase: str, unit: Unit) -> bool:
    """Whether its activation in this phase has no attack and no repair in it."""
    if phase == "movement":
        return unit.order not in ("first-fire", "charge")
    return phase == "combat" and unit.order == "full-stride"


def listeners(state: State, hooks: Hooks, unit: Unit) -> list[Effect]:
    """The effects that act on what this unit does in this phase."""
    if state.phase == "damage-control":
        return _listening(hooks, unit, ("after_vent",))
    if only_moves(state.phase, unit):
        return _listening(hooks, unit, _OF_MOVES)
    return _listening(hooks, unit, (*_OF_ATTACKS, *(_OF_MOVES if state.phase == "movement" else ("takes_activation",))))


def unheard(state: State, hooks: Hooks) -> dict[str, list[str]]:
    """The units whose activation in this phase has not been entered, each with the names of what waits on it."""
    waiting = {}
    for side in state.turn_order if state.phase in ACTIVE_PHASES else ():
        for unit in activation.ready(state, side):
            names = [effect.name for effect in listeners(state, hooks, unit)]
            if names := names + [OVERLOAD] * (state.phase == "damage-control" and _runs_hot(unit)):
                waiting[unit.id] = names
    return waiting


def _runs_hot(unit: Unit) -> bool:
    return isinstance(unit, Titan) and unit.reactor_colour in reactor.OVERLOAD_DIE


def ask_if_it_attacked(step: Step, unit: Unit) -> None:
    if cards := _listening(step.hooks, unit, _OF_ATTACKS):
        prompt = f"{listed(card.name for card in cards)}: did {unit.name} attack?"
        chosen = step.players.choose(unit, "attacked", prompt, _WAYS, decline=Option("no", "No attack"))
        if chosen.id != "no":
            attacked(step, unit, melee=chosen.id == "melee")


def attacked(step: Step, unit: Unit, *, melee: bool) -> None:
    """Tell the effects of an attack whose weapon and target nobody entered. They read only who made it."""
    attack.note_attack(unit, melee=melee)
    weapon = smash(unit.scale) if melee else guns_of(unit)[0].weapon
    made = Attack(unit, unit, weapon, Shot(distance=0), state=step.state)
    for effect in step.each("after_attack", unit):
        if unit.fielded:
            effect.after_attack(step, made)


def ask_if_it_vented(step: Step, titan: Titan) -> None:
    if (cards := _listening(step.hooks, titan, ("after_vent",))) and "vented" not in titan.this_round:
        prompt = f"{listed(card.name for card in cards)}: did {titan.name} vent plasma?"
        if step.players.confirm(titan, "vented", prompt):
            repairs.note_vent(step, titan)
