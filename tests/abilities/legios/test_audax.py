import pytest

from moderati.engine.state import Task
from moderati.rules import groups
from tests.support.army import command_roll, rolls
from tests.support.legios import abreast, of_legio
from tests.support.staging import Stage, duel, terrain

audax = of_legio("audax")


@pytest.mark.parametrize(
    ("rules", "chassis", "round_number", "penalty"),
    [
        ("", "warhound", 1, -2),
        ("", "warhound", 2, -1),
        ("", "reaver", 1, -1),
        ("master-of-ambush", "warhound", 1, -2),
        ("master-of-ambush", "warhound", 2, -2),
        ("master-of-ambush", "warhound", 3, -1),
    ],
)
def test_stalk_unseen_and_master_of_ambush(rules, chassis, round_number, penalty):
    battle = duel("reaver", audax(rules, chassis), pieces=[terrain("blocking", 10, 14.5, 40, 15, 1.2)])
    battle.state.round = round_number
    assert rolls(battle).hit.bonus == penalty


def test_stalk_unseen_needs_cover():
    assert rolls(duel("reaver", audax("", "warhound"))).hit.bonus == 0


def test_wolves_among_prey_form_squadrons_of_five_across_maniples_and_classes():
    pack = [audax("", "warhound", maniple="lupercal")] * 2 + [audax("", "dire-wolf")] + [audax("", "warhound")] * 3
    battle = Stage(pack, ["reaver"]).answer(squadron=["b1+b2+b3", "b1+b2+b3+b4", "b1+b2+b3+b4+b5"])
    assert len(battle.run(Task("squadrons", side="blue")).asked("squadron")) == 3
    assert len(groups.mates(battle.state, battle.b1)) == 4


@pytest.mark.parametrize(("critical", "again"), [("body", True), ("legs", False)])
def test_cull_the_weak(critical, again):
    battle = duel(audax("audax-cull-the-weak"), "reaver")
    battle.g1.critical[critical] = 1
    assert rolls(battle, on="body").armour.reroll_failures == again


@pytest.mark.parametrize(("mate", "gap", "below"), [(audax(), 3, 2), (audax(), 3.1, 0), ("reaver", 1, 0)])
def test_pack_alpha(mate, gap, below):
    assert command_roll(abreast([audax("pack-alpha"), mate], gap=gap), "b2").reroll_below == below


def test_the_legios_ursus_claw_is_stronger():
    battle = duel(audax("audax-ursus-claw", "warhound", ["ursus-claw", "vulcan-mega-bolter"]), "reaver")
    assert rolls(battle, "ursus-claw").hits.strength == 4


def test_reinforced_plating():
    battle = duel(audax("reinforced-plating", "warhound"), "reaver")
    assert (rolls(battle, by="g1", at="b1").armour.bonus, rolls(battle, "bolter").armour.bonus) == (8 - 1, 4)
