"""What a unit may shoot at, and how it sees it. Range, arcs and cover are asked once for each target."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import NamedTuple

from moderati.armoury.profiles import Weapon
from moderati.engine.asks import Option
from moderati.engine.effects import Hooks
from moderati.engine.questions import Nearest, Shot, Sighting
from moderati.engine.situations import Attack
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Banner, Fixture, Titan, Unit
from moderati.rules.attack_modes import modes_of, other_profiles
from moderati.rules.attack_profile import CLOSE, Refusal, blast_diameter, cannot_bear, longest_range
from moderati.rules.guns import Gun, guns_of

Target = Unit | Fixture
Shots = dict[str, Shot]
"""By the id of the attacking model."""

_FAR_AHEAD = Shot(distance=inf)
_FAR_BEHIND = Shot(distance=inf, front=False, corridor=False)


def fixtures(step: Step) -> list[Fixture]:
    return [fixture for effect in step.hooks["fixtures"] for fixture in effect.fixtures(step.state)]


def enemy_targets(step: Step, unit: Unit) -> list[Target]:
    return [*step.state.fielded(opponent(unit.side)), *[each for each in fixtures(step) if each.side != unit.side]]


def still_there(step: Step, target: Target) -> bool:
    if isinstance(target, Fixture):
        return any(fixture.id == target.id for fixture in fixtures(step))
    return target.fielded


def models_of(thing: Target) -> tuple[str, ...]:
    """A unit that is destroyed in the middle of its attack is measured where it fell."""
    return thing.standing or tuple(thing.losses)[-1:] if isinstance(thing, Banner) else (thing.id,)


class _Needs(NamedTuple):
    """What some weapons need to know about any target."""

    ranges: set[float]
    short_ranges: set[float]  # these matter only against a fixture
    carapace: bool
    mounts: tuple[str, ...]


def _needs(hooks: Hooks, attacker: Target, weapons: Iterable[Weapon]) -> _Needs:
    if hooks["weapon_in_mode"]:
        weapons = [each for weapon in weapons for each in (weapon, *other_profiles(attacker, weapon, hooks))]
    ranges, short_ranges, mounts, carapace = set[float](), set[float](), set[str](), False
    for weapon in weapons:
        ranges.add(longest_range(weapon))
        banded = weapon.short_accuracy != weapon.long_accuracy or weapon.at_long or weapon.at_short
        (ranges if banded or "fusion" in weapon.traits else short_ranges).add(weapon.short_range)
        carapace = carapace or "carapace" in weapon.traits
        mounts.add(weapon.arc)
        if weapon.mount == "carapace":
            mounts.add("high")
        if "paired" in weapon.traits:
            mounts.add("paired")
    return _Needs(ranges, short_ranges, carapace, tuple(sorted(mounts - {"360"})))


def sighting(state: State, hooks: Hooks, attacker: Target, target: Target, weapons: Iterable[Weapon]) -> Sighting:
    """The question that covers all that these weapons, and the effects in force, need to know about a target."""
    needs = _needs(hooks, attacker, weapons)
    question = _sighting(state, hooks, attacker, target, needs)
    question.ranges = _range_bands(hooks, attacker, target, needs, state.memory)
    return question


def range_bands(
    hooks: Hooks, attacker: Target, target: Target, weapons: Iterable[Weapon], memory: Mapping[str, int]
) -> tuple[float, ...]:
    """The distances, ascending, beyond which anything about an attack with these weapons changes."""
    return _range_bands(hooks, attacker, target, _needs(hooks, attacker, weapons), memory)


def _range_bands(
    hooks: Hooks, attacker: Target, target: Target, needs: _Needs, memory: Mapping[str, int]
) -> tuple[float, ...]:
    ranges = {CLOSE, *hooks.ranges_between(attacker, target), *needs.ranges}
    if isinstance(target, Fixture):
        ranges |= needs.short_ranges
    if needs.carapace and target.scale < attacker.scale:
        ranges.add(attacker.scale)
    for effect in hooks.on("ranges_to", attacker, target):
        ranges.update(effect.ranges_to(target, memory))
    return tuple(sorted(ranges))


def _sighting(state: State, hooks: Hooks, attacker: Target, target: Target, needs: _Needs) -> Sighting:
    """Without the bands of range, which only a person with a tape needs."""
    auras = [aura for each in hooks.on("auras", attacker, target) for aura in each.auras(state, "shot", target)]
    auras += [aura for each in hooks["shot_auras"] for aura in each.shot_auras(state, attacker, target)]
    return Sighting(
        topic="sighting",
        prompt=f"How does {attacker.name} see {target.name}?",
        side=attacker.side,
        unit=attacker.id,
        models=models_of(attacker),
        target=target.id,
        auras=tuple(auras),
        mounts=needs.mounts,
    )


def by_model(question: Sighting, answer: tuple[Shot, ...]) -> Shots:
    if len(answer) == 1:
        return dict.fromkeys(question.models, answer[0])
    return dict(zip(question.models, answer, strict=True))


def sight(step: Step, attacker: Target, target: Target, weapons: Sequence[Weapon] = ()) -> Shots:
    """Measure, unless nothing has moved or died since the last time. It covers the unit's own weapons, or `weapons`."""
    known = step.scratch.setdefault("sightings", {})
    key = (models_of(attacker), models_of(target), *[weapon.id for weapon in weapons])
    if key not in known:
        if not weapons and not isinstance(attacker, Fixture):
            weapons = [gun.weapon for gun in guns_of(attacker)]
        question = sighting(step.state, step.hooks, attacker, target, weapons)
        known[key] = by_model(question, step.ask(question))
    shots: Shots = known[key]
    return shots


