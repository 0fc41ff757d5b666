"""Rules whose odds change from one attack to the next, against every fall of the dice."""

from dataclasses import replace

import pytest

from moderati.armoury import catalogue, muster
from moderati.odds.answers import answer
from moderati.odds.reader import parse_query
from moderati.odds.volley import volley_odds
from moderati.rules import combat
from moderati.scenarios.rulebook import RULEBOOK
from tests.support import contract
from tests.support.army import having, hooks_of, weapon_options
from tests.support.staging import duel

GUN = replace(catalogue.weapon("reaver/laser-blaster"), dice=1, traits={}, needs_draining=())


def both_ways(battle, shots, measure):
    def play(step):
        for _ in range(shots):
            combat.attack_target(step, step.state.units["b1"], step.state.units["g1"], ["0"])

    script = {"weapon": lambda ask: ask.options[0].id, "casualty": lambda ask: ask.options[0].id}
    (dice,) = contract.expected(battle, RULEBOOK, play, lambda step: [measure(step.state.units["g1"])], script)
    attack = weapon_options(battle, "laser-blaster")[""].attack
    return dice, volley_odds(battle.g1, [attack] * shots, hooks_of(battle))


def armed():
    return replace(muster.titan("reaver"), weapons=(GUN,))


def test_construct_shields_run_out():
    battle = duel(armed(), muster.banner("errax", 2))
    battle.g1.marks["construct-shields"] = 1
    dice, odds = both_ways(battle, 3, lambda banner: not banner.total_lost)
    assert odds.unscathed == pytest.approx(dice, abs=1e-9)
    dice, odds = both_ways(battle, 3, lambda banner: not banner.losses)
    assert odds.knights_left[2] == pytest.approx(dice, abs=1e-9)


def test_an_immaterial_shield_falls_with_the_void_shields():
    battle = duel(armed(), having("immaterial-shield"))
    battle.g1.shields_lost = 3
    dice, odds = both_ways(battle, 2, lambda titan: sum(map(titan.structure_left, titan.structure_lost)))
    assert odds.mean_structure_left == pytest.approx(dice, abs=1e-9)


def test_a_query_can_name_daemonic_bile():
    attacker = {"chassis": "reaver", "corrupted": True, "rules": ["daemonic-bile"]}
    query = {"attacker": attacker, "weapons": [{"id": "daemonic-bile"}], "target": "warhound", "range": 6}
    assert 0 < answer(parse_query(query)).as_json()["shields_down"] < 0.1
