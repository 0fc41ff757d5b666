"""Legio Vulcanum."""

from dataclasses import replace
from functools import partial

from moderati.abilities.base import Limit
from moderati.abilities.rows.actions import bar_orders, strip_orders
from moderati.abilities.rows.categories import LegioTrait, PersonalTrait, Wargear
from moderati.abilities.rows.choices import pick_unit
from moderati.abilities.rows.clauses import COMMAND, add, refit_chassis, squadrons_of, when
from moderati.abilities.rows.conditions import ORDER
from moderati.abilities.rows.reactions import AnyDie
from moderati.abilities.rows.rule import Group, personal_trait
from moderati.abilities.rows.units import dead_titans, maniple_mates
from moderati.abilities.rows.weapons import apocalypse_missiles
from moderati.armoury.list_rules import ListRule
from moderati.armoury.profiles import Weapon
from moderati.engine.asks import Option
from moderati.engine.situations import Attack, CommandCheck
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import SIDES, opponent
from moderati.engine.units import SUFFERS, Fixture, Titan, Unit
from moderati.rules import attack as attacks
from moderati.rules import groups, spirit, targets
from moderati.rules.attack_profile import ALWAYS_PUSHES, cannot_bear
from moderati.rules.guns import Gun
from moderati.rules.log_text import counted


class ForTheFallen(AnyDie):
    id, name, category = "for-the-fallen", "For the Fallen", "legio-trait"
    summary = (
        "For each of the Legio's Titans that has been destroyed, the others may re-roll any one die in each round."
    )
    limit = Limit(per="round", shared=True)

    def unspent(self, unit: Unit, state: State | None) -> bool:
        if state is None:
            return False
        notes, key = self._uses(self.limit, unit, state)
        return notes.get(key, 0) < sum(map(self.owned_by, dead_titans(state, unit.side)))


class TwoFacedGod(LegioTrait):
    id, name = "two-faced-god", "Two-faced God"
    summary = (
        "A maniple may have two Princeps Seniores. If one falls, the other is Princeps Wounded for the rest "
        "of the battle."
    )
    in_lists = ListRule(seniores=2)

    def model_lost(self, step: Step, unit: Unit, model: str) -> None:
        for twin in maniple_mates(step.state, unit) if isinstance(unit, Titan) and unit.entry.seniores else ():
            if twin.entry.seniores:
                twin.marks[f"{SUFFERS}/princeps-wounded"] = 1
                step.tell(f"{self.name}: {twin.name}'s Princeps is wounded beyond repair.", twin, kind="critical")


class DividedOfMind(PersonalTrait):
    id, name = "divided-of-mind", "Divided of Mind"
    summary = (
        "Re-roll this Titan's failed check for an order. If that fails too, the maniple loses its orders, but "
        "for Emergency Repairs."
    )

    def rerolls_command(self, step: Step, check: CommandCheck) -> bool:
        ordered = any(mate.order for mate in maniple_mates(step.state, check.unit))
        again = check.reason == "order" and self.offer(step, check.unit, "re-roll the failed check?", pays=not ordered)
        step.scratch[self.id] = again and check
        return again

    def passes_failed_check(self, step: Step, check: CommandCheck) -> bool:
        if step.scratch.pop(self.id, None) is check:
            strip_orders(step, maniple_mates(step.state, check.unit))
        return False


class TrueBorn(PersonalTrait):
    id, name = "true-born", "True Born"
    summary = (
        "A further +1 on this Titan's checks for orders. A roll of 1 on one ends the force's orders, whatever "
        "else applies."
    )
    clauses = (when(ORDER, add(COMMAND, 1)),)

    def after_command(self, step: Step, check: CommandCheck, face: int) -> None:
        if check.reason == "order" and (check.fumbled or face == 1):
            for unit in step.state.fielded(check.unit.side):
                bar_orders(step, unit)
            step.tell(f"{self.name}: {check.unit.side} issues no more orders this round.", check.unit, kind="order")


