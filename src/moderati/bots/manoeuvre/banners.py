"""A Banner's move: marches in a ring of directions, and straight at enemies and tokens."""

from moderati.battlefield.banner_plans import March, march
from moderati.battlefield.moving import Moving
from moderati.battlefield.walking import walker_for
from moderati.bots.manoeuvre.evaluation import Evaluator
from moderati.bots.manoeuvre.plan import WADING, Effort, Plan, limits_of
from moderati.bots.manoeuvre.single_file import in_file
from moderati.bots.objectives.assignments import nearest_to
from moderati.engine.proposals import Move
from moderati.engine.questions import Route
from moderati.geometry.plane import bearing, heading, hypot

_RING = (0, 25, -25, 55, -55, 90, -90, 135, -135, 180)
_STRAGGLING = 1000.0  # for each inch by which it would break from its Lance


class BannerMoves:
    def __init__(self, evaluator: Evaluator, move: Move, effort: Effort) -> None:
        self._evaluator, self._move, self._effort = evaluator, move, effort
        self._scene = scene = evaluator.board.scene
        self._walkers = [walker_for(scene, model, move.speed + 0.5) for model in scene.units[move.unit]]
        self._mates = [mate.shape for unit in move.keep_near for mate in scene.units.get(unit, ())]
        self._referee = Moving(scene, move)

    def plans(self) -> list[Plan]:
        """Legal moves, best first."""
        hopes = sorted(self._hopes(), key=lambda hope: -hope[0])
        found: list[Plan] = []
        best = -1e9
        for tried, (hope, plan) in enumerate(hopes):
            if found and (tried >= self._effort.careful or hope <= best - self._effort.leeway):
                break
            routes = march(self._walkers, self._move, plan)
            if routes is not None and not self._referee.fault(routes) and (rated := self._rate(routes)):
                found.append(rated)
                best = max(best, rated.value)
        if self._stalled(found):
            routes = in_file(self._walkers, self._evaluator, limits_of(self._move).inches)
            if not self._referee.fault(routes) and (rated := self._rate(routes)):
                found.append(rated)
        if not found:
            found = [rated for routes in self._referee.candidates() if (rated := self._rate(routes))]
        return sorted(found, key=lambda plan: -plan.value)

    def _stalled(self, found: list[Plan]) -> bool:
        """Whether terrain has kept every straight march from making good headway."""
        evaluator, me = self._evaluator, self._evaluator.me
        inches = min(limits_of(self._move).inches, evaluator.to_go) * self._effort.headway
        if inches < 1 or self._move.charge:
            return False
        hoped = evaluator.progress(evaluator.way_gap(me.x, me.y) - inches)
        return all(plan.rating.assignment < hoped for plan in found)

    def _hopes(self) -> list[tuple[float, March]]:
        """Each march, rated as if the Banner were one base that only a wall in its way can stop."""
        evaluator, me = self._evaluator, self._evaluator.me
        reach = limits_of(self._move).inches
        hopes = [(self._hope(0, 0), March())]
        onward = evaluator.way.heading(me.x, me.y) if evaluator.way else me.facing
        lead = min(self._walkers, key=lambda walker: hypot(walker.start.x - me.x, walker.start.y - me.y))
        for off in _RING if reach else ():
            run = lead.free_run(lead.start, *heading(onward + off), reach)
            for inches in [run * share for share in self._effort.shares if run * share > 1]:
                hopes.append((self._hope(onward + off, inches), March(angle=onward + off, share=inches / reach)))
        for rank, enemy in enumerate(self._scene.enemies(me.unit.side, me.x, me.y)[:3]):
            shape = enemy.shape
            if (inches := hypot(shape.x - me.x, shape.y - me.y) - shape.radius - me.radius) < reach + 2:
                way = bearing(me.x, me.y, shape.x, shape.y)
                hopes.append((self._hope(way, max(0, min(inches, reach))), March("enemy", rank, share=1)))
        if evaluator.assignment and reach:
            x, y = nearest_to(evaluator.assignment.goal.place, me.x, me.y)
            if (inches := hypot(x - me.x, y - me.y)) < reach + me.radius + 1:
                way, inches = bearing(me.x, me.y, x, y), min(inches, reach)
                hopes.append((self._hope(way, inches), March(angle=way, share=inches / reach)))
        if self._mates:
            x, y = self._mates[0].x, self._mates[0].y
            inches = min(reach, max(0, hypot(x - me.x, y - me.y) - me.radius - 1))
            hopes.append((self._hope(bearing(me.x, me.y, x, y), inches), March("mate", share=1)))
        return hopes

    def _hope(self, angle: float, inches: float) -> float:
        me, (dx, dy) = self._evaluator.me, heading(angle)
        x, y = me.x + dx * inches, me.y + dy * inches
        apart = min([hypot(mate.x - x, mate.y - y) - mate.radius for mate in self._mates], default=0) - me.radius
        rating = self._evaluator.rate(x, y, angle, wary=self._effort.wary)
        return rating.total - _STRAGGLING * max(0.0, apart - self._move.gap)

    def _rate(self, routes: tuple[Route, ...]) -> Plan | None:
        each = routes or ((),) * len(self._walkers)
        walks = [walker.walk(route) for walker, route in zip(self._walkers, each, strict=True)]
        if any(walk.fell for walk in walks):
            return None
        bases = [walk.end for walk in walks]
        x, y = sum(base.x for base in bases) / len(bases), sum(base.y for base in bases) / len(bases)
        rating = self._evaluator.rate(x, y, 0, bases, wary=self._effort.wary)
        waded = max([inches for walk in walks for kind, inches in walk.hazards.items() if kind != "dangerous"] or [0])
        return Plan(rating.total - 2 * WADING * waded * self._evaluator.worth, routes, rating)
