"""Where the markers of Stratagems go, and which way a unit falls or is carried."""

from math import dist

from moderati.bots.board import Board
from moderati.bots.decisions.placing import Poses, allows
from moderati.bots.decisions.stratagems import danger, hits_worth
from moderati.bots.figure import Figure
from moderati.engine.proposals import Aim, Place
from moderati.engine.table import Point
from moderati.geometry.gaps import Shape, overlap
from moderati.geometry.plane import direction, heading

Spot = tuple[Point, ...] | None


def _worst_first(board: Board) -> list[Figure]:
    return sorted(board.fielded(board.enemy), key=lambda foe: -danger(board, foe.unit))


def smoke(board: Board, ask: Aim) -> Spot:
    """Just in front of the enemy with the worst guns."""
    for foe in _worst_first(board)[:1]:
        return ((foe.x + 2 * foe.cos, foe.y + 2 * foe.sin),)
    return ask.candidates()[-1]


def strafe(board: Board, ask: Aim) -> Spot:
    """The second point of a line: over another enemy, and clear of friends."""
    start: Point = ask.about
    figures = [figure for side in board.state.armies for figure in board.fielded(side)]

    def gain(spot: Point) -> float:
        dx, dy = direction(*start, *spot)
        under = [each for each in figures if abs((each.x - start[0]) * dy - (each.y - start[1]) * dx) < each.radius + 2]
        return sum(hits_worth(board, each.unit) * (1 if each.unit.side == board.enemy else -1) for each in under)

    around = [(start[0] + dx, start[1] + dy) for dx, dy in map(heading, range(0, 180, 30))]
    return (max([*((foe.x, foe.y) for foe in board.fielded(board.enemy)), *around], key=gain),)


def topple(board: Board, ask: Aim) -> Spot:
    """Onto the nearest enemy."""
    here = board.state.table.poses[ask.about][:2]
    spots = [(foe.x, foe.y) for foe in board.fielded(board.enemy)]
    return (min(spots, key=lambda spot: dist(spot, here)),) if spots else ask.candidates()[-1]


def displace(board: Board, ask: Aim) -> Spot:
    """Toward the middle of the table, as nearly as clear ground allows."""
    unit_id, inches = ask.about
    scene = board.scene
    bases = [model.shape for model in scene.units[unit_id]]
    obstacles: list[Shape] = [piece.shape for piece in scene.ground.active]
    obstacles += [base.shape for base in scene.solids if base.whole != unit_id]

    def rating(way: Point) -> tuple[bool, float]:
        landed = [base.at(base.x + way[0] * inches, base.y + way[1] * inches, base.facing) for base in bases]
        clear = all(scene.on_table(base) and not any(overlap(base, each) for each in obstacles) for base in landed)
        return clear, -dist((landed[0].x, landed[0].y), (scene.width / 2, scene.depth / 2))

    dx, dy = max(map(heading, range(0, 360, 20)), key=rating)
    return ((bases[0].x + dx, bases[0].y + dy),)


def marker(board: Board, ask: Place) -> Poses | None:
    """On the most dangerous enemy that the terms allow, or else as near to an enemy as can be."""
    foes = _worst_first(board)
    on_them = (((foe.x + 2 * foe.cos, foe.y + 2 * foe.sin, 0.0),) for foe in foes)
    if found := next((poses for poses in on_them if allows(ask, poses)), None):
        return found

    def gap(poses: Poses) -> float:
        return min((dist(poses[0][:2], (foe.x, foe.y)) for foe in foes), default=0)

    return None if ask.optional else min(filter(None, ask.candidates()), key=gap, default=None)
