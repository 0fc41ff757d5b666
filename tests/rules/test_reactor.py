"""Pushing the reactor, the Machine Spirit, overload and repairs."""

import pytest

from moderati.armoury.muster import titan
from moderati.rules import reactor
from tests.support.staging import ONE_HEAT, SPIRIT, TWO_HEAT, duel


def push(battle):
    return battle.do(reactor.push, battle.b1, "Test")


@pytest.mark.parametrize(("face", "heat"), [(1, 0), (2, 1), (3, 1), (4, 1), (5, 2), (6, 1)])
def test_the_reactor_die(face, heat):
    battle = duel("reaver", "warhound").load(reactor=face, command=10)
    assert push(battle).result
    assert battle.b1.heat == heat


def test_heat_past_the_last_hole_burns_the_body_through_the_shields():
    battle = duel("reaver", "warhound").load(reactor=TWO_HEAT, armour=2)
    battle.b1.heat = 4
    assert push(battle).dice("armour") == 1
    assert (battle.b1.heat, battle.b1.structure_lost["body"], battle.b1.shields_lost) == (5, 1, 0)


@pytest.mark.parametrize(("check", "goes_ahead"), [(4, True), (3, False)])
def test_the_spirit_wakes_on_a_failed_command_check(check, goes_ahead):
    assert push(duel("reaver", "warhound").load(reactor=SPIRIT, command=check)).result == goes_ahead


def woken(result, spec="reaver", **dice):
    return duel(spec, "warhound").load(reactor=SPIRIT, command=1, spirit=result, **dice)


def test_a_haughty_spirit_discards_the_order():
    battle = woken(2)
    battle.b1.order = "charge"
    push(battle)
    assert battle.b1.order == ""


def test_a_stalwart_spirit_repairs():
    battle = woken(3, repair=[4, 1, 1]).answer(repair="vent")
    push(battle)
    assert battle.b1.heat == 0


def test_an_impetuous_spirit_turns_to_the_enemy_and_advances():
    battle = woken(4, impetuous=3).stand("b1", 24, 4, 0)
    push(battle)
    assert battle.pose("b1") == pytest.approx((24, 7, 90))


def test_a_wrathful_spirit_fires_and_cannot_wake_again():
    battle = woken(5, titan("reaver", ["volcano-cannon"]), hit=6).load(reactor=SPIRIT)
    outcome = push(battle)
    assert (outcome.hits, outcome.dice("command"), battle.b1.heat) == (1, 1, 2)


def test_a_corrupted_titan_checks_at_minus_one_and_its_table_is_left_to_the_players():
    outcome = push(duel(titan("reaver", corrupted=True), "warhound").load(reactor=SPIRIT, command=4))
    assert "Awakened Entity table. Not enforced" in outcome.text


def test_a_psi_titan_makes_no_check_and_a_taxing_weapon_rolls_after_it_fires():
    battle = duel("warlord-sinister", "warhound").load(reactor=SPIRIT)
    shot = battle.fire("sinistramanus-tenebrae")
    assert (shot.dice("command"), battle.b1.heat) == (0, 1)
    assert "Psychic Manifestation" in shot.text


def test_no_reactor_die_is_rolled_on_shutdown():
    battle = duel("reaver", "warhound").load(reactor=ONE_HEAT)
    battle.b1.order = "shutdown"
    assert push(battle).dice("reactor") == 0


def hot(heat, **dice):
    battle = duel("reaver", "warhound", apart=20, phase="damage-control").load(**dice)
    battle.b1.heat = heat
    return battle


@pytest.mark.parametrize(("heat", "sides"), [(3, []), (4, [6]), (5, [10])])
def test_overload_is_rolled_on_orange_and_red(heat, sides):
    assert [ask.sides for ask in hot(heat).activate("b1").asked("overload")] == sides


@pytest.mark.parametrize(("roll", "hits"), [(1, 1), (2, 3), (4, 3), (5, 0), (8, 3)])
def test_overload_burns_the_body(roll, hits):
    assert hot(5, overload=roll, hit_count=3).activate("b1").dice("armour") == hits


def test_overload_collapses_shields_or_burns_if_they_are_down():
    battle = hot(5, overload=[5, 7], hit_count=2)
    battle.activate("b1")
    assert battle.b1.shield_save == 0
    assert battle.activate("b1").dice("armour") == 2


def test_the_worst_overload_is_a_meltdown():
    battle = hot(5, overload=10)
    assert "Catastrophic Meltdown" in battle.activate("b1").of_kind("catastrophe")[0].text
    assert battle.b1.destroyed


def test_a_titan_on_shutdown_sheds_two_heat_before_any_roll():
    battle = hot(5)
    battle.b1.order = "shutdown"
    assert not battle.activate("b1").asked("overload")
    assert battle.b1.heat == 3


def battered(*dice):
    battle = hot(2, repair=list(dice))
    battle.b1.shields_lost, battle.b1.critical["legs"], battle.b1.disabled = 2, 1, (0,)
    return battle


@pytest.mark.parametrize(("best", "offered"), [(3, []), (4, ["vent"]), (5, ["vent", "raise", "critical:legs"])])
def test_each_repair_has_its_cost(best, offered):
    options = battered(1, 1, best).activate("b1").options("repair")
    assert [each for each in options if each != "done" and "weapon" not in each] == offered


def test_each_die_buys_one_repair():
    battle = battered(6, 5, 5).answer(repair=["raise", "critical:legs", "weapon:0", "vent"])
    battle.activate("b1")
    assert (battle.b1.shields_lost, battle.b1.critical["legs"], battle.b1.disabled, battle.b1.heat) == (1, 0, (), 2)


def test_collapsed_shields_need_a_six_and_may_then_be_raised():
    battle = hot(0, repair=[5, 5, 5, 6, 5, 1])
    battle.b1.shields_lost = 4
    assert battle.activate("b1").options("repair") == ["done"]
    battle.answer(repair=["reignite", "raise"]).activate("b1")
    assert battle.b1.shields_lost == 2


@pytest.mark.parametrize(("field", "value"), [("order", "shutdown"), ("critical", {"head": 0, "body": 2, "legs": 0})])
def test_shields_stay_down_on_shutdown_and_under_vsg_burnout(field, value):
    battle = hot(3, repair=[6, 6, 6])
    battle.b1.shields_lost = 4
    setattr(battle.b1, field, value)
    assert "reignite" not in battle.activate("b1").options("repair")


def test_a_specialised_weapon_cannot_be_repaired():
    battle = duel(titan("warhound", ["ursus-claw", "inferno-gun"]), "warhound", phase="damage-control").load(
        repair=[6, 6]
    )
    battle.b1.disabled = (0, 1)
    assert battle.activate("b1").options("repair") == ["weapon:1", "done"]
