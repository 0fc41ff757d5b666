"""The conditions that rows share. Each is about the rule's owner, unless it is wrapped in `other`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal

from moderati.abilities.rows.case import ALWAYS, Case, Condition, Fact
from moderati.armoury.profiles import Weapon
from moderati.engine.situations import Attack
from moderati.engine.state import State
from moderati.engine.table import opponent
from moderati.engine.tape import BASE_CONTACT
from moderati.engine.units import Banner, Titan, Unit
from moderati.rules import groups
from moderati.rules.attack_profile import sight_for, traits_at

Among = Literal["friends", "enemies", "all"]
ANY_DISTANCE = 999


# Units.


def unit_is(test: Callable[[Unit], object], *reads: str) -> Condition:
    """`reads` names the fields of the unit that the test reads, besides its entry."""
    return Condition(lambda case: bool(test(case.unit)), reads)


def titan_is(test: Callable[[Titan], object], *reads: str) -> Condition:
    return unit_is(lambda unit: isinstance(unit, Titan) and test(unit), *reads)


def in_battle(test: Callable[[Unit], object], *reads: str) -> Condition:
    """Like `unit_is`, for what an odds query does not show."""
    return Condition(lambda case: None if case.assumed else bool(test(case.unit)), reads)


def other(condition: Condition) -> Condition:
    """The same, of the unit on the other end of the attack."""

    def test(case: Case) -> bool | None:
        if not isinstance(case.other, Titan | Banner):
            return None if case.other is None else False
        return condition.test(replace(case, unit=case.other, other=case.unit))

    return Condition(test, condition.reads)


def scale(least: int = 0, most: int = 99) -> Condition:
    return unit_is(lambda unit: least <= unit.scale <= most)


def chassis(*ids: str) -> Condition:
    return unit_is(lambda unit: unit.chassis.id in ids)


def has(rule_id: str) -> Condition:
    return unit_is(lambda unit: rule_id in unit.entry.rules)


def of_legio(legio_id: str) -> Condition:
    return titan_is(lambda titan: titan.entry.legio == legio_id)


def against(*legios: str) -> Condition:
    return other(titan_is(lambda titan: titan.entry.legio in legios))


def on_order(*orders: str) -> Condition:
    return in_battle(lambda unit: unit.order in orders, "order")


def noted(key: str) -> Condition:
    """The unit has this among its notes of the round, or its lasting marks."""
    return in_battle(lambda unit: key in unit.this_round or key in unit.marks, "this_round", "marks")


titan = unit_is(lambda unit: isinstance(unit, Titan))
banner = ~titan
owner = Condition(lambda case: case.rule.owned_by(case.unit))
seniores = titan_is(lambda unit: unit.entry.seniores)
corrupted = titan_is(lambda unit: unit.entry.corrupted)
shielded = titan_is(lambda unit: unit.shield_save, "shields_lost")
critically_damaged = titan_is(lambda unit: any(unit.critical.values()), "critical")
compromised = unit_is(lambda unit: unit.compromised, "structure_lost", "losses")
hot = titan_is(lambda unit: unit.reactor_colour in ("orange", "red"), "heat")
cool = titan_is(lambda unit: unit.heat <= 1, "heat")
head_hurt = titan_is(lambda unit: unit.critical["head"], "critical")
in_a_maniple = in_battle(groups.maniple_of)
unordered = in_battle(lambda unit: not unit.order and "no-orders" not in unit.this_round, "order", "this_round")
moved = noted("moved")
unspent = Condition(lambda case: case.rule.unspent(case.unit, case.state), ("this_round", "marks", "memory", "round"))
larger = Condition(lambda case: None if case.other is None else case.unit.scale > case.other.scale)
smaller = Condition(lambda case: None if case.other is None else case.unit.scale < case.other.scale)
same_maniple = Condition(
    lambda case: (
        isinstance(case.other, Titan | Banner) and groups.maniple_of(case.unit) == groups.maniple_of(case.other)
    )
)


# The battle. An odds query is in round 1's Combat phase.


def battle_is(test: Callable[[State, Unit], object], *reads: str) -> Condition:
    return Condition(lambda case: bool(test(case.state, case.unit)) if case.state else None, reads)


def no_owner_note(rule_id: str, among: Among) -> str:
    """A mark by which an odds query shows that none of a unit's friends, or none of its enemies, has a rule."""
    return f"{rule_id}/none-among-{among}"


def may_have_an_owner(among: Among) -> Condition:
    return Condition(lambda case: not (case.assumed and no_owner_note(case.rule.id, among) in case.unit.marks))


def with_an_owner(test: Callable[[Unit, Unit], object] = lambda *_: True, *reads: str) -> Condition:
    """A friendly owner of the rule is on the table, and passes this test of (the owner, the unit)."""

    def found(case: Case) -> bool | None:
        if case.state is None:
            return None
        return any(test(each, case.unit) for each in case.rule.owners(case.state, case.unit.side))

    return may_have_an_owner("friends") & Condition(found, ("units", *reads))


