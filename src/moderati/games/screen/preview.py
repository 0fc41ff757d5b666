"""Looking ahead for a player: the rules are run on a copy of what that player knows, and no die is rolled."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from moderati.engine.asks import Ask, Choose
from moderati.engine.proposals import Move
from moderati.engine.questions import Shot
from moderati.engine.situations import Attack
from moderati.engine.step import Pending, Step, World
from moderati.engine.units import Unit
from moderati.engine.view import View
from moderati.rules import movement, targets, weapon_choice
from moderati.rules.attack_profile import cannot_bear, longest_range
from moderati.rules.guns import Gun, guns_of
from moderati.rules.targets import Target


class Bearing(NamedTuple):
    """One gun against one target."""

    gun: Gun
    shot: Shot
    refusal: str  # empty if it bears

    @property
    def reaches(self) -> bool:
        """A Blast may be fired at what it cannot reach, and a flame has no range of its own."""
        return not self.refusal and self.shot.distance <= longest_range(self.gun.weapon)


def rehearsal(view: View) -> Step:
    return Step(view.rulebook, World(seed=0, real_dice=True), view.state.clone())


def _first_ask(play: Callable[[], object]) -> Ask[Any] | None:
    try:
        play()
    except Pending as pending:
        return pending.asks[0]
    return None


def move_with(view: View, unit_id: str, boost: movement.Boost) -> Move | None:
    """The move that a Titan would be asked for, if these pushes go through."""
    step = rehearsal(view)
    unit = step.state.units[unit_id]
    allowed = movement.allowance(unit, step.hooks, step.state.tables, boost)
    allowed = allowed if movement.may_turn(step, unit) else allowed._replace(turns=0)
    ask = _first_ask(lambda: movement.walk(step, unit, allowed))
    return ask if isinstance(ask, Move) else None


def bearings(step: Step, unit: Unit, target: Target, guns: Sequence[Gun] | None = None) -> list[Bearing]:
    """For each gun, the first of its models that bears on the target, or else why the nearest does not."""
    shots, found = targets.sight(step, unit, target), []
    for gun in guns_of(unit) if guns is None else guns:
        tried = [
            Bearing(gun, shots[model], why.reason if why else "")
            for model in gun.models
            for why in [
                cannot_bear(Attack(unit, target, gun.weapon, shots[model], memory=step.state.memory), step.hooks)
            ]
        ]
        if tried:
            nearest = min(tried, key=lambda each: each.shot.distance)
            found.append(next((each for each in tried if not each.refusal), nearest))
    return found


def weapon_ask(step: Step, unit: Unit, target: Target, guns: Sequence[Gun]) -> Choose | None:
    """The choice of weapon that would follow the choice of this target."""
    ask = _first_ask(lambda: weapon_choice.choose_fire(step, unit, target, guns))
    return ask if isinstance(ask, Choose) else None
