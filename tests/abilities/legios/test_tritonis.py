import pytest

from moderati.engine.state import Task
from moderati.rules.armour import CRITICAL, DEVASTATING
from tests.support.army import command_roll, kill
from tests.support.legios import abreast, attacks, legal, of_legio, orderable, wound
from tests.support.staging import Stage, duel

tritonis = of_legio("tritonis")


@pytest.mark.parametrize(("dead", "bonus"), [("", 0), ("b2", 0), ("g2", 1), ("g2 g3 g4 g5", 3)])
def test_revel_in_slaughter(dead, bonus):
    battle = Stage([tritonis(), "reaver"], ["warhound"] * 5)
    for each in dead.split():
        kill(battle, each, by="g1")
    assert command_roll(battle).bonus == bonus


@pytest.mark.parametrize(
    ("titans", "allowed"), [("warlord warhound warhound", True), ("reaver warlord warhound", False)]
)
def test_tide_of_iron(titans, allowed):
    assert legal(tritonis, "venator", titans) == allowed


@pytest.mark.parametrize(("result", "made"), [(CRITICAL, 1), (DEVASTATING, 0)])
def test_lust_for_vengeance(result, made):
    battle = duel(tritonis("lust-for-vengeance"), "reaver").answer(lust_for_vengeance="yes", target="g1", weapon="1")
    assert len(attacks(wound(battle, "legs", result))) == made
    assert not wound(battle, "body", result).asked("lust-for-vengeance")


@pytest.mark.parametrize(("again", "winner", "waiting"), [("yes", "blue", ["b2"]), ("no", "green", ["b1", "b2"])])
def test_tactical_genius(again, winner, waiting):
    battle = abreast([tritonis("tritonis-tactical-genius"), tritonis()]).answer(tritonis_tactical_genius=again)
    outcome = battle.load(initiative=[2, 5, 9]).run(Task("initiative"))
    assert (outcome.asked("first-player")[0].side, orderable(battle)) == (winner, waiting)


@pytest.mark.parametrize(("weapon", "lost", "hit"), [("launcher", 0, 3), ("launcher", 4, 2), ("laser-blaster", 0, 2)])
def test_radiative_warheads(weapon, lost, hit):
    battle = duel(tritonis("radiative-warheads"), "reaver").load(hit=[5, 6])
    battle.g1.shields_lost = lost
    assert battle.fire(weapon).hits == hit
