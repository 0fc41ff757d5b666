"""Who may buy which Stratagems, and how a hand stays secret."""

from dataclasses import replace

import pytest

from moderati.abilities.stratagems import hand
from moderati.abilities.stratagems.index import STRATAGEMS
from moderati.abilities.stratagems.purchase import purchase
from moderati.abilities.stratagems.timings import TIMINGS, when_played
from moderati.armoury.force import OwnRule
from moderati.bots.decisions.stratagem_timing import SITUATIONS
from moderati.bots.registry import make_bot
from moderati.bots.stratagem_values import TACTICS
from moderati.engine.situations import Hits
from moderati.engine.state import InPlay
from moderati.engine.view import View
from moderati.rules import damage
from moderati.scenarios.initial_state import plain_table
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.army import hooks_of, kill
from tests.support.stratagems import LASER, entitled, holding, in_hand, next_round, play


def shop(battle, **army):
    state = battle.state
    state.armies["blue"] = replace(state.armies["blue"], points=2000, **army)
    state.armies["green"] = replace(state.armies["green"], points=2000, legio_rules=1)
    return purchase(state, hooks_of(battle), "blue")


def on_sale(battle, **army):
    return {option.id for option in shop(battle, **army).options}


def with_trait(battle, trait):
    battle.b1.trait = trait
    battle.state.effects += (InPlay(trait),)
    return battle


@pytest.mark.parametrize("card", ["iron-resolve", "bloodthirst", "interference", "march-of-the-dead"])
def test_a_stratagem_is_sold_only_to_those_whom_it_names(card):
    others = {"iron-resolve", "bloodthirst", "interference", "march-of-the-dead", "red-skies"} - {card}
    sold = on_sale(entitled(card))
    assert {card, "quake-shells"} <= sold
    assert sold.isdisjoint(others)


def test_a_crusade_legio_has_only_those_in_its_list():
    assert {"marked-prey", "opening-salvo"} & on_sale(entitled("marked-prey"), listed_stratagems=("marked-prey",)) == {
        "marked-prey"
    }


def test_nothing_is_sold_that_the_force_could_not_use():
    assert on_sale(entitled("interference", ["questoris"])).isdisjoint({"miu-link", "ablative-armour", "false-intel"})


def test_a_list_that_names_what_it_may_not_buy_is_told_so():
    battle = entitled("sabotage")
    shop(battle, listed_stratagems=("bloodthirst",))
    assert [event.audience for event in battle.moment("muster").events if "Bloodthirst" in event.text] == ["blue"]


def test_what_the_players_must_apply_is_sold_only_at_a_table():
    mine = {"own_stratagems": (OwnRule(name="Smoke", text="Blind them.", cost=1),)}
    assert on_sale(entitled("war-of-fates"), **mine).isdisjoint({"war-of-fates", "own-1"})
    assert {"war-of-fates", "own-1"} <= on_sale(entitled("war-of-fates", table=plain_table(on_screen=False)), **mine)


def test_a_battle_of_an_earlier_release_sells_what_it_knew():
    battle = entitled("bloodthirst")
    battle.state.tables = replace(battle.state.tables, stratagem_costs={"sabotage": 2}, edition=1)
    assert on_sale(battle) == {"sabotage", "outflank:b1"}


def test_only_some_stratagems_are_bought_twice():
    battle = entitled("iron-resolve").answer(stratagems=[("iron-resolve", "iron-resolve#2"), ()])
    assert "even-in-death#2" not in on_sale(battle)
    battle.moment("muster")
    assert in_hand(battle) == ("iron-resolve", "iron-resolve")


def test_two_printings_of_one_stratagem_are_not_bought_together():
    ask = shop(entitled("vengeance", [LASER], [LASER, LASER]))
    assert "only once" in ask.fault(("decapitating-strike", "household-decapitating-strike"))
    assert "only once" in ask.fault(("vengeance:g1", "vengeance:g2"))


@pytest.mark.parametrize(
    ("trait", "card", "cost"),
    [
        ("ardent-crusader", "crusading-spirit", 1),
        ("merciless", "vulturum-cull-the-weak", 1),
        ("leader-of-arachnus", "stygian-veil", 2),
    ],
)
def test_a_trait_lets_its_legios_stratagem_be_bought_again(trait, card, cost):
    assert f"{card}#2" not in on_sale(entitled(card))
    ask = shop(with_trait(entitled(card), trait))
    assert [option.cost for option in ask.options if option.id == f"{card}#2"] == [cost]
    assert bool(ask.fault((f"{card}#2",))) == (cost < STRATAGEMS[card].cost)


