"""Short scripts with one idea each. If one does better than the standard bot, that bot has misjudged something.

A script gives the orders, moves and targets that its idea is about, and leaves every other ask to the standard bot.
"""

from math import dist, hypot
from typing import Any

from moderati.battlefield.scene import model_at
from moderati.battlefield.sight import sight_of
from moderati.bots.board import Board
from moderati.bots.decisions.deployment import Deployment
from moderati.bots.decisions.gunnery import salvo_worth
from moderati.bots.decisions.placing import allows, spots_in
from moderati.bots.figure import Figure
from moderati.bots.manoeuvre.route import GoalRoute
from moderati.bots.objectives.assignments import nearest_to
from moderati.bots.standard import StandardBot
from moderati.engine.asks import Decision
from moderati.engine.table import Pose
from moderati.engine.view import View
from moderati.geometry.plane import bearing, heading, swing
from moderati.rules.guns import guns_of
from moderati.rules.prizes import Escort


class Script:
    def __init__(self, seed: int = 0) -> None:
        self._standard = StandardBot(seed)

    def choose(self, view: View, ask: Decision[Any]) -> Any:
        rule = getattr(self, f"on_{ask.topic.replace('-', '_')}", None)
        answer = rule(Board(view, ask.side, 0), ask) if rule else None
        return self._standard.choose(view, ask) if answer is None else answer


class Commander(Script):
    """A script that has an order in mind for each unit."""

    def order_for(self, board: Board, me: Figure) -> str:
        raise NotImplementedError

    def on_order(self, board, ask):
        wanted = [f"{me.unit.id} {self.order_for(board, me)}" for me in board.fielded(board.side)]
        return next((each for each in wanted if each in ask.candidates()), ask.decline)

    def on_order_mates(self, board, ask):
        return tuple(each.id for each in ask.options if self.order_for(board, board.figure(each.value)) == ask.about)


def has_a_shot(board: Board, me: Figure, targets) -> bool:
    return any(salvo_worth(board, me.unit, target, guns_of(me.unit), single=True) > 5 for target in targets)


def nearest_foe(board: Board, me: Figure) -> Figure:
    return min(board.fielded(board.enemy), key=me.gap, default=me)


def best_move(me: Figure, ask, cost):
    """The listed move whose end costs least."""
    return min(ask.candidates(), key=lambda routes: cost(routes[0][-1] if routes and routes[0] else pose_of(me)))


def pose_of(me: Figure) -> Pose:
    return me.x, me.y, me.facing


def march(board: Board, me: Figure, ask, goal, reach: float = 0):
    route = GoalRoute(board.state.table, board.scene, me, goal, reach)

    def cost(pose: Pose) -> float:
        left = max(0, route.gap(*pose[:2]) - reach)
        foe = nearest_foe(board, me)
        onward = route.heading(*pose[:2]) if left else bearing(*pose[:2], foe.x, foe.y)
        return left + me.titan * abs(swing(pose[2], onward)) / 45

    return best_move(me, ask, cost)


def push_while_cool(board: Board, ask) -> str:
    return "locomotors" if "locomotors" in ask.candidates() and board.state.units[ask.unit].heat < 2 else ask.decline


class Gunline(Commander):
    """Stands on First Fire whenever it has a shot."""

    def order_for(self, board, me):
        return "first-fire" * has_a_shot(board, me, board.state.fielded(board.enemy))


class Breaker(Gunline):
    """Stands on First Fire and shoots the fixture that wins the battle. With none, all shoot the most worn enemy."""

    def order_for(self, board, me):
        if not board.winning_target():
            return super().order_for(board, me)
        return "first-fire" * has_a_shot(board, me, board.fixtures())

    def on_target(self, board, ask):
        targets = [option.value for option in ask.options if option.value]
        if board.winning_target():
            return max(targets, key=board.worth).id
        units = [each for each in targets if each.id in board.state.units]
        unit = max(units, key=lambda each: (board.condition(each).worn, -board.condition(each).levels), default=None)
        return unit and unit.id


