"""Legio Mordaxis."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from moderati.abilities.base import ONCE_A_ROUND
from moderati.abilities.rows.categories import PersonalTrait
from moderati.abilities.rows.clauses import REPAIR, add, for_anyone, no_push, refit_weapon, when, with_traits
from moderati.abilities.rows.conditions import has, near, owner
from moderati.abilities.rows.out_of_turn import bears_on
from moderati.abilities.rows.reactions import Resistance
from moderati.abilities.rows.recurring import Numb
from moderati.abilities.rows.rule import Group, Row, same_as, wargear
from moderati.abilities.rows.weapons import small_blast
from moderati.armoury.profiles import Weapon
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.rules import combat, hits, reactor
from moderati.rules.attack_profile import can_push
from moderati.rules.guns import guns_of


class InuredToPain(Resistance):
    id, name, category = "inured-to-pain", "Inured to Pain", "legio-trait"
    summary = (
        "Quake does not slow these Titans, and Concussive does not turn them. They cannot declare Power to "
        "Locomotors or Stabilisers."
    )
    spared, clauses = ("quake", "pivot"), (no_push("locomotors", "stabilisers"),)


_CLOUD = "pestilence-cloud"  # the mutation that spreads the toxin farther
_in_the_toxin = near(4, "a Legio Mordaxis Titan", owner & ~has(_CLOUD), "all") | near(
    6, "a Legio Mordaxis Titan with a Pestilence Cloud", owner & has(_CLOUD), "all"
)


class Toxic(Row):
    """In the End phase it harms the critically damaged Titans of other Legios that are near, each once."""

    hit_dice: ClassVar[str] = "D3"
    hit_strength: ClassVar[int] = 5

    def end_phase(self, step: Step) -> None:
        for source in self.owners(step.state):
            hurt = [
                each
                for each in step.state.titans()
                if any(each.critical.values()) and "poisoned" not in each.this_round
            ]
            outsiders = [each for each in hurt if each is not source and TechnoToxin.id not in each.entry.rules]
            for titan in step.tape.within(6 if _CLOUD in source.entry.rules else 4, source.id, outsiders):
                titan.this_round["poisoned"] = 1
                hits.roll_hits(
                    step, titan, self.hit_dice, Hits(source=self.name, strength=self.hit_strength, void_saves=False)
                )


class TechnoToxin(Toxic):
    id, name, category = "techno-toxin", "Techno-toxin", "legio-trait"
    summary = (
        'Titans of other Legios within 4" have -1 on Repair dice. In the End phase, those with Critical Damage take '
        "D3 Strength 5 hits, with no saves."
    )
    clauses = (for_anyone(when(~owner & _in_the_toxin, add(REPAIR, -1))),)


class HarbingerOfDecay(Toxic):
    id, name, category = "harbinger-of-decay", "Harbinger of Decay", "personal-trait"
    summary = "This Titan's Techno-toxin deals D3+1 hits at Strength 7."
    hit_dice, hit_strength = "D3+1", 7
    turn = -1  # before the weaker toxin of its Legio


class ProudProtector(PersonalTrait):
    id, name = "proud-protector", "Proud Protector"
    summary = (
        'Once a round, when a Legio Mordaxis Titan within 4" takes a Direct Hit or worse, push the reactor to '
        "attack with one weapon."
    )
    affects, limit = "all", ONCE_A_ROUND

    def after_results(self, step: Step, titan: Titan, location: str, results: Sequence[int], hits: Hits) -> None:
        for protector in step.state.titans(titan.side) if any(results) and titan.entry.legio == self.owner else ():
            able = protector is not titan and self.owned_by(protector) and self.unspent(protector, step.state)
            if able and step.tape.within(4, protector.id, [titan]):
                step.later(partial(self._avenge, step, protector))

    def _avenge(self, step: Step, titan: Titan) -> None:
        guns = guns_of(titan, with_smash=False)
        able = can_push(titan, step.state.tables) and bears_on(step, titan, guns)
        willing = able and self.offer(step, titan, "push the reactor to attack?", pays=titan.heat <= 2)
        if willing and reactor.push(step, titan, self.name):
            combat.attack_once(step, titan, guns, f"{self.name}: {titan.name} may attack with one weapon.")


def _toxic(weapon: Weapon) -> Weapon:
    return (
        replace(with_traits(weapon, blast=5), strength=max(weapon.strength - 1, 4)) if small_blast(weapon) else weapon
    )


LEGIO = Group(
    "legio-mordaxis",
    "Legio Mordaxis",
    (
        InuredToPain,
        TechnoToxin,
        same_as(Numb, "dulled-mind", "Dulled Mind"),
        HarbingerOfDecay,
        ProudProtector,
        wargear(
            "toxin-nodes",
            "Toxin Nodes",
            'A 3" Blast becomes 5", and loses 1 Strength, to no less than 4.',
            refit_weapon(_toxic),
            cost=20,
            fits=small_blast,
        ),
    ),
)
