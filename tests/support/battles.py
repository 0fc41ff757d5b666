"""Whole battles for tests: between bots, or with a bot's answers handed in as a person's."""

import json

from moderati.armoury.presets import preset
from moderati.bots.random_bot import RandomBot
from moderati.engine.asks import Decision
from moderati.engine.battle import Battle
from moderati.engine.codec import encode
from moderati.engine.saves import dump_battle, load_battle
from moderati.engine.step import World
from moderati.scenarios.initial_state import new_state, plain_table
from moderati.scenarios.rulebook import RULEBOOK


def plain_state(blue="axiom", green="venator", **options):
    """Two presets on a bare table with no cards."""
    table = plain_table(on_screen=options.pop("on_screen", True))
    return new_state(table, {"blue": preset(blue), "green": preset(green)}, ["plain-battle"], **options)


def between_bots(state, seed, **options):
    bots = {seat: RandomBot(seed) for army in state.armies.values() for seat in army.seats}
    return Battle(RULEBOOK, state, World(seed=seed, bots=bots), **options)


def between_people(state, seed, **world):
    return Battle(RULEBOOK, state, World(seed=seed, **world)).run()


def answer_as_a_bot(battle, ask=None):
    """Answer an open ask through its JSON form, as the random bot of this seed would, and play on."""
    ask = ask or battle.asks[0]
    if isinstance(ask, Decision):
        answer = RandomBot(battle.world.seed).choose(battle.view(ask.side), ask)
    else:
        answer = None if ask.kind == "roll" else ask.usual()
    battle.answer(ask.id, json.loads(json.dumps(encode(answer))))
    return battle.run()


def reloaded(battle):
    return load_battle(json.loads(json.dumps(dump_battle(battle))), RULEBOOK)
