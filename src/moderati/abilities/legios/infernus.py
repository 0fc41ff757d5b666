"""Legio Infernus."""

from moderati.abilities.base import ONCE_A_BATTLE, ONCE_A_ROUND
from moderati.abilities.rows.actions import bar_orders
from moderati.abilities.rows.categories import PersonalTrait, Wargear
from moderati.abilities.rows.clauses import HIT, refit_weapon, reroll, with_traits
from moderati.abilities.rows.conditions import critically_damaged, in_combat, in_rounds, unordered, weapon_is
from moderati.abilities.rows.options import mode, switch
from moderati.abilities.rows.recurring import FOLLOWING, Inspiring
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, wargear
from moderati.abilities.rows.weapons import named
from moderati.armoury.list_rules import ListRule
from moderati.armoury.profiles import Weapon
from moderati.engine.situations import Attack, CommandCheck
from moderati.engine.step import Step


def _thrown_farther(weapon: Weapon) -> Weapon:
    return with_traits(weapon, flame_gap=2) if "firestorm" in weapon.traits else weapon


class Methodical(Inspiring):
    id, name = "methodical", "Methodical"
    summary = "Once a battle, when the Princeps takes First Fire, the rest of the maniple may take it with no check."
    clauses, limit = (FOLLOWING,), ONCE_A_BATTLE

    def inspires(self, step: Step, check: CommandCheck) -> bool:
        return check.order == "first-fire" and self.offer(step, check.unit, "open First Fire to the maniple?")


class WorldBurner(PersonalTrait):
    id, name = "world-burner", "World Burner"
    summary = "Once a round, in Combat, an inferno gun or a melta cannon may fire twice. The second attack is Draining."
    limit = ONCE_A_ROUND
    clauses = (mode(only=in_combat & weapon_is(named("inferno-gun", "melta-cannon")), repeats=1),)

    def weapon_in_repeat(self, weapon: Weapon) -> Weapon:
        return with_traits(weapon, draining=1)


class ClingingPhosphex(Wargear):
    id, name, cost = "clinging-phosphex", "Clinging Phosphex", 15
    summary = "Each base under this inferno gun's template takes two hits, but for those of the nearest unit."
    fits = named("inferno-gun")

    def flame_hits(self, attack: Attack) -> int:
        return 1


LEGIO = Group(
    "legio-infernus",
    "Legio Infernus",
    (
        legio_trait(
            "masters-of-flame",
            "Masters of Flame",
            'A flame template may start up to 2" from its weapon.',
            refit_weapon(_thrown_farther),
            ruling="The template points straight away from the Titan.",
        ),
        personal_trait(
            "butcher",
            "Butcher",
            "In place of an order, the Titan may re-roll Hit rolls of 1 for the round.",
            switch(
                "orders",
                reroll(HIT, below=2),
                only=unordered,
                pays=~in_rounds(1) & ~critically_damaged,
                then=bar_orders,
            ),
        ),
        Methodical,
        WorldBurner,
        ClingingPhosphex,
        wargear(
            "dark-blessing",
            "Dark Blessing",
            "A Corrupted Titan may take one more Additional Mutation.",
            needs=("corrupted",),
            in_lists=ListRule(mutations=1),
        ),
    ),
)
