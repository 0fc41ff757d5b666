"""A Titan's move: strides in a fan of directions, each ended with the best turn."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from moderati.battlefield.walking import TURN, Walker, turns_for, walker_for
from moderati.bots.aims.errands import nearest_to
from moderati.bots.manoeuvre.appraisal import Appraiser
from moderati.bots.manoeuvre.plan import WADING, Effort, Limits, Plan
from moderati.engine.questions import Route
from moderati.geometry.oval import Oval
from moderati.geometry.plane import bearing, heading, swing

_SHORTEST = 0.3
_SAME_WAY = 8  # degrees within which two directions are one


class Leg(NamedTuple):
    """Where a route has got to, and what is left to spend."""

    base: Oval
    route: Route
    speed: float
    inches: float
    turns: int
    toll: float = 0  # the share of the Titan that the ground so far has cost


class TitanMoves:
    def __init__(self, appraiser: Appraiser, limits: Limits, effort: Effort) -> None:
        self._appraiser, self._limits, self._effort = appraiser, limits, effort
        scene = appraiser.board.scene
        self._walker: Walker = walker_for(scene, scene.units[appraiser.me.unit.id][0], limits.speed + 0.5)
        start = self._walker.start
        self._elbow_room = abs(start.across - start.along) + 0.05
        self._moats = [piece for piece in self._walker.hazards if piece.hazard != "dangerous"]
        wanted = appraiser.facings(start.x, start.y)
        self._wanted = wanted[0] if wanted else start.facing

    def plans(self, *, far_only: bool = False) -> list[Plan]:
        """Legal moves, best first. Only the more promising are rated with care, and only those are listed."""
        limits, appraiser = self._limits, self._appraiser
        start = Leg(self._walker.start, (), limits.speed, limits.inches, limits.turns)
        legs = [start, *self._fan(start, (1,) if far_only else self._effort.shares)]
        if appraiser.way and appraiser.way.winding and not limits.charge:
            midway = [leg for leg in legs[1:] if leg.speed > 1.5]
            midway.sort(key=lambda leg: appraiser.way_gap(leg.base.x, leg.base.y) - leg.speed)
            legs += [onward for leg in midway[:2] for onward in self._onward(leg)]
        hopes = [hope for leg in legs for hope in self._endings(leg)]
        hopes.sort(key=lambda hope: -hope[0])
        found: list[Plan] = []
        best = -1e9
        for hope, leg, facing in hopes:
            if found and (len(found) >= self._effort.careful or (hope <= best and not self._effort.wary)):
                break
            if plan := self._finish(leg, facing):
                found.append(plan)
                best = max(best, plan.value)
        return sorted(found, key=lambda plan: -plan.value)

    def _fan(self, leg: Leg, shares: tuple[float, ...]) -> Iterator[Leg]:
        appraiser, base = self._appraiser, leg.base
        ways: list[float] = []
        if (way := appraiser.way) is not None:
            ways.append(way.heading(base.x, base.y))
            if appraiser.errand:
                x, y = nearest_to(way.goal, base.x, base.y)
                if (inches := hypot(x - base.x, y - base.y)) < leg.speed + base.radius:
                    yield from self._strides(leg, bearing(base.x, base.y, x, y), (1,), most=inches, short=0.2)
        for foe in appraiser.foes:
            shape = foe.thing.shape
            near = hypot(shape.x - base.x, shape.y - base.y) < leg.speed + base.radius + shape.radius + 2
            if near or foe is appraiser.quarry:
                ways.append(bearing(base.x, base.y, shape.x, shape.y))
        ways += [base.facing + off for off in self._effort.fan]
        taken: list[float] = []
        for angle in ways:
            if all(abs((angle - other + 180) % 360 - 180) > _SAME_WAY for other in taken):
                taken.append(angle)
                yield from self._strides(leg, angle, shares)

    def _onward(self, leg: Leg) -> Iterator[Leg]:
        """Second strides, round a corner."""
        assert self._appraiser.way
        way = self._appraiser.way.heading(leg.base.x, leg.base.y)
        for angle in (way, way + 25, way - 25):
            yield from self._strides(leg, angle, (1,))

    def _strides(
        self, leg: Leg, angle: float, shares: tuple[float, ...], most: float = 1000, short: float | None = None
    ) -> Iterator[Leg]:
        """The ways to go in one direction: turning first so that it lies in the Front arc, or crabwise."""
        limits, off = self._limits, swing(leg.base.facing, angle)
        side, needed = 1 if off > 0 else -1, turns_for(max(0, abs(off) - TURN))
        if needed <= leg.turns:
            if limits.charge:
                turn = min(abs(off), TURN * leg.turns)
            else:
                liked = side * swing(leg.base.facing, self._wanted)
                turn = min(max(liked, abs(off) - TURN + 0.01), TURN * needed, abs(off)) if needed else 0
            yield from self._go(leg, side * turn, angle, shares if needed < 2 else (1,), most, short)
        if needed and not limits.forward_only and (needed >= leg.turns or needed > 2):
            yield from self._go(leg, 0, angle, (1,), most, short)

    def _go(
        self, leg: Leg, turn: float, angle: float, shares: tuple[float, ...], most: float, short: float | None
    ) -> Iterator[Leg]:
        walker, base = self._walker, leg.base
        if turn:
            base = base.at(base.x, base.y, (base.facing + turn) % 360)
        dx, dy = heading(angle)
        wanted = min(walker.affordable(base, dx, dy, leg.speed) - 1e-4, leg.inches, most)
        if wanted < _SHORTEST:
            return
        for start, _ in walker.stretches(self._moats, base, dx, dy, wanted) if self._moats else ():
            if start > 0:
                wanted = min(wanted, start - self._elbow_room)
        run = walker.free_run(base, dx, dy, wanted, self._elbow_room if short is None else short) if wanted > 0 else 0
        for length in [run * share for share in shares if run * share >= (_SHORTEST if share == 1 else 1.5)]:
            end = base.at(base.x + dx * length, base.y + dy * length, base.facing)
            toll = leg.toll
            if walker.hazards:
                met: dict[str, float] = {}
                walker.hazards_met(base, dx, dy, length, met)
                toll += sum([inches * (0.002 if kind == "dangerous" else WADING) for kind, inches in met.items()])
            route = (*leg.route, (end.x, end.y, end.facing))
            speed = leg.speed - walker.cost(base, dx, dy, length)
            yield Leg(end, route, speed, leg.inches - length, leg.turns - turns_for(turn) * bool(turn), toll)

    def _endings(self, leg: Leg) -> Iterator[tuple[float, Leg, float]]:
        appraiser, base = self._appraiser, leg.base
        most = 0 if self._limits.charge and leg.route else TURN * leg.turns
        turns = [max(-most, min(most, swing(base.facing, way))) for way in appraiser.facings(base.x, base.y) if most]
        for turn in dict.fromkeys(turns or [0]):
            facing = base.facing + turn
            yield appraiser.rate(base.x, base.y, facing).total - leg.toll * appraiser.worth, leg, facing

    def _finish(self, leg: Leg, facing: float) -> Plan | None:
        """The move with its last turn, checked and rated with care."""
        appraiser, base, limits = self._appraiser, leg.base, self._limits
        turn = facing - base.facing
        for share in (1, 0.5, 0) if abs(turn) > 1 else (0,):
            route = (*leg.route, (base.x, base.y, (base.facing + turn * share) % 360)) if share else leg.route
            walk = self._walker.walk(route)
            strayed = walk.strayed and limits.forward_only
            if not (walk.fault or walk.fell or strayed or walk.turns > limits.turns or walk.cost > limits.speed):
                end = walk.end
                rating = appraiser.rate(end.x, end.y, end.facing, [end], wary=self._effort.wary)
                return Plan(rating.total - leg.toll * appraiser.worth, (route,) if route else (), rating)
        return None
