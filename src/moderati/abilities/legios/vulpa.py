"""Legio Vulpa."""

from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.categories import PersonalTrait, Wargear
from moderati.abilities.rows.choices import pick_unit
from moderati.abilities.rows.clauses import COMMAND, add, dice, for_anyone, skill, speed, strength, turns, when
from moderati.abilities.rows.conditions import boosted, melee, near, noted, scale, titan, weapon_is
from moderati.abilities.rows.reactions import Plating, downgrade
from moderati.abilities.rows.recurring import Cruel
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, same_as, wargear
from moderati.abilities.rows.units import largest_first
from moderati.engine.situations import Push
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Titan
from moderati.rules.armour import DEVASTATING, DIRECT
from moderati.rules.attack_profile import BALLISTIC_SKILL, WEAPON_SKILL


def _wounds(case: Case) -> int:
    return min(sum(case.unit.critical.values()), 3) if isinstance(case.unit, Titan) else 0


class RazorTongue(PersonalTrait):
    id, name = "razor-tongue", "Razor Tongue"
    summary = 'As each round opens, one enemy Titan within 24" gets -2 on Command checks for that round.'
    clauses = (for_anyone(when(Condition(lambda case: "razor-tongue" in case.unit.this_round), add(COMMAND, -2))),)

    def round_opens(self, step: Step) -> None:
        for princeps in self.owners(step.state):
            enemies = largest_first(step.state.titans(opponent(princeps.side)))
            in_range = step.tape.within(24, princeps.id, enemies) if step.state.table.on_screen else enemies
            if victim := pick_unit(step, self, princeps, 'taunt which Titan within 24"?', in_range):
                victim.this_round[self.id] = 1


_surged = noted("shikarian-conduits")


class ShikarianConduits(Wargear):
    id, name, cost = "shikarian-conduits", "Shikarian Conduits", 20
    summary = (
        '+2" boosted Speed and +1 boosted Manoeuvre. After either boost, for the round, guns have one die less (at '
        "least one) and Ballistic Skill is 2 worse."
    )
    takes = scale(least=7)
    clauses = (
        when(boosted, speed(2)),
        when(Condition(lambda case: case.stride and case.stride.stabilisers), turns(1)),
        when(_surged, when(~melee & weapon_is(lambda weapon: weapon.dice > 1), dice(-1)), skill(BALLISTIC_SKILL, -2)),
    )

    def after_push(self, step: Step, push: Push) -> None:
        if push.purpose in ("locomotors", "stabilisers"):
            push.titan.this_round[self.id] = 1


class Ironclad(Plating):
    id, name, category = "ironclad", "Ironclad", "unit-rule"
    summary = "On a D6 of 6, a Devastating Hit on this Titan costs only 1 Structure."
    clauses = (downgrade(DEVASTATING, DIRECT, on=6),)


LEGIO = Group(
    "legio-vulpa",
    "Legio Vulpa",
    (
        legio_trait(
            "honour-and-blood",
            "Honour and Blood",
            'Within 5" of an enemy Titan, Weapon Skill is 1 better and Ballistic Skill 1 worse.',
            when(near(5, "an enemy Titan", titan, "enemies"), skill(WEAPON_SKILL, 1), skill(BALLISTIC_SKILL, -1)),
            ruling="The catalogue both improves Ballistic Skill and limits it to 6+. We take it to get worse.",
        ),
        personal_trait(
            "bloodied-but-unbroken",
            "Bloodied but Unbroken",
            "Melee and Smash attacks gain 1 Strength for each level of Critical Damage on the Titan, up to 3.",
            when(melee, strength(_wounds)),
            reads=("critical",),
        ),
        RazorTongue,
        same_as(Cruel, "vulpa-cruel", "Cruel"),
        wargear(
            "disruption-emitters",
            "Disruption Emitters",
            "Melee weapons and Smash attacks have +2 Strength.",
            when(melee, strength(2)),
            cost=35,
        ),
        ShikarianConduits,
        Ironclad,
    ),
)
