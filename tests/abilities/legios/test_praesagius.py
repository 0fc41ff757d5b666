import pytest

from moderati.rules.armour import CRITICAL, DEVASTATING
from tests.support.army import bare, command_roll, in_maniple, kill
from tests.support.legios import MELTA, abreast, issue, of_legio, wound
from tests.support.staging import BODY, HEAD, LEGS, duel

praesagius = of_legio("praesagius")


def test_against_the_impossible_is_one_emergency_repair_for_the_force():
    battle = abreast([praesagius(), praesagius()]).answer(against_the_impossible="yes", repair="critical:legs")
    assert not wound(battle, "head", DEVASTATING).asked("against-the-impossible")
    wound(battle.load(repair=4), "legs", CRITICAL)
    assert battle.b1.critical["legs"] == 0
    assert not wound(battle, "legs", CRITICAL, unit_id="b2").asked("against-the-impossible")


def test_against_the_impossible_comes_too_late_for_a_dying_titan():
    battle = duel(praesagius(), "reaver")
    battle.b1.critical["legs"] = 3
    assert not wound(battle, "legs", CRITICAL).asked("against-the-impossible")


@pytest.mark.parametrize(("dead", "bonus"), [("b1", 2), ("b3", 0)])
def test_fluid_command_structure(dead, bonus):
    battle = abreast(in_maniple("axiom", *[praesagius()] * 3)).answer(fluid_command_structure="b2")
    kill(battle, dead, by="g1")
    assert (command_roll(battle, "b2").bonus, battle.b2.entry.seniores) == (bonus, False)


@pytest.mark.parametrize(("apart", "location"), [(16.1, "head"), (16, "legs")])
def test_pinpoint_accuracy(apart, location):
    battle = bare(duel(praesagius(), "reaver", apart=apart)).answer(pinpoint_accuracy=["yes", "yes"])
    outcome = battle.load(hit=6, location=[LEGS, HEAD, BODY]).fire("laser-blaster")
    assert outcome.of_kind("damage")[0].facts["location"] == location


@pytest.mark.parametrize(("hit", "offered"), [(6, True), (1, False)])
def test_pinpoint_accuracy_is_not_for_a_blast_that_missed(hit, offered):
    outcome = bare(duel(praesagius(weapons=MELTA), "reaver", apart=20)).load(hit=hit).fire("melta-cannon")
    assert (bool(outcome.asked("location")), bool(outcome.asked("pinpoint-accuracy"))) == (True, offered)


@pytest.mark.parametrize(("phase", "bonuses"), [("combat", [-2]), ("movement", [])])
def test_crusader(phase, bonuses):
    battle = duel(praesagius("crusader"), "reaver").answer(target="g1", weapon=["1", "0"])
    battle.b1.order = "full-stride"
    assert [ask.spec.bonus for ask in battle.activate("b1", phase).asked("hit")] == bonuses


@pytest.mark.parametrize(
    ("face", "order", "free"), [(9, "charge", True), (8, "charge", False), (10, "first-fire", False)]
)
def test_natural_commander(face, order, free):
    battle = abreast(in_maniple("axiom", praesagius("natural-commander"), praesagius()))
    issue(battle, "charge", rolling=face)
    assert command_roll(battle, "b2", order=order).certain == free
