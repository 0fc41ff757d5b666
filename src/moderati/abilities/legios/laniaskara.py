"""Legio Laniaskara."""

from moderati.abilities.base import ONCE_A_ROUND, Limit
from moderati.abilities.rows.actions import body_hit
from moderati.abilities.rows.categories import LegioTrait
from moderati.abilities.rows.clauses import ARMOUR, add, free_push, reroll, smashes_too, theirs, when
from moderati.abilities.rows.conditions import other, titan, trait
from moderati.abilities.rows.options import mode, switch_on, switched_on
from moderati.abilities.rows.recurring import Cruel, DisabledWeapons
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, same_as, wargear
from moderati.engine.asks import Option
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import Titan, Unit
from moderati.rules.guns import is_melee


class DirectMeasures(LegioTrait):
    id, name = "direct-measures", "Direct Measures"
    summary = "Once a round, one Titan may declare Power to Locomotors with no push."
    limit, sheet = Limit(per="round", shared=True), "move"
    clauses = (when(switched_on, free_push("locomotors")),)

    def on_activation(self, step: Step, unit: Unit) -> None:
        phase = step.state.phase
        moves = unit.order == "full-stride" if phase == "combat" else phase == "movement" and unit.order != "first-fire"
        if moves and self.offer(step, unit):
            switch_on(self.id, step, unit, "phase")


class HeedlessRage(DisabledWeapons):
    id, name = "heedless-rage", "Heedless Rage"
    summary = "Once a round, attack with a disabled Melee weapon. The Body then takes a Strength 10 hit."

    def usable(self, titan: Titan, state: State) -> list[Option]:
        return [each for each in super().usable(titan, state) if is_melee(titan.weapons[each.value[0]])]

    def pay(self, step: Step, titan: Titan, indexes: tuple[int, ...]) -> None:
        body_hit(step, titan, self.name, 10)


LEGIO = Group(
    "legio-laniaskara",
    "Legio Laniaskara",
    (
        legio_trait(
            "bullish",
            "Bullish",
            "A charge may end with both a Melee attack and a Smash. The Smash has none of the charge's extra dice.",
            smashes_too(),
            ruling="Strike with the weapon first. A Smash that comes first has the extra dice, and ends the charge.",
        ),
        DirectMeasures,
        HeedlessRage,
        same_as(Cruel, "laniaskara-cruel", "Cruel"),
        personal_trait(
            "titan-killer",
            "Titan Killer",
            "Once a round, re-roll the Armour rolls of 1 in one attack on a Titan.",
            mode(reroll(ARMOUR, below=2), only=other(titan)),
            limit=ONCE_A_ROUND,
        ),
        wargear(
            "mordantised-ceramite",
            "Mordantised Ceramite",
            "Armour rolls against the Titan are at -1 for a weapon that has Maximal Fire, used or not.",
            theirs(when(trait("maximal-fire"), add(ARMOUR, -1))),
            cost=10,
        ),
    ),
)
