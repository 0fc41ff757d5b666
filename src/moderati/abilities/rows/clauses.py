"""What rows do: change a roll or a figure, for whom, and when."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from moderati.abilities.base import Entry
from moderati.abilities.rows.case import ALWAYS, Case, Condition
from moderati.abilities.rows.conditions import Among, may_have_an_owner, near, ordering, owner, pushing_for, unspent
from moderati.armoury.profiles import TitanChassis, Weapon
from moderati.engine.roll_specs import RollSpec, SymbolRoll
from moderati.engine.situations import Squadding, Stride

HIT, SAVE, ARMOUR, COMMAND, REPAIR = "hit_roll", "save_roll", "armour_roll", "command_roll", "repair_roll"
LOCATION, REACTOR = "location_roll", "reactor_roll"
COVER = ("cover", "heavy cover")

Amount = int | Callable[[Case], int]


class Clause(NamedTuple):
    hook: str
    change: Callable[[Any, Case], Any]  # from the hook's value so far to the new one
    when: Condition = ALWAYS
    whose: Literal["own", "theirs", "anyone"] = "own"
    last: bool = False  # it must see what every other rule has done to the roll


Clauses = tuple[Clause, ...]


def change(hook: str, to: Callable[[Any, Case], Any], *, last: bool = False) -> Clauses:
    """Any change that has no clause of its own. `abilities.rows.hooks` lists the hooks, and their values."""
    return (Clause(hook, to, last=last),)


def _amount(amount: Amount, case: Case) -> int:
    return amount(case) if callable(amount) else amount


# For whom, and when.


def when(condition: Condition, *parts: Clauses) -> Clauses:
    return tuple(clause._replace(when=condition & clause.when) for part in parts for clause in part)


def theirs(*parts: Clauses) -> Clauses:
    """For the rolls that the other unit makes, in an attack on the owner or by it."""
    return tuple(clause._replace(whose="theirs") for part in parts for clause in part)


def for_anyone(*parts: Clauses) -> Clauses:
    """For every unit, owner or not. Conditions are then about the unit that rolls."""
    return tuple(clause._replace(whose="anyone") for part in parts for clause in part)


def aura(
    inches: float, label: str, *parts: Clauses, to: Among = "friends", itself: bool = False, visible: bool = False
) -> Clauses:
    """For each unit near an owner, once however many are near. `label` names it: "a Legio Magna Titan"."""
    reached = may_have_an_owner(to) & near(inches, label, owner, to, visible=visible)
    return for_anyone(when(owner | reached if itself else reached, *parts))


def limited(*parts: Clauses) -> Clauses:
    """For the first rolls that they change, as many as the rule's `limit` allows."""
    return when(unspent, *parts, change("after_use", lambda step, case: case.rule.spend(case.unit, step.state)))


# Rolls.


def add(roll: str, amount: Amount) -> Clauses:
    """To each die."""
    return change(roll, lambda spec, case: spec.plus(_amount(amount, case), case.rule))


def reroll(roll: str, below: int = 0) -> Clauses:
    """The dice that show less than `below`, or else all that fail."""
    return change(roll, lambda spec, case: spec.rerolling(case.rule, below=below))


def needs(roll: str, number: int) -> Clauses:
    """Whatever the modifiers."""
    return change(roll, lambda spec, case: spec.needing(number, case.rule))


def skill(name: str, better: int) -> Clauses:
    """Weapon Skill or Ballistic Skill, which stays between 2+ and 6+."""

    def changed(spec: RollSpec, case: Case) -> RollSpec:
        return spec.changed(case.rule, base=min(max(spec.base - better, 2), 6)) if spec.source == name else spec

    return change(HIT, changed)


def passes() -> Clauses:
    """The Command check needs no roll."""
    return change(COMMAND, lambda spec, case: spec.changed(case.rule, certain=True, source=case.rule.name))


def ignore(roll: str, *sources: str) -> Clauses:
    """Drop the modifiers with these names, such as "damage" or "Targeted Attack"; with none named, every penalty."""

    def drop(spec: RollSpec, case: Case) -> RollSpec:
        kept = [each for each in spec.modifiers if (each.source not in sources if sources else each.amount > 0)]
        return spec.changed(case.rule, modifiers=tuple(kept))

    return change(roll, drop, last=not sources)


