import pytest

from moderati.rules import forced_moves
from tests.support.army import bare, rolls, weapon_options
from tests.support.legios import of_legio, repair
from tests.support.staging import BODY, duel, terrain

ignatum = of_legio("ignatum")


@pytest.mark.parametrize(
    ("enemy", "apart", "phase", "below"),
    [
        ("reaver", 12, "combat", 2),
        ("reaver", 12.1, "combat", 0),
        ("reaver", 12, "movement", 0),
        ("questoris", 8, "combat", 0),
    ],
)
def test_we_loyal_few(enemy, apart, phase, below):
    assert rolls(duel(ignatum(), enemy, apart=apart, phase=phase)).hit.reroll_below == below


@pytest.mark.parametrize("level", [0, 1])
def test_death_before_dishonour_re_rolls_misses(level):
    battle = duel(ignatum("death-before-dishonour"), "reaver", apart=14)
    battle.b1.critical["legs"] = level
    assert rolls(battle).hit.reroll_failures == bool(level)


@pytest.mark.parametrize(("phase", "may_vent"), [("damage-control", False), ("strategy", True)])
def test_death_before_dishonour_repairs_weapons_first(phase, may_vent):
    battle = duel(ignatum("death-before-dishonour"), "reaver", phase=phase)
    battle.b1.heat, battle.b1.disabled = 1, (0,)
    assert ("vent" in repair(battle, 6, 6, 6).options("repair")) == may_vent


@pytest.mark.parametrize(("moved", "lost"), [(False, 1), (True, 0)])
def test_eternal_guardian_re_rolls_one_armour_die(moved, lost):
    battle = bare(duel(ignatum("eternal-guardian"), "reaver", apart=14)).answer(eternal_guardian=["1", "1"])
    if moved:
        battle.do(forced_moves.shove, battle.b1, 1, "A shove")
    battle.load(hit=[6, 6, 6], location=BODY, armour=[1, 1, 1, 2, 2]).fire("laser-blaster")
    assert battle.g1.structure_lost["body"] == lost


@pytest.mark.parametrize(("enemy", "weapons"), [("krytos", 1), ("mortis", 2), ("tempestus", 2)])
def test_foe_slayer(enemy, weapons):
    battle = duel(ignatum("foe-slayer"), of_legio(enemy)())
    assert rolls(battle, how="+foe-slayer").armour.bonus == 8 + 1
    for weapon in ("laser-blaster", "gatling-blaster")[:weapons]:
        battle.fire(weapon, how="+foe-slayer")
    assert "+foe-slayer" not in weapon_options(battle, "launcher")


@pytest.mark.parametrize("wall", [0, 2])
def test_gravitic_sensor_array_makes_up_for_light_cover(wall):
    pieces = [terrain("blocking", 10, 14.5, 40, 15, 1.2)] if wall else []
    hit = rolls(duel(ignatum("gravitic-sensor-array"), "reaver", pieces=pieces)).hit
    assert (hit.bonus, len(hit.modifiers)) == (0, wall)


@pytest.mark.parametrize(("apart", "face", "order"), [(18, 3, ""), (18, 4, "charge"), (18.1, 1, "charge")])
def test_hear_my_fury(apart, face, order):
    battle = duel(ignatum("hear-my-fury"), "reaver", apart=apart).answer(hear_my_fury="g1").load(command=face)
    battle.g1.order = "charge"
    assert (bool(battle.move("b1").asked("move")), battle.g1.order) == (apart > 18, order)
