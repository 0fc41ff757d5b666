"""Whole battles between two Lances, on a table so small that they must fight."""

import pytest

from moderati.abilities.army_rules import ARMY_RULES
from moderati.armoury import muster
from moderati.armoury.force import Force
from moderati.armoury.list_rules import KNIGHTLY_QUALITY
from moderati.battlefield.invariants import overlaps
from moderati.bots.registry import make_bot
from moderati.engine.battle import Battle
from moderati.engine.step import World
from moderati.engine.table import SIDES
from moderati.scenarios.initial_state import new_state, plain_table
from moderati.scenarios.rulebook import RULEBOOK

QUALITIES = [rule.id for rule in ARMY_RULES.values() if rule.slot == KNIGHTLY_QUALITY and not rule.unenforced]


def force(quality):
    units = (
        muster.banner("questoris", 5, ["warden"], "seneschal", lance="A", rules=(quality,), battle_standard=True),
        muster.banner("questoris", 3, ["gallant"], lance="A"),
        muster.banner("cerastus", 2, ["lancer"], lance="A"),
        muster.titan("warhound"),
    )
    return Force(name="Household", kind="household", units=units)


def fought(quality, bot="standard", seed=0):
    state = new_state(plain_table(36, 30, 8), dict.fromkeys(SIDES, force(quality)), ["plain-battle"], rounds=3)
    battle = Battle(RULEBOOK, state, World(seed=seed, bots={side: make_bot(bot, seed) for side in SIDES})).run()
    assert battle.state.over
    assert not overlaps(battle.state.table, battle.state.units)
    return battle


@pytest.mark.slow
@pytest.mark.parametrize("quality", ["unto-death", "coldshroud-vanguard-leader", "warmasters-chosen"])
def test_the_standard_bot_uses_an_optional_quality(quality):
    assert any(event.facts.get("chosen") == quality for event in fought(quality).events(None))


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "standard"])
@pytest.mark.parametrize("quality", QUALITIES)
def test_a_battle_with_any_quality_ends_soundly(quality, bot):
    fought(quality, bot, seed=QUALITIES.index(quality))
