"""The veteran's reckoning of a Combat phase, and the moves that it picks by that."""

import pytest

from moderati.bots.board import Board
from moderati.bots.registry import make_bot
from moderati.bots.veteran import played_moves, rollouts
from moderati.bots.veteran.firefight import Blow, Firefight, Mark
from moderati.engine.state import Task
from moderati.engine.view import View
from moderati.rules import activation
from tests.support.bot_staging import drop_shields, facing, played
from tests.support.staging import Stage, terrain

GATLING, VOLCANO = Blow(strips=(1.5, 1.5), harm=0.02), Blow(strips=(0.4, 0.4), harm=0.2)
SHIELDED = Mark(levels=(0, 0, 1), each_level=0.05, hull=1)


def worth(stage):
    board = Board(stage.battle().view("blue"), "blue", 0)
    return Firefight(board).worth(board)


def test_a_heavy_gun_does_harm_only_as_far_as_the_shields_are_down_before_it():
    assert SHIELDED.after([VOLCANO]).harm == 0
    assert SHIELDED.after([GATLING, VOLCANO]).harm == pytest.approx(0.2 * 0.442, abs=0.001)
    assert SHIELDED.after([GATLING, VOLCANO]).loss > 1.5 * SHIELDED.after([VOLCANO, GATLING]).loss
    assert sum(SHIELDED.after([GATLING, VOLCANO], fired=0.5).levels) == pytest.approx(1)


def test_a_duel_of_twins_is_even_and_one_whose_back_is_turned_loses_it():
    stage = facing("reaver", "reaver", phase="movement")
    assert worth(stage) == pytest.approx(0, abs=1)
    stage.stand("g1", *stage.pose("g1")[:2], 90)
    assert worth(stage) > 10


def test_a_unit_on_full_stride_fires_nothing_and_one_on_first_fire_has_a_shot_more():
    worths = []
    for order in ("full-stride", "", "first-fire"):
        stage = facing("reaver", "reaver", phase="movement")
        stage.b1.order = order
        worths.append(worth(stage))
    assert worths[0] + 5 < worths[1] < worths[2] - 5


def test_between_two_wrecks_the_first_player_has_the_better_of_it():
    stage = facing("warlord", "warlord", phase="movement")
    for titan in (stage.b1, stage.g1):
        drop_shields(titan)
        titan.structure_lost["body"] = 5
    stage.state.first_player = "blue"
    first = worth(stage)
    stage.state.first_player = "green"
    assert first > worth(stage) + 5


def skirmish():
    """Blue's Warhound moves first, and the other three reply."""
    tower = terrain("blocking", 20, 22, 26, 26, 9)
    stage = Stage(["warhound", "reaver"], ["reaver", "warhound"], phase="movement", pieces=[tower])
    stage.stand("b1", 18, 12, 90).stand("b2", 30, 10, 90).stand("g1", 18, 34, 270).stand("g2", 32, 34, 270)
    stage.state.round, stage.state.agenda = 2, [Task("activation", side="green"), Task("phase", detail="combat")]
    drop_shields(stage.b1)
    return stage


def test_a_rollout_of_a_move_has_everyone_reply_and_no_one_hurt():
    stage = skirmish()
    stage.b1.this_round["movement"], stage.g1.order = 1, "first-fire"
    later = rollouts.after_move_to(stage.battle().view("blue"), "b1", (14, 19, 90))
    assert later.table.poses["b1"] == (14, 19, 90)
    assert all("movement" in unit.this_round for unit in later.units.values())
    assert later.table.poses["g2"] != stage.pose("g2")
    assert (later.units["b1"].structure_lost, later.units["b2"].shields_lost) == (stage.b1.structure_lost, 0)


def test_playing_its_moves_out_wins_it_a_better_firefight_than_their_ratings_alone(monkeypatch):
    def outcome():
        stage = played(skirmish(), "veteran")
        stage.world.bots["green"] = make_bot("standard")
        stage.do(activation.activate, stage.b1)
        board = Board(stage.battle().view("blue"), "blue", 0)
        later = rollouts.after_move_to(board.view, "b1", stage.pose("b1"))
        later.phase = "combat"
        return Firefight(board).worth(Board(View(board.view.rulebook, later, "blue"), "blue", 0))

    with_rollouts = outcome()
    monkeypatch.setattr(played_moves, "_TRUST", 0)
    assert with_rollouts > outcome() + 5
