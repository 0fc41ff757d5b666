import pytest

from tests.support.army import command_roll
from tests.support.legios import abreast, legal, of_legio
from tests.support.staging import duel, terrain

fortidus = of_legio("fortidus")


@pytest.mark.parametrize(("wall", "passed"), [(0, True), (12, False)])
def test_children_of_mars_steady_the_knights_that_see_them(wall, passed):
    battle = abreast(
        [fortidus(), "questoris"], gap=15, pieces=[terrain("blocking", 22, 0, 23, 20, wall)] if wall else []
    )
    roll = command_roll(battle, "b2", "casualties")
    assert (roll.reroll_failures, command_roll(battle, "b2").reroll_failures) == (passed, False)


@pytest.mark.parametrize(
    ("titans", "allowed"),
    [
        ("warlord warhound warhound", True),
        ("reaver warbringer warhound", True),
        ("warlord warlord warhound", False),
        ("warmaster warhound warhound", False),
    ],
)
def test_lost_sons(titans, allowed):
    assert legal(fortidus, "venator", titans) == allowed


@pytest.mark.parametrize(("enemy", "hit"), [("reaver", 2), ("warhound", 1)])
def test_broken_by_treachery_rolls_every_die_again_once_a_round(enemy, hit):
    battle = duel(fortidus("broken-by-treachery"), enemy).answer(broken_by_treachery="yes")
    assert battle.load(hit=[6, 1, 1, 1, 4, 4]).fire("laser-blaster").hits == hit
    assert not battle.fire("gatling-blaster").asked("broken-by-treachery")


@pytest.mark.parametrize(
    ("level", "effects"), [(1, ()), (2, ("miu-feedback",)), (3, ("miu-feedback", "moderati-wounded"))]
)
def test_immortal_of_mars(level, effects):
    battle = duel(fortidus("immortal-of-mars"), "reaver")
    battle.b1.critical["head"] = level
    assert battle.b1.critical_effects == effects
