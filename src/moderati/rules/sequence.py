"""The order of a battle: set-up, the five phases of each round, and the score."""

from moderati.engine.effects import Hooks
from moderati.engine.state import State, Task
from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.rules import groups, losses
from moderati.rules.log_text import listed
from moderati.rules.scenario import Scenario, scenario_of

PHASES = {
    "strategy": "Strategy",
    "movement": "Movement",
    "damage-control": "Damage Control",
    "combat": "Combat",
    "end": "End",
}
ROUND_OVER = Task("phase", "End the round", detail="round-over")
SCORING = Task("phase", "Score the battle", detail="scoring")


def _moment(hooks: Hooks, moment: str) -> list[Task]:
    return [Task("effect", effect.name, effect.side, effect=effect.id, detail=moment) for effect in hooks[moment]]


def _phase(name: str) -> Task:
    return Task("phase", f"{PHASES[name]} phase", detail=name)


def effect_step(step: Step, task: Task) -> None:
    """One effect's part in one moment of the battle."""
    for effect in step.crediting(e for e in step.hooks[task.detail] if (e.id, e.side) == (task.effect, task.side)):
        getattr(effect, task.detail)(step)


def begin_step(step: Step, _: Task) -> None:
    # The briefing may bring more cards into play, so the rest of the set-up is listed only after it.
    step.then(*_moment(step.hooks, "brief"), Task("set-up", "Set up the table"))


def set_up_step(step: Step, _: Task) -> None:
    hooks = step.hooks
    step.then(
        *_moment(hooks, "lay_terrain"),
        *_moment(hooks, "take_control"),
        *_moment(hooks, "place_tokens"),
        Task("traits", "Personal Traits"),
        Task("squadrons", "Blue's squadrons", "blue"),
        Task("squadrons", "Green's squadrons", "green"),
        *_moment(hooks, "muster"),
        *_moment(hooks, "deploy"),
        *_moment(hooks, "after_deployment"),
        Task("phase", "Begin the battle", detail="strategy"),
    )


def due_in(phase: str, state: State, hooks: Hooks) -> list[Task]:
    """The steps of a phase, ending with the one that opens the next. In free play nobody is called to take turns."""
    opening = _moment(hooks, "phase_opens")
    turns = [] if state.free_play else [Task("activation", "Activate a unit")]
    if phase == "strategy":
        return [
            *_moment(hooks, "round_opens"),
            Task("wounded-princeps", "Wounded Princeps"),
            Task("initiative", "First Player"),
            *_moment(hooks, "strategy_phase"),
            *opening,
            *([] if state.free_play else [Task("orders", "Issue orders")]),
            Task("rally", "Shaken Banners"),
            Task("restarts", "Reactor restarts"),
            _phase("movement"),
        ]
    if phase == "movement":
        arrivals = Task("late-arrivals", "Late arrivals")
        return [*opening, arrivals, *turns, *_moment(hooks, "movement_ends"), _phase("damage-control")]
    if phase == "end":
        critical_effects = Task("reactor-leaks", "Reactor Leaks"), Task("stabilisers", "Damaged Stabilisers")
        return [*opening, *_moment(hooks, "end_phase"), *critical_effects, *_moment(hooks, "round_ends"), ROUND_OVER]
    return [*opening, *turns, _phase("combat" if phase == "damage-control" else "end")]


def phase_step(step: Step, task: Task) -> None:
    state, phase = step.state, task.detail
    if state.agenda:
        step.tell(f"The players move on, past: {listed(each.label for each in state.agenda)}.", kind="edit")
    if phase == "round-over":
        _discard_orders(state)
        phase = "scoring" if scenario_of(step.hooks).is_over(step) else "strategy"
    if phase == "scoring":
        state.phase = phase
        state.agenda = [Task("last-shutdowns", "Titans still shut down"), *_moment(step.hooks, "score")]
        state.agenda.append(Task("verdict", "The result"))
        return
    if phase == "strategy":
        state.round += 1
        for unit in state.units.values():
            unit.this_round = {}
        groups.end_squadrons_of_the_round(state)
    elif phase == "damage-control":
        for unit in state.units.values():
            if unit.marks.get("quake", state.round + 1) <= state.round:
                del unit.marks["quake"]
    state.phase = phase
    state.agenda = due_in(phase, state, step.hooks)


def _discard_orders(state: State) -> None:
    for unit in state.units.values():
        if unit.order != "shutdown" or "shocked" in unit.this_round:
            unit.order = ""


def end_battle(step: Step) -> None:
    """End the battle at once: what is left of the round is not played."""
    step.state.memory["battle/ended"] = 1
    step.state.agenda = [SCORING]


def last_shutdowns(step: Step, _: Task) -> None:
    for unit in step.state.fielded():
        if isinstance(unit, Titan) and unit.order == "shutdown":
            losses.lose_model(step, unit, unit.id, how="for scoring, as it is still shut down")


def verdict_step(step: Step, _: Task) -> None:
    for scenario in step.crediting([scenario_of(step.hooks)]):
        assert isinstance(scenario, Scenario)
        step.state.verdict = scenario.verdict(step)
        step.tell(step.state.verdict.reason, kind="verdict")
    step.state.agenda = []
