"""Where tokens and markers go."""

from collections.abc import Callable, Iterable, Sequence
from math import dist

from moderati.battlefield.spots import grid
from moderati.bots.board import Board
from moderati.bots.figure import Figure
from moderati.bots.objectives.assignments import nearest_to
from moderati.engine.proposals import Place
from moderati.engine.table import Area, Point, Pose, Side
from moderati.errors import IllegalAnswerError
from moderati.geometry.cover import grown
from moderati.geometry.plane import bearing, heading, hypot
from moderati.geometry.region import region
from moderati.scenarios.missions import beast_nest

Poses = tuple[Pose, ...]
Preference = Callable[[float, float], float]

_SPACING = 6.0  # inches between markers of one kind
_ENEMY_PITCH = 7  # inches between the spots at which an enemy is pictured in its zone
_ADVANCES = ((0, 0.6), (0.3, 0.85))  # for every other such spot, the shares of its way to the centre


def allows(ask: Place, poses: Poses) -> bool:
    try:
        ask.check(poses)
    except IllegalAnswerError:
        return False
    return True


def by_preference(board: Board, ask: Place, spots: Iterable[Point], preference: Preference) -> list[Point]:
    """Best first. Ties are broken by lot, as the order of the spots would favour one side of the table."""
    luck = board.luck(ask.id) % 9973
    return sorted(spots, key=lambda spot: -preference(*spot) - (hash(spot) * luck % 101) / 1e4)


def best_candidate(board: Board, ask: Place, preference: Preference) -> Poses | None:
    answers = {poses[0][:2]: poses for poses in ask.candidates() if poses}
    return answers[by_preference(board, ask, answers, preference)[0]] if answers else None


def first_allowed(board: Board, ask: Place, spots: Iterable[Point], preference: Preference) -> Poses | None:
    ranked = (((x, y, 0.0),) for x, y in by_preference(board, ask, spots, preference))
    return next((poses for poses in ranked if allows(ask, poses)), None) or best_candidate(board, ask, preference)


def spots_in(zone: Area, inset: float, pitch: float) -> Sequence[Point]:
    boxes = [grown(shape.box, -inset) for shape in region(zone.shapes).outlines]
    return grid(tuple(box for box in boxes if box[0] <= box[2] and box[1] <= box[3]), pitch)


def enemy_ground(board: Board, most: int) -> list[Point]:
    """Where the enemy may stand: spots in its zone, and on the way from there to the centre."""
    table = board.state.table
    spots = [
        (x + (table.width / 2 - x) * share, y + (table.depth / 2 - y) * share)
        for number, (x, y) in enumerate(spots_in(table.zones[board.enemy], 2, _ENEMY_PITCH))
        for share in _ADVANCES[number % 2]
    ]
    return spots if len(spots) <= most else [spots[number * len(spots) // most] for number in range(most)]


def _from_zone(board: Board, side: Side, x: float, y: float) -> float:
    return dist((x, y), nearest_to(board.state.table.zones[side], x, y))


def _near_own_zone(board: Board) -> Preference:
    return lambda x, y: _from_zone(board, board.enemy, x, y) - _from_zone(board, board.side, x, y)


def objective(board: Board, ask: Place) -> Poses | None:
    """A token to take goes near its own zone. One to guard goes as far from the enemy as it can."""
    if ask.inside:
        return best_candidate(board, ask, lambda x, y: _from_zone(board, board.enemy, x, y))
    middle = board.state.table.width / 2, board.state.table.depth / 2
    rings = [(ask.inches * share, heading(angle)) for share in (1, 0.75, 0.5) for angle in range(0, 360, 15)]
    spots = [(middle[0] + dx * inches, middle[1] + dy * inches) for inches, (dx, dy) in rings]
    return first_allowed(board, ask, spots, _near_own_zone(board))


def facility(board: Board, ask: Place) -> Poses | None:
    return best_candidate(board, ask, _near_own_zone(board))


def nest(board: Board, ask: Place) -> Poses | None:
    """In the enemy's path, until there are as many as the mission recommends."""
    if len(board.state.table.markers_of("nest")) > beast_nest.RECOMMENDED:
        return None
    foes = board.fielded(board.enemy)
    paths = [(foe.x + foe.cos * (foe.speed + 1), foe.y + foe.sin * (foe.speed + 1)) for foe in foes]
    return best_candidate(board, ask, lambda x, y: -min([dist((x, y), spot) for spot in paths], default=0))


def convoy(board: Board, ask: Place) -> Poses | None:
    """As far up the road as it may go, and at the side of it, where it is hardest to block."""
    edge = board.state.table.edges[board.side]
    most = ask.inches + board.state.table.markers[ask.thing].diameter / 2

    def preference(x: float, y: float) -> float:
        return 10 * min(most, dist((x, y), nearest_to(edge, x, y))) + abs(x - board.state.table.width / 2)

    return best_candidate(board, ask, preference)


def away_from_the_enemy(board: Board, ask: Place) -> Poses | None:
    foes = board.fielded(board.enemy)
    return best_candidate(board, ask, lambda x, y: min([hypot(foe.x - x, foe.y - y) for foe in foes], default=0))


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

    return first_allowed(board, ask, spots, preference)


def asset(board: Board, ask: Place) -> Poses | None:
    """At the front of the zone and off to one side, where friends will not tread on it."""
    table = board.state.table

    def preference(x: float, y: float) -> float:
        return -_from_zone(board, board.enemy, x, y) - 0.3 * abs(abs(x - table.width / 2) - 13)

    return best_candidate(board, ask, preference)


def toward_the_enemy(board: Board, ask: Place) -> Poses | None:
    return best_candidate(board, ask, lambda x, y: -_from_zone(board, board.enemy, x, y))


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
