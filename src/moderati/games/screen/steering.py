"""From where a player points to a route that goes as near to there as the move allows. The surveyor still judges it."""

from collections.abc import Sequence
from itertools import islice
from math import copysign, dist, inf
from typing import NamedTuple

from moderati.battlefield.walking import TURN, Walk, Walker, turns_for
from moderati.engine.proposals import Move
from moderati.engine.questions import Route
from moderati.engine.table import Point
from moderati.geometry.gaps import overlap
from moderati.geometry.oval import Oval
from moderati.geometry.plane import bearing, clamp, direction, heading, swing
from moderati.geometry.sweeps import room_to_edge

_LEAST_STRIDE = 0.08  # a shorter drag is a slip of the finger; the keys' small step is 0.1
_CLEARANCE = 0.05
_BACKING_UP = 135  # degrees from the facing, beyond which a drag means walking backwards
_SHUFFLE = 0.2  # the steps by which a Knight drops back to make room for another
_RAYS = 72
_BEND_SHARES = (0, 0.25, 0.5, 0.75)  # where a detour may bend: how far along the way, and how many inches aside
_BEND_ASIDES = (0.5, 1, 1.5, 2, 3, 4, 5.5)
_MOST_DETOURS = 3
_WORTH_A_DETOUR = 0.5


class Steered(NamedTuple):
    route: Route
    held_by: str = ""  # why it falls short of what was wanted


def _turns_left(move: Move, walk: Walk) -> int:
    return 0 if move.charge and walk.inches else max(0, move.turns - walk.turns)


def face(walker: Walker, move: Move, route: Route, facing: float) -> Steered:
    """The route, ending with a turn towards a facing."""
    walk = walker.walk(route)
    base, most = walk.end, TURN * _turns_left(move, walk)
    wanted = swing(base.facing, facing)
    degrees, obstacle = walker.free_turn(base, clamp(wanted, -most, most), walker.deadly)
    held_by = f"No room to turn past {obstacle}." if obstacle else "No turns are left." * (abs(wanted) > most + 0.5)
    return Steered((*route, (base.x, base.y, (base.facing + degrees) % 360)) if abs(degrees) > 0.5 else route, held_by)


def stride(
    walker: Walker, move: Move, route: Route, to: Point, *, keep_facing: bool = False, explain: bool = True
) -> Steered:
    """The route with one more leg. A Titan first turns, if that brings the way into its Front arc.

    Naming what is in the way takes a second search, which is left out without `explain`.
    """
    walk = walker.walk(route)
    base = walk.end
    if (wanted := dist((base.x, base.y), to)) < _LEAST_STRIDE:
        return Steered(route)
    angle, held_by = bearing(base.x, base.y, *to), ""
    facing = angle if base.round else base.facing
    if walker.model.kind == "titan":
        facing = base.facing if keep_facing else _facing_for(walker, move, walk, angle)
        if move.forward_only and abs(off := swing(facing, angle)) > TURN:
            angle, held_by = facing + copysign(TURN - 1e-4, off), "This move must stay within the Front arc."
    base = base.at(base.x, base.y, facing % 360)
    dx, dy = heading(angle)
    inches_left = inf if move.most_inches is None else move.most_inches - walk.inches
    length = max(0.0, min(wanted, inches_left, walker.affordable(base, dx, dy, move.speed - walk.cost)))
    run = walker.free_run(base, dx, dy, length, _CLEARANCE)
    if run < length - 1e-6:
        held_by = _obstacle(walker, base, dx, dy, length) if explain else ""
    elif length < wanted - _LEAST_STRIDE:
        held_by = held_by or "That is as far as it can go."
    if run < _CLEARANCE:
        return Steered(route, held_by)
    return Steered((*route, (base.x + dx * run, base.y + dy * run, base.facing)), held_by)


def _facing_for(walker: Walker, move: Move, walk: Walk, angle: float) -> float:
    base, left = walk.end, _turns_left(move, walk)
    off = swing(base.facing, angle)
    needed = turns_for(max(0.0, abs(off) - TURN))
    if not move.forward_only and (needed > left or abs(off) > _BACKING_UP):
        return base.facing
    degrees = copysign(min(abs(off), TURN * min(needed, left)), off)
    return base.facing + walker.free_turn(base, degrees, walker.deadly)[0] if degrees else base.facing


def _obstacle(walker: Walker, base: Oval, dx: float, dy: float, length: float) -> str:
    if wall := walker.first_wall(base, dx, dy, length)[1]:
        return f"{wall.name} is in the way."
    if room_to_edge(base, dx, dy, walker.scene.width, walker.scene.depth) < length:
        return "The base must stay on the table."
    end = base.at(base.x + dx * length, base.y + dy * length, base.facing)
    if thing := next((each for each in walker.no_stopping if overlap(end, each.shape)), None):
        return f"A move may cross {thing.name}, but not end on it."
    return "It stops short of Deadly terrain."


