"""The step of a sheet: one activation, or one order, answered from its draft."""

from moderati.engine.state import Task
from moderati.engine.step import Step
from moderati.engine.units import Unit
from moderati.errors import IllegalAnswerError, UnknownIdError
from moderati.games.table import set_up
from moderati.games.table.manual_activations import ACTIVE_PHASES, only_moves
from moderati.games.table.sheets.answerer import Answerer
from moderati.games.table.sheets.draft import Draft, draft_of
from moderati.games.table.sheets.ticks import Assumptions
from moderati.rules import activation, combat, groups, orders


def sheet(step: Step, task: Task) -> None:
    if task.unit not in step.state.units:
        raise UnknownIdError("unit", task.unit, step.state.units)
    run(Answerer(step, step.state.units[task.unit], draft_of(task)))


def run(answerer: Answerer) -> None:
    step, unit, draft = answerer.step, answerer.unit, answerer.draft
    if step.state.phase != draft.phase:
        raise IllegalAnswerError("The phase has changed.")
    step.answerer = answerer
    if draft.order:
        _order(step, unit, draft.order)
    else:
        _activate(answerer)
    step.settle()
    while answerer.left:
        answerer.apply_edits()
        if answerer.left and (entry := answerer.left[0]).kind not in ("next", "hold"):
            raise IllegalAnswerError(f"{step.state.name_of(entry.unit)} can do no more of that in this activation.")
        del answerer.left[:1]
    if not draft.order or answerer.repair_roll:
        answerer.wait(None)


def _order(step: Step, unit: Unit, order: str) -> None:
    if not unit.fielded or unit.order or order not in orders.open_orders(step.state, step.hooks, unit):
        raise IllegalAnswerError(f"{unit.name} cannot take that order now.")
    orders.issue(step, unit, order)


def _activate(answerer: Answerer) -> None:
    step, unit, state = answerer.step, answerer.unit, answerer.step.state
    if state.phase not in ACTIVE_PHASES or not activation.may_activate(state, unit):
        raise IllegalAnswerError(f"{unit.name} has no activation left in this phase.")
    set_up.restore_stand_ins(step)
    mates = groups.mates(state, unit)
    group = [unit, *[mate for mate in mates if activation.may_activate(state, mate)]]
    fresh = state.phase == "combat" and not any(state.phase in mate.this_round for mate in mates)
    strike = combat.declare_strike(step, group) if fresh and not only_moves(state.phase, unit) else None
    # A squadron's Titans act in the order in which they were entered.
    named = [*(entry.unit for entry in answerer.draft.entries), *answerer.draft.targets]
    group[1:] = sorted(group[1:], key=lambda mate: named.index(mate.id) if mate.id in named else len(named))
    for each in group if strike else [unit]:
        fights = each is unit or not only_moves(state.phase, each)
        if fights and activation.may_activate(state, each) and not activation.is_ending(state):
            activation.activate(step, each, strike)
    combat.finish_strike(step)


def idle(step: Step, unit: Unit, assumptions: Assumptions) -> None:
    """An activation that nobody entered. The unit moved if it could, and neither attacked nor repaired."""
    phase, told = step.state.phase, len(step.events)
    step.answerer, assumptions.moment = Answerer(step, unit, Draft(phase=phase, idle=True), assumptions), ""
    if phase == "combat" and not only_moves(phase, unit):
        with activation.activating(step, unit):
            pass
    else:
        activation.activate(step, unit)
    step.settle()
    assumptions.moment = ""
    # The log would claim to know what it has only assumed.
    step.events[told:] = [
        event
        for event in step.events[told:]
        if not (event.units == (unit.id,) and ("inches" in event.facts or event.facts.get("repairs") == ""))
    ]
