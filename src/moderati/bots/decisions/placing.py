"""Where units deploy, and where tokens and markers go."""

from collections.abc import Callable, Iterable
from math import dist, log1p

from moderati.battlefield.scene import model_at
from moderati.battlefield.sight import sight_of
from moderati.battlefield.spots import grid
from moderati.battlefield.walking import Walker
from moderati.bots.board import Board
from moderati.bots.figure import Figure, zone_middle
from moderati.bots.manoeuvre.route import GoalRoute
from moderati.bots.manoeuvre.siege import Siege
from moderati.bots.objectives.assignments import nearest_to
from moderati.engine.proposals import Place
from moderati.engine.table import Point, Pose, Side
from moderati.errors import IllegalAnswerError
from moderati.geometry.cover import grown
from moderati.geometry.gaps import overlap
from moderati.geometry.oval import Oval
from moderati.geometry.plane import bearing, clamp, heading, hypot, swing
from moderati.geometry.region import region
from moderati.rules.groups import group_of
from moderati.scenarios.missions import beast_nest

Poses = tuple[Pose, ...]
Preference = Callable[[float, float], float]

_PITCH = 3.5  # inches between the spots tried for a Titan
_HALF_TURNED = 25  # degrees by which it faces the fight rather than its way
_SPACING = 6.0
_INCHES_FOR_A_SIEGE = 30  # what e times as much fire at the fixture that wins the battle is worth
_WIDE_LIST = 40  # the spots that are weighed for such fire


def allows(ask: Place, poses: Poses) -> bool:
    try:
        ask.check(poses)
    except IllegalAnswerError:
        return False
    return True


def _by_preference(board: Board, ask: Place, spots: Iterable[Point], preference: Preference) -> list[Point]:
    """Best first. Ties are broken by lot, as the order of the spots would favour one side of the table."""
    luck = board.luck(ask.id) % 9973
    return sorted(spots, key=lambda spot: -preference(*spot) - (hash(spot) * luck % 101) / 1e4)


def _best_candidate(board: Board, ask: Place, preference: Preference) -> Poses | None:
    answers = {poses[0][:2]: poses for poses in ask.candidates() if poses}
    return answers[_by_preference(board, ask, answers, preference)[0]] if answers else None


def _first_allowed(board: Board, ask: Place, spots: Iterable[Point], preference: Preference) -> Poses | None:
    ranked = (((x, y, 0.0),) for x, y in _by_preference(board, ask, spots, preference))
    return next((poses for poses in ranked if allows(ask, poses)), None) or _best_candidate(board, ask, preference)


# Units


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

    def __init__(self, board: Board, ask: Place) -> None:
        self._board, self._ask = board, ask
        self._me = me = board.figure(board.state.units[ask.thing])
        self._assignment = assignment = board.assignments(board.side).get(ask.thing)
        self._friends, self._fight = board.fielded(board.side), _fight(board, me)
        self._mates = [each for each in self._friends if me.titan and group_of(each.unit) == group_of(me.unit)]
        siege = Siege(board, me, part) if (part := board.winning_part()) else None
        self._siege = siege if siege and siege.best_from(me.x, me.y) else None
        goal, self._reach = (
            assignment.goal.place if assignment else self._fight,
            assignment.goal.reach if assignment else 0.0,
        )
        self._way = GoalRoute(board.state.table, board.scene, me, goal, self._reach, anywhere=bool(assignment))

    def preference(self, x: float, y: float) -> float:
        """In inches: nearer its goal and the fight, away from hazards, and not crowding its friends."""
        me = self._me
        preference = -max(0.0, self._way.gap(x, y) - self._reach) - 0.2 * dist((x, y), self._fight)
        for friend in self._friends:
            preference -= 0.8 * max(0.0, _SPACING - hypot(friend.x - x, friend.y - y))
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
        boxes = [grown(shape.box, -inset) for area in ask.inside[:1] for shape in region(area.shapes).outlines]
        spots = grid(tuple(box for box in boxes if box[0] <= box[2] and box[1] <= box[3]), _PITCH)
        spots = spots if ask.near is None and ask.facing is None else []
        legal: list[Poses] = []
        for x, y in _by_preference(self._board, ask, spots, self.preference):
            if self._may_fit(x, y) and allows(ask, poses := ((x, y, self.facing(x, y)),)):
                legal.append(poses)
                if len(legal) == (max(self.short_list, _WIDE_LIST) if self._siege else self.short_list):
                    break
        return max(legal, key=lambda each: self.preference(*each[0][:2]) + self.outlook(each[0]), default=None)


def deploy(board: Board, ask: Place, manner: type[Deployment] = Deployment) -> Poses | None:
    deployment = manner(board, ask)
    titan = board.figure(board.state.units[ask.thing]).titan
    return (titan and deployment.titan()) or _best_candidate(board, ask, deployment.preference)


# Markers


def _from_zone(board: Board, side: Side, x: float, y: float) -> float:
    return dist((x, y), nearest_to(board.state.table.zones[side], x, y))


def _near_own_zone(board: Board) -> Preference:
    return lambda x, y: _from_zone(board, board.enemy, x, y) - _from_zone(board, board.side, x, y)


