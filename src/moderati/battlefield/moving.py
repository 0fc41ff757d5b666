"""Which moves are legal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import ceil, inf, isfinite

from moderati.battlefield.banner_plans import March, march, marches
from moderati.battlefield.offers import Menu
from moderati.battlefield.scene import COHERENCY, Scene
from moderati.battlefield.titan_plans import Pilot, Plan, plans
from moderati.battlefield.walking import Walk, walk_of, walker_for
from moderati.engine.proposals import Move
from moderati.engine.questions import Route
from moderati.geometry.gaps import gap, overlap
from moderati.geometry.oval import Oval
from moderati.geometry.plane import SLACK

Routes = tuple[Route, ...]

MOST_LEGS = 32
_NEAR_ENOUGH = 0.5  # a unit that cannot close up must come within this of the best move that we can find
_SPLIT_WEIGHT = 10  # a Banner's own coherency comes before its Lance's


@dataclass(frozen=True, slots=True, kw_only=True)
class Preview:
    """A move as it stands while a player drags it. For a Banner, the figures are its costliest Knight's."""

    cost: float = 0  # inches of Speed
    inches: float = 0
    turns: int = 0
    fault: str = ""  # the first reason why it is not legal
    hazards: tuple[tuple[str, float], ...] = ()  # inches in Dangerous terrain, by its `rule` or kind
    fallen: tuple[str, ...] = ()  # models that it would lose to Deadly terrain


def straggle(bases: Sequence[Oval]) -> float:
    """By how many inches, in all, the gaps that would best link the bases exceed coherency."""
    if len(bases) < 2:
        return 0
    excess, links = 0.0, [(gap(bases[0], base), base) for base in bases[1:]]
    while links:
        apart, joined = min(links, key=lambda link: link[0])
        excess += max(0.0, apart - COHERENCY)
        links = [(min(least, gap(joined, base)), base) for least, base in links if base is not joined]
    return excess


