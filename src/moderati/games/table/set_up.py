"""What only a real table's set-up needs, and the checklist that shows how far it has got."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from moderati.engine.asks import Option, Pick
from moderati.engine.effects import Effect, Hooks
from moderati.engine.rulebook import StepFunction
from moderati.engine.state import State, Task
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Terrain
from moderati.rules import sequence
from moderati.rules.log_text import listed
from moderati.rules.scenario import scenario_of
from moderati.scenarios.code import to_code
from moderati.scenarios.missions.base import ATTACKER, DEFENDER, Mission, layout_seed
from moderati.scenarios.options.destroying_terrain import DestroyingTerrain, destructible
from moderati.scenarios.start import CODE, briefing_of

CONSENT = "consent"
GROUND = {"dangerous": "A Titan's Legs take a hit for each inch.", "deadly": "A model that enters it is destroyed."}
"""The kinds of terrain that the app must ask about after a move."""

# The app knows none of the players' own pieces, so each of these stands for any piece of its kind.
_STAND_INS = (
    Terrain(id="any-industrial", name="A factory or a crag", kind="blocking", style="industrial"),
    Terrain(id="any-urban", name="A city building", kind="blocking", style="urban"),
    Terrain(id="any-forest", name="A dense forest", kind="blocking", style="forest"),
)

STAGES = {
    "roles": "Roles",
    CONSENT: "Optional rules",
    "brief": "Secondary Objectives",
    "lay_terrain": "Terrain",
    "take_control": "Control of the battlefield",
    "place_tokens": "Tokens and markers",
    "ground": "Hazards",
    "traits": "Personal Traits and squadrons",
    "muster": "Stratagems",
    "deploy": "Deployment",
    "after_deployment": "Secret targets",
}


class Stage(NamedTuple):
    name: str
    progress: str  # done, now or later


def _options(hooks: Hooks) -> list[Effect]:
    return [effect for effect in hooks.effects if effect.kind == "option"]


def has_roles(hooks: Hooks) -> bool:
    return isinstance(scenario := scenario_of(hooks), Mission) and scenario.has_roles


def begin(step: Step, task: Task) -> None:
    sequence.begin_step(step, task)
    step.then(Task("roles", STAGES["roles"]), Task(CONSENT, STAGES[CONSENT]))


def roles(step: Step, _: Task) -> None:
    if has_roles(step.hooks) and isinstance(mission := scenario_of(step.hooks), Mission):
        for side, army in step.state.armies.items():
            text = f"{side.title()} is the {mission.role(side)}, with a force of {army.points:,} points."
            step.tell(text, kind="instruction")
        if warning := gap_warning(step.state, step.hooks):
            step.tell(warning, kind="instruction")


def gap_warning(state: State, hooks: Hooks, *, swapped: bool = False) -> str:
    """Empty if the forces are about as far apart as the mission asks. With `swapped`, each takes the other's role."""
    mission = scenario_of(hooks)
    lead = (state.armies[ATTACKER].points - state.armies[DEFENDER].points) * (-1 if swapped else 1)
    if not isinstance(mission, Mission) or not mission.gap or abs(lead - mission.gap) <= abs(mission.gap) / 2:
        return ""
    actual = f"the attacker {'would have' if swapped else 'has'} {_difference(lead)}"
    return f"{mission.name} gives the attacker {_difference(mission.gap)} than the defender, but {actual}."


def _difference(points: int) -> str:
    return f"{abs(points):,} points {'more' if points > 0 else 'fewer'}" if points else "the same"


def consent(step: Step, _: Task) -> None:
    """An optional rule is played only if neither side refuses it."""
    state, offered = step.state, _options(step.hooks)
    if not offered:
        return
    options = [Option(each.id, f"Refuse {each.name}", each.summary) for each in offered]
    prompt = f"Do you agree to {listed(each.name for each in offered)}?"
    answers = step.ask_together(Pick(topic=CONSENT, prompt=prompt, side=side, options=options) for side in SIDES)
    refused = {option for answer in answers for option in answer}
    for option in offered:
        against = [side for side, answer in zip(SIDES, answers, strict=True) if option.id in answer]
        verdict = f"is not played: {listed(against)} refused it" if against else "is agreed"
        step.tell(f"{option.name} {verdict}.", kind="set-up", rules=[option.id])
    state.effects = tuple(each for each in state.effects if each.id not in refused)
    if refused and (briefing := briefing_of(state)):
        kept = tuple(option for option in briefing.options if option not in refused)
        state.notes[CODE] = (to_code(replace(briefing, options=kept)),)


