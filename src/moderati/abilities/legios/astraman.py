"""Legio Astraman."""

from moderati.abilities.base import ONCE_A_BATTLE
from moderati.abilities.rows.actions import on_titan
from moderati.abilities.rows.categories import PersonalTrait
from moderati.abilities.rows.clauses import ARMOUR, add
from moderati.abilities.rows.conditions import cool, critically_damaged, shielded, unordered
from moderati.abilities.rows.options import switch
from moderati.abilities.rows.out_of_turn import is_charge, strike_back
from moderati.abilities.rows.reactions import choose_spirit_result
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, wargear
from moderati.abilities.rows.weapons import with_trait
from moderati.engine.situations import Attack
from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.rules import orders, reactor, spirit
from moderati.rules.guns import guns_of, is_melee


def _rouse(step: Step, titan: Titan) -> None:
    titan.this_round["combat"] = 1
    reactor.add_heat(step, titan, 2, "Unyielding")
    spirit.awaken(step, titan, "stalwart")


class ImmovableBastion(PersonalTrait):
    id, name = "immovable-bastion", "Immovable Bastion"
    summary = "Once a battle, after a charging Titan has attacked this one, answer with a Smash or a Melee weapon."
    affects, limit = "incoming", ONCE_A_BATTLE

    def after_attack(self, step: Step, attack: Attack) -> None:
        if isinstance(attack.attacker, Titan) and is_charge(step, attack) and self.owns(titan := attack.target):
            strike_back(step, self, titan, attack.attacker, [gun for gun in guns_of(titan) if is_melee(gun.weapon)])


class Steadfast(PersonalTrait):
    id, name = "steadfast", "Steadfast"
    summary = "When the Machine Spirit wakes, you may pick its result, for 1 heat."

    def spirit_result(self, step: Step, titan: Titan) -> str:
        if result := choose_spirit_result(step, titan, self, optional=True):
            reactor.add_heat(step, titan, 1, self.name)
        return result


LEGIO = Group(
    "legio-astraman",
    "Legio Astraman",
    (
        legio_trait(
            "unyielding",
            "Unyielding",
            "In place of moving and of its Combat activation, a Titan may take 2 heat and wake its Machine Spirit "
            "as Stalwart.",
            switch("move", pays=cool & critically_damaged & ~shielded, then=on_titan(_rouse), instead=True),
        ),
        personal_trait(
            "diligent",
            "Diligent",
            "Once a battle, the Titan may take Emergency Repairs with no Command check.",
            switch(
                "orders",
                only=unordered,
                pays=critically_damaged & ~shielded,
                then=lambda step, unit: orders.give(step, unit, "emergency-repairs"),
            ),
            limit=ONCE_A_BATTLE,
        ),
        ImmovableBastion,
        Steadfast,
        wargear(
            "maglock-shells",
            "Maglock Shells",
            "An Ordnance weapon has +1 on its Armour rolls.",
            add(ARMOUR, 1),
            cost=5,
            fits=with_trait("ordnance"),
            price=lambda _, weapon: 5 * (weapon.dice if weapon else 6),
        ),
    ),
)
