"""Units that have army rules, and the rolls that they make.

battle = duel(having("we-loyal-few"), "reaver", apart=12)
assert rolls(battle, "laser-blaster").hit.reroll_below == 2
"""

from dataclasses import replace
from typing import NamedTuple

from moderati.battlefield.auras import auras_around
from moderati.engine.roll_specs import RollSpec, SymbolRoll
from moderati.engine.situations import CommandCheck, Hits, Push, Repair, Terms
from moderati.engine.units import Titan
from moderati.rules import (
    armour,
    banners,
    catastrophe,
    command,
    damage,
    movement,
    reactor,
    repairs,
    shields,
    weapon_choice,
)
from moderati.rules.attack_modes import terms_of
from moderati.rules.attack_profile import as_taken, attack_profile, landed_hits
from moderati.rules.guns import guns_of
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.staging import entry


def having(rules, unit="reaver", **fields):
    """An entry with these rules, given as "one two". Wargear for a weapon goes on each weapon that it fits."""
    return replace(entry(unit), rules=tuple(rules.split()), **fields)


def in_maniple(maniple, *units):
    """Entries, or chassis ids, as the members of one maniple. The first is its Princeps Seniores."""
    return [replace(entry(unit), maniple=maniple, seniores=not number) for number, unit in enumerate(units)]


def bare(battle, unit_id="g1"):
    """Collapse a Titan's void shields."""
    titan = battle.state.units[unit_id]
    titan.shields_lost = len(titan.chassis.void_shields) - 1
    return battle


def beside(battle, unit_id, other_id, gap):
    """Stand a unit level with another, facing the same way, with `gap` inches between their bases."""
    x, y, facing = battle.pose(battle.state.units[other_id].models[0])
    widths = sum(battle.state.units[each].chassis.base_mm[0] for each in (unit_id, other_id)) / 50.8
    return battle.stand(unit_id, x - widths - gap, y, facing)


def kill(battle, unit_id="g1", by="b1"):
    """A Titan suffers Catastrophic Damage from another unit's attack."""
    units = battle.state.units
    hits = Hits(source="an attack", strength=10, by=by, origin=units[by].models[0])
    return battle.do(catastrophe.doom, units[unit_id], hits)


def hooks_of(battle):
    return RULEBOOK.hooks(battle.state.effects)


class Rolls(NamedTuple):
    hit: RollSpec
    hits: Hits  # as the target takes them: their Strength, traits and Voidbreaker
    save: RollSpec | None
    location: SymbolRoll | None
    armour: RollSpec
    terms: Terms


def weapon_options(battle, weapon, by="b1", at="g1"):
    """The ways to fire a weapon, named by the end of its id: "", "maximal", "+rule-id", "+rule-id @body"..."""
    unit, target = battle.state.units[by], battle.state.units[at]
    gun = next(gun for gun in guns_of(unit) if gun.weapon.id.endswith(weapon))
    (ask,) = battle.do(weapon_choice.choose_fire, unit, target, [gun]).asked("weapon")
    return {option.id.removeprefix(gun.key).strip(): option.value for option in ask.options if option.value}


def rolls(battle, weapon="laser-blaster", how="", by="b1", at="g1", on="body"):
    """The rolls of one attack, with the Armour roll for the location `on`. Nothing is rolled."""
    state, hooks, target = battle.state, hooks_of(battle), battle.state.units[at]
    attack = weapon_choice.attacks_of(weapon_options(battle, weapon, by, at)[how], state, hooks)[0][1]
    profile = attack_profile(attack, hooks, state.tables)
    hits = as_taken(target, landed_hits(attack, profile, 1, tables=state.tables), hooks)
    saved = replace(hits, tags=hits.tags + auras_around(state, hooks, "save", target))
    titan = isinstance(target, Titan)
    return Rolls(
        profile.pools[0],
        hits,
        shields.void_save(target, saved, hooks) if titan else banners.ion_save(target, saved, hooks, state.tables),
        damage.location_roll(target, hits, hooks) if titan else None,
        armour.armour_roll(target, hits, hooks, on if titan else ""),
        terms_of(attack, hooks),
    )


def _around(battle, occasion, unit_id):
    unit, hooks = battle.state.units[unit_id], hooks_of(battle)
    return unit, hooks, auras_around(battle.state, hooks, occasion, unit)


def command_roll(battle, unit_id="b1", reason="order", order="first-fire"):
    unit, hooks, tags = _around(battle, "command", unit_id)
    check = CommandCheck(unit, reason, order if reason == "order" else "", tags=tags, state=battle.state)
    return command.command_roll(check, hooks)


def reactor_roll(battle, unit_id="b1", purpose=""):
    titan, hooks, tags = _around(battle, "push", unit_id)
    return reactor.reactor_roll(Push(titan, tags, battle.state, purpose), hooks)


def repair_roll(battle, unit_id="b1", emergency=False):
    titan, hooks, tags = _around(battle, "repair", unit_id)
    return repairs.repair_roll(Repair(titan, tags, battle.state, emergency), hooks)


def repair_number(battle, action, unit_id="b1"):
    titan, hooks, tags = _around(battle, "repair", unit_id)
    return repairs.repair_need(Repair(titan, tags, battle.state), action, hooks).base


def allowance(battle, unit_id="b1", *, boosted=False):
    unit, boost = battle.state.units[unit_id], movement.Boost(boosted, boosted)
    return movement.allowance(unit, hooks_of(battle), battle.state.tables, boost)