class Moving:
    def __init__(self, scene: Scene, move: Move) -> None:
        self._scene, self._move = scene, move
        self._models = scene.units.get(move.unit, ())
        if move.through:
            self._models = tuple(replace(model, walks_through=move.through) for model in self._models)
        self._titan = bool(self._models) and self._models[0].kind == "titan"
        self._mates = [mate for unit in move.keep_near if unit != move.unit for mate in scene.units.get(unit, ())]
        self._tried: dict[int, Routes | None] = {}
        self._near_misses: dict[Routes, float] = {}  # legal but for ending too far from its own, by how much

    def has_room(self) -> bool:
        return bool(self._models) and (self._move.speed > 0 or (self._titan and self._move.turns > 0))

    def candidates(self) -> Sequence[Routes]:
        if not self.has_room():
            return [()]
        if answers := self._moves().answers():
            return answers
        allowed = self._allowance()
        return sorted(routes for routes, short in self._near_misses.items() if short <= allowed)

    def pick(self, luck: int) -> Routes:
        if self.has_room() and (routes := self._moves().pick(luck)) is not None:
            return routes
        candidates = self.candidates()
        return candidates[luck % len(candidates)]

    def fault(self, answer: Routes) -> str:
        if answer in self._tried.values():
            return ""
        if fault := self._form_fault(answer):
            return fault
        walks = self._walks(answer)
        return self._route_fault(walks) or self._company_fault(walks)

    def preview(self, answer: Routes) -> Preview:
        if fault := self._form_fault(answer):
            return Preview(fault=fault)
        if not (walks := self._walks(answer)):
            return Preview()
        hazards = sorted((hazard, inches) for walk in walks for hazard, inches in walk.hazards.items())
        return Preview(
            cost=max(walk.cost for walk in walks),
            inches=max(walk.inches for walk in walks),
            turns=walks[0].turns,
            fault=self.fault(answer),
            hazards=tuple(dict(hazards).items()),
            fallen=tuple(model.id for model, walk in zip(self._models, walks, strict=True) if walk.fell),
        )

    # Offering

    def _moves(self) -> Menu[Plan | March, Routes]:
        move, mates = self._move, min(2, len(self._mates))
        listed = plans(min(move.turns, 4), move.forward_only, move.charge, mates) if self._titan else marches(mates)
        return Menu(listed, self._attempt, self._tried)

    def _attempt(self, plan: Plan | March) -> Routes | None:
        walkers = [walker_for(self._scene, model, self._move.speed + 0.5) for model in self._models]
        if isinstance(plan, March):
            routes = march(walkers, self._move, plan)
        else:
            route = Pilot(walkers[0], self._move).follow(plan)
            routes = None if route is None else (route,) if route else ()
        if routes is None:
            return None
        walks = self._walks(routes)
        if self._route_fault(walks) or any(walk.fell for walk in walks):
            return None
        if (short := self._shortfall([walk.end for walk in walks])) > SLACK:
            self._near_misses[routes] = short
            return None
        return routes

    def _allowance(self) -> float:
        """How far short of its own the unit may end: not at all, unless we can find no way to close the gap."""
        if not self.has_room():
            return inf
        return SLACK if self._moves().has_any() else min(self._near_misses.values()) + _NEAR_ENOUGH

    # Checking

    def _walks(self, answer: Routes) -> list[Walk]:
        routes = answer or ((),) * len(self._models)
        return [walk_of(self._scene, model, route) for model, route in zip(self._models, routes, strict=True)]

    def _form_fault(self, answer: Routes) -> str:
        if answer and len(answer) != len(self._models):
            return f"Give a route for each model, {len(self._models)} in all, or none to stand still."
        if any(len(route) > MOST_LEGS for route in answer):
            return f"A route may have {MOST_LEGS} legs at most."
        far = 2 * (self._scene.width + self._scene.depth)
        if not all(abs(x) < far and abs(y) < far and isfinite(facing) for route in answer for x, y, facing in route):
            return "The base must stay on the table."
        return ""

    def _route_fault(self, walks: Sequence[Walk]) -> str:
        for number, walk in enumerate(walks, 1):
            if fault := walk.fault or self._limit_fault(walk):
                return f"Knight {number}: {fault}" if len(walks) > 1 else fault
        for (first, one), (second, other) in combinations(enumerate(walks, 1), 2):
            if not (one.fell or other.fell) and overlap(one.end, other.end):
                return f"Knights {first} and {second} would end on top of each other."
        return ""

    def _limit_fault(self, walk: Walk) -> str:
        move = self._move
        if walk.turns > move.turns:
            return f"That takes {walk.turns} turn{'s' * (walk.turns > 1)} of up to 45°, and it has {move.turns}."
        if walk.strayed and move.forward_only:
            return "This move must stay within the Front arc."
        if move.charge and walk.turned_late:
            return "A charging Titan may turn only before it sets off."
        if move.charge and walk.bent and not self._titan:
            return "A charging Knight goes in one straight line."
        if walk.cost > move.speed + SLACK:
            why = " Rough ground costs double, and so does travel outside the Front arc."
            return f'That costs {_up(walk.cost)}" of Speed, and it has {move.speed:g}".' + why * (
                walk.cost > walk.inches + SLACK
            )
        if move.most_inches is not None and walk.inches > move.most_inches + SLACK:
            return f'That covers {_up(walk.inches)}", and it may go {move.most_inches:g}" at most.'
        return ""

    def _shortfall(self, ends: Sequence[Oval]) -> float:
        short = _SPLIT_WEIGHT * straggle(ends)
        if self._mates and ends:
            short += max(0.0, min(gap(end, mate.shape) for end in ends for mate in self._mates) - self._move.gap)
        return short

    def _company_fault(self, walks: Sequence[Walk]) -> str:
        ends = [walk.end for walk in walks if not walk.fell]
        if (short := self._shortfall(ends)) <= SLACK:
            return ""
        if short <= (allowed := self._allowance()):
            return ""
        best_effort = ", or as near to that as it can" if allowed > SLACK else ""
        if straggle(ends) > SLACK or not self._mates:
            return f'The Banner must end as one group, with gaps of {COHERENCY:g}" or less{best_effort}.'
        names = " or ".join(dict.fromkeys(mate.name for mate in self._mates))
        return f'It must end within {self._move.gap:g}" of {names}{best_effort}.'


def _up(inches: float) -> str:
    """Rounded up, so that a move just over its limit never reads as equal to it."""
    return f"{ceil(inches * 100 - 1e-6) / 100:g}"
