import pytest

from tests.support.army import command_roll, kill, weapon_options
from tests.support.legios import KNIGHTS, abreast, attacks, check, of_legio
from tests.support.staging import duel

defensor = of_legio("defensor")


@pytest.mark.parametrize(("maniple", "dead", "bonus"), [("axiom", "b2", 1), ("axiom", "g1", 0), ("", "b2", 0)])
def test_indomitable_resolve(maniple, dead, bonus):
    battle = abreast([defensor(maniple=maniple), "warhound"])
    kill(battle, dead)
    assert command_roll(battle).bonus == bonus


def test_righteous_fire_fires_one_weapon_twice_for_2_heat():
    battle = duel(defensor(), "reaver")
    assert (len(attacks(battle.fire("laser-blaster", how="+righteous-fire"))), battle.b1.heat) == (2, 2)
    assert "+righteous-fire" not in weapon_options(battle, "gatling-blaster")


@pytest.mark.parametrize(
    ("round_number", "phase", "weapon"),
    [(2, "combat", "laser-blaster"), (1, "movement", "laser-blaster"), (1, "combat", "smash")],
)
def test_righteous_fire_is_for_a_weapon_in_the_first_combat_phase(round_number, phase, weapon):
    battle = duel(defensor(), "reaver", apart=1, phase=phase)
    battle.state.round = round_number
    assert "+righteous-fire" not in weapon_options(battle, weapon)


@pytest.mark.parametrize(("ally", "bonus"), [(KNIGHTS, 1), (of_legio("astorum")(), 1), (defensor(), 0)])
def test_icon_of_the_true(ally, bonus):
    battle = abreast([defensor("icon-of-the-true"), ally], gap=12)
    assert (command_roll(battle, "b2").bonus, command_roll(battle, "g1").bonus) == (bonus, 0)
    kill(battle, "b1", by="g1")
    assert command_roll(battle, "b2").bonus == 0


@pytest.mark.parametrize(
    ("mate", "gap", "passed"), [(defensor(), 8, True), (defensor(), 8.1, False), ("reaver", 1, False)]
)
def test_devotional_war_sirens(mate, gap, passed):
    assert check(abreast([defensor("devotional-war-sirens", "warlord"), mate], gap=gap), "b2", rolling=[1, 9]) == passed


@pytest.mark.parametrize(("lost", "body", "left"), [(3, 0, 1), (4, 0, 3), (4, 2, 4)])
def test_beseech_the_emperor(lost, body, left):
    battle = duel(defensor("beseech-the-emperor"), "reaver").answer(beseech_the_emperor="yes").load(restore=2)
    battle.b1.shields_lost, battle.b1.critical["body"] = lost, body
    assert (bool(battle.move("b1").asked("move")), battle.b1.shields_lost) == (lost == left, left)
