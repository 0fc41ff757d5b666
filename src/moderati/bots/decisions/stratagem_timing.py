"""The situations in which a bot plays a Stratagem. Each is told the unit that the Stratagem would answer, if any."""

from collections.abc import Callable

from moderati.abilities.stratagems.engineering import wear
from moderati.bots.board import Board
from moderati.bots.figure import Figure
from moderati.engine.units import Banner, Titan, Unit
from moderati.geometry.plane import bearing, swing

Situation = Callable[[Board, Unit | None], object]


def _gap(board: Board) -> float:
    """Between the two forces."""
    foes = board.fielded(board.enemy)
    return min((me.gap(foe) for me in board.fielded(board.side) for foe in foes), default=99)


def _last_chance(board: Board) -> bool:
    return not board.rounds_left


def _engaged(board: Board, _: Unit | None = None) -> bool:
    return _last_chance(board) or (board.state.round > 1 and _gap(board) < 18)


def _titans(board: Board) -> list[Titan]:
    return board.state.titans(board.side)


def _exposed(board: Board, _: Unit | None) -> bool:
    bare = any(not board.condition(foe.unit).levels for foe in board.fielded(board.enemy))
    return bare or _last_chance(board) or bool(board.winning_target())


def _weak_legs(board: Board, unit: Unit | None) -> bool:
    return (isinstance(unit, Titan) and unit.structure_lost["legs"] > 1) or board.rounds_left < 2


def _crowd(board: Board, centre: Figure, inches: float) -> float:
    """The worth of the enemies that are this near, less that of the friends."""
    near = [each for side in board.state.armies for each in board.fielded(side) if each.gap(centre) < inches]
    others = [each.unit for each in near if each.unit.id != centre.unit.id]
    return sum(board.worth(each) * (1 if each.side == board.enemy else -1) for each in others)


def explosion_worth(board: Board, titan: Figure) -> float:
    """What a Titan gains by blowing itself up."""
    doomed = board.priorities().wards.get(titan.unit.id, 0) < 0 and not board.rounds_left
    prize = 5 * board.priorities().vp if doomed else 0
    return 0.2 * _crowd(board, titan, titan.unit.scale / 2) + prize - 0.5 * board.worth(titan.unit)


def _should_explode(board: Board, _: Unit | None) -> bool:
    return any(explosion_worth(board, board.figure(each)) > 0 for each in _titans(board) if each.compromised)


def _where_it_stood(board: Board, unit: Unit) -> Figure:
    """A dying Titan is no longer fielded, but its base is still on the table."""
    figure = Figure(unit, board.state, board.hooks)
    figure.x, figure.y, _ = board.state.table.poses.get(unit.id, (figure.x, figure.y, 0))
    return figure


def _takes_enemies(board: Board, unit: Unit | None) -> bool:
    return unit is not None and _crowd(board, _where_it_stood(board, unit), 0.7 * unit.scale) > 0


def _among_enemies(board: Board, unit: Unit | None) -> bool:
    return unit is not None and _crowd(board, board.figure(unit), 3) > 1.5 * board.worth(unit)


def _cheap_bait(board: Board, _: Unit | None) -> bool:
    cheapest = min(board.state.fielded(board.side), key=lambda unit: unit.entry.points, default=None)
    return _among_enemies(board, cheapest)


def _nearest_gap(board: Board, unit: Unit, side: str) -> float:
    me = board.figure(unit)
    others = [each for each in board.state.fielded() if each.side == side and each.id != unit.id]
    return min((me.gap(board.figure(each)) for each in others), default=99)


def _faces_no_one(board: Board, unit: Unit | None) -> bool:
    if unit is None:
        return False
    me = board.figure(unit)
    return all(abs(swing(me.facing, bearing(me.x, me.y, foe.x, foe.y))) > 60 for foe in board.fielded(board.enemy))


def _weak_and_first(board: Board, unit: Unit | None) -> bool:
    waiting = [each for each in _titans(board) if "combat" not in each.this_round]
    return unit is not None and sum(each.entry.points for each in waiting) > 4 * unit.entry.points


def _last_shots(board: Board, unit: Unit | None) -> bool:
    return _last_chance(board) and unit is not None and all("combat" in each.this_round for each in _titans(board))


SITUATIONS: dict[str, Situation] = {
    "at once": lambda *_: True,
    "in range": lambda board, _: _gap(board) < 24 or _last_chance(board),
    "engaged": _engaged,
    "not engaged": lambda board, _: not _engaged(board),
    "close": lambda board, _: _gap(board) < 9 or _last_chance(board),
    "movement opens": lambda board, unit: board.state.phase == "movement" and not unit,
    "combat opens": lambda board, _: board.state.phase == "combat" and _engaged(board),
    "the last shots": _last_shots,
    "an enemy is exposed": _exposed,
    "it is soft": lambda board, unit: isinstance(unit, Banner) or _weak_legs(board, unit),
    "its legs are weak": _weak_legs,
    "it is warm": lambda board, unit: (isinstance(unit, Titan) and unit.heat > 1) or _last_chance(board),
    "it has no target": _faces_no_one,
    "it stands among enemies": _among_enemies,
    "it is weak, and first to fire": _weak_and_first,
    "it is nearest to an enemy": lambda board, unit: (
        unit and _nearest_gap(board, unit, board.enemy) < _nearest_gap(board, unit, board.side)
    ),
    "it would take enemies with it": _takes_enemies,
    "a cheap friend is among enemies": _cheap_bait,
    "a large friend is outflanked": lambda board, unit: unit and unit.scale in (9, 10) and _faces_no_one(board, unit),
    "a friend should explode": _should_explode,
    "a friend is crippled": lambda board, _: any(
        max(each.structure_lost.values()) > 3 or sum(each.critical.values()) > 1 for each in _titans(board)
    ),
    "the force is worn": lambda board, _: (
        sum(map(wear, _titans(board))) > 3 * len(_titans(board)) or _last_chance(board)
    ),
    "a reactor is hot": lambda board, _: any(each.reactor_colour in ("orange", "red") for each in _titans(board)),
    "a reactor is red": lambda board, _: (
        board.rounds_left and any(each.reactor_colour == "red" for each in _titans(board))
    ),
}
