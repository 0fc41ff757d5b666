"""Legio Ignatum."""

from moderati.abilities.base import ONCE_A_ROUND, Limit
from moderati.abilities.rows.actions import strip_orders
from moderati.abilities.rows.categories import PersonalTrait, UnitRule
from moderati.abilities.rows.choices import pick_unit
from moderati.abilities.rows.clauses import ARMOUR, HIT, add, reroll, when
from moderati.abilities.rows.conditions import (
    against,
    critically_damaged,
    in_combat,
    noted,
    obscured,
    other,
    titan,
    within,
)
from moderati.abilities.rows.options import mode
from moderati.abilities.rows.reactions import AnyDie
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, wargear
from moderati.engine.asks import Option
from moderati.engine.rolls import Roll
from moderati.engine.situations import CommandCheck, Repair
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Unit
from moderati.rules import command


class DeathBeforeDishonour(PersonalTrait):
    id, name = "death-before-dishonour", "Death before Dishonour"
    summary = (
        "With Critical Damage, re-roll misses. In Damage Control, dice that can repair a weapon must do that first."
    )
    clauses = (when(critically_damaged, reroll(HIT)),)

    def repair_options(self, repair: Repair, options: list[Option]) -> list[Option]:
        if not (repair.dice and repair.state and repair.state.phase == "damage-control"):
            return options
        return [each for each in options if each.id.startswith("weapon") and each.cost <= max(repair.dice)] or options


class EternalGuardian(AnyDie):
    id, name, category = "eternal-guardian", "Eternal Guardian", "personal-trait"
    summary = "Once in each Combat phase, if the Titan has not moved this round, re-roll one of its Armour dice."
    limit = ONCE_A_ROUND

    def unspent(self, unit: Unit, state: State | None) -> bool:
        return "moved" not in unit.this_round and super().unspent(unit, state)

    def may_reroll(self, state: State, unit: Unit, roll: Roll) -> bool:
        own_attack = roll.topic == "armour" and roll.about.hits.attacker is unit
        return own_attack and state.phase == "combat" and self.unspent(unit, state)


class HearMyFury(UnitRule):
    id, name = "hear-my-fury", "Hear my Fury!"
    summary = (
        'In place of its Movement activation: an enemy Titan within 18" loses its order unless it passes a '
        "Command check."
    )
    sheet = "move"

    def takes_activation(self, step: Step, unit: Unit) -> bool:
        if step.state.phase != "movement" or not unit.fielded:
            return False
        ordered = [each for each in step.state.titans(opponent(unit.side)) if each.order not in ("", "shutdown")]
        in_range = step.tape.within(18, unit.id, ordered) if step.state.table.on_screen else ordered
        in_range.sort(key=lambda each: each.order != "charge" or "movement" in each.this_round)
        pays = any(each.order == "charge" and "movement" not in each.this_round for each in in_range)
        victim = pick_unit(step, self, unit, 'roar at which Titan within 18"?', in_range, pays=pays and not unit.order)
        if victim and not command.check(step, CommandCheck(victim, self.name)):
            strip_orders(step, [victim], sparing=())
        return victim is not None


LEGIO = Group(
    "legio-ignatum",
    "Legio Ignatum",
    (
        legio_trait(
            "we-loyal-few",
            "We Loyal Few",
            'In Combat, re-roll Hit rolls of 1 against a Titan within 12".',
            when(in_combat & other(titan) & within(12), reroll(HIT, below=2)),
        ),
        DeathBeforeDishonour,
        EternalGuardian,
        personal_trait(
            "foe-slayer",
            "Foe Slayer",
            "In Combat, one weapon has +1 on its Armour rolls; against Legio Mortis or Tempestus, two do.",
            mode(
                add(ARMOUR, 1),
                only=in_combat & (~noted("foe-slayer/used") | against("legio-mortis", "legio-tempestus")),
            ),
            limit=Limit(2, "round"),
        ),
        wargear(
            "gravitic-sensor-array",
            "Gravitic Sensor Array",
            "+1 to hit a target that is in any cover.",
            when(obscured, add(HIT, 1)),
            cost=15,
        ),
        HearMyFury,
    ),
)
