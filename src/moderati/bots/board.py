"""A bot's view of the battle, with what it has worked out for one decision."""

from collections import defaultdict
from functools import cached_property

from moderati.battlefield.ground import Thing
from moderati.battlefield.scene import Scene, scene_of
from moderati.bots.cache import SearchCache
from moderati.bots.estimates.attack import TargetState
from moderati.bots.estimates.cache import FiringTables
from moderati.bots.estimates.heat import Reactor
from moderati.bots.estimates.matchup import Matchup
from moderati.bots.figure import Figure
from moderati.bots.objectives.assignments import Assignment, assign
from moderati.bots.objectives.priorities import Objectives, Priorities, fixture_armour
from moderati.bots.objectives.prizes import prize_key
from moderati.engine.rolls import keyed_number
from moderati.engine.table import Point, Side, opponent
from moderati.engine.units import Fixture, Titan, Unit
from moderati.engine.view import View
from moderati.geometry.gaps import Shape
from moderati.rules.prizes import Demolish, Prize

MOST_WEIGHED = 7  # enemies or friends, in choosing any one unit's move

_GUNS_PER_ROUND = 0.22  # what a unit's guns are worth in each round that it lives, as a share of its points
_ASSIGNMENT_AT_STAKE = 0.7
_SIEGE = 12  # inches from which an enemy is expected to shoot at a fixture


