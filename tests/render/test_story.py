from functools import cache

import pytest

from moderati.engine.events import Event
from moderati.render import story
from moderati.render.story import passages
from tests.support.battles import between_bots, plain_state
from tests.support.staging import duel


def told(stage, outcome, verbose=False):
    return [line for passage in passages([outcome.events], [stage.state], verbose=verbose) for line in passage.lines]


def test_a_volley_is_one_line_and_verbose_is_every_event():
    stage = duel("reaver", "warhound")
    stage.load(hit=[6, 6, 6, 1, 1, 1], save=[1, 6, 6])
    outcome = stage.fire("gatling-blaster")
    assert [line.text for line in told(stage, outcome)] == [
        "Blue Reaver attacks Green Warhound, which loses 1 shield level."
    ]
    assert [line.text for line in told(stage, outcome, verbose=True)] == [event.text for event in outcome.events]


def test_collapsed_shields_are_told():
    stage = duel("reaver", "warhound")
    stage.load(hit=[6] * 6, save=[1] * 6)
    assert told(stage, stage.fire("gatling-blaster"))[0].text.endswith("which loses its shields.")


def test_a_miss_names_the_card_that_had_a_hand_in_it():
    stage = duel("reaver", "warhound", apart=16, effects=["mist"])
    stage.load(hit=[1] * 6)
    [line] = told(stage, stage.fire("gatling-blaster"))
    assert (line.text, line.rules) == ("Blue Reaver attacks Green Warhound, and misses.", ("mist",))


def test_units_with_one_order_share_a_sentence():
    texts = ("Ash is on Charge.", "Elm is on First Fire.", "Oak is on Charge.", "Yew restarts.")
    steps = [[Event(1, "strategy", text, "order", units=("b1",))] for text in texts]
    [passage] = passages(steps, [duel("reaver", "warhound").state])
    assert [line.text for line in passage.lines] == ["Ash and Oak are on Charge. Elm is on First Fire. Yew restarts."]


@cache
def events_of(seed):
    return between_bots(plain_state(), seed).run().events()


def said_in_battles():
    """Only as many are played as it takes to find something."""
    return (event for seed in range(50) for event in events_of(seed))


@pytest.mark.parametrize("outcome", ["collapsed", "disabled", "overload", "held"])
def test_the_rules_give_each_outcome_that_the_story_reads(outcome):
    assert any(event.outcome == outcome for event in said_in_battles())


@pytest.mark.parametrize("verb", story.PLURALS)
def test_the_rules_still_use_each_verb_that_units_can_share(verb):
    matches = (story.SHARED_VERB.fullmatch(event.text) for event in said_in_battles())
    assert any(found[2] == verb for found in matches if found)
