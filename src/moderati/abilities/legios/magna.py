"""Legio Magna."""

from dataclasses import replace

from moderati.abilities.rows.case import Case
from moderati.abilities.rows.categories import PersonalTrait
from moderati.abilities.rows.clauses import ARMOUR, COMMAND, add, aura, change, refit_weapon, when
from moderati.abilities.rows.conditions import has, larger, other, owner, titan, within
from moderati.abilities.rows.recurring import DisabledWeapons
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, wargear
from moderati.abilities.rows.weapons import with_trait
from moderati.engine.roll_specs import RollSpec
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.rules import damage

_HOWLS = "howls-of-the-damned"


def _cowed(spec: RollSpec, case: Case) -> RollSpec:
    return spec if _HOWLS in spec.rules else spec.plus(-1, case.rule).changed(case.rule, final=True)


_outsider = titan & ~owner & ~has(_HOWLS)


class MessengerOfDeath(PersonalTrait):
    id, name = "messenger-of-death", "Messenger of Death"
    summary = "This Titan's Howls of the Damned reach 15\"."
    precedence = 3  # with the Howls, so that a rule that drops penalties comes after both
    turn = 1
    clauses = (aura(15, "the Messenger of Death", when(_outsider, change(COMMAND, _cowed)), to="all"),)


class Bloodthirsty(DisabledWeapons):
    id, name = "bloodthirsty", "Bloodthirsty"
    summary = "Once a round, attack with a disabled weapon. It then detonates, at Strength 9."

    def pay(self, step: Step, titan: Titan, indexes: tuple[int, ...]) -> None:
        damage.wreck_weapon(step, titan, indexes[0], 9, Hits(source=self.name, strength=0))


LEGIO = Group(
    "legio-magna",
    "Legio Magna",
    (
        legio_trait(
            _HOWLS,
            "Howls of the Damned",
            'Titans of other Legios within 8" have -1 on Command checks, and cannot re-roll them.',
            aura(8, "a Legio Magna Titan", when(_outsider, change(COMMAND, _cowed)), to="all"),
        ),
        Bloodthirsty,
        MessengerOfDeath,
        personal_trait(
            "slayer-of-kings",
            "Slayer of Kings",
            "+1 on Armour rolls against a Titan of this one's Scale or more within 12\".",
            when(other(titan) & ~larger & within(12), add(ARMOUR, 1)),
        ),
        wargear(
            "directed-pressure-outlet",
            "Directed Pressure Outlet",
            "A Fusion weapon's Short range is 3\" longer.",
            refit_weapon(
                lambda weapon: replace(
                    weapon,
                    short_range=weapon.short_range + 3,
                    long_range=max(weapon.long_range, weapon.short_range + 3),
                )
            ),
            cost=20,
            fits=with_trait("fusion"),
        ),
    ),
)