def lessen(roll: str, by: int, *sources: str) -> Clauses:
    """Bring the sum of the modifiers with these names, or else of the penalties, nearer to 0."""

    def ease(spec: RollSpec, case: Case) -> RollSpec:
        total = sum(each.amount for each in spec.modifiers if (each.source in sources if sources else each.amount < 0))
        return spec.plus(max(-by, min(by, -total)), case.rule)

    return change(roll, ease, last=not sources)


def set_roll(roll: str, **fields: object) -> Clauses:
    """Give fields of the `RollSpec` or `SymbolRoll` these values."""
    return change(roll, lambda spec, case: spec.changed(case.rule, **fields))


def more_dice(roll: str, amount: Amount) -> Clauses:
    """For a Repair roll or a push."""

    def more(spec: RollSpec | SymbolRoll, case: Case) -> RollSpec | SymbolRoll:
        return spec.changed(case.rule, dice=max(spec.dice + _amount(amount, case), 0))

    return change(roll, more)


def repairs_on(number: int, *actions: str) -> Clauses:
    """Actions are vent, raise, reignite, critical and weapon, or one such as "critical:legs"."""

    def needed(usual: int, case: Case) -> int:
        return number if case.action in actions or case.action.partition(":")[0] in actions else usual

    return change("repair_number", needed)


def free_push(*purposes: str) -> Clauses:
    return when(pushing_for(*purposes), change(REACTOR, lambda roll, case: roll.changed(case.rule, dice=0), last=True))


# Weapons, moves and orders.


def strength(amount: Amount) -> Clauses:
    return change("strength_modifier", lambda value, case: value + _amount(amount, case))


def dice(amount: Amount) -> Clauses:
    """To the weapon's Dice value."""
    return change("dice_modifier", lambda value, case: value + _amount(amount, case))


def speed(inches: int) -> Clauses:
    def faster(stride: Stride, _: Case) -> Stride:
        return stride._replace(speed=max(stride.speed + inches, 0))

    return change("stride", faster)


def turns(more: int) -> Clauses:
    return change("stride", lambda stride, _: stride._replace(turns=max(stride.turns + more, 0)))


def smashes_too() -> Clauses:
    """A charge may end with both a Melee attack and a Smash. Only the first has the charge's dice."""
    return change("smashes_too", lambda *_: True)


def squadrons_of(largest: int, *pools: str) -> Clauses:
    """The Titan may join a squadron of this size, also with any that has one of these `pools`; with 0, never."""
    return change("squadding", lambda terms, _: Squadding(largest and max(largest, terms.largest), terms.pools + pools))


def no_push(*purposes: str) -> Clauses:
    """Of locomotors and stabilisers."""
    return when(pushing_for(*purposes), change("forbids_push", lambda *_: True))


def no_order(*orders: str) -> Clauses:
    return when(ordering(*orders), change("forbids_order", lambda *_: True))


# Lasting changes to profiles. They take no condition.


def refit(to: Callable[[Any], Entry]) -> Clauses:
    return change("refit", lambda entry, _: to(entry))


def refit_chassis(to: Callable[[Any], Any]) -> Clauses:
    return refit(lambda entry: replace(entry, chassis=to(entry.chassis)))


def refit_weapon(to: Callable[[Weapon], Weapon]) -> Clauses:
    """The weapon that the rule is fitted to; for a rule of the whole unit, each of its weapons."""
    return change("refit_weapon", lambda weapon, _: to(weapon))


def with_traits(weapon: Weapon, *without: str, **traits: int) -> Weapon:
    kept = {name: value for name, value in weapon.traits.items() if name not in without}
    return replace(weapon, traits=kept | {name.replace("_", "-"): value for name, value in traits.items()})


def with_criticals(chassis: TitanChassis, location: str, levels: Iterable[Iterable[str]]) -> TitanChassis:
    track = replace(chassis.locations[location], critical_effects=tuple(map(tuple, levels)))
    return replace(chassis, locations=chassis.locations | {location: track})


def immune_to(*effects: str) -> Clauses:
    """Of Critical Damage to the Head."""

    def spared(chassis: TitanChassis) -> TitanChassis:
        levels = chassis.locations["head"].critical_effects
        return with_criticals(chassis, "head", ([each for each in level if each not in effects] for level in levels))

    return refit_chassis(spared)
