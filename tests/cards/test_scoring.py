"""Scoring from the prizes that objectives declare."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

from moderati.armoury import muster
from moderati.engine.saves import load_battle
from moderati.engine.table import SIDES
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.cards import kill
from tests.support.staging import Stage

# Saved by the first release at a real table, two questions into the scoring, with what it went on to ask and award.
STORED = json.loads(gzip.decompress(Path(__file__).with_name("mid-scoring.json.gz").read_bytes()))


@pytest.mark.parametrize("stored", STORED, ids=["conquest", "seize-and-hold"])
def test_a_game_stored_in_mid_scoring_is_asked_the_rest_and_scores_the_same(stored):
    battle = load_battle(stored["save"], RULEBOOK).run()
    for prompt, answer in stored["questions"]:
        (ask,) = battle.asks
        assert ask.prompt == prompt
        battle.answer(ask.id, answer)
        battle.run()
    assert battle.over
    assert [battle.state.vp(side) for side in SIDES] == stored["vp"]


@pytest.mark.parametrize(("lost", "vp"), [(("g1.1",), 0), (("g2",), 0), (("g1",), 3)])
def test_decapitating_strike_pays_for_the_seneschals_whole_banner(lost, vp):
    plain = muster.banner("questoris")
    seneschal = replace(plain, knights=(replace(plain.knights[0], rank="seneschal"), *plain.knights[1:]))
    battle = Stage(["reaver"], [seneschal, plain], kinds={"green": "household"}, stratagems=True)
    battle.state.secrets["blue"]["stratagems"] = ("decapitating-strike",)
    for each in lost:
        kill(battle, each)
    battle.score()
    assert battle.state.vp("blue") == vp