def _has_shields(unit: Unit | Fixture) -> bool:
    return isinstance(unit, Titan) and bool(unit.shield_save)


class JanusPatternMissiles(Wargear):
    id, name, cost = "janus-pattern-missiles", "Janus Pattern Missiles", 20
    summary = (
        'Apocalypse missiles may share their dice among other enemies within 12" of the target, which keeps '
        "at least one."
    )
    fits, sheet = apocalypse_missiles, "attack"

    def change_attack(self, step: Step, attack: Attack) -> Attack | None:
        titan, weapon = attack.attacker, attack.weapon
        if self.id in step.scratch or not (isinstance(titan, Titan) and titan.fielded and self.works_with(weapon)):
            return attack
        others = [each for each in step.state.fielded(opponent(titan.side)) if each.id != attack.target.id]
        if step.state.table.on_screen:
            near = step.tape.within(12, attack.target.id, others)
            others = [each.value for each in targets.bearing_on(step, titan, [Gun("", weapon, titan.models)], near)[0]]
        # Missiles do little to a bare hull, so a bot sends all that it can to strip another Titan's shields.
        others.sort(key=lambda each: not _has_shields(each))
        left, wasted = weapon.dice, isinstance(attack.target, Titan) and not _has_shields(attack.target)
        question = 'send dice to whom, within 12" of the target?'
        while left > 1 and (
            other := pick_unit(step, self, titan, question, others, pays=wasted and any(map(_has_shields, others)))
        ):
            counts = [Option(str(count), counted(count, "missile"), value=count) for count in range(1, left)]
            prompt = f"How many dice go to {other.name}?"
            count = step.players.choose(titan, "janus-dice", prompt, counts, advice=counts[-1].id).value
            step.later(partial(self._fire, step, titan, other, replace(weapon, dice=count)))
            left, others = left - count, [each for each in others if each is not other]
        return replace(attack, weapon=replace(weapon, dice=left))

    def _fire(self, step: Step, titan: Titan, target: Unit, weapon: Weapon) -> None:
        if not (titan.fielded and target.fielded):
            return
        share = Attack(titan, target, weapon, targets.sight(step, titan, target)[titan.id], state=step.state)
        if not cannot_bear(share, step.hooks):
            step.scratch[self.id] = True
            attacks.resolve(step, share)
            del step.scratch[self.id]


class TwinnedMachineSpirits(Wargear):
    id, name, cost = "twinned-machine-spirits", "Twinned Machine Spirits", 20
    summary = (
        "Two such Titans form a squadron, and join no other. When one rolls the Machine Spirit face, both must check."
    )
    rulings = ("Titans that the list does not put in a squadron are paired in the order that it names them.",)
    in_lists = ListRule(in_pairs=True, any_squadron=True)
    clauses = (squadrons_of(0),)

    def brief(self, step: Step) -> None:
        for side in SIDES:
            single = [
                each
                for each in step.state.units_of(side)
                if isinstance(each, Titan) and self.owned_by(each) and not each.squadron
            ]
            for first, second in zip(single[::2], single[1::2], strict=False):
                first.squadron = second.squadron = f"{first.id}+{second.id}"
                step.tell(f"{first.name} and {second.name} form a squadron.", first, second)

    def after_spirit_face(self, step: Step, titan: Titan) -> None:
        for twin in groups.mates(step.state, titan):
            if isinstance(twin, Titan) and self.owned_by(twin) and twin.order != "shutdown":
                spirit.stirs(step, twin)


LEGIO = Group(
    "legio-vulcanum",
    "Legio Vulcanum",
    (
        ForTheFallen,
        TwoFacedGod,
        DividedOfMind,
        TrueBorn,
        personal_trait(
            "wars-orphan",
            "War's Orphan",
            "The Titan may push its reactor from the last hole. Each heat past it is a Strength 9 hit on the Body.",
            refit_chassis(lambda chassis: replace(chassis, special=(*chassis.special, ALWAYS_PUSHES))),
        ),
        JanusPatternMissiles,
        TwinnedMachineSpirits,
    ),
)
