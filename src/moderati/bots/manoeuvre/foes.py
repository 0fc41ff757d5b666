"""The enemies, as they will stand when the guns open fire."""

from moderati.battlefield.ground import Thing
from moderati.battlefield.scene import model_at
from moderati.bots.board import Board
from moderati.bots.estimates.matchup import ANYWHERE, CORRIDOR, FRONT, Matchup
from moderati.bots.figure import Figure
from moderati.bots.objectives.assignments import nearest_to
from moderati.engine.units import Fixture, Unit
from moderati.geometry.gaps import Shape
from moderati.geometry.plane import bearing, heading, hypot, swing

_DOUBT = 0.3  # the share of its Speed and its turns by which it may depart from a forecast
_ADVANCE = 0.6  # the share of its Speed that an enemy is expected to use


class Foe:
    """Something that one unit may shoot, and that may shoot back."""

    __slots__ = (
        "back",
        "brawler",
        "condition",
        "distraction",
        "facing",
        "figure",
        "mark",
        "out",
        "radius",
        "restless",
        "target",
        "thing",
        "titan",
        "turns",
        "worth",
        "x",
        "y",
    )

    def __init__(self, board: Board, me: Figure, target: Unit | Fixture, figure: Figure | None = None) -> None:
        self.target, self.figure = target, figure
        parts = board.scene.parts(target.id)
        self.thing: Thing[Shape] = min(parts, key=lambda part: hypot(part.shape.x - me.x, part.shape.y - me.y))
        self.worth = board.worth(target) + board.priorities().duels.get((me.unit.id, target.id), 0)
        self.condition = board.condition(target)
        self.out = board.matchup(me.unit, target)
        self.back: Matchup | None = None  # given: it has yet to fire this round
        self.restless = 0.0  # how far it may yet move before the shooting
        self.turns = 0.0  # the degrees that it may yet turn
        self.brawler = self.titan = False
        self.distraction: float | None = None  # given: what it could gain by shooting at another
        self.mark = self.thing  # where it will be seen
        shape = self.thing.shape
        self.x, self.y, self.facing, self.radius = shape.x, shape.y, 0.0, 0.68 * shape.radius
        if figure:
            self._expect(board, me, figure)

    def _expect(self, board: Board, me: Figure, figure: Figure) -> None:
        unit = figure.unit
        self.x, self.y, self.facing, self.radius = figure.x, figure.y, figure.facing, figure.radius
        self.titan = figure.titan
        if unit.order not in ("shutdown", "full-stride") and "combat" not in unit.this_round:
            self.back, self.distraction = board.matchup(unit, me.unit), board.distraction(unit, me.unit)
        if not figure.to_move:
            return
        self.restless, self.turns = figure.speed, 45.0 * figure.turns
        self.brawler = bool(self.back and self.back.brawler)
        if ahead := board.forecast(figure):
            self.x, self.y, self.facing = ahead.x, ahead.y, ahead.facing
            self.restless, self.turns = _DOUBT * figure.speed, _DOUBT * self.turns
            self.mark = model_at(unit, unit.standing[0], (ahead.x, ahead.y, ahead.facing))
            return
        assignment = board.assignments(unit.side).get(unit.id)
        x, y = nearest_to(assignment.goal.place, figure.x, figure.y) if assignment else (me.x, me.y)
        room = hypot(x - figure.x, y - figure.y) - figure.radius - (assignment.goal.reach if assignment else 10)
        way = bearing(figure.x, figure.y, x, y)
        if room > 0 and (not figure.titan or abs(swing(figure.facing, way)) <= 45 + self.turns):
            inches, (dx, dy) = min(room, _ADVANCE * figure.speed), heading(way)
            self.x, self.y = figure.x + dx * inches, figure.y + dy * inches


def lie_of(shooter: Figure, mark: Figure | Foe) -> int:
    """Where a target lies for a shooter, which will turn to it if it has yet to move."""
    off = abs(swing(shooter.facing, bearing(shooter.x, shooter.y, mark.x, mark.y))) if shooter.titan else 0
    off -= 45 * shooter.turns * shooter.to_move
    return CORRIDOR if off < 12 else FRONT if off < 52 else ANYWHERE


def foes_of(board: Board, me: Figure) -> list[Foe]:
    foes = [Foe(board, me, figure.unit, figure) for figure in board.nearest(me, board.enemy)]
    return foes + [Foe(board, me, fixture) for fixture in board.fixtures() if board.scene.parts(fixture.id)]
