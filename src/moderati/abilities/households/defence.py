"""Knightly Qualities that protect a Banner, or answer its losses."""

from dataclasses import replace

from moderati.abilities.base import ONCE_A_ROUND
from moderati.abilities.general.unit_rules import BlessedAutosimulacra, mend
from moderati.abilities.households.quality import (
    LOSES_BONUS,
    NEVER_SHAKEN,
    NO_BONUS,
    LanceQuality,
    Quality,
    lance_quality,
    led,
    quality,
    seneschal_lives,
)
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.choices import pick
from moderati.abilities.rows.clauses import HIT, SAVE, add, change, lessen, reroll, set_roll, theirs, when
from moderati.abilities.rows.conditions import attack_is, in_movement, in_rounds, noted, within
from moderati.abilities.rows.out_of_turn import bears_on
from moderati.abilities.rows.reactions import Plating, downgrade
from moderati.engine.asks import Option
from moderati.engine.situations import Attack, Hits
from moderati.engine.step import Step
from moderati.engine.units import DESTROYED, FIELDED, Banner, Unit
from moderati.rules import combat, targets
from moderati.rules.armour import CRITICAL, DEVASTATING, DIRECT, GRADES, SUPERFICIAL
from moderati.rules.attack_profile import sight_for
from moderati.rules.guns import guns_of

_of_an_attack = Condition(lambda case: case.attack is not None)


def _obscured(*levels: int) -> Condition:
    return attack_is(lambda attack: sight_for(attack.weapon, attack.shot).obscured in levels)


def _accurate(attack: Attack) -> bool:
    weapon = attack.weapon
    return (weapon.long_accuracy if attack.shot.beyond(weapon.short_range) else weapon.short_accuracy) > 0


# Harder to hit.

HUNTER_OF_TRAITORS = quality(
    "hunter-of-traitors",
    "Hunter of Traitors",
    "In cover, the Seneschal's Banner is at a further -1 to be hit.",
    theirs(when(_obscured(1, 2), add(HIT, -1))),
    needs=("questoris-imperialis",),
)
FROM_DARKNESS_BORN = lance_quality(
    "from-darkness-born",
    "From Darkness Born",
    "Against the Seneschal's Lance, a weapon's Accuracy bonus for range is 1 less.",
    theirs(when(attack_is(_accurate), lessen(HIT, 1, "Short range", "Long range"))),
    needs=("questoris-traitoris",),
)
CAESAREAN_URBAN_FIGHTER = lance_quality(
    "caesarean-urban-fighter",
    "Urban Fighter",
    "In round 1, the Seneschal's Lance is at -1 to be hit.",
    theirs(when(in_rounds(1), add(HIT, -1))),
)
GOTRITH_URBAN_FIGHTER = lance_quality(
    "gotrith-urban-fighter",
    "Urban Fighter",
    "In round 1, light cover gives the Seneschal's Lance -2 to be hit, as heavy cover does.",
    theirs(when(in_rounds(1) & _obscured(1), add(HIT, -1))),
)
SHADOW_FIGHTER = quality(
    "shadow-fighter",
    "Shadow Fighter",
    "In round 1, the Seneschal's Banner is at -2 to be hit.",
    theirs(when(in_rounds(1), add(HIT, -2))),
)
UNSHACKLED_BY_REALITY = quality(
    "one-who-walks-unshackled-by-reality",
    "One who Walks Unshackled by Reality",
    'The Seneschal\'s Banner is at -1 to be hit from beyond 12", and at -2 from beyond 18".',
    theirs(when(~within(12) & within(18), add(HIT, -1)), when(~within(18), add(HIT, -2))),
    ruling='It is measured as any range is, so exactly 12" is within 12".',
)


class HiddenLoyalties(LanceQuality):
    id, name = "hidden-loyalties", "Hidden Loyalties"
    summary = "In round 1's Movement phase, a Banner of the living Seneschal's Lance is no target until it activates."
    clauses = (
        theirs(
            when(
                in_rounds(1) & in_movement & seneschal_lives & ~noted(id),
                change("forbids", lambda *_: "it has yet to show its loyalties"),
            )
        ),
    )

    def on_activation(self, step: Step, unit: Unit) -> None:
        if self.owns(unit):
            unit.this_round[self.id] = 1


# Ion shields.


class XenosSympathiser(Quality):
    id, name = "xenos-sympathiser", "Xenos Sympathiser"
    summary = "The Seneschal's Banner re-rolls failed ion saves, and no Strength makes them worse than 6+."
    needs = ("questoris-oblitus",)
    clauses = (reroll(SAVE),)

    def least_ion_save(self, banner: Banner, hits: Hits) -> int:
        return 6


class AncientBulwark(Quality):
    id, name = "ancient-bulwark", "Ancient Bulwark"
    summary = "Against weapons, the ion save of the Seneschal's Banner is never worse than 6+."
    rulings = ("Shieldbane cannot make it worse either. An attack that ignores ion shields still does.",)
    clauses = (when(_of_an_attack, set_roll(SAVE, top_succeeds=True)),)

    def least_ion_save(self, banner: Banner, hits: Hits) -> int:
        return 6 if hits.attack else 0


