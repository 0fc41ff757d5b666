"""Standing still, wasting no order, keeping with friends, and taking risks."""

from math import dist

import pytest

from benchmarks.bot_battles import battle_of
from benchmarks.scripted_bots import SCRIPTS
from moderati.armoury.muster import titan
from moderati.bots.board import MOST_WEIGHED, Board
from moderati.bots.manoeuvre.evaluation import Evaluator
from moderati.bots.manoeuvre.siege import Siege
from moderati.bots.veteran.evaluation import VeteranEvaluator
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.engine.table import Terrain, box
from moderati.rules import losses
from tests.support.bot_staging import alone, drop_shields, facing, order_given, played, token
from tests.support.staging import Stage, terrain

SIEGE = titan("warlord", ["belicosa-volcano-cannon", "belicosa-volcano-cannon", "apocalypse-missile-launchers"])
FISTS = titan("reaver", ["power-fist", "chainfist", "vulcan-mega-bolter"])


def board_of(stage, kind=Board):
    return kind(stage.battle().view("blue"), "blue", 0)


@pytest.mark.parametrize("bot", ["standard", "veteran"])
def test_a_siege_titan_stands_on_first_fire_and_shoots_the_forge(bot):
    forge = Terrain(id="hell-forge", name="Forge", kind="blocking", height=5.5, shape=box(21, 2, 27, 8))
    stage = Stage(["warhound"], [SIEGE], effects=["hell-forge"], pieces=[forge])
    stage.stand("b1", 2, 2).stand("g1", 24, 40, 270)
    assert order_given(played(stage, bot, side="green"), "g1") == "first-fire"
    assert stage.activate("g1", "movement").of_kind("attack")[0].units[0] == "hell-forge"


def test_it_does_not_charge_a_foe_behind_a_wall():
    stage = facing(FISTS, "warlord", apart=5)
    x, y, _ = stage.pose("b1")
    stage.state.table.terrain = (terrain("blocking", x - 6, y + 3, x + 6, y + 3.5, 0.3 * 15),)
    assert order_given(stage) != "charge"


@pytest.mark.parametrize(("rubble", "strides"), [(False, True), (True, False)])
def test_it_takes_full_stride_only_with_a_clear_run(rubble, strides):
    pieces = [terrain("difficult", 0, 5, 48, 24)] * rubble
    stage = alone(FISTS, 6, 4, effects=["conquest"], pieces=pieces)
    assert (order_given(stage) == "full-stride") == strides


def test_guns_that_suit_different_targets_are_split_between_them():
    mixed = titan("reaver", ["melta-cannon", "melta-cannon", "vulcan-mega-bolter"])
    stage = played(Stage([mixed], ["warlord", "warhound"]))
    stage.stand("b1", 24, 10, 90).stand("g1", 19, 22, 270).stand("g2", 29, 22, 270).b1.order = "split-fire"
    drop_shields(stage.g1)
    stage.idle_face = 1
    shots = {event.facts["weapon"]: event.units[0] for event in stage.activate("b1").of_kind("attack")}
    assert shots == {"reaver/melta-cannon": "g1", "reaver/vulcan-mega-bolter": "g2"}


@pytest.mark.parametrize("bot", ["standard", "veteran"])
@pytest.mark.parametrize("squadron", ["", "pack"])
def test_a_warhound_under_fire_joins_its_squadron_mate_to_merge_shields(bot, squadron):
    stage = played(Stage(["warhound", "warhound"], ["reaver", "reaver"], phase="movement"), bot, round=5)
    stage.stand("b1", 16, 12, 90).stand("b2", 22, 16, 90).stand("g1", 19, 30, 270).stand("g2", 25, 30, 270)
    stage.b1.squadron = stage.b2.squadron = squadron
    stage.b1.shields_lost = 2
    for unit in (stage.b2, stage.g1, stage.g2):
        unit.this_round["movement"] = 1
    stage.activate("b1", "movement")
    gap = dist(stage.pose("b1")[:2], stage.pose("b2")[:2]) - 2 * stage.b1.chassis.base_radii[0]
    assert (gap <= 0.1) == bool(squadron)


def in_and_out_of_the_lane(evaluator):
    return [evaluator.rate(x, 20, 90).other for x in (24, 32)]


