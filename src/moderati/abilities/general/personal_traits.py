"""The Personal Traits of a Corrupted Titan's Princeps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from moderati.abilities.base import ONCE_A_ROUND, ArmyRule
from moderati.abilities.general.mutations import CORRUPTED
from moderati.abilities.rows.actions import abilities_of
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.categories import PersonalTrait
from moderati.abilities.rows.choices import pick, pick_unit
from moderati.abilities.rows.clauses import COMMAND, HIT, add, for_anyone, passes, speed, turns, when
from moderati.abilities.rows.conditions import ORDER, boosted, head_hurt, seniores, unit_is, unordered
from moderati.abilities.rows.options import switch
from moderati.abilities.rows.rule import personal_trait
from moderati.abilities.rows.units import maniple_mates, within_reach
from moderati.armoury.force import TitanEntry
from moderati.armoury.list_rules import BASE_MUTATION
from moderati.engine.asks import Option
from moderati.engine.situations import CommandCheck
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Titan, Unit


class CorruptedTrait(PersonalTrait):
    needs = CORRUPTED


class ExemplarOfFear(CorruptedTrait):
    id, name = "exemplar-of-fear", "Exemplar of Fear"
    summary = 'Once a round, make an enemy Titan within 12" re-roll a passed check for an order.'
    affects, limit = "all", ONCE_A_ROUND

    def challenges_command(self, step: Step, check: CommandCheck) -> bool:
        if check.reason != "order" or not isinstance(check.unit, Titan):
            return False
        able = [each for each in self.owners(step.state, opponent(check.unit.side)) if self.unspent(each, step.state)]
        near = [each for unit in check.rolling for each in step.tape.within(12, unit.id, able)]
        return bool(near) and self.offer(step, near[0], f"must {check.unit.name} roll again?")


_heir = unit_is(lambda unit: "strong-of-essence/heir" in unit.marks)


class StrongOfEssence(CorruptedTrait):
    id, name = "strong-of-essence", "Strong of Essence"
    summary = (
        'As this Titan dies, an uncorrupted friend of its class within 8" may become Princeps Seniores and gain its '
        "Base Mutation, and on a 4+ this trait."
    )
    rulings = (
        "The heir becomes a Corrupted Titan, and loses any Personal Trait that it had. Objectives do not count it as a "
        "Princeps Seniores.",
    )
    clauses = (for_anyone(when(ORDER & _heir & ~seniores, add(COMMAND, 2))),)

    def before_catastrophe(self, step: Step, titan: Titan) -> str:
        kin = [each for each in step.state.titans(titan.side) if each.chassis.id == titan.chassis.id]
        hosts = [each for each in kin if self.owned_by(titan) and not each.entry.corrupted]
        hosts = within_reach(step, titan, 8, sorted(hosts, key=lambda each: each.entry.seniores))
        if heir := pick_unit(step, self, titan, 'whom does the entity take, within 8"?', hosts):
            self._possess(step, titan, heir)
        return ""

    def _possess(self, step: Step, titan: Titan, heir: Titan) -> None:
        kept = [each for each in heir.entry.rules if each != heir.trait]
        entry = replace(heir.entry, corrupted=True, trait="", rules=tuple(kept))
        for rule in abilities_of(step, titan):
            if rule.slot == BASE_MUTATION:
                entry = cast("TitanEntry", rule().refit(replace(entry, rules=(*entry.rules, rule.id))))
        keeps = step.dice.reaches(heir, "inherit", f"Does {heir.name} keep {self.name}?", 4)
        heir.entry, heir.trait, heir.marks[f"{self.id}/heir"] = entry, self.id if keeps else "", 1
        text = f"{heir.name} is now Corrupted, and leads with {self.name if keeps else 'no Personal Trait'}."
        step.tell(text, heir, kind="ability")


class BeastOfAeons(CorruptedTrait):
    id, name = "beast-of-aeons", "Beast of Aeons"
    summary = "The Titan may take an order with no check. The rest of its maniple can then take only that order."
    rulings = ("You decide before the first order of the round is issued.",)
    affects = "all"
    clauses = (switch("orders", when(ORDER, passes()), only=unordered, pays=head_hurt),)

    def after_order(self, step: Step, check: CommandCheck) -> None:
        for beast in [each for each in check.rolling if f"{self.id}/on" in each.this_round]:
            for mate in maniple_mates(step.state, beast):
                mate.this_round |= {f"{self.id}/bound": 1, f"{self.id}/{check.order}": 1}

    def forbids_order(self, state: State, unit: Unit, order: str) -> bool:
        notes = unit.this_round
        return state.phase == "strategy" and f"{self.id}/bound" in notes and f"{self.id}/{order}" not in notes


def _distorted(how: str) -> Condition:
    return unit_is(lambda unit: f"distorted-form/{how}" in unit.this_round and "combat" not in unit.this_round)


class DistortedForm(CorruptedTrait):
    id, name = "distorted-form", "Distorted Form"
    summary = 'As each Movement phase opens, add 1" to the default Speed or 1 to the default Manoeuvre, for that phase.'
    clauses = (
        when(_distorted("speed") & ~boosted, speed(1)),
        when(_distorted("turns") & Condition(lambda case: case.stride and not case.stride.stabilisers), turns(1)),
    )

    def phase_opens(self, step: Step) -> None:
        options = [Option("speed", '+1" Speed'), Option("turns", "+1 Manoeuvre")]
        for titan in self.owners(step.state) if step.state.phase == "movement" else ():
            advice = "speed" if step.state.round <= 2 else "turns"
            if chosen := pick(step, self, titan, f"how does {titan.name} change?", options, advice=advice):
                titan.this_round[f"{self.id}/{chosen.id}"] = 1


class Shackled(CorruptedTrait):
    id, name = "shackled", "Shackled"
    summary = "Roll two dice on the Awakened Entity table, and pick either."
    unenforced = "the result that you pick"

    def entity_rolls(self, step: Step, titan: Titan) -> Sequence[int]:
        return step.dice.roll(titan, "look-up", "Awakened Entity table, two dice", 2)


def _at_a_sound_location(case: Case) -> bool | None:
    if not (attack := case.attack):
        return None
    return (
        bool(attack.location) and isinstance(attack.target, Titan) and not attack.target.critical.get(attack.location)
    )


# In the order of their table.
RULES: tuple[type[ArmyRule], ...] = (
    personal_trait(
        "tormentor",
        "Tormentor",
        "+1 to hit in a Targeted Attack on a Titan's location that has no Critical Damage.",
        when(Condition(_at_a_sound_location, ("critical",)), add(HIT, 1)),
        ruling="A weapon counts as such a location.",
        needs=CORRUPTED,
    ),
    ExemplarOfFear,
    StrongOfEssence,
    BeastOfAeons,
    DistortedForm,
    Shackled,
)
