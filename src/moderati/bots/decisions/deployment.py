"""Where units deploy."""

from functools import cached_property
from math import dist, log1p

from moderati.battlefield.ground import Base
from moderati.battlefield.scene import model_at
from moderati.battlefield.sight import sight_of
from moderati.battlefield.walking import Walker
from moderati.bots.board import Board
from moderati.bots.decisions.placing import Poses, allows, best_candidate, by_preference, enemy_ground, spots_in
from moderati.bots.figure import Figure, zone_middle
from moderati.bots.manoeuvre.quarry import SEEN
from moderati.bots.manoeuvre.route import GoalRoute
from moderati.bots.manoeuvre.siege import Siege
from moderati.engine.proposals import Place
from moderati.engine.table import Point, Pose
from moderati.geometry.gaps import overlap
from moderati.geometry.oval import Oval
from moderati.geometry.plane import bearing, clamp, heading, hypot, swing
from moderati.geometry.region import region
from moderati.rules.groups import group_of

_PITCH = 3.5  # inches between the spots tried for a Titan
_HALF_TURNED = 25  # degrees by which it faces the fight rather than its way
_SPACING = 6.0  # inches between the Titans of a squadron
_INCHES_FOR_A_SIEGE = 30  # what e times as much fire at the fixture that wins the battle is worth
_WIDE_LIST = 40  # the spots that are weighed for such fire
_OUTGUNNED = 0.87  # the odds below which a side that can wait keeps to cover
_INCHES_FOR_COVER = 200  # what being out of all sight is then worth on top
_WIDEST_LIST = 100  # the spots that are weighed for cover
_MOST_WATCHERS = 20
_OUT_OF_RANGE = 80  # inches; fewer and fewer guns reach, up to this


def _fight(board: Board, me: Figure) -> Point:
    """Where the shooting will be: at the fixture that wins the battle, or else between the middle and the enemy."""
    if prize := board.winning_target():
        return prize
    table, enemy = board.state.table, next(iter(board.figures(board.enemy)), me)
    x, y = zone_middle(board.state, enemy.unit)
    across = zone_middle(board.state, me.unit)[0] if table.width > 2 * table.depth else (x + table.width) / 3
    return across, (y + table.depth) / 3


