"""The core rules' steps and effects, by name."""

from moderati.engine.effects import Effect
from moderati.engine.rulebook import StepFunction
from moderati.rules import activation, deployment, groups, orders, sequence, upkeep
from moderati.rules.scenario import Scenario
from moderati.rules.vortex import Vortex

STEPS: dict[str, StepFunction] = {
    "begin": sequence.begin_step,
    "set-up": sequence.set_up_step,
    "effect": sequence.effect_step,
    "phase": sequence.phase_step,
    "squadrons": groups.squadrons_step,
    "deploy": deployment.deploy_step,
    "late-arrivals": deployment.late_arrivals,
    "wounded-princeps": upkeep.wounded_princeps,
    "initiative": upkeep.initiative,
    "orders": orders.orders_step,
    "rally": upkeep.rally,
    "restarts": upkeep.restarts,
    "activation": activation.activation_step,
    "reactor-leaks": upkeep.reactor_leaks,
    "stabilisers": upkeep.damaged_stabilisers,
    "last-shutdowns": sequence.last_shutdowns,
    "verdict": sequence.verdict_step,
}

EFFECTS: tuple[type[Effect], ...] = (Scenario, Vortex)
