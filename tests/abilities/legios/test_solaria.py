import pytest

from moderati.armoury import muster
from moderati.rules import groups
from tests.support.army import command_roll, hooks_of, repair_number, rolls
from tests.support.legios import FIST, ahead, attacks, charge, exchange, legal, of_legio
from tests.support.staging import duel

solaria = of_legio("solaria")


@pytest.mark.parametrize(
    ("maniple", "titans", "allowed"),
    [("venator", "warhound warhound warhound", True), ("axiom", "reaver warhound warhound", False)],
)
def test_wolf_packs_replace_reavers(maniple, titans, allowed):
    assert legal(solaria, maniple, titans) == allowed


@pytest.mark.parametrize(("maniple", "largest"), [("lupercal", 5), ("", 3)])
def test_wolf_packs_are_five_strong(maniple, largest):
    battle = duel(solaria("", "warhound", maniple=maniple), "reaver")
    assert groups.squadding(battle.b1, hooks_of(battle)).largest == largest


@pytest.mark.parametrize(("hit", "made"), [(6, 1), (1, 0)])
def test_agile_minded_answers_one_attack_that_hits(hit, made):
    battle = duel(solaria("agile-minded"), "reaver").answer(agile_minded="yes", target="g1").load(hit=hit, save=6)
    assert len(attacks(exchange(battle, "1", "0"))) == made
    assert bool(battle.load(hit=[6] * 9).fire("laser-blaster", "g1", "b1").asked("agile-minded")) == (not made)


@pytest.mark.parametrize(("order", "free"), [("full-stride", True), ("charge", False)])
def test_spear_of_tigrus(order, free):
    assert command_roll(duel(solaria("spear-of-tigrus"), "reaver"), order=order).certain == free


@pytest.mark.parametrize(("weapon", "inches", "struck"), [("smash", 2, 0), ("0", 0, 1)])
def test_swift_displacement_dodges_a_charges_smash(weapon, inches, struck):
    battle = duel(solaria("swift-displacement"), muster.titan("reaver", FIST), apart=0.5).load(sidestep=2)
    outcome = charge(battle.answer(swift_displacement="yes"), weapon)
    assert (battle.pose("b1"), len(attacks(outcome, "g1"))) == (pytest.approx((24, 4 - inches, 90)), struck)


@pytest.mark.parametrize(
    ("inches", "apart", "lost", "penalty"), [(6.1, 10.1, 0, -1), (6, 10.1, 0, 0), (6.1, 9.9, 0, 0), (6.1, 10.1, 1, 0)]
)
def test_cameleoline_shrouding(inches, apart, lost, penalty):
    battle = duel(solaria("cameleoline-shrouding", "warhound"), "reaver", apart=apart + inches)
    battle.move("b1", ahead(battle, inches))
    battle.b1.structure_lost["legs"] = lost
    assert rolls(battle, by="g1", at="b1").hit.bonus == penalty


@pytest.mark.parametrize(
    ("phase", "action", "number"),
    [("damage-control", "critical:legs", 1), ("damage-control", "critical:body", 5), ("strategy", "critical:legs", 5)],
)
def test_fortis_motivators(phase, action, number):
    assert repair_number(duel(solaria("fortis-motivators", "warhound"), "reaver", phase=phase), action) == number
