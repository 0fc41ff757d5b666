"""Whole rules that recur under several names, as classes to inherit from."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from moderati.abilities.base import ONCE_A_BATTLE, ONCE_A_ROUND, Limit
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.categories import PersonalTrait
from moderati.abilities.rows.choices import pick
from moderati.abilities.rows.clauses import COMMAND, change, for_anyone, immune_to, passes, set_roll, strength, when
from moderati.abilities.rows.conditions import (
    ORDER,
    other,
    scale,
    unordered,
)
from moderati.abilities.rows.out_of_turn import bears_on
from moderati.abilities.rows.rule import Row
from moderati.abilities.rows.units import maniple_mates
from moderati.engine.asks import Option
from moderati.engine.dice import title
from moderati.engine.roll_specs import RollSpec
from moderati.engine.situations import Attack, CommandCheck, Repair
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side
from moderati.engine.units import IGNORES, Titan, Unit
from moderati.rules import damage, orders, repairs, shields
from moderati.rules.guns import Gun
from moderati.rules.prizes import Objective, Prize, Survive
from moderati.rules.scenario import scenario_of

_FIRING_ORDERS = ("first-fire", "charge")
_WORST_FIRST = (
    *("immobilised", "vsg-burnout", "locomotors-seized", "moderati-wounded"),
    *("princeps-wounded", "miu-feedback", "reactor-leak-2", "reactor-leak-1", "stabilisers-damaged"),
)


def effects_to_ignore(titan: Titan) -> list[Option]:
    """Its Critical Damage effects, with those that most hinder an activation first."""
    return [Option(each, damage.effect_name(each)) for each in _WORST_FIRST if each in titan.critical_effects]


def stop_ignoring(titan: Titan, effect: str) -> None:
    titan.this_round.pop(f"{IGNORES}/{effect}", None)
    if "vsg-burnout" in titan.critical_effects:
        shields.collapse(titan)


class DisabledWeapons(PersonalTrait):
    """The Titan may use a disabled weapon for one activation, and pays for it if it does."""

    limit: ClassVar[Limit | None] = ONCE_A_ROUND
    sheet = "attack"

    def usable(self, titan: Titan, state: State) -> list[Option]:
        """Each option's value is the indexes of its weapons."""
        fires = state.phase != "damage-control" and (titan.order in _FIRING_ORDERS or state.phase == "combat")
        return [Option(str(index), titan.weapons[index].name, value=(index,)) for index in titan.disabled if fires]

    def pay(self, step: Step, titan: Titan, indexes: tuple[int, ...]) -> None: ...

    def available(self, unit: Unit, state: State) -> bool:
        return isinstance(unit, Titan) and self.unspent(unit, state) and bool(self.usable(unit, state))

    def on_activation(self, step: Step, unit: Unit) -> None:
        if not (isinstance(unit, Titan) and self.available(unit, step.state)):
            return
        options = self.usable(unit, step.state)
        guns = [Gun(str(index), unit.weapons[index], unit.models) for index in options[0].value or ()]
        pays = not unit.structure_lost["body"] and unit.order != "full-stride" and bears_on(step, unit, guns)
        if chosen := pick(step, self, unit, "use what is broken?", options, advice=options[0].id * pays):
            step.scratch[f"{self.id}/{unit.id}"] = chosen
            step.scratch[f"{self.id}/fired"] = False
            unit.disabled = tuple(index for index in unit.disabled if index not in (chosen.value or ()))
            if not chosen.value:
                unit.this_round[f"{IGNORES}/{chosen.id}"] = 1

    def change_attack(self, step: Step, attack: Attack) -> Attack | None:
        if isinstance(titan := attack.attacker, Titan) and (chosen := step.scratch.get(f"{self.id}/{titan.id}")):
            step.scratch[f"{self.id}/fired"] |= any(titan.weapons[i].id == attack.weapon.id for i in chosen.value or ())
        return attack

    def after_activation(self, step: Step, unit: Unit) -> None:
        if not isinstance(unit, Titan) or not (chosen := step.scratch.pop(f"{self.id}/{unit.id}", None)):
            return
        unit.disabled = tuple(dict.fromkeys((*unit.disabled, *(chosen.value or ()))))
        stop_ignoring(unit, chosen.id)
        if unit.fielded and (step.scratch[f"{self.id}/fired"] or not chosen.value):
            self.pay(step, unit, chosen.value or ())


def _inspired(case: Case) -> bool | None:
    if case.check is None:
        return None
    keys = {f"{case.rule.id}/any", f"{case.rule.id}/{case.order}"}
    if isinstance(case.rule, Inspiring) and case.rule.only_one and case.check.mates:
        return False
    return all(not keys.isdisjoint(unit.this_round) for unit in case.check.rolling)


FOLLOWING = for_anyone(when(ORDER & Condition(_inspired), passes()))
ON_A_NINE = when(ORDER, set_roll(COMMAND, extra_from=9))


