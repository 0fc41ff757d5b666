"""Finding the units that a rule is about."""

from collections.abc import Iterable

from moderati.engine.players import U
from moderati.engine.state import State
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
