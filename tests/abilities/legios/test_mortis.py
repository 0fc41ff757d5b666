import pytest

from moderati.rules import spirit
from moderati.rules.armour import CRITICAL
from tests.support.army import command_roll, kill, rolls
from tests.support.legios import FIST, abreast, check, of_legio, repair, wound
from tests.support.staging import duel

mortis = of_legio("mortis")


@pytest.mark.parametrize(
    ("killers", "weapon", "faces", "hit"),
    [
        ("", "laser-blaster", [1, 1, 1], 0),
        ("b1", "laser-blaster", [1, 1, 1], 1),
        ("b1 b1", "laser-blaster", [1, 1, 1], 2),
        ("b1 b2", "laser-blaster", [1, 1, 1], 1),
        ("b1", "laser-blaster", [2, 2, 2], 0),
        ("b1", "power-fist", [1, 1], 0),
    ],
)
def test_reapers_tally(killers, weapon, faces, hit):
    battle = abreast([mortis(weapons=FIST), mortis()], ["reaver"] * 3, apart=2)
    for victim, killer in zip(("g2", "g3"), killers.split(), strict=False):
        kill(battle, victim, by=killer)
    assert battle.load(hit=[*faces, 6, 6, 6]).fire(weapon).hits == hit


def test_state_of_decay_lasts_one_round_in_which_the_head_is_not_repaired():
    battle = duel(mortis(), "reaver").answer(state_of_decay=["yes", "yes"])
    battle.b1.critical |= {"head": 2, "legs": 1}
    battle.moment("round_opens")
    assert battle.b1.critical_effects == ("stabilisers-damaged",)
    assert repair(battle, 6, 6, 6).options("repair") == ["critical:legs", "done"]
    battle.b1.this_round = {}
    battle.moment("round_opens")
    assert "miu-feedback" in battle.b1.critical_effects


def test_state_of_decay_may_begin_as_the_head_is_hit():
    battle = duel(mortis(), "reaver").answer(state_of_decay="yes")
    wound(battle, "head", CRITICAL)
    assert (battle.b1.critical["head"], battle.b1.critical_effects) == (1, ())


@pytest.mark.parametrize("level", [0, 1])
def test_pitiless(level):
    battle = duel(mortis("pitiless"), "reaver")
    battle.g1.critical["legs"] = level
    assert rolls(battle).hits.strength == 8 + level


@pytest.mark.parametrize(("reason", "passed", "heat"), [("machine-spirit", True, 2), ("order", False, 0)])
def test_rotten_heart(reason, passed, heat):
    battle = duel(mortis("rotten-heart"), "reaver").answer(rotten_heart="yes")
    assert (check(battle, reason=reason), battle.b1.heat) == (passed, heat)


def test_remains_of_the_fallen_do_not_add_up():
    battle = abreast([mortis("remains-of-the-fallen")] * 2, apart=4)
    assert command_roll(battle, "g1").bonus == -1


def test_the_warmasters_beneficence_blesses_one_weapon_for_one_round():
    battle = duel(mortis("the-warmasters-beneficence"), "reaver")
    battle.answer(the_warmasters_beneficence="reaver/laser-blaster").moment("round_opens")
    assert (rolls(battle).hits.strength, rolls(battle, "gatling-blaster").hits.strength) == (8 + 1, 5)
    battle.b1.this_round = {}
    assert (battle.moment("round_opens").asks, rolls(battle).hits.strength) == ([], 8)


@pytest.mark.parametrize(("gap", "bonus", "below"), [(12, 1, 2), (12.1, 0, 0)])
def test_the_penumbral_reaper_inspires_titans_nearby(gap, bonus, below):
    battle = abreast([mortis(weapons=FIST), mortis("penumbral-reaper-towering-exemplar", "warlord")], gap=gap, apart=2)
    assert (command_roll(battle).bonus, rolls(battle, "power-fist").hit.reroll_below) == (bonus, below)
    assert rolls(battle).hit.reroll_below == 0
    assert battle.do(spirit.awaken, battle.b2).of_kind("spirit")[0].facts["result"] == "haughty"
