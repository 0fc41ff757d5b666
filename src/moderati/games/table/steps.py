"""The steps that players begin when they please. Each is made of the core rules' own parts."""

from collections.abc import Mapping

from moderati.engine.asks import Option
from moderati.engine.dice import title
from moderati.engine.effects import Hooks
from moderati.engine.rulebook import StepFunction
from moderati.engine.situations import CommandCheck, Repair
from moderati.engine.state import Task
from moderati.engine.step import Step
from moderati.engine.units import Titan, Unit
from moderati.errors import IllegalAnswerError, UnknownIdError
from moderati.games.table import aiming, kills, manual_activations, set_up, stratagems
from moderati.games.table.battle_edits import edit_battle
from moderati.games.table.changes import Change, changes_in
from moderati.games.table.unit_edits import SHAKEN_CHECK, edit_unit, shaken_check
from moderati.rules import activation, catastrophe, combat, command, groups, movement, orders, reactor, repairs
from moderati.rules.attack_profile import NO_PUSH, can_push

UNAIDED = "unaided"  # the detail of an activation or an order for which the players roll and count alone


def _unit(step: Step, task: Task) -> Unit:
    if task.unit not in step.state.units:
        raise UnknownIdError("unit", task.unit, step.state.units)
    return step.state.units[task.unit]


def _fielded(step: Step, task: Task) -> Unit:
    if not (unit := _unit(step, task)).fielded:
        raise IllegalAnswerError(f"{unit.name} is not on the table.")
    return unit


def _titan(step: Step, task: Task) -> Titan:
    if not isinstance(unit := _fielded(step, task), Titan):
        raise IllegalAnswerError(f"{unit.name} is no Titan.")
    return unit


def edit(step: Step, task: Task) -> None:
    changes = changes_in(task.args or {})
    if step.state.over and any(change.kind != "vp" for change in changes):
        raise IllegalAnswerError("The battle is over, so only VP can be changed. Undo the scoring to change more.")
    if task.unit:
        edit_unit(step, _unit(step, task), *changes)
    else:
        for change in changes:
            edit_battle(step, change)


def activate(step: Step, task: Task) -> None:
    state, unit = step.state, _unit(step, task)
    if state.phase != (task.args or {}).get("phase") or state.phase not in manual_activations.ACTIVE_PHASES:
        raise IllegalAnswerError("Units activate in Movement, Damage Control and Combat.")
    if not activation.may_activate(state, unit):
        raise IllegalAnswerError(f"{unit.name} has no activation left in this phase.")
    if task.detail == UNAIDED:
        _activate_unaided(step, unit)
    else:
        _activate_with_help(step, unit)
    if not step.events:
        step.tell(f"{unit.name} has had its activation.", unit, kind="activation")


def _activate_with_help(step: Step, unit: Unit) -> None:
    state = step.state
    set_up.restore_stand_ins(step)
    group = [unit, *[mate for mate in groups.mates(state, unit) if activation.may_activate(state, mate)]]
    fresh = not any(state.phase in mate.this_round for mate in groups.mates(state, unit))
    strike = combat.declare_strike(step, group) if state.phase == "combat" and fresh else None
    for each in group if strike else [unit]:
        if activation.may_activate(state, each) and not activation.is_ending(state):
            activation.activate(step, each, strike)
            if state.phase == "combat" and not strike and each.order != "split-fire":
                aiming.offer_another_target(step, each)
            else:
                aiming.say_what_was_out_of_reach(step, each)
    combat.finish_strike(step)


def _activate_unaided(step: Step, unit: Unit) -> None:
    phase = step.state.phase
    if manual_activations.only_moves(phase, unit):
        activation.activate(step, unit)
        return
    with activation.activating(step, unit) as free:
        if not free:
            return
        if phase == "damage-control" and isinstance(unit, Titan):
            manual_activations.ask_if_it_vented(step, unit)
        elif (phase, unit.order) != ("movement", "charge") or (movement.move(step, unit) and combat.can_act(unit)):
            manual_activations.ask_if_it_attacked(step, unit)


def attack(step: Step, task: Task) -> None:
    """An attack that is no activation, for whatever rule of the players' own allows one."""
    unit = _fielded(step, task)
    if not combat.can_act(unit):
        raise IllegalAnswerError(f"{unit.name} is shut down.")
    set_up.restore_stand_ins(step)
    aiming.attack_any(step, unit)
    aiming.offer_another_target(step, unit)


def order_check(unit: Unit, hooks: Hooks) -> str:
    """What its Command check for an order needs, and why."""
    roll = command.command_roll(CommandCheck(unit, "order"), hooks)
    if roll.lowest > roll.sides:
        return f"it fails, as {roll.source}"
    return str(roll) if roll.lowest == roll.need.number else f"{roll.lowest}+ on the die ({roll})"


def order(step: Step, task: Task) -> None:
    unit = _fielded(step, task)
    if not (legal := orders.legal_orders(unit)):
        raise IllegalAnswerError(f"{unit.name} can take no order now.")
    prompt = (
        f"Which order is {unit.name} on?"
        if task.detail == UNAIDED
        else f"An order for {unit.name}: {order_check(unit, step.hooks)}"
    )
    options = [Option(each, title(each), orders.ORDERS[each]) for each in legal]
    chosen = step.players.choose(unit, "unit-order", prompt, options).id
    if task.detail != UNAIDED:
        orders.issue(step, unit, chosen)
        return
    edit_unit(step, unit, Change("order", chosen))
    if chosen == "emergency-repairs" and isinstance(unit, Titan):
        manual_activations.ask_if_it_vented(step, unit)


def push(step: Step, task: Task) -> None:
    if (titan := _titan(step, task)).order == "shutdown":
        raise IllegalAnswerError(f"{titan.name} is shut down.")
    if not can_push(titan, step.state.tables):
        raise IllegalAnswerError(f"{titan.name}: {NO_PUSH}.")
    reactor.push(step, titan, "Push")


def repair(step: Step, task: Task) -> None:
    if not repairs.repairs_wanted(Repair(titan := _titan(step, task)), step.hooks):
        raise IllegalAnswerError(f"{titan.name} has nothing that can be repaired.")
    repairs.make_repairs(step, titan)


def catastrophic_damage(step: Step, task: Task) -> None:
    titan = _titan(step, task)
    step.tell(f"By hand: {titan.name} takes Catastrophic Damage.", titan, kind="edit")
    catastrophe.doom(step, titan, kills.killing_blow(step, titan, titan.name))


def skip(step: Step, task: Task) -> None:
    """Strike a step off the agenda. The detail is its place there."""
    skipped = step.state.agenda.pop(int(task.detail))
    step.tell(f"By hand: the players skip {skipped.label}.", kind="edit")
    if skipped.detail == "lay_terrain":
        set_up.assume_groundwork(step)


STEPS: Mapping[str, StepFunction] = {
    "edit": edit,
    "activate": activate,
    "attack": attack,
    "order": order,
    "push": push,
    "repair": repair,
    "catastrophe": catastrophic_damage,
    "stratagem": stratagems.stratagem,
    "skip": skip,
    SHAKEN_CHECK: shaken_check,
}
