"""At a real table a target is named before it is measured, so no weapon may turn out to bear on it."""

from moderati.engine.asks import Option
from moderati.engine.step import Step
from moderati.engine.units import Fixture, Unit
from moderati.games.table import manual_activations
from moderati.rules import combat, targets
from moderati.rules.attack_profile import Refusal
from moderati.rules.guns import guns_of
from moderati.rules.targets import Target

_AGAIN, _HOLD = Option("again", "Measure again, or pick another target"), Option("hold", "Hold fire")
_MOST_TRIES = 12  # each tap keeps a copy of its step for undo, so a step must not grow without end


def attack_any(step: Step, unit: Unit) -> None:
    if target := targets.choose_target(step, unit, guns_of(unit), f"Whom does {unit.name} attack?"):
        combat.attack_target(step, unit, target)


def _out_of_reach(step: Step, unit: Unit) -> tuple[Target, Refusal] | None:
    """A target that was measured and not attacked, and why no weapon bears on it."""
    for target in targets.enemy_targets(step, unit):
        shots = targets.measured(step, unit, target)
        attacked = any(event.kind == "attack" and event.units == (target.id, unit.id) for event in step.events)
        if shots and not attacked and (why := targets.refusal(step, unit, target, guns_of(unit), shots)):
            return target, why
    return None


def say_what_was_out_of_reach(step: Step, unit: Unit) -> None:
    if combat.can_act(unit) and (found := _out_of_reach(step, unit)):
        step.tell(f"{unit.name} cannot attack {found[0].name}: {found[1].reason}.", unit)


def offer_another_target(step: Step, unit: Unit) -> None:
    """A card that hides the target may only seem to, if the app never heard of the target's own attack."""
    for _ in range(_MOST_TRIES):
        if not (combat.can_act(unit) and (found := _out_of_reach(step, unit))):
            return
        target, why = found
        unheard = why.rule and not isinstance(target, Fixture) and "fired" not in target.this_round
        options = [Option("fired", f"{target.name} has fired this round")] * bool(unheard)
        prompt = f"{unit.name} cannot attack {target.name}: {why.reason}."
        chosen = step.players.choose(unit, "out-of-reach", prompt, [*options, _AGAIN], decline=_HOLD)
        if chosen is _HOLD:
            step.tell(prompt, unit, rules=[why.rule])
            return
        if chosen is _AGAIN or isinstance(target, Fixture):
            targets.forget_sightings(step)
            attack_any(step, unit)
        else:
            manual_activations.attacked(step, target, melee=False)
            combat.attack_target(step, unit, target)
    say_what_was_out_of_reach(step, unit)
