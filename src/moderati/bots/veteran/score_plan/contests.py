"""The prizes for where units stand, as functions of who is likely to be there."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from moderati.bots.objectives.prizes import locate, waypoints
from moderati.bots.veteran.score_plan.nav_grid import Site, site_at
from moderati.engine.state import State
from moderati.engine.table import SIDES, Area, Side
from moderati.engine.units import unit_of
from moderati.rules.prizes import (
    Closest,
    Escort,
    Hold,
    KeepOut,
    Occupy,
    Presence,
    Prize,
    Reach,
    Sacrifice,
    Spot,
    Visit,
    sides_of,
)

_SWING = 1.3  # where totals decide a mission, the wins that a whole force more is worth, at the margin
_CLOSEST = 1  # inches from a marker at which a unit is taken to be the closest
_MOST_COUNTED = 10  # with more units that may come to a site, their Scale is taken to be normally distributed
_BORNE = 0.6  # the share of its VP that a bearer can expect, once it has arrived


class Contest(NamedTuple):
    """Sites that are scored together when the battle ends."""

    side: Side
    sites: tuple[Site, ...]
    lead: Callable[[tuple[Presence, ...]], float]  # the VP that `side` can expect from them, less the enemy's
    sides: tuple[Side, ...] = SIDES  # those whose units count


class Raid(NamedTuple):
    """A site that scores as soon as it is reached, after which the unit is free to go on."""

    site: Site
    vp: float
    sides: tuple[Side, ...]
    only: str = ""  # the one unit that can serve
    sooner: int = 0  # the rounds before the last by which it must be there
    carried: bool = False  # the prize is lost again if the unit dies


class Tally(NamedTuple):
    """A site at which every unit adds to its side's total, whoever else is there."""

    site: Site
    vp: Mapping[str, float]  # by unit


def tallies_of(state: State, prizes: Sequence[Prize]) -> Iterator[Tally]:
    for prize in prizes:
        if isinstance(prize, Occupy) and (site := _site(state, prize.place, prize.within)):
            sides = sides_of(prize.side)
            units = [unit for unit in state.units.values() if unit.side in sides and unit.scale >= prize.least_scale]
            values = {unit.id: prize.value(state, unit) for unit in units}
            each = _SWING * prize.vp * len(sides) / (sum(values.values()) or 1) if prize.vp else 1
            yield Tally(site, {unit_id: each * value for unit_id, value in values.items()})


def contests_of(state: State, prizes: Sequence[Prize]) -> Iterator[Contest]:
    # A token that can be carried off will not be lying there at the end, unless time is nearly up.
    leaving = [prize.place for prize in prizes if isinstance(prize, Visit) and prize.carried]
    gains: dict[Side, dict[Site, float]] = {side: defaultdict(float) for side in SIDES}
    for prize in prizes:
        match prize:
            case Hold() if state.round >= state.rounds or not any(place in leaving for place in prize.places):
                sites = [_site(state, each, prize.within, by_centre=prize.by_centre) for each in prize.places]
                side = prize.side or "blue"
                yield Contest(side, tuple(filter(None, sites)), lru_cache(4096)(partial(prize.lead, side)))
            case Reach() | KeepOut():
                side, rings = prize.gains()
                for inches, vp in rings.items():
                    if site := _site(state, prize.place, inches):
                        gains[side][site] += vp
            case Closest() if outer := _site(state, prize.place, prize.within):
                inner = _site(state, prize.place, _CLOSEST) or outer
                yield Contest("blue", (outer, inner), partial(_for_the_closest, prize.vp))
    for side, by_site in gains.items():
        if by_site:
            yield Contest(side, tuple(by_site), partial(_for_arriving, tuple(by_site.values())), (side,))


def _for_arriving(gains: Sequence[float], sites: Sequence[Presence]) -> float:
    return sum(vp * (1 - there.absent) for vp, there in zip(gains, sites, strict=True))


def _for_the_closest(vp: float, sites: Sequence[Presence]) -> float:
    outer, inner = sites
    both = (1 - outer.absent) * (1 - outer.unopposed)
    return vp * (outer.alone - outer.reversed.alone + both * (inner.alone - inner.reversed.alone))


def raids_of(state: State, prizes: Sequence[Prize]) -> Iterator[Raid]:
    for prize in prizes:
        match prize:
            case Escort():
                for side in SIDES:
                    for spot, reach, vp, sooner in waypoints(state, prize, side):
                        yield Raid(site_at(Area(prize.marker, ((spot,),)), reach), vp, (side,), sooner=sooner)
            case Visit() if site := _site(state, prize.place, prize.within):
                raid = Raid(site, prize.vp, sides_of(prize.side), sooner=prize.sooner, carried=prize.carried)
                yield from [raid] if prize.bearers is None else _borne(state, raid, prize.bearers)
            case Sacrifice():
                area, vp = prize.best
                yield from _borne(state, Raid(site_at(area), vp, (prize.side,), sooner=1), prize.units)


def _borne(state: State, raid: Raid, bearers: Sequence[str]) -> list[Raid]:
    """A raid that only its bearer can make. During set-up any unit may yet be chosen."""
    raid = raid._replace(vp=_BORNE * raid.vp)
    return [raid] if state.phase == "set-up" else [raid._replace(only=unit_of(model)) for model in bearers]


def _site(state: State, place: Spot, within: float, *, by_centre: bool = False) -> Site | None:
    if not (found := locate(state, place, within)):
        return None
    where, reach = found
    return site_at(where if isinstance(where, Area) else Area(str(place), ((where,),)), reach, by_centre=by_centre)


def none_of(chances: Sequence[float]) -> float:
    none = 1.0
    for chance in chances:
        none *= 1 - chance
    return none


@lru_cache(maxsize=8192)
def presence_of(arrivals: tuple[tuple[int, float], ...]) -> Presence:
    """From each unit's Scale, which is negative for an enemy, and its chance of being there."""
    absent = none_of([chance for scale, chance in arrivals if scale > 0])
    unopposed = none_of([chance for scale, chance in arrivals if scale < 0])
    if len(arrivals) > _MOST_COUNTED:
        mean = sum(scale * chance for scale, chance in arrivals)
        spread = sqrt(sum(scale * scale * chance * (1 - chance) for scale, chance in arrivals)) + 0.1
        return Presence(1 - NormalDist(mean, spread).cdf(0.5), NormalDist(mean, spread).cdf(-0.5), absent, unopposed)
    leads = {0: 1.0}
    for scale, chance in arrivals:
        after = {lead: odds * (1 - chance) for lead, odds in leads.items()} if chance < 1 else {}
        for lead, odds in leads.items():
            after[lead + scale] = after.get(lead + scale, 0.0) + odds * chance
        leads = after
    more = sum(odds for lead, odds in leads.items() if lead > 0)
    return Presence(more, 1 - more - leads.get(0, 0.0), absent, unopposed)
