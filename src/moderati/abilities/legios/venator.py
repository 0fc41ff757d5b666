"""Legio Venator."""

from functools import partial

from moderati.abilities.base import ONCE_A_BATTLE, ONCE_A_ROUND
from moderati.abilities.rows.categories import LegioTrait, PersonalTrait, Wargear
from moderati.abilities.rows.clauses import COMMAND, HIT, add, immune_to, theirs, when
from moderati.abilities.rows.conditions import near, noted, owner, seniores
from moderati.abilities.rows.out_of_turn import bears_on
from moderati.abilities.rows.recurring import Strategist, Veteran
from moderati.abilities.rows.rule import Group, legio_trait, same_as
from moderati.armoury.list_rules import ListRule, Swap
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Titan, Unit
from moderati.rules import activation, combat, groups, reactor
from moderati.rules.guns import guns_of


class OneMind(LegioTrait):
    id, name = "one-mind", "One Mind"
    summary = (
        "As each round opens, Titans of a maniple may pair up as squadrons for that round. Such a pair cannot "
        "merge shields."
    )

    def round_opens(self, step: Step) -> None:
        for side in step.state.turn_order:
            titans = [each for each in step.state.titans(side) if self.owns(each) and groups.maniple_of(each)]
            for titan in groups.form_squadrons(step, titans, 2, for_the_round=True):
                titan.this_round[groups.UNMERGED] = 1


class BurningHatred(PersonalTrait):
    id, name = "burning-hatred", "Burning Hatred"
    summary = (
        "Once a round, on dealing a Titan Critical Damage, attack with one more weapon. Then roll a D6 on the "
        "Reactor Overload table."
    )
    affects, limit = "incoming", ONCE_A_ROUND

    def after_critical_damage(self, step: Step, titan: Titan, location: str, levels: int, hits: Hits) -> None:
        if isinstance(hater := hits.attacker, Titan) and hater.side != titan.side:
            step.later(partial(self._press_on, step, hater, titan))

    def _press_on(self, step: Step, titan: Titan, victim: Titan) -> None:
        guns, pays = guns_of(titan, with_smash=False), victim.fielded and max(victim.critical.values()) > 1
        if bears_on(step, titan, guns) and self.offer(step, titan, "attack again, and overload?", pays=pays):
            combat.attack_once(step, titan, guns, f"{self.name}: {titan.name} may attack with one weapon.")
            if titan.fielded:
                reactor.roll_overload(step, titan, 6)


class BlindLaunchers(Wargear):
    id, name, cost = "blind-launchers", "Blind Launchers", 20
    summary = (
        "Once a battle, as its Combat activation ends: -1 to hit for this Titan and against it, until the "
        "next Combat phase opens."
    )
    limit, sheet = ONCE_A_BATTLE, "attack"
    clauses = (when(noted("blind-launchers"), add(HIT, -1), theirs(add(HIT, -1))),)

    def after_activation(self, step: Step, unit: Unit) -> None:
        if step.state.phase == "combat" and isinstance(unit, Titan) and unit.fielded:
            pays = unit.shields_lost > 1 and len(activation.ready(step.state, opponent(unit.side))) > 1
            if self.offer(step, unit, pays=pays):
                unit.marks[self.id] = 1

    def phase_opens(self, step: Step) -> None:
        for titan in self.owners(step.state) if step.state.phase == "combat" else ():
            titan.marks.pop(self.id, None)


LEGIO = Group(
    "legio-venator",
    "Legio Venator",
    (
        legio_trait(
            "loyalty-above-all",
            "Loyalty Above All",
            'Princeps Wounded has no effect. +1 on Command checks within 6" of a Princeps Seniores of the Legio, '
            "and for that Princeps.",
            immune_to("princeps-wounded"),
            when(seniores | near(6, "a Legio Venator Princeps Seniores", owner & seniores), add(COMMAND, 1)),
        ),
        legio_trait(
            "mobile-force",
            "Mobile Force",
            "A Reaver may replace any mandatory Warlord of a maniple.",
            in_lists=ListRule(swaps=(Swap(("reaver",), ("warlord",)),)),
        ),
        OneMind,
        BurningHatred,
        same_as(Strategist, "superior-tactician", "Superior Tactician"),
        same_as(Veteran, "venator-crusade-veteran", "Crusade Veteran"),
        BlindLaunchers,
    ),
)
