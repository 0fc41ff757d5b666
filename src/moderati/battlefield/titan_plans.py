"""The moves that are offered for a Titan."""

from functools import cache
from math import hypot
from typing import NamedTuple

from moderati.battlefield.ground import Base
from moderati.battlefield.walking import TURN, Walker, turns_for
from moderati.engine.proposals import Move
from moderati.engine.questions import Route
from moderati.engine.table import Pose
from moderati.geometry.gaps import gap
from moderati.geometry.oval import Oval
from moderati.geometry.plane import bearing, clamp, heading, swing
from moderati.geometry.sweeps import contact

_LEAST_STRIDE = 0.25
_LEAST_TURN = 2
_BY_A_TOKEN = 0.5  # the gap left to a token, so that the base is well within 1" of it


class Stride(NamedTuple):
    turn: float = 0  # made first
    aside: float = 0  # the direction of travel, from the facing
    share: float = 1  # of the Speed that is left; a whole share stops short at an obstacle, and a part fails


class Plan(NamedTuple):
    strides: tuple[Stride, ...] = ()
    goal: str = ""  # enemy, contact, token or mate: head for the one of these that is `rank` in nearness
    rank: int = 0
    face: int | None = None  # end by turning to the enemy that is this in nearness


@cache
def plans(turns: int, forward_only: bool, charge: bool, mates: int) -> tuple[Plan, ...]:
    """Standing still, and then every manoeuvre that these limits might allow."""
    sides = (1, -1)
    found = [Plan(), *(Plan((Stride(share=share),)) for share in (1, 2 / 3, 1 / 3))]
    found += [Plan((Stride(aside=side * aside),)) for aside in (TURN / 2, TURN) for side in sides]
    if not forward_only:
        found += [Plan((Stride(aside=aside),)) for aside in (90, -90, 135, -135, 180)]
    swings = [side * TURN * count for count in range(1, min(turns, 3) + 1) for side in sides] + [180] * (turns > 3)
    for turn in swings:
        found += [Plan((Stride(turn),)), Plan((Stride(turn, share=0),))]
    found += [Plan(goal="contact", rank=rank) for rank in range(3 if charge else 1)]
    found += [Plan(goal="enemy", rank=rank, face=None if charge else rank) for rank in range(2)]
    last = None if charge else 0
    found += [Plan(goal="token", rank=rank, face=last) for rank in range(3)]
    found += [Plan(goal="mate", rank=rank, face=face) for rank in range(mates) for face in dict.fromkeys((None, last))]
    if turns:
        found += [Plan((Stride(side * TURN, share=0.5),)) for side in sides]
        found += [Plan((Stride(side * TURN * min(turns, 2), side * TURN),)) for side in sides]
        found += [Plan(face=rank) for rank in range(2)]
    if turns and not charge:
        found += [Plan((Stride(), Stride(side * TURN, share=0))) for side in sides]
        found += [Plan((Stride(share=0.5), Stride(side * TURN))) for side in sides]
        asides = (0, TURN, -TURN) if forward_only else (0, TURN, -TURN, 90, -90, 180)
        found += [Plan((Stride(aside=aside),), face=0) for aside in asides]
        found.append(Plan((Stride(share=0.5),), face=0))
    if turns > 1 and not charge:
        found += [Plan((Stride(side * TURN, side * TURN, 0.5), Stride(-side * TURN))) for side in sides]
        found += [Plan((Stride(side * TURN),), face=0) for side in sides]
    return tuple(found)


