import pytest

from moderati.rules import activation
from moderati.rules.armour import CRITICAL, DEVASTATING
from tests.support.army import allowance, beside, reactor_roll, rolls, weapon_options
from tests.support.legios import abreast, legal, of_legio, wound
from tests.support.staging import ONE_HEAT, duel

gryphonicus = of_legio("gryphonicus")


def rivals(rules=""):
    """b1 has claimed g1, and b2 has claimed g2."""
    battle = abreast([gryphonicus(rules), gryphonicus()], ["reaver", "reaver"])
    outcome = beside(battle, "g2", "g1", 1).answer(lust_for_glory=["g1", "g2"]).moment("after_deployment")
    assert "g1" not in [option.id for option in outcome.asked("lust-for-glory")[1].options]
    return battle


@pytest.mark.parametrize(("at", "below", "bonus"), [("g1", 2, 1), ("g2", 0, 0)])
def test_lust_for_glory(at, below, bonus):
    found = rolls(rivals(), at=at)
    assert (found.hit.reroll_below, found.armour.bonus) == (below, 8 + bonus)


@pytest.mark.parametrize(("at", "below"), [("g1", 2), ("g2", 0)])
def test_attacking_anothers_quarry_forfeits_the_claim(at, below):
    battle = rivals()
    battle.fire("laser-blaster", at=at)
    assert rolls(battle).hit.reroll_below == below


@pytest.mark.parametrize(("at", "again"), [("g1", True), ("g2", False)])
def test_hunter_without_equal(at, again):
    assert rolls(rivals("hunter-without-equal"), at=at).hit.reroll_failures == again


@pytest.mark.parametrize(
    ("titans", "allowed"), [("reaver reaver reaver reaver reaver", True), ("warlord warlord warhound", False)]
)
def test_mainstay_of_the_titan_legion(titans, allowed):
    assert legal(gryphonicus, "axiom", titans) == allowed


@pytest.mark.parametrize(("apart", "again"), [(8, True), (8.1, False)])
def test_master_duellist(apart, again):
    assert rolls(duel(gryphonicus("master-duellist"), "reaver", apart=apart)).hit.reroll_failures == again


@pytest.mark.parametrize(("phase", "times", "heat"), [("movement", 2, 3), ("combat", 2, 3), ("damage-control", 1, 0)])
def test_reckless_maverick(phase, times, heat):
    battle, made = (
        duel(gryphonicus("reckless-maverick"), "reaver", phase=phase).answer(reckless_maverick=["yes"] * 2),
        0,
    )
    while activation.may_activate(battle.state, battle.b1):
        battle.activate("b1")
        made += 1
    assert (made, battle.b1.heat) == (times, heat)


def test_gravatus_plating():
    battle = duel("reaver", gryphonicus("gravatus-plating"))
    assert [rolls(battle, on=each).armour.base for each in ("head", "body", "legs")] == [11, 11, 12]
    assert [allowance(battle, "g1", boosted=each).speed for each in (False, True)] == [5, 8]


@pytest.mark.parametrize(("purpose", "dice"), [("locomotors", 0), ("stabilisers", 0), ("draining", 1)])
def test_motive_sub_reactor_needs_no_push(purpose, dice):
    assert reactor_roll(duel(gryphonicus("motive-sub-reactor"), "reaver"), purpose=purpose).dice == dice


@pytest.mark.parametrize(
    ("location", "result", "face", "heat"),
    [("legs", CRITICAL, 3, 1), ("legs", CRITICAL, 4, 0), ("legs", DEVASTATING, 1, 0), ("body", CRITICAL, 1, 0)],
)
def test_motive_sub_reactor_may_leak(location, result, face, heat):
    battle = duel(gryphonicus("motive-sub-reactor"), "reaver").load(sub_reactor=face)
    wound(battle, location, result)
    assert battle.b1.heat == heat


def test_martial_pride_pushes_the_reactor_for_one_weapon():
    battle, way = (
        duel(gryphonicus("gryphonicus-martial-pride", "warlord"), "reaver", apart=12),
        "+gryphonicus-martial-pride",
    )
    outcome = battle.load(hit=[1, 2, 2, 2, 2], reactor=ONE_HEAT).fire("annihilator", how=way)
    assert (outcome.hits, battle.b1.heat) == (4, 1)
    assert way not in weapon_options(battle, "launchers")
