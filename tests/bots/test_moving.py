from math import dist

import pytest

from moderati.armoury.muster import banner, titan
from moderati.bots.board import Board
from moderati.bots.decisions.moving import plans_for
from moderati.bots.manoeuvre.plan import Effort
from moderati.engine.proposals import Move
from tests.support.bot_staging import alone, drop_shields, facing, march, order_given, played, token
from tests.support.staging import Stage, terrain


def test_it_walks_to_an_objective_and_picks_it_up():
    stage = token(alone("warhound", 8, 6, effects=["acquisition"]), 12, 18)
    march(stage, 3)
    assert stage.state.table.markers["objective-1"].carried_by == "b1"


def test_it_turns_about_for_an_objective_behind_it():
    stage = token(alone("reaver", 24, 38, effects=["chokepoint"]), 24, 20)
    assert dist(march(stage, 5)[-1][:2], (24, 20)) < 8.1


@pytest.mark.parametrize("unit", ["warhound", "reaver", "questoris"])
@pytest.mark.parametrize("kind", ["deadly", "blocking"])
def test_it_goes_round_a_chasm_or_a_wall(unit, kind):
    barrier = terrain(kind, 0, 14, 22, 17, 9 * (kind == "blocking"))
    stage = token(alone(unit, 12, 8, effects=["seize-and-hold"], pieces=[barrier]), 14, 26)
    assert dist(march(stage, 5)[-1][:2], (14, 26)) < 8
    assert not stage.b1.losses


def test_it_crosses_the_moat_by_the_bridge():
    moat = [terrain("dangerous", x0, 12, x1, 18, rule="stronghold") for x0, x1 in ((0, 20), (28, 48))]
    stage = Stage(["warhound"], ["warhound"], effects=["stronghold"], pieces=moat, phase="movement")
    stage.world.bots["green"] = played(stage).world.bots["blue"]
    stage.stand("b1", 46, 2).stand("g1", 10, 24, 270).b1.order = "shutdown"
    stage.idle_face = 4
    assert march(stage, 5, "g1")[-1][1] < 13.6
    assert not any(stage.g1.structure_lost.values())


def test_it_keeps_back_from_the_precipice_until_the_last_round():
    chasm = terrain("deadly", 0, 0, 48, 12, style="chasm")
    table = Stage([], []).state.table
    table.zones["blue"] = type(table.zones["blue"])("the brink", (((0, 12), (48, 12), (48, 18), (0, 18)),))
    trail = march(alone("warhound", 24, 15, effects=["precipice"], pieces=[chasm], table=table), 5)
    assert all(y > 19.5 for _, y, _ in trail[:4])
    assert trail[4][1] < 19.58


def test_an_escort_leaves_the_lane_and_stays_by_the_convoy():
    stage = alone("warhound", 24, 10, effects=["convoy-assault"], rounds=7)
    token(stage, 24, 4, "convoy", "convoy", diameter=60 / 25.4, footing="solid", owner="blue")
    stage.activate("b1", "movement")
    stage.moment("movement_ends")
    assert stage.pose("convoy")[1] == pytest.approx(10)


def test_it_denies_hold_the_line():
    assert march(alone("warhound", 4, 4, effects=[("hold-the-line", "green"), "chokepoint"]), 5)[-1][1] > 28.4


def test_a_warhound_steps_round_to_the_flank():
    stage = facing("warhound", "warlord", apart=3, phase="movement")
    stage.stand("b1", 29, 7, 100).g1.this_round["movement"] = 1
    drop_shields(stage.g1)
    stage.activate("b1")
    (x, y, _), (gx, gy, _) = stage.pose("b1"), stage.pose("g1")
    assert gy - y < abs(x - gx)


@pytest.mark.parametrize(
    "unit", [titan("reaver", ["power-fist", "chainfist", "vulcan-mega-bolter"]), banner("cerastus", 3, ["lancer"])]
)
def test_a_melee_unit_charges_home(unit):
    stage = facing(unit, "warlord", apart=5)
    assert order_given(stage) == "charge"
    assert stage.activate("b1", "movement").of_kind("attack")


def test_a_warlord_with_a_target_ahead_takes_first_fire():
    assert order_given(facing("warlord", "reaver", apart=16)) == "first-fire"


def test_a_titan_far_from_its_objective_takes_full_stride():
    stage = alone(titan("reaver", ["melta-cannon", "chainfist", "vulcan-mega-bolter"]), 6, 4, effects=["conquest"])
    assert order_given(stage) == "full-stride"


def test_it_pushes_for_speed_only_when_that_reaches_the_objective():
    for distance, pushes in ((16, True), (11, False)):
        stage = token(alone("warhound", 10, 4, effects=["seize-and-hold"]), 10, 4 + distance)
        stage.state.round = 5
        assert bool(stage.activate("b1").of_kind("reactor")) == pushes


def test_a_move_that_a_rule_has_lengthened_still_stops_for_what_is_in_the_way():
    stage = token(alone("warhound", 24, 4, effects=["acquisition"]), 24, 40).stand("g1", 24, 23, 270)
    view = stage.battle().view("blue")
    ask = Move(topic="move", prompt="", side="blue", unit="b1", speed=24, turns=3, surveyor=view.surveyor)
    plans = plans_for(Board(view, "blue", 0, "b1"), ask, Effort(leeway=1000, careful=20))
    assert max(plan.speed for plan in plans) > 14
    for plan in plans:
        ask.check(plan.routes)