def in_rounds(*rounds: int) -> Condition:
    return Condition(lambda case: (case.state.round if case.state else 1) in rounds, ("round",))


def in_phase(phase: str) -> Condition:
    """A query about a push or a repair may be of any phase."""

    def test(case: Case) -> bool | None:
        return case.state.phase == phase if case.state else phase == "combat" if case.attack else None

    return Condition(test, ("phase",))


in_combat, in_movement = in_phase("combat"), in_phase("movement")
in_damage_control = in_phase("damage-control")
charging = on_order("charge") & in_movement
friend_destroyed = battle_is(lambda state, unit: any(each.destroyed for each in state.units_of(unit.side)), "units")
last_round = battle_is(lambda state, _: state.round >= state.rounds, "round")


# Attacks.


def attack_is(test: Callable[[Attack], object], *reads: str) -> Condition:
    return Condition(lambda case: bool(test(case.attack)) if case.attack else None, reads)


def weapon_is(test: Callable[[Weapon], object]) -> Condition:
    return attack_is(lambda attack: test(attack.weapon))


def trait(*names: str) -> Condition:
    """The weapon has one of these at this range."""
    return attack_is(lambda attack: any(name in traits_at(attack.weapon, attack.shot) for name in names))


def within(inches: float | Callable[[Case], float]) -> Condition:
    """The two units of an attack are no farther apart than this."""
    reach = inches if callable(inches) else lambda _: inches
    return Condition(lambda case: not case.attack.shot.beyond(reach(case)) if case.attack else None, ranges=(reach,))


def struck_in(*arcs: str) -> Condition:
    return attack_is(lambda attack: attack.shot.arc in arcs)


def on_location(*locations: str) -> Condition:
    """Of an Armour roll: head, body, legs or weapon."""
    return Condition(lambda case: case.impact.location.partition(":")[0] in locations if case.impact else None)


melee = trait("melee")
smash = trait("smash")
within_scale = within(lambda case: case.unit.scale)
targeted = attack_is(lambda attack: attack.location)
maximal = attack_is(lambda attack: attack.maximal)
second_attack = attack_is(lambda attack: attack.repeat)
obscured = attack_is(lambda attack: sight_for(attack.weapon, attack.shot).obscured)
using = Condition(lambda case: case.rule.id in case.attack.using if case.attack else None)
at_long_range = attack_is(lambda attack: attack.shot.beyond(attack.weapon.short_range))


# Command checks, pushes, repairs and moves.


def checking(*reasons: str) -> Condition:
    """The Command check is for one of: order, machine-spirit, casualties or recover."""
    return Condition(lambda case: case.check.reason in reasons if case.check else None)


def ordering(*orders: str) -> Condition:
    """The Command check is for one of these orders."""
    return Condition(lambda case: case.order in orders if case.check or case.order else None)


def pushing_for(*purposes: str) -> Condition:
    """Of locomotors, stabilisers, voids-to-full, draining and taxing."""
    return Condition(lambda case: case.push.purpose in purposes if case.push else None)


emergency = Condition(lambda case: case.repair.emergency if case.repair else None)
repairing = in_damage_control | emergency
ORDER = checking("order")
boosted = Condition(lambda case: case.stride.locomotors if case.stride else None)


# Nearness to third units. Geometry answers on screen, and at a table it is a chip beside the roll.


def near(
    inches: float,
    label: str,
    who: Condition = ALWAYS,
    among: Among = "friends",
    *,
    visible: bool = False,
    key: str = "",
) -> Condition:
    """The unit is this near another for which `who` holds. `label` names that other: "another Legio Oberon Titan"."""
    return _measured(Fact(_label(inches, label, visible), inches, _sources(who, among), visible=visible, key=key))


def other_near(
    inches: float, label: str, who: Condition = ALWAYS, among: Among = "friends", *, visible: bool = False
) -> Condition:
    """The same, of the unit on the other end of the attack. Friends are still the owner's."""
    return _measured(Fact(_label(inches, label, visible), inches, _sources(who, among), True, visible))


def _label(inches: float, label: str, visible: bool) -> str:
    if inches == ANY_DISTANCE:
        return f"in sight of {label}"
    if inches == BASE_CONTACT:
        return f"in base contact with {label}"
    return f'within {inches:g}" {"and in sight " * visible}of {label}'


def _sources(who: Condition, among: Among) -> Callable[[Case, State], Iterable[Unit]]:
    def sources(case: Case, state: State) -> Iterable[Unit]:
        side = None if among == "all" else case.unit.side if among == "friends" else opponent(case.unit.side)
        others = [unit for unit in state.fielded(side) if unit.id != case.unit.id]
        return [unit for unit in others if who.test(Case(case.rule, unit, case.unit, state))]

    return sources


def _measured(fact: Fact) -> Condition:
    def test(case: Case) -> bool | None:
        return None if case.tags is None or case.assumed else fact.tag(case.rule) in case.tags

    return Condition(test, facts=(fact,))
