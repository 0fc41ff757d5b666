"""Taking turns to activate units, and what an activation is in each phase."""

from collections.abc import Iterator
from contextlib import contextmanager

from moderati.engine.state import State, Task
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side, opponent
from moderati.engine.units import RESERVE, Titan, Unit
from moderati.rules import combat, groups, movement, orders, repairs
from moderati.rules.targets import Target

_TURNS = {side: Task("activation", "Activate a unit", side) for side in SIDES}


def may_activate(state: State, unit: Unit) -> bool:
    """Whether a unit still has its activation in this phase."""
    phase = state.phase
    if phase in unit.this_round:
        return False
    if not unit.fielded:
        return phase == "movement" and unit.status == RESERVE and "arriving" in unit.this_round
    if phase == "damage-control":
        return isinstance(unit, Titan)
    if phase == "combat" and unit.order == "emergency-repairs" and unit.this_round.get("movement"):
        return False
    return unit.order != "shutdown"


def ready(state: State, side: Side) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.side == side and may_activate(state, unit)]


def activation_step(step: Step, task: Task) -> None:
    """One side activates one unit, squadron or Lance. When a side has run out, the other goes on."""
    state = step.state
    first = task.side or state.first_player
    if any(effect.takes_turn(step, first) for effect in step.each("takes_turn")):
        step.then(_TURNS[opponent(first)])
        return
    units = ready(state, first) or ready(state, opponent(first))
    if not units:
        return
    step.then(_TURNS[opponent(units[0].side)])
    group = groups.choose_group(step, "activate", "Which unit activates?", units)
    strike = combat.declare_strike(step, group) if state.phase == "combat" else None
    while group and not is_ending(state):
        unit = step.players.choose_unit(group[0], "activate-next", "Which of them acts next?", group)
        activate(step, unit, strike)
        group = [other for other in group if may_activate(state, other)]
    combat.finish_strike(step)


def is_ending(state: State) -> bool:
    return "battle/ended" in state.memory


@contextmanager
def activating(step: Step, unit: Unit) -> Iterator[bool]:
    """Opens and closes any activation. It gives whether the unit is free to do what the phase allows."""
    unit.this_round[step.state.phase] = 1
    step.active = unit.id
    for effect in step.each("on_activation", unit):
        if unit.fielded:
            effect.on_activation(step, unit)
    step.settle()
    awake = unit.order != "shutdown" or step.state.phase == "damage-control"
    if awake and (unit.fielded or unit.status == RESERVE):
        busy = any(effect.takes_activation(step, unit) for effect in step.each("takes_activation", unit))
        yield unit.fielded and not busy
    else:
        yield False
    step.settle()
    step.active = ""
    if unit.next_order and unit.fielded:
        orders.give(step, unit, unit.next_order)
    for effect in step.each("after_activation", unit):
        effect.after_activation(step, unit)


def activate(step: Step, unit: Unit, strike: Target | None = None) -> None:
    phase = step.state.phase
    if phase == "movement" and unit.order == "emergency-repairs":
        prompt = f"{unit.name} is on Emergency Repairs. Move now, and give up its Combat activation?"
        if not step.players.confirm(unit, "move-or-fight", prompt):
            unit.this_round[phase] = 0
            return
    with activating(step, unit) as free:
        if not free:
            return
        if phase == "movement":
            _in_movement(step, unit)
        elif phase == "combat" and unit.order == "full-stride":
            movement.move(step, unit)
        elif phase == "combat":
            combat.make_attacks(step, unit, strike)
        elif isinstance(unit, Titan):
            repairs.damage_control(step, unit)


def _in_movement(step: Step, unit: Unit) -> None:
    if unit.order == "first-fire":
        combat.first_fire(step, unit)
        return
    travel = movement.move(step, unit)
    if travel and unit.order == "charge" and combat.can_act(unit):
        combat.charge_attack(step, unit, travel.straight)