class Inspiring(PersonalTrait):
    """After an order to the Princeps, others of the maniple need no check. It needs the clause `FOLLOWING`."""

    rulings = ("Those Titans are given their orders in your later turns to issue one, even after a failed check.",)
    any_order: ClassVar[bool] = False
    only_one: ClassVar[bool] = False

    def inspires(self, step: Step, check: CommandCheck) -> bool:
        return check.high

    def after_order(self, step: Step, check: CommandCheck) -> None:
        key = f"{self.id}/{'any' if self.any_order else check.order}"
        mates = maniple_mates(step.state, check.unit)
        if self.only_one and key in check.unit.this_round:
            for mate in mates:
                mate.this_round.pop(key, None)
        waiting = [mate for mate in mates if unordered.test(Case(self, mate, state=step.state))]
        if waiting and any(map(self.owns, check.rolling)) and self.inspires(step, check):
            for mate in waiting:
                mate.this_round[key] = 1
            who, order = "One more Titan" if self.only_one else "The rest", title(check.order)
            step.tell(
                f"{self.name}: {who} of the maniple may take {'any order' if self.any_order else order} with no check.",
                check.unit,
                kind="ability",
            )

    def still_orderable(self, step: Step, check: CommandCheck, units: Sequence[Unit]) -> tuple[Sequence[Unit], bool]:
        return [
            unit
            for unit in units
            if any(key.startswith(f"{self.id}/") and not self.owns(unit) for key in unit.this_round)
        ], self.only_one


class Unwavering(PersonalTrait):
    summary = "Once a battle, the Princeps may pass a failed Command check."
    limit = ONCE_A_BATTLE

    def passes_failed_check(self, step: Step, check: CommandCheck) -> bool:
        princeps = next(unit for unit in check.rolling if self.owns(unit))
        return self.offer(step, princeps, "pass the failed check?")


class Undaunted(PersonalTrait):
    summary = "The Princeps can still be given an order after another unit has failed its check."
    affects = "all"

    def still_orderable(self, step: Step, check: CommandCheck, units: Sequence[Unit]) -> tuple[Sequence[Unit], bool]:
        return [unit for unit in units if self.owns(unit)], False


class Strategist(PersonalTrait):
    summary = "The force has 1 more Stratagem point, however many Princeps have this trait."

    def stratagem_points(self, state: State, side: Side) -> int:
        return any(map(self.owned_by, state.units_of(side)))


class Ancient(PersonalTrait):
    summary = "Reactor Overload is always rolled on a D6, even from a red hole."

    def overload_die(self, step: Step, titan: Titan, sides: int) -> int:
        return min(sides, 6)


class Veteran(PersonalTrait):
    summary = (
        "Once a battle, after Emergency Repairs, try for a second order, which may be the same. The Titan "
        "still acts "
        "in only one of Movement and Combat."
    )
    rulings = ("The second order needs its own Command check.",)
    limit = ONCE_A_BATTLE

    def after_order(self, step: Step, check: CommandCheck) -> None:
        titan = check.unit
        if check.order != "emergency-repairs" or not (isinstance(titan, Titan) and titan.fielded):
            return
        options = [Option(each, title(each)) for each in orders.open_orders(step.state, step.hooks, titan)]
        advice = check.order if repairs.repairs_wanted(Repair(titan), step.hooks) else ""
        if chosen := pick(step, self, titan, "issue a second order?", options, advice=advice):
            titan.this_round[self.id] = 1
            orders.issue(step, titan, chosen.id)

    def takes_activation(self, step: Step, unit: Unit) -> bool:
        if step.state.phase != "movement" or self.id not in unit.this_round or unit.order == "emergency-repairs":
            return False
        if step.players.confirm(unit, "move-or-fight", f"Activate {unit.name} now, and give up its Combat activation?"):
            unit.this_round["combat"] = 1
            return False
        return True


class OwnObjective(PersonalTrait, Objective):
    """5 VP for a force that has no other Tertiary Objective."""

    turn = 60  # after the Stratagems have scored
    vp = 5

    def met(self, step: Step, princeps: Unit) -> bool:
        return not (princeps.destroyed or princeps.compromised)

    def prizes(self, state: State) -> Iterable[Prize]:
        return [Survive(unit.side, [unit.id], whole=self.vp) for unit in state.units.values() if self.owned_by(unit)]

    def score(self, step: Step) -> None:
        state = step.state
        for side in SIDES if scenario_of(step.hooks).won_on_vp else ():
            has_another = any((award.side, award.column) == (side, "stratagems") for award in state.awards)
            if (princeps := [unit for unit in state.units_of(side) if self.owned_by(unit)]) and not has_another:
                met = any(self.met(step, unit) for unit in princeps)
                step.award(side, "stratagems", self.vp * met, f"{self.name}, {'met' if met else 'not met'}")


class Survivor(OwnObjective):
    summary = (
        "With no other Tertiary Objective: 5 VP if this Titan ends neither destroyed nor Structurally Compromised."
    )


def _unafraid(spec: RollSpec, case: Case) -> RollSpec:
    """No trait lifts the penalty for being Corrupted."""
    kept = tuple(each for each in spec.modifiers if each.amount > 0 or each.rule == "corrupted-titan")
    return spec.changed(case.rule, modifiers=kept, stands=True)


FEARLESS = change(COMMAND, _unafraid, last=True)


class Fearless(Row):
    summary = "Command checks ignore every penalty, and nothing makes a passed one be rolled again."
    rulings = ("A wounded Princeps still fails, and a Corrupted Titan keeps that penalty.",)
    clauses = (FEARLESS,)


class Numb(PersonalTrait):
    summary = "MIU Feedback and Princeps Wounded have no effect on this Titan."
    clauses = (immune_to("miu-feedback", "princeps-wounded"),)


class Cruel(PersonalTrait):
    summary = "+2 Strength against a unit of Scale 5 or less."
    clauses = (when(other(scale(most=5)), strength(2)),)
