"""Stratagem points, Stratagems and Battlefield Assets."""

from dataclasses import replace

import pytest

from moderati.abilities.stratagems import hand
from moderati.abilities.stratagems.index import STRATAGEMS
from moderati.abilities.stratagems.purchase import purchase, stratagem_points
from moderati.armoury.muster import banner, titan
from moderati.armoury.traits import STRATAGEMS as LISTED
from moderati.engine.state import InPlay
from moderati.engine.units import Loss
from moderati.errors import IllegalAnswerError
from moderati.rules import orders
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.staging import Stage, duel

LASER = titan("reaver", ["laser-blaster"])


def holding(*bought, battle=None, at=(30, 4, 0)):
    """Blue has bought these, and stood any Asset `at` that pose."""
    battle = battle or duel(LASER, LASER, stratagems=True)
    battle.state.armies["blue"] = replace(battle.state.armies["blue"], points=2000)
    battle.state.armies["green"] = replace(battle.state.armies["green"], points=2000)
    battle.answer(stratagems=[bought, ()], asset=(at,)).load(initiative=[9, 1] * 3).moment("muster")
    return battle


def points(battle, blue, green, **enemy):
    armies = battle.state.armies
    armies["blue"], armies["green"] = (
        replace(armies["blue"], points=blue),
        replace(armies["green"], points=green, **enemy),
    )
    return stratagem_points(battle.state, RULEBOOK.hooks(battle.state.effects), "blue")


def test_lists_and_rules_know_the_same_stratagems():
    assert set(STRATAGEMS) >= set(LISTED)


@pytest.mark.parametrize(
    ("blue", "green", "expected"),
    [(1250, 1250, 2), (1251, 1250, 3), (1750, 1750, 3), (1751, 1751, 4), (1501, 1700, 3), (1500, 1700, 5)],
)
def test_points_follow_the_battle_rating_and_help_the_underdog(blue, green, expected):
    assert points(duel("reaver", "reaver"), blue, green) == expected


def test_lance_leaders_and_the_enemys_legio_rules_add_points():
    battle = Stage([banner("questoris", rank="seneschal"), banner("questoris", rank="high-scion")], ["reaver"])
    assert (points(battle, 1000, 1000), points(battle, 1000, 1000, legio_rules=1)) == (5, 7)


def test_a_hand_must_be_affordable_and_is_told_only_to_its_side():
    with pytest.raises(IllegalAnswerError, match="costs 6"):
        holding("sabotage", "thermal-mines", "noble-sacrifice", "blind-barrage")
    battle = duel(LASER, LASER, stratagems=True).answer(stratagems=[("sabotage",), ()])
    assert [event.audience for event in battle.moment("muster").events if "Sabotage" in event.text] == ["blue"]


def test_asset_points_buy_only_assets():
    battle = duel(LASER, LASER)
    ask = replace(purchase(battle.state, RULEBOOK.hooks(()), "blue"), budget=4, for_assets=2)
    assert not ask.fault(("sabotage", "macro-cannon-battery"))
    assert "only Battlefield Assets" in ask.fault(("sabotage", "blind-barrage"))


def test_a_side_is_asked_whatever_it_holds_until_its_points_are_shown():
    battle = holding("blind-barrage")
    assert [ask.side for ask in battle.moment("strategy_phase").asked("stratagem")] == ["blue", "green"]
    battle = holding(
        "macro-cannon-battery",
        "communications-relay",
        battle=duel(LASER, LASER, stratagems=True).answer(asset=((10, 4, 0),)),
    )
    assert [ask.side for ask in battle.moment("strategy_phase").asked("stratagem")] == ["green"]


def aimed_at_green(battle):
    return battle.answer(bombard=(battle.pose("g1")[:2],)).load(direction=1, scatter=1)


def test_artillery_falls_every_strategy_phase():
    battle = aimed_at_green(holding("artillery-bombardment")).answer(stratagem="artillery-bombardment")
    assert battle.play_phase("strategy").dice("save") == 2
    assert aimed_at_green(battle).answer(bombard_again="yes").play_phase("strategy").dice("save") == 2


