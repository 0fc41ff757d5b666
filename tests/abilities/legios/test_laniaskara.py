import pytest

from tests.support.army import rolls, weapon_options
from tests.support.legios import FIST, abreast, attacks, charge, of_legio
from tests.support.staging import duel

laniaskara = of_legio("laniaskara")


@pytest.mark.parametrize(("weapons", "dice"), [(("0", "smash"), [2 + 1, 1]), (("smash", "0"), [1 + 1])])
def test_bullish_adds_a_smash_with_no_extra_dice(weapons, dice):
    battle = duel(laniaskara(weapons=FIST), "reaver", apart=4).answer(target=["g1", "g1"])
    assert [each["dice"] for each in attacks(charge(battle, *weapons, by="b1", at="g1", inches=3.5))] == dice


def test_direct_measures_free_one_titans_push_in_each_round():
    battle = abreast([laniaskara(), laniaskara()]).answer(direct_measures=["yes"] * 3)
    assert [battle.move(each, boost="locomotors").dice("reactor") for each in ("b1", "b2")] == [0, 1]
    battle.state.round, battle.b2.order = 2, "full-stride"
    outcome = battle.answer(boost="locomotors").activate("b2", "combat")
    assert (outcome.dice("reactor"), outcome.asked("move")[0].speed) == (0, 9)


@pytest.mark.parametrize(("weapon", "lost"), [("0", 2), ("cease", 0)])
def test_heedless_rage_costs_a_hit_only_if_the_weapon_is_used(weapon, lost):
    battle = duel(laniaskara("heedless-rage", weapons=FIST), "reaver", apart=1).load(armour=3)
    battle.b1.disabled = (0, 1)
    outcome = battle.answer(heedless_rage="0", target="g1", weapon=weapon).activate("b1")
    assert (outcome.options("heedless-rage"), battle.b1.structure_lost["body"]) == (["0", "no"], lost)


def test_titan_killer_once_a_round_against_titans():
    battle = duel(laniaskara("titan-killer"), "reaver")
    assert rolls(battle, how="+titan-killer").armour.reroll_below == 2
    battle.fire("laser-blaster", how="+titan-killer")
    assert "+titan-killer" not in weapon_options(battle, "launcher")
    assert "+titan-killer" not in weapon_options(duel(laniaskara("titan-killer"), "questoris"), "launcher")


@pytest.mark.parametrize(
    ("weapon", "how", "bonus"),
    [("annihilator", "", 8 - 1), ("annihilator", "maximal", 10 - 1), ("volcano-cannon", "", 12)],
)
def test_mordantised_ceramite(weapon, how, bonus):
    assert rolls(duel("warlord", laniaskara("mordantised-ceramite")), weapon, how).armour.bonus == bonus
