import pytest

from moderati.rules.armour import CRITICAL, DEVASTATING
from tests.support.army import command_roll, rolls
from tests.support.legios import FIST, of_legio, wound
from tests.support.staging import duel

vulpa = of_legio("vulpa")


@pytest.mark.parametrize(("apart", "bs"), [(5, 4), (5.1, 3)])
def test_honour_and_blood_spoils_the_aim_near_an_enemy_titan(apart, bs):
    assert rolls(duel(vulpa(), "reaver", apart=apart)).hit.base == bs


@pytest.mark.parametrize(("enemy", "ws"), [("reaver", 3), ("questoris", 4)])
def test_honour_and_blood_sharpens_weapon_skill(enemy, ws):
    assert rolls(duel(vulpa(), enemy, apart=1)).hit.base == ws


@pytest.mark.parametrize(
    ("weapon", "legs", "strength"),
    [("power-fist", 0, 9 + 1), ("smash", 1, 9 + 2), ("power-fist", 3, 9 + 3), ("laser-blaster", 1, 8)],
)
def test_bloodied_but_unbroken(weapon, legs, strength):
    battle = duel(vulpa("bloodied-but-unbroken", weapons=FIST), "reaver", apart=1)
    battle.b1.critical |= {"body": 1, "legs": legs}
    assert rolls(battle, weapon).hits.strength == strength


@pytest.mark.parametrize(("apart", "penalty"), [(24, -2), (24.1, 0)])
def test_razor_tongue(apart, penalty):
    battle = duel(vulpa("razor-tongue"), "reaver", apart=apart)
    battle.answer(razor_tongue="g1").moment("round_opens")
    assert (command_roll(battle, "g1").bonus, command_roll(battle).bonus) == (penalty, 0)


@pytest.mark.parametrize(("weapon", "strength"), [("power-fist", 9 + 2), ("smash", 9 + 2), ("laser-blaster", 8)])
def test_disruption_emitters(weapon, strength):
    assert rolls(duel(vulpa("disruption-emitters", weapons=FIST), "reaver", apart=1), weapon).hits.strength == strength


@pytest.mark.parametrize(
    ("boost", "speed", "turns", "dice", "bs"),
    [("none", 6, 2, 3, 3), ("locomotors", 11, 2, 2, 5), ("stabilisers", 6, 4, 2, 5)],
)
def test_shikarian_conduits(boost, speed, turns, dice, bs):
    battle = duel(vulpa("shikarian-conduits", weapons=["laser-blaster", "melta-cannon"]), "reaver")
    (move,) = battle.move("b1", boost=boost).asked("move")
    hit = rolls(battle).hit
    assert (move.speed, move.turns, hit.dice, hit.base, rolls(battle, "melta-cannon").hit.dice) == (
        speed,
        turns,
        dice,
        bs,
        1,
    )


@pytest.mark.parametrize(("result", "face", "lost"), [(DEVASTATING, 6, 1), (DEVASTATING, 5, 2), (CRITICAL, 6, 2)])
def test_ironclad(result, face, lost):
    battle = duel(vulpa("ironclad"), "reaver").load(ironclad=face)
    wound(battle, "body", result)
    assert battle.b1.structure_lost["body"] == lost
