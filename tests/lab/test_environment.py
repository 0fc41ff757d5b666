import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from moderati.armoury.presets import preset
from moderati.errors import IllegalAnswerError
from moderati.lab.environment import env, parts
from tests.support.lab import quick_job

pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")


def test_pettingzoos_api_test():
    api_test(env(quick_job(green=preset("household-1000")), render_mode="ansi"))


def test_pettingzoos_seed_test():
    seed_test(lambda: env(quick_job()))


@pytest.mark.slow
def test_pettingzoos_tests_on_whole_battles():
    api_test(env())
    api_test(env(opponent="random"))
    seed_test(env)


def test_the_winner_is_rewarded_at_the_end():
    game, rewards = env(quick_job(rounds=2, primary="conquest"), opponent="standard"), []
    game.reset(seed=1)
    for agent in game.agent_iter():
        _, reward, over, _, _ = game.last(observe=False)
        rewards.append(reward)
        assert agent == "blue_0"
        game.step(None if over else 0)
    assert (game.battle.state.verdict.winner, rewards[-1], any(rewards[:-1])) == ("green", -1, False)


def test_a_masked_action_is_refused_and_changes_nothing():
    game = env(quick_job())
    game.reset(seed=1)
    ask = game.ask.id
    with pytest.raises(IllegalAnswerError):
        game.step(int(game.last()[0]["action_mask"].sum()))
    assert game.ask.id == ask


def test_a_sealed_choice_does_not_show_to_the_other_agent():
    seen = []
    for action in (0, 1):
        game = env(quick_job())
        game.reset(seed=1)
        while game.ask.topic != "secondary":
            game.step(0)
        assert not parts(game.observe("green_0")["observation"])["candidates"].any()
        game.step(action)
        assert game.agent_selection == "green_0"
        seen.append(game.observe("green_0")["observation"])
    assert np.array_equal(*seen)


def test_resets_without_a_seed_go_on_to_new_battles_repeatably():
    def seeds():
        game = env(quick_job())
        return [game.reset(seed=seed) or game.battle.world.seed for seed in (7, None, None)]

    assert len(set(first := seeds())) == 3
    assert seeds() == first
