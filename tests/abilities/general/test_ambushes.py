"""Titans that deploy last, in hiding."""

from dataclasses import replace

import pytest

from moderati.engine.units import WAITING
from moderati.errors import IllegalAnswerError
from moderati.rules import deployment
from tests.support.staging import Stage, entry, terrain

WALL = terrain("blocking", 14, 28, 34, 29, height=12)
HOUND = replace(entry("warhound"), maniple="canis")


def held_back(*blue, **options):
    """Green's Reaver has deployed behind the wall, at the middle of its edge."""
    battle = Stage(blue, ["reaver"], pieces=[WALL], **options).stand("g1", 24, 40)
    for unit in battle.state.units_of("blue"):
        unit.status = WAITING
    return battle


def at(x, y):
    return lambda _: ((x, y, 90),)


@pytest.mark.parametrize(("x", "y"), [(24, 24), (4, 4)], ids=["hidden", "at home"])
def test_a_stalker_deploys_last(x, y):
    battle = held_back("dire-wolf")
    battle.moment("deploy")
    assert not deployment.undeployed(battle.state, "blue")
    battle.answer(deploy=at(x, y)).moment("after_deployment")
    assert (battle.b1.fielded, battle.pose("b1")[:2]) == (True, (x, y))


@pytest.mark.parametrize(("x", "y", "fault"), [(4, 34, "half hidden"), (24, 33, 'at least 8"')])
def test_a_stalker_must_hide_and_keep_its_distance(x, y, fault):
    battle = held_back("dire-wolf")
    battle.moment("deploy")
    with pytest.raises(IllegalAnswerError, match=fault):
        battle.answer(deploy=at(x, y)).moment("after_deployment")


def test_at_a_table_the_players_are_told():
    battle = held_back("dire-wolf", free_play=True)
    assert "deploys after all other units" in battle.moment("deploy").text
    assert battle.b1.status == WAITING


def test_canis_has_a_marker_for_each_titan_and_one_for_a_further_maniple():
    battle = held_back(HOUND, HOUND, HOUND, *[replace(HOUND, maniple_number=1)] * 3)
    assert len(battle.moment("deploy").asked("ambush")) == 4


def test_canis_markers_keep_clear_of_the_enemy_zone():
    with pytest.raises(IllegalAnswerError, match='more than 6"'):
        held_back(HOUND).answer(ambush=at(4, 30)).moment("deploy")


def test_canis_titans_deploy_by_a_marker_or_at_home():
    battle = held_back(HOUND, HOUND).answer(ambush=[at(24, 26), at(2, 29)])
    battle.moment("deploy")
    told = battle.answer(canis=["canis-1", "canis-2"], deploy=at(24, 23)).moment("after_deployment").text
    assert battle.pose("b1")[1] == 23
    assert "no hidden spot" in told
    assert battle.b2.fielded
    assert battle.pose("b2")[1] < 12
    assert not battle.state.table.markers
