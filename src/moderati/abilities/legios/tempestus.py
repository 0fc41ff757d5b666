"""Legio Tempestus."""

from dataclasses import replace

from moderati.abilities.base import ONCE_A_ROUND
from moderati.abilities.rows.case import Condition
from moderati.abilities.rows.categories import LegioTrait, UnitRule
from moderati.abilities.rows.clauses import (
    HIT,
    add,
    for_anyone,
    free_push,
    refit_chassis,
    refit_weapon,
    reroll,
    squadrons_of,
    strength,
    when,
)
from moderati.abilities.rows.conditions import (
    attack_is,
    critically_damaged,
    on_order,
    shielded,
    smash,
    with_an_owner,
)
from moderati.abilities.rows.options import mode
from moderati.abilities.rows.out_of_turn import bears_on, last_act
from moderati.abilities.rows.recurring import Unwavering
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, same_as, wargear
from moderati.abilities.rows.units import of_one_maniple
from moderati.armoury import catalogue
from moderati.armoury.list_rules import ListRule
from moderati.armoury.profiles import Weapon
from moderati.engine.situations import Attack, CommandCheck
from moderati.engine.step import Step
from moderati.engine.units import Titan, Unit
from moderati.rules import combat, command, targets
from moderati.rules.attack_profile import MAXIMAL_FIRE_STRENGTH
from moderati.rules.guns import guns_of


class GloryInDeath(LegioTrait):
    id, name = "glory-in-death", "Glory in Death"
    summary = (
        "Before its Catastrophic Damage roll, a Titan that passes a Command check attacks with one weapon; passing "
        "by 3 or more, with all. These attacks are at -1 to hit."
    )
    clauses = (when(Condition(lambda case: "glory-in-death" in case.unit.this_round, ("this_round",)), add(HIT, -1)),)

    def before_catastrophe(self, step: Step, titan: Titan) -> str:
        with last_act(titan):
            guns, check = guns_of(titan, with_smash=False), CommandCheck(titan, self.name, margin=3)
            if bears_on(step, titan, guns) and command.check(step, check):
                titan.this_round[self.id] = 1
                prompt = f"{self.name}: whom does {titan.name} attack as it dies?"
                if not check.high:
                    combat.attack_once(step, titan, guns, prompt)
                elif target := targets.choose_target(step, titan, guns, prompt):
                    combat.attack_target(step, titan, target, [gun.key for gun in guns])
                del titan.this_round[self.id]
        return ""


def _takes_more_strength(attack: Attack) -> bool:
    return 4 <= attack.weapon.strength < 10 - MAXIMAL_FIRE_STRENGTH * attack.maximal


def _chasmata_card(weapon: Weapon) -> Weapon | None:
    chassis, _, name = weapon.id.partition("/")
    card = name.replace("paired-", "paired-chasmata-") if name.startswith("paired-") else f"chasmata-{name}"
    return catalogue.datasheet(chassis).weapons.get(card) if chassis in catalogue.TITAN_IDS else None


def _chasmata(weapon: Weapon) -> Weapon:
    card = _chasmata_card(weapon) or weapon
    return replace(weapon, short_range=card.short_range, long_range=card.long_range)


class SolitaryHunter(UnitRule):
    id, name = "solitary-hunter", "Solitary Hunter"
    summary = "Command and Weapon Skill 3+. It joins no squadron, and on First Fire it attacks with all of its weapons."
    in_lists = ListRule(no_squadron=True)
    clauses = (
        refit_chassis(lambda own: replace(own, command=3, ws=3)),
        squadrons_of(0),
    )

    def takes_activation(self, step: Step, unit: Unit) -> bool:
        if step.state.phase != "movement" or unit.order != "first-fire" or not unit.fielded:
            return False
        guns = guns_of(unit, with_smash=False)
        if target := targets.choose_target(step, unit, guns, f"First Fire: whom does {unit.name} attack?"):
            combat.attack_target(step, unit, target, [gun.key for gun in guns])
        return True


LEGIO = Group(
    "legio-tempestus",
    "Legio Tempestus",
    (
        legio_trait(
            "fury-of-the-machine",
            "Fury of the Machine",
            "Once a round, a Titan with Critical Damage may give +1 Strength to a weapon of Strength 4 to 9.",
            mode(strength(1), only=critically_damaged & ~smash & attack_is(_takes_more_strength)),
            limit=ONCE_A_ROUND,
            ruling="The limit of Strength 10 counts Maximal Fire.",
        ),
        GloryInDeath,
        same_as(Unwavering, "adamantium-resolve", "Adamantium Resolve"),
        personal_trait(
            "defiant-warrior",
            "Defiant Warrior",
            "While its shields are down, the Titan re-rolls Hit rolls of 1.",
            when(~shielded, reroll(HIT, below=2)),
        ),
        personal_trait(
            "storm-born",
            "Storm-born",
            "While the Princeps stands, Titans of the maniple on Charge need no push for Power to Locomotors.",
            for_anyone(when(on_order("charge") & with_an_owner(of_one_maniple), free_push("locomotors"))),
        ),
        wargear(
            "chasmata-pattern-lasers",
            "Chasmata Pattern Lasers",
            "The Legio's laser blasters and turbo lasers have cards of their own, with longer ranges.",
            refit_weapon(_chasmata),
            fits=lambda weapon: _chasmata_card(weapon) is not None,
            price=lambda _, weapon: card.points - weapon.points if weapon and (card := _chasmata_card(weapon)) else 0,
        ),
        SolitaryHunter,
    ),
)
