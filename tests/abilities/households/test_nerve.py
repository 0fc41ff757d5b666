import pytest

from moderati.rules import banners
from tests.support.army import allowance, command_roll
from tests.support.households import behind, can_be_shaken, household, without_seneschal

BANNERS = ("b1", "b2", "b4")


def nerve(battle, unit_id):
    return command_roll(battle, unit_id, "casualties")


def gain(battle, unit_id, reason="casualties"):
    return command_roll(battle, unit_id, reason).bonus - command_roll(household(""), unit_id, reason).bonus


@pytest.mark.parametrize("quality", ["elder-patriarch", "scion-of-the-storm", "vyronii-resolute", "terryn-resolute"])
def test_banners_near_the_seneschal_are_heartened(quality):
    battle = household(quality, apart=30)
    assert gain(behind(battle, "b4", 12.1), "b4") == 0
    assert gain(behind(battle, "b4", 11.9), "b4") == gain(battle, "b1") == 1
    assert gain(battle, "b4", "order") == 0
    assert gain(without_seneschal(battle), "b4") == 0


def test_nearness_is_to_the_seneschals_own_model():
    battle = household("elder-patriarch").stand("b4", 20, 3)
    assert gain(battle, "b4") == 0, 'it is 10.3" from the third Knight, and 14.4" from the Seneschal'


def test_charismatic_leader():
    battle = household("charismatic-leader", apart=30)
    assert nerve(behind(battle, "b4", 11.9), "b4").reroll_failures
    assert not command_roll(battle, "b4").reroll_failures
    assert not nerve(behind(battle, "b4", 12.1), "b4").reroll_failures


@pytest.mark.parametrize(
    ("quality", "amount"),
    [("serpent-cultist", 1), ("reaver-lord", 1), ("iron-lord-of-conquered-dreams", 2), ("first-born", -1)],
)
def test_the_nerve_of_the_lance(quality, amount):
    battle = household(quality)
    assert (gain(battle, "b2"), gain(battle, "b4"), gain(battle, "b2", "order")) == (amount, 0, 0)


@pytest.mark.parametrize(
    ("quality", "immune", "once_dead"),
    [
        ("vyronii-resolute", "b1", "b1"),
        ("terryn-resolute", "b1", "b1"),
        ("iron-lord-of-conquered-dreams", "b1", "b1"),
        ("dauntless", "b1", ""),
        ("progeny-of-mars", "b1", ""),
        ("all-but-dead", "b1", ""),
        ("rule-through-fear", "b1 b2", ""),
        ("caesarean-esteemed-ancestry", "b1 b2", ""),
        ("hardened-soul", "b1 b2", "b1 b2"),
        ("old-guard", "b1 b2", "b1 b2"),
        ("prince-of-the-waves", "b1 b2", "b1 b2"),
        ("chosen-warlord", "b1 b2", "b1 b2"),
    ],
)
def test_who_is_never_shaken(quality, immune, once_dead):
    battle = household(quality)
    assert [each for each in BANNERS if not can_be_shaken(battle, each)] == immune.split()
    without_seneschal(battle)
    assert [each for each in BANNERS if not can_be_shaken(battle, each)] == once_dead.split()


def test_a_banner_that_cannot_be_shaken_rolls_no_check():
    battle = household("dauntless")
    assert not battle.do(banners.steel_nerve, battle.b1).asked("command")


def test_hardened_soul_slows_only_the_seneschals_banner():
    battle = household("hardened-soul")
    assert (allowance(battle).speed, allowance(battle, "b2").speed) == (9, 10)


@pytest.mark.parametrize(("gap", "near"), [(5.9, True), (6.1, False)])
def test_shared_lineage(gap, near):
    battle = behind(household("shared-lineage", apart=30, friends=["warhound"]), "b5", gap, of="b2")
    assert command_roll(battle, "b2").reroll_failures == near
    assert can_be_shaken(battle, "b2") != near


def test_tapestry_of_deeds():
    battle = household("tapestry-of-deeds", apart=30, court={"battle_standard": True})
    assert can_be_shaken(behind(battle, "b4", 12.1), "b4")
    assert not can_be_shaken(behind(battle, "b4", 11.9), "b4")
    assert not can_be_shaken(battle, "b1")
    assert can_be_shaken(without_seneschal(battle), "b4")
    assert can_be_shaken(household("tapestry-of-deeds"), "b1"), "it has no Standard"


def test_figure_of_legend():
    battle = household("figure-of-legend", apart=30)
    assert can_be_shaken(behind(battle, "b4", 3.1), "b4")
    assert not can_be_shaken(behind(battle, "b4", 2.9), "b4")
    assert can_be_shaken(battle, "b1")
    battle.b1.shaken = True
    assert can_be_shaken(battle, "b4")


@pytest.mark.parametrize("quality", ["devoid-of-virtue", "legacy-of-blood"])
@pytest.mark.parametrize(("apart", "shaken"), [(5.9, True), (6.1, False)])
def test_enemy_banners_dread_the_seneschals(quality, apart, shaken):
    battle = household(quality, "questoris", apart=apart)
    battle.moment("movement_ends")
    assert (battle.g1.shaken, battle.b2.shaken) == (shaken, False)
