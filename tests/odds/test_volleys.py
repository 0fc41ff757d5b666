"""Corners of the rules, each against a figure worked out on paper."""

from dataclasses import replace
from math import cos, sin, tau

import pytest
from pytest import approx  # noqa: PT013

from moderati.geometry.gaps import within
from moderati.geometry.oval import Oval
from moderati.odds.facts import FACTS
from moderati.odds.ranges import by_range
from moderati.odds.scatter import scatter_hits
from moderati.odds.volley import volley_odds
from moderati.scenarios import reference
from tests.odds.asking import BARE_WARHOUND, ask, outcome, query


def mean_hits(*weapons, **more):
    return ask(*weapons, **more).volleys[0][0].mean_hits


@pytest.mark.parametrize(
    ("weapon", "inches", "reason"),
    [
        ("gatling-blaster", 25, 'Gatling Blaster cannot fire: the target is out of range (24")'),
        ("melta-cannon", 25, 'Melta Cannon cannot fire: the target is out of range (24")'),
        ("turbo-laser-destructor", 8, "too close for a Carapace weapon"),
        ("melta-cannon@body", 10, "a Blast weapon cannot make a Targeted Attack"),
    ],
)
def test_a_weapon_that_cannot_fire_scores_nothing_and_says_why(weapon, inches, reason):
    found = ask(weapon, target=BARE_WARHOUND, inches=inches)
    assert found.outcome.unscathed == 1
    assert reason in found.warnings[0]


def test_an_option_that_a_weapon_lacks_is_left_out():
    found = ask("gatling-blaster+drain+maximal", target=BARE_WARHOUND)
    assert found.outcome == outcome("gatling-blaster", target=BARE_WARHOUND)
    assert len(found.warnings) == 2
    assert ask("volcano-cannon+drain").warnings == ()


def test_warp_passes_shields_and_its_critical_can_kill():
    target = {"chassis": "warhound", "critical": {"head": 3}}
    assert outcome("warp-missile-support-rack", target=target).destroyed == approx(5 / 6 * 1 / 6 * 1 / 2)


def test_impale_must_beat_the_scale():
    # It hits on 3+, and Strength 3 needs a 4 to beat Scale 6. Two Devastating Hits leave a point; more take it.
    hauled = outcome("ursus-claw", attacker="warhound", inches=6)
    assert (hauled.unscathed, hauled.compromised) == approx((1 - 4 / 6 * 3 / 6, 4 / 6 * 3 / 6 * 2 / 3))


def test_shock_drops_the_shields_for_later_weapons():
    # Strength 4 cannot hurt a Warlord from the front, so only a 6 shuts it down.
    shocked = outcome("natrix-shock-lance+drain", attacker="warhound", target="warlord", inches=5)
    assert (shocked.shut_down, shocked.shields_down) == approx((5 / 36, 5 / 36))
    then = outcome("natrix-shock-lance+drain", "graviton-destructor", attacker="warhound", target="warlord", inches=5)
    assert 0 < 1 - then.unscathed < 5 / 36


def test_overloaded_shields_burn_out_on_one_failure():
    overloaded = outcome("graviton-destructor", attacker="warhound", target="warlord", defence="overload")
    assert overloaded.shields_burnt_out == overloaded.shields_down == approx(4 / 6 * 1 / 6)


def test_voids_to_full_rerolls_ones():
    kept = outcome("graviton-destructor", attacker="warhound", defence="voids-to-full").shields_left[-1]
    assert kept == approx(1 - 4 / 6 * (1 / 6 + 1 / 6 * 2 / 6))


def test_a_burnt_out_generator_means_no_shields():
    found = ask("gatling-blaster", target={"chassis": "warhound", "critical": {"body": 2}})
    assert found.outcome.shields_down == approx(1 - found.outcome.destroyed)
    assert "VSG Burnout" in found.warnings[0]


def test_a_targeted_weapon_is_told_from_its_like():
    aimed = outcome("laser-blaster@weapon:1", target=BARE_WARHOUND)
    assert aimed.disabled[0] == 0
    assert aimed.disabled[1] + aimed.destroyed == approx(1 - (1 - 2 / 6 * 5 / 6) ** 3)


def test_a_lancer_betters_the_ion_save_and_is_not_there_unless_asked_for():
    def unscathed(**wargear):
        return outcome(
            "graviton-destructor", attacker="warhound", target={"chassis": "cerastus", "knights": 3, **wargear}
        ).unscathed

    assert (1 - unscathed(lancer=True)) / (1 - unscathed()) == approx(4 / 5)


def test_a_banner_fires_as_one_when_its_knights_are_counted():
    one = mean_hits("thermal-cannon", attacker="questoris", inches=5)
    assert mean_hits("thermal-cannon", attacker={"chassis": "questoris", "knights": 4}, inches=5) == approx(4 * one)


