"""Battles that the first release left in the middle of a step ask what they asked then, and play on to a score."""

import gzip
import json
from pathlib import Path

import pytest

from moderati.bots.random_bot import RandomBot
from moderati.engine.saves import load_battle
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.battles import answer_as_a_bot

SAMPLES = json.loads(gzip.decompress(Path(__file__).with_name("mid-step-1.json.gz").read_bytes()))
"""By where each was left: the save, and the id, fingerprint and options of each open ask."""


@pytest.mark.parametrize("name", SAMPLES)
def test_it_asks_the_same_and_plays_on(name):
    battle = load_battle(SAMPLES[name]["save"], RULEBOOK).run()
    asks = [[ask.id, ask.fingerprint(), [each.id for each in getattr(ask, "options", ())]] for ask in battle.asks]
    assert (asks, battle.notices) == (SAMPLES[name]["asks"], [])
    answer_as_a_bot(battle)
    battle.world.real_dice, battle.world.bots = False, {side: RandomBot(1) for side in ("blue", "green")}
    while battle.asks:
        answer_as_a_bot(battle)
    assert battle.state.verdict
