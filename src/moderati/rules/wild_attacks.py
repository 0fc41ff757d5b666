"""Attacks that no Princeps ordered: a wrathful Machine Spirit's, and a dying Titan's."""

from moderati.engine.situations import Attack
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Titan, Unit
from moderati.rules import attack, targets
from moderati.rules.attack_profile import cannot_bear
from moderati.rules.default_tables import figure
from moderati.rules.guns import Gun, guns_of


def wrath(step: Step, titan: Titan) -> None:
    if guns := guns_of(titan, with_smash=False):
        gun = step.dice.one_of(titan, "wrath", "Which weapon fires?", guns, [gun.weapon.name for gun in guns])
        fire_at_nearest(step, titan, gun, step.state.fielded(opponent(titan.side)), skill=0)


def wild_fire(step: Step, titan: Titan) -> None:
    targets.forget_sightings(step)
    for gun in guns_of(titan, with_smash=False):
        fire_at_nearest(step, titan, gun, step.state.fielded(), skill=figure(step.state.tables, "wild-fire-skill"))


def fire_at_nearest(step: Step, titan: Titan, gun: Gun, among: list[Unit], skill: int = 0) -> None:
    while target := targets.nearest(step, titan, among, gun.weapon):
        shot = targets.sight(step, titan, target, [gun.weapon])[titan.id]
        declared = Attack(titan, target, gun.weapon, shot, skill=skill, state=step.state)
        if cannot_bear(declared, step.hooks) is None:
            attack.resolve(step, declared, index=int(gun.key), calm=True)
            return
        among = [other for other in among if other is not target]
