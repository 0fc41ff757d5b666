"""Legio Praesagius."""

from collections.abc import Iterable

from moderati.abilities.base import ONCE_A_ROUND, Limit, weapons_of
from moderati.abilities.rows.case import Condition
from moderati.abilities.rows.categories import LegioTrait, PersonalTrait
from moderati.abilities.rows.choices import pick_unit
from moderati.abilities.rows.clauses import COMMAND, HIT, add, when
from moderati.abilities.rows.conditions import ORDER, noted
from moderati.abilities.rows.recurring import FOLLOWING, ON_A_NINE, Inspiring, Survivor
from moderati.abilities.rows.rule import Group, same_as
from moderati.abilities.rows.units import largest_first, maniple_mates
from moderati.engine.questions import Travel
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.units import Fixture, Titan, Unit
from moderati.rules import combat, repairs
from moderati.rules.guns import guns_of


class AgainstTheImpossible(LegioTrait):
    id, name = "against-the-impossible", "Against the Impossible"
    summary = (
        "Once a battle, a Titan that survives Critical Damage from an attack may make an Emergency Repair roll at once."
    )
    limit = Limit(shared=True)

    def after_critical_damage(self, step: Step, titan: Titan, location: str, levels: int, hits: Hits) -> None:
        def repair() -> None:
            if titan.fielded and self.offer(step, titan, f"does {titan.name} repair at once?"):
                repairs.make_repairs(step, titan, emergency=True)

        if hits.by:
            step.later(repair)


class FluidCommandStructure(LegioTrait):
    id, name = "fluid-command-structure", "Fluid Command Structure"
    summary = (
        "When a maniple's Princeps Seniores falls, another of its Titans takes over, with no Personal Trait. "
        "Objectives count only the first."
    )
    clauses = (when(ORDER & noted("fluid-command-structure"), add(COMMAND, 2)),)

    def model_lost(self, step: Step, unit: Unit, model: str) -> None:
        if isinstance(unit, Titan) and (unit.entry.seniores or self.id in unit.marks):
            heirs = largest_first(each for each in maniple_mates(step.state, unit) if not each.entry.seniores)
            if heir := pick_unit(step, self, unit, "who takes command?", heirs):
                heir.marks[self.id] = 1


class PinpointAccuracy(LegioTrait):
    id, name = "pinpoint-accuracy", "Pinpoint Accuracy"
    summary = "At Long range, you may re-roll the Location die, except for a Blast that missed."

    def rerolls_location(self, step: Step, titan: Titan, hits: Hits, location: str) -> bool:
        attack = hits.attack
        if not (attack and self.owns(attack.attacker)) or hits.scattered or "firestorm" in hits.traits:
            return False
        lost = titan.structure_lost
        pays = location == "weapon" or lost[location] < sum(lost.values()) / len(lost)
        at_long = attack.shot.beyond(attack.weapon.short_range)
        return at_long and self.offer(
            step, attack.attacker, f"re-roll the Location die, which shows {location}?", pays=pays
        )

    def ranges_for(self, attacker: Unit | Fixture, target: Unit | Fixture) -> Iterable[float]:
        return (
            [each.short_range for each in weapons_of(attacker.entry) if each.short_range] if self.owns(attacker) else ()
        )


class Crusader(PersonalTrait):
    id, name = "crusader", "Crusader"
    summary = "After its Full Stride move in Combat, the Titan may fire one weapon at -2 to hit."
    limit = ONCE_A_ROUND
    clauses = (when(Condition(lambda case: "crusader" in case.unit.this_round, ("this_round",)), add(HIT, -2)),)

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        striding = step.state.phase == "combat" and unit.order == "full-stride" and step.active == unit.id
        if striding and not forced and self.unspent(unit, step.state):
            self.spend(unit, step.state)
            unit.this_round[self.id] = 1
            combat.attack_once(
                step, unit, guns_of(unit, with_smash=False), f"{self.name}: {unit.name} may fire one weapon."
            )
            del unit.this_round[self.id]


class NaturalCommander(Inspiring):
    id, name = "natural-commander", "Natural Commander"
    summary = (
        "If the Princeps' check for an order shows 9 or 10, the rest of the maniple may take that order with no check."
    )
    clauses = (ON_A_NINE, FOLLOWING)


LEGIO = Group(
    "legio-praesagius",
    "Legio Praesagius",
    (
        AgainstTheImpossible,
        FluidCommandStructure,
        PinpointAccuracy,
        Crusader,
        NaturalCommander,
        same_as(Survivor, "noble-legacy", "Noble Legacy"),
    ),
)
