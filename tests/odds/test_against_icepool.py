"""The whole distribution, state by state, against a second statement of the rules in exact fractions."""

from collections import Counter

import pytest

from benchmarks import icepool_volley as peer
from moderati.odds.reader import parse_query

SAMPLES = [
    ("reaver", ["vulcan-mega-bolter", "laser-blaster", "graviton-obliterator"], "warhound", 1, 14, "front"),
    ("warhound", ["incisor-pattern-melta-lance", "graviton-destructor"], "reaver", 4, 5, "rear"),
    ("reaver", ["laser-blaster@body", "gatling-blaster"], "warbringer", 5, 12, "flank"),
    ("warmaster", ["revelator-missile-launcher", "turbo-laser-destructor@head"], "warmaster", 6, 20, "rear"),
    ("warlord", ["vulcan-mega-bolter-array", "graviton-ruinator"], "warlord", 2, 11, "rear"),
]


@pytest.mark.parametrize(("attacker", "weapons", "target", "shields_lost", "inches", "arc"), SAMPLES)
def test_every_state_has_the_same_chance(attacker, weapons, target, shields_lost, inches, arc):
    damage = {"structure_lost": {"head": 3, "body": 4}, "critical": {"head": 2, "body": 1}, "disabled": [0]}
    target = {"chassis": target, "shields_lost": shields_lost, **damage}
    query = parse_query({"attacker": attacker, "weapons": weapons, "target": target, "range": inches, "arc": arc})
    armours = [weapon.disabled for weapon in query.target.weapons]

    def state_of(titan):
        tracks = [(titan.structure_lost[name], titan.critical[name]) for name in peer.LOCATIONS]
        return titan.shields_lost, *tracks, titan.disabled

    def up_to_like_weapons(state):
        return state if state == peer.DEAD else (*state[:4], tuple(sorted(armours[index] for index in state[4])))

    guns = [peer.gun(each.weapon, each.attacker.chassis.bs, inches, each.location) for each in query.volleys[0]]
    bonus = ("front", "flank", "rear").index(arc)
    theirs = peer.volley(query.target.chassis, armours, state_of(query.target), guns, bonus, memoise=True)
    theirs = theirs.map(up_to_like_weapons, star=False)

    ours = Counter({peer.DEAD: query.outcome().destroyed})
    for titan, chance in query.distribution().states():
        ours[up_to_like_weapons(state_of(titan))] += chance
    assert len(theirs) > 10
    assert dict(ours) == pytest.approx({state: float(theirs.probability(state)) for state in theirs}, abs=1e-12)
