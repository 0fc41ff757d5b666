"""The prizes that a view shows, and where they are."""

from collections.abc import Iterator
from typing import NamedTuple

from moderati.abilities.stratagems.hand import held
from moderati.abilities.stratagems.index import STRATAGEMS
from moderati.bots.guessing import with_guesses
from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.table import SIDES, Area, Point, Side
from moderati.geometry.plane import heading
from moderati.rules.prizes import Escort, Objective, Prize, Spot

_LOOK_AHEAD = 4  # rounds of an escorted marker's journey


def prize_key(state: State) -> object:
    """All that prizes and hazards may depend on. Moves, orders, heat, shields and lesser damage are left out."""
    table = state.table
    return (
        (state.round, state.rounds, state.phase, state.effects, state.armies, state.awards, state.tables),
        (state.memory.copy(), state.notes.copy(), [secrets.copy() for secrets in state.secrets.values()]),
        (table.terrain, table.zones.copy(), table.edges.copy(), table.markers.copy()),
        [table.poses.get(marker) for marker in table.markers],
        [(unit.entry, unit.status, unit.losses.copy(), unit.compromised) for unit in state.units.values()],
    )


def prizes_in_view(state: State, hooks: Hooks) -> list[Prize]:
    """Those of the objectives in play, and of the Stratagems in each hand. What the view hides is guessed."""
    objectives, guessed = [each for each in hooks.effects if isinstance(each, Objective)], with_guesses(state, hooks)
    for side in SIDES:
        kinds = [STRATAGEMS.get(bought) for bought in held(guessed, side)]
        objectives += [kind(side) for kind in kinds if kind and issubclass(kind, Objective)]
    return [prize for objective in objectives for prize in objective.prizes(guessed)]


class Waypoint(NamedTuple):
    """Where a unit must be, as a Movement phase ends, to escort a marker or to halt it."""

    spot: Point
    reach: float
    vp: float
    sooner: int  # the rounds before the last by which it must be there


def waypoints(state: State, prize: Escort, side: Side) -> Iterator[Waypoint]:
    """One for each of the next few rounds of the marker's journey."""
    if not (pose := state.table.poses.get(prize.marker)):
        return
    (dx, dy), radius = heading(prize.bearing), state.table.markers[prize.marker].diameter / 2
    moves = state.rounds - max(1, state.round) + (not has_moved(state))
    # An escort keeps a little ahead, so that it can keep up next round too.
    lead, reach, rounds = (1.5, prize.within - 1.5, 2) if side == prize.side else (0, prize.halted_within, _LOOK_AHEAD)
    for ahead in range(min(rounds, moves)):
        inches = ahead * prize.speed + lead
        spot = pose[0] + dx * inches, pose[1] + dy * inches
        yield Waypoint(spot, reach + radius, prize.vp / (1 + ahead), moves - 1 - ahead)


def has_moved(state: State) -> bool:
    """Whether an escorted marker has had this round's move."""
    return state.phase in ("damage-control", "combat", "end")


def locate(state: State, place: Spot, within: float = 0) -> tuple[Point | Area, float] | None:
    """A place as a point or an area, and the distance from that. None if it is not on a table on screen."""
    table = state.table
    if isinstance(place, Area):
        return place, within
    if (marker := table.markers.get(place)) and (pose := table.poses.get(place)):
        return pose[:2], within + marker.diameter / 2
    piece = table.piece(place)
    return (Area(place, (piece.shape,)), within) if piece and piece.shape else None
