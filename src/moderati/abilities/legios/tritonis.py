"""Legio Tritonis."""

from moderati.abilities.base import ONCE_A_BATTLE, ONCE_A_ROUND
from moderati.abilities.rows.actions import bar_orders
from moderati.abilities.rows.case import Case
from moderati.abilities.rows.categories import PersonalTrait
from moderati.abilities.rows.clauses import COMMAND, HIT, add, set_roll, when
from moderati.abilities.rows.conditions import other, shielded
from moderati.abilities.rows.out_of_turn import strike_back
from moderati.abilities.rows.rule import Group, legio_trait, same_as, wargear
from moderati.abilities.rows.units import dead_titans
from moderati.abilities.rows.weapons import apocalypse_launcher
from moderati.abilities.stratagems.traits import BuysAgain
from moderati.armoury.list_rules import WEAPON_UPGRADE, ListRule, Swap
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import Titan
from moderati.rules.guns import guns_of


def _slaughter(case: Case) -> int:
    return min(len(dead_titans(case.state, opponent(case.unit.side))), 3) if case.state else 0


class LustForVengeance(PersonalTrait):
    id, name = "lust-for-vengeance", "Lust for Vengeance"
    summary = (
        "Once a battle, after an attack deals this Titan Critical Damage, it may attack that enemy with one weapon."
    )
    limit = ONCE_A_BATTLE

    def after_critical_damage(self, step: Step, titan: Titan, location: str, levels: int, hits: Hits) -> None:
        enemy = step.state.units.get(hits.by)
        step.later(lambda: strike_back(step, self, titan, enemy, guns_of(titan, with_smash=False)))


class TacticalGenius(PersonalTrait):
    id, name = "tritonis-tactical-genius", "Tactical Genius"
    summary = (
        "While the Princeps stands, you may re-roll for the Opus Titanica. This Titan then takes no order that round."
    )
    limit = ONCE_A_ROUND

    def after_initiative_roll(self, step: Step, rolls: dict[Side, int]) -> Side | None:
        for titan in self.owners(step.state):
            own, theirs = rolls[titan.side], rolls[opponent(titan.side)]
            if own <= theirs and self.offer(
                step, titan, f"re-roll your {own} against their {theirs}?", pays=theirs < 4
            ):
                (rolls[titan.side],) = step.dice.again(
                    titan.side, "initiative", "Roll for the Opus Titanica", 1, 10, ()
                )
                bar_orders(step, titan)
        return None


LEGIO = Group(
    "legio-tritonis",
    "Legio Tritonis",
    (
        legio_trait(
            "revel-in-slaughter",
            "Revel in Slaughter",
            "+1 on Command checks for each enemy Titan that has been destroyed, up to +3.",
            add(COMMAND, _slaughter),
        ),
        legio_trait(
            "tide-of-iron",
            "Tide of Iron",
            "A Warlord may replace any mandatory Reaver of a maniple, and does not count as a Reaver.",
            in_lists=ListRule(swaps=(Swap(("warlord",), ("reaver",)),)),
        ),
        same_as(
            BuysAgain,
            "leader-of-arachnus",
            "Leader of Arachnus",
            summary="Stygian Veil may be bought again, for 2 points each time, and played once a phase.",
            stratagem="stygian-veil",
            discount=1,
        ),
        LustForVengeance,
        TacticalGenius,
        wargear(
            "radiative-warheads",
            "Radiative Warheads",
            "Against active void shields, each of this launcher's Hit rolls of 6 scores two hits.",
            when(other(shielded), set_roll(HIT, extra=1, extra_up_to=6)),
            cost=25,
            fits=apocalypse_launcher,
            slot=WEAPON_UPGRADE,
        ),
    ),
)
