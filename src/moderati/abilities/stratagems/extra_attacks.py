"""Stratagems that give an attack out of turn."""

from collections.abc import Iterable
from dataclasses import replace

from moderati.abilities.base import ONCE_A_ROUND
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.clauses import HIT, change, with_traits
from moderati.abilities.rows.conditions import banner, on_order, unit_is
from moderati.abilities.rows.out_of_turn import bears_on
from moderati.abilities.stratagems.base import HAND, HOUSEHOLD, LOYALIST
from moderati.abilities.stratagems.rows import (
    DONE,
    ForTheBattle,
    ForTheRound,
    Interrupt,
    StratagemRow,
    cede_first_player,
    glance_within,
)
from moderati.abilities.stratagems.tertiary import vp_for_destroying
from moderati.engine.questions import Nearest, Travel
from moderati.engine.roll_specs import RollSpec
from moderati.engine.situations import Attack
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import Banner, Titan, Unit
from moderati.rules import activation, combat, losses, movement, reactor, targets, weapon_choice, wild_attacks
from moderati.rules.attack_profile import BALLISTIC_SKILL, WEAPON_SKILL
from moderati.rules.guns import SMASH, SMASH_DIE, Gun, guns_of, is_melee, smash_of
from moderati.rules.scenario import scenario_of
from moderati.rules.targets import Target

KILLING_WEAPON = f"{HAND}/killing-weapon"  # in a step's scratch, by victim: the index of the weapon, or None

awake = unit_is(lambda unit: unit.order != "shutdown")
yet_to_act = Condition(lambda case: bool(case.state and activation.may_activate(case.state, case.unit)))


class ExtraAttack(StratagemRow):
    only = awake

    def guns(self, titan: Unit) -> list[Gun]:
        return guns_of(titan, with_smash=False)

    def attack(self, step: Step, titan: Unit, among: Iterable[Target] | None = None, heat: int = 0) -> bool:
        """With one weapon. The heat is added if it fires."""
        prompt = f"{self.name}: {titan.name} may attack with one weapon."
        fired = combat.attack_once(step, titan, self.guns(titan), prompt, among)
        if fired and isinstance(titan, Titan):
            reactor.add_heat(step, titan, heat, self.name)
            step.settle()
        return bool(fired)


class Reply(ExtraAttack):
    """One Titan attacks the enemy Titan that has just acted."""

    goes_to = "one"

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return isinstance(unit, Titan) and super().playable(step, side, unit)

    def nearby(self, step: Step, units: list[Unit], unit: Unit | None) -> list[Unit]:
        return [each for each in units if unit and bears_on(step, each, self.guns(each), [unit])]


class WeaponsToFull(ExtraAttack):
    id, name, needs = "weapons-to-full", "Weapons to Full", LOYALIST
    summary = (
        "In Combat: one Titan attacks at once with any of its weapons, even if it has activated. After each it rolls "
        "a D10 for Reactor Overload."
    )
    timing, phases, goes_to = "mid-phase", ("combat",), "one"

    def nearby(self, step: Step, units: list[Unit], unit: Unit | None) -> list[Unit]:
        return [each for each in units if bears_on(step, each, self.guns(each))]

    def affect(self, step: Step, titan: Titan) -> None:
        used: list[str] = []
        target = targets.choose_target(step, titan, self.guns(titan), f"{self.name}: whom does {titan.name} attack?")
        while target and combat.can_act(titan) and targets.still_there(step, target):
            guns = [gun for gun in self.guns(titan) if gun.key not in used]
            if not (chosen := guns and weapon_choice.choose_fire(step, titan, target, guns)):
                return
            used.append(chosen.gun.key)
            weapon_choice.fire(step, chosen)
            if titan.fielded:
                reactor.roll_overload(step, titan, 10)