@pytest.mark.parametrize(
    ("setting", "hits"),
    [
        ({}, 4),
        ({"effects": ["geysers"]}, 4),
        ({"facts": ["through-geyser"]}, 2),
        ({"facts": ["near-forge"]}, 2),
        ({"effects": ["flooded-battlefield"], "facts": ["target-vented"]}, 3),
        ({"effects": ["pitch-black"]}, 0),
        ({"effects": ["pitch-black"], "facts": ["target-fired"]}, 4),
        ({"effects": ["pitch-black"], "facts": ["target-vented"]}, 4),
        ({"darkness": 13}, 0),
        ({"darkness": 14}, 4),
        ({"darkness": 13, "facts": ["target-fired"]}, 4),
    ],
)
def test_local_facts_reach_their_cards(setting, hits):
    assert mean_hits("gatling-blaster", **setting) == approx(hits)


def test_a_blast_in_the_dark_scatters_and_one_near_the_convoy_is_refused():
    # From a Warhound's centre 1" is still on the base, and the marker touches it up to 3".
    assert mean_hits("melta-cannon", darkness=5) == approx(0.1 * 2 + 0.2)
    assert "convoy" in ask("melta-cannon", facts=["near-convoy"]).warnings[0]


def test_every_card_mission_option_and_fact_may_be_named():
    plain = outcome().destroyed
    changed = {entry.id for entry in reference.entries() if outcome(effects=[entry.id]).destroyed != plain}
    assert changed == {"corrosive-haze", "lightning-storm", "pitch-black", "thick-smog"}
    assert 0 <= outcome(facts=list(FACTS)).destroyed <= 1


@pytest.mark.parametrize(("base_mm", "diameter"), [((105, 70), 3), ((120, 92), 5), ((150, 95), 3)])
@pytest.mark.parametrize("short_by", [None, 2.5])
def test_scatter_agrees_with_the_battlefields_geometry(base_mm, diameter, short_by):
    base, steps = Oval(0, 0, base_mm[0] / 50.8, base_mm[1] / 50.8), 360 if short_by else 1500
    start, hits = base.along + short_by if short_by else 0, [0, 0, 0]
    for inches in range(1, 11):
        for step in range(steps):
            x, y = start + inches * cos(tau * step / steps), inches * sin(tau * step / steps)
            hits[within(base, Oval(x, y), diameter / 2) + base.contains(x, y)] += 0.1 / steps
    assert scatter_hits(base_mm, diameter, short_by) == approx(hits, abs=6e-4)


def test_in_a_battle_a_blast_out_of_range_may_still_scatter_on():
    asked = query("melta-cannon", target=BARE_WARHOUND, inches=25)
    assert 0.8 < volley_odds(asked.target, asked.volleys[0], asked.hooks).unscathed < 1


def test_later_volleys_and_rounds_go_on_from_the_first():
    twice = outcome("laser-blaster", "laser-blaster")
    assert outcome("laser-blaster", then=[{"attacker": "reaver", "weapons": ["laser-blaster"]}]) == twice
    assert outcome("laser-blaster", rounds=2) == twice
    assert outcome("laser-blaster", then=[{"attacker": "reaver", "weapons": ["laser-blaster"], "range": 20}]) != twice


def test_a_limited_weapon_runs_out():
    assert outcome("warp-missile-support-rack", rounds=3).unscathed == approx(1 / 6)


def test_shields_are_repaired_between_rounds_unless_they_are_burnt_out():
    # Out of range, so only the Repair roll of two dice happens: a 6 reignites.
    def down(**target):
        return outcome("chainfist", target=BARE_WARHOUND | target, rounds=2, repairs=True).shields_down

    assert (down(), down(critical={"body": 2})) == approx((25 / 36, 1))
    burnt = outcome("chainfist", "gatling-blaster", defence="overload", rounds=3, repairs=True)
    assert burnt.shields_down == approx(burnt.shields_burnt_out)


def test_the_range_bands_hold_at_every_inch():
    asked = query("gatling-blaster", "melta-cannon", "turbo-laser-destructor", target=BARE_WARHOUND, darkness=19)
    bands = by_range(asked)
    for inches in range(1, 33):
        moved = tuple(replace(each, shot=replace(each.shot, distance=inches - 0.5)) for each in asked.volleys[0])
        band = next(band for band in bands if band.beyond < inches <= band.up_to)
        assert band.outcome == replace(asked, volleys=(moved,)).outcome()


def test_weapons_that_detonate_differently_are_not_alike():
    def left(*heavy):
        asked = query("laser-blaster", target=BARE_WARHOUND | {"disabled": [0, 1]})
        arms = [replace(each, heavy_detonation=roll) for each, roll in zip(asked.target.weapons, heavy, strict=True)]
        asked.target.entry = replace(asked.target.entry, weapons=tuple(arms))
        return asked.outcome().mean_structure_left

    assert left(10, 10) < left(10, 14) == approx((left(10, 10) + left(14, 14)) / 2)
