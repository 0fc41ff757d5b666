"""What one side sees, as numbers from −1 to 1 for a learner."""

from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from moderati.engine.asks import Choose, Decision, Pick
from moderati.engine.proposals import Aim, Move, Place
from moderati.engine.state import State
from moderati.engine.table import Side, Table, opponent
from moderati.engine.units import LOCATIONS, Titan, Unit, unit_of
from moderati.geometry.outline import outline
from moderati.rules.orders import ORDERS
from moderati.rules.sequence import PHASES
from moderati.scenarios.briefing import CARDS, MISSIONS, OPTIONS

Numbers = NDArray[np.float32]

ACTIONS = 256
UNITS_A_SIDE = 16
MARKERS = 16
CELLS = 24  # along each edge of the ground
WORD = 12  # numbers that stand for an id

_RULES = (*CARDS, *MISSIONS, *OPTIONS)
_KINDS = ("choose", "pick", "move", "place", "aim", "lay")
_GROUNDS = ("blocking", "difficult", "dangerous", "deadly")
_PLACE = 5  # is it on the table, x, y, and the cosine and sine of its facing
_MOST_VP, _MOST_POINTS, _MOST_SCALE = 100, 1000, 12

SHAPES = {
    "battle": (5 + len(PHASES) + 2 * len(_RULES) + len(_KINDS) + WORD,),
    "units": (2 * UNITS_A_SIDE, 15 + len(ORDERS) + _PLACE + WORD),
    "markers": (MARKERS, 2 + _PLACE + WORD),
    "ground": (len(_GROUNDS) + 2, CELLS, CELLS),
    "candidates": (ACTIONS, 2 + _PLACE + WORD),
}


def word(text: str) -> list[float]:
    """The same ±1s for the same id in every run, so that a new card or weapon needs no new input."""
    bits = crc32(text.encode())
    return [1.0 if bits >> place & 1 else -1.0 for place in range(WORD)]


def _place(table: Table, at: tuple[float, ...] | None) -> list[float]:
    if at is None:
        return [0.0] * _PLACE
    facing = np.radians(at[2]) if len(at) > 2 else None
    heading = (0.0, 0.0) if facing is None else (np.cos(facing), np.sin(facing))
    return [1, at[0] / table.width, at[1] / table.depth, *heading]


def _filled(name: str, rows: list[list[float]]) -> Numbers:
    numbers = np.zeros(SHAPES[name], np.float32)
    if rows := rows[: len(numbers)]:
        numbers[: len(rows)] = np.clip(rows, -1, 1)
    return numbers


def battle(state: State, side: Side, ask: Decision[Any] | None) -> Numbers:
    held = {(effect.id, effect.side) for effect in state.effects}
    numbers = [
        state.round / state.rounds,
        side == "blue",
        state.first_player == side,
        *(state.vp(each) / _MOST_VP for each in (side, opponent(side))),
        *(state.phase == phase for phase in PHASES),
        *((rule, None) in held or (rule, side) in held for rule in _RULES),
        *((rule, opponent(side)) in held for rule in _RULES),
        *(ask is not None and ask.kind == kind for kind in _KINDS),
        *(word(ask.topic) if ask else [0] * WORD),
    ]
    return np.clip(np.array(numbers, np.float32), -1, 1)


def units(state: State, side: Side, ask: Decision[Any] | None) -> Numbers:
    """The side's own come first, and the enemy's start half way down."""
    rows: list[list[float]] = []
    for each in (side, opponent(side)):
        own = [_unit(state.table, unit, ask) for unit in state.units_of(each)[:UNITS_A_SIDE]]
        rows += own + [[0.0] * SHAPES["units"][1]] * (UNITS_A_SIDE - len(own))
    return _filled("units", rows)


def _unit(table: Table, unit: Unit, ask: Decision[Any] | None) -> list[float]:
    if isinstance(unit, Titan):
        chassis = unit.chassis
        tracks = [
            unit.heat / (len(chassis.reactor) - 1),
            1 - unit.shields_lost / (len(chassis.void_shields) - 1),
            len(unit.disabled) / max(len(unit.weapons), 1),
            *(unit.structure_lost[part] / (len(chassis.locations[part].structure) - 1) for part in LOCATIONS),
            *(unit.critical[part] / len(chassis.locations[part].critical_effects) for part in LOCATIONS),
        ]
    else:
        tracks = [0, 0, unit.shaken, unit.structure_lost / unit.chassis.structure_per_model, 0, 0, 0, 0, 0]
    return [
        1,
        isinstance(unit, Titan),
        ask is not None and ask.unit == unit.id,
        unit.scale / _MOST_SCALE,
        unit.entry.points / _MOST_POINTS,
        len(unit.standing) / len(unit.models),
        *tracks,
        *(unit.order == order for order in ORDERS),
        *_place(table, _pose_of(table, unit)),
        *word(unit.chassis.id),
    ]


def _pose_of(table: Table, unit: Unit) -> tuple[float, ...] | None:
    return table.poses.get(unit.standing[0]) if unit.on_table and unit.standing else None


def markers(state: State, side: Side) -> Numbers:
    table = state.table
    rows = [
        [m.owner == side, m.owner == opponent(side), *_place(table, table.poses.get(m.id)), *word(m.kind)]
        for m in table.markers.values()
    ]
    return _filled("markers", rows)


def ground(table: Table, side: Side) -> Numbers:
    """A layer for each kind of terrain, then the side's zone and the enemy's. Rows go with y."""
    layers = [[piece.shape for piece in table.terrain if piece.kind == kind] for kind in _GROUNDS]
    layers += [list(table.zones[each].shapes) for each in (side, opponent(side))]
    numbers = np.zeros(SHAPES["ground"], np.float32)
    for layer, shapes in zip(numbers, layers, strict=True):
        for shape in (outline(each) for each in shapes if len(each) > 2):
            for row, column in np.ndindex(CELLS, CELLS):
                if shape.contains((column + 0.5) * table.width / CELLS, (row + 0.5) * table.depth / CELLS):
                    layer[row, column] = 1
    return numbers


def candidates(state: State, ask: Decision[Any] | None, answers: list[Any]) -> Numbers:
    return _filled("candidates", [_candidate(state, ask, answer) for answer in answers] if ask else [])


def _candidate(state: State, ask: Decision[Any], answer: Any) -> list[float]:
    """Whether it is on offer, whether it does nothing, where it leads or points, and what it is called."""
    table, at, name = state.table, None, [0.0] * WORD
    if isinstance(ask, Choose):
        unit = state.units.get(unit_of(answer.partition(" ")[0]))
        at, name = _pose_of(table, unit) if unit else table.poses.get(answer), word(answer)
    elif answer and isinstance(ask, Pick):
        name = list(np.mean([word(each) for each in answer], axis=0))
    elif answer and isinstance(ask, Move):
        at = answer[0][-1] if answer[0] else None
    elif answer and isinstance(ask, Place | Aim):
        at = answer[0]
    return [1, not answer or (isinstance(ask, Choose) and answer == ask.decline), *_place(table, at), *name]
