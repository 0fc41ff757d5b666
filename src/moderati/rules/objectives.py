"""How units count toward objectives."""

from collections.abc import Iterable

from moderati.engine.state import State
from moderati.engine.table import Side
from moderati.engine.units import Unit


def scale_of(state: State, unit: Unit) -> int:
    """A Banner counts its Scale once, however many Knights it has."""
    return unit.scale * (len(unit.standing) if state.tables.switches.get("scale-for-each-knight") else 1)


def total_scale(state: State, units: Iterable[Unit], side: Side) -> int:
    return sum(scale_of(state, unit) for unit in units if unit.side == side)


def greater_scale(state: State, units: Iterable[Unit]) -> Side | None:
    """The side with more Scale among these units; None if they are level."""
    units = list(units)
    blue, green = total_scale(state, units, "blue"), total_scale(state, units, "green")
    return None if blue == green else "blue" if blue > green else "green"


def points_lost(state: State, side: Side, *, round_up: bool = False) -> int:
    """The points of a side's destroyed units, and half of each one that is Compromised."""
    return sum(
        unit.entry.points if unit.destroyed else (unit.entry.points + round_up) // 2
        for unit in state.units_of(side)
        if unit.destroyed or unit.compromised
    )
