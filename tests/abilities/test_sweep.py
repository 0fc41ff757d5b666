"""A sample of scripts/army_sweep.py, and the same lists at a table."""

import pytest
from markupsafe import escape

from moderati.abilities.descriptions import GROUPS
from moderati.rosters.writing import force_to_dict
from moderati.scenarios.code import to_code
from scripts.army_sweep import lineup, play
from tests.support.serving import ApiGame, client  # noqa: F401


def sample(every):
    """A battle for each Legio and House. Most are left to the slow tests."""
    return [pytest.param(number, marks=[pytest.mark.slow] * bool(number % every)) for number in range(len(GROUPS))]


@pytest.mark.parametrize("number", sample(every=5))
def test_bots_play_dealt_lists_to_the_end(number):
    outcome = play(number)
    assert not outcome.fault
    assert outcome.took_effect


@pytest.mark.parametrize("number", sample(every=31))
def test_dealt_lists_reach_their_score_at_a_table(client, number):  # noqa: F811
    briefing, forces = lineup(number)
    lists = {side: force_to_dict(force) for side, force in forces.items()}
    game = ApiGame.create(client, "table", seed=number, code=to_code(briefing), rounds=2, forces=lists)
    for round_ in (1, 2):
        view = game.play(until=lambda view, round_=round_: (view["round"], view["phase"]) == (round_, "combat"))
        assert all(escape(view["units"][0]["name"]) in game.page(side) for side in forces)
    assert game.play()["over"]
