"""The cards that score by where units stand, as functions of who is likely to be there."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from moderati.abilities.stratagems.hand import held
from moderati.bots.objectives.primaries import TOKEN
from moderati.bots.veteran.score_plan.nav_grid import Site, site_at
from moderati.engine.state import State
from moderati.engine.table import SIDES, Area, Side, box, opponent
from moderati.engine.units import unit_of
from moderati.scenarios.cards.secondaries.territory import standard
from moderati.scenarios.cards.tokens import tokens


class Hold(NamedTuple):
    """The chances at one site, for the side whose contest it is."""

    more: float  # it has the greater Scale there
    less: float
    absent: float  # none of its units is there
    unopposed: float  # no enemy is

    @property
    def alone(self) -> float:
        return (1 - self.absent) * self.unopposed

    @property
    def reversed(self) -> "Hold":
        return Hold(self.less, self.more, self.unopposed, self.absent)


class Contest(NamedTuple):
    """Sites that are scored together when the battle ends."""

    side: Side
    sites: tuple[Site, ...]
    lead: Callable[[Sequence[Hold]], float]  # the VP that `side` can expect from them, less the enemy's
    sides: tuple[Side, ...] = SIDES  # those whose units count


class Raid(NamedTuple):
    """A site that scores as soon as it is reached, after which the unit is free to go on."""

    site: Site
    vp: float
    sides: tuple[Side, ...]
    only: str = ""  # the one unit that can serve
    sooner: int = 0  # the rounds before the last by which it must be there
    carried: bool = False  # the prize is lost again if the unit dies


Stakes = Iterator[Contest | Raid]


def _around(state: State, marker_id: str, inches: float) -> Site:
    return site_at(Area(marker_id, ((state.table.poses[marker_id][:2],),)), inches + TOKEN)


def _loose(state: State) -> list[str]:
    return [token.id for token in tokens(state) if token.id in state.table.poses and not token.carried_by]


def none_of(chances: Sequence[float]) -> float:
    none = 1.0
    for chance in chances:
        none *= 1 - chance
    return none


def _at_least(count: int, chances: Sequence[float]) -> float:
    spread = [1.0]
    for chance in chances:
        spread = [a * (1 - chance) + b * chance for a, b in zip([*spread, 0.0], [0.0, *spread], strict=True)]
    return sum(spread[count:])


def _both_ways(vp: Callable[[Sequence[Hold]], float]) -> Callable[[Sequence[Hold]], float]:
    return lambda holds: vp(holds) - vp([hold.reversed for hold in holds])


def _reach_the_edge(state: State, side: Side, vp: dict[int, float]) -> Stakes:
    """VP for having any unit within each of these distances of the enemy's edge."""
    sites = tuple(site_at(state.table.edges[opponent(side)], inches) for inches in vp)

    def lead(holds: Sequence[Hold]) -> float:
        return sum(worth * (1 - hold.absent) for worth, hold in zip(vp.values(), holds, strict=True))

    yield Contest(side, sites, lead, (side,))


def _acquisition(state: State) -> Stakes:
    for token in _loose(state):
        yield Raid(_around(state, token, 1), 15, SIDES, carried=True)
        if state.round >= state.rounds:
            yield Contest("blue", (_around(state, token, 6),), _both_ways(lambda holds: 6 * holds[0].alone))


def _chokepoint(state: State) -> Stakes:
    for token in _loose(state):
        lead = _both_ways(lambda holds: 20 * holds[0].more + 10 * holds[0].alone)
        yield Contest("blue", (_around(state, token, 6),), lead)


def _conquest(state: State) -> Stakes:
    for side in SIDES:
        yield from _reach_the_edge(state, side, {18: 5, 12: 15, 6: 10})  # at 12" it also costs the enemy 5


def _seize_and_hold(state: State) -> Stakes:
    def vp(holds: Sequence[Hold]) -> float:
        return 5 * sum(hold.more for hold in holds) + 5 * _at_least(2, [hold.alone for hold in holds])

    yield Contest("blue", tuple(_around(state, token, 4) for token in _loose(state)), _both_ways(vp))


