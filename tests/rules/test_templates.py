"""Blast, Firestorm, Beam and Vortex."""

from dataclasses import replace

import pytest

from moderati.armoury.muster import titan
from tests.support.staging import BODY, Stage, duel, terrain

PLASMA = titan("warhound", ["plasma-blastgun"])
ROUND_BASE = 80 / 25.4


def column(attacker, *gaps, **options):
    """Warhounds in a file straight ahead of b1, with these gaps."""
    battle = Stage([attacker], ["warhound"] * len(gaps), **options).stand("b1", 24, 4, 90)
    y = 4 + battle.depth_of("b1") - ROUND_BASE / 2
    for number, gap in enumerate(gaps, 1):
        y += ROUND_BASE + gap
        battle.stand(f"g{number}", 24, y, 270)
    return battle


def taken(outcome):
    return {event.units[0]: event.amount for event in outcome.of_kind("hits")}


def test_a_blast_that_hits_scores_two_under_the_hole_and_the_hits_are_pooled():
    shot = duel(PLASMA, "warhound", apart=6).load(hit=[3, 3]).fire("plasma-blastgun")
    assert [ask.count for ask in shot.asked("save")] == [4]


@pytest.mark.parametrize(
    ("inches", "hits"), [(1, {"g1": 4}), (3, {"g1": 3}), (4, {"g1": 2, "g2": 1}), (6, {"g1": 2, "g2": 2})]
)
def test_a_miss_scatters_and_strikes_whatever_it_lands_on(inches, hits):
    battle = column(PLASMA, 6, 3).load(hit=[3, 2], direction=91, scatter=inches)
    assert taken(battle.fire("plasma-blastgun")) == hits


def test_a_blast_beyond_its_range_always_scatters_from_long_range():
    battle = duel(PLASMA, "warhound", apart=28).load(direction=[91, 271], scatter=[5, 5])
    shot = battle.fire("plasma-blastgun")
    assert (shot.dice("hit"), taken(shot)) == (0, {"g1": 2})


def test_a_blast_may_not_be_placed_on_a_friend():
    battle = Stage([titan("warlord", ["mori-quake-cannon"]), "warhound", "warhound"], ["armiger"])
    battle.stand("b1", 24, 4, 90).stand("g1", 23, 20).stand("b2", 22.5, 22.2).stand("b3", 26.5, 22.2)
    assert battle.fire("mori-quake-cannon").dice("hit") == 0


def test_the_flame_gives_its_dice_to_the_nearest_base_and_one_hit_to_the_rest():
    shot = column(titan("warhound", ["inferno-gun"]), 3, 1).fire("inferno-gun")
    assert (shot.dice("hit"), taken(shot)) == (0, {"g1": 3, "g2": 1})


def test_the_flame_reaches_the_length_of_its_template():
    assert taken(column(titan("warhound", ["inferno-gun"]), 8.2).fire("inferno-gun")) == {"g1": 3}
    assert taken(column(titan("warhound", ["inferno-gun"]), 8.3).fire("inferno-gun")) == {}


VOLKITE = titan("reaver", ["volkite-annihilator"])


def test_a_beam_stops_at_the_first_unit_that_survives():
    assert taken(column(VOLKITE, 6, 3).fire("volkite-annihilator", how="drain")) == {"g1": 3}


def test_a_beam_goes_on_weakened_through_a_unit_that_it_kills():
    battle = column(VOLKITE, 6, 3).load(location=BODY, armour=[6, 1, 1])
    battle.g1.shields_lost, battle.g1.critical["body"], battle.g1.structure_lost["body"] = 3, 3, 5
    assert taken(battle.fire("volkite-annihilator", how="drain")) == {"g1": 3, "g2": 2}


def test_terrain_weakens_a_beam():
    battle = column(VOLKITE, 10, pieces=[terrain("blocking", 20, 8, 28, 9, height=0.5)])
    assert taken(battle.fire("volkite-annihilator", how="drain")) == {"g1": 2}


def test_a_vortex_strikes_through_shields_then_drifts_or_closes():
    entry = titan("reaver", ["melta-cannon"])
    entry = replace(entry, weapons=(replace(entry.weapons[0], traits={"vortex": 1}),))
    battle = column(entry, 8, 3).load(hit=6, hit_count=[1, 1, 1], scatter_die=[1, 5], direction=91, scatter=6)
    shot = battle.fire("melta-cannon")
    assert (taken(shot), shot.dice("save")) == ({"g1": 2}, 0)
    assert "g2" in taken(battle.moment("round_ends"))
    battle.moment("round_ends")
    assert not battle.state.table.markers
