"""One unit in the score plan: the ways in which it could end the battle, and what each is worth."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

from moderati.abilities.stratagems.outflank import ARRIVES_IN, Outflank
from moderati.battlefield.spots import grid
from moderati.bots.board import Board
from moderati.bots.figure import Figure
from moderati.bots.manoeuvre.evaluation import lost_to_turning
from moderati.bots.veteran.score_plan.contests import Raid
from moderati.bots.veteran.score_plan.marching import Pace, marches, mortality
from moderati.bots.veteran.score_plan.nav_grid import Site, Trail, grid_for
from moderati.engine.situations import CommandCheck
from moderati.engine.table import Area, Point
from moderati.engine.units import RESERVE, Titan
from moderati.geometry.cover import grown
from moderati.geometry.oval import Oval
from moderati.geometry.plane import swing
from moderati.geometry.region import region
from moderati.rules import command
from moderati.rules.movement import Boost, allowance
from moderati.rules.reactor import OVERLOAD_DIE
from moderati.scenarios.clash.ground import zone_area

_SALVO = 0.2  # what a unit's fire in one round is worth, as a share of its points
# Beside the usual rate of deaths: a unit that need go nowhere can keep to cover, and one that crosses the table cannot.
_AT_REST, _ON_THE_MARCH = 0.7, 0.6
_IN_THE_THICK = 1.3  # a unit that the plan counts on draws more fire than most
_PITCH = 4  # inches between the spots at which a unit might be deployed
_DELAY = 0.04  # the share of a raid that is lost for each move by which it is put off


class Stop(NamedTuple):
    """Somewhere that a unit makes for: a raid, or the sites in which it ends the battle."""

    vp: float
    beyond: float = 0  # the inches from the first stop of its journey
    sites: tuple[Site, ...] = ()
    raid: Raid | None = None


class Journey(NamedTuple):
    trail: Trail  # to the first stop
    stops: tuple[Stop, ...]

    @property
    def vp(self) -> float:
        return sum(stop.vp for stop in self.stops)


class Prospect(NamedTuple):
    net: float  # VP, less the salvos that it costs
    chances: tuple[float, ...]  # of scoring at each stop


class UnitPlan:
    def __init__(self, board: Board, figure: Figure, *, spared: bool = False) -> None:
        """If it is `spared`, it is taken to live through this round."""
        state, unit = board.state, figure.unit
        self.figure, self.unit, self.grid = figure, unit, grid_for(state.table, unit)
        self.salvo = _SALVO * unit.entry.points / board.priorities().vp
        self.bases: Sequence[Oval] = [model.shape for model in board.scene.units[unit.id]] if unit.fielded else ()
        self._starts = ((figure.x, figure.y),) if unit.fielded else _entries(board, figure)
        self._inches: dict[Trail, float] = {}
        self._rate = _IN_THE_THICK * mortality(unit, board.condition(unit))
        self._rounds = board.rounds_left + (0.0 if spared else _fire_to_come(board, figure))  # under fire
        doomed = unit.order == "shutdown" and not board.rounds_left
        self.survives = 0.0 if doomed else exp(-self._rate * self._rounds)
        self.pace = _pace(board, figure)

    @property
    def settled(self) -> bool:
        """Whether it will end the battle where it stands."""
        return bool(self.bases) and not (self.pace.moves > 0 and self.pace.speed)

    def start(self, trail: Trail) -> Point:
        starts = self._starts
        return starts[0] if len(starts) == 1 else trail.nearest(starts)

    def inches_to(self, trail: Trail) -> float:
        """The Speed that it takes to reach the end of a trail from where it is now, turns included."""
        if (inches := self._inches.get(trail)) is None:
            facing = self.figure.facing if self.bases else None
            inches = self._inches[trail] = self.inches(Journey(trail, (Stop(0),)), *self.start(trail), facing, ())
        return inches

    def inches(self, journey: Journey, x: float, y: float, facing: float | None, bases: Sequence[Oval]) -> float:
        """The Speed that it takes to reach the first stop, turns included."""
        trail, raid, figure = journey.trail, journey.stops[0].raid, self.figure
        inches = trail.inches(x, y)
        if raid and inches < 3:
            inches = 0.0 if bases and raid.site.holds(bases) else max(inches, 0.5)
        if facing is not None and figure.titan and inches > 1:
            off = abs(swing(facing, trail.heading(x, y)))
            inches += min(inches, figure.speed) * lost_to_turning(off, figure.turns)
        return inches

    def prospect(self, journey: Journey, inches: float, pace: Pace) -> Prospect:
        """What a journey should gain, with the number of Full Strides that pays best."""
        stops = journey.stops
        if len(stops) == 1 and not stops[0].raid:  # as below, but most journeys are such, and this is much quicker
            alive, salvo = self._lives_to_score(stops[0], inches, pace), self.salvo * (1 + self.survives) / 2
            vp = stops[0].vp * alive
            net, chance = max([(vp * chance - salvo * salvos, chance) for chance, salvos in marches(pace, inches)])
            return Prospect(net, (chance * alive,))
        ways = [marches(pace.less(s.raid.sooner) if s.raid else pace, inches + s.beyond) for s in stops]
        lives = [self._lives_to_score(stop, inches + stop.beyond, pace) for stop in stops]
        best = None
        for strides in range(max(map(len, ways))):
            chosen = [way[min(strides, len(way) - 1)] for way in ways]
            chances = tuple(march.chance * alive for march, alive in zip(chosen, lives, strict=True))
            net = sum(stop.vp * chance for stop, chance in zip(stops, chances, strict=True))
            net -= self.salvo * chosen[-1].salvos * (1 + self.survives) / 2
            if best is None or net > best.net:
                best = Prospect(net, chances)
        assert best
        return best

    def _lives_to_score(self, stop: Stop, inches: float, pace: Pace) -> float:
        if stop.raid is None:
            return float(self.survives ** (_AT_REST + _ON_THE_MARCH * min(1.0, inches / 30)))
        if pace.moves < stop.raid.sooner:
            return 0.0
        moves = inches / (1.2 * pace.speed + 0.1) + 0.5 * (inches > 0)
        arrives = exp(-self._rate * min(self._rounds, moves)) * (1 - _DELAY) ** moves
        return float(arrives * (0.3 + 0.7 * self.survives) if stop.raid.carried else arrives)

    def outlook(self, journey: Journey) -> Prospect:
        """The `prospect` of a journey from where the unit is now."""
        if not journey.stops[0].raid:
            return self.prospect(journey, self.inches_to(journey.trail), self.pace)
        facing = self.figure.facing if self.bases else None
        return self.prospect(journey, self.inches(journey, *self.start(journey.trail), facing, self.bases), self.pace)


def _fire_to_come(board: Board, figure: Figure) -> float:
    """The share of the enemy's fire in this round that is still to come."""
    state = board.state
    if state.phase != "combat":
        return float(state.phase != "end")
    enemies = [unit for unit in state.fielded() if unit.side != figure.unit.side]
    return sum("combat" not in unit.this_round for unit in enemies) / (len(enemies) or 1)


