"""A side's force as a review or a report tells it, whether it is of Titans or of Warhammer 40,000 units."""

from collections import Counter
from dataclasses import dataclass

from moderati.engine.state import State
from moderati.engine.table import Side
from moderati.engine.units import FIELDED, RESERVE, Banner, Unit
from moderati.games.clash.lists import list_of
from moderati.render.map_pieces import condition
from moderati.rules.log_text import counted, listed
from moderati.scenarios.clash.detachments import seat_name, seats_of
from moderati.scenarios.clash.squads import Squad, is_event, squads_of
from moderati.scenarios.clash.troops import SLOTS
from moderati.scenarios.initial_state import short_name


@dataclass(frozen=True, slots=True, kw_only=True)
class UnitSummary:
    id: str
    name: str
    kind: str
    points: int
    armament: str = ""
    condition: str
    on_table: bool
    destroyed: bool


@dataclass(frozen=True, slots=True)
class ForceSummary:
    name: str
    points: int
    units: list[UnitSummary]

    @property
    def on_table(self) -> int:
        return sum(unit.on_table for unit in self.units)

    @property
    def lost(self) -> list[str]:
        return [unit.name for unit in self.units if unit.destroyed]


def force_summary(state: State, side: Side) -> ForceSummary:
    army = state.armies[side]
    if not is_event(state):
        return ForceSummary(army.name, army.points, [_of_unit(unit) for unit in state.units_of(side)])
    names = dict.fromkeys(name for seat in seats_of(state, side) if (name := list_of(state, seat)[0]))
    squads = [_of_squad(squad) for squad in squads_of(state) if squad.side == side]
    return ForceSummary(listed(names) if names else counted(len(army.seats), "detachment"), army.points, squads)


def _of_unit(unit: Unit) -> UnitSummary:
    bearers = unit.entry.knights if isinstance(unit, Banner) else [unit.entry]
    carried = Counter(weapon.name for bearer in bearers for weapon in bearer.weapons)
    return UnitSummary(
        id=unit.id,
        name=unit.name,
        kind=f"{len(unit.models)} {short_name(unit)}" if isinstance(unit, Banner) else short_name(unit),
        points=unit.entry.points,
        armament=", ".join(name if count == 1 else f"{count}x {name}" for name, count in carried.items()),
        condition=condition(unit),
        on_table=unit.status == FIELDED,
        destroyed=unit.destroyed,
    )


def _of_squad(squad: Squad) -> UnitSummary:
    return UnitSummary(
        id=squad.id,
        name=f"{squad.name} ({seat_name(squad.seat)})",  # two detachments often bring the same unit
        kind=f"{SLOTS[squad.slot]}, {counted(squad.models, 'model')}",
        points=squad.points,
        condition=_squad_condition(squad),
        on_table=squad.on_table,
        destroyed=not squad.alive,
    )


def _squad_condition(squad: Squad) -> str:
    if not squad.alive:
        return "destroyed"
    if squad.status != FIELDED:
        return "in Reserve" if squad.status == RESERVE else "not deployed"
    facts = {
        f"{squad.alive} of {squad.models} left": squad.lost > 0,
        "immobilised": squad.immobilised,
        "falling back": squad.falling_back,
    }
    return ", ".join(fact for fact, holds in facts.items() if holds) or "unscathed"
