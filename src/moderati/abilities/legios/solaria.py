"""Legio Solaria."""

from functools import partial

from moderati.abilities.base import ONCE_A_BATTLE
from moderati.abilities.rows.categories import PersonalTrait
from moderati.abilities.rows.clauses import HIT, add, passes, repairs_on, squadrons_of, theirs, when
from moderati.abilities.rows.conditions import (
    chassis,
    in_a_maniple,
    in_damage_control,
    ordering,
    scale,
    titan_is,
    within,
)
from moderati.abilities.rows.out_of_turn import is_charge, strike_back
from moderati.abilities.rows.reactions import OnTheMove, moved_far
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, wargear
from moderati.armoury.list_rules import ListRule, Swap
from moderati.engine.situations import Attack, Hits
from moderati.engine.step import Step
from moderati.engine.units import Fixture, Titan, Unit
from moderati.rules import forced_moves
from moderati.rules.guns import SMASH


class AgileMinded(PersonalTrait):
    id, name = "agile-minded", "Agile Minded"
    summary = "Once a battle, when an attack hits this Titan, it may attack that enemy at once with one weapon."
    affects, limit, sheet = "incoming", ONCE_A_BATTLE, "defence"

    def after_hits(self, step: Step, target: Unit | Fixture, hits: Hits) -> None:
        if self.owns(target) and hits.by:
            step.later(partial(strike_back, step, self, target, hits.attacker))


class SwiftDisplacement(PersonalTrait):
    id, name = "swift-displacement", "Swift Displacement"
    summary = 'Once a battle, as a charging Titan is about to Smash this one, it may move D6" straight away.'
    affects, limit = "incoming", ONCE_A_BATTLE

    def change_attack(self, step: Step, attack: Attack) -> Attack | None:
        enemy, titan = attack.attacker, attack.target
        smashed = attack.weapon.id == SMASH and isinstance(enemy, Titan) and is_charge(step, attack)
        if not (smashed and self.owns(titan) and self.offer(step, titan, f"does {titan.name} dodge the Smash?")):
            return attack
        inches = step.dice.total(titan, "sidestep", f"Inches for {titan.name}", "D6")
        forced_moves.shove(step, titan, inches, self.name, away_from=enemy.id, collides=False)
        if titan.fielded and step.tape.within(attack.weapon.long_range, enemy.id, [titan]):
            return attack
        step.tell(f"{enemy.name}'s Smash falls short.", enemy, titan, kind="attack")
        return None


class CameleolineShrouding(OnTheMove):
    id, name, category, cost = "cameleoline-shrouding", "Cameleoline Shrouding", "wargear", 35
    summary = (
        '-1 to hit this Titan from beyond 10" once it has moved more than 6" in the round, until it first '
        "loses Structure."
    )
    inches, takes = 6, scale(most=6)
    clauses = (
        theirs(
            when(
                moved_far
                & titan_is(lambda titan: not any(titan.structure_lost.values()), "structure_lost")
                & ~within(10),
                add(HIT, -1),
            )
        ),
    )


LEGIO = Group(
    "legio-solaria",
    "Legio Solaria",
    (
        legio_trait(
            "wolf-packs",
            "Wolf Packs",
            "Warhound squadrons may be five strong, and a Warhound may replace any mandatory Reaver of a maniple.",
            when(chassis("warhound") & in_a_maniple, squadrons_of(5)),
            in_lists=ListRule(squadron=5, swaps=(Swap(("warhound",), ("reaver",)),)),
        ),
        AgileMinded,
        personal_trait(
            "spear-of-tigrus",
            "Spear of Tigrus",
            "The Titan takes Full Stride with no Command check.",
            when(ordering("full-stride"), passes()),
        ),
        SwiftDisplacement,
        CameleolineShrouding,
        wargear(
            "fortis-motivators",
            "Fortis Motivators",
            "In Damage Control, any die repairs Critical Damage to the Legs.",
            when(in_damage_control, repairs_on(1, "critical:legs")),
            cost=20,
            takes=chassis("warhound"),
        ),
    ),
)
