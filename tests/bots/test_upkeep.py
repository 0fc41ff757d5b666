from moderati.engine.situations import Hits
from moderati.rules import orders, reactor, shields
from tests.support.bot_staging import alone, drop_shields, facing, order_given


def test_a_hot_titan_vents_before_it_raises_shields():
    stage = facing("warhound", "reaver")
    stage.b1.heat, stage.b1.shields_lost = 2, 1
    stage.load(repair=[5, 1]).activate("b1", "damage-control")
    assert (stage.b1.heat, stage.b1.shields_lost) == (1, 1)


def test_a_six_reignites_shields_while_a_four_vents():
    stage = facing("reaver", "reaver")
    stage.b1.heat = 1
    drop_shields(stage.b1)
    stage.load(repair=[6, 4, 1]).activate("b1", "damage-control")
    assert (stage.b1.heat, bool(stage.b1.shield_save)) == (0, True)


def test_a_titan_in_the_red_takes_emergency_repairs():
    stage = facing("reaver", "reaver", apart=30)
    stage.b1.heat = 5
    assert order_given(stage) == "emergency-repairs"


def test_it_never_shuts_down_in_the_last_round_and_always_tries_to_restart():
    stage = alone("warhound", 10, 10)
    stage.state.round, stage.b1.heat = 5, 4
    assert order_given(stage) != "shutdown"
    stage.b1.order, stage.b1.heat = "shutdown", 0
    stage.load(restart=6).do(orders.restart, stage.b1)
    assert stage.b1.order == ""


def saves(stage, count):
    return stage.do(shields.make_saves, stage.b1, count, Hits(source="Test", count=count, strength=5))


def test_voids_go_to_full_only_on_a_cool_reactor_under_heavy_fire():
    for heat, count, pushes in ((0, 7, True), (0, 1, False), (3, 7, False)):
        stage = facing("reaver", "reaver")
        stage.b1.heat = heat
        assert bool(saves(stage, count).asked("reactor")) == pushes


def test_it_overloads_a_last_shield_level_but_not_full_shields():
    for lost, overloads in ((3, True), (0, False)):
        stage = facing("reaver", "reaver", effects=["overloading-void-shields"])
        stage.b1.shields_lost = lost
        saves(stage, 3)
        assert stage.b1.shields_burnt_out == overloads


def test_it_transfers_power_only_when_the_reactor_is_hot():
    for heat, lost in ((3, 1), (0, 0)):
        stage = facing("reaver", "reaver", effects=["power-transfer"])
        stage.b1.heat = heat
        stage.load(reactor=2).do(reactor.push, stage.b1, "Test")
        assert stage.b1.shields_lost == lost
