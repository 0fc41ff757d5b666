"""Legio Gryphonicus."""

from collections.abc import Sequence
from dataclasses import replace

from moderati.abilities.base import ONCE_A_BATTLE, ONCE_A_ROUND
from moderati.abilities.rows.case import Condition
from moderati.abilities.rows.categories import LegioTrait, PersonalTrait, Wargear
from moderati.abilities.rows.choices import pick_unit
from moderati.abilities.rows.clauses import ARMOUR, HIT, add, free_push, refit_chassis, reroll, when
from moderati.abilities.rows.conditions import chassis, in_combat, within
from moderati.abilities.rows.options import mode
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, unit_rule, wargear
from moderati.abilities.rows.units import largest_first
from moderati.armoury.list_rules import ListRule, Swap
from moderati.armoury.profiles import TitanChassis
from moderati.engine.effects import Party
from moderati.engine.situations import Attack, Hits
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Titan, Unit
from moderati.rules import combat, reactor
from moderati.rules.armour import CRITICAL

_CLAIM = "lust-for-glory/claims/"


def _claim_of(unit: Party) -> str:
    marks = unit.marks if isinstance(unit, Titan) else ()
    return next((mark.removeprefix(_CLAIM) for mark in marks if mark.startswith(_CLAIM)), "")


_claimed = Condition(
    lambda case: None if case.assumed or not case.other else _claim_of(case.unit) == case.other.id, ("marks",)
)


class LustForGlory(LegioTrait):
    id, name = "lust-for-glory", "Lust for Glory"
    summary = (
        "After deployment each Titan may claim a different enemy Titan, against which it re-rolls Hit rolls of 1 "
        "and has +1 on Armour rolls. Attacking another's claim forfeits its own."
    )
    rulings = ("It is the Titan that poaches that loses its claim.",)
    clauses = (when(_claimed, reroll(HIT, below=2), add(ARMOUR, 1)),)

    def after_deployment(self, step: Step) -> None:
        state = step.state
        for titan in largest_first(filter(self.owned_by, state.units.values())):
            taken = [_claim_of(each) for each in state.units_of(titan.side)]
            free = [
                each
                for each in state.units_of(opponent(titan.side))
                if isinstance(each, Titan) and each.id not in taken
            ]
            free.sort(key=lambda each: abs(each.scale - titan.scale))
            if quarry := pick_unit(step, self, titan, f"whom does {titan.name} claim?", free):
                titan.marks[_CLAIM + quarry.id] = 1

    def change_attack(self, step: Step, attack: Attack) -> Attack | None:
        titan, own = attack.attacker, _claim_of(attack.attacker)
        claims = [_claim_of(each) for each in step.state.fielded(titan.side)]
        if isinstance(titan, Titan) and own not in ("", attack.target.id) and attack.target.id in claims:
            del titan.marks[_CLAIM + own]
            step.tell(f"{titan.name} attacks another's quarry, and forfeits its claim.", titan, kind="ability")
        return attack


class RecklessMaverick(PersonalTrait):
    id, name = "reckless-maverick", "Reckless Maverick"
    summary = "Once a battle, the Titan may activate a second time in Movement or Combat, and then gains 3 heat."
    limit, sheet, also_on = ONCE_A_BATTLE, "attack", ("move",)

    def after_activation(self, step: Step, unit: Unit) -> None:
        phase = step.state.phase
        if not isinstance(unit, Titan) or phase == "damage-control":
            return
        if unit.this_round.pop(self.id, 0):
            reactor.add_heat(step, unit, 3, self.name)
        elif combat.can_act(unit):
            pays = phase == "combat" and "fired" in unit.this_round and step.state.round > 1 and unit.heat <= 1
            if self.offer(step, unit, f"does {unit.name} activate again in this phase?", pays=pays):
                unit.this_round[self.id] = 1
                del unit.this_round[phase]


def _gravatus(chassis: TitanChassis) -> TitanChassis:
    plated = {at: replace(chassis.locations[at], direct=chassis.locations[at].direct + 1) for at in ("body", "legs")}
    usual, boosted = chassis.speed
    return replace(chassis, locations=chassis.locations | plated, speed=(max(usual - 1, 4), max(boosted - 1, 6)))


class MotiveSubReactor(Wargear):
    id, name, cost = "motive-sub-reactor", "Motive Sub-reactor", 25
    summary = (
        "Power to Locomotors and Stabilisers need no push. Each Critical Hit on the Legs adds 1 heat on a D6 of 1 to 3."
    )
    takes, slot = chassis("reaver"), "reaver-legs"
    clauses = (free_push("locomotors", "stabilisers"),)

    def after_results(self, step: Step, titan: Titan, location: str, results: Sequence[int], hits: Hits) -> None:
        for _ in range(results.count(CRITICAL) if location == "legs" and titan.fielded else 0):
            if not step.dice.reaches(
                titan, "sub-reactor", f"Does the {self.name} hold?", 4, labels=("1 heat", "It holds")
            ):
                reactor.add_heat(step, titan, 1, self.name)


LEGIO = Group(
    "legio-gryphonicus",
    "Legio Gryphonicus",
    (
        LustForGlory,
        legio_trait(
            "mainstay-of-the-titan-legion",
            "Mainstay of the Titan Legion",
            "A Reaver may stand in for any Warlord or Warhound of a maniple.",
            in_lists=ListRule(swaps=(Swap(("reaver",), ("warlord", "warhound"), "any"),)),
        ),
        personal_trait(
            "hunter-without-equal",
            "Hunter without Equal",
            "Re-roll every miss against the Titan that this one has claimed.",
            when(_claimed, reroll(HIT)),
        ),
        personal_trait(
            "master-duellist",
            "Master Duellist",
            'Re-roll misses against a target within 8".',
            when(within(8), reroll(HIT)),
        ),
        RecklessMaverick,
        wargear(
            "enhanced-auspex-relay",
            "Enhanced Auspex Relay",
            "The Legio's Titans may measure to anything within 12\" of this Warhound before they name a target.",
            cost=10,
            takes=chassis("warhound"),
            ruling="On screen everyone may measure at any time, so this adds nothing there.",
        ),
        wargear(
            "gravatus-plating",
            "Gravatus Plating",
            'A Direct Hit on the Body or Legs needs 1 more. Both Speeds are 1" less.',
            refit_chassis(_gravatus),
            cost=20,
            takes=chassis("reaver"),
            slot="reaver-legs",
        ),
        MotiveSubReactor,
        unit_rule(
            "gryphonicus-martial-pride",
            "Martial Pride",
            "Ballistic Skill 2+. In Combat, push the reactor to re-roll the misses of one weapon.",
            refit_chassis(lambda chassis: replace(chassis, bs=2)),
            mode(reroll(HIT), only=in_combat, push=True),
            limit=ONCE_A_ROUND,
        ),
    ),
)