def test_it_screens_a_crippled_friend_that_carries_a_token():
    stage = Stage(["warhound", "warhound"], ["warlord"], effects=["acquisition"], phase="movement")
    token(stage, 0, 0, carried_by="b2").stand("b1", 28, 16, 90).stand("b2", 24, 14, 270).stand("g1", 24, 34, 270)
    stage.state.round = 5
    stage.b2.this_round["movement"] = stage.g1.this_round["movement"] = 1
    drop_shields(stage.b2)
    board = board_of(stage)
    between, aside = in_and_out_of_the_lane(Evaluator(board, board.figure(stage.b1)))
    assert between > aside + 10


def test_the_veteran_keeps_out_of_its_warlords_line_of_fire():
    stage = Stage(["warhound", "warlord"], ["warhound"], phase="movement")
    stage.stand("b1", 28, 16, 90).stand("b2", 24, 8, 90).stand("g1", 24, 30, 90).state.round = 5
    stage.b2.this_round["movement"] = stage.g1.this_round["movement"] = 1
    board = board_of(stage, LookaheadBoard)
    between, aside = in_and_out_of_the_lane(VeteranEvaluator(board, board.figure(stage.b1)))
    assert between < aside - 10


def test_danger_weighs_less_with_a_side_that_is_behind_and_the_more_so_late():
    def threat(fallen, round_number):
        stage = Stage(["reaver", "reaver"], ["reaver", "reaver"], phase="movement")
        stage.stand("b1", 24, 10, 90).stand("g1", 24, 24, 270).state.round = round_number
        stage.g2.order = "shutdown"
        stage.do(losses.lose_model, stage.state.units[fallen], fallen)
        board = board_of(stage)
        evaluator = Evaluator(board, board.figure(stage.b1))
        return evaluator.standing.threat / evaluator.worth

    assert threat("b2", 5) < threat("b2", 1) < threat("g2", 1) < threat("g2", 5)


def test_in_a_large_battle_a_move_is_weighed_against_the_nearest_foes_only():
    stage = Stage(["reaver"], ["warhound"] * 11, phase="movement").stand("b1", 2, 30)
    for number in range(1, 12):
        stage.stand(f"g{number}", 4 * number, 40)
    board = board_of(stage)
    foes = [foe.target.id for foe in Evaluator(board, board.figure(stage.b1)).foes]
    assert foes == [f"g{number}" for number in range(1, MOST_WEIGHED + 1)]


@pytest.mark.parametrize("script", SCRIPTS)
def test_each_scripted_challenger_plays_legally(script):
    battle = battle_of("convoy-assault", 1, dict.fromkeys(("blue", "green"), SCRIPTS[script]()))
    assert battle.run(until=lambda state: state.round == 2).state.round == 2


def test_a_siege_titan_makes_for_a_spot_from_which_no_friend_hides_the_forge():
    forge = Terrain(id="hell-forge", name="Forge", kind="blocking", height=5.5, shape=box(21, 2, 27, 8))
    stage = Stage(["warhound"], [SIEGE, SIEGE], effects=["hell-forge"], pieces=[forge])
    stage.stand("b1", 2, 2).stand("g1", 24, 44, 270).stand("g2", 24, 38, 270)
    board = Board(stage.battle().view("green"), "green", 0)
    behind, ahead = (Siege(board, board.figure(unit), board.winning_part()) for unit in (stage.g1, stage.g2))
    assert ahead.best_from(24, 38).spot == (24, 38)
    assert abs(behind.best_from(24, 44).spot[0] - 24) > 1


def test_an_attacker_that_needs_two_thirds_is_behind_with_a_third_late_in_the_battle():
    def lead(round_number):
        stage = Stage(["reaver"] * 3, ["reaver"] * 3, effects=["blistering-sands"])
        stage.do(losses.lose_model, stage.b1, "b1")
        stage.state.round = round_number
        return -board_of(stage).objectives.lead

    assert lead(5) < 0 < lead(1)


def test_a_disabled_gun_drops_out_of_the_estimates_and_returns_with_its_repair():
    stage = facing("reaver", "warhound")
    drop_shields(stage.g1)

    def harm(*disabled):
        stage.b1.disabled = disabled
        board = board_of(stage)
        return board.matchup(stage.b1, stage.g1).harm(board.condition(stage.g1), 10)[0]

    assert harm(0, 1, 2) == 0 < harm(0) < harm()
