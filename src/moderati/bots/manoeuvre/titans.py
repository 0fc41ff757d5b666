"""A Titan's move: strides in a fan of directions, each ended with the best turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from moderati.battlefield.walking import TURN, Walker, turns_for
from moderati.bots.manoeuvre.evaluation import Evaluator
from moderati.bots.manoeuvre.plan import WADING, Effort, Limits, Plan
from moderati.bots.objectives.assignments import nearest_to
from moderati.engine.questions import Route
from moderati.engine.units import Titan
from moderati.geometry.oval import Oval
from moderati.geometry.plane import bearing, clamp, heading, hypot, swing

_SHORTEST = 0.3
_SCOUTED = (0, 14, -14, 28, -28, 45, -45, 65, -65)  # degrees from the way onward
_ROUND_A_MATE = (55, -55)  # degrees from its near side
_SAME_WAY = 8  # degrees within which two directions are one


@dataclass(slots=True, eq=False)
class Leg:
    """Where a route has got to, and what is left to spend."""

    base: Oval
    route: Route
    speed: float
    inches: float
    turns: int
    toll: float = 0  # the share of the Titan that the ground so far has cost
    part_of: "Leg | None" = None  # the longest stride in its direction, if it stops short of that


Hope = tuple[float, Leg, float]
"""A quick rating of a leg that ends with this facing."""


def _best_first(hope: Hope) -> float:
    return -hope[0]


class TitanMoves:
    """The moves at a Titan's usual Speed are searched widely. A boost only extends the best of them."""

    def __init__(self, evaluator: Evaluator, usual: Limits, effort: Effort) -> None:
        self.evaluator, self.usual, self._effort = evaluator, usual, effort
        unit = evaluator.me.unit
        assert isinstance(unit, Titan)
        self._survey_ground(max(usual.speed, *unit.chassis.speed))
        start = self._walker.start
        self._elbow_room = abs(start.across - start.along) + 0.05
        wanted = evaluator.facings(start.x, start.y)
        self._wanted = wanted[0] if wanted else start.facing
        self._plans: dict[Limits, list[Plan]] = {}
        self._hoped: dict[Limits, list[Hope]] = {}
        self._legs: list[Leg] = []  # at the usual Speed, the most promising first

    def _survey_ground(self, speed: float) -> None:
        scene = self.evaluator.board.scene
        self._walker = Walker(scene, scene.units[self.evaluator.me.unit.id][0], speed + 0.5)
        self._moats = [piece for piece in self._walker.hazards if piece.hazard != "dangerous"]

    def plans(self, limits: Limits) -> list[Plan]:
        """Legal moves, best first. Only the more promising are rated with care, and only those are listed."""
        return self._searched(limits)

    def _searched(self, limits: Limits) -> list[Plan]:
        if limits not in self._plans:
            found = [] if limits == self.usual else self._searched(self.usual).copy()
            if limits.speed > self._walker.reach - 0.5:  # a rule has made it faster than its card
                self._survey_ground(limits.speed)
            legs = self._boosted(limits) if found else self._survey(limits)
            hopes = self._hoped[limits] = self._hopes(legs)
            if limits == self.usual:
                self._legs = list(dict.fromkeys(leg for _, leg, _ in hopes))
            best, most = found[0].value if found else -1e9, len(found) + self._effort.careful
            for hope, leg, facing in hopes:
                if found and (len(found) >= most or hope <= best - self._effort.leeway):
                    break
                if plan := self._finish(leg, facing, limits):
                    found.append(plan)
                    best = max(best, plan.value)
            self._plans[limits] = sorted(found, key=lambda plan: -plan.value)
        return self._plans[limits]

    def _hopes(self, legs: list[Leg]) -> list[Hope]:
        """Quick ratings, best first. Shorter strides are tried only in the best few directions."""
        hopes = sorted([hope for leg in legs if not leg.part_of for hope in self._endings(leg)], key=_best_first)
        refined = list(dict.fromkeys(leg for _, leg, _ in hopes if leg.route))[: self._effort.refined]
        hopes += [hope for leg in legs if leg.part_of in refined for hope in self._endings(leg)]
        return sorted(hopes, key=_best_first)

    def _survey(self, limits: Limits) -> list[Leg]:
        start = Leg(self._walker.start, (), limits.speed, limits.inches, limits.turns)
        legs = list(self._fan(start, self._effort.fan, self._effort.shares))
        return [start, *legs, *self._onward(start, legs)]

    def _boosted(self, limits: Limits) -> list[Leg]:
        usual, base = self.usual, self._walker.start
        faster, nimbler = limits.speed - usual.speed, limits.turns - usual.turns
        legs = [replace(leg, turns=leg.turns + nimbler) for leg in self._legs[: self._effort.careful] if nimbler]
        best = [bearing(base.x, base.y, *leg.route[0][:2]) for leg in self._legs if leg.route]
        offs = [angle - base.facing for angle in best[: self._effort.careful // 2 if faster else 0]]
        start = Leg(base, (), limits.speed, limits.inches, limits.turns)
        fan = list(self._fan(start, offs, (1,)))
        return [*legs, *fan, *self._onward(start, fan)]

    def _gain(self, start: Leg, leg: Leg) -> float:
        """The inches by which a leg brings the goal nearer."""
        gap = self.evaluator.way_gap
        return gap(start.base.x, start.base.y) - gap(leg.base.x, leg.base.y)

    def _onward(self, start: Leg, legs: list[Leg]) -> list[Leg]:
        """If no stride so far makes good headway, look for a gap, and then for a second stride beyond it."""
        wanted = min(start.speed, start.inches, self.evaluator.to_go) * self._effort.headway
        if wanted < 1 or any(self._gain(start, leg) >= wanted for leg in legs):
            return []
        found = self._scout(start)
        if not (self.usual.charge or any(self._gain(start, leg) >= wanted for leg in found)):
            midway = [leg for leg in (*legs, *found) if leg.speed > 1.5]
            midway.sort(key=lambda leg: -self._gain(start, leg) - 0.6 * leg.speed)
            found += [stride for leg in midway[: self._effort.careful // 2] for stride in self._scout(leg)]
        return found

    def _scout(self, leg: Leg) -> list[Leg]:
        """Strides in the directions that lead nearest to the goal, until one is not cut short."""
        way, base, length = self.evaluator.way, leg.base, min(leg.speed, leg.inches)
        assert way
        onward, most = way.heading(base.x, base.y), TURN * (1 + leg.turns) - 0.1
        offs = {clamp(swing(base.facing, onward + off), -most, most): None for off in _SCOUTED}
        ends = [(base.facing + off, *heading(base.facing + off)) for off in offs]
        ends.sort(key=lambda end: way.gap(base.x + end[1] * length, base.y + end[2] * length))
        found: list[Leg] = []
        for angle, _, _ in ends[: self._effort.careful + 1]:
            found += self._strides(leg, angle, (1,))
            if found and found[-1].speed < 0.5:
                break
        return found

    def _fan(self, leg: Leg, offs: Sequence[float], shares: tuple[float, ...]) -> Iterator[Leg]:
        evaluator, base = self.evaluator, leg.base
        ways: list[float] = []
        if (way := evaluator.way) is not None:
            ways.append(way.heading(base.x, base.y))
            if evaluator.strides_again and (end := way.stride(self._walker, base, leg.speed, leg.turns)) is not base:
                ways.append(bearing(base.x, base.y, end.x, end.y))
            if evaluator.assignment or evaluator.reach < 0:  # it wants to stop on a spot
                x, y = nearest_to(way.goal, base.x, base.y)
                if (inches := hypot(x - base.x, y - base.y)) < leg.speed + base.radius:
                    yield from self._strides(leg, bearing(base.x, base.y, x, y), (1,), most=inches, short=0.2)
        for mate in evaluator.mates:
            yield from self._to_touch(leg, mate.base)
        for foe in evaluator.foes:
            shape = foe.thing.shape
            if hypot(shape.x - base.x, shape.y - base.y) < leg.speed + base.radius + shape.radius + 2:
                ways.append(bearing(base.x, base.y, shape.x, shape.y))
        ways += [base.facing + off for off in offs]
        taken: list[float] = []
        for angle in ways:
            if all(abs((angle - other + 180) % 360 - 180) > _SAME_WAY for other in taken):
                taken.append(angle)
                yield from self._strides(leg, angle, shares)

    def _to_touch(self, leg: Leg, mate: Oval) -> Iterator[Leg]:
        """Strides that end against a mate's base, on either side of it."""
        base = leg.base
        near, apart = bearing(mate.x, mate.y, base.x, base.y), base.radius + mate.radius
        for dx, dy in (heading(near + off) for off in _ROUND_A_MATE):
            x, y = mate.x + dx * apart, mate.y + dy * apart
            if (inches := hypot(x - base.x, y - base.y)) < leg.speed:
                yield from self._strides(leg, bearing(base.x, base.y, x, y), (1,), most=inches + 1, short=0.02)

    def _strides(
        self, leg: Leg, angle: float, shares: tuple[float, ...], most: float = 1000, short: float | None = None
    ) -> Iterator[Leg]:
        """The ways to go in one direction: turning first so that it lies in the Front arc, or sideways."""
        limits, off = self.usual, swing(leg.base.facing, angle)
        side, needed = 1 if off > 0 else -1, turns_for(max(0, abs(off) - TURN))
        turned: list[Leg] = []
        if needed <= leg.turns:
            if limits.charge:
                turn = min(abs(off), TURN * leg.turns)
            else:
                liked = side * swing(leg.base.facing, self._wanted)
                turn = min(max(liked, abs(off) - TURN + 0.01), TURN * needed, abs(off)) if needed else 0
            turned = list(self._go(leg, side * turn, angle, shares if needed < 2 else (1,), most, short))
            yield from turned
        if needed and not limits.forward_only and (needed >= leg.turns or needed > 2 or not turned):
            yield from self._go(leg, 0, angle, (1,), most, short)

    def _go(
        self, leg: Leg, turn: float, angle: float, shares: tuple[float, ...], most: float, short: float | None
    ) -> Iterator[Leg]:
        walker, base = self._walker, leg.base
        if turn:
            if walker.free_turn(base, turn, walker.deadly)[1]:
                return
            base = base.at(base.x, base.y, (base.facing + turn) % 360)
        dx, dy = heading(angle)
        wanted = min(walker.affordable(base, dx, dy, leg.speed) - 1e-4, leg.inches, most)
        if wanted < _SHORTEST:
            return
        for start, _ in walker.stretches(self._moats, base, dx, dy, wanted) if self._moats else ():
            if start > 0:
                wanted = min(wanted, start - self._elbow_room)
        run = walker.free_run(base, dx, dy, wanted, self._elbow_room if short is None else short) if wanted > 0 else 0
        longest = None
        for length in [run * share for share in shares if run * share >= (_SHORTEST if share == 1 else 1.5)]:
            end = base.at(base.x + dx * length, base.y + dy * length, base.facing)
            toll = leg.toll
            if walker.hazards:
                met: dict[str, float] = {}
                walker.hazards_met(base, dx, dy, length, met)
                toll += sum(inches * (0.002 if kind == "dangerous" else WADING) for kind, inches in met.items())
            route = (*leg.route, (end.x, end.y, end.facing))
            speed = leg.speed - walker.cost(base, dx, dy, length)
            stride = Leg(
                end, route, speed, leg.inches - length, leg.turns - turns_for(turn) * bool(turn), toll, longest
            )
            longest = longest or stride
            yield stride

    def _endings(self, leg: Leg) -> Iterator[Hope]:
        evaluator, base = self.evaluator, leg.base
        most = 0 if self.usual.charge and leg.route else TURN * leg.turns
        turns = [clamp(swing(base.facing, way), -most, most) for way in evaluator.facings(base.x, base.y) if most]
        for turn in dict.fromkeys(turns or [0]):
            facing = base.facing + turn
            rating = evaluator.rate(base.x, base.y, facing, wary=self._effort.wary)
            yield rating.total - leg.toll * evaluator.worth, leg, facing

    def _finish(self, leg: Leg, facing: float, limits: Limits) -> Plan | None:
        """The move with its last turn, checked and rated with care."""
        evaluator, base = self.evaluator, leg.base
        turn = facing - base.facing
        for share in (1, 0.5, 0) if abs(turn) > 1 else (0,):
            route = (*leg.route, (base.x, base.y, (base.facing + turn * share) % 360)) if share else leg.route
            walk = self._walker.walk(route)
            strayed = walk.strayed and limits.forward_only
            if not (walk.fault or walk.fell or strayed or walk.turns > limits.turns or walk.cost > limits.speed):
                end = walk.end
                rating = evaluator.rate(end.x, end.y, end.facing, [end], wary=self._effort.wary)
                return Plan(
                    rating.total - leg.toll * evaluator.worth, (route,) if route else (), rating, walk.cost, walk.turns
                )
        return None