def test_an_orbital_lance_strikes_once():
    battle = (
        aimed_at_green(holding("orbital-lance-strike")).answer(stratagem="orbital-lance-strike").load(hit_count=[3, 2])
    )
    assert battle.play_phase("strategy").dice("save") == 5
    assert hand.held(battle.state, "blue") == ()


def test_a_blind_barrage_spoils_shots_both_ways_for_a_round():
    battle = holding("blind-barrage").answer(stratagem="blind-barrage", blind_barrage="g1").load(hit=[3, 4, 5] * 3)
    battle.play_phase("strategy")
    assert (battle.fire("laser-blaster").hits, battle.fire("laser-blaster", "g1", "b1").hits) == (1, 1)
    battle.play_phase("strategy")
    assert battle.fire("laser-blaster").hits == 3


def green_steps(battle):
    x, y, facing = battle.pose("g1")
    return battle.move("g1", (x, y - 1, facing))


@pytest.mark.parametrize(("face", "hits", "kept"), [(2, 3, ()), (1, 0, ("thermal-mines",))])
def test_thermal_mines(face, hits, kept):
    battle = holding("thermal-mines").answer(stratagem="thermal-mines").load(thermal_mines=face, hit_count=3)
    assert (green_steps(battle).dice("armour"), hand.held(battle.state, "blue")) == (hits, kept)
    assert "thermal-mines" not in green_steps(battle).options("stratagem")


@pytest.mark.parametrize(("face", "saves"), [(4, 4), (1, 0)])
def test_a_voidbreaker_field(face, saves):
    battle = holding("voidbreaker-field").answer(stratagem="voidbreaker-field").load(voidbreaker_field=face)
    assert not battle.move("g1").asked("stratagem")
    assert green_steps(battle).dice("save") == saves


def test_sabotage_swaps_an_order_as_a_phase_opens():
    battle = holding("sabotage").answer(stratagem="sabotage").load(order_die=6)
    battle.g1.order = "charge"
    battle.play_phase("combat")
    assert battle.g1.order == "shutdown"


@pytest.mark.parametrize(("heat", "face", "result"), [(0, 4, "Magazine"), (0, 5, "Meltdown"), (5, 2, "Meltdown")])
def test_a_noble_sacrifice(heat, face, result):
    battle = holding("noble-sacrifice").answer(stratagem="noble-sacrifice").load(noble_sacrifice=face)
    battle.b1.structure_lost["head"], battle.b1.heat = 5, heat
    assert result in battle.moment("strategy_phase").of_kind("catastrophe")[0].text


def test_an_outflanking_unit_walks_on_in_round_two():
    battle = holding("outflank:b1", battle=duel("warhound", LASER, stratagems=True).answer(outflank="east"))
    battle.play_phase("movement")
    assert not battle.b1.fielded
    battle.play_phase("strategy")
    assert "b1" not in [ask.unit for ask in battle.play_phase("movement").asked("move")]
    assert battle.b1.fielded
    assert battle.pose("b1")[::2] == pytest.approx((48 - battle.depth_of("b1"), 180), abs=0.3)


def test_outflank_repeats_only_within_a_squadron():
    battle = Stage([titan("warhound", squadron="pack")] * 2 + ["warhound"], ["reaver"])
    points(battle, 2000, 2400)
    ask = purchase(battle.state, RULEBOOK.hooks(()), "blue")
    assert not ask.fault(("outflank:b1", "outflank:b2"))
    assert ask.fault(("outflank:b1", "outflank:b3"))


@pytest.mark.parametrize(
    ("bought", "vp"),
    [("cripple-the-foe", 2), ("decapitating-strike", 5), ("break-through", 1), ("a-score-to-settle", 1)],
)
def test_stratagems_that_score(bought, vp):
    battle = Stage(
        ["warhound", "warhound", "questoris"],
        [titan("warlord", seniores=True), "warhound", "warhound"],
        stratagems=True,
    )
    holding(bought, battle=battle)
    battle.stand("b1", 30, 39 - battle.depth_of("b1")).stand("b2", 36, 38.9 - battle.depth_of("b2")).stand("b3", 40, 45)
    battle.g1.status, battle.g1.losses = "destroyed", {"g1": Loss(round=1)}
    battle.g2.structure_lost["head"] = 4
    battle.score()
    assert (battle.state.vp("blue", "stratagems"), battle.state.vp("green")) == (vp, 0)