def make_for(walker: Walker, move: Move, route: Route, to: Point, *, keep_facing: bool = False) -> Steered:
    """A stride; or two that go round what is in its way, if they end nearer to the spot."""
    direct, base = stride(walker, move, route, to, keep_facing=keep_facing), walker.walk(route).end
    here, goal = (base.x, base.y), base.at(*to, base.facing)

    def short(steered: Steered) -> float:
        end = walker.walk(steered.route).end
        return dist((end.x, end.y), to)

    def is_open(start: Point, end: Point) -> bool:
        return not walker.first_wall(base.at(*start, base.facing), *direction(*start, *end), dist(start, end))[1]

    if move.charge or is_open(here, to) or any(overlap(goal, wall.shape) for wall in walker.walls):
        return direct
    (dx, dy), length = direction(*here, *to), min(dist(here, to), move.speed)
    bends = [
        (base.x + dx * length * share - dy * side * aside, base.y + dy * length * share + dx * side * aside)
        for share in _BEND_SHARES
        for aside in _BEND_ASIDES
        for side in (1, -1)
    ]
    bends.sort(key=lambda bend: dist(here, bend) + dist(bend, to))
    for bend in islice((each for each in bends if is_open(here, each) and is_open(each, to)), _MOST_DETOURS):
        first = stride(walker, move, route, bend, keep_facing=keep_facing)
        second = stride(walker, move, first.route, to, keep_facing=keep_facing)
        if not first.held_by and short(second) < short(direct) - _WORTH_A_DETOUR:
            return second
    return direct


def plan(
    walker: Walker, move: Move, route: Route, to: Point | None, facing: float | None, *, keep_facing: bool = False
) -> Steered:
    """A Titan's way to a spot, ending on a facing. Either may be left open."""

    def go(start: Route, *, keeping: bool) -> Steered:
        return make_for(walker, move, start, to, keep_facing=keeping) if to else Steered(start)

    if facing is None:
        return go(route, keeping=keep_facing)
    turned = face(walker, move, route, facing)
    went = go(turned.route, keeping=True)
    turning_first = went.route, turned.held_by, went.held_by
    if move.charge:  # a charging Titan turns before it sets off
        return Steered(went.route, turned.held_by or went.held_by)
    ways = []
    for keeping in dict.fromkeys((keep_facing, True)):
        went = go(route, keeping=keeping)
        ways.append((*face(walker, move, went.route, facing), went.held_by))
    # The facing comes before the spot: turns are not spent on the way if the facing needs them.
    way, unturned, short = min([*ways, turning_first], key=lambda each: (bool(each[1]), bool(each[2])))
    return Steered(way, unturned or short)


def march(walkers: Sequence[Walker], move: Move, routes: Sequence[Route], to: Sequence[Point]) -> list[Steered]:
    """Each Knight makes for its spot. Those that are stopped first keep their ground, and the others drop back."""
    steered = [make_for(walker, move, route, spot) for walker, route, spot in zip(walkers, routes, to, strict=True)]
    taken: list[Oval] = []
    for index in sorted(range(len(walkers)), key=lambda each: walkers[each].walk(steered[each].route).inches):
        walker, route = walkers[index], steered[index].route
        while len(route) > len(routes[index]) and any(overlap(walker.walk(route).end, other) for other in taken):
            start, (x, y, _) = walker.walk(route[:-1]).end, route[-1]
            (dx, dy), length = direction(start.x, start.y, x, y), max(0, dist((start.x, start.y), (x, y)) - _SHUFFLE)
            route = stride(walker, move, route[:-1], (start.x + dx * length, start.y + dy * length)).route
            steered[index] = Steered(route, "Another Knight is in the way.")
        taken.append(walker.walk(route).end)
    return steered


def reach(walker: Walker, move: Move, route: Route, *, keep_facing: bool = False) -> list[Point]:
    """The outline of where one more leg can take the base's centre."""
    base, outline = walker.walk(route).end, []
    for ray in range(_RAYS):
        dx, dy = heading(base.facing + 360 * ray / _RAYS)
        far = (base.x + dx * (move.speed + 1), base.y + dy * (move.speed + 1))
        longer = stride(walker, move, route, far, keep_facing=keep_facing, explain=False).route
        x, y = longer[-1][:2] if longer else (base.x, base.y)
        strayed = abs((x - base.x) * dy - (y - base.y) * dx) > _CLEARANCE
        outline.append((base.x, base.y) if strayed else (x, y))
    return outline