class OpeningSalvo(ExtraAttack):
    id, name, owner = "opening-salvo", "Opening Salvo", "legio-crusade"
    summary = "In round 1's Strategy phase: each Titan may fire one weapon, for 2 heat. The enemy is First Player."
    first_round = True

    def nearby(self, step: Step, units: list[Unit], unit: Unit | None) -> list[Unit]:
        return [each for each in units if bears_on(step, each, self.guns(each))]

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        for titan in units:
            self.attack(step, titan, heat=2)
        cede_first_player(step, side)


class ADayOfRetribution(ExtraAttack):
    id, name, owner = "a-day-of-retribution", "A Day of Retribution", "legio-defensor"
    summary = "In round 1's Strategy phase: one Titan attacks with one weapon at double its Long range, for 3 heat."
    goes_to, first_round = "one", True

    def affect(self, step: Step, titan: Titan) -> None:
        usual = titan.weapons
        doubled = tuple(replace(each, long_range=2 * each.long_range) for each in usual)
        titan.entry = replace(titan.entry, weapons=doubled)
        self.attack(step, titan, heat=3)
        titan.entry = replace(titan.entry, weapons=usual)


class ReactionaryFire(Reply):
    id, name, owner = "reactionary-fire", "Reactionary Fire", "legio-crusade"
    summary = (
        "As an enemy Titan on Charge activates, one Titan fires a weapon at it, or two on First Fire, in place of its "
        "own Movement activation."
    )
    timing, phases, only = "enemy-charge", ("movement",), yet_to_act

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return unit is not None and unit.order == "charge" and super().playable(step, side, unit)

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        assert unit
        for titan in units:
            titan.this_round["movement"], guns = 1, self.guns(titan)
            for _ in range(2 if titan.order == "first-fire" else 1):
                prompt = f"{self.name}: {titan.name} fires at {unit.name}."
                used = unit.fielded and combat.attack_once(step, titan, guns, prompt, [unit])
                guns = [gun for gun in self.guns(titan) if used and gun.key != used]


def _by_ballistic_skill(roll: RollSpec, case: Case) -> RollSpec:
    if roll.source != WEAPON_SKILL:
        return roll
    return roll.changed(case.rule, base=case.unit.chassis.bs, source=BALLISTIC_SKILL)


class PunishTheirFolly(Reply):
    id, name, owner = "punish-their-folly", "Punish their Folly", "legio-ignatum"
    summary = (
        'When an enemy Titan ends a charge within 3" of one of yours, yours first fires one gun at it, by Ballistic '
        "Skill."
    )
    timing, phases, precedence = "enemy-move", ("movement",), 2
    clauses = (change(HIT, _by_ballistic_skill),)

    def guns(self, titan: Unit) -> list[Gun]:
        return [gun for gun in guns_of(titan) if not is_melee(gun.weapon)]

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return unit is not None and unit.order == "charge" and super().playable(step, side, unit)

    def nearby(self, step: Step, units: list[Unit], unit: Unit | None) -> list[Unit]:
        return super().nearby(step, glance_within(step, 3, unit.id, units), unit) if unit else []

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        assert unit
        for titan in units:
            self.attack(step, titan, [unit])


class CullTheWeak(Reply):
    id, name, owner = "vulturum-cull-the-weak", "Cull the Weak", "legio-vulturum"
    summary = "When an enemy Titan moves or is moved outside its Front arc, one Titan fires a weapon at it, for 1 heat."
    timing, once_a_phase = "enemy-strays", True

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        assert unit
        for titan in units:
            self.attack(step, titan, [unit], heat=1)


class BloodBegetsBlood(ExtraAttack):
    id, name, owner = "blood-begets-blood", "Blood Begets Blood", "legio-osedax"
    summary = (
        "After one of the Legio's Titans is destroyed, each other may fire one weapon at the nearest enemy in sight, "
        "for 2 heat."
    )
    timing = "friend-lost"

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return unit is not None and self.is_for(step.state, side, unit) and super().playable(step, side, unit)

    def affect(self, step: Step, titan: Titan) -> None:
        if enemies := tuple(each.id for each in step.state.fielded(opponent(titan.side))):
            prompt = f"Which is the nearest enemy that {titan.name} can see?"
            nearest = step.ask(Nearest(topic="nearest", prompt=prompt, of=titan.id, among=enemies, visible=True))
            self.attack(step, titan, [step.state.units[each] for each in nearest], heat=2)