class Rush(Commander):
    """Runs at the nearest enemy, and charges it."""

    def order_for(self, board, me):
        gap = me.gap(nearest_foe(board, me))
        return "full-stride" if gap > 3.5 * me.speed else "charge" if gap < 1.3 * me.speed else ""

    def on_boost(self, board, ask):
        me = board.figure(board.state.units[ask.unit])
        return push_while_cool(board, ask) if me.gap(nearest_foe(board, me)) > me.speed else ask.decline

    def on_move(self, board, ask):
        me = board.figure(board.state.units[ask.unit])
        foe = nearest_foe(board, me)
        return None if ask.charge else march(board, me, ask, (foe.x, foe.y), foe.radius + 1)


class Blocker(Commander):
    """Runs to the ground that scores, or into the path of what the enemy escorts, and stays there on First Fire."""

    def post(self, board: Board, me: Figure):
        for prize in board.prizes:
            if isinstance(prize, Escort) and prize.side == board.enemy and prize.marker in board.state.table.poses:
                (x, y, _), (dx, dy) = board.state.table.poses[prize.marker], heading(prize.bearing)
                ahead = max(0, (me.x - x) * dx + (me.y - y) * dy - me.speed)
                return (x + dx * ahead, y + dy * ahead), 0
        assignment = board.assignments(board.side).get(me.unit.id)
        return (assignment.goal.place, assignment.goal.reach) if assignment else (board.state.table.centre, 0)

    def to_go(self, board: Board, me: Figure) -> float:
        place, reach = self.post(board, me)
        return dist((me.x, me.y), nearest_to(place, me.x, me.y)) - me.radius - reach

    def order_for(self, board, me):
        if (inches := self.to_go(board, me)) > 0:
            return "full-stride" * (inches > 1.5 * me.speed)
        return "first-fire" * has_a_shot(board, me, board.state.fielded(board.enemy))

    def on_boost(self, board, ask):
        me = board.figure(board.state.units[ask.unit])
        return push_while_cool(board, ask) if self.to_go(board, me) > me.speed else ask.decline

    def on_move(self, board, ask):
        me = board.figure(board.state.units[ask.unit])
        return march(board, me, ask, *self.post(board, me))


class Pacifist(Blocker):
    """A Blocker that never fires. It is no challenger: where it wins, the mission asks too little."""

    def on_target(self, board, ask):
        return ask.decline

    on_strike = on_stratagem = on_target

    def on_stratagems(self, board, ask):
        return ()


class Skulker(Commander):
    """Deploys out of sight, keeps hidden and far away, and mends itself."""

    def on_deploy(self, board, ask):
        me, deployment = board.figure(board.state.units[ask.thing]), Deployment(board, ask)
        poses = [(x, y, deployment.facing(x, y)) for x, y in spots_in(ask.inside[0], me.radius + 0.2, 2.5)]
        return next(((pose,) for pose in sorted(poses, key=deployment.exposure) if allows(ask, (pose,))), None)

    def order_for(self, board, me):
        return "emergency-repairs" * (me.titan and board.condition(me.unit).worn > 0.2)

    def on_boost(self, board, ask):
        return ask.decline

    def on_move(self, board, ask):
        me, foes = board.figure(board.state.units[ask.unit]), board.fielded(board.enemy)

        def exposure(pose: Pose) -> float:
            model, total = model_at(me.unit, me.unit.models[0], pose), 0.0
            for foe in foes:
                obscured = sight_of(board.scene, board.scene.units[foe.unit.id][0], model).obscured
                off = abs(swing(pose[2], bearing(*pose[:2], foe.x, foe.y)))
                total += (4 - obscured + off / 90) / (5 + hypot(foe.x - pose[0], foe.y - pose[1]))
            return total

        return best_move(me, ask, exposure)


SCRIPTS = {each.__name__.lower(): each for each in (Gunline, Breaker, Rush, Blocker, Skulker)}
