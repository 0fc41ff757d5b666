import pytest

from moderati.engine.state import Task
from tests.support.army import bare, command_roll, kill
from tests.support.legios import abreast, attacks, check, of_legio
from tests.support.staging import BODY, duel

interfector = of_legio("interfector")


def maddened(face, **options):
    battle = abreast([interfector(), "reaver"], **options).answer(creeping_madness="yes")
    return battle.load(madness=face)


def test_dark_embrace_charges_the_nearest_enemy_in_sight():
    battle = maddened(1, apart=4).answer(target="g1", weapon="smash")
    (smash,) = attacks(battle.activate("b1", "movement"))
    assert (battle.b1.order, smash["dice"]) == ("charge", 1 + 1)


def test_weapon_overload_fires_a_random_gun_harder_and_disables_it():
    battle = bare(maddened(2)).load(wrath=2, hit=6, location=BODY, armour=3)
    (shot,) = attacks(battle.activate("b1", "movement"))
    assert (battle.b1.order, shot["dice"], battle.b1.disabled) == ("first-fire", 3 + 1, (1,))
    assert battle.g1.structure_lost["body"] == 2  # 3 + Strength 10 is Devastating


@pytest.mark.parametrize(
    ("apart", "order", "left"),
    [(12, "charge", ""), (12.1, "charge", "charge"), (12, "emergency-repairs", "emergency-repairs")],
)
def test_static_scream_strips_friend_and_foe(apart, order, left):
    battle = maddened(3, apart=apart)
    battle.b2.order, battle.g1.order = "split-fire", order
    battle.activate("b1", "movement")
    assert (battle.b2.order, battle.g1.order) == ("", left)


@pytest.mark.parametrize(("face", "stands"), [(5, False), (6, True), (9, True), (10, False)])
def test_dark_fanatic(face, stands):
    battle = duel(interfector("dark-fanatic"), "reaver").load(fanatic=[face, 7])
    outcome = kill(battle, "b1", by="g1")
    assert (battle.b1.fielded, "Catastrophic Meltdown" in outcome.text) == (stands, not stands)
    assert not stands or "Silenced" in kill(battle, "b1", by="g1").text


@pytest.mark.parametrize(("corrupted", "effects", "bonus"), [(False, ("stabilisers-damaged",), 2), (True, (), -1 - 1)])
def test_hollowed_out(corrupted, effects, bonus):
    battle = duel(interfector("hollowed-out", seniores=True, corrupted=corrupted), "reaver")
    battle.b1.critical |= {"head": 3, "legs": 1}
    assert (battle.b1.critical_effects, command_roll(battle).bonus) == (effects, bonus)


def test_raving_madman_passes_one_check_and_fails_the_next():
    battle = abreast([interfector("raving-madman"), "reaver"]).answer(raving_madman=["yes", "yes"])
    assert [check(battle, "b2"), check(battle, "g1", rolling=9), check(battle, rolling=())] == [True, True, False]
    assert [check(battle, rolling=4), check(battle, rolling=3)] == [True, False]


def test_raving_madman_wins_one_roll_for_first_player_and_loses_the_next():
    battle = duel(interfector("raving-madman"), "reaver").answer(raving_madman="yes").load(initiative=[1, 9, 10, 2])
    assert [battle.run(Task("initiative")).asked("first-player")[0].side for _ in range(2)] == ["blue", "green"]


@pytest.mark.parametrize(("shields_lost", "how", "hit"), [(0, "", 4), (4, "", 3), (0, "@body", 1)])
def test_static_rounds(shields_lost, how, hit):
    battle = duel(interfector("static-rounds", "warhound"), "reaver").load(hit=[5, 6])
    battle.g1.shields_lost, battle.b1.critical["head"] = shields_lost, 2 * bool(how)
    assert battle.fire("bolter", how=how).hits == hit