class Board:
    reactor_kind = Reactor

    def __init__(self, view: View, side: Side, seed: int, mover: str = "", cache: SearchCache | None = None) -> None:
        self.cache = cache or SearchCache()
        self.mover = mover  # the unit whose move is being chosen
        self.view, self.state, self.hooks = view, view.state, view.hooks
        self.side, self.enemy, self.seed = side, opponent(side), seed
        self.rounds_left = max(0, self.state.rounds - max(1, self.state.round))  # after this one
        self._figures: dict[Side, list[Figure]] = {}
        self._by_id: dict[str, Figure] = {}
        self._reactors: dict[str, Reactor] = {}
        self._assignments: dict[Side, dict[str, Assignment]] = {}

    @cached_property
    def scene(self) -> Scene:
        return scene_of(self.state.table, self.state.units)

    @cached_property
    def tables(self) -> FiringTables:
        return FiringTables(self.state, self.hooks, self.mover)

    @cached_property
    def objectives(self) -> Objectives:
        state = self.state
        return self.cache.by_key("objectives", prize_key(state), lambda: Objectives(state, self.hooks))

    @property
    def prizes(self) -> list[Prize]:
        return self.objectives.prizes

    def luck(self, key: str) -> int:
        return keyed_number(self.seed, f"bot/{key}")

    def figures(self, side: Side) -> list[Figure]:
        """A side's living units, those still to arrive included."""
        if side not in self._figures:
            units = self.state.units_of(side)
            self._figures[side] = [self.figure(unit) for unit in units if unit.standing and not unit.destroyed]
        return self._figures[side]

    def fielded(self, side: Side) -> list[Figure]:
        return [figure for figure in self.figures(side) if figure.unit.fielded]

    def nearest(self, me: Figure, side: Side, most: int = MOST_WEIGHED) -> list[Figure]:
        """The other fielded units of a side; in a large battle only the nearest, which bounds the work."""
        others = [figure for figure in self.fielded(side) if figure.unit is not me.unit]
        return others if len(others) <= most else sorted(others, key=me.gap)[:most]

    @cached_property
    def caution(self) -> float:
        """The weight that this side gives to danger. It is 1 in an even battle."""
        return self.objectives.caution(self.side)

    @cached_property
    def odds(self) -> float:
        """The points that this side has left, for each that the enemy has."""
        own, theirs = (sum(each.unit.entry.points for each in self.figures(side)) for side in (self.side, self.enemy))
        return own / (theirs or 1)

    def forecast(self, figure: Figure) -> Figure | None:
        """Where an enemy that has yet to move will stand, if this bot has worked that out."""
        return None

    def distraction(self, foe: Unit, friend: Unit) -> float | None:
        """What an enemy could gain by shooting at some other friend, if this bot has worked that out."""
        return None

    def figure(self, unit: Unit) -> Figure:
        if (found := self._by_id.get(unit.id)) is None:
            unit = self.state.units.get(unit.id, unit)
            found = self._by_id[unit.id] = Figure(unit, self.state, self.hooks, moving=unit.id == self.mover)
        return found

    def priorities(self, side: Side | None = None) -> Priorities:
        """What a side should play for, as far as this view shows."""
        return self.objectives.priorities(side or self.side)

    def assignments(self, side: Side) -> dict[str, Assignment]:
        if side not in self._assignments:
            goals = self.priorities(side).goals if self.state.table.on_screen else []
            self._assignments[side] = assign(goals, self.figures(side), self.figures(opponent(side))) if goals else {}
        return self._assignments[side]

    def plain_worth(self, unit: Unit) -> float:
        """What a unit's death is worth, leaving aside the goal that it is heading for."""
        own, theirs = self.objectives.priorities(self.side), self.objectives.priorities(self.enemy)
        guns = _GUNS_PER_ROUND * (self.rounds_left + ("combat" not in unit.this_round) * 0.5)
        if unit.side == self.side:
            extra = own.wards.get(unit.id, 0) + theirs.stakes.get(unit.id, 0) + self.menace.get(unit.id, 0)
            return max(0.1 * unit.entry.points, unit.entry.points * (guns + theirs.kills) + extra)
        extra = own.stakes.get(unit.id, 0) + theirs.wards.get(unit.id, 0) + self.menace.get(unit.id, 0)
        worth = unit.entry.points * (guns + own.kills) + extra
        return worth if unit.id in own.spared else max(0.02 * unit.entry.points, worth)

    def worth(self, target: Unit | Fixture) -> float:
        """What this side loses by a friend's death, or gains by an enemy's or a fixture's."""
        if isinstance(target, Fixture):
            return self.priorities().fixtures.get(target.id, 0.0)
        assignment = self.assignments(target.side).get(target.id)
        return self.plain_worth(target) + (
            _ASSIGNMENT_AT_STAKE * assignment.worth * assignment.chance if assignment else 0
        )

    def condition(self, target: Unit | Fixture) -> TargetState:
        armour = self.priorities().armours.get(target.id) if isinstance(target, Fixture) else None
        return self.tables.condition(target, armour)

    def matchup(self, attacker: Unit, target: Unit | Fixture, *, now: bool = False) -> Matchup:
        return self.tables.matchup(attacker, target, now=now)

    def reactor(self, titan: Titan) -> Reactor:
        if titan.id not in self._reactors:
            self._reactors[titan.id] = self.reactor_kind(titan, self.state, self.hooks)
        return self._reactors[titan.id]

    def winning_part(self) -> Thing[Shape] | None:
        """A fixture whose fall wins the battle."""
        priorities = self.priorities()
        for fixture, worth in priorities.fixtures.items():
            if worth > priorities.victory and (parts := self.scene.parts(fixture)):
                return parts[0]
        return None

    def winning_target(self) -> Point | None:
        """Where that fixture stands."""
        return (part.shape.x, part.shape.y) if (part := self.winning_part()) else None

    def fixtures(self) -> list[Fixture]:
        """The fixtures that are worth shooting."""
        wanted = self.priorities().fixtures
        return [each for each in self.all_fixtures if each.id in wanted] if wanted else []

    @cached_property
    def all_fixtures(self) -> list[Fixture]:
        return [each for effect in self.hooks["fixtures"] for each in effect.fixtures(self.state)]

    @cached_property
    def menace(self) -> dict[str, float]:
        """By unit, its part in the prizes for destroying fixtures: it is worth as much to both sides."""
        menace: dict[str, float] = defaultdict(float)
        left = min(1.0, (self.rounds_left + 0.5) / 2)  # a death matters less once most of its shots are fired
        for prize in self.prizes:
            if isinstance(prize, Demolish) and prize.vp:
                units = [unit for unit in self.state.units_of(prize.side) if not unit.destroyed]
                powers = {unit.id: self._harm_to(unit, prize) for unit in units}
                for unit_id, power in powers.items():
                    menace[unit_id] += left * prize.vp * self.priorities().vp * power / (sum(powers.values()) or 1)
        return menace

    def _harm_to(self, unit: Unit, prize: Demolish) -> float:
        found = [each for each in self.all_fixtures if each.id == prize.fixture]
        armour = fixture_armour(prize.damage)
        return sum(self.matchup(unit, each).harm(self.tables.condition(each, armour), _SIEGE)[0] for each in found)