def objective(board: Board, ask: Place) -> Poses | None:
    """A token to take goes near its own zone. One to guard goes as far from the enemy as it can."""
    if ask.inside:
        return _best_candidate(board, ask, lambda x, y: _from_zone(board, board.enemy, x, y))
    middle = board.state.table.width / 2, board.state.table.depth / 2
    rings = [(ask.inches * share, heading(angle)) for share in (1, 0.75, 0.5) for angle in range(0, 360, 15)]
    spots = [(middle[0] + dx * inches, middle[1] + dy * inches) for inches, (dx, dy) in rings]
    return _first_allowed(board, ask, spots, _near_own_zone(board))


def facility(board: Board, ask: Place) -> Poses | None:
    return _best_candidate(board, ask, _near_own_zone(board))


def nest(board: Board, ask: Place) -> Poses | None:
    """In the enemy's path, until there are as many as the mission recommends."""
    if len(board.state.table.markers_of("nest")) > beast_nest.RECOMMENDED:
        return None
    foes = board.fielded(board.enemy)
    paths = [(foe.x + foe.cos * (foe.speed + 1), foe.y + foe.sin * (foe.speed + 1)) for foe in foes]
    return _best_candidate(board, ask, lambda x, y: -min([dist((x, y), spot) for spot in paths], default=0))


def convoy(board: Board, ask: Place) -> Poses | None:
    """As far up the road as it may go, and at the side of it, where it is hardest to block."""
    edge = board.state.table.edges[board.side]
    most = ask.inches + board.state.table.markers[ask.thing].diameter / 2

    def preference(x: float, y: float) -> float:
        return 10 * min(most, dist((x, y), nearest_to(edge, x, y))) + abs(x - board.state.table.width / 2)

    return _best_candidate(board, ask, preference)


def away_from_the_enemy(board: Board, ask: Place) -> Poses | None:
    foes = board.fielded(board.enemy)
    return _best_candidate(board, ask, lambda x, y: min([hypot(foe.x - x, foe.y - y) for foe in foes], default=0))


def ambush(board: Board, ask: Place) -> Poses | None:
    """Just behind a tall piece of terrain, well forward, and apart from the markers that are already down."""
    table, zone = board.state.table, board.state.table.zones[board.enemy]
    laid = [table.poses[each.id][:2] for each in table.markers.values() if each.reach and each.id in table.poses]
    spots = []
    for piece in board.scene.ground.blocking:
        x, y = piece.shape.x, piece.shape.y
        dx, dy = heading(bearing(*nearest_to(zone, x, y), x, y))
        spots.append((x + dx * (piece.shape.radius + 1.5), y + dy * (piece.shape.radius + 1.5)))

    def preference(x: float, y: float) -> float:
        crowding = sum(max(0.0, _SPACING - dist((x, y), other)) for other in laid)
        return -abs(_from_zone(board, board.enemy, x, y) - 14) - 0.2 * abs(x - table.width / 2) - 2 * crowding

    return _first_allowed(board, ask, spots, preference)


def asset(board: Board, ask: Place) -> Poses | None:
    """At the front of the zone and off to one side, where friends will not tread on it."""
    table = board.state.table

    def preference(x: float, y: float) -> float:
        return -_from_zone(board, board.enemy, x, y) - 0.3 * abs(abs(x - table.width / 2) - 13)

    return _best_candidate(board, ask, preference)


def toward_the_enemy(board: Board, ask: Place) -> Poses | None:
    return _best_candidate(board, ask, lambda x, y: -_from_zone(board, board.enemy, x, y))


def _enemy_titans(board: Board) -> list[Figure]:
    return sorted([foe for foe in board.fielded(board.enemy) if foe.titan], key=lambda foe: -foe.unit.entry.points)


def rad(board: Board, ask: Place) -> Poses | None:
    """On the biggest enemy Titan that has none beside it, or as near to one as the marker can drift."""
    table = board.state.table
    spots = {each.id: table.poses[each.id][:2] for each in table.markers_of("rad") if each.id in table.poses}
    here = spots.pop(ask.thing, None)
    others = spots.values()
    marks = [(foe.x, foe.y) for foe in _enemy_titans(board) if all(dist((foe.x, foe.y), spot) > 3 for spot in others)]
    if marks and ask.near is None and allows(ask, poses := ((*marks[0], 0),)):
        return poses
    if marks and here:
        mark = min(marks, key=lambda spot: dist(spot, here))
        inches, (dx, dy) = min(ask.inches - 0.01, dist(here, mark)), heading(bearing(*here, *mark))
        if allows(ask, poses := ((here[0] + dx * inches, here[1] + dy * inches, 0),)):
            return poses
    return toward_the_enemy(board, ask)


def geyser(board: Board, ask: Place) -> Poses | None:
    """In front of the enemy with the most guns, to spoil its aim."""
    foe = max(board.fielded(board.enemy), key=lambda foe: foe.unit.entry.points, default=None)
    if foe is None:
        return None
    ahead = foe.radius + 0.5 * foe.speed
    poses = ((foe.x + foe.cos * ahead, foe.y + foe.sin * ahead, 0),)
    return poses if allows(ask, poses) else None
