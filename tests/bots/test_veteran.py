import pytest

from moderati.bots.board import Board
from moderati.bots.registry import make_bot
from moderati.bots.veteran import gunnery, rollouts
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.engine.asks import Choose, Option
from moderati.engine.state import Task
from moderati.engine.table import SIDES
from moderati.rules.guns import guns_of
from tests.support.bot_staging import drop_shields, facing, order_given, played, token
from tests.support.staging import Stage, terrain


def mid_movement():
    stage = token(facing("reaver", "warhound", apart=30, effects=["chokepoint"], phase="movement"), 24, 24)
    stage.state.round = 4
    stage.state.agenda = [Task("activation", side="green"), Task("phase", detail="damage-control")]
    stage.b1.this_round["movement"] = 1
    return stage


def test_a_rollout_shows_where_the_enemy_will_go_and_leaves_the_view_alone():
    stage = mid_movement()
    before, board = stage.state.clone(), LookaheadBoard(stage.battle().view("blue"), "blue", 0, "b1")
    assert board.forecast(board.figure(stage.g1)).y < stage.pose("g1")[1] - 3
    assert stage.state == before


def test_a_guess_at_the_enemys_secrets_is_the_same_whatever_they_are():
    guesses = []
    for hand, targets in ((("thermal-mines",), ("b1", "b2")), (("sabotage",), ("b1", "b3"))):
        stage = Stage(["warlord", "warhound", "warhound"], ["reaver"], effects=[("expedient-strike", "green")])
        stage.state.memory["stratagems/unshown/green"] = 2
        stage.state.secrets["green"] = {"stratagems": hand, "expedient-strike/targets": targets}
        guesses.append(rollouts.guess(stage.battle().view("blue")).state.secrets["green"])
    assert guesses[0] == guesses[1]
    assert guesses[0]["expedient-strike/targets"] == ("b2", "b3")
    assert sum(stage.state.tables.stratagem_costs[each] for each in guesses[0]["stratagems"]) == 2


def test_the_exact_odds_make_more_of_a_salvo_at_a_wreck_than_at_a_whole_titan():
    losses = []
    for broken in (False, True):
        stage = facing("reaver", "warhound")
        if broken:
            drop_shields(stage.g1)
            stage.g1.structure_lost["body"] = 3
        board = LookaheadBoard(stage.battle().view("blue"), "blue", 0)
        losses.append(gunnery.loss(board, stage.g1, gunnery.attacks_on(board, stage.b1, stage.g1, guns_of(stage.b1))))
    assert 0 < losses[0] < losses[1] < 1


def test_a_wounded_carrier_gets_behind_a_building():
    tower = terrain("blocking", 10, 18, 20, 21, 9)
    stage = played(Stage(["warhound", "warlord"], ["warlord"], effects=["acquisition"], pieces=[tower]), "veteran")
    stage.stand("b1", 22.5, 12, 135).stand("b2", 44, 3).stand("g1", 18, 34, 270)
    token(stage, 0, 0, carried_by="b1").state.round = 5
    stage.g1.this_round["movement"], stage.b1.structure_lost["body"] = 1, 4
    drop_shields(stage.b1)
    stage.activate("b1", "movement")
    assert stage.pose("b1")[0] < 18.5


@pytest.mark.parametrize(("round_number", "y", "shuts_down"), [(5, 40, True), (4, 40, False), (5, 6, False)])
def test_a_virulent_messenger_shuts_down_only_when_that_scores(round_number, y, shuts_down):
    stage = Stage(["warhound", "warlord"], ["warlord"], effects=["chokepoint", ("virulent-messenger", "blue")])
    played(stage.stand("b1", 6, y, 180).stand("g1", 44, 44), "veteran", round=round_number)
    stage.b2.order = "first-fire"
    stage.state.secrets["blue"]["virulent-messenger/own"] = ("b1",)
    assert (order_given(stage) == "shutdown") == shuts_down


def test_the_first_order_goes_to_the_unit_that_gains_most_by_one():
    stage = played(Stage(["reaver", "reaver"], ["warlord", "warlord"]), "veteran", phase="strategy")
    stage.stand("b1", 8, 10, 90).stand("g1", 8, 34, 270).stand("b2", 40, 20, 90).stand("g2", 40, 30, 270)
    drop_shields(stage.g2)
    stage.g2.structure_lost["body"] = 5
    stage.g1.order = stage.g2.order = "first-fire"
    order_given(stage)
    assert (stage.b1.order, bool(stage.b2.order)) == ("", True)


@pytest.mark.parametrize(("round_number", "first"), [(4, "blue"), (5, "green")])
def test_it_gives_up_the_first_shot_to_move_last_onto_the_ground_that_scores(round_number, first):
    stage = token(facing("reaver", "reaver", bot="veteran", effects=["chokepoint"], phase="strategy"), 24, 24)
    stage.state.round, stage.b1.structure_lost["body"], stage.b1.critical["body"] = round_number, 5, 2
    ask = Choose(topic="first-player", prompt="", side="blue", options=[Option(side, side) for side in SIDES])
    assert make_bot("veteran").choose(stage.battle().view("blue"), ask) == first


def test_heat_weighs_more_on_a_titan_whose_body_an_overload_would_break():
    stage = Stage(["warhound", "warlord"], ["reaver"])
    view = stage.battle().view("blue")
    veteran, standard = LookaheadBoard(view, "blue", 0), Board(view, "blue", 0)
    frail, tough = (veteran.reactor(each).risk(3) / standard.reactor(each).risk(3) for each in (stage.b1, stage.b2))
    assert frail > 1.5 * tough
