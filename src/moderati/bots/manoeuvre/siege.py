"""Where to stand to shoot a fixture whose fall wins the battle. Buildings may hide it from most of the table."""

from functools import lru_cache
from heapq import nlargest
from math import ceil, dist, inf
from typing import NamedTuple

from moderati.battlefield.ground import Thing
from moderati.battlefield.scene import Scene, model_at
from moderati.battlefield.sight import sight_of
from moderati.battlefield.siting import Site
from moderati.battlefield.spots import grid
from moderati.bots.board import Board
from moderati.bots.figure import Figure
from moderati.bots.manoeuvre.quarry import FIRST_FIRE, LATER, SEEN
from moderati.bots.manoeuvre.route import lasting
from moderati.engine.table import Point, Table, Terrain
from moderati.engine.units import HEIGHT_PER_SCALE
from moderati.geometry.gaps import Shape, point_gap
from moderati.geometry.oval import Oval

_PITCH = 2.5  # inches between the spots that are tried
_MOST_CHECKED = 12  # of the best spots, for models in the way
_HEADWAY = 0.75  # of a unit's Speed, among buildings


class Vantage(NamedTuple):
    spot: Point
    worth: float  # of all its fire from there, from the round in which it arrives
    round_sooner: float  # what that gains by its arriving a round sooner


class Siege:
    """One unit's view of the fixture."""

    def __init__(self, board: Board, me: Figure, part: Thing[Shape]) -> None:
        table, unit = board.state.table, me.unit
        fixture = next(each for each in board.fixtures() if each.id == part.id)
        self._board, self._me, self._part = board, me, part
        self._matchup, self._condition = board.matchup(unit, fixture), board.condition(fixture)
        self._worth, height = board.worth(fixture), HEIGHT_PER_SCALE * unit.scale
        views = _views(lasting(board.scene.ground), table.width, table.depth, part, height, round(me.radius, 1))
        self._salvos = [(spot, salvo) for spot, seen, gap in views if (salvo := seen * self._salvo(gap))]

    def _salvo(self, gap: float) -> float:
        return self._worth * self._matchup.harm(self._condition, gap)[0]

    def best_from(self, x: float, y: float) -> Vantage | None:
        """The best place to make for from here, which may be here itself. None if it cannot harm the fixture."""
        me, rounds = self._me, self._board.rounds_left + 1
        # By the moves that it takes: it fires in the round in which it arrives, and on First Fire after that.
        standing = [FIRST_FIRE * sum(LATER**later for later in range(first, rounds)) for first in range(rounds + 1)]
        fire = [standing[0], *(LATER ** (moves - 1) + standing[moves] for moves in range(1, rounds + 1))]
        pace = _HEADWAY * me.speed + 0.01
        hopes = [
            (salvo * fire[moves], spot, moves)
            for spot, salvo in self._salvos
            if (moves := ceil(dist(spot, (x, y)) / pace)) <= rounds
        ]
        best = None
        for hope, spot, moves in [(inf, (x, y), 0), *nlargest(_MOST_CHECKED, hopes)]:
            if best and hope <= best.worth:
                break
            if (salvo := self._salvo_from(*spot)) * fire[moves] > (best.worth if best else 0):
                best = Vantage(spot, salvo * fire[moves], FIRST_FIRE * salvo * LATER ** max(0, moves - 1))
        return best

    def _salvo_from(self, x: float, y: float) -> float:
        """With the models that are in the way now, as a friend on First Fire will not move aside."""
        me = self._me
        eye = model_at(me.unit, me.unit.models[0], (x, y, 0))
        seen = SEEN[sight_of(self._board.scene, eye, self._part).obscured]
        return (seen > SEEN[-1]) * seen * self._salvo(point_gap(x, y, self._part.shape) - me.radius)


@lru_cache(maxsize=16)
def _views(
    terrain: tuple[Terrain, ...], width: float, depth: float, part: Thing[Shape], height: float, radius: float
) -> list[tuple[Point, float, float]]:
    """The spots from which the terrain lets a model see a thing: how much of a salvo is left, and the range."""
    scene, views = Scene(Table(width=width, depth=depth, terrain=terrain), {}), []
    site = Site(scene, "")
    for x, y in grid(((radius, radius, width - radius, depth - radius),), _PITCH):
        eye: Thing[Shape] = Thing("", "", "", "titan", base := Oval(x, y, radius), height)
        if not site.fault(base) and (seen := SEEN[sight_of(scene, eye, part).obscured]) > SEEN[-1]:
            views.append(((x, y), seen, point_gap(x, y, part.shape) - radius))
    return views
