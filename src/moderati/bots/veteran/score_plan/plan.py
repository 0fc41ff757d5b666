"""Both sides' best replies to each other, unit by unit, and what each unit adds to the final score."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import exp

from moderati.bots.board import Board
from moderati.bots.veteran.score_plan.casualties import KillValue, kill_value
from moderati.bots.veteran.score_plan.contests import (
    Contest,
    Raid,
    Tally,
    contests_of,
    none_of,
    presence_of,
    raids_of,
    tallies_of,
)
from moderati.bots.veteran.score_plan.nav_grid import Region, Site
from moderati.bots.veteran.score_plan.unit_plan import Journey, Stop, UnitPlan
from moderati.engine.table import SIDES, Point, Side
from moderati.engine.units import Unit
from moderati.geometry.oval import Oval
from moderati.rules.objectives import scale_of
from moderati.rules.prizes import Presence

_PASSES = 2
_OWN_DOUBT, _ENEMY_DOUBT = 0.2, 1.2  # the VP by which a journey falls short of the best, if it is 1/e as likely
_FORECAST = 0.75  # the trust put in a rollout's word on where an enemy will end the battle
_SLIGHT = 0.02  # a chance too small to count
_GRAIN = 1 / 16
_LONGEST_CHAIN = 3


class ScorePlan:
    def __init__(self, board: Board, forecasts: Mapping[str, Sequence[Oval]]) -> None:
        """`forecasts` are the bases of enemies, where they are expected to end the battle."""
        self._board, self._forecasts = board, forecasts
        self._contests, self._raids, self._tallies = board.cache.by_key("scoring", board.objectives, self._scoring)
        self._sites = {side: self._sites_of(side) for side in SIDES}
        figures = [figure for side in (board.enemy, board.side) for figure in board.figures(side)]
        figures.sort(key=lambda figure: -figure.unit.entry.points)
        self.plans = {figure.unit.id: UnitPlan(board, figure) for figure in figures}
        # Green's Scale counts as negative.
        units = [figure.unit for figure in figures]
        self._scales = {unit.id: scale_of(board.state, unit) * (1 if unit.side == "blue" else -1) for unit in units}
        # By unit, the chance that it scores at each site and in each raid.
        self._chances: dict[str, dict[Site | Raid, float]] = {key: {} for key in self.plans}
        # By site and unit, the unit's Scale and its chance of being there.
        self._arrivals: dict[Site, dict[str, tuple[int, float]]] = defaultdict(dict)
        self._stakes: dict[str, float] = {}
        self._kill_values: dict[str, KillValue] = {}
        for plan in self.plans.values():
            self._record(plan, self._first_guess(plan))
        for _ in range(_PASSES if self._contests or self._raids or self._tallies else 0):
            for plan in self.plans.values():
                self._reply(plan)

    def _scoring(self) -> tuple[list[Contest], list[Raid], list[Tally]]:
        state, prizes = self._board.state, self._board.prizes
        return [*contests_of(state, prizes)], [*raids_of(state, prizes)], [*tallies_of(state, prizes)]

    def _sites_of(self, side: Side) -> tuple[Site, ...]:
        own = [unit.id for unit in self._board.state.units_of(side)]
        sites = [site for each in self._contests if side in each.sides for site in each.sites]
        return tuple(dict.fromkeys([*sites, *(each.site for each in self._tallies if each.vp.keys() & own)]))

    def lead(self) -> float:
        """The VP by which the board's side can expect to lead on these prizes."""
        lead = 0.0
        for contest in self._contests:
            vp = contest.lead(self._holds(contest))
            lead += vp if contest.side == self._board.side else -vp
        for tally, (key, plan) in product(self._tallies, self.plans.items()):
            vp = tally.vp.get(key, 0.0) * self._chances[key].get(tally.site, 0.0)
            lead += vp if plan.unit.side == self._board.side else -vp
        for raid, side in product(self._raids, SIDES):
            own = [self._chances[key].get(raid, 0.0) for key, each in self.plans.items() if each.unit.side == side]
            vp = raid.vp * (1 - none_of(own)) * (side in raid.sides)
            lead += vp if side == self._board.side else -vp
        return lead

    def stake(self, unit_id: str) -> float:
        """The VP that a unit's side can expect to gain by where it goes."""
        if unit_id not in self._stakes:
            worths = self.worths(self.plans[unit_id])
            self._stakes[unit_id] = sum(worths.get(key, 0) * p for key, p in self._chances[unit_id].items())
        return self._stakes[unit_id]

    def kill_value(self, unit: Unit) -> KillValue:
        if unit.id not in self._kill_values:
            self._kill_values[unit.id] = kill_value(self._board, self.plans, unit)
        return self._kill_values[unit.id]

    def worth_of_standing(self, plan: UnitPlan, bases: Sequence[Oval], worths: Mapping[Site | Raid, float]) -> float:
        """The VP that it gains by ending the battle on these bases."""
        return sum(worths.get(place, 0.0) * chance for place, chance in self._standing(plan, bases).items())

    def worths(self, plan: UnitPlan) -> dict[Site | Raid, float]:
        """The VP that it gains its side by scoring at each site and in each raid."""
        return {**self._site_worths(plan), **self._raid_worths(plan)}

    def claim(self, unit_id: str, marker_id: str) -> float:
        """The chance that a unit will be the one to raid a marker."""
        chances = self._chances[unit_id]
        return sum(chances.get(raid, 0.0) for raid in self._raids if raid.site.name == marker_id)

    # What it is worth for one unit to be somewhere, given the others

    def _holds(self, contest: Contest) -> tuple[Presence, ...]:
        return tuple([self._hold(contest, tuple(self._arrivals[site].values())) for site in contest.sites])

    def _hold(self, contest: Contest, arrivals: tuple[tuple[int, float], ...]) -> Presence:
        return presence_of(arrivals) if contest.side == "blue" else presence_of(arrivals).reversed

    def _site_worths(self, plan: UnitPlan) -> dict[Site | Raid, float]:
        unit, worths = plan.unit, dict[Site | Raid, float]()
        for contest in [each for each in self._contests if unit.side in each.sides]:
            holds, sign = self._holds(contest), 1 if unit.side == contest.side else -1
            for index, site in enumerate(contest.sites):
                others = tuple(arrival for key, arrival in self._arrivals[site].items() if key != unit.id)
                away, there = (
                    contest.lead((*holds[:index], self._hold(contest, arrivals), *holds[index + 1 :]))
                    for arrivals in (others, (*others, (self._scales[unit.id], 1.0)))
                )
                worths[site] = worths.get(site, 0.0) + sign * (there - away)
        for site, vp in self._tallies:
            worths[site] = worths.get(site, 0.0) + vp.get(unit.id, 0.0)
        return worths

    def _raid_worths(self, plan: UnitPlan) -> dict[Site | Raid, float]:
        unit = plan.unit
        return {
            raid: raid.vp * none_of([self._chances[other].get(raid, 0.0) for other in self._ahead_of(plan, raid)])
            for raid in self._raids
            if unit.side in raid.sides and raid.only in ("", unit.id)
        }

    def _ahead_of(self, plan: UnitPlan, raid: Raid) -> Iterator[str]:
        """The units that may get there first. A carried token is left to the friend that is likeliest to survive."""

        def moves(each: UnitPlan) -> float:
            return each.inches_to(each.grid.trail_to(raid.site)) / (each.pace.speed + 0.1)

        for key, other in self.plans.items():
            if other is not plan and raid in self._chances[key]:
                if other.unit.side != plan.unit.side:
                    yield from [key] if moves(other) < moves(plan) + 0.5 else []
                elif not raid.carried or (other.survives, key) > (plan.survives, plan.unit.id):
                    yield key

    # Where it might go

    def journeys(self, plan: UnitPlan) -> list[Journey]:
        worths, raids = self._site_worths(plan), self._raid_worths(plan)
        regions = [(region, sum(worths[site] for site in region.sites)) for region in self._regions(plan)]
        journeys = [Journey(region.trail, (Stop(vp, sites=region.sites),)) for region, vp in regions]
        wanted = {raid: vp for raid, vp in raids.items() if isinstance(raid, Raid) and vp > 0.5}
        for first in wanted:
            journeys += self._chains(plan, first, wanted, regions)
        return journeys

    def ranked(self, plan: UnitPlan) -> list[Journey]:
        """Its journeys, best first."""
        return sorted(self.journeys(plan), key=lambda journey: -plan.outlook(journey).net)

    def _regions(self, plan: UnitPlan) -> list[Region]:
        return plan.grid.regions(self._sites[plan.unit.side])

    def _chains(
        self, plan: UnitPlan, first: Raid, raids: Mapping[Raid, float], regions: Sequence[tuple[Region, float]]
    ) -> Iterator[Journey]:
        """A raid, then the nearest of the rest, and so on. After any of them it may go to a region instead."""
        grid, halt = plan.grid, 0.3 * plan.pace.speed  # the inches lost by stopping on the spot
        trail = grid.trail_to(first.site)
        stops, left = [Stop(raids[first], raid=first)], [raid for raid in raids if raid is not first]
        spot: Point = trail.end(*plan.start(trail))
        while True:
            so_far = stops[-1].beyond
            region, vp = max(regions, key=lambda each: each[1] - 0.3 * each[0].trail.inches(*spot))
            yield Journey(trail, (*stops, Stop(vp, so_far + region.trail.inches(*spot), region.sites)))
            if not left or len(stops) == _LONGEST_CHAIN:
                return
            left.sort(key=lambda raid: -grid.trail_to(raid.site).inches(*spot))
            raid = left.pop()
            onward = grid.trail_to(raid.site)
            stops.append(Stop(raids[raid], so_far + halt + onward.inches(*spot), raid=raid))
            spot = onward.end(*spot)

    # Settling on a plan

    def _standing(self, plan: UnitPlan, bases: Sequence[Oval]) -> dict[Site | Raid, float]:
        places: list[Site | Raid] = [site for site in self._sites[plan.unit.side] if site.holds(bases)]
        places += [raid for raid in self._raids if not raid.sooner and raid.site.holds(bases)]
        return dict.fromkeys(places, plan.survives)

    def _first_guess(self, plan: UnitPlan) -> dict[Site | Raid, float]:
        """As if every site were worth the same, so that a contest which needs several units is not given up."""
        if plan.settled:
            return self._standing(plan, plan.bases)
        regions = self._regions(plan)
        return self._blend(plan, [Journey(b.trail, (Stop(4.0 * bool(b.sites), sites=b.sites),)) for b in regions])

    def _blend(self, plan: UnitPlan, journeys: Sequence[Journey]) -> dict[Site | Raid, float]:
        doubt = _OWN_DOUBT if plan.unit.side == self._board.side else _ENEMY_DOUBT
        prospects = [plan.outlook(journey) for journey in journeys]
        best = max(prospect.net for prospect in prospects)
        weights = [exp((prospect.net - best) / doubt) for prospect in prospects]
        whole, chances = sum(weights), dict[Site | Raid, float]()
        for journey, prospect, weight in zip(journeys, prospects, weights, strict=True):
            for stop, chance in zip(journey.stops, prospect.chances, strict=True) if weight > _SLIGHT else ():
                for place in (stop.raid,) if stop.raid else stop.sites:
                    chances[place] = chances.get(place, 0.0) + chance * weight / whole
        return chances

    def _reply(self, plan: UnitPlan) -> None:
        if plan.settled:
            return
        chances = self._blend(plan, self.journeys(plan))
        if bases := self._forecasts.get(plan.unit.id):
            chances = {place: (1 - _FORECAST) * chance for place, chance in chances.items()}
            for place, chance in self._standing(plan, bases).items():
                chances[place] = chances.get(place, 0.0) + _FORECAST * chance
        self._record(plan, chances)

    def _record(self, plan: UnitPlan, chances: dict[Site | Raid, float]) -> None:
        unit = plan.unit
        self._chances[unit.id] = chances
        for site in self._sites[unit.side]:
            # Rounded, so that the same few sums come up again and again.
            if chance := round(chances.get(site, 0.0) / _GRAIN) * _GRAIN:
                self._arrivals[site][unit.id] = self._scales[unit.id], chance
            else:
                self._arrivals[site].pop(unit.id, None)