def measured(step: Step, attacker: Target, target: Target) -> Shots | None:
    """What `sight` has found in this step, if it has been asked."""
    shots: Shots | None = step.scratch.get("sightings", {}).get((models_of(attacker), models_of(target)))
    return shots


def forget_sightings(step: Step) -> None:
    step.scratch.pop("sightings", None)


def refusal(step: Step, unit: Unit, target: Target, guns: Sequence[Gun], shots: Shots) -> Refusal | None:
    """Why none of these guns bears on the target; an effect's reason is given before a plainer one."""
    found = None
    for gun in guns:
        for model in gun.models:
            attack = Attack(unit, target, gun.weapon, shots[model], state=step.state)
            why = cannot_bear(attack, step.hooks)
            if why is None or bears_in_a_mode(attack, step.hooks):
                return None
            found = why if found is None or (why.rule and not found.rule) else found
    return found


def bears_in_a_mode(attack: Attack, hooks: Hooks) -> bool:
    """Whether an optional rule would let the weapon bear, as by adding to its range."""
    return bool(hooks["offers_mode"]) and any(not cannot_bear(each, hooks) for each in modes_of(attack, hooks)[1:])


def _hopeless(step: Step, unit: Unit, guns: Sequence[Gun], among: list[str]) -> dict[str, Shot]:
    """The targets that are plainly out of every gun's arc or range, each with a shot that stands for its own.

    No line of sight need be traced to them.
    """
    if step.hooks["offers_mode"] or not guns:
        return {}
    reach = all_round = 0.0
    for _, weapon, _ in guns:
        inches = inf if blast_diameter(weapon.traits) else longest_range(weapon)  # a Blast may scatter onto it
        reach, all_round = max(reach, inches), max(all_round, inches if weapon.arc == "360" else 0)
    found = dict.fromkeys(step.tape.beyond(unit.id, among, reach), _FAR_AHEAD) if reach < inf else {}
    if isinstance(unit, Titan) and guns[0].weapon.arc != "360":
        found |= dict.fromkeys(step.tape.behind(unit.id, among, all_round), _FAR_BEHIND)
    return found


def bearing_on(
    step: Step, unit: Unit, guns: Sequence[Gun], among: Iterable[Target]
) -> tuple[list[Option], list[Option]]:
    """The targets that one of the guns may bear on, and the others with the reason. A real table offers them all."""
    offered, refused = [], []
    needs = _needs(step.hooks, unit, [gun.weapon for gun in guns])
    among = list(among)
    hopeless = _hopeless(step, unit, guns, [target.id for target in among])
    for target in among:
        if shot := hopeless.get(target.id):
            why = cannot_bear(Attack(unit, target, guns[0].weapon, shot, state=step.state), step.hooks)
        else:
            question = _sighting(step.state, step.hooks, unit, target, needs)
            answer = step.tape.glance(question)
            why = refusal(step, unit, target, guns, by_model(question, answer)) if answer else None
        if why is None:
            offered.append(Option(target.id, target.name, value=target))
        else:
            refused.append(Option(target.id, target.name, why.reason, value=why))
    return offered, refused


def choose_target(
    step: Step, unit: Unit, guns: Sequence[Gun], prompt: str, among: Iterable[Target] | None = None
) -> Target | None:
    offered, refused = (
        bearing_on(step, unit, guns, enemy_targets(step, unit) if among is None else among) if guns else ([], [])
    )
    for option in refused:
        if option.value.rule:
            step.tell(f"{unit.name} cannot attack {option.label}: {option.note}.", unit, rules=[option.value.rule])
    hold = Option("hold", "Hold fire")
    target: Target | None = step.players.choose(
        unit, "target", prompt, offered, decline=hold, about=guns, refused=refused
    ).value
    return target and retargeted(step, unit, target)


def retargeted(step: Step, unit: Unit, target: Target) -> Target:
    """The target that a unit must attack, having named this one."""
    for effect in step.each("retargets", target, unit):
        if isinstance(target, Titan | Banner):
            target = effect.retargets(step, unit, target)
    return target


def nearest(step: Step, unit: Unit, among: Sequence[Unit], weapon: Weapon | None = None) -> Unit | None:
    """The nearest of some units; given a weapon, the nearest in its arc, range and sight."""
    if not among:
        return None
    question = Nearest(
        topic="nearest", prompt=f"Which is nearest to {unit.name}?", of=unit.id, among=tuple(u.id for u in among)
    )
    if weapon:
        question.prompt = f"Which is the nearest that {unit.name}'s {weapon.name} has in arc, range and sight?"
        question.inches, question.arc, question.visible = longest_range(weapon), weapon.arc, True
        if "carapace" in weapon.traits:
            question.beyond = {other.id: unit.scale for other in among if other.scale < unit.scale}
    found = step.ask(question)
    return next((other for other in among if other.id in found), None)
