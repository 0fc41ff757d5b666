import pytest

from moderati.rules import activation, spirit
from tests.support.army import rolls
from tests.support.legios import FIST, attacks, charge, of_legio
from tests.support.staging import duel

astraman = of_legio("astraman")


def test_unyielding_gives_up_both_activations_for_2_heat_and_a_repair_roll():
    battle = duel(astraman(), "reaver").answer(unyielding="yes")
    outcome = battle.activate("b1", "movement")
    assert (battle.b1.heat, outcome.dice("repair"), outcome.dice("command"), outcome.asked("move")) == (2, 3, 0, [])
    battle.state.phase = "combat"
    assert not activation.may_activate(battle.state, battle.b1)


def test_diligent_once():
    battle = duel(astraman("diligent"), "reaver", phase="strategy").answer(diligent=["yes", "yes"])
    assert (battle.moment("phase_opens").dice("command"), battle.b1.order) == (0, "emergency-repairs")
    battle.b1.order, battle.b1.this_round = "", {}
    assert not battle.moment("phase_opens").asked("diligent")


def test_immovable_bastion_answers_one_charge_in_melee():
    battle = duel(astraman("immovable-bastion", weapons=FIST), "reaver", apart=0.5).answer(immovable_bastion="yes")
    assert not battle.fire("smash", "g1", "b1").asked("immovable-bastion")
    outcome = charge(battle, "smash", "0")
    assert [each["weapon"] for each in attacks(outcome)] == ["reaver/power-fist"]
    assert {option.id.split()[0] for option in outcome.asked("weapon")[-1].options} == {"0", "smash", "cease"}
    assert not charge(battle, "smash").asked("immovable-bastion")


@pytest.mark.parametrize(("choice", "result", "heat"), [("haughty", "haughty", 1), ("roll", "belligerent", 0)])
def test_steadfast(choice, result, heat):
    battle = duel(astraman("steadfast"), "reaver").answer(steadfast=choice)
    (woken,) = battle.do(spirit.awaken, battle.b1).of_kind("spirit")
    assert (woken.facts["result"], battle.b1.heat) == (result, heat)


@pytest.mark.parametrize(("weapon", "bonus"), [("gatling-blaster", 5 + 1), ("laser-blaster", 8)])
def test_maglock_shells(weapon, bonus):
    assert rolls(duel(astraman("maglock-shells"), "reaver"), weapon).armour.bonus == bonus