# Lesser hits.


def _weakened(hits: Hits, case: Case) -> Hits:
    return replace(hits, strength=max(hits.strength - 1, 1), rules=(*hits.rules, case.rule.id))


ALL_BUT_DEAD = quality(
    "all-but-dead",
    "All But Dead",
    f"Attacks on the Seneschal's Banner lose 1 Strength, and it is never Shaken while they live. {LOSES_BONUS}",
    theirs(when(_of_an_attack, change("change_hits", _weakened))),
    when(led, NEVER_SHAKEN),
    NO_BONUS,
)


class DrunkenLord(Quality, Plating):
    id, name = "drunken-lord", "Drunken Lord"
    summary = f"The Seneschal's Banner ignores each Direct Hit on a 5+. {LOSES_BONUS}"
    clauses = (downgrade(DIRECT, SUPERFICIAL, on=5), NO_BONUS)


class Unwavering(Quality, Plating):
    id, name = "krast-unwavering", "Unwavering"
    summary = "Each Critical Hit on the Seneschal's Banner is only Devastating on a 5+."
    clauses = (downgrade(CRITICAL, DEVASTATING, on=5),)


class GraceOfTheOmnissiah(Quality, Plating):
    id, name = "grace-of-the-omnissiah", "Grace of the Omnissiah"
    summary = "Each Critical or Devastating Hit on the Seneschal's Banner is one level less on a 6."
    # In this order, no hit is rolled for twice.
    clauses = (downgrade(DEVASTATING, DIRECT, on=6), downgrade(CRITICAL, DEVASTATING, on=6))


class Survivalist(Quality, Plating):
    id, name = "survivalist", "Survivalist"
    summary = (
        "A weapon's hit that would destroy a Knight of the Seneschal's Banner is discarded on a 6. Noble Sacrifice "
        "works on a 4+."
    )
    rulings = ("Hits are taken lowest first. A Warp weapon makes no Armour roll, and its hits are not discarded.",)
    clauses = (
        when(
            _of_an_attack,
            downgrade(DIRECT, SUPERFICIAL, on=6, fatal=True),
            downgrade(DEVASTATING, SUPERFICIAL, on=6, fatal=True),
            downgrade(CRITICAL, SUPERFICIAL, on=6),
        ),
    )

    def sacrifice_number(self, banner: Banner, number: int) -> int:
        return min(number, 4)


class SurvivorOfBetrayal(Quality):
    id, name = "survivor-of-betrayal", "Survivor of Betrayal"
    summary = "Once a round, one damaging hit on the Seneschal's Banner may count as one level less."
    rulings = ("It is offered for the worst hit of an attack.",)
    needs = ("questoris-mechanicus",)
    limit, sheet = ONCE_A_ROUND, "defence"

    def softens_hits(self, step: Step, banner: Banner, results: list[int]) -> None:
        if worst := max(results, default=SUPERFICIAL):
            lesser = Option("soften", f"A {GRADES[worst]} Hit counts as {GRADES[worst - 1]}")
            if pick(step, self, banner, "soften a hit?", [lesser], advice=lesser.id):
                results[results.index(worst)] -= 1


# Losses.


class ConsecratedAutosimulacra(Quality):
    id, name = "consecrated-autosimulacra", "Consecrated Autosimulacra"
    summary = (
        "In Damage Control, the Seneschal's Banner rolls a D6 for each Knight, and each 6 restores a Structure point. "
        "With Blessed Autosimulacra, it rolls just for those, on a 5+."
    )

    def phase_opens(self, step: Step) -> None:
        for banner in self.courts(step.state) if step.state.phase == "damage-control" else ():
            if BlessedAutosimulacra.id not in banner.entry.rules:
                mend(step, banner, self)


class UntoDeath(Quality):
    id, name = "unto-death", "Unto Death"
    summary = "Each Knight of the Seneschal's Banner that falls may attack with one weapon, once all hits are dealt."

    def model_lost(self, step: Step, unit: Unit, model: str) -> None:
        key = f"{self.id}/{model}"
        placed = step.tape.pin(model) or not step.state.table.on_screen
        if placed and key not in unit.marks:
            unit.marks[key] = 1
            step.later(lambda: self._last_attack(step, unit, model))

    def _last_attack(self, step: Step, unit: Unit, model: str) -> None:
        """The Knight stands again for as long as its attack takes."""
        fallen = unit.losses.copy()
        del unit.losses[model]
        unit.status = FIELDED
        guns = [gun._replace(models=(model,)) for gun in guns_of(unit, with_smash=False) if model in gun.models]
        name = step.state.name_of(model)
        if bears_on(step, unit, guns) and self.offer(step, unit, f"does {name} attack as it falls?"):
            combat.attack_once(step, unit, guns, f"{self.name}: {name} attacks with one weapon.")
        unit.losses = fallen | unit.losses
        if not unit.standing:
            unit.status, unit.order = DESTROYED, ""
        targets.forget_sightings(step)
