import pytest

from moderati.armoury import muster
from moderati.rules import groups
from tests.support.army import bare, command_roll, in_maniple, rolls
from tests.support.legios import abreast, attacks, exchange, legal, of_legio
from tests.support.staging import BODY, duel

venator = of_legio("venator")


def test_loyalty_above_all_ignores_a_wounded_princeps():
    battle = duel(venator(), "reaver")
    battle.b1.critical["head"] = 3
    assert battle.b1.critical_effects == ("moderati-wounded",)


@pytest.mark.parametrize(
    ("leader", "gap", "bonus"),
    [
        (venator(seniores=True), 6, 1),
        (venator(seniores=True), 6.1, 0),
        (venator(), 1, 0),
        (muster.titan("reaver", seniores=True), 1, 0),
    ],
)
def test_loyalty_above_all_near_the_seniores(leader, gap, bonus):
    assert command_roll(abreast([leader, venator()], gap=gap), "b2").bonus == bonus


@pytest.mark.parametrize(("titans", "allowed"), [("reaver reaver reaver", True), ("warlord warlord warlord", False)])
def test_mobile_force(titans, allowed):
    assert legal(venator, "myrmidon", titans) == allowed


def test_one_mind_pairs_titans_for_a_round_without_merged_shields():
    battle = abreast([*in_maniple("axiom", *[venator()] * 3), venator()], gap=0).answer(squadron="b1+b2")
    assert battle.moment("round_opens").options("squadron") == ["b1+b2", "b1+b3", "b2+b3", "none"]
    assert groups.mates(battle.state, battle.b1) == [battle.b2]
    assert not battle.load(hit=6).fire("laser-blaster", "g1", "b1").asked("merge")
    battle.play_phase("strategy")
    assert not groups.mates(battle.state, battle.b1)


@pytest.mark.parametrize(("face", "made"), [(6, 2), (5, 1)])
def test_burning_hatred_attacks_again_and_overloads(face, made):
    battle = bare(duel(venator("burning-hatred"), "reaver")).answer(burning_hatred="yes", target="g1")
    battle.load(hit=6, location=BODY, armour=face).g1.structure_lost["body"] = 3
    outcome = exchange(battle, "1", "0", by="b1", at="g1")
    assert (len(attacks(outcome)), [ask.sides for ask in outcome.asked("overload")]) == (made, [6] * (made - 1))


def test_blind_launchers_blind_both_ways_until_the_next_combat_phase():
    battle = duel(venator("blind-launchers"), "reaver").answer(blind_launchers=["yes", "yes"])
    battle.activate("b1")
    battle.play_phase("strategy")
    assert (rolls(battle).hit.bonus, rolls(battle, by="g1", at="b1").hit.bonus) == (-1, -1)
    assert not battle.play_phase("combat").asked("blind-launchers")
    assert (rolls(battle).hit.bonus, rolls(battle, by="g1", at="b1").hit.bonus) == (0, 0)
