"""Where units and Assets go down, and what is guessed of the enemy's purchases."""

import pytest

from moderati.abilities.stratagems.index import STRATAGEMS
from moderati.bots.guessing import with_guesses
from moderati.bots.veteran.evaluation import VeteranEvaluator
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.engine.units import WAITING
from moderati.rules import deployment
from moderati.rules.scenario import Scenario
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.bot_staging import alone, played, token
from tests.support.staging import Stage, terrain

MISSILES, CANNON = "apocalypse-missile-strongpoint", "macro-cannon-battery"


def deployed(stage, bot):
    stage.b1.status = WAITING
    del stage.state.table.poses["b1"]
    played(stage, bot, phase="set-up", round=0)
    stage.do(deployment.bring_on, stage.b1, Scenario().placement(stage.state, stage.b1))
    return stage.pose("b1")


def with_asset(stage, card, owner, x, y):
    return token(stage, x, y, f"{owner}-{card}", "asset", owner=owner, state=card, diameter=1.6, footing="flat")


@pytest.mark.parametrize("bot", ["standard", "veteran"])
@pytest.mark.parametrize(("enemies", "hides"), [(3, True), (1, False)])
def test_a_side_that_is_outgunned_and_need_go_nowhere_deploys_out_of_sight(bot, enemies, hides):
    wall = terrain("blocking", 0, 10, 14, 12, 9)
    x, y, _ = deployed(Stage(["reaver"], ["reaver"] * enemies, effects=["blistering-sands"], pieces=[wall]), bot)
    assert (x < 12 and y < 10) == hides


def test_an_outgunned_side_with_ground_to_take_still_deploys_for_that():
    wall = terrain("blocking", 0, 10, 14, 12, 9)
    stage = token(Stage(["reaver"], ["reaver"] * 3, effects=["chokepoint"], pieces=[wall]), 24, 24)
    assert deployed(stage, "standard")[0] > 16


def test_the_veteran_puts_a_battery_where_it_can_see():
    wall = terrain("blocking", 0, 13, 40, 15, 9)
    stage = played(Stage(["reaver"], ["reaver"], pieces=[wall], phase="set-up"), "veteran")
    stage.do(STRATAGEMS[MISSILES]().play, "blue", None)
    assert stage.pose(f"blue-{MISSILES}")[0] > 40


def test_the_veterans_battery_shoots_the_enemy_in_the_open():
    wall = terrain("blocking", 0, 30, 20, 32, 9)
    stage = played(Stage(["warlord"], ["reaver", "reaver"], effects=[MISSILES], pieces=[wall]), "veteran")
    with_asset(stage.stand("g1", 10, 40).stand("g2", 38, 40), MISSILES, "blue", 24, 6)
    (attack,) = stage.moment("strategy_phase").of_kind("attack")
    assert stage.g2.name in attack.text


@pytest.mark.parametrize(("owner", "gains"), [("blue", False), ("green", True)])
def test_the_veteran_would_tread_on_the_enemys_guns_and_not_on_its_own(owner, gains):
    stage = with_asset(alone("reaver", 24, 10, effects=[CANNON]), CANNON, owner, 24, 15)
    board = LookaheadBoard(stage.battle().view("blue"), "blue", 0)
    evaluator = VeteranEvaluator(board, board.figure(stage.b1))
    short, over = (evaluator.rate(24, y, 90).other for y in (11, 16))
    assert (over - short) * (1 if gains else -1) > board.priorities().vp


def test_a_gun_is_worth_less_to_the_veteran_as_the_rounds_run_out():
    stage = with_asset(Stage(["reaver"], ["reaver"], effects=[MISSILES]), MISSILES, "green", 24, 40)
    worths = []
    for stage.state.round in (1, 4, 5):
        board = LookaheadBoard(stage.battle().view("blue"), "blue", 0)
        worths.append(board.worth(board.all_fixtures[0]))
    assert worths[0] > 3 * board.priorities().vp > worths[1] > worths[2] == 0


@pytest.mark.parametrize(("scenario", "for_vp"), [("open-engine-war", True), ("beast-nest", False)])
def test_the_enemy_is_thought_to_hold_a_scoring_stratagem_only_where_vp_count(scenario, for_vp):
    state = Stage(["reaver"], ["reaver"], effects=[scenario]).state
    state.memory["stratagems/unshown/green"] = 3
    hand = with_guesses(state.seen_by("blue"), RULEBOOK.hooks(state.effects)).secrets["green"]["stratagems"]
    assert any(STRATAGEMS[each].for_vp for each in hand) == for_vp