def _pace(board: Board, figure: Figure) -> Pace:
    state, unit = board.state, figure.unit
    unordered = state.phase in ("set-up", "strategy") and not unit.order and "no-orders" not in unit.this_round
    obeys = command.chance_to_pass(CommandCheck(unit, "order", "full-stride"), board.hooks)
    pace = Pace(figure.moves, board.rounds_left + unordered, obeys, figure.speed, 0, 0)
    if isinstance(unit, Titan):
        boosted = allowance(unit, board.hooks, state.tables, Boost(locomotors=True))
        safe = sum(colour not in OVERLOAD_DIE for colour in unit.chassis.reactor) - 1
        pushes = max(0, safe - unit.heat) + board.rounds_left // 2 + 1
        pace = pace._replace(boost=min(boosted.speed, boosted.most_inches or 99) - figure.speed, pushes=pushes)
    if unit.status == RESERVE:
        rounds = max(0, state.rounds - max(state.round, ARRIVES_IN))
        return pace._replace(moves=rounds, strides=rounds)
    return pace.less(unit.order == "shutdown" and board.rounds_left > 0)


def _entries(board: Board, figure: Figure) -> tuple[Point, ...]:
    """Where a unit that is not on the table might come on."""
    state, unit = board.state, figure.unit
    table, inset = state.table, figure.radius
    if Outflank.id not in unit.marks:
        return _spots_in(zone_area(state, unit.side, unit.seat), round(inset, 2)) or ((figure.x, figure.y),)
    chosen = state.notes.get(f"{Outflank.id}/{unit.side}") or state.secrets[unit.side].get(Outflank.id)
    edges = {"west": inset, "east": table.width - inset}
    return tuple((edges[edge], y) for edge in chosen or edges for y in range(3, int(table.depth), 3))


@lru_cache(maxsize=32)
def _spots_in(zone: Area, inset: float) -> tuple[Point, ...]:
    ground = region(zone.shapes)
    spots = grid(tuple(grown(shape.box, -inset) for shape in ground.outlines), _PITCH)
    return tuple(spot for spot in spots if ground.holds(Oval(*spot, inset - 0.01)))
