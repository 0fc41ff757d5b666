import pytest

from moderati.armoury.muster import banner, titan
from tests.support.staging import BODY, ONE_HEAT, SPIRIT, Stage, duel

GUNNER = titan("reaver", ["gatling-blaster", "laser-blaster"])


def test_every_save_uses_the_number_from_before_the_attack():
    battle = duel(GUNNER, "warhound").load(hit=[6, 6, 6, 1, 1, 1], save=[2, 3, 3])
    battle.fire("gatling-blaster")
    assert (battle.g1.shields_lost, battle.g1.shield_save) == (1, 4)


def test_an_attack_that_collapses_the_shields_goes_no_further_and_the_next_finds_them_down():
    battle = duel(GUNNER, "warhound").load(hit=[6] * 9)
    assert battle.fire("gatling-blaster").dice("armour") == 0
    assert battle.g1.shields_lost == 3
    second = battle.fire("laser-blaster")
    assert (second.dice("save"), second.dice("armour")) == (0, 3)


def test_weak_hits_are_stopped_without_a_roll():
    wardens = banner("questoris", weapons=["avenger-gatling-cannon", "questoris-melee-weapon"])
    battle = duel(wardens, "warhound").load(hit=[6] * 24)
    shot = battle.fire("avenger-gatling-cannon")
    assert shot.hits
    assert (shot.dice("save"), shot.dice("armour")) == (0, 0)


@pytest.mark.parametrize(("apart", "saves"), [(2, 0), (2.1, 6)])
def test_an_attack_from_within_two_inches_is_inside_the_shields(apart, saves):
    shot = duel(GUNNER, "warhound", apart=apart).load(hit=[6] * 6).fire("gatling-blaster")
    assert (shot.dice("save"), shot.dice("armour")) == (saves, 6 - saves)


@pytest.mark.parametrize(("how", "lost"), [("", 0), ("drain", 1)])
def test_shieldbane_worsens_saves(how, lost):
    battle = duel(GUNNER, "warhound").load(hit=[6, 6, 1], save=[3, 4])
    battle.fire("laser-blaster", how=how)
    assert battle.g1.shields_lost == lost


def test_voidbreaker_adds_its_saves_once_and_only_on_a_hit():
    battle = duel(titan("reaver", ["volkite-annihilator"]), "warlord").load(hit=[6, 6, 1, 1, 1, 1], save=[6] * 4)
    assert battle.fire("volkite-annihilator").dice("save") == 4
    assert battle.fire("volkite-annihilator").dice("save") == 0


def test_bypass_allows_no_save():
    battle = duel(titan("warhound", ["natrix-shock-lance"]), "warlord", apart=5).load(hit=6)
    shot = battle.fire("natrix-shock-lance")
    assert (shot.dice("save"), shot.dice("armour")) == (0, 1)


def test_voids_to_full_pushes_the_reactor_and_rerolls_ones():
    battle = duel(GUNNER, "warhound").load(hit=[6, 6, 1], save=[1, 2, 5], reactor=ONE_HEAT)
    battle.answer(defence="voids-to-full").fire("laser-blaster")
    assert (battle.g1.shields_lost, battle.g1.heat) == (1, 1)


def test_a_spirit_woken_by_voids_to_full_allows_no_reroll_and_acts_after_the_attack():
    battle = duel(GUNNER, "warhound").load(hit=[6, 1, 1], save=[1, 6], reactor=SPIRIT, command=1)
    shot = battle.answer(defence="voids-to-full").fire("laser-blaster")
    topics = [ask.topic for ask in shot.asks]
    assert battle.g1.shields_lost == 1
    assert topics.index("save") < topics.index("spirit")


def squadron(gap):
    hounds = [titan("warhound", squadron="pack")] * 2
    battle = Stage([GUNNER], hounds).stand("b1", 24, 20, 90).stand("g1", 24, 32, 270)
    return battle.stand("g2", 24 + 80 / 25.4 + gap, 32, 270).load(hit=[6] * 9, location=BODY)


def test_a_squadron_mate_in_base_contact_may_take_the_attack_and_failures_do_not_spill():
    battle = squadron(0).answer(merge="yes", shield_bearer="g2")
    battle.fire("gatling-blaster")
    assert (battle.g1.shields_lost, battle.g2.shields_lost) == (0, 3)


def test_merging_is_asked_once_for_all_the_weapons_of_a_unit():
    battle = squadron(0).answer(target="g1", weapon=["0", "1"], merge="yes", shield_bearer=["g1", "g2"])
    volley = battle.load(save=[6] * 9).activate("b1")
    assert (len(volley.asked("merge")), len(volley.asked("shield-bearer"))) == (1, 2)


def test_shields_do_not_merge_across_a_gap_or_for_a_titan_on_shutdown():
    assert not squadron(0.5).fire("gatling-blaster").asked("merge")
    battle = squadron(0)
    battle.g1.order, battle.g1.shields_lost = "shutdown", 3
    assert battle.fire("gatling-blaster").dice("armour") == 6
