import pytest

from moderati.armoury import muster
from moderati.errors import IllegalAnswerError
from moderati.rules.armour import CRITICAL, DEVASTATING
from tests.support.army import rolls
from tests.support.legios import ahead, attacks, legal, of_legio, wound
from tests.support.staging import duel, terrain

krytos = of_legio("krytos")


@pytest.mark.parametrize(
    ("maniple", "titans", "allowed"),
    [
        ("axiom", "warlord warlord warhound", True),
        ("myrmidon", "warlord warlord warlord", True),
        ("regia", "warlord warlord warbringer", True),
        ("precept", "warlord warbringer warbringer", True),
        ("fortis", "warlord warlord warbringer", True),
        ("fortis", "warlord warlord warlord", False),
        ("venator", "warlord warhound warhound", False),
    ],
)
def test_doom_of_worlds(maniple, titans, allowed):
    assert legal(krytos, maniple, titans) == allowed


@pytest.mark.parametrize(("enemy", "smashes"), [("warhound", 1), ("reaver", 0)])
def test_path_of_iron_smashes_a_smaller_enemy_and_goes_on(enemy, smashes):
    battle = duel(krytos("path-of-iron"), enemy, apart=2.5).answer(path_of_iron="yes", target="g1", weapon="smash")
    outcome = battle.move("b1", ahead(battle, 2))
    assert (len(attacks(outcome)), [move.speed for move in outcome.asked("move")]) == (smashes, [6, 4][: 1 + smashes])


def stamping(inches):
    battle = duel(krytos("path-of-iron"), muster.banner("questoris", 1), apart=0.5)
    battle.answer(path_of_iron="yes", target="g1", weapon="smash", move=[(), ((ahead(battle, inches),),)])
    return battle, battle.activate("b1", "movement")


def test_path_of_iron_walks_through_a_knight_that_it_can_clear():
    battle, outcome = stamping(6)
    assert (battle.pose("b1"), outcome.asked("move")[1].turns) == ((24, 10, 90), 2)
    with pytest.raises(IllegalAnswerError, match="not end on it"):
        stamping(4)


def shelling(rules):
    hut = terrain("blocking", 20, 16, 28, 18, 3, "hut")
    return duel(krytos(rules), "reaver", apart=30, pieces=[hut], effects=["destroying-terrain"])


@pytest.mark.parametrize(
    ("rules", "face", "kind"), [("world-bane", 5, "dangerous"), ("world-bane", 4, "blocking"), ("", 5, "difficult")]
)
def test_world_bane(rules, face, kind):
    battle = shelling(rules)
    battle.load(hit=6, armour=6, collapse=face).fire("laser-blaster", at="hut")
    assert battle.state.table.piece("hut").kind == kind


@pytest.mark.parametrize(("chassis", "weapon", "dice"), [("reaver", "launcher", 2), ("warlord", "launchers", 4)])
def test_earthbreaker_missiles(chassis, weapon, dice):
    battle = duel(krytos("earthbreaker-missiles", chassis), "reaver", apart=20)
    found = rolls(battle, weapon, "+earthbreaker-missiles")
    assert (found.hit.dice, found.hits.strength, "quake" in found.hits.traits) == (dice, 4, True)
    assert "quake" not in rolls(battle, weapon).hits.traits


@pytest.mark.parametrize(("how", "strength"), [("+earthbreaker-missiles", 4 + 5), ("", 4)])
def test_earthbreaker_missiles_against_terrain(how, strength):
    (armour,) = shelling("earthbreaker-missiles").load(hit=6).fire("launcher", at="hut", how=how).asked("armour")
    assert armour.spec.bonus == strength


def test_fuelled_by_rage():
    battle = duel(krytos("fuelled-by-rage", "warlord"), "reaver")
    battle.fire("annihilator", how="maximal")
    heats = [battle.b1.heat]
    for result in (DEVASTATING, CRITICAL, CRITICAL):
        battle.b1.heat = 3
        wound(battle, "legs", result)
        heats.append(battle.b1.heat)
    assert heats == [0, 3, 0, 3]
