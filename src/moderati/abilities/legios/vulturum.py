"""Legio Vulturum."""

from dataclasses import replace

from moderati.abilities.base import ONCE_A_BATTLE
from moderati.abilities.rows.categories import PersonalTrait
from moderati.abilities.rows.choices import pick
from moderati.abilities.rows.clauses import HIT, add, refit_weapon, when, with_traits
from moderati.abilities.rows.conditions import battle_is, in_combat
from moderati.abilities.rows.rule import Group, legio_trait, same_as, wargear
from moderati.abilities.rows.units import fell_this_round
from moderati.abilities.rows.weapons import named
from moderati.abilities.stratagems.traits import BuysAgain
from moderati.armoury.profiles import Weapon
from moderati.engine.situations import Repair
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Titan, Unit
from moderati.rules import deployment, repairs

_enemy_fell = battle_is(
    lambda state, unit: any(fell_this_round(state, each) for each in state.units_of(opponent(unit.side))),
    "units",
    "round",
)


class Enigmatic(PersonalTrait):
    id, name = "enigmatic", "Enigmatic"
    summary = "As round 1 opens, this Titan may be deployed again."

    def round_opens(self, step: Step) -> None:
        for titan in self.owners(step.state) if step.state.round == 1 else ():
            if self.offer(step, titan, f"redeploy {titan.name}?"):
                deployment.redeploy(step, titan)


class ExperimentalVessel(PersonalTrait):
    id, name = "experimental-vessel", "Experimental Vessel"
    summary = "Once a battle, as it activates in Combat, the Titan may repair one disabled weapon."
    limit, sheet = ONCE_A_BATTLE, "attack"

    def available(self, unit: Unit, state: State) -> bool:
        return isinstance(unit, Titan) and bool(unit.disabled) and self.unspent(unit, state)

    def on_activation(self, step: Step, unit: Unit) -> None:
        if isinstance(unit, Titan) and step.state.phase == "combat":
            options = [
                each for each in repairs.repairs_wanted(Repair(unit), step.hooks) if each.id.startswith("weapon")
            ]
            if options and (chosen := pick(step, self, unit, "repair which weapon?", options, advice=options[0].id)):
                repairs.carry_out(unit, chosen.id)


def _storm_frag(weapon: Weapon) -> Weapon:
    return replace(with_traits(weapon, maximal_fire=1), long_accuracy=weapon.long_accuracy - 1)


LEGIO = Group(
    "legio-vulturum",
    "Legio Vulturum",
    (
        legio_trait(
            "relentless-killers",
            "Relentless Killers",
            "+1 to hit in Combat, once an enemy Titan has suffered Catastrophic Damage in that round.",
            when(in_combat & _enemy_fell, add(HIT, 1)),
        ),
        Enigmatic,
        ExperimentalVessel,
        same_as(
            BuysAgain,
            "merciless",
            "Merciless",
            summary="Cull the Weak may be bought more than once, and played once a phase.",
            stratagem="vulturum-cull-the-weak",
        ),
        wargear(
            "storm-frag-shells",
            "Storm Frag Shells",
            "A Vulcan mega-bolter gains Maximal Fire, and has a further -1 to hit at Long range.",
            refit_weapon(_storm_frag),
            cost=25,
            fits=named("vulcan-mega-bolter"),
            price=lambda _, weapon: 45 if weapon and "array" in weapon.id else 25,
        ),
    ),
)
