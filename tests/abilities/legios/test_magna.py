import pytest

from tests.support.army import command_roll, having, rolls
from tests.support.legios import KNIGHTS, MELTA, abreast, attacks, check, of_legio
from tests.support.staging import duel

magna = of_legio("magna")


@pytest.mark.parametrize(
    ("rules", "enemy", "apart", "penalty"),
    [
        ("", "reaver", 8, -1),
        ("", "reaver", 8.1, 0),
        ("", magna(), 4, 0),
        ("", KNIGHTS, 4, 0),
        ("messenger-of-death", "reaver", 15, -1),
        ("messenger-of-death", "reaver", 4, -1),
        ("messenger-of-death", "reaver", 15.1, 0),
    ],
)
def test_howls_of_the_damned_and_messenger_of_death(rules, enemy, apart, penalty):
    assert command_roll(duel(magna(rules), enemy, apart=apart), "g1").bonus == penalty


@pytest.mark.parametrize(("gap", "passed"), [(8, False), (8.1, True)])
def test_howls_of_the_damned_forbid_even_an_allys_re_roll(gap, passed):
    assert check(abreast([magna(), having("mantle-of-responsibility")], gap=gap), "b2", rolling=[1, 9]) == passed


def test_bloodthirsty_detonates_the_weapon_at_strength_9():
    battle = duel(magna("bloodthirsty"), "reaver").answer(bloodthirsty="1", target="g1", weapon="1")
    battle.b1.disabled = (1,)
    outcome = battle.activate("b1")
    assert (len(attacks(outcome)), outcome.asked("armour")[0].spec.bonus, battle.b1.disabled) == (1, 9, (1,))


@pytest.mark.parametrize(("enemy", "apart", "bonus"), [("reaver", 12, 1), ("reaver", 12.1, 0), ("warhound", 12, 0)])
def test_slayer_of_kings(enemy, apart, bonus):
    assert rolls(duel(magna("slayer-of-kings"), enemy, apart=apart)).armour.bonus == 8 + bonus


@pytest.mark.parametrize(("apart", "sides"), [(15, 10), (15.1, 6)])
def test_directed_pressure_outlet(apart, sides):
    battle = duel(magna("directed-pressure-outlet", weapons=MELTA), "reaver", apart=apart)
    assert rolls(battle, "melta-cannon").armour.sides == sides
