import pytest

from moderati.bots.veteran import gunnery, rollouts
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.engine.state import Task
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
