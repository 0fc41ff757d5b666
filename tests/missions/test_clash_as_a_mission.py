"""What Clash of Titans changes in the frame that it shares with the other missions."""

import pytest

from moderati.scenarios.clash.scenario import ClashOfTitans
from tests.support.staging import Stage, terrain


@pytest.mark.parametrize(("round_", "face", "over"), [(5, 1, False), (6, 1, True), (6, 2, False)])
def test_titans_fight_six_rounds_and_then_roll_for_more(round_, face, over):
    battle = Stage(["reaver"], ["reaver"], effects=[ClashOfTitans.id], rounds=ClashOfTitans.rounds)
    battle.state.round = round_
    assert battle.load(clash_length=face).do(ClashOfTitans().is_over).result == over


def test_neither_side_is_the_defender():
    assert ClashOfTitans.role("blue") == ""


@pytest.mark.parametrize(("x", "refused"), [(48.8, True), (49.2, False)])
def test_no_building_may_crowd_a_marker(x, refused):
    fault = ClashOfTitans().scenery_fault(ClashOfTitans.table(), (terrain("blocking", x, 22, x + 3, 26, 3),))
    assert ("Marker 1" in fault) == refused