class Deployment:
    short_list = 5  # the spots whose outlook is weighed
    spacing = 6.0  # inches between friends
    inches_for_cover = 0  # what being out of all sight is worth in any battle

    def __init__(self, board: Board, ask: Place) -> None:
        self._board, self._ask = board, ask
        self._me = me = board.figure(board.state.units[ask.thing])
        assignment = board.assignments(board.side).get(ask.thing)
        self._friends, self._fight = board.fielded(board.side), _fight(board, me)
        self._mates = [each for each in self._friends if me.titan and group_of(each.unit) == group_of(me.unit)]
        siege = Siege(board, me, part) if (part := board.winning_part()) else None
        self._siege = siege if siege and siege.best_from(me.x, me.y) else None
        goal, self._reach = (
            assignment.goal.place if assignment else self._fight,
            assignment.goal.reach if assignment else 0.0,
        )
        self._way = GoalRoute(board.state.table, board.scene, me, goal, self._reach, anywhere=bool(assignment))
        self._holds_out = board.odds < _OUTGUNNED and self._can_wait()

    def _can_wait(self) -> bool:
        """Whether it has nowhere to go, and nothing to guard but itself."""
        board = self._board
        theirs, zone = board.priorities(board.enemy), board.state.table.zones[board.side]
        guards = any(worth > theirs.victory for worth in theirs.fixtures.values())
        return not (self._siege or guards) and all(goal.place == zone for goal in board.priorities().goals)

    @cached_property
    def _watchers(self) -> list[Base]:
        """The enemy's tallest unit, in each place from which it might shoot."""
        foe = max(self._board.state.units_of(self._board.enemy), key=lambda unit: unit.scale)
        return [model_at(foe, foe.models[0], (x, y, 0)) for x, y in enemy_ground(self._board, _MOST_WATCHERS)]

    def exposure(self, pose: Pose) -> float:
        """The share of the enemy's fire that could reach it here."""
        scene, model = self._board.scene, model_at(self._me.unit, self._me.unit.models[0], pose)
        total = 0.0
        for eye in self._watchers:
            in_range = max(0.0, 1 - dist(pose[:2], (eye.shape.x, eye.shape.y)) / _OUT_OF_RANGE)
            total += in_range * SEEN[sight_of(scene, eye, model).obscured]
        return total / (len(self._watchers) or 1)

    def rating(self, pose: Pose) -> float:
        cover = self.inches_for_cover + _INCHES_FOR_COVER * self._holds_out
        return self.preference(*pose[:2]) + self.outlook(pose) - (cover and cover * self.exposure(pose))

    def preference(self, x: float, y: float) -> float:
        """In inches: nearer its goal and the fight, away from hazards, and not crowding its friends."""
        me = self._me
        preference = -max(0.0, self._way.gap(x, y) - self._reach) - 0.2 * dist((x, y), self._fight)
        for friend in self._friends:
            preference -= 0.8 * max(0.0, self.spacing - hypot(friend.x - x, friend.y - y))
        for mate in self._mates:
            preference -= 0.3 * max(0.0, hypot(mate.x - x, mate.y - y) - _SPACING)
        return preference - 25 * sum(risk(me.unit, x, y, me.radius) for risk in self._board.priorities().risks)

    def facing(self, x: float, y: float) -> float:
        ahead = bearing(x, y, *self._fight)
        if self._way.gap(x, y) < self._reach + 2:
            return ahead
        onward = self._way.heading(x, y)
        return (onward + clamp(swing(onward, ahead), -_HALF_TURNED, _HALF_TURNED)) % 360

    def outlook(self, pose: Pose) -> float:
        """In inches: how far it can walk ahead, and how much it can see."""
        me, scene = self._me, self._board.scene
        model, reach = model_at(me.unit, me.unit.models[0], pose), min(2 * me.speed, 12) + 1
        walker = Walker(scene, model, reach)
        run = max(walker.free_run(model.shape, *heading(pose[2] + off), reach) - abs(off) / 15 for off in (0, 35, -35))
        if self._siege:
            vantage = self._siege.best_from(*pose[:2])
            return 0.5 * run + _INCHES_FOR_A_SIEGE * log1p(vantage.worth if vantage else 0)
        x, y = (pose[0] + self._fight[0]) / 2, (pose[1] + self._fight[1]) / 2
        midfield = model_at(me.unit, me.unit.models[0], (x, y, 0))
        return 0.5 * run - sight_of(scene, model, midfield).obscured * me.unit.scale / 6

    def _may_fit(self, x: float, y: float) -> bool:
        """A quick test of the circle that the base covers whichever way it faces."""
        core = Oval(x, y, min(self._me.unit.chassis.base_radii))
        return all(region(area.shapes).encloses(x, y) for area in self._ask.inside) and not any(
            overlap(core, piece.shape) for piece in self._board.scene.ground.blocking
        )

    def titan(self) -> Poses | None:
        ask, inset = self._ask, max(self._me.unit.chassis.base_radii) + 0.05
        anywhere = ask.inside and ask.near is None and ask.facing is None
        spots = spots_in(ask.inside[0], inset, _PITCH) if anywhere else []
        most = _WIDEST_LIST if self._holds_out else _WIDE_LIST if self._siege else 0
        legal: list[Poses] = []
        for x, y in by_preference(self._board, ask, spots, self.preference):
            if self._may_fit(x, y) and allows(ask, poses := ((x, y, self.facing(x, y)),)):
                legal.append(poses)
                if len(legal) == max(self.short_list, most):
                    break
        return max(legal, key=lambda each: self.rating(each[0]), default=None)


def deploy(board: Board, ask: Place, manner: type[Deployment] = Deployment) -> Poses | None:
    deployment = manner(board, ask)
    titan = board.figure(board.state.units[ask.thing]).titan
    return (titan and deployment.titan()) or best_candidate(board, ask, deployment.preference)
