"""Legio Defensor."""

from moderati.abilities.base import ONCE_A_ROUND, WHOLE
from moderati.abilities.rows.actions import on_titan, restore_shields
from moderati.abilities.rows.clauses import COMMAND, add, aura, for_anyone, set_roll, when
from moderati.abilities.rows.conditions import (
    chassis,
    friend_destroyed,
    in_a_maniple,
    in_combat,
    in_rounds,
    of_legio,
    on_order,
    owner,
    shielded,
    smash,
    titan_is,
    with_an_owner,
)
from moderati.abilities.rows.options import mode, switch
from moderati.abilities.rows.recurring import Veteran
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, same_as, unit_rule, wargear
from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.rules import shields


def _beseech(step: Step, titan: Titan) -> None:
    restore_shields(step, titan, step.dice.total(titan, "restore", "Shield levels", "D3") if titan.shield_save else 1)


_may_restore = titan_is(lambda titan: titan.shields_lost and shields.can_restore(titan))
_ally = with_an_owner(
    lambda icon, unit: (
        not (isinstance(unit, Titan) and isinstance(icon, Titan) and unit.entry.legio == icon.entry.legio)
    )
)


LEGIO = Group(
    "legio-defensor",
    "Legio Defensor",
    (
        legio_trait(
            "indomitable-resolve",
            "Indomitable Resolve",
            "Once a friendly unit has been destroyed, Titans in a maniple have +1 on Command checks.",
            when(in_a_maniple & friend_destroyed, add(COMMAND, 1)),
        ),
        legio_trait(
            "righteous-fire",
            "Righteous Fire",
            "In Combat in round 1, one weapon may fire twice, for 2 heat.",
            mode(only=in_combat & in_rounds(1) & ~smash, repeats=1, heat=2),
            limit=ONCE_A_ROUND,
        ),
        same_as(Veteran, "defensor-crusade-veteran", "Crusade Veteran"),
        personal_trait(
            "enduring-hatred",
            "Enduring Hatred",
            "The catalogue gives another trait's text here by mistake. See your book.",
            unenforced=WHOLE,
        ),
        personal_trait(
            "icon-of-the-true",
            "Icon of the True",
            "While this Titan stands, friendly Banners and Titans of other Legios have +1 on Command checks.",
            for_anyone(when(_ally, add(COMMAND, 1))),
        ),
        wargear(
            "devotional-war-sirens",
            "Devotional War Sirens",
            'This Warlord, and Legio Defensor Titans within 8", roll two dice for a Command check and keep the higher.',
            aura(
                8,
                "a Warlord with War Sirens",
                when(owner | of_legio("legio-defensor"), set_roll(COMMAND, best_of=2)),
                itself=True,
            ),
            cost=20,
            takes=chassis("warlord"),
        ),
        unit_rule(
            "beseech-the-emperor",
            "Beseech the Emperor",
            "In place of its Movement activation, restore D3 shield levels, or 1 if the shields are down. Not "
            "with VSG Burnout.",
            switch(
                "move",
                only=_may_restore,
                pays=~shielded & ~on_order("charge", "first-fire"),
                then=on_titan(_beseech),
                instead=True,
            ),
        ),
    ),
)
