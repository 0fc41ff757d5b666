"""Whole battles in which each Titan has all that its Legio offers, whether or not a list could."""

from dataclasses import replace

import pytest

from moderati.abilities.legios.index import LEGIOS
from moderati.armoury import muster
from moderati.armoury.force import Force
from moderati.battlefield.invariants import overlaps
from moderati.bots.random_bot import RandomBot
from moderati.bots.standard import StandardBot
from moderati.engine.battle import Battle
from moderati.engine.step import World
from moderati.scenarios.initial_state import new_state, plain_table
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.army import in_maniple
from tests.support.battles import answer_as_a_bot
from tests.support.legios import FIST

pytestmark = pytest.mark.slow

TITANS = (("warlord", None), ("reaver", FIST), ("reaver", None), ("warhound", ("inferno-gun", "vulcan-mega-bolter")))


def overloaded(legio, **table):
    rules = tuple(rule.id for rule in LEGIOS[legio].rules if rule.category != "stratagem")
    titans = in_maniple("axiom", *[muster.titan(*each, legio=legio, rules=rules) for each in TITANS])
    force = Force(name=legio, units=(*titans, muster.banner("questoris")))
    plain = replace(force, units=(*[muster.titan(*each) for each in TITANS], force.units[-1]))
    return new_state(plain_table(36, 36, **table), {"blue": force, "green": plain}, ["plain-battle"], stratagems=False)


@pytest.mark.parametrize("bot", [RandomBot, StandardBot])
@pytest.mark.parametrize("legio", LEGIOS)
def test_bots_play_to_the_end_and_the_rules_have_a_part(legio, bot):
    battle = Battle(RULEBOOK, overloaded(legio), World(seed=1, bots={"blue": bot(1), "green": StandardBot(1)})).run()
    named = {rule for entry in battle.log for event in entry.events for rule in event.abilities}
    assert battle.state.verdict
    assert not overlaps(battle.state.table, battle.state.units)
    assert named & {rule.id for rule in LEGIOS[legio].rules}


@pytest.mark.parametrize("legio", LEGIOS)
def test_a_real_table_plays_to_the_end(legio):
    bots = dict.fromkeys(("blue", "green"), RandomBot(2))
    battle = Battle(RULEBOOK, overloaded(legio, on_screen=False), World(seed=2, bots=bots)).run()
    while battle.asks:
        answer_as_a_bot(battle)
    assert battle.state.verdict
