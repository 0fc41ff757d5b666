"""Legio Damicium."""

from moderati.abilities.base import ONCE_A_BATTLE
from moderati.abilities.rows.categories import LegioTrait, PersonalTrait
from moderati.abilities.rows.choices import pick
from moderati.abilities.rows.clauses import COMMAND, add, repairs_on, when
from moderati.abilities.rows.conditions import ANY_DISTANCE, banner, near, smaller
from moderati.abilities.rows.out_of_turn import last_act, sidestep
from moderati.abilities.rows.reactions import Plating, Resistance, downgrade
from moderati.abilities.rows.recurring import DisabledWeapons, effects_to_ignore, stop_ignoring
from moderati.abilities.rows.rule import Group, legio_trait
from moderati.engine.asks import Option
from moderati.engine.situations import CommandCheck
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import IGNORES, Titan, Unit
from moderati.rules import command
from moderati.rules.armour import CRITICAL, DEVASTATING


class TriflingPain(LegioTrait):
    id, name = "trifling-pain", "Trifling Pain"
    summary = (
        "As it activates in Movement, a Titan may ignore one Critical Damage effect until Combat ends. "
        "Critical Damage is repaired on 4+."
    )
    clauses, sheet = (repairs_on(4, "critical"),), "move"

    def available(self, unit: Unit, state: State) -> bool:
        return isinstance(unit, Titan) and bool(unit.critical_effects)

    def on_activation(self, step: Step, unit: Unit) -> None:
        options = effects_to_ignore(unit) if isinstance(unit, Titan) and step.state.phase == "movement" else []
        if options and (chosen := pick(step, self, unit, "ignore which effect?", options, advice=options[0].id)):
            unit.this_round[f"{IGNORES}/{chosen.id}"] = unit.this_round[f"{self.id}/{chosen.id}"] = 1

    def phase_opens(self, step: Step) -> None:
        for titan in step.state.titans() if step.state.phase == "end" else ():
            for note in [note for note in titan.this_round if note.startswith(f"{self.id}/")]:
                stop_ignoring(titan, note.partition("/")[2])


class BeyondDeath(PersonalTrait):
    id, name = "beyond-death", "Beyond Death"
    summary = (
        'On Catastrophic Damage, a passed Command check moves the Titan D6" any way, and then its magazine detonates.'
    )

    def before_catastrophe(self, step: Step, titan: Titan) -> str:
        with last_act(titan):
            if not command.check(step, CommandCheck(titan, self.name)):
                return ""
            sidestep(step, titan, step.dice.total(titan, "sidestep", f"Inches for {titan.name}", "D6"))
        return "magazine-detonation"


class BitterSoul(Resistance):
    id, name, category = "bitter-soul", "Bitter Soul", "personal-trait"
    summary = "Quake does not slow this Titan, and Concussive does not turn it."
    spared = ("quake", "pivot")


class Limitless(DisabledWeapons):
    id, name = "limitless", "Limitless"
    summary = "Once a battle, in Combat, the Titan may attack with all of its disabled weapons."
    limit = ONCE_A_BATTLE

    def usable(self, titan: Titan, state: State) -> list[Option]:
        able = titan.disabled and state.phase == "combat"
        return [Option("all", "Every disabled weapon", value=titan.disabled)] if able else []


class SecondaryPlating(Plating):
    id, name, category, cost = "secondary-plating", "Secondary Plating", "wargear", 10
    summary = "The first Critical Hit on the Titan counts as a Devastating Hit."
    clauses, limit = (downgrade(CRITICAL, DEVASTATING, once=True),), ONCE_A_BATTLE


_sees_a_rival = near(ANY_DISTANCE, "an enemy Titan of its Scale or more", ~banner & ~smaller, "enemies", visible=True)


LEGIO = Group(
    "legio-damicium",
    "Legio Damicium",
    (
        legio_trait(
            "envious",
            "Envious",
            "+1 on Command checks while the Titan sees an enemy Titan of its Scale or more.",
            when(_sees_a_rival, add(COMMAND, 1)),
        ),
        TriflingPain,
        BeyondDeath,
        BitterSoul,
        Limitless,
        SecondaryPlating,
    ),
)