class ByTheKiller(ExtraAttack):
    """For the Titan whose attack has just destroyed an enemy."""

    timing, goes_to = "kill", "one"

    def candidates(self, step: Step, side: Side, unit: Unit | None) -> list[Unit]:
        by = unit.loss.by if unit and unit.loss else None
        untold = by == "" and step.state.free_play  # a table need not say who it was
        return [each for each in super().candidates(step, side, unit) if untold or each.id == by]


class NoPityForTheVanquished(ByTheKiller):
    id, name, owner = "no-pity-for-the-vanquished", "No Pity for the Vanquished", "legio-vulpa"
    summary = (
        'When a Titan destroys an enemy Titan, it attacks again with that weapon, at another enemy within 12" of it.'
    )

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return isinstance(unit, Titan) and super().playable(step, side, unit)

    def _shot(self, step: Step, titan: Unit, fallen: Unit) -> tuple[list[Gun], list[Unit]]:
        """The weapon, or any if a table has not said which; and the targets."""
        key = f"{KILLING_WEAPON}/{fallen.id}"
        used = SMASH if step.scratch.get(key) is None else str(step.scratch[key])
        guns = [gun for gun in guns_of(titan) if key not in step.scratch or gun.key == used]
        return guns, glance_within(step, 12, fallen.id, step.state.fielded(fallen.side))

    def nearby(self, step: Step, units: list[Unit], unit: Unit | None) -> list[Unit]:
        return [each for each in units if unit and bears_on(step, each, *self._shot(step, each, unit))]

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        assert unit
        for titan in units:
            guns, enemies = self._shot(step, titan, unit)
            prompt = f'{self.name}: {titan.name} attacks an enemy within 12" of {unit.name}.'
            combat.attack_once(step, titan, guns, prompt, enemies)


class FuelledByHatred(ByTheKiller):
    id, name, owner = "fuelled-by-hatred", "Fuelled by Hatred", "legio-crusade"
    summary = "When a charging Titan's attack destroys an enemy, it charges again: one turn, up to 5\", and an attack."
    phases, only = ("movement",), on_order("charge")

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        in_melee = unit is not None and unit.loss is not None and (unit.loss.melee or not unit.loss.by)
        return in_melee and super().playable(step, side, unit)

    def affect(self, step: Step, titan: Titan) -> None:
        usual = movement.allowance(titan, step.hooks, step.state.tables)
        travel = movement.walk(step, titan, usual._replace(turns=min(usual.turns, 1), most_inches=5))
        if combat.can_act(titan):
            combat.charge_attack(step, titan, travel.straight)


class ScentOfBlood(StratagemRow):
    id, name, owner = "scent-of-blood", "Scent of Blood", "legio-vulturum"
    summary = (
        "After a Titan's Combat activation in which it dealt Critical Damage, another takes its own activation at "
        "once, for 2 heat."
    )
    timing, phases, goes_to, only = "wounding", ("combat",), "one", yet_to_act

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        acted = unit is not None and "combat" in unit.this_round and self.is_for(step.state, side, unit)
        return acted and super().playable(step, side, unit)

    def affect(self, step: Step, titan: Titan) -> None:
        reactor.add_heat(step, titan, 2, self.name)
        step.settle()
        if step.state.free_play:
            step.tell(f"{titan.name} activates now.", titan, kind="instruction")
        elif titan.fielded:
            activation.activate(step, titan)


