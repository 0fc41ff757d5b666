"""Lists built for their role in a mission, from what the mission's prizes pay for.

A list built at random may be unable to do its side's job at all, and its battles then say nothing of the mission.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import exp, hypot

from moderati.armoury.builder import build_force
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.presets import preset
from moderati.bots.board import Board
from moderati.bots.figure import Figure
from moderati.bots.manoeuvre.siege import Siege
from moderati.bots.objectives.assignments import arrival, nearest_to
from moderati.bots.objectives.prizes import locate
from moderati.bots.registry import make_bot
from moderati.bots.veteran.score_plan.marching import mortality
from moderati.engine.table import SIDES, Side
from moderati.engine.units import enlist
from moderati.lab.loadouts import guns_for, with_gun
from moderati.rules.prizes import Demolish, Escort, Hold, Occupy, Prize, Spot
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.draw import draw
from moderati.scenarios.start import new_battle

Entry = TitanEntry | BannerEntry

_CANDIDATES = 12


def force_for_role(
    briefing: Briefing, side: Side, points: int, kind: str = "legio", max_scale: int | None = None, seed: int = 0
) -> Force:
    """The fittest for its role of several legal lists. Where only kills count, it is any list of those points."""
    role = _role(briefing.mission, briefing.rounds, side) if briefing.mission else None
    forces = [build_force(points, kind, max_scale, _CANDIDATES * seed + each) for each in range(_CANDIDATES)]
    legal = [force for force in forces if not force.warnings] or forces
    return role.fittest([role.armed(force, points) for force in legal]) if role and role.prizes else legal[0]


def _stripped(entry: TitanEntry) -> TitanEntry:
    for place in range(len(entry.weapons)):
        entry = with_gun(entry, place, min(guns_for(entry, place), key=lambda gun: gun.points))
    return entry


class Role:
    """One side of a mission, as it stands once it is set up."""

    def __init__(self, mission: str, rounds: int | None, side: Side) -> None:
        forces, bots = dict.fromkeys(SIDES, preset("legio-1000")), dict.fromkeys(SIDES, make_bot("standard"))
        battle = new_battle(draw(0, mission=mission, rounds=rounds), forces, bots=bots, recording=False)
        self._board = board = Board(battle.run(until=lambda state: state.round > 0).view(side), side, 0)
        self.prizes = [
            prize
            for prize in board.prizes
            if isinstance(prize, Demolish | Occupy | Hold | Escort) and prize.side in (None, side)
            if not isinstance(prize, Demolish) or prize.vp
        ]
        self.merits = lru_cache(maxsize=1024)(self._merits)

    def fittest(self, forces: Sequence[Force]) -> Force:
        """Each prize counts alike: by a force's merit for it, as a share of the best force's."""
        totals = [[sum(each) for each in zip(*map(self.merits, force.units), strict=True)] for force in forces]
        best = [max(each) or 1 for each in zip(*totals, strict=True)]
        fitness = [sum(own / most for own, most in zip(each, best, strict=True)) for each in totals]
        return forces[fitness.index(max(fitness))]

    def armed(self, force: Force, points: int) -> Force:
        """With the guns that do most for their points against a fixture that it must destroy."""
        if not any(isinstance(prize, Demolish) for prize in self.prizes):
            return force
        units = [_stripped(unit) if isinstance(unit, TitanEntry) else unit for unit in force.units]
        while True:
            spare = points - sum(unit.points for unit in units)
            swaps = [
                (gain / max(1, other.points - unit.points), index, other)
                for index, (unit, built) in enumerate(zip(units, force.units, strict=True))
                for gain, other in self._swaps(unit, built)
                if gain > 0 and other.points - unit.points <= spare
            ]
            if not swaps:
                return replace(force, name=f"{force.kind.title()} of {points - spare:,} points", units=tuple(units))
            _, index, other = max(swaps, key=lambda swap: swap[0])
            units[index] = other

    def _swaps(self, unit: Entry, built: Entry) -> Iterator[tuple[float, Entry]]:
        """The Titan with any one gun changed, and what that gains. Of two equal guns, the builder's is the better."""
        if isinstance(unit, TitanEntry) and isinstance(built, TitanEntry):
            for place, first in enumerate(built.weapons):
                for gun in guns_for(unit, place):
                    other, kept = with_gun(unit, place, gun), (gun == first) - (unit.weapons[place] == first)
                    yield round(sum(self.merits(other)) - sum(self.merits(unit)), 6) + 1e-8 * kept, other

    def _merits(self, entry: Entry) -> list[float]:
        board = self._board
        figure = Figure(enlist(entry, "candidate", board.side), board.state, board.hooks)
        lives = exp(-mortality(figure.unit, board.condition(figure.unit)) * board.state.rounds)
        return [self._merit(prize, figure, lives) for prize in self.prizes]

    def _merit(self, prize: Prize, figure: Figure, lives: float) -> float:
        unit = figure.unit
        match prize:
            case Demolish():
                return lives * self._siege(figure)
            case Occupy():
                return lives * prize.value(self._board.state, unit) * self._arrives(figure, prize.place, prize.within)
            case Hold():
                return lives * unit.scale * max(self._arrives(figure, place, prize.within) for place in prize.places)
            case Escort():
                return lives * unit.entry.points * (figure.speed >= prize.speed)
        return 0.0

    def _siege(self, figure: Figure) -> float:
        """What its fire at the fixture is worth, on average over the places where it might be deployed."""
        board = self._board
        if not (part := board.winning_part()):
            return 0.0
        siege, starts = Siege(board, figure, part), board.fielded(board.side)
        return sum(best.worth for start in starts if (best := siege.best_from(start.x, start.y))) / len(starts)

    def _gap(self, figure: Figure, place: Spot, within: float = 0) -> float:
        where, reach = locate(self._board.state, place, within) or ((figure.x, figure.y), 0)
        x, y = nearest_to(where, figure.x, figure.y)
        return hypot(x - figure.x, y - figure.y) - reach - figure.radius

    def _arrives(self, figure: Figure, place: Spot, within: float) -> float:
        return arrival(self._gap(figure, place, within), figure.moves, figure.speed)


_role = lru_cache(maxsize=8)(Role)
