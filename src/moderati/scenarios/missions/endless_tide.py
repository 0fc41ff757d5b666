"""An Endless Tide: destroyed units return as new ones."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from moderati.abilities.equipping import granted_by, is_called
from moderati.abilities.rows.actions import set_rules
from moderati.armoury import catalogue
from moderati.armoury.datasheets import Maniple
from moderati.armoury.force import TitanEntry
from moderati.armoury.traits import ENFORCED_MANIPLES
from moderati.engine.asks import Option, Pick
from moderati.engine.proposals import Place
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.engine.units import Titan, Unit, enlist
from moderati.rules import deployment, groups
from moderati.rules.log_text import listed
from moderati.scenarios.terrain.features import rim

REPLACED = "forge-fane/replaced"  # a mark on a destroyed unit that has come back
WAVE = "forge-fane/wave"  # a mark on a unit that is not the first of its line
FROM_THE_EDGE = 3


def reserves(state: State, side: Side) -> list[Unit]:
    return [unit for unit in state.units_of(side) if unit.destroyed and REPLACED not in unit.marks]


def bring_reserves(step: Step, side: Side) -> None:
    waiting = sorted(reserves(step.state, side), key=lambda unit: -unit.scale)
    if not waiting:
        return
    budget = step.dice.total(side, "tide", "An Endless Tide: the Scale that returns", "3D10")
    step.tell(f"An Endless Tide: {side} may bring back units of up to Scale {budget} in all.", amount=budget)
    options = [Option(unit.id, unit.name, f"Scale {unit.scale}", unit.scale, unit) for unit in waiting]
    prompt = f"Which units return? Their Scale may add up to {budget}."
    picked = step.ask(Pick(topic="reserves", prompt=prompt, side=side, options=options, budget=budget))
    returned = {new.id: old for old in waiting if old.id in picked and (new := _bring_back(step, old))}
    titans = [titan for titan in step.state.titans(side) if titan.id in returned]
    _form_maniples(step, titans, returned)
    groups.form_squadrons(step, titans)


def _bring_back(step: Step, old: Unit) -> Unit | None:
    state, entry = step.state, old.entry
    if isinstance(entry, TitanEntry):
        entry = replace(entry, maniple="", maniple_number=0, seniores=False, trait="", squadron="")
    else:
        entry = replace(entry, lance="")
    wave = old.marks.get(WAVE, 1)
    name = f"{old.name.removesuffix(f' (wave {wave})')} (wave {wave + 1})"
    new = enlist(entry, f"{old.side[0]}{len(state.units_of(old.side)) + 1}", old.side, seat=old.seat, name=name)
    new.marks[WAVE] = wave + 1
    if isinstance(new, Titan) and (traits := granted_by(old.entry.maniple)) and new.entry.rules:
        set_rules(step, new, [each for each in new.entry.rules if each not in traits])
    state.units[new.id] = new
    place = Place(
        topic="return",
        prompt=f'Place {name} wholly on a bridge, within {FROM_THE_EDGE}" of a table edge.',
        side=new.side,
        unit=new.id,
        thing=new.id,
        inside=(step.tape.zone(new.side),),
        near=rim(state.table),
        inches=FROM_THE_EDGE,
    )
    if not deployment.bring_on(step, new, place):
        del state.units[new.id]
        step.tell(f"There is no room for {old.name} to return, so it stays in reserve.", old)
        return None
    old.marks[REPLACED] = 1
    return new


def _form_maniples(step: Step, titans: list[Titan], originals: dict[str, Unit]) -> None:
    """Offer the three maniples of the core rules, and any other that the force began with."""
    if not titans:
        return
    force = [unit for unit in step.state.units_of(titans[0].side) if isinstance(unit, Titan)]
    kinds = ENFORCED_MANIPLES | {titan.entry.maniple for titan in force}
    while options := [
        Option(
            f"{maniple.id}:{'+'.join(titan.id for titan in members)}",
            f"{maniple.name}: {listed(titan.name for titan in members)}",
            value=(maniple, members),
        )
        for size in range(len(titans), 1, -1)
        for members in combinations(titans, size)
        for maniple in catalogue.maniples()
        if maniple.id in kinds and _fills(maniple, members)
    ]:
        none = Option("none", "No maniple")
        chosen = step.players.choose(titans[0], "maniple", "Form a maniple?", options, decline=none)
        if chosen is none:
            return
        maniple, members = chosen.value
        number = max(titan.entry.maniple_number for titan in force) + 1
        for titan in members:
            titan.entry = replace(titan.entry, maniple=maniple.id, maniple_number=number)
        _restore_seniores(members, originals)
        if maniple.id in ENFORCED_MANIPLES or step.state.tables.edition > 1:
            _give_trait(step, members, granted_by(maniple.id))
        step.tell(f"{listed(titan.name for titan in members)} form a new {maniple.name}.", *members)
        titans = [titan for titan in titans if not titan.entry.maniple]


def _give_trait(step: Step, titans: tuple[Titan, ...], rules: tuple[str, ...]) -> None:
    for titan in titans:
        set_rules(step, titan, (*titan.entry.rules, *rules))
    for rule in filter(is_called, rules):
        step.bring_into_play(rule)


def _fills(maniple: Maniple, titans: tuple[Titan, ...]) -> bool:
    present, needed = Counter(titan.chassis.id for titan in titans), Counter(maniple.mandatory)
    return not maniple.banners and needed <= present <= needed + Counter(maniple.optional)


def _restore_seniores(members: tuple[Titan, ...], originals: dict[str, Unit]) -> None:
    for titan in members:
        old = originals[titan.id]
        if isinstance(old, Titan) and old.entry.seniores:
            titan.entry, titan.trait = replace(titan.entry, seniores=True, trait=old.trait), old.trait
            return
