"""Every effect of this package, for the rulebook."""

from moderati.engine.effects import Effect
from moderati.engine.rulebook import StepFunction
from moderati.engine.state import Task
from moderati.engine.step import Step
from moderati.rules.scenario import scenario_of
from moderati.scenarios.clash import command, deployment, event, reserves
from moderati.scenarios.clash.scenario import ClashOfTitans


def _credited(procedure: StepFunction) -> StepFunction:
    """The step, with its events put down to the scenario."""

    def run(step: Step, task: Task) -> None:
        for _ in step.crediting([scenario_of(step.hooks)]):
            procedure(step, task)

    return run


_PROCEDURES: dict[str, StepFunction] = {
    "clash-edges": command.edges_step,
    "clash-zones": command.zones_step,
    "clash-order": deployment.order_step,
    "clash-call": deployment.call_step,
    "clash-go": deployment.go_step,
    "clash-first-turn": command.first_turn_step,
    "clash-reserves": reserves.reserve_step,
    "clash-ready": event.ready_step,
    "clash-muster": event.muster_step,
    "clash-turn": event.turn_step,
    "clash-phase": event.phase_step,
    "clash-play": event.play_step,
    "clash-reckoning": event.reckoning_step,
}

EFFECTS: tuple[type[Effect], ...] = (ClashOfTitans,)
STEPS = {name: _credited(procedure) for name, procedure in _PROCEDURES.items()}
