import pytest

from tests.support.army import repair_number, rolls
from tests.support.legios import FIST, of_legio, push
from tests.support.staging import BLANK, BODY, ONE_HEAT, SPIRIT, WEAPON, duel

fureans = of_legio("fureans")


@pytest.mark.parametrize(("face", "woken"), [(BLANK, ["haughty"]), (SPIRIT, ["haughty"]), (ONE_HEAT, [])])
def test_machine_rage_wakes_on_a_blank_and_picks_its_result(face, woken):
    battle = duel(fureans(), "reaver").answer(machine_rage="haughty")
    assert [each.facts["result"] for each in push(battle, face).of_kind("spirit") if each.facts] == woken
    assert battle.b1.heat == (face != BLANK)


@pytest.mark.parametrize(("phases", "hit"), [(["movement", "combat"], 2), (["movement"], 1), ([], 0)])
def test_many_faces_of_the_omnissiah_earn_a_die_for_each_activation_given_up(phases, hit):
    battle = duel(fureans(), "reaver")
    for phase in phases:
        outcome = battle.answer(many_faces_of_the_omnissiah="yes").activate("b1", phase)
        assert not outcome.asked("move") + outcome.asked("target")
    battle.state.round = 2
    assert not battle.activate("b1", "combat").asked("many-faces-of-the-omnissiah")
    battle.answer(many_faces_of_the_omnissiah=["1"] * 3).load(hit=[1, 1, 1, 6, 6, 6])
    assert battle.fire("laser-blaster").hits == hit


@pytest.mark.parametrize(("weapon", "strength"), [("smash", 9 + 2), ("power-fist", 9)])
def test_humardu_savage(weapon, strength):
    assert rolls(duel(fureans("humardu-savage", weapons=FIST), "reaver", apart=1), weapon).hits.strength == strength


@pytest.mark.parametrize(
    ("enemy", "apart", "bonus"), [("reaver", 8, 1), ("warlord", 8, 1), ("reaver", 8.1, 0), ("warhound", 8, 0)]
)
def test_titan_stalker(enemy, apart, bonus):
    assert rolls(duel(fureans("titan-stalker"), enemy, apart=apart)).armour.bonus == 8 + bonus


@pytest.mark.parametrize(("weapon", "harder"), [("power-fist", 1), ("laser-blaster", 0)])
def test_trophy_taker(weapon, harder):
    battle = duel(fureans("trophy-taker", weapons=FIST), "reaver", apart=1)
    usual = repair_number(battle, "weapon:0", "g1")
    battle.load(hit=[6, 1, 1], location=BODY, armour=6).g1.structure_lost["body"] = 3
    battle.fire(weapon)
    assert repair_number(battle, "critical:body", "g1") == 5 + harder
    battle.stand("g1", *battle.pose("g1")[:2], 270).load(hit=[6, 6], location=WEAPON, armour=6).fire(weapon)
    assert (battle.g1.disabled, repair_number(battle, "weapon:0", "g1")) == ((0,), usual + harder)


@pytest.mark.parametrize("rules", ["hunting-auspex", "kingslayer", "kingslayer hunting-auspex"])
@pytest.mark.parametrize(("apart", "how", "bonus"), [(12.1, "@body", -1), (12, "@body", -2), (14, "", 0), (20, "", 0)])
def test_hunting_auspex(rules, apart, how, bonus):
    assert rolls(duel(fureans(rules), "reaver", apart=apart), how=how).hit.bonus == bonus


@pytest.mark.parametrize(("enemy", "bonus"), [("warlord", 2), ("warbringer", 0)])
def test_kingslayer(enemy, bonus):
    assert rolls(duel(fureans("kingslayer"), enemy)).armour.bonus == 8 + bonus
