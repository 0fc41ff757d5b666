"""Legio Audax."""

from dataclasses import replace

from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.clauses import (
    ARMOUR,
    COMMAND,
    HIT,
    Clauses,
    add,
    aura,
    change,
    refit_weapon,
    reroll,
    squadrons_of,
    theirs,
    when,
)
from moderati.abilities.rows.conditions import in_rounds, of_legio, owner, scale
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, wargear
from moderati.abilities.rows.weapons import named
from moderati.armoury.list_rules import ListRule
from moderati.armoury.maniple_places import AUDAX_DIRE_WOLF
from moderati.engine.roll_specs import RollSpec
from moderati.engine.units import Titan


def _deeper_cover(spec: RollSpec, case: Case) -> RollSpec:
    return spec.plus(-1, case.rule) if any(each.source == "cover" for each in spec.modifiers) else spec


def _unseen_in(round_number: int) -> Clauses:
    return theirs(when(in_rounds(round_number) & scale(most=6), change(HIT, _deeper_cover)))


def _on_critical_damage(case: Case) -> bool | None:
    if case.impact is None:
        return None
    return isinstance(titan := case.impact.target, Titan) and bool(titan.critical.get(case.impact.location))


LEGIO = Group(
    "legio-audax",
    "Legio Audax",
    (
        legio_trait(
            "stalk-unseen",
            "Stalk Unseen",
            "In round 1, light cover is -2 to hit a Titan of Scale 6 or less, and not -1.",
            _unseen_in(1),
        ),
        legio_trait(
            "wolves-among-prey",
            "Wolves Among Prey",
            "Only Titans of Scale 6 or less. Any of them may form squadrons together, of up to five.",
            squadrons_of(5, "legio-audax"),
            in_lists=ListRule(most_scale=6, squadron=5, any_squadron=True, swaps=(AUDAX_DIRE_WOLF,)),
        ),
        personal_trait(
            "audax-cull-the-weak",
            "Cull the Weak",
            "Re-roll failed Armour rolls on a location that has Critical Damage.",
            when(Condition(_on_critical_damage, ("critical",)), reroll(ARMOUR)),
        ),
        personal_trait(
            "master-of-ambush", "Master of Ambush", "Stalk Unseen covers this Titan in round 2 as well.", _unseen_in(2)
        ),
        personal_trait(
            "pack-alpha",
            "Pack Alpha",
            'Legio Audax Titans within 3", and this one, re-roll Command rolls of 1.',
            aura(3, "the Pack Alpha", when(owner | of_legio("legio-audax"), reroll(COMMAND, below=2)), itself=True),
        ),
        wargear(
            "audax-ursus-claw",
            "Ursus Claw",
            "The Legio's Ursus claw has Strength 4.",
            refit_weapon(lambda weapon: replace(weapon, strength=4)),
            cost=10,
            fits=named("ursus-claw"),
            price=lambda *_: 0,  # it costs what the usual claw does, and that is paid for with the weapon
        ),
        wargear(
            "reinforced-plating",
            "Reinforced Plating",
            "Armour rolls against the Titan are at -1.",
            theirs(add(ARMOUR, -1)),
            cost=15,
            takes=scale(most=6),
        ),
    ),
)