@pytest.mark.parametrize(("asset", "hits"), [("macro-cannon-battery", 1), ("apocalypse-missile-strongpoint", 1)])
def test_a_battery_fires_in_the_strategy_phase_on_fours(asset, hits):
    battle = holding(asset, at=(28, 8, 0)).answer(battery_target="g1").load(hit=[3, 4])
    assert battle.play_phase("strategy").hits == hits


def test_a_command_bastion_leaves_one_more_order_nearby():
    battle = holding("command-bastion", battle=Stage(["reaver"] * 5, ["reaver"], stratagems=True), at=(4, 9, 0))
    battle.load(command=[1, 9]).do(orders.issue, battle.b1, "charge")
    assert orders.orderable(battle.state, "blue") == [battle.b2, battle.b3]
    battle.do(orders.issue, battle.b2, "charge")
    assert orders.orderable(battle.state, "blue") == []


@pytest.mark.parametrize(("apart", "passes"), [(10, False), (30, True)])
def test_a_communications_relay_jams_enemy_checks(apart, passes):
    battle = holding("communications-relay", battle=duel(LASER, LASER, apart=apart, stratagems=True)).load(
        command=[4, 4]
    )
    assert battle.do(orders.issue, battle.g1, "charge").result == passes
    assert battle.do(orders.issue, battle.b1, "charge").result


@pytest.mark.parametrize(("moved", "lost"), [(False, 0), (True, 1)])
def test_a_void_shield_relay_helps_friends_that_stand_still(moved, lost):
    battle = holding("void-shield-relay", at=(28, 4, 0)).load(hit=[6, 1, 1], save=[2, 3])
    if moved:
        battle.move("b1", (24, 4.2, 90))
    battle.fire("laser-blaster", "g1", "b1")
    assert battle.b1.shields_lost == lost


def test_a_plasma_generator_cools_a_titan_in_place_of_its_move():
    battle = holding("plasma-generator", at=(27.5, 4, 0)).answer(plasma_generator="yes").load(plasma_generator=2)
    battle.b1.heat = 3
    assert (battle.activate("b1", "movement").asked("move"), battle.b1.heat) == ([], 1)


@pytest.mark.parametrize(("armour", "face", "stands"), [(3, 6, True), (4, 4, True), (4, 5, False)])
def test_an_asset_can_be_shot(armour, face, stands):
    battle = holding("command-bastion", at=(28, 8, 0)).load(hit=[3, 4, 1], armour=armour, asset_falls=face)
    assert battle.fire("laser-blaster", "g1", "blue-command-bastion").hits == 1
    assert bool(battle.state.table.markers) == stands


@pytest.mark.parametrize(("to", "face", "stands"), [(13, 7, False), (13, 8, True), (8, 6, False)])
def test_a_titan_may_crush_an_asset(to, face, stands):
    battle = holding("command-bastion", battle=duel(LASER, LASER, apart=30, stratagems=True), at=(24, 8, 0))
    battle.load(crush=face).move("b1", (24, to, 90), boost="locomotors")
    assert bool(battle.state.table.markers) == stands


def test_a_stratagem_comes_into_play_only_when_it_is_played():
    assert InPlay("blind-barrage") not in holding("blind-barrage").state.effects


def test_a_voidbreaker_field_is_not_offered_on_a_titan_with_no_shields():
    battle = holding("voidbreaker-field")
    battle.g1.shields_lost = 4
    assert green_steps(battle).options("stratagem") == ["pass"]


@pytest.mark.parametrize("bought", ["sabotage", "noble-sacrifice", "blind-barrage"])
def test_a_stratagem_with_nothing_to_act_on_is_not_offered(bought):
    battle = holding(bought)
    battle.b1.status = battle.g1.status = "reserve"
    assert battle.moment("strategy_phase").options("stratagem") == ["pass"]
