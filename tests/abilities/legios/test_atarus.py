import pytest

from moderati.engine.state import Task
from tests.support.army import rolls, weapon_options
from tests.support.legios import of_legio, push
from tests.support.staging import SPIRIT, TWO_HEAT, duel, terrain

atarus = of_legio("atarus")


@pytest.mark.parametrize(
    ("maniple", "dice", "first", "asked"),
    [
        ("axiom", [3, 5, 9], "blue", 1),
        ("axiom", [3, 5, 4], "green", 1),
        ("axiom", [6, 5], "blue", 0),
        ("", [3, 5], "green", 0),
    ],
)
def test_seizing_the_initiative(maniple, dice, first, asked):
    battle = duel(atarus(maniple=maniple), "reaver").answer(seizing_the_initiative="yes").load(initiative=dice)
    outcome = battle.run(Task("initiative"))
    assert (battle.state.first_player, len(outcome.asked("seizing-the-initiative"))) == (first, asked)
    assert bool(outcome.asked("first-player")) == (dice != [3, 5, 9])
    assert not asked or not battle.load(initiative=[3, 5]).run(Task("initiative")).asked("seizing-the-initiative")


@pytest.mark.parametrize(("keeps", "order"), [("yes", "charge"), ("no", "")])
def test_headstrong(keeps, order):
    battle = duel(atarus("headstrong"), "reaver").answer(headstrong=keeps)
    battle.b1.order = "charge"
    battle.play_phase("end")
    assert (battle.play_phase("round-over").dice("command"), battle.b1.order) == (0, order)


def test_shedim_drift_veteran_has_one_weapon_in_each_combat_phase():
    battle, way = duel(atarus("shedim-drift-veteran"), "reaver"), "+shedim-drift-veteran"
    assert (rolls(battle, how=way).armour.reroll_failures, rolls(battle).armour.reroll_failures) == (True, False)
    battle.fire("laser-blaster", how=way)
    assert way not in weapon_options(battle, "gatling-blaster")


@pytest.mark.parametrize(
    ("enemy", "phase", "again"),
    [
        ("mortis", "combat", True),
        ("fureans", "combat", True),
        ("krytos", "combat", False),
        ("mortis", "movement", False),
    ],
)
def test_shedim_drift_veteran_has_every_weapon_against_old_enemies(enemy, phase, again):
    assert rolls(duel(atarus("shedim-drift-veteran"), of_legio(enemy)(), phase=phase)).armour.reroll_failures == again


def test_unconventional_thinker_moves_once_before_an_enemy_titan_acts():
    battle = duel(atarus("unconventional-thinker"), "reaver").load(sidestep=4)
    x, y, facing = battle.pose("b1")
    battle.answer(unconventional_thinker="yes", move=(((x - 4, y, facing), (x - 4, y, facing + 90)),))
    battle.activate("g1")
    assert battle.pose("b1") == (x - 4, y, facing + 90)
    assert not battle.activate("g1").asked("unconventional-thinker")


@pytest.mark.parametrize(("hit", "burnt"), [(6, True), (1, False)])
def test_infernus_missiles_leave_a_fire_that_burns_the_legs_once(hit, burnt):
    battle = duel(atarus("infernus-missiles"), "reaver").load(hit=hit, save=[6] * 3)
    assert battle.fire("launcher").dice("save") == (1 + 2) * burnt
    battle.g1.structure_lost["legs"] = 3
    battle.load(armour=6).moment("end_phase")
    assert (battle.g1.structure_lost["legs"], battle.g1.shields_lost, battle.state.table.markers) == (3 + burnt, 0, {})


def test_infernus_missiles_set_blocking_terrain_alight():
    hut = terrain("blocking", 26.2, 16, 28, 19, 3)
    battle = duel(atarus("infernus-missiles"), "reaver", pieces=[hut], effects=["destroying-terrain"])
    assert battle.load(hit=6).fire("launcher").text.count("stands") == 1
    assert battle.moment("end_phase").text.count("stands") == 1
    assert not battle.moment("end_phase").events


def test_advanced_reactor():
    battle = duel(atarus("advanced-reactor", "warlord"), "reaver")
    push(battle, TWO_HEAT)
    assert battle.b1.heat == 1
    assert push(battle, SPIRIT).of_kind("spirit")[-1].facts["result"] == "wrathful"
