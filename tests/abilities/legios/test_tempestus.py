import pytest

from moderati.engine.state import Task
from tests.support.army import kill, reactor_roll, rolls, weapon_options
from tests.support.legios import abreast, attacks, of_legio
from tests.support.staging import duel

tempestus = of_legio("tempestus")


FURY = "+fury-of-the-machine"


def test_fury_of_the_machine_needs_critical_damage_and_comes_once_a_round():
    battle = duel(tempestus(), "reaver")
    assert FURY not in weapon_options(battle, "laser-blaster")
    battle.b1.critical["legs"] = 1
    assert rolls(battle, how=FURY).hits.strength == 8 + 1
    battle.fire("laser-blaster", how=FURY)
    assert FURY not in weapon_options(battle, "gatling-blaster")


@pytest.mark.parametrize(
    ("weapon", "how", "offered"),
    [
        ("bolter", "", True),
        ("graviton-destructor", "", True),
        ("ursus-claw", "", False),
        ("plasma-blastgun", "maximal", False),
        ("smash", "", False),
    ],
)
def test_fury_of_the_machine_is_for_a_weapon_of_strength_4_to_9(weapon, how, offered):
    weapons = ["vulcan-mega-bolter", "graviton-destructor", "ursus-claw", "plasma-blastgun"]
    battle = duel(tempestus("", "warhound", weapons), "reaver", apart=1 if weapon == "smash" else 7)
    battle.b1.critical["legs"] = 1
    assert (f"{how} {FURY}".strip() in weapon_options(battle, weapon)) == offered


@pytest.mark.parametrize(("face", "made"), [(3, 0), (4, 1), (6, 1), (7, 3)])
def test_glory_in_death(face, made):
    battle = duel(tempestus(), "reaver").load(command=face).answer(target="g1", weapon=["0", "1", "2"])
    outcome = kill(battle, "b1", by="g1")
    assert ([ask.spec.bonus for ask in outcome.asked("hit")], battle.b1.destroyed) == ([-1] * made, True)


@pytest.mark.parametrize(("lost", "below"), [(4, 2), (3, 0)])
def test_defiant_warrior(lost, below):
    battle = duel(tempestus("defiant-warrior"), "reaver")
    battle.b1.shields_lost = lost
    assert rolls(battle).hit.reroll_below == below


@pytest.mark.parametrize(
    ("maniple", "order", "dice"), [("axiom", "charge", 0), ("axiom", "full-stride", 1), ("", "charge", 1)]
)
def test_storm_born(maniple, order, dice):
    battle = abreast([tempestus("storm-born", maniple="axiom"), tempestus(maniple=maniple)])
    battle.b2.order = order
    assert reactor_roll(battle, "b2", "locomotors").dice == dice
    kill(battle, "b1", by="g1")
    assert reactor_roll(battle, "b2", "locomotors").dice == 1


@pytest.mark.parametrize(("apart", "bonus"), [(22, 0), (22.1, -1), (35, -1)])
def test_chasmata_pattern_lasers(apart, bonus):
    assert rolls(duel(tempestus("chasmata-pattern-lasers"), "reaver", apart=apart)).hit.bonus == bonus


def test_solitary_hunter():
    hounds = [tempestus("solitary-hunter", "warhound"), tempestus("", "warhound")]
    battle = abreast(hounds, gap=6).answer(target="g1", weapon=["0", "1"])
    assert not battle.run(Task("squadrons", side="blue")).asks
    battle.b1.order = "first-fire"
    assert len(attacks(battle.activate("b1", "movement"))) == 2
