"""Putting forces on the table."""

from moderati.engine.proposals import Place
from moderati.engine.state import State, Task
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import FIELDED, WAITING, Unit
from moderati.rules import groups
from moderati.rules.scenario import scenario_of


def bring_on(step: Step, unit: Unit, place: Place | None = None) -> bool:
    """Place a unit, by the scenario's terms unless others are given; False if it fits nowhere."""
    if not step.tape.place(place or scenario_of(step.hooks).placement(step.state, unit)):
        return False
    unit.status = FIELDED
    step.tell(f"{unit.name} takes the field.", unit, kind="deploy")
    return True


def deploy_unit(step: Step, unit: Unit) -> None:
    if not bring_on(step, unit):
        unit.this_round["no-room"] = 1
        step.tell(f"{unit.name} does not fit its zone, and waits for room.", unit, kind="deploy")


def redeploy(step: Step, *units: Unit) -> None:
    """Lift these units, and deploy them again. One that now fits nowhere stays where it was."""
    for unit in units:
        unit.status = WAITING
    for unit in units:
        bring_on(step, unit)
        unit.status = FIELDED


def undeployed(state: State, side: Side) -> list[Unit]:
    return [unit for unit in state.units_of(side) if unit.status == WAITING and "no-room" not in unit.this_round]


def deploy_step(step: Step, task: Task) -> None:
    """One unit, squadron or Lance deploys. The sides alternate, or with the detail "whole", one finishes first."""
    state = step.state
    first = task.side or state.controller
    if state.free_play:
        _deploy_on_trust(step, first, task.detail)
        return
    units = undeployed(state, first) or undeployed(state, opponent(first))
    if not units:
        return
    side = units[0].side
    step.then(Task("deploy", "Deploy", side if task.detail == "whole" else opponent(side), detail=task.detail))
    for unit in groups.choose_group(step, "deploy-next", "Which unit deploys?", units):
        deploy_unit(step, unit)


def _deploy_on_trust(step: Step, first: Side, manner: str) -> None:
    for unit in step.state.units.values():
        if unit.status == WAITING:
            unit.status = FIELDED
    if manner == "whole":
        text = f"{first.title()} deploys its whole force, then {opponent(first)} does."
    else:
        text = f"Take turns to deploy one unit, squadron or Lance, {first} first."
    step.tell(f"{text} Every base must be wholly inside its zone.", kind="instruction")


def late_arrivals(step: Step, _: Task) -> None:
    """A unit that found no room enters in the first Movement phase in which it fits."""
    for side in step.state.turn_order:
        for unit in undeployed(step.state, side):
            if bring_on(step, unit):
                unit.this_round["movement"] = 1
