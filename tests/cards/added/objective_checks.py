"""Run by test_adding_an_objective.py, against a copy of the package that has an extra Primary."""

from pathlib import Path

import pytest

from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.cli.main import run
from tests.support.bot_staging import alone, march


@pytest.mark.parametrize("bot", ["standard", "veteran"])
def test_a_bot_ends_the_battle_at_a_mast(bot):
    stage = alone("warhound", 20, 4, bot=bot, effects=["signal-masts"])
    stage.moment("place_tokens")
    march(stage, 5)
    stage.g1.order = ""
    stage.score()
    assert stage.state.vp("blue") == 12


def test_the_veterans_plan_knows_what_each_mast_is_worth():
    stage = alone("warhound", 20, 4, effects=["signal-masts"])
    stage.moment("place_tokens")
    plan = LookaheadBoard(stage.battle().view("blue"), "blue", 0).score_plan
    assert list(plan.worths(plan.plans["b1"]).values()) == pytest.approx([12, 12], abs=2)


def test_the_pages_commands_show_the_card(capsys):
    for line in Path("commands.txt").read_text(encoding="utf-8").splitlines():
        assert run(line.split()[1:]) == 0
        assert "Signal Masts" in capsys.readouterr().out
