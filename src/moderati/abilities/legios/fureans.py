"""Legio Fureans."""

from collections.abc import Sequence

from moderati.abilities.base import Entry
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.categories import LegioTrait, PersonalTrait
from moderati.abilities.rows.clauses import (
    ARMOUR,
    HIT,
    REACTOR,
    add,
    change,
    for_anyone,
    lessen,
    set_roll,
    strength,
    when,
)
from moderati.abilities.rows.conditions import has, larger, other, scale, smash, titan, within
from moderati.abilities.rows.out_of_turn import bears_on
from moderati.abilities.rows.reactions import AnyDie, choose_spirit_result
from moderati.abilities.rows.rule import Group, personal_trait, unit_rule, wargear
from moderati.armoury.force import BannerEntry
from moderati.armoury.profiles import Weapon
from moderati.armoury.traits import AUXILIARY_BANNER
from moderati.engine.situations import Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import Titan, Unit
from moderati.rules import reactor
from moderati.rules.guns import guns_of


class MachineRage(LegioTrait):
    id, name = "machine-rage", "Machine Rage"
    summary = (
        "The Reactor die's blank face stirs the Machine Spirit too, but you pick what a woken spirit does. A "
        "Corrupted Titan picks from two rolls on the Awakened Entity table."
    )
    clauses = (set_roll(REACTOR, waking=(reactor.BLANK,)),)

    def spirit_result(self, step: Step, titan: Titan) -> str:
        return choose_spirit_result(step, titan, self)

    def entity_rolls(self, step: Step, titan: Titan) -> Sequence[int]:
        return step.dice.roll(titan, "look-up", "Awakened Entity table, two dice", 2)


class ManyFaces(AnyDie):
    id, name, category = "many-faces-of-the-omnissiah", "Many Faces of the Omnissiah", "legio-trait"
    summary = (
        "In round 1 a Titan may give up its Movement or Combat activation, or both. Each earns it a re-roll "
        "of any one die later."
    )
    also_on = ("move",)

    def spend(self, unit: Unit, state: State) -> None:
        unit.marks[self.id] -= 1

    def available(self, unit: Unit, state: State) -> bool:
        return state.round == 1 or (state.phase != "movement" and unit.marks.get(self.id, 0) > 0)

    def unspent(self, unit: Unit, state: State | None) -> bool:
        return unit.marks.get(self.id, 0) > 0

    def on_activation(self, step: Step, unit: Unit) -> None:
        if step.state.round > 1:
            super().on_activation(step, unit)

    def takes_activation(self, step: Step, unit: Unit) -> bool:
        state = step.state
        if state.round > 1 or state.phase == "damage-control" or not unit.fielded:
            return False
        idle = state.phase == "combat" and unit.order != "full-stride" and not bears_on(step, unit, guns_of(unit))
        if not step.players.confirm(unit, self.id, f"{self.name}: do nothing now, for a re-roll later?", advised=idle):
            return False
        unit.marks[self.id] = unit.marks.get(self.id, 0) + 1
        step.tell(f"{unit.name} bides its time, and earns a re-roll.", unit, kind="ability", chosen=self.id)
        return True


def _trophy(case: Case) -> str:
    """The mark that this repair would undo. Critical Damage is repaired from the top level down."""
    level = case.unit.critical.get(case.action.partition(":")[2], "") if isinstance(case.unit, Titan) else ""
    return f"{case.rule.id}/{case.action}/{level}"


def _auspex_price(entry: Entry, _: Weapon | None) -> int:
    """A Devoted Scion lets Banners buy it, and Acastus pay for each Knight."""
    if isinstance(entry, BannerEntry) and AUXILIARY_BANNER in entry.chassis.special:
        return 20 * len(entry.knights)
    return 20


class TrophyTaker(PersonalTrait):
    id, name = "trophy-taker", "Trophy Taker"
    summary = "Critical Damage and disabled weapons from this Titan's Smash or Melee attacks need 1 more to repair."
    clauses = (
        for_anyone(
            when(
                Condition(lambda case: _trophy(case) in case.unit.marks),
                change("repair_number", lambda number, _: number + 1),
            )
        ),
    )

    def _mark(self, titan: Titan, what: str, hits: Hits) -> None:
        titan.marks.pop(f"{self.id}/{what}", None)
        if hits.melee and self.owns(hits.attacker):
            titan.marks[f"{self.id}/{what}"] = 1

    def after_critical_damage(self, step: Step, titan: Titan, location: str, levels: int, hits: Hits) -> None:
        for below in range(levels):
            self._mark(titan, f"critical:{location}/{titan.critical[location] - below}", hits)

    def after_weapon_disabled(self, step: Step, titan: Titan, index: int, hits: Hits) -> None:
        self._mark(titan, f"weapon:{index}/", hits)


_HUNTING = when(~within(12), lessen(HIT, 1))


LEGIO = Group(
    "legio-fureans",
    "Legio Fureans",
    (
        MachineRage,
        ManyFaces,
        personal_trait("humardu-savage", "Humardu Savage", "Smash attacks have +2 Strength.", when(smash, strength(2))),
        personal_trait(
            "titan-stalker",
            "Titan Stalker",
            "+1 on Armour rolls against a Titan of this one's Scale or more within 8\".",
            when(other(titan) & ~larger & within(8), add(ARMOUR, 1)),
        ),
        TrophyTaker,
        wargear(
            "hunting-auspex",
            "Hunting Auspex",
            'Beyond 12", penalties to hit are lessened by 1.',
            _HUNTING,
            cost=20,
            price=_auspex_price,
        ),
        unit_rule(
            "kingslayer",
            "Kingslayer",
            "+2 on Armour rolls against a Titan of Scale 10 or more. It has a Hunting Auspex for free.",
            when(other(titan & scale(least=10)), add(ARMOUR, 2)),
            when(~has("hunting-auspex"), _HUNTING),
        ),
    ),
)