class Pilot:
    """Turns one plan into a route. The route is likely to be legal, but must still be checked."""

    def __init__(self, walker: Walker, move: Move) -> None:
        self._walker, self._move = walker, move
        self._base = base = walker.start
        self._speed, self._turns = move.speed, move.turns
        self._inches = move.speed if move.most_inches is None else move.most_inches
        self._elbow_room = abs(base.across - base.along) + 0.05  # enough to turn in, later
        self._route: list[Pose] = []

    def follow(self, plan: Plan) -> Route | None:
        if plan.goal and not self._head_for(plan):
            return None
        for turn, aside, share in plan.strides:
            self._turn(turn)
            if share and not self._go(self._base.facing + aside, share):
                return None
        if plan.face is not None and not self._face(plan.face) and not plan.goal:
            return None
        return tuple(self._route) if self._route or plan == Plan() else None

    def _turn(self, degrees: float) -> None:
        if degrees:
            base = self._base
            self._turns -= turns_for(degrees)
            self._base = base = base.at(base.x, base.y, (base.facing + degrees) % 360)
            self._route.append((base.x, base.y, base.facing))

    def _go(self, angle: float, share: float = 1, most: float | None = None, short: float | None = None) -> bool:
        base, walker = self._base, self._walker
        dx, dy = heading(angle)
        wanted = min(walker.affordable(base, dx, dy, self._speed * share), self._inches * share)
        if most is not None:
            wanted = min(wanted, most)
        length = walker.free_run(base, dx, dy, wanted, self._elbow_room if short is None else short)
        if length < (_LEAST_STRIDE if short is None else 0.01) or (share < 1 and length < wanted):
            return False
        self._speed -= walker.cost(base, dx, dy, length)
        self._inches -= length
        if self._route and self._route[-1] == (base.x, base.y, base.facing) and self._turned_last():
            self._route.pop()  # a leg holds a turn and the stride after it
        self._base = base = base.at(base.x + dx * length, base.y + dy * length, base.facing)
        self._route.append((base.x, base.y, base.facing))
        return True

    def _turned_last(self) -> bool:
        start = self._walker.start
        before = self._route[-2][:2] if len(self._route) > 1 else (start.x, start.y)
        return self._route[-1][:2] == before

    def _turn_to(self, target: Oval, spare: float = 0) -> bool:
        """Turn towards a target until it is within `spare` degrees of straight ahead, as far as turns allow."""
        base = self._base
        wanted = swing(base.facing, bearing(base.x, base.y, target.x, target.y))
        most = TURN * min(self._turns, turns_for(max(0, abs(wanted) - spare)))
        degrees = clamp(wanted, -most, most)
        if abs(degrees) >= _LEAST_TURN:
            degrees, _ = self._walker.free_turn(base, degrees, self._walker.deadly)
        if abs(degrees) < _LEAST_TURN:
            return False
        self._turn(degrees)
        return True

    def _face(self, rank: int) -> bool:
        enemies = self._walker.scene.enemies(self._walker.model.side, self._base.x, self._base.y)
        return rank < len(enemies) and self._turn_to(enemies[rank].shape)

    def _goals(self, kind: str) -> list[Base]:
        scene, base = self._walker.scene, self._base
        if kind in ("enemy", "contact"):
            return scene.enemies(self._walker.model.side, base.x, base.y)
        goals = scene.tokens if kind == "token" else [m for u in self._move.keep_near for m in scene.units.get(u, ())]
        return sorted(goals, key=lambda goal: hypot(goal.shape.x - base.x, goal.shape.y - base.y))

    def _head_for(self, plan: Plan) -> bool:
        goals = self._goals(plan.goal)
        if plan.rank >= len(goals):
            return False
        goal = goals[plan.rank].shape
        if plan.goal == "contact" and not self._move.charge and gap(self._base, goal) > self._speed:
            return False
        self._turn_to(goal, spare=0 if plan.goal == "contact" else TURN)
        base = self._base
        angle = bearing(base.x, base.y, goal.x, goal.y)
        off = swing(base.facing, angle)
        if abs(off) > TURN and (self._move.forward_only or abs(off) < 100):
            angle = base.facing + (TURN if off > 0 else -TURN)
        if plan.goal == "token":
            halo = Oval(goal.x, goal.y, goal.radius + _BY_A_TOKEN)
            return self._go(angle, most=contact(base, *heading(angle), self._speed, halo), short=0.05)
        return self._go(angle, short=0 if plan.goal == "contact" else None)
