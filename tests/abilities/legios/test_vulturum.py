import pytest

from tests.support.army import kill, rolls
from tests.support.legios import abreast, of_legio
from tests.support.staging import duel

vulturum = of_legio("vulturum")


@pytest.mark.parametrize(
    ("dead", "round_number", "phase", "bonus"),
    [("g2", 1, "combat", 1), ("g2", 2, "combat", 0), ("g2", 1, "movement", 0), ("b2", 1, "combat", 0)],
)
def test_relentless_killers(dead, round_number, phase, bonus):
    battle = abreast([vulturum(), "reaver"], ["reaver", "reaver"], phase=phase)
    kill(battle, dead, by="g1")
    battle.state.round = round_number
    assert rolls(battle).hit.bonus == bonus


@pytest.mark.parametrize(("round_number", "x"), [(1, 10), (2, 24)])
def test_enigmatic(round_number, x):
    battle = duel(vulturum("enigmatic"), "reaver", effects=["plain-battle"])
    battle.state.round = round_number
    battle.answer(enigmatic="yes", deploy=((10, 5, 90),)).moment("round_opens")
    assert (battle.pose("b1")[0], battle.b1.fielded) == (x, True)


def test_experimental_vessel_repairs_one_weapon_in_combat():
    battle = duel(vulturum("experimental-vessel"), "reaver").answer(experimental_vessel=["weapon:1", "weapon:0"])
    battle.b1.disabled, left = (0, 1), []
    for phase in ("movement", "combat", "combat"):
        battle.activate("b1", phase)
        left.append(battle.b1.disabled)
    assert left == [(0, 1), (0,), (0,)]


@pytest.mark.parametrize(("apart", "bonus"), [(8, 1), (8.1, -1)])
def test_storm_frag_shells(apart, bonus):
    found = rolls(duel(vulturum("storm-frag-shells", "warhound"), "reaver", apart=apart), "bolter", "maximal")
    assert (found.hit.bonus, found.hits.strength) == (bonus, 4 + 2)
