"""Keeps a step from taking effect twice in a round when the players go back to an earlier phase by hand."""

from collections.abc import Mapping
from functools import partial

from moderati.engine.rulebook import StepFunction
from moderati.engine.state import Task
from moderati.engine.step import Step
from moderati.rules.sequence import PHASES
from moderati.scenarios.rulebook import RULEBOOK

_SCHEDULED = (
    "effect",
    "wounded-princeps",
    "initiative",
    "rally",
    "restarts",
    "late-arrivals",
    "reactor-leaks",
    "stabilisers",
)


def _once(run: StepFunction, step: Step, task: Task) -> None:
    state = step.state
    key = "/".join(("done", state.phase, task.name, task.effect, task.detail, task.side or ""))
    if state.memory.get(key) == state.round:
        step.tell(f"{task.label}: done earlier in this round. Enter anything new by hand.", kind="instruction")
        return
    run(step, task)
    # A step that had nothing to do stays due, for whatever the players went back to enter.
    if (step.events or step.asked) and state.phase in PHASES:
        state.memory[key] = state.round


STEPS: Mapping[str, StepFunction] = {name: partial(_once, RULEBOOK.steps[name]) for name in _SCHEDULED}
