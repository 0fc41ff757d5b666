"""One side's wishes, in one currency: points, as in a Battle Rating."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from moderati.bots.estimates.attack import FixtureArmour
from moderati.engine.state import State
from moderati.engine.table import Area, Point, Side, opponent
from moderati.engine.units import Unit

VP_IN_A_FORCE = 40  # wiping out a force is worth about this many VP

Risk = Callable[[Unit, float, float, float], float]
"""The share of a unit that it risks by ending a move with its centre at (x, y); the last argument is its radius."""


class Goal(NamedTuple):
    """Somewhere worth being: within `reach` of the goal."""

    place: Point | Area
    reach: float
    worth: float
    held_by: str = "one"  # one: any one unit will do; scale: it takes more than the enemy's; each: all count
    tiers: tuple[tuple[float, float], ...] = ()  # farther reaches, each with its share of the worth
    only: str = ""  # the one unit that can serve
    haste: float = 0  # the share of the worth that depends on arriving at once
    sooner: int = 0  # the rounds before the last by which a unit must be there


class Prize(NamedTuple):
    """A fixture that is worth shooting."""

    worth: float
    plating: FixtureArmour


class Priorities:
    def __init__(self, state: State, side: Side) -> None:
        self.state, self.side, self.enemy = state, side, opponent(side)
        self.vp = max(army.points for army in state.armies.values()) / VP_IN_A_FORCE
        self.goals: list[Goal] = []
        self.risks: list[Risk] = []
        self.prizes: dict[str, Prize] = {}
        self.kills = 0.15  # what a point of the enemy's losses is worth in itself
        self.stakes: dict[str, float] = defaultdict(float)  # by enemy: what its death gains, beyond that
        self.wards: dict[str, float] = defaultdict(float)  # by friend: what its death loses
        self.spared: set[str] = set()  # enemies that may be worth more alive than dead
        self.melee_kill = self.aimed_kill = 0.0  # what a kill gains for being made in that way
        self.duels: dict[tuple[str, str], float] = {}  # by friend and enemy: what that one gains by killing this one

    @property
    def victory(self) -> float:
        """The worth of a mission, which is won or lost whole."""
        return self.vp * VP_IN_A_FORCE

    def spot(self, marker_id: str) -> Point | None:
        pose = self.state.table.poses.get(marker_id)
        return pose[:2] if pose else None

    def alive(self, side: Side) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.side == side and not unit.destroyed]
