"""Moves and attacks that a rule gives a unit out of its turn."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from moderati.abilities.base import Ability
from moderati.engine.effects import Party
from moderati.engine.situations import Attack
from moderati.engine.step import Step
from moderati.engine.units import DOOMED, FIELDED, Banner, Fixture, Titan, Unit
from moderati.rules import combat, movement, targets
from moderati.rules.guns import Gun, guns_of
from moderati.rules.targets import Target


def sidestep(step: Step, unit: Unit, inches: int, turns: int = 0) -> None:
    """A move out of turn, in any direction. Its Speed is doubled to pay for what lies outside the Front arc."""
    if not (isinstance(unit, Titan) and "immobilised" in unit.critical_effects):
        movement.walk(step, unit, movement.Allowance(2 * inches, turns, inches, ()), free=True)


def bears_on(step: Step, unit: Unit, guns: Sequence[Gun], among: Iterable[Target] | None = None) -> bool:
    """A real table is trusted to have a target."""
    among = targets.enemy_targets(step, unit) if among is None else among
    return bool(guns and combat.can_act(unit) and targets.bearing_on(step, unit, guns, among)[0])


def strike_back(step: Step, rule: Ability, titan: Unit, enemy: Party, guns: list[Gun] | None = None) -> None:
    """Offer one attack on an enemy that has just attacked."""
    guns = guns_of(titan) if guns is None else guns
    if not (isinstance(enemy, Titan | Banner) and enemy.fielded and enemy.side != titan.side):
        return
    able = rule.unspent(titan, step.state) and bears_on(step, titan, guns, [enemy])
    if able and rule.offer(step, titan, f"does {titan.name} strike back at {enemy.name}?"):
        combat.attack_once(step, titan, guns, f"{rule.name}: {titan.name} strikes back.", [enemy])


def is_charge(step: Step, attack: Attack) -> bool:
    unit = attack.attacker
    on_charge = not isinstance(unit, Fixture) and unit.order == "charge" and step.active == unit.id
    return on_charge and step.state.phase == "movement"


@contextmanager
def last_act(titan: Titan) -> Iterator[None]:
    """A Titan that has taken Catastrophic Damage acts once more before it is rolled for."""
    titan.status = FIELDED
    yield
    if not titan.destroyed:
        titan.status = DOOMED
