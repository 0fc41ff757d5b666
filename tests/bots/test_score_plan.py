"""The veteran's plan for the final score."""

from itertools import product
from math import dist, prod

import pytest

from moderati.bots.registry import make_bot
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.bots.veteran.score_plan.contests import presence_of
from moderati.bots.veteran.score_plan.marching import Pace, marches
from moderati.bots.veteran.score_plan.nav_grid import NO_WAY, grid_for, site_at
from moderati.engine.asks import Choose, Option
from moderati.engine.table import Area
from moderati.engine.units import RESERVE
from moderati.rules import losses
from moderati.scenarios.draw import draw
from moderati.scenarios.start import new_battle
from tests.support.bot_staging import drop_shields, march, played, token
from tests.support.staging import Stage, terrain


def score_plan_of(stage):
    return LookaheadBoard(stage.battle().view("blue"), "blue", 0).score_plan


def trail_past(pieces, chassis="warhound"):
    stage = Stage([chassis], ["warhound"], pieces=pieces)
    return grid_for(stage.state.table, stage.b1).trail_to(site_at(Area("there", (((24, 40),),))))


def test_a_trail_goes_round_a_wall_and_finds_no_way_through_one_that_spans_the_table():
    straight = trail_past([]).inches(24, 8)
    assert 28 < straight < 32
    assert straight + 8 < trail_past([terrain("blocking", 10, 22, 38, 24, 9)]).inches(24, 8) < NO_WAY
    assert trail_past([terrain("blocking", 0, 22, 48, 24, 9)]).inches(24, 8) == NO_WAY


@pytest.mark.parametrize(("chassis", "slowed"), [("warhound", True), ("questoris", False)])
def test_difficult_ground_lengthens_only_a_titans_trail(chassis, slowed):
    rubble = [terrain("difficult", 0, 20, 48, 26)]
    assert (trail_past(rubble, chassis).inches(24, 8) > trail_past([], chassis).inches(24, 8) + 5) == slowed


def test_each_full_stride_gives_up_a_salvo_for_a_better_chance_of_arriving():
    ways = marches(Pace(moves=3, strides=3, obeys=0.8, speed=6, boost=2, pushes=2), 26)
    assert ways[0].chance < 0.1 < 0.6 < ways[-1].chance
    assert [way.salvos for way in ways] == sorted({way.salvos for way in ways})


def test_the_chances_at_a_site_match_a_count_of_every_case():
    comers = ((6, 0.5), (8, 0.25), (-6, 0.75), (-10, 0.125))
    cases = [
        (
            [scale for (scale, _), there in zip(comers, present, strict=True) if there],
            prod(chance if there else 1 - chance for (_, chance), there in zip(comers, present, strict=True)),
        )
        for present in product((True, False), repeat=len(comers))
    ]
    hold = presence_of(comers)
    assert hold.more == pytest.approx(sum(odds for scales, odds in cases if sum(scales) > 0))
    assert hold.less == pytest.approx(sum(odds for scales, odds in cases if sum(scales) < 0))
    assert hold.alone == pytest.approx(sum(odds for scales, odds in cases if scales and min(scales) > 0))


def test_a_unit_that_cannot_reach_the_chokepoint_has_no_stake_in_it():
    stage = token(Stage(["reaver", "reaver"], ["warhound"], effects=["chokepoint"], phase="strategy"), 24, 24)
    stage.stand("b1", 24, 16, 90).stand("b2", 3, 3, 225).stand("g1", 24, 32, 270).state.round = 5
    score_plan = score_plan_of(stage)
    assert score_plan.stake("b2") < 2 < 10 < score_plan.stake("b1")


def test_the_kill_that_completes_a_quarter_carries_the_greater_kill_value():
    def kill_value(lost):
        stage = Stage(["warlord"], ["warhound"] * 7, effects=["death-and-destruction"], phase="end")
        stage.state.round = 5
        for unit in stage.state.units_of("green")[1 : 1 + lost]:
            stage.do(losses.lose_model, unit, unit.id)
        return score_plan_of(stage).kill_value(stage.g1).dead

    assert (kill_value(0), kill_value(1)) == (0, 10)


