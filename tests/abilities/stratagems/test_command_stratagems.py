"""Stratagems that give, ease or forbid orders."""

from dataclasses import replace

import pytest

from moderati.armoury.muster import titan
from moderati.engine.situations import CommandCheck
from moderati.rules import banners, command, orders
from tests.support.army import allowance, command_roll, hooks_of, rolls
from tests.support.stratagems import LASER, holding, in_hand, next_round, play, playing

FIST = titan("reaver", ["power-fist"])


def open_orders(battle, unit_id):
    return orders.open_orders(battle.state, hooks_of(battle), battle.state.units[unit_id])


@pytest.mark.parametrize(
    ("card", "order"), [("bloodthirst", "charge"), ("great-crusade-titans", "charge"), ("war-lust", "full-stride")]
)
def test_an_order_is_easier_for_one_round(card, order):
    battle = playing(card)
    assert [command_roll(battle, order=each).bonus for each in (order, "first-fire")] == [2, 0]
    assert command_roll(battle, "g1", order=order).bonus == 0
    assert command_roll(next_round(battle), order=order).bonus == 0


@pytest.mark.parametrize(
    ("card", "free"),
    [
        ("only-forwards", {"full-stride", "charge"}),
        ("guard-the-gates", {"first-fire"}),
        ("heedless-charge", {"charge"}),
        ("battle-fervour", {"charge"}),
        ("relentless-march", {"full-stride"}),
        ("decisive-action", {"full-stride"}),
    ],
)
def test_some_orders_need_no_check(card, free):
    battle = playing(card, phase="strategy")
    assert {order for order in orders.ORDER_DIE if command_roll(battle, order=order).certain} == free


@pytest.mark.parametrize(("round_", "second"), [(1, "first-fire"), (2, "split-fire")])
def test_decisive_action_changes_after_the_first_round(round_, second):
    battle = holding("decisive-action")
    battle.state.round = round_
    assert play(battle, "decisive-action").options("decisive-action") == ["full-stride", second]


@pytest.mark.parametrize(("apart", "more"), [(2, 2), (2.1, 0)])
def test_bloodthirst_helps_up_close(apart, more):
    usual = rolls(holding("bloodthirst", apart=apart)).hit.bonus
    assert rolls(playing("bloodthirst", apart=apart)).hit.bonus == usual + more


def test_war_lust_adds_to_boosted_speed_only():
    battle, (plain, boosted) = playing("war-lust"), LASER.chassis.speed
    assert (allowance(battle).speed, allowance(battle, boosted=True).speed) == (plain, boosted + 2)


@pytest.mark.parametrize(("phase", "more"), [("movement", 2), ("combat", 0)])
def test_great_crusade_titans_hit_harder_on_the_charge(phase, more):
    battle = playing("great-crusade-titans", [FIST], apart=1, phase=phase)
    battle.b1.order = "charge"
    assert rolls(battle, "power-fist").hit.dice == FIST.weapons[0].dice + more


def test_battle_fervour_is_for_melee_weapons():
    battle = playing("battle-fervour", [titan("reaver", ["power-fist", "laser-blaster"])], apart=1)
    assert (rolls(battle, "power-fist").hit.reroll_below, rolls(battle).hit.reroll_below) == (2, 0)


def test_wages_of_betrayal_weigh_most_on_a_seniores():
    battle = playing("wages-of-betrayal", [LASER], [LASER, replace(LASER, seniores=True), "questoris"])
    assert [command_roll(battle, each, "recover").bonus for each in ("g1", "g2", "g3", "b1")] == [
        -2,
        -3,
        2,
        0,
    ]  # a Lord Scion gives +2


def test_wails_of_the_damned_are_for_orders_only():
    battle = playing("wails-of-the-damned")
    assert (command_roll(battle, "g1").bonus, command_roll(battle, "g1", "machine-spirit").bonus) == (-2, 0)


def test_interference_stops_one_units_orders():
    battle = playing("interference", [LASER], [LASER, "warhound"])
    assert (open_orders(battle, "g1"), open_orders(battle, "g2")) == ((), orders.ORDER_DIE)


@pytest.mark.parametrize(("apart", "barred"), [(8, True), (8.1, False)])
def test_portents_of_doom(apart, barred):
    assert (not open_orders(playing("portents-of-doom", apart=apart), "g1")) == barred


@pytest.mark.parametrize(("phase", "passed"), [("strategy", True), ("combat", False)])
def test_iron_resolve_passes_a_titans_check_in_strategy(phase, passed):
    battle = holding("iron-resolve", phase=phase, copies=2)
    assert battle.do(command.check, CommandCheck(battle.b1, "order", "charge")).result == passed
    assert len(in_hand(battle)) == 2 - passed


def test_iron_resolve_steadies_a_banner_in_any_phase():
    battle = holding("iron-resolve", ["questoris"])
    battle.do(banners.steel_nerve, battle.b1)
    assert not battle.b1.shaken


def test_each_veteran_princeps_goes_to_another_titan_that_is_no_seniores():
    battle = playing("veteran-princeps", [replace(LASER, seniores=True), LASER, "warhound"], copies=2)
    play(battle, "veteran-princeps")
    assert [command_roll(next_round(battle), each).bonus for each in ("b1", "b2", "b3")] == [2, 1, 1]


def test_a_vox_blackout_ends_the_strategy_phase():
    battle = holding("vox-blackout").load(initiative=[9, 1])
    battle.g1.order, battle.b1.order = "charge", "shutdown"
    outcome = battle.play_phase("strategy")
    assert (battle.g1.order, outcome.options("order"), outcome.asked("restart")) == ("", ["pass"], [])


def test_crusading_spirit_ignores_penalties_and_re_rolls_once():
    battle = playing("crusading-spirit", phase="strategy").answer(crusading_spirit=["yes", "yes"])
    battle.b1.critical["head"] = 1
    assert command_roll(battle).bonus == 0
    check = CommandCheck(battle.b1, "order", "charge")
    assert [battle.do(command.check, check).dice("command") for _ in range(2)] == [2, 1]


def test_symbiotic_commands_pass_an_order_on():
    battle = holding("symbiotic-commands", [LASER] * 3, phase="strategy").load(command=10).answer(order_mates=("b3",))
    assert battle.do(orders.issue, battle.b1, "charge").dice("command") == 1
    assert (battle.b2.order, battle.b3.order) == ("", "charge")


def test_enduring_gods_repair_and_may_drop_the_order():
    battle = (
        holding("enduring-gods", [LASER] * 3, phase="strategy").answer(take_order=["yes"] * 2).load(command=[10, 1])
    )
    battle.b1.heat = battle.b2.heat = 1
    assert len(play(battle, "enduring-gods").of_kind("repair")) == 2
    assert (battle.b1.order, battle.b2.order, orders.orderable(battle.state, "blue")) == ("", "emergency-repairs", [])
