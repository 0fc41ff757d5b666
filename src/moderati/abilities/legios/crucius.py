"""Legio Crucius."""

from moderati.abilities.base import ONCE_A_BATTLE
from moderati.abilities.rows.case import Case
from moderati.abilities.rows.categories import LegioTrait, Wargear
from moderati.abilities.rows.clauses import REACTOR, REPAIR, reroll, set_roll, when
from moderati.abilities.rows.conditions import emergency, in_damage_control, in_rounds, pushing_for, repairing
from moderati.abilities.rows.reactions import reroll_dice
from moderati.abilities.rows.recurring import FOLLOWING, ON_A_NINE, Inspiring, Survivor
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, same_as, wargear
from moderati.engine.asks import Option
from moderati.engine.roll_specs import Gamble
from moderati.engine.situations import Need, Repair
from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.rules import reactor


class PrideOfRyza(LegioTrait):
    id, name = "pride-of-ryza", "Pride of Ryza"
    summary = "In Damage Control or on Emergency Repairs, a Repair die of 6 vents 2 heat."

    def repair_options(self, repair: Repair, options: list[Option]) -> list[Option]:
        if repair.titan.heat < 2 or not repairing.holds(Case(self, repair.titan, state=repair.state, repair=repair)):
            return options
        return [Option("vent:2", "Vent 2 Plasma", f"6+, {self.name}", 6, Need(6, self.name, rule=self.id)), *options]


class CollegiaLord(Inspiring):
    id, name = "collegia-lord", "Collegia Lord"
    summary = (
        "If the Princeps' check for an order shows 9 or 10, the rest of the maniple take any orders with no check."
    )
    clauses, any_order = (ON_A_NINE, FOLLOWING), True


class TerminusOverride(Wargear):
    id, name, cost = "terminus-override-mechanisms", "Terminus Override Mechanisms", 30
    summary = "The Titan's first Reactor Overload is not rolled, and does nothing."
    limit = ONCE_A_BATTLE

    def overload_die(self, step: Step, titan: Titan, sides: int) -> int:
        if not self.unspent(titan, step.state):
            return sides
        self.spend(titan, step.state)
        step.tell(f"{self.name}: {titan.name}'s reactor does not overload.", titan, kind="ability")
        return 0


_CONTAINMENT = (
    Gamble(1, "Two dice, the worse", 2, reactor.hottest),
    Gamble(2, "One die"),
    Gamble(4, "Two dice, either", 2),
)


LEGIO = Group(
    "legio-crucius",
    "Legio Crucius",
    (
        legio_trait(
            "forgeborn",
            "Forgeborn",
            "In rounds 1 and 2, re-roll Repair dice of 1 in Damage Control and on Emergency Repairs.",
            when(in_rounds(1, 2) & repairing, reroll(REPAIR, below=2)),
        ),
        PrideOfRyza,
        same_as(Survivor, "black-banner", "Black Banner"),
        CollegiaLord,
        personal_trait(
            "mechanicum-born",
            "Mechanicum Born",
            "In Damage Control, re-roll one Repair die.",
            when(in_damage_control & ~emergency, reroll_dice(REPAIR, 1)),
        ),
        wargear(
            "bi-folded-power-containment",
            "Bi-folded Power Containment",
            "Roll a D6 before a Draining push. On 4+ roll two Reactor dice and pick one; on a 1 roll two and take "
            "the worse.",
            when(pushing_for("draining"), set_roll(REACTOR, gambles=_CONTAINMENT)),
            cost=20,
            ruling="The D6 is always rolled, as it helps three times as often as it harms.",
        ),
        TerminusOverride,
    ),
)
