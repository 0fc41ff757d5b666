import pytest

from moderati.rules import forced_moves
from tests.support.army import command_roll, rolls
from tests.support.legios import abreast, ahead, issue, legal, of_legio
from tests.support.staging import duel

honorum = of_legio("honorum")


@pytest.mark.parametrize(
    ("maniple", "titans", "allowed"),
    [
        ("axiom", "warlord warlord reaver", True),
        ("myrmidon", "warlord reaver reaver", False),
        ("fortis", "warlord reaver reaver warbringer", True),
        ("fortis", "warlord reaver reaver warbringer warbringer", False),
        ("venator", "reaver reaver warhound", False),
    ],
)
def test_founding_tenets(maniple, titans, allowed):
    assert legal(honorum, maniple, titans) == allowed


@pytest.mark.parametrize(
    ("rules", "inches", "turned", "lost", "bonus"),
    [
        ("", 4.1, 0, 5, 1),
        ("", 4, 0, 5, 2),
        ("", 5, 0, 0, 0),
        ("", 5, 90, 5, 2 + 1),
        ("honorum-iron-resolve", 0.5, 0, 5, 1),
        ("honorum-iron-resolve", 5, 0, 5, 1),
        ("honorum-iron-resolve", 1, 90, 5, 2 + 1),
    ],
)
def test_resolute_and_unbowed_and_iron_resolve(rules, inches, turned, lost, bonus):
    battle = duel(honorum(rules), "reaver", apart=15)
    battle.move("b1", ahead(battle, inches))
    battle.stand("b1", *battle.pose("b1")[:2], 90 + turned).b1.structure_lost["body"] = lost
    assert rolls(battle, by="g1", at="b1").armour.bonus == 8 + bonus


def test_being_pushed_is_not_resolute():
    battle = duel(honorum(), "reaver", apart=15, phase="movement")
    battle.do(forced_moves.shove, battle.b1, 5, "A shove")
    battle.b1.structure_lost["body"] = 5
    assert rolls(battle, by="g1", at="b1").armour.bonus == 8 + 2


@pytest.mark.parametrize(
    ("order", "maniple", "bonus"), [("charge", "axiom", 1), ("first-fire", "axiom", 0), ("charge", "", 0)]
)
def test_basilius_throne(order, maniple, bonus):
    battle = abreast([honorum("basilius-throne", maniple="axiom", seniores=True), honorum(maniple=maniple)])
    assert (issue(battle, "charge", rolling=1).dice("command"), battle.b1.order) == (0, "charge")
    assert command_roll(battle, "b2", order=order).bonus == bonus
    assert not command_roll(battle, reason="machine-spirit").certain


def test_a_stubborn_princeps_takes_an_order_through_a_vox_blackout():
    battle = abreast([honorum("stubborn"), honorum()], stratagems=True).load(initiative=[9, 1], command=9)
    battle.state.secrets["green"]["stratagems"] = ("vox-blackout",)
    battle.state.memory["stratagems/unshown/green"] = 3
    battle.answer(stratagem=[lambda ask: ask.options[0].id] * 3, order="b1 charge")
    outcome = battle.play_phase("strategy")
    assert ({each.split()[0] for each in outcome.options("order")}, battle.b1.order) == ({"b1", "pass"}, "charge")
