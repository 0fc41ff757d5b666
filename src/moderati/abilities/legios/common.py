"""What the rules of several Legios share: conditions, clauses and small helpers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from moderati.abilities.base import Ability
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.clauses import HIT, Clauses, change, refit_chassis
from moderati.abilities.rows.conditions import (
    checking,
    emergency,
    in_battle,
    in_movement,
    in_phase,
    on_order,
    other,
    titan_is,
)
from moderati.abilities.rows.rule import Row
from moderati.armoury.profiles import TitanChassis, Weapon
from moderati.engine.asks import Option
from moderati.engine.dice import title
from moderati.engine.players import U
from moderati.engine.roll_specs import RollSpec
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.engine.units import DOOMED, Titan, Unit
from moderati.rules import groups, shields

cool = titan_is(lambda titan: titan.heat <= 1, "heat")
head_hurt = titan_is(lambda titan: titan.critical["head"], "critical")
in_a_maniple = in_battle(groups.maniple_of)
unordered = in_battle(lambda unit: not unit.order and "no-orders" not in unit.this_round, "order", "this_round")
charging = on_order("charge") & in_movement
in_damage_control = in_phase("damage-control")
repairing = in_damage_control | emergency
ORDER = checking("order")


class LegioTrait(Row):
    category = "legio-trait"


class Wargear(Row):
    category = "wargear"


class PersonalTrait(Row):
    category = "personal-trait"


class CrusadeTrait(Row):
    category = "crusade-trait"


class UnitRule(Row):
    category = "unit-rule"


def named(*words: str) -> Callable[[Weapon], bool]:
    return lambda weapon: any(word in weapon.id for word in words)


def with_trait(name: str) -> Callable[[Weapon], bool]:
    return lambda weapon: name in weapon.traits


apocalypse_launcher, apocalypse_missiles = named("apocalypse-missile-launcher"), named("apocalypse-missile")


def small_blast(weapon: Weapon) -> bool:
    return weapon.traits.get("blast") == 3


def against(*legios: str) -> Condition:
    return other(titan_is(lambda titan: titan.entry.legio in legios))


def with_an_owner(test: Callable[[Unit, Unit], object] = lambda *_: True, *reads: str) -> Condition:
    """A friendly owner of the rule is on the table, and passes this test of (the owner, the unit)."""

    def found(case: Case) -> bool | None:
        if case.state is None:
            return None
        return any(test(each, case.unit) for each in case.rule.owners(case.state, case.unit.side))

    return Condition(found, ("units", *reads))


def of_one_maniple(first: Unit, second: Unit) -> bool:
    return first is second or (groups.maniple_of(first) or 0) == groups.maniple_of(second)


def maniple_mates(state: State, unit: Unit) -> list[Titan]:
    return [each for each in state.titans(unit.side) if each is not unit and of_one_maniple(unit, each)]


def dead_titans(state: State, side: Side) -> list[Unit]:
    return [unit for unit in state.units_of(side) if isinstance(unit, Titan) and unit.destroyed]


def fell_this_round(state: State, unit: Unit) -> bool:
    """The Titan has suffered Catastrophic Damage in this round."""
    return isinstance(unit, Titan) and (unit.status == DOOMED or bool(unit.loss and unit.loss.round == state.round))


def skill(name: str, better: int) -> Clauses:
    """Weapon Skill or Ballistic Skill, which stays between 2+ and 6+."""

    def changed(spec: RollSpec, case: Case) -> RollSpec:
        return spec.changed(case.rule, base=min(max(spec.base - better, 2), 6)) if spec.source == name else spec

    return change(HIT, changed)


def with_criticals(chassis: TitanChassis, location: str, levels: Iterable[Iterable[str]]) -> TitanChassis:
    track = replace(chassis.locations[location], critical_effects=tuple(map(tuple, levels)))
    return replace(chassis, locations=chassis.locations | {location: track})


def immune_to(*effects: str) -> Clauses:
    """Of Critical Damage to the Head."""

    def spared(chassis: TitanChassis) -> TitanChassis:
        levels = chassis.locations["head"].critical_effects
        return with_criticals(chassis, "head", ([each for each in level if each not in effects] for level in levels))

    return refit_chassis(spared)


def pick(
    step: Step, rule: Ability, unit: Unit, question: str, options: Sequence[Option], *, advice: str = ""
) -> Option | None:
    """Let a unit use a rule in one of these ways, and count the use. None if it does not."""
    if not (options and rule.unspent(unit, step.state)):
        return None
    none = Option("no", "Not now")
    chosen = step.players.choose(unit, rule.id, f"{rule.name}: {question}", options, decline=none, advice=advice)
    if chosen is none:
        return None
    rule.spend(unit, step.state)
    step.tell(f"{unit.name} uses {rule.name}: {chosen.label}.", unit, kind="ability", chosen=rule.id)
    return chosen


def pick_unit(
    step: Step, rule: Ability, unit: Unit, question: str, units: Sequence[U], *, pays: bool = True
) -> U | None:
    """Like `pick`. A bot takes the first, if it `pays`."""
    options = [Option(each.id, each.name, value=each) for each in units]
    chosen = pick(step, rule, unit, question, options, advice=units[0].id if units and pays else "")
    return chosen.value if chosen else None


def largest_first(units: Iterable[U]) -> list[U]:
    return sorted(units, key=lambda unit: -unit.scale)


def strip_orders(step: Step, units: Iterable[Unit], *, sparing: tuple[str, ...] = ("emergency-repairs",)) -> None:
    """A Titan that is shut down stays so."""
    for unit in units:
        if unit.order not in ("", "shutdown", *sparing):
            step.tell(f"{unit.name} loses its {title(unit.order)} order.", unit, kind="order")
            unit.order = ""


def bar_orders(_: Step, unit: Unit) -> None:
    unit.this_round["no-orders"] = 1


def restore_shields(step: Step, titan: Titan, levels: int) -> None:
    titan.shields_lost = max(titan.shields_lost - levels, 0)
    step.tell(f"{titan.name} restores its shields. {shields.describe(titan)}", titan, kind="repair")


def on_titan(do: Callable[[Step, Titan], object]) -> Callable[[Step, Unit], object]:
    return lambda step, unit: do(step, unit) if isinstance(unit, Titan) else None