def set_up(step: Step, task: Task) -> None:
    sequence.set_up_step(step, task)
    agenda = step.state.agenda
    # It waits until the cards have chosen their terrain pieces, as what it adds is no piece.
    agenda.insert([each.name for each in agenda].index("traits"), Task("ground", STAGES["ground"]))


def ground(step: Step, _: Task) -> None:
    options = [Option(kind, f"{kind.title()} terrain", note) for kind, note in GROUND.items()]
    if step.hooks.find(DestroyingTerrain.id) and not destructible(step.state):
        options += [Option(piece.id, piece.name, "Blocking, so it can be destroyed.") for piece in _STAND_INS]
    prompt = "Is there any of this in the terrain that you set out?"
    picked = step.ask(Pick(topic="ground", prompt=prompt, side=step.state.controller, options=options))
    step.tape.add_terrain(*[piece for piece in _STAND_INS if piece.id in picked])
    for kind in [kind for kind in GROUND if kind in picked]:
        set_ground(step, kind, True)
        step.tell(f"The table has {kind.title()} terrain, so every move will ask about it.", kind="set-up")


def assume_groundwork(step: Step) -> None:
    """The players lay the terrain unaided, but a mission's rules still need its own pieces, such as the forge."""
    if isinstance(mission := scenario_of(step.hooks), Mission):
        usual = mission.table()
        for piece in usual.terrain:
            step.tape.lift(piece.id)
        step.tape.add_terrain(*mission.suggest_groundwork(usual, layout_seed(step.state)).terrain)


def restore_stand_ins(step: Step) -> None:
    """When one building falls, the others that it stood for can still be attacked."""
    for piece in _STAND_INS:
        if step.state.table.piece(piece.id):
            step.tape.change_terrain(piece.id, kind=piece.kind, name=piece.name)


def has_ground(state: State, kind: str) -> bool:
    return any(_is_scenery(piece, kind) for piece in state.table.terrain)


def _is_scenery(piece: Terrain, kind: str) -> bool:
    return piece.kind == kind and not piece.permanent and not piece.rule


def set_ground(step: Step, kind: str, present: bool) -> None:
    """One shapeless piece stands for all of a kind."""
    if present and not has_ground(step.state, kind):
        step.tape.add_terrain(Terrain(id=f"any-{kind}", name=f"{kind.title()} terrain", kind=kind))
    for piece in () if present else step.state.table.terrain:
        if _is_scenery(piece, kind):
            step.tape.lift(piece.id)


def stage_of(task: Task) -> str:
    """Its key in STAGES, if it has one."""
    key = task.detail if task.name == "effect" else "traits" if task.name == "squadrons" else task.name
    return key if key in STAGES else ""


def checklist(state: State, hooks: Hooks, done: Iterable[Task]) -> list[Stage]:
    """`done` are the steps of the log, newest first. A mission's own step belongs to the stage that added it."""
    head, scenario, stages = state.agenda[0], scenario_of(hooks), list(STAGES)
    now = stage_of(head) or next(filter(None, map(stage_of, done)), "roles")
    place = len(stages) if head.name == "phase" else stages.index(now)
    wanted = {
        "roles": has_roles(hooks),
        CONSENT: bool(_options(hooks)),
        "brief": not isinstance(scenario, Mission),
        "take_control": not scenario.deploys_first,
        "place_tokens": bool(hooks["place_tokens"]),
        "after_deployment": bool(hooks["after_deployment"]),
    }
    return [
        Stage(STAGES[stage], "done" if number < place else "now" if number == place else "later")
        for number, stage in enumerate(stages)
        if number == place or wanted.get(stage, True)
    ]


STEPS: Mapping[str, StepFunction] = {
    "begin": begin,
    "roles": roles,
    CONSENT: consent,
    "set-up": set_up,
    "ground": ground,
}
