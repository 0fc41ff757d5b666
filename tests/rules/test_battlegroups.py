"""Squadrons, maniple traits and Personal Traits."""

import pytest

from moderati.armoury.muster import titan
from moderati.engine.situations import Hits
from moderati.engine.state import Task
from moderati.rules import damage, orders
from tests.support.staging import BODY, Stage, duel


def pack(weapon="turbo-laser-destructor", target="reaver"):
    battle = Stage([titan("warhound", [weapon], squadron="pack")] * 2, [target])
    return battle.stand("b1", 21, 10, 90).stand("b2", 27, 10, 90).stand("g1", 24, 19, 270)


def test_warhounds_of_one_maniple_may_form_a_squadron():
    battle = Stage([titan("warhound", maniple="axiom")] * 2 + ["warhound", "reaver"], ["reaver"])
    outcome = battle.answer(squadron="b1+b2").run(Task("squadrons", side="blue"))
    assert outcome.options("squadron") == ["b1+b2", "none"]
    assert battle.b1.squadron == battle.b2.squadron != battle.b3.squadron


@pytest.mark.parametrize(("face", "order"), [(4, "charge"), (3, "")])
def test_a_squadron_shares_one_check_at_plus_one(face, order):
    battle = pack().load(command=face).answer(order_mates=("b2",))
    battle.do(orders.issue, battle.b1, "charge")
    assert (battle.b1.order, battle.b2.order) == (order, order)


@pytest.mark.parametrize(("strike", "lost"), [("g1", 2), ("apart", 0)])
def test_a_squadrons_coordinated_strike_adds_one_to_armour_rolls(strike, lost):
    battle = pack().load(hit=[6, 1] * 2, armour=[2, 2]).answer(strike=strike, target=["g1", "g1"], weapon=["0", "0"])
    battle.g1.shields_lost = 4
    battle.run(Task("activation", side="blue"))
    assert battle.g1.structure_lost["head"] == lost


def test_claws_in_a_coordinated_strike_pull_together():
    battle = pack("ursus-claw").load(hit=[6, 6], impale=5).answer(strike="g1", weapon=["0", "0"])
    assert battle.run(Task("activation", side="blue")).dice("impale") == 1
    assert battle.g1.structure_lost["legs"] == 4


def test_an_axiom_goes_on_giving_orders_after_a_failure():
    battle = Stage([titan("reaver", maniple="axiom")] * 2 + ["reaver"], ["reaver"]).load(command=1)
    battle.do(orders.issue, battle.b1, "charge")
    assert orders.orderable(battle.state, "blue") == [battle.b2]


@pytest.mark.parametrize(("order", "passes"), [("first-fire", True), ("split-fire", True), ("charge", False)])
def test_a_myrmidon_takes_firing_orders_on_a_two(order, passes):
    battle = duel(titan("reaver", maniple="myrmidon"), "reaver").load(command=2)
    battle.b1.critical["head"] = 1
    assert battle.do(orders.issue, battle.b1, order).result == passes


@pytest.mark.parametrize(("order", "attacks"), [("", 2), ("full-stride", 1)])
def test_a_venator_reaver_fires_when_a_hound_drops_the_shields(order, attacks):
    hound, reaver = (
        titan("warhound", ["vulcan-mega-bolter"], maniple="venator"),
        titan("reaver", ["laser-blaster"], maniple="venator"),
    )
    battle = Stage([hound, reaver], ["warhound"]).stand("b1", 20, 10, 90).stand("b2", 28, 10, 90).stand("g1", 24, 20)
    battle.b2.order = order
    battle.load(hit=[6] * 6).answer(target="g1")
    battle.answer(weapon=["0", "0"], target="g1")
    assert len(battle.activate("b1").of_kind("attack")) == attacks


def led_by(trait, weapons=("gatling-blaster",), **options):
    battle = duel(titan("reaver", list(weapons), seniores=True, trait=trait), "warhound", **options)
    battle.run(Task("traits"))
    return battle


def test_a_trait_is_rolled_unless_it_was_agreed():
    battle = duel(titan("reaver", seniores=True), "warhound").load(trait=6)
    battle.run(Task("traits"))
    assert battle.b1.trait == "will-of-iron"


def test_a_dominant_strategist_seizes_the_initiative_once():
    battle = led_by("dominant-strategist").answer(dominant_strategist=["yes", "yes"]).load(initiative=[1, 9])
    battle.state.first_player = "green"
    battle.play_phase("combat")
    assert battle.state.first_player == "blue"
    battle.play_phase("strategy")
    assert battle.state.first_player == "green"


def test_a_dominant_strategist_replaces_the_strategy_roll():
    assert (
        not led_by("dominant-strategist").answer(dominant_strategist="yes").play_phase("strategy").asked("initiative")
    )


def test_an_iron_clad_tyrant_rerolls_one_order_a_round():
    battle = led_by("iron-clad-tyrant").load(command=[1, 9, 1, 9]).answer(iron_clad_tyrant=["yes", "yes"])
    assert [battle.do(orders.issue, battle.b1, "charge").result for _ in range(2)] == [True, False]


def test_a_swift_killer_turns_and_hits_less_often():
    battle = led_by("swift-killer").stand("b1", 24, 4, 20).load(hit=[3, 3, 3, 4, 4, 4])
    battle.answer(swift_killer="yes", move=(((24, 4, 65),),), target="g1", weapon="0")
    assert battle.activate("b1").hits == 3


def test_a_devoted_servant_improves_one_repair_die():
    battle = led_by("devoted-servant", phase="damage-control").load(repair=[3, 3, 1]).answer(repair=["vent", "done"])
    battle.b1.heat = 2
    battle.activate("b1")
    assert battle.b1.heat == 1


def test_fortune_favours_one_die_a_round():
    battle = led_by("favoured-by-fortune").load(re_roll=[6, 6]).answer(favoured_by_fortune=["yes", "yes"])
    assert [battle.fire("gatling-blaster").hits for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(("will", "survives"), [(5, True), (4, False)])
def test_will_of_iron_may_cancel_the_first_catastrophe(will, survives):
    battle = led_by("will-of-iron", apart=30).load(catastrophe=[5, 2], will_of_iron=[will, 10], location=BODY)
    battle.do(damage.critical_damage, battle.b1, "head", Hits(source="Test", strength=0), 4)
    assert (battle.b1.fielded, battle.b1.critical["head"]) == (survives, 3)
    battle.do(damage.critical_damage, battle.b1, "head", Hits(source="Test", strength=0))
    assert battle.b1.destroyed
