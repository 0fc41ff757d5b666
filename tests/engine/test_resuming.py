"""A battle is the same however it is paused, saved or answered."""

from dataclasses import fields, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderati.armoury.presets import preset
from moderati.engine.battle import Battle
from moderati.engine.codec import decode, encode
from moderati.engine.patches import patched
from moderati.engine.questions import Sighting
from moderati.engine.saves import dump_battle, load_battle
from moderati.engine.state import State
from moderati.engine.step import World
from moderati.scenarios.draw import draw
from moderati.scenarios.initial_state import new_state, plain_table
from moderati.scenarios.rulebook import RULEBOOK
from moderati.scenarios.start import opening_state
from tests.support.battles import answer_as_a_bot, between_bots, between_people, plain_state, reloaded


def drawn_state(seed, green="venator", rounds=None, **options):
    briefing = replace(draw(seed=seed), hands=None, rounds=rounds)
    return opening_state(briefing, {"blue": preset("axiom"), "green": preset(green)}, **options)


def check_resumed_battle(state, seed):
    straight = between_bots(state.clone(), seed, recording=False).run()
    battle, log = between_people(state, seed), []
    while not battle.over:
        # The log only grows, so it is set aside here, as a store does; the last save carries all of it.
        log += battle.log
        battle.log = []
        battle = answer_as_a_bot(reloaded(battle))
    battle.log = log + battle.log
    battle = reloaded(battle)
    assert battle.state == straight.state
    assert battle.events() == straight.events()


@settings(max_examples=2)
@given(seed=st.integers(0, 10**6), green=st.sampled_from(["venator", "household"]))
def test_a_short_battle_saved_and_reloaded_at_every_ask_equals_one_played_straight_through(seed, green):
    check_resumed_battle(drawn_state(seed, green, rounds=2), seed)


@pytest.mark.slow
@settings(max_examples=10)
@given(seed=st.integers(0, 10**6), green=st.sampled_from(["venator", "household"]))
def test_a_whole_battle_saved_and_reloaded_at_every_ask_equals_one_played_straight_through(seed, green):
    check_resumed_battle(drawn_state(seed, green), seed)


def replay_without_positions(played, opening):
    """Run each step of a screen battle again on a real table's state, with the answers that it recorded."""
    table = Battle(RULEBOOK, opening, World(seed=0, real_dice=True))
    for entry in played.log:
        table.begin(table.state.agenda[0], entry.answers)
        assert (table.open, table.notices) == ([], []), entry.task
    return table


def test_a_screen_battles_answers_give_the_same_tracks_and_score_on_a_table_with_no_positions():
    for seed in range(300):
        scout = between_bots(drawn_state(seed), seed, recording=False).run()
        told = " ".join(event.text for event in scout.events())
        if "collides with" not in told or not any(f"{name}: " in told for name in ("Detonation", "Meltdown")):
            continue
        played = between_bots(drawn_state(seed), seed).run()
        table = replay_without_positions(played, drawn_state(seed, on_screen=False))
        assert table.state.table.poses == {}
        assert not any(piece.shape for piece in table.state.table.terrain)
        assert (table.state.units, table.state.awards) == (played.state.units, played.state.awards)
        assert table.state.verdict == played.state.verdict
        if any("|blast|" in answer.fingerprint for entry in played.log for answer in entry.answers):
            return
    pytest.fail("no battle had a Blast, a collision and an explosion")


@pytest.mark.parametrize("seed", range(4))
def test_knights_replay_without_positions_too(seed):
    played = between_bots(drawn_state(seed, "household", rounds=3), seed).run()
    table = replay_without_positions(played, drawn_state(seed, "household", rounds=3, on_screen=False))
    assert (table.state.units, table.state.awards) == (played.state.units, played.state.awards)


def test_a_battle_runs_on_a_wide_table_with_two_seats_a_side():
    forces = {side: [preset("axiom"), preset("venator")] for side in ("blue", "green")}
    battle = between_people(new_state(plain_table(96, 48), forces, ["plain-battle"], rounds=2), 3)
    seats = set()
    while not battle.over:
        ask = battle.asks[0]
        seats.add(ask.seat)
        if (unit := battle.state.units.get(ask.unit)) and unit.side == ask.side:
            assert ask.seat == unit.seat
        answer_as_a_bot(battle)
    assert seats == {"blue-1", "blue-2", "green-1", "green-2"}
    assert max(x for x, _, _ in battle.state.table.poses.values()) > 48


def test_patches_lead_back_to_the_opening_state_and_forward_to_the_last():
    opening = plain_state(green="household", rounds=2)
    battle = between_bots(opening.clone(), 5).run()
    data = encode(opening)
    for entry in battle.log:
        data = patched(data, entry.patch)
    assert decode(data, State) == battle.state
    battle.rewind(0)
    assert battle.state == opening


def test_dice_are_not_rewound_by_undo():
    battle = between_bots(plain_state(rounds=1), 5).run()
    first = battle.events()
    battle.rewind(0)
    assert battle.run().events() != first


def test_a_clone_copies_every_field_and_shares_nothing_that_changes():
    state = between_bots(plain_state(green="household", rounds=2), 2, recording=False).run().state
    clone = state.clone()
    assert clone == state
    pairs = [(state, clone), (state.table, clone.table), *zip(state.units.values(), clone.units.values(), strict=True)]
    for original, copy in pairs:
        for field in fields(original):
            value = getattr(original, field.name)
            if isinstance(value, dict | list):
                assert value is not getattr(copy, field.name), field.name


def test_opening_a_finished_save_runs_no_rule():
    battle = between_bots(plain_state(rounds=1), 1).run()
    opened = load_battle(dump_battle(battle), replace(RULEBOOK, steps={}))
    assert (opened.state, opened.events()) == (battle.state, battle.events())


def test_an_older_save_may_hold_a_whole_number_as_a_float():
    def ask(*ranges):
        return Sighting(topic="sighting", prompt="", models=("b1",), target="g1", ranges=ranges)

    assert ask(2, 8.25).fits(ask(2.0, 8.25).fingerprint())
    assert not ask(2.05).fits(ask(25).fingerprint())