@pytest.mark.parametrize(("card", "plays"), [("blind-barrage", [1, 1, 0]), ("sabotage", [1, 0, 0])])
def test_a_careful_planner_plays_a_cheap_stratagem_again_once(card, plays):
    battle = with_trait(entitled(card), "careful-planner")
    battle.state.secrets["blue"]["stratagems"], battle.state.memory["stratagems/unshown/blue"] = (card,), 2

    def plays_once():
        outcome = next_round(battle).answer(stratagem=lambda ask: ask.options[0].id).moment("strategy_phase")
        return outcome.text.count("Blue plays")

    assert [plays_once() for _ in plays] == plays


@pytest.mark.parametrize(("card", "cancelled"), [("sabotage", True), ("vox-blackout", False)])
def test_a_strategiser_cancels_a_stratagem_of_two_points_or_less(card, cancelled):
    battle = holding("strategiser")
    battle.state.secrets["green"]["stratagems"] = (card,)
    outcome = battle.do(hand.play, "green", card)
    assert ("is discarded" in outcome.text, InPlay(card) not in battle.state.effects) == (cancelled, cancelled)
    assert hand.held(battle.state, "green") == ()


def test_a_side_is_asked_at_the_same_moments_whatever_it_holds():
    def asked(hand):
        battle = entitled("endurance-of-terra", apart=5)
        battle.state.secrets["blue"]["stratagems"], battle.state.memory["stratagems/unshown/blue"] = hand, 3
        hurt = battle.do(damage.critical_damage, battle.b1, "legs", Hits(source="A blow", strength=0))
        asks = [*battle.activate("b1").asks, *hurt.asks, *kill(battle, "b1", by="g1").asks]
        return [(ask.topic, ask.prompt) for ask in asks]

    assert asked(()) == asked(("endurance-of-terra",)) == asked(("even-in-death", "override-signal"))
    assert len([prompt for topic, prompt in asked(()) if topic == "stratagem"]) == 3


def test_a_stratagem_is_offered_only_at_its_moment():
    battle = holding("offensive-surge", [replace(LASER, maniple="ferrox")], phase="movement")
    assert not battle.moment("phase_opens").of_kind("stratagem")
    battle.state.phase = "combat"
    assert battle.moment("phase_opens").of_kind("stratagem")


def test_every_stratagem_has_a_cost_a_moment_and_a_tactic():
    sold = [card for card in STRATAGEMS.values() if card.id != "outflank"]
    assert all(card.cost and card.timing in TIMINGS and when_played(card) for card in sold)
    assert set(TACTICS) == {card.id for card in sold if not card.by_hand}
    assert {tactic.when for tactic in TACTICS.values()} == set(SITUATIONS)


def bot_buys(battle, **army):
    ask = shop(battle, **army)
    return make_bot("standard", 0).choose(View(RULEBOOK, battle.state, "blue"), ask)


def test_the_bot_buys_what_its_list_names_and_its_legios_best():
    assert {"dawn-attack", "iron-resolve", "iron-resolve#2"} <= set(
        bot_buys(entitled("iron-resolve"), listed_stratagems=("dawn-attack", "iron-resolve", "iron-resolve"))
    )
    assert "march-of-the-dead" in bot_buys(entitled("march-of-the-dead"))


@pytest.mark.parametrize(("apart", "plays"), [(5, True), (25, False)])
def test_the_bot_waits_until_a_stratagem_pays(apart, plays):
    battle = holding("spearhead-assault", apart=apart)
    battle.world.bots["blue"] = make_bot("standard", 0)
    assert bool(battle.moment("strategy_phase").of_kind("stratagem")) == plays


@pytest.mark.parametrize(("titans", "buys"), [(4, True), (1, False)])
def test_the_bot_holds_the_centre_when_it_has_titans_enough(titans, buys):
    battle = entitled("hold-the-centre", [LASER] * titans, effects=["death-and-destruction"])
    battle.moment("place_tokens")
    ask = replace(shop(battle), budget=3)
    assert ("hold-the-centre" in make_bot("standard", 0).choose(View(RULEBOOK, battle.state, "blue"), ask)) == buys


@pytest.mark.parametrize("card", [card for card in STRATAGEMS.values() if card.unenforced], ids=lambda card: card.id)
def test_one_that_is_not_enforced_tells_the_players_what_to_do(card):
    assert card.summary in play(holding(card.id), card.id).of_kind("instruction")[0].text
