import pytest

from moderati.armoury.muster import titan
from moderati.engine.units import Loss
from tests.support.staging import BODY, Stage

ROUND_BASE = 80 / 25.4


def doomed(gap=20, victim=None, bystander="warhound"):
    """g1 is one hit from death, and g2 stands `gap` inches to its side."""
    battle = Stage([titan("reaver", ["laser-blaster", "chainfist"])], [victim or "warhound", bystander])
    battle.stand("b1", 12, 10, 90).stand("g1", 12, 24, 270).stand("g2", 12 + ROUND_BASE + gap, 24, 270)
    battle.g1.shields_lost, battle.g1.critical["body"] = 3, 3
    return battle


def kill(battle, roll, how=""):
    battle.load(hit=[6, 1, 1], location=BODY, armour=6, catastrophe=roll)
    return battle.fire("laser-blaster", how=how)


@pytest.mark.parametrize(
    ("roll", "heat", "result"),
    [
        (1, 0, "Silenced"),
        (2, 0, "Laid Low"),
        (4, 0, "Laid Low"),
        (5, 0, "Wild Fire"),
        (7, 2, "Wild Fire"),
        (7, 3, "Magazine Detonation"),
        (9, 0, "Magazine Detonation"),
        (7, 4, "Catastrophic Meltdown"),
        (6, 4, "Magazine Detonation"),
    ],
)
def test_the_table_and_the_reactor_bonus(roll, heat, result):
    battle = doomed()
    battle.g1.heat = heat
    assert f"{result} (provisional table)" in kill(battle, roll).text


def test_the_kill_is_credited_with_how_it_was_made():
    battle = doomed()
    kill(battle, 1, "@body")
    assert battle.g1.loss == Loss(round=1, by="b1", targeted=True)


def test_a_silenced_titan_stays_as_blocking_terrain():
    battle = doomed()
    kill(battle, 1)
    assert [(piece.kind, piece.style) for piece in battle.state.table.terrain] == [("blocking", "wreck")]


@pytest.mark.parametrize(("roll", "gap", "hit"), [(8, 3, True), (8, 3.1, False), (10, 6, True), (10, 6.1, False)])
def test_an_explosion_reaches_by_scale(roll, gap, hit):
    assert bool(kill(doomed(gap), roll).dice("save")) == hit


def test_an_explosion_is_inside_the_shields_within_two_inches_and_credits_no_one():
    battle = doomed(2)
    battle.g2.critical["head"], battle.g2.structure_lost["head"] = 3, 4
    battle.load(location=[BODY, 1], armour=[6, 6], catastrophe=[8, 1], hit=[6, 1, 1]).fire("laser-blaster")
    assert battle.g2.loss == Loss(round=1)


@pytest.mark.parametrize(("gap", "crushed"), [(3.9, True), (4.1, False)])
def test_laid_low_staggers_then_falls_and_is_scored_where_it_stood(gap, crushed):
    battle = doomed(gap).load(stagger=1, direction=[1, 1])
    outcome = kill(battle, 2)
    assert ("falls" in outcome.text and outcome.dice("save") == 0) == crushed
    assert battle.pose("g1")[:2] == (12, 24)


def test_wild_fire_shoots_the_nearest_unit_of_either_side_on_fives():
    battle = doomed(8, titan("warhound", ["turbo-laser-destructor"])).load(direction=[271, 181])
    battle.load(hit=[6, 1, 1, 4, 5], location=BODY, armour=6, catastrophe=5)
    outcome = battle.fire("laser-blaster")
    assert (outcome.of_kind("attack")[-1].units, outcome.of_kind("attack")[-1].amount) == (("g2", "g1"), 1)


def test_unused_weapons_are_wasted_once_the_target_is_gone():
    battle = doomed().load(hit=[6, 1, 1], location=BODY, armour=6).answer(target="g1", weapon="0")
    assert len(battle.activate("b1").asked("weapon")) == 1
