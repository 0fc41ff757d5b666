"""Knightly Qualities that change a Banner's attacks."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from moderati.abilities.base import ONCE_A_BATTLE, ONCE_A_ROUND
from moderati.abilities.households.quality import (
    LOSES_BONUS,
    NO_BONUS,
    LanceQuality,
    Quality,
    around,
    court,
    lance_quality,
    near_court,
    no_standard,
    quality,
)
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.clauses import (
    ARMOUR,
    HIT,
    add,
    change,
    dice,
    ignore,
    no_order,
    reroll,
    set_roll,
    strength,
    theirs,
    when,
)
from moderati.abilities.rows.conditions import (
    charging,
    in_combat,
    in_rounds,
    melee,
    on_order,
    other,
    owner,
    scale,
    smaller,
    smash,
    struck_in,
    titan,
    trait,
    weapon_is,
)
from moderati.abilities.rows.options import switch
from moderati.abilities.rows.out_of_turn import bears_on, is_charge
from moderati.armoury.list_rules import ListRule
from moderati.engine.questions import Aura
from moderati.engine.roll_specs import RollSpec
from moderati.engine.situations import Attack, Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import Banner, Fixture, Unit
from moderati.rules import combat, groups, hits, targets
from moderati.rules.attack_profile import BALLISTIC_SKILL
from moderati.rules.guns import guns_of, is_melee

_HIT_ONES, _ARMOUR_ONES = reroll(HIT, below=2), reroll(ARMOUR, below=2)
_in_a_battle = Condition(lambda case: not case.assumed)  # in an odds query, the other unit is an enemy


def _outscaled_by(least: int) -> Condition:
    return Condition(lambda case: None if case.other is None else case.other.scale - case.unit.scale >= least)


def _ones_at_range(spec: RollSpec, case: Case) -> RollSpec:
    return spec.rerolling(case.rule, below=2) if spec.source == BALLISTIC_SKILL else spec


# Hit rolls.

SECOND_SON = quality(
    "second-son",
    "Second Son",
    f"Friendly Banners within 12\" of the Seneschal's re-roll Hit rolls of 1 on Ballistic Skill. {LOSES_BONUS}",
    around(owner | near_court(12) & _in_a_battle, change(HIT, _ones_at_range)),
    NO_BONUS,
)
DANCING_BLADE = quality(
    "dancing-blade",
    "Dancing Blade",
    "The Seneschal's Banner re-rolls Hit rolls of 1 with Melee weapons.",
    when(melee, _HIT_ONES),
)
BLADE_THAT_RENDS = lance_quality(
    "the-blade-that-rends-all-who-defy",
    "The Blade that Rends all who Defy",
    "The Seneschal's Lance re-rolls Hit rolls of 1 with Melee weapons.",
    when(melee, _HIT_ONES),
)
BLACKHEARTED = quality(
    "blackhearted",
    "Blackhearted",
    "The Seneschal's Banner re-rolls Hit rolls of 1 in the attack that ends a charge.",
    when(charging, _HIT_ONES),
)
BEAST_KILLER = lance_quality(
    "beast-killer",
    "Beast Killer",
    "The Seneschal's Lance re-rolls Hit rolls of 1 against anything of greater Scale.",
    when(smaller, _HIT_ONES),
)
ESTEEMED_ANCESTRY = lance_quality(
    "coldshroud-esteemed-ancestry",
    "Esteemed Ancestry",
    "A Banner of the Seneschal's Lance re-rolls Hit rolls of 1 against anything of at least twice its Scale.",
    when(Condition(lambda case: None if case.other is None else case.other.scale >= 2 * case.unit.scale), _HIT_ONES),
)
GIANT_KILLER = lance_quality(
    "giant-killer",
    "Giant Killer",
    "The Seneschal's Lance has no penalty for a Targeted Attack on Scale 8 or more, except in a Coordinated Strike.",
    when(other(scale(least=8)) & ~(on_order("coordinated-strike") & in_combat), ignore(HIT, "Targeted Attack")),
    needs=("questoris-oblitus",),
)
FURIOUS_ASSAULT = quality(
    "aerthegn-furious-assault",
    "Furious Assault",
    "The Seneschal's Banner scores two hits for each 6 in Melee. Melee attacks on it have +1 on Armour rolls.",
    when(melee, set_roll(HIT, extra=1, extra_up_to=99), theirs(add(ARMOUR, 1))),
)
DEVOTED_SCION = quality(
    "devoted-scion",
    "Devoted Scion",
    "Banners of the Seneschal's Lance may buy a Hunting Auspex: 20 points each, or 20 a Knight for Acastus.",
    in_lists=ListRule(opens=("hunting-auspex",)),
)

# Strength, Dice and Armour rolls.

FAVOURED_BY_MARS = quality(
    "favoured-by-mars",
    "Favoured by Mars",
    "In the Seneschal's Banner, weapons of Strength 4 to 7 have 1 more.",
    when(~smash & weapon_is(lambda weapon: 4 <= weapon.strength < 8), strength(1)),
    ruling="A Smash is no weapon that the Banner carries.",
    needs=("questoris-mechanicus",),
)
SACRED_ARMAMENT = lance_quality(
    "sacred-armament",
    "Sacred Armament",
    "The Seneschal's Banner has 1 more die with each weapon that is not Melee. The Lance "
    "cannot take Full Stride or Charge.",
    when(court & ~trait("melee", "automatic"), dice(1)),
    no_order("full-stride", "charge"),
    ruling="A gun that hits automatically, such as a meltagun, has no Dice to add to.",
)
METHODICAL_BUTCHER = quality(
    "methodical-butcher",
    "Methodical Butcher",
    "On Charge orders, the Seneschal's Banner re-rolls Melee Armour rolls of 1. It cannot take Coordinated Strike.",
    when(melee & on_order("charge"), _ARMOUR_ONES),
    no_order("coordinated-strike"),
)
TRUSTED_BEARER = quality(
    "trusted-bearer",
    "Trusted Bearer",
    "The Seneschal's Banner re-rolls Armour rolls of 1, except in Melee. It cannot take Charge orders.",
    when(~melee, _ARMOUR_ONES),
    no_order("charge"),
)
IMPLACABLE_FOE = quality(
    "implacable-foe",
    "Implacable Foe",
    "The Seneschal's Banner re-rolls Armour rolls of 1 in the attack that ends a charge.",
    when(charging, _ARMOUR_ONES),
)
DESTROYER_OF_CIVILISATIONS = quality(
    "destroyer-of-civilisations",
    "Destroyer of Civilisations",
    "The Seneschal's Banner has +1 on Armour rolls against a target whose Scale is 6 or more above its own.",
    when(_outscaled_by(6), add(ARMOUR, 1)),
)
BOASTFUL_HUNTER = lance_quality(
    "boastful-hunter",
    "Boastful Hunter",
    "A Banner of the Seneschal's Lance has +1 on Melee Armour rolls against a Scale 3 or more above its own.",
    when(melee & _outscaled_by(3), add(ARMOUR, 1)),
)
DISHONOURABLE = quality(
    "dishonourable",
    "Dishonourable",
    "The Seneschal's Banner has a further +1 on Armour rolls from a Titan's flank or rear.",
    when(other(titan) & struck_in("flank", "rear"), add(ARMOUR, 1)),
)
WARMASTERS_CHOSEN = quality(
    "warmasters-chosen",
    "Warmaster’s Chosen",
    "Once a battle, for a round, the guns of the Seneschal's Banner are Ordnance. Those that already are re-roll every "
    "Armour roll that does no harm.",
    switch("move", only=on_order("first-fire"), pays=~in_rounds(1)),
    switch("attack", when(~melee, _ARMOUR_ONES, when(trait("ordnance"), reroll(ARMOUR))), pays=~in_rounds(1)),
    limit=ONCE_A_BATTLE,
    needs=("questoris-traitoris",),
)


class AggressionUnbound(LanceQuality):
    id, name = "aggression-unbound", "Aggression Unbound"
    summary = "When a Banner of the Seneschal's Lance ends a charge, one weapon of one Knight has D3 more dice."
    rulings = ("They go to the Banner's first attack, as the charge's own dice do.",)
    limit = ONCE_A_ROUND

    def change_attack(self, step: Step, attack: Attack) -> Attack:
        unit = attack.attacker
        if not (self.owns(unit) and is_charge(step, attack) and self.unspent(unit, step.state)):
            return attack
        self.spend(unit, step.state)
        more = step.dice.total(unit, self.id, f"{self.name}: more dice", "D3")
        step.tell(f"{self.name}: {unit.name} adds {more} to its dice.", unit, kind="ability")
        return replace(attack, extra_dice=attack.extra_dice + more)


def _brothers(case: Case) -> int:
    return 2 if case.assumed else sum(tag.startswith(case.rule.id) for tag in case.tags or ())


class ResoluteBrotherhood(Quality):
    id, name = "resolute-brotherhood", "Resolute Brotherhood"
    summary = "Ending a charge, a Knight of the Seneschal's Banner has a die more for each Lance mate within 3\" of it."
    clauses = (when(charging, dice(_brothers)),)

    def shot_auras(self, state: State, attacker: Unit | Fixture, target: Unit | Fixture) -> Iterable[Aura]:
        if not (self.owns(attacker) and charging.holds(Case(self, attacker, state=state))):
            return ()
        return [
            Aura(f"{self.id}/{mate.id}", f'within 3" of {mate.name}', (mate.id,), 3, of_attacker=True)
            for mate in groups.mates(state, attacker)
        ]


# Further attacks.


class Skirmisher(LanceQuality):
    id, name = "skirmisher", "Skirmisher"
    summary = (
        "On Full Stride, a Banner of the Seneschal's Lance may fire its guns at -2 to hit before its second move. The "
        "Lance cannot take First Fire."
    )
    clauses = (when(on_order("full-stride") & in_combat & ~melee, add(HIT, -2)), no_order("first-fire"))

    def on_activation(self, step: Step, unit: Unit) -> None:
        guns = [gun for gun in guns_of(unit) if not is_melee(gun.weapon)]
        if guns and (step.state.phase, unit.order) == ("combat", "full-stride"):
            prompt = f"{self.name}: whom does {unit.name} attack before it moves?"
            if target := targets.choose_target(step, unit, guns, prompt):
                combat.attack_target(step, unit, target, [gun.key for gun in guns])


class CourtingDeath(Quality):
    id, name = "courting-death", "Courting Death"
    summary = "Once a battle, the Seneschal's Banner may activate again in Combat. It first suffers a Critical Hit."
    rulings = ("It chooses as its first activation ends. The second is part of the same turn of its Lance.",)
    needs: ClassVar[tuple[str, ...]] = ("questoris-imperialis",)
    limit, sheet, also_on = ONCE_A_BATTLE, "attack", ("move",)

    def available(self, unit: Unit, state: State) -> bool:
        return state.phase == "combat" and self.unspent(unit, state)

    def pays(self, step: Step, unit: Unit) -> bool:
        """When enough Knights would fire again to make up for the one that is lost."""
        state = step.state
        enough = len(unit.standing) > (1 if state.round >= state.rounds else 3)
        return enough and state.round > 1 and "attacked" in unit.this_round and bears_on(step, unit, guns_of(unit))

    def again(self, step: Step, unit: Unit) -> bool:
        if not (unit.fielded and self.available(unit, step.state)):
            return False
        if used := self.offer(step, unit, "activate again, for a Critical Hit?", pays=self.pays(step, unit)):
            del unit.this_round["combat"]
        return used

    def after_activation(self, step: Step, unit: Unit) -> None:
        if self.again(step, unit):
            hits.critical_hit(step, unit, self.name)


class VengeanceAboveAll(CourtingDeath):
    id, name = "vengeance-above-all", "Vengeance Above All"
    summary = "Once a round, the Seneschal's Banner may activate again in Combat. It then suffers a Critical Hit."
    needs, limit = (), ONCE_A_ROUND

    def after_activation(self, step: Step, unit: Unit) -> None:
        if unit.this_round.pop(self.id, None) and unit.fielded:
            hits.critical_hit(step, unit, self.name)
        elif self.again(step, unit):
            unit.this_round[self.id] = 1


class Noxious(Quality):
    id, name = "noxious", "Noxious"
    summary = (
        "As the Seneschal's Banner activates in Combat, each unit within 2\" that is not of House Oroborn takes D3 "
        "Strength 4 hits, a Titan on its Legs. The Banner cannot have a Battle Standard."
    )
    rulings = ("No shields work at that range. Freeblades are not of the House.",)
    takes = no_standard

    def on_activation(self, step: Step, unit: Unit) -> None:
        state = step.state
        if state.phase != "combat":
            return

        def immune(each: Unit) -> bool:
            of_the_house = each.seat == unit.seat or state.armies[each.side].legio == self.owner
            return each is unit or (isinstance(each, Banner) and bool(each.entry.lance) and of_the_house)

        for victim in step.tape.within(2, unit.id, [each for each in state.fielded() if not immune(each)]):
            rot = Hits(source=self.name, strength=4, location="legs", void_saves=False, ion_saves=False)
            hits.roll_hits(step, victim, "D3", rot if victim.side == unit.side else replace(rot, by=unit.id))
