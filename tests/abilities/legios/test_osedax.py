from tests.support.army import command_roll, in_maniple
from tests.support.legios import abreast, in_squadron, issue, of_legio, orderable
from tests.support.staging import duel

osedax = of_legio("osedax")


def test_natural_general_passes_its_order_to_one_titan():
    battle = abreast(in_maniple("axiom", osedax("natural-general"), osedax(), osedax()))
    issue(battle, "charge", rolling=5)
    assert not command_roll(battle, "b2", order="first-fire").certain
    assert [issue(battle, "charge", each).dice("command") for each in ("b2", "b3")] == [0, 1]


def test_natural_general_does_not_pass_it_to_a_squadron():
    hounds = in_squadron(osedax("", "warhound"), osedax("", "warhound"))
    battle = abreast(in_maniple("axiom", osedax("natural-general"), *hounds)).answer(order_mates=("b3",))
    issue(battle, "charge")
    assert issue(battle, "charge", "b2").dice("command") == 1


def test_lightning_assault_moves_6_inches_in_place_of_a_first_order():
    titans = [*in_maniple("axiom", osedax("osedax-lightning-assault", "warhound"), osedax()), osedax()]
    battle = abreast(titans).answer(osedax_lightning_assault=["yes", "no"])
    outcome = battle.moment("after_deployment")
    assert (len(outcome.asked("osedax-lightning-assault")), outcome.asked("move")[0].most_inches) == (2, 6)
    battle.moment("round_opens")
    assert orderable(battle) == ["b2", "b3"]


def test_plasma_channels_once_in_place_of_a_move():
    battle = duel(osedax("plasma-channels"), "reaver").answer(plasma_channels=["yes", "yes"]).load(purge=2)
    battle.b1.heat = 5
    assert (battle.move("b1").asked("move"), battle.b1.heat) == ([], 5 - 3)
    battle.b1.this_round = {}
    assert battle.move("b1").asked("move")