def test_a_battered_titan_is_less_likely_to_last():
    stage = Stage(["reaver", "reaver"], ["warlord"], effects=["conquest"], phase="strategy")
    drop_shields(stage.b2)
    stage.b2.structure_lost["body"] = 4
    plans = score_plan_of(stage).plans
    assert plans["b2"].survives < plans["b1"].survives - 0.2


def test_in_a_mission_every_unit_that_can_reach_the_town_has_a_stake_by_its_scale():
    stage = Stage(["warlord", "reaver", "reaver"], ["warlord"], effects=["stronghold"], phase="strategy")
    stage.stand("b1", 10, 6, 90).stand("b2", 30, 6, 90).stand("b3", 30, 44, 90).stand("g1", 5, 44).state.round = 5
    plan = score_plan_of(stage)
    assert plan.stake("b1") > plan.stake("b2") > 10 > 1 > plan.stake("b3")


def test_the_attacker_that_can_halt_the_convoy_has_the_stake_in_it():
    stage = Stage(["reaver"], ["warhound", "warlord"], effects=["convoy-assault"], phase="strategy")
    token(stage, 24, 24, "convoy", "convoy", diameter=60 / 25.4, footing="solid", owner="blue")
    stage.stand("b1", 18, 24).stand("g1", 26, 34, 270).stand("g2", 3, 3, 270).state.round = 4
    plan = score_plan_of(stage)
    assert plan.stake("g1") > 20 > 2 > plan.stake("g2")
    assert plan.stake("b1") > 20


def test_where_every_point_counts_crippling_is_worth_half_a_kill():
    stage = Stage(["reaver"], ["reaver"], effects=["tunnel-war"])
    dead, crippled = score_plan_of(stage).kill_value(stage.g1)
    assert dead == pytest.approx(2 * crippled) == pytest.approx(40)


def test_in_a_clash_the_plan_is_for_the_markers_and_the_quarters():
    bots = dict.fromkeys(("blue", "green"), make_bot("advance"))
    battle = new_battle(draw(1, mission="clash-of-titans"), bots=bots, recording=False)
    view = battle.run(until=lambda state: state.round == 1).view("blue")
    plan = LookaheadBoard(view, "blue", 0).score_plan
    worths = [plan.worths(plan.plans[unit.id]) for unit in view.state.fielded("blue")]
    wanted = {site.name for each in worths for site, vp in each.items() if vp > 0.3}
    assert {"marker-1", "marker-2", "marker-3", "quarter 1", "quarter 4"} <= wanted


def test_a_crowd_at_a_site_is_judged_nearly_as_a_count_would():
    crowd = ((6, 0.5), (-8, 0.5), (10, 0.25), (-6, 0.25), (8, 0.75)) * 2
    assert presence_of((*crowd, (0, 0.0))).more == pytest.approx(presence_of(crowd).more, abs=0.03)


def test_the_veteran_walks_round_a_wall_to_end_the_battle_at_the_chokepoint():
    wall = terrain("blocking", 14, 14, 30, 16, 9)
    stage = played(Stage(["warhound"], ["warhound"], effects=["chokepoint"], pieces=[wall]), "veteran")
    token(stage, 24, 24).stand("b1", 24, 6, 90).stand("g1", 46, 46, 270).g1.order = "shutdown"
    x, y, _ = march(stage, 5)[-1]
    assert dist((x, y), (24, 24)) < 8


@pytest.mark.parametrize("edge", ["west", "east"])
def test_a_flanker_names_the_edge_that_is_nearer_its_prize(edge):
    stage = Stage(["reaver", "warlord"], ["warlord"], effects=["chokepoint"], phase="set-up")
    token(stage, 6 if edge == "west" else 42, 30).stand("b2", 24, 3).stand("g1", 24, 45).state.round = 0
    stage.b1.status, stage.b1.marks["outflank"] = RESERVE, 1
    del stage.state.table.poses["b1"]
    ask = Choose(topic="outflank", prompt="", side="blue", options=[Option(each, each) for each in ("west", "east")])
    assert make_bot("veteran").choose(stage.battle().view("blue"), ask) == edge