def _wrath_and_ruin(state: State) -> Stakes:
    for token in _loose(state):
        if owner := state.table.markers[token].owner:
            yield Raid(_around(state, token, 1), 10, (opponent(owner),))


def _hold_the_line(state: State, side: Side) -> Stakes:
    return _reach_the_edge(state, opponent(side), {24: 5, 18: 5})


def _plant_the_standard(state: State, side: Side) -> Stakes:
    marker = standard(side, "")
    if marker.id in state.table.poses:
        yield Contest(side, (_around(state, marker.id, 8),), lambda holds: 5 * holds[0].unopposed, (opponent(side),))
    elif f"plant-the-standard/shown/{side}" not in state.memory:
        yield from _carry_to_the_enemy(state, side, "plant-the-standard", 6)


def _virulent_messenger(state: State, side: Side) -> Stakes:
    return _carry_to_the_enemy(state, side, "virulent-messenger", 6)


def _carry_to_the_enemy(state: State, side: Side, card: str, vp: float) -> Stakes:
    zone = site_at(state.table.zones[opponent(side)])
    if state.phase == "set-up":
        yield Raid(zone, vp, (side,), sooner=1)  # the bearer is yet to be chosen
    for model in state.secrets[side].get(f"{card}/own", ()) if state.round else ():
        yield Raid(zone, vp, (side,), only=unit_of(model), sooner=1)


def _secure_ground(state: State, side: Side) -> Stakes:
    def lead(holds: Sequence[Hold]) -> float:
        return 10 * holds[0].unopposed + 5 * (holds[0].more - holds[0].alone)

    for piece_id in state.notes.get(f"secure-ground/{side}", ()):
        if (piece := state.table.piece(piece_id)) and piece.shape:
            yield Contest(side, (site_at(Area(piece_id, (piece.shape,)), 12),), lead)


def _seize_the_quadrants(state: State, side: Side) -> Stakes:
    def lead(holds: Sequence[Hold]) -> float:
        return 5 * sum(_at_least(count, [hold.more for hold in holds]) for count in (2, 3))

    width, depth = state.table.width / 2, state.table.depth / 2
    quarters = [box(x, y, x + width, y + depth) for y in (0, depth) for x in (0, width)]
    yield Contest(side, tuple(site_at(Area("a quarter", (each,)), by_centre=True) for each in quarters), lead)


PRIMARIES: dict[str, Callable[[State], Stakes]] = {
    "acquisition": _acquisition,
    "chokepoint": _chokepoint,
    "conquest": _conquest,
    "death-and-destruction": lambda _: iter(()),
    "seize-and-hold": _seize_and_hold,
    "wrath-and-ruin": _wrath_and_ruin,
}
_SECONDARIES: dict[str, Callable[[State, Side], Stakes]] = {
    "hold-the-line": _hold_the_line,
    "plant-the-standard": _plant_the_standard,
    "secure-ground": _secure_ground,
    "seize-the-quadrants": _seize_the_quadrants,
    "virulent-messenger": _virulent_messenger,
}


def stakes_of(state: State) -> Stakes:
    for card in state.effects:
        if card.id in PRIMARIES:
            yield from PRIMARIES[card.id](state)
        elif card.side and card.id in _SECONDARIES:
            yield from _SECONDARIES[card.id](state, card.side)
    for side in SIDES:
        if "break-through" in held(state, side):
            yield from _reach_the_edge(state, side, {9: 1})


@lru_cache(maxsize=8192)
def hold_of(comers: tuple[tuple[int, float], ...]) -> Hold:
    """From each unit's Scale, which is negative for an enemy, and its chance of being there."""
    leads = {0: 1.0}
    for scale, chance in comers:
        after = {lead: odds * (1 - chance) for lead, odds in leads.items()} if chance < 1 else {}
        for lead, odds in leads.items():
            after[lead + scale] = after.get(lead + scale, 0.0) + odds * chance
        leads = after
    more = sum(odds for lead, odds in leads.items() if lead > 0)
    absent = none_of([chance for scale, chance in comers if scale > 0])
    unopposed = none_of([chance for scale, chance in comers if scale < 0])
    return Hold(more, 1 - more - leads.get(0, 0.0), absent, unopposed)
