"""Stratagems that improve one unit for the rest of the battle."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from moderati.abilities.base import Limit
from moderati.abilities.rows.case import ALWAYS, Case
from moderati.abilities.rows.clauses import (
    COMMAND,
    COVER,
    HIT,
    REACTOR,
    REPAIR,
    change,
    free_push,
    ignore,
    more_dice,
    passes,
    refit_weapon,
    skill,
    strength,
    when,
    with_traits,
)
from moderati.abilities.rows.conditions import emergency, in_battle, in_damage_control, maximal, ordering, titan_is
from moderati.abilities.rows.reactions import AnyDie, spirit_is
from moderati.abilities.rows.weapons import apocalypse_launcher, with_trait
from moderati.abilities.stratagems.base import TRAITOR
from moderati.abilities.stratagems.rows import Upgrade, stratagem
from moderati.armoury.legends import LEGENDS
from moderati.armoury.profiles import Weapon
from moderati.engine.asks import Option
from moderati.engine.questions import Aura
from moderati.engine.roll_specs import RollSpec
from moderati.engine.rolls import Band, Roll
from moderati.engine.situations import Attack, Damage, Hits, Push
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.engine.units import Fixture, Titan, Unit
from moderati.rules import armour, damage
from moderati.rules.attack_profile import BALLISTIC_SKILL, WEAPON_SKILL


def _wilful(roll: RollSpec, case: Case) -> RollSpec:
    return roll.changed(case.rule, base=min(roll.base + 3, 10)) if roll.source == "Command" else roll


def _ordinary(titan: Titan) -> bool:
    return LEGENDS.keys().isdisjoint(titan.entry.rules) and "psychic-powers" not in titan.chassis.special


ROWS = (
    stratagem(
        Upgrade,
        "augmented-servitor-clades",
        "Augmented Servitor Clades",
        "In round 1's Strategy phase: one Titan has 1 more Repair die in every Damage Control phase.",
        when(in_damage_control & ~emergency, more_dice(REPAIR, 1)),
    ),
    stratagem(
        Upgrade,
        "venerable-machine-spirit",
        "Venerable Machine Spirit",
        "In round 1's Strategy phase: one Titan has both skills 1 better, and needs no check for Charge or Emergency "
        "Repairs. Its Command is 3 worse, and its spirit always wakes Belligerent.",
        skill(BALLISTIC_SKILL, 1),
        skill(WEAPON_SKILL, 1),
        change(COMMAND, _wilful),
        when(ordering("charge", "emergency-repairs"), passes()),
        spirit_is("belligerent"),
        among=titan_is(_ordinary),
    ),
)


class AblativeArmour(Upgrade):
    id, name = "ablative-armour", "Ablative Armour"
    summary = "In Strategy: one Titan ignores the next Direct, Devastating or Critical Hit that it takes."
    rulings = ("Of several in one attack, the lightest comes first.",)
    first_round = False

    def lessens_damage(self, step: Step, titan: Titan, harm: Damage) -> Damage:
        if not (harm.graded and self.id in titan.marks):
            return harm
        self.end_for(titan)
        step.tell(f"{self.name} stops a hit on {titan.name}.", titan, kind="stratagem")
        return harm.ignored()


class RedundantSystems(Upgrade):
    id, name = "redundant-systems", "Redundant Systems"
    summary = "In Strategy: one Titan ignores the next level of Critical Damage that it takes."
    first_round = False

    def lessens_damage(self, step: Step, titan: Titan, harm: Damage) -> Damage:
        if not (harm.levels and self.id in titan.marks):
            return harm
        self.end_for(titan)
        step.tell(f"{self.name} spare {titan.name} a level of Critical Damage.", titan, kind="stratagem")
        return harm._replace(levels=harm.levels - 1)


class EnhancedCoolant(Upgrade):
    id, name = "enhanced-coolant", "Enhanced Coolant"
    summary = "In Strategy: from now on, whenever one Titan gains heat, it gains 1 less on a D6 of 5+."
    rulings = ("Each 1 rolled on Maximal Fire has its own D6.",)
    first_round = False

    def lessens_heat(self, step: Step, titan: Titan, heat: int, cause: str) -> int:
        bands, count = (Band(1, "No effect"), Band(5, "1 less heat")), heat if cause == "Maximal Fire" else 1
        faces = step.dice.roll(titan, self.id, f"{self.name} for {titan.name}", count, bands=bands)
        if spared := sum(face >= 5 for face in faces):
            step.tell(f"{self.name} spares {titan.name} {spared} heat.", titan, kind="stratagem")
        return heat - spared


class ExperimentalLocomotors(Upgrade):
    id, name = "experimental-locomotors", "Experimental Locomotors"
    summary = (
        "In round 1's Strategy phase: one Titan boosts its Speed with no push. In each End phase, a D10 of 1 ends "
        "that, with a Devastating Hit to its Legs."
    )
    clauses = (free_push("locomotors"),)

    def end_phase(self, step: Step) -> None:
        for titan in [each for each in step.state.titans() if self.owned_by(each)]:
            if not step.dice.reaches(
                titan, self.id, f"Do {titan.name}'s locomotors hold?", 2, 10, ("They fail", "Yes")
            ):
                self.end_for(titan)
                damage.apply_results(step, titan, "legs", [armour.DEVASTATING], Hits(source=self.name, strength=0))


class GiftsOfTheDarkMechanicum(Upgrade):
    id, name, needs = "gifts-of-the-dark-mechanicum", "Gifts of the Dark Mechanicum", TRAITOR
    summary = (
        "In round 1's Strategy phase: three times in the battle, one Titan may push without rolling the Reactor die."
    )
    limit, sheet, also_on = Limit(3), "move", ("attack",)
    clauses = (
        when(
            in_battle(lambda unit: "gifts-of-the-dark-mechanicum/on" in unit.this_round),
            change(REACTOR, lambda roll, case: roll.changed(case.rule, dice=0), last=True),
        ),
    )

    def before_push(self, step: Step, titan: Titan) -> None:
        if self.offer(step, titan, f"does {titan.name} push with no roll?"):
            titan.this_round[f"{self.id}/on"] = 1

    def after_push(self, step: Step, push: Push) -> None:
        push.titan.this_round.pop(f"{self.id}/on", None)


class WeaponUpgrade(Upgrade):
    """It is fitted to one weapon, as wargear is."""

    def mounts(self, titan: Unit) -> list[int]:
        fits = type(self).fits
        return [n for n, each in enumerate(titan.weapons) if fits and fits(each)] if isinstance(titan, Titan) else []

    def is_for(self, state: State, side: Side, unit: Unit) -> bool:
        return super().is_for(state, side, unit) and bool(self.mounts(unit))

    def mount(self, step: Step, titan: Titan) -> int:
        options = [Option(str(index), titan.weapons[index].name) for index in self.mounts(titan)]
        return int(self.choose(step, titan, "which weapon?", options).id)

    def affect(self, step: Step, titan: Titan) -> None:
        weapons, index = list(titan.weapons), self.mount(step, titan)
        weapons[index] = self.refit_weapon(replace(weapons[index], rules=(*weapons[index].rules, self.id)), titan.entry)
        titan.entry = replace(titan.entry, weapons=tuple(weapons))
        step.tell(f"{self.name} goes to {titan.name}'s {weapons[index].name}.", titan, kind="stratagem")


OVERCHARGED_CANNON = stratagem(
    WeaponUpgrade,
    "overcharged-cannon",
    "Overcharged Cannon",
    "In round 1's Strategy phase: one weapon's Maximal Fire gives +4 Strength, and not +2.",
    when(maximal, strength(2)),
    ruling="It costs no more than Maximal Fire does, so it is always used.",
    fits=with_trait("maximal-fire"),
)

HOMING_WARHEADS = stratagem(
    WeaponUpgrade,
    "homing-warheads",
    "Homing Warheads",
    "In round 1's Strategy phase: one Apocalypse missile launcher with no other upgrade loses 3 dice, and has no "
    "penalty for cover or for indirect fire.",
    refit_weapon(lambda weapon: replace(weapon, dice=max(weapon.dice - 3, 1))),
    ignore(HIT, *COVER, "indirect fire"),
    fits=lambda weapon: apocalypse_launcher(weapon) and not weapon.rules,
)


def _lacks_maximal_fire(weapon: Weapon) -> bool:
    return "maximal-fire" not in weapon.traits


class ExperimentalWeapon(WeaponUpgrade):
    id, name = "experimental-weapon", "Experimental Weapon"
    summary = "In round 1's Strategy phase: a random weapon of one Titan gains Maximal Fire, and always uses it."
    rulings = ("It fires on Maximal Fire whichever way is chosen.",)
    fits = _lacks_maximal_fire
    clauses = (refit_weapon(lambda weapon: with_traits(weapon, maximal_fire=1)),)

    def mount(self, step: Step, titan: Titan) -> int:
        mounts = self.mounts(titan)
        return step.dice.one_of(
            titan, "weapon-upgraded", "Which weapon?", mounts, [titan.weapons[n].name for n in mounts]
        )

    def change_attack(self, step: Step, attack: Attack) -> Attack:
        return replace(attack, maximal=True) if self.id in attack.weapon.rules and not attack.maximal else attack


class MiuLink(Upgrade):
    id, name = "miu-link", "MIU Link"
    summary = (
        "In round 1's Strategy phase: link two Titans. Each may take its Accuracy from the other's range to the "
        "target. MIU Feedback on either strikes both, and ends the link."
    )
    rulings = ("The other Titan takes the first level of Critical Damage to its Head, and repairs it as usual.",)
    reads = ()

    def suits(self, state: State, side: Side) -> bool:
        return sum(isinstance(unit, Titan) for unit in state.units_of(side)) > 1

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return len(self.candidates(step, side, unit)) > 1

    def recipients(self, step: Step, side: Side, unit: Unit | None) -> list[Unit]:
        (first,) = super().recipients(step, side, unit)
        others = sorted([each for each in self.candidates(step, side, unit) if each is not first], key=self.appeal)
        return [first, self.choose_unit(step, side, f"link {first.name} with which Titan?", others)]

    def _partners(self, state: State, titan: Unit | Fixture) -> list[Titan]:
        return [each for each in state.titans(titan.side) if each.id != titan.id and self.id in each.marks]

    def shot_auras(self, state: State, attacker: Unit | Fixture, target: Unit | Fixture) -> Iterable[Aura]:
        if isinstance(attacker, Titan) and self.id in attacker.marks:
            ranges = {each.short_range for each in attacker.weapons if each.short_accuracy != each.long_accuracy}
            for partner in self._partners(state, attacker):
                for inches in sorted(ranges):
                    yield Aura(f"{self.id}/{inches:g}", f'within {inches:g}" of {partner.name}', (partner.id,), inches)

    def hit_roll(self, attack: Attack, roll: RollSpec) -> RollSpec:
        weapon = attack.weapon
        if not (attack.state and self._partners(attack.state, attack.attacker)):
            return roll
        own = weapon.long_accuracy if attack.shot.beyond(weapon.short_range) else weapon.short_accuracy
        near = f"{self.id}/{weapon.short_range:g}" in attack.shot.tags
        return roll.plus(max((weapon.short_accuracy if near else weapon.long_accuracy) - own, 0), self)

    def after_critical_damage(self, step: Step, titan: Titan, location: str, levels: int, hits: Hits) -> None:
        if "miu-feedback" not in titan.critical_effects:
            return
        partners = self._partners(step.state, titan)
        for each in (titan, *partners):
            self.end_for(each)
        step.tell(f"{titan.name}'s {self.name} is broken.", titan, kind="stratagem")
        for partner in partners:
            if not partner.critical["head"]:
                damage.critical_damage(step, partner, "head", Hits(source=self.name, strength=0))


class ProfaneBlessing(Upgrade, AnyDie):
    id, name, needs = "profane-blessing", "Profane Blessing", TRAITOR
    summary = "In round 1's Strategy phase: once in the battle, one unit may re-roll any dice of one of its rolls."
    rulings = ("You re-roll every die up to a result that you choose. Each copy goes to a different unit.",)
    among, repeatable, limit = ALWAYS, True, Limit()

    def rerolls_dice(self, step: Step, unit: Unit, roll: Roll, faces: Sequence[int]) -> Sequence[int]:
        if not self.may_reroll(step.state, unit, roll):
            return ()
        bands, options, failed = roll.meanings(), list[Option](), ""
        for band, above in zip(bands, [*(each.lowest for each in bands[1:]), roll.sides + 1], strict=True):
            dice = [face for face in faces if face < above]
            if dice and (not options or len(dice) > len(options[-1].value)):
                options.append(Option(str(band.lowest), f"Re-roll {len(dice)}: up to {band.label}", value=dice))
                failed = options[-1].id if roll.spec and above <= roll.spec.lowest and len(dice) > 1 else failed
        prompt, keep = f"{self.name}: re-roll? {roll.prompt}", Option("keep", "Keep the roll", value=())
        again: Sequence[int] = step.players.choose(unit, self.id, prompt, options, decline=keep, advice=failed).value
        if again:
            self.spend(unit, step.state)
            step.tell(f"{unit.name} uses {self.name} to re-roll.", unit, kind="ability", chosen=self.id)
        return again


CARDS = (
    *ROWS,
    AblativeArmour,
    RedundantSystems,
    EnhancedCoolant,
    ExperimentalLocomotors,
    ExperimentalWeapon,
    OVERCHARGED_CANNON,
    HOMING_WARHEADS,
    MiuLink,
    GiftsOfTheDarkMechanicum,
    ProfaneBlessing,
)
