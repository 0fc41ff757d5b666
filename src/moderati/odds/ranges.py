"""How the odds of a volley change with its range."""

from dataclasses import replace
from typing import NamedTuple

from moderati.odds.outcome import Outcome, rounded
from moderati.odds.query import Query
from moderati.rules.attack_profile import longest_range
from moderati.rules.targets import range_bands


class RangeBand(NamedTuple):
    beyond: float
    up_to: float
    outcome: Outcome


def by_range(query: Query) -> list[RangeBand]:
    """The odds with the first unit at every range that it can reach. They change only in steps, so this is exact."""
    first, *others = query.volleys
    reach = max(longest_range(attack.weapon) for attack in first)
    weapons = [attack.weapon for attack in first]
    steps = range_bands(query.hooks, first[0].attacker, query.target, weapons, first[0].memory)
    bands: list[RangeBand] = []
    for inches in [step for step in steps if 0 < step <= reach]:
        moved = tuple(replace(attack, shot=replace(attack.shot, distance=inches)) for attack in first)
        outcome = replace(query, volleys=(moved, *others)).outcome()
        if bands and rounded(bands[-1].outcome) == rounded(outcome):
            bands[-1] = bands[-1]._replace(up_to=inches)
        else:
            bands.append(RangeBand(bands[-1].up_to if bands else 0, inches, outcome))
    return bands
