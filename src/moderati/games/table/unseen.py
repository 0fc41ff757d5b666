"""What players do without the app's help, and which cards must still hear of it."""

from moderati.engine.asks import Option
from moderati.engine.effects import Effect, Hooks
from moderati.engine.questions import Shot
from moderati.engine.situations import Attack
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import Titan, Unit
from moderati.rules import activation, attack, reactor, repairs
from moderati.rules.guns import guns_of, smash
from moderati.rules.stratagems.hand import Hand
from moderati.rules.words import listed

_OF_ATTACKS = ("after_attack", "forbids")
_OF_MOVES = ("on_activation", "takes_activation", "after_move", "boost_fails")
_HEARD_IN = {
    "movement": _OF_MOVES,
    "damage-control": ("after_vent",),
    "combat": (*_OF_ATTACKS, "takes_activation"),
}
_WAYS = (Option("guns", "Yes, it fired"), Option("melee", "Only in melee"))


def _listening(hooks: Hooks, names: tuple[str, ...]) -> list[Effect]:
    # At a table the players spring their own Stratagems, so the hand waits on no move.
    return [effect for effect in hooks.effects if any(effect in hooks[n] for n in names) and effect.id != Hand.id]


def listeners(state: State, hooks: Hooks) -> list[Effect]:
    """The effects that act on what units do in this phase."""
    orders = {unit.order for unit in state.fielded()}
    names = _HEARD_IN.get(state.phase, ())
    if state.phase == "movement" and orders & {"first-fire", "charge"}:
        names += _OF_ATTACKS
    if state.phase == "combat" and "full-stride" in orders:
        names += _OF_MOVES
    return _listening(hooks, names)


def unheard(state: State, hooks: Hooks) -> list[Unit]:
    """The units whose activation in this phase has not been entered, though an effect or a reactor waits on it."""
    units = [unit for side in state.turn_order for unit in activation.ready(state, side)]
    if listeners(state, hooks):
        return units
    return [unit for unit in units if state.phase == "damage-control" and _runs_hot(unit)]


def _runs_hot(unit: Unit) -> bool:
    return isinstance(unit, Titan) and unit.reactor_colour in reactor.OVERLOAD_DIE


def ask_if_it_attacked(step: Step, unit: Unit) -> None:
    if cards := _listening(step.hooks, _OF_ATTACKS):
        prompt = f"{listed(card.name for card in cards)}: did {unit.name} attack?"
        chosen = step.players.choose(unit, "attacked", prompt, _WAYS, decline=Option("no", "No attack"))
        if chosen.id != "no":
            attacked(step, unit, melee=chosen.id == "melee")


def attacked(step: Step, unit: Unit, *, melee: bool) -> None:
    """Tell the effects of an attack whose weapon and target nobody entered. They read only who made it."""
    attack.note_attack(unit, melee=melee)
    weapon = smash(unit.scale) if melee else guns_of(unit)[0].weapon
    made = Attack(unit, unit, weapon, Shot(distance=0), memory=step.state.memory)
    for effect in step.each("after_attack"):
        if unit.fielded:
            effect.after_attack(step, made)


def ask_if_it_vented(step: Step, titan: Titan) -> None:
    if (cards := _listening(step.hooks, ("after_vent",))) and "vented" not in titan.this_round:
        prompt = f"{listed(card.name for card in cards)}: did {titan.name} vent plasma?"
        if step.players.confirm(titan, "vented", prompt):
            repairs.note_vent(step, titan)
