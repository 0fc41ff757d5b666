import pytest

from moderati.rules import groups
from tests.support.army import beside, command_roll, in_maniple, kill
from tests.support.legios import abreast, attacks, issue, of_legio, orderable, push, repair
from tests.support.staging import SPIRIT, TWO_HEAT, duel

vulcanum = of_legio("vulcanum")


@pytest.mark.parametrize(("dead", "hit"), [("", 0), ("b2", 1), ("b2 b3", 2), ("b4", 0)])
def test_for_the_fallen_re_rolls_a_die_for_each_loss_in_each_round(dead, hit):
    battle = abreast([*[vulcanum()] * 3, "reaver"])
    for each in dead.split():
        kill(battle, each, by="g1")
    for battle.state.round in (1, 2):
        battle.answer(for_the_fallen=["1"] * hit).load(hit=[1, 1, 1, *[6] * hit])
        outcome = battle.fire("laser-blaster")
        assert (outcome.hits, len(outcome.asked("for-the-fallen"))) == (hit, hit)


@pytest.mark.parametrize(("dead", "wounded"), [("b2", True), ("b3", False)])
def test_two_faced_god(dead, wounded):
    battle = abreast([vulcanum(maniple="axiom", seniores=each) for each in (True, True, False)])
    kill(battle, dead, by="g1")
    assert ("princeps-wounded" in battle.b1.critical_effects, repair(battle, 6, 6, 6).dice("repair")) == (wounded, 0)


@pytest.mark.parametrize(
    ("second", "own", "mates"), [(9, "charge", ["first-fire", "emergency-repairs"]), (1, "", ["", "emergency-repairs"])]
)
def test_divided_of_mind(second, own, mates):
    battle = abreast(in_maniple("axiom", vulcanum("divided-of-mind"), vulcanum(), vulcanum()))
    battle.b2.order, battle.b3.order = "first-fire", "emergency-repairs"
    issue(battle.answer(divided_of_mind="yes"), "charge", rolling=[1, second])
    assert (battle.b1.order, [battle.b2.order, battle.b3.order]) == (own, mates)


@pytest.mark.parametrize(("face", "waiting"), [(2, ["b2"]), (1, [])])
def test_true_born_ends_even_an_axioms_orders_on_a_1(face, waiting):
    battle = abreast(in_maniple("axiom", vulcanum("true-born"), vulcanum()))
    assert command_roll(battle).bonus == 3
    issue(battle, "charge", rolling=face)
    assert orderable(battle) == waiting


def test_wars_orphan_pushes_from_the_last_hole():
    battle = duel(vulcanum("wars-orphan"), "reaver").load(reactor=TWO_HEAT)
    battle.b1.heat = 5
    outcome = battle.move("b1", boost="locomotors")
    assert [(ask.count, ask.spec.bonus) for ask in outcome.asked("armour")] == [(2, 9)]
    assert (outcome.asked("move")[0].speed, battle.b1.heat) == (9, 5)


@pytest.mark.parametrize(("gap", "dice"), [(12, [3, 2]), (12.1, [5])])
def test_janus_pattern_missiles(gap, dice):
    battle = abreast([vulcanum("janus-pattern-missiles")], ["reaver", "reaver"], apart=20)
    beside(battle, "g2", "g1", gap).answer(janus_pattern_missiles="g2", janus_dice="2")
    assert [each["dice"] for each in attacks(battle.fire("launcher"))] == dice


@pytest.mark.parametrize(("face", "checks"), [(SPIRIT, ["b1", "b2"]), (TWO_HEAT, [])])
def test_twinned_machine_spirits(face, checks):
    battle = abreast([vulcanum("twinned-machine-spirits")] * 2 + [vulcanum()])
    battle.moment("brief")
    assert groups.mates(battle.state, battle.b1) == [battle.b2]
    assert [ask.unit for ask in push(battle.load(command=[9, 9]), face).asked("command")] == checks
