"""The Hell Forge, terrain and Assets as targets, against the engine's own dice and geometry."""

import random
from collections import Counter
from dataclasses import replace
from math import sqrt

import pytest

from moderati.abilities.by_hand import ByHand
from moderati.abilities.stratagems.assets import BASE
from moderati.engine.table import Marker
from moderati.odds.advice import advise
from moderati.odds.fixture_reader import FIXTURES
from moderati.odds.ranges import by_range
from moderati.odds.reader import parse_query
from moderati.rules import attack as attacks
from moderati.rules import targets
from moderati.scenarios.house_rules import parse_house_rules
from moderati.scenarios.missions.hell_forge import LOST
from moderati.scenarios.rulebook import RULEBOOK
from tests.odds.asking import ask, outcome, query
from tests.odds.test_against_the_dice import SIGMAS, SPOT, Rolling
from tests.support.staging import Stage, terrain

BELICOSA = "belicosa-volcano-cannon"
CASES = {
    "the forge, shrouded": ([BELICOSA] * 2, "warlord", {"fixture": "hell-forge", "structure_lost": 6}, 14, {}),
    "the forge, up close": (["melta-cannon", "laser-blaster"], "reaver", "hell-forge", 7, {"coordinated_strike": True}),
    "the forge, by a claw": (["arioch-titan-power-claw", "smash"], "warlord", "hell-forge", 1, {}),
    "a long thin wall": (
        ["plasma-blastgun"],
        "warhound",
        {"fixture": "rock-terrain", "size": [1, 12]},
        14,
        {"obscured": 2},
    ),
    "a wood on fire": (["inferno-gun"], "warhound", {"fixture": "forest-terrain", "armour": 12}, 5, {}),
    "an Asset at Long range": (["plasma-blastgun+maximal"], "warhound", "command-bastion", 14, {}),
    "an Asset, by hand": (
        ["gatling-blaster"],
        {"chassis": "reaver", "by_hand": {"armour": 2}},
        "plasma-generator",
        7,
        {},
    ),
}


def staged(asked):
    fixture, attacker = asked.target, asked.volleys[0][0].attacker
    stage = Stage([attacker.entry], ["warhound"], effects=[fixture.rule])
    stage.stand("b1", 24, 3, 90).stand("g1", 3, 46, 270)
    table, (x, y), (across, along) = stage.state.table, SPOT, (side / 2 for side in fixture.size)
    if fixture.round:
        marker = Marker(id=fixture.id, kind="asset", name="Asset", owner="green", diameter=BASE, state=fixture.rule)
        table.markers[marker.id], table.poses[marker.id] = marker, (x, y, 0)
    else:
        corners = x - across, y - along, x + across, y + along
        table.terrain = (terrain("blocking", *corners, 3, fixture.id, armour=fixture.armour),)
    stage.state.memory[LOST], stage.b1.marks = fixture.structure_lost, attacker.marks
    return stage


def rolled_structure(asked, trials):
    """How often each amount of Structure is left."""
    stage, dice, found = staged(asked), random.Random(2018), Counter()
    rulebook = replace(RULEBOOK, effects={**RULEBOOK.effects, ByHand.id: ByHand})
    for _ in range(trials):
        step = Rolling(rulebook, stage.world, stage.state.clone())
        step.random = dice
        (fixture,) = targets.fixtures(step)
        for attack in asked.volleys[0]:
            if targets.still_there(step, fixture):
                attacks.resolve(step, replace(attack, attacker=step.state.units["b1"], target=fixture))
        found[targets.still_there(step, fixture) * (asked.target.structure - step.state.memory[LOST])] += 1
    return found


@pytest.mark.parametrize("trials", [300, pytest.param(6000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("case", CASES)
def test_the_odds_agree_with_the_dice(case, trials):
    weapons, attacker, target, inches, more = CASES[case]
    asked = query(*weapons, attacker=attacker, target=target, inches=inches, **more)
    exact, rolled = asked.outcome(), rolled_structure(asked, trials)
    assert 0.01 < exact.unscathed < 0.95
    for left, chance in enumerate((exact.destroyed, *exact.structure_left[1:])):
        assert abs(rolled[left] - trials * chance) <= SIGMAS * sqrt(trials * chance * (1 - chance)) + 1


def test_warp_does_not_harm_a_fixture():
    assert outcome("warp-missile-support-rack", target="urban-terrain", inches=20).unscathed == 1


def test_house_rules_set_the_armour_of_terrain():
    rules = parse_house_rules("[figures]\nterrain-armour-urban = 15\n")
    assert parse_query({"attacker": "reaver", "target": "urban-terrain", "range": 9}, house=rules).target.armour == 15


@pytest.mark.parametrize("fixture", FIXTURES)
def test_every_fixture_has_an_answer(fixture):
    assert ask(BELICOSA, attacker="warlord", target=fixture, rounds=5, inches=12).as_json()["destroyed"] > 0.1


def test_the_forge_is_better_shot_from_within_twelve_inches():
    asked = query(BELICOSA, "sunfury-plasma-annihilator", attacker="warlord", target="hell-forge", inches=9)
    near, far = (next(band for band in by_range(asked) if band.up_to >= inches).outcome for inches in (12, 12.1))
    assert near.mean_structure_left < far.mean_structure_left
    assert any(attack.maximal for attack in advise(asked).plan)
