"""What hits that get past the shields are worth, as a share of the whole unit."""

from functools import lru_cache
from typing import NamedTuple

from moderati.armoury.profiles import Location
from moderati.engine.roll_specs import Die
from moderati.rules import armour

Spread = tuple[float, ...]
"""The chance of each number of hits, from 0 up."""

Harm = tuple[float, float]
"""The share of a unit that is taken away, and the chance that it is destroyed."""

MOST_HITS = 12
NO_HARM: Harm = (0.0, 0.0)

# A location's worth is spread over its track and its critical levels; what is left comes with the kill.
_TRACK, _COMPROMISED, _CRITICALS = 0.30, 0.10, 0.33


@lru_cache(maxsize=1024)
def spread_of(dice: int, single: float, double: float) -> Spread:
    """The hits from dice that each score one or two with these chances."""
    spread = [1.0]
    for _ in range(dice):
        more = [0.0] * min(len(spread) + 2, MOST_HITS + 1)
        for count, chance in enumerate(spread):
            for scored, odds in enumerate((1 - single - double, single, double)):
                more[min(count + scored, MOST_HITS)] += chance * odds
        spread = more
    while len(spread) > 1 and spread[-1] < 1e-3:
        spread.pop()
    return tuple(spread)


@lru_cache(maxsize=2048)
def any_reaches(spread: Spread, die: Die, total: int) -> float:
    misses = 1 - armour.chance_of_total(die, total)
    # Rounding can make the chances add up to just over 1, and no estimate of harm may be below 0.
    return max(0.0, 1.0 - sum(chance * misses**count for count, chance in enumerate(spread)))


def wear(location: Location, lost: int, critical: int) -> float:
    """How far a location is on the way to killing its Titan, from 0 to 1."""
    levels = len(location.critical_effects)
    if critical > levels:
        return 1.0
    share = lost / (len(location.structure) - 1)
    return _TRACK * share * (0.6 + 0.4 * share) + _COMPROMISED * (share == 1) + _CRITICALS * critical / levels


class _Outlook(NamedTuple):
    """After each number of Armour rolls, from 0 up."""

    wear: tuple[float, ...]  # expected
    death: tuple[float, ...]


_DEAD = _Outlook((1.0,) * (MOST_HITS + 1), (1.0,) * (MOST_HITS + 1))


class Track:
    """One location of a chassis, with the outcomes that have been worked out for it."""

    def __init__(self, location: Location) -> None:
        self.location = location
        self._outlooks: dict[tuple[Die, int, int], _Outlook] = {}

    def harm(self, spread: Spread, die: Die, lost: int, critical: int) -> Harm:
        worn, dead = self._outlook(die, lost, critical)
        before, gain, kill = worn[0], 0.0, 0.0
        for count in range(1, len(spread) if worn[1] != before else 0):
            gain += spread[count] * (worn[count] - before)
            kill += spread[count] * dead[count]
        return gain, kill

    def _outlook(self, die: Die, lost: int, critical: int) -> _Outlook:
        if (outlook := self._outlooks.get((die, lost, critical))) is None:
            outlook = self._outlooks[die, lost, critical] = self._look_ahead(die, lost, critical)
        return outlook

    def _look_ahead(self, die: Die, lost: int, critical: int) -> _Outlook:
        location = self.location
        if critical > len(location.critical_effects):
            return _DEAD
        wounds, harmless = [], 1.0
        for result, chance in enumerate(armour.grade_chances(die, location), 1):
            if chance > 1e-9:
                once = next((each for each in die.downgrades if each.once and each.result == result), None)
                left = die._replace(downgrades=tuple(each for each in die.downgrades if each != once)) if once else die
                now, more = armour.graded_wound(location, lost, once.to if once else result)
                wounds.append((chance, self._outlook(left, now, critical + more)))
                harmless -= chance
        worn, dead = [wear(location, lost, critical)], [0.0]
        for count in range(MOST_HITS):
            next_worn, next_dead = harmless * worn[count], harmless * dead[count]
            for chance, after in wounds:
                next_worn += chance * after.wear[count]
                next_dead += chance * after.death[count]
            worn.append(next_worn)
            dead.append(next_dead)
        return _Outlook(tuple(worn), tuple(dead))


@lru_cache(maxsize=64)
def track_of(location: Location) -> Track:
    return Track(location)
