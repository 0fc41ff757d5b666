"""Finding the units that a rule is about."""

from collections.abc import Iterable
from dataclasses import replace

from moderati.engine.players import U
from moderati.engine.questions import Nearest
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.engine.units import DOOMED, Titan, Unit
from moderati.rules import groups


def of_one_maniple(first: Unit, second: Unit) -> bool:
    return first is second or (groups.maniple_of(first) or 0) == groups.maniple_of(second)


def maniple_mates(state: State, unit: Unit) -> list[Titan]:
    return [each for each in state.titans(unit.side) if each is not unit and of_one_maniple(unit, each)]


def dead_titans(state: State, side: Side) -> list[Unit]:
    return [unit for unit in state.units_of(side) if isinstance(unit, Titan) and unit.destroyed]


def fell_this_round(state: State, unit: Unit) -> bool:
    """The Titan has suffered Catastrophic Damage in this round."""
    return isinstance(unit, Titan) and (unit.status == DOOMED or bool(unit.loss and unit.loss.round == state.round))


def largest_first(units: Iterable[U]) -> list[U]:
    return sorted(units, key=lambda unit: -unit.scale)


def by_maniple(units: Iterable[Unit]) -> list[list[Unit]]:
    maniples: dict[object, list[Unit]] = {}
    for unit in units:
        maniples.setdefault(groups.maniple_of(unit), []).append(unit)
    return [members for maniple, members in maniples.items() if maniple]


def within_reach(step: Step, unit: Unit, inches: float, among: Iterable[U]) -> list[U]:
    """For a player to choose from. A real table is offered them all, and trusted to measure."""
    return step.tape.within(inches, unit.id, among) if step.state.table.on_screen else list(among)


def in_sight(step: Step, unit: Unit, inches: float, among: Iterable[U], arc: str = "360") -> list[U]:
    """Like `within_reach`, for those that the unit can see."""
    question = Nearest(topic="nearest", prompt="", of=unit.id, among=(), inches=inches, arc=arc, visible=True)
    return [each for each in among if step.tape.glance(replace(question, among=(each.id,))) != ()]
