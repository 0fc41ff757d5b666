import pytest

from moderati.rules.armour import CRITICAL, DEVASTATING
from tests.support.army import command_roll, kill, repair_number
from tests.support.legios import attacks, of_legio, wound
from tests.support.staging import duel, terrain

damicium = of_legio("damicium")


@pytest.mark.parametrize(
    ("enemy", "wall", "bonus"), [("reaver", 0, 1), ("warlord", 0, 1), ("warhound", 0, 0), ("reaver", 12, 0)]
)
def test_envious(enemy, wall, bonus):
    battle = duel(damicium(), enemy, pieces=[terrain("blocking", 10, 10, 40, 11, wall)] if wall else [])
    assert command_roll(battle, reason="machine-spirit").bonus == bonus


def test_trifling_pain_ignores_one_effect_until_combat_ends():
    battle = duel(damicium(), "reaver").answer(trifling_pain="moderati-wounded")
    battle.b1.critical["head"] = 2
    battle.move("b1")
    battle.play_phase("combat")
    assert battle.b1.critical_effects == ("miu-feedback",)
    battle.play_phase("end")
    assert battle.b1.critical_effects == ("miu-feedback", "moderati-wounded")


@pytest.mark.parametrize(("action", "number"), [("critical:head", 4), ("raise", 5)])
def test_trifling_pain_repairs_critical_damage_on_4(action, number):
    assert repair_number(duel(damicium(), "reaver"), action) == number


@pytest.mark.parametrize(("face", "result", "inches"), [(4, "magazine-detonation", [5]), (3, "silenced", [])])
def test_beyond_death(face, result, inches):
    battle = duel(damicium("beyond-death"), "warhound").load(command=face, sidestep=5)
    outcome = kill(battle, "b1", by="g1")
    assert [move.most_inches for move in outcome.asked("move")] == inches
    assert (outcome.of_kind("catastrophe")[-1].facts["result"], battle.b1.destroyed) == (result, True)


def test_limitless_fires_every_disabled_weapon_once():
    battle = duel(damicium("limitless"), "reaver").answer(limitless="all", target="g1", weapon=["0", "1"])
    battle.b1.disabled = (0, 1)
    assert (len(attacks(battle.activate("b1"))), battle.b1.disabled) == (2, (0, 1))
    battle.b1.this_round = {}
    assert not battle.activate("b1").asked("limitless")


def test_secondary_plating_softens_only_the_first_critical_hit():
    battle = duel(damicium("secondary-plating"), "reaver")
    wound(battle, "legs", DEVASTATING)
    wound(battle, "body", CRITICAL, CRITICAL)
    wound(battle, "head", CRITICAL)
    assert (battle.b1.critical, battle.b1.structure_lost["body"]) == ({"head": 1, "body": 1, "legs": 0}, 4)