class BlisteringMarch(ForTheRound, ExtraAttack):
    id, name, owner = "blistering-march", "Blistering March", "legio-crusade"
    summary = "In Combat: Titans on Full Stride may fire one weapon in this phase, before or after moving, for 1 heat."
    timing, phases, only, limit = "mid-phase", ("combat",), on_order("full-stride"), ONCE_A_ROUND
    sheet = "move"

    def _fire(self, step: Step, unit: Unit, when: str, *, pays: bool) -> None:
        able = step.state.phase == "combat" and step.active == unit.id and bears_on(step, unit, self.guns(unit))
        if able and self.offer(step, unit, f"does {unit.name} fire {when}?", pays=pays):
            self.attack(step, unit, heat=1)

    def on_activation(self, step: Step, unit: Unit) -> None:
        self._fire(step, unit, "before it moves", pays=False)

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        if not forced:
            self._fire(step, unit, "now", pays=True)


class TormentedMachineSpirit(Interrupt):
    id, name, owner = "tormented-machine-spirit", "Tormented Machine Spirit", "legio-interfector"
    summary = (
        "In place of a roll for an awakened spirit or entity, every weapon fires at the nearest model, friend or foe."
    )
    rulings = ("Each weapon takes the nearest model that it has in arc, range and sight.",)
    timing = "spirit-wakes"

    def outcome(self, step: Step, unit: Unit) -> str:
        assert isinstance(unit, Titan)
        for gun in guns_of(unit, with_smash=False):
            if unit.fielded:
                others = [each for each in step.state.fielded() if each is not unit]
                wild_attacks.fire_at_nearest(step, unit, gun, others)
        return DONE


class Vengeful(ForTheBattle):
    id, name, needs = "vengeful", "Vengeful", HOUSEHOLD
    summary = (
        "In Strategy: a Banner's last Knight takes Charge. Its charge may end in a Smash at double Scale, after which "
        "it is removed."
    )
    rulings = (
        "That Smash may strike a target of any Scale.",
        "The enemy then keeps half of the VP that the Banner's loss gave it, rounded up.",
    )
    goes_to, among, turn = "one", banner, 90
    only = unit_is(lambda unit: unit.fielded and len(unit.standing) == 1 < len(unit.models))

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        for knight in units:
            assert isinstance(knight, Banner)
            usual = smash_of(knight)
            ram = replace(with_traits(usual, SMASH, rolled_dice=SMASH_DIE), strength=usual.strength + knight.scale)
            knight.entry = replace(knight.entry, chassis=replace(knight.chassis, smash=ram))
            knight.order = "charge"
            step.tell(f"{knight.name} is on Charge.", knight, kind="order", order="charge")

    def after_attack(self, step: Step, attack: Attack) -> None:
        knight = attack.attacker
        if isinstance(knight, Banner) and attack.weapon.id == SMASH and step.state.phase == "movement":
            knight.marks[f"{self.id}/spent"] = 1
            losses.lose_model(step, knight, knight.standing[0], how="in its last charge")

    def movement_ends(self, step: Step) -> None:
        self.end(step.state)

    def end_for(self, unit: Unit) -> None:
        super().end_for(unit)
        if isinstance(unit, Banner):
            ram = smash_of(unit)
            usual = replace(with_traits(ram, "rolled-dice", smash=1), strength=ram.strength - unit.scale)
            unit.entry = replace(unit.entry, chassis=replace(unit.chassis, smash=usual))

    def score(self, step: Step) -> None:
        for unit in step.state.units.values() if scenario_of(step.hooks).won_on_vp else ():
            if f"{self.id}/spent" in unit.marks and (vp := vp_for_destroying(step, unit) // 2):
                step.award(opponent(unit.side), "stratagems", -vp, f"{self.name}, {unit.name} counts for half")


CARDS = (
    WeaponsToFull,
    Vengeful,
    OpeningSalvo,
    ADayOfRetribution,
    ReactionaryFire,
    PunishTheirFolly,
    CullTheWeak,
    BloodBegetsBlood,
    NoPityForTheVanquished,
    FuelledByHatred,
    ScentOfBlood,
    BlisteringMarch,
    TormentedMachineSpirit,
)
