from dataclasses import replace

import pytest

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.lists import fitting, legality
from moderati.abilities.rows.case import Case
from moderati.abilities.stratagems.purchase import stratagem_points
from moderati.armoury import muster
from moderati.armoury.force import Force
from moderati.armoury.list_rules import KNIGHTLY_QUALITY
from moderati.rules import losses
from moderati.scenarios.cards import leaders
from tests.support.army import command_roll, hooks_of, rolls
from tests.support.households import household, lance, without_seneschal

QUALITIES = [rule for rule in ARMY_RULES.values() if rule.slot == KNIGHTLY_QUALITY]


def test_only_the_seneschals_banner_takes_a_quality():
    plain, flying = household(""), household("", court={"battle_standard": True})
    for rule in QUALITIES:
        takes = [rule.takes.holds(Case(rule(), unit)) for unit in (plain.b1, flying.b1, plain.b2, plain.g1)]
        assert takes == [True, rule.id not in ("reaver-lord", "noxious"), False, False], rule.id


def test_a_quality_reaches_no_other_lance_and_no_enemy():
    other = household("").b2.entry
    battle = household("beast-killer", other, friends=[replace(other, lance="B")])
    assert [unit.id for unit in battle.state.units.values() if "beast-killer" in unit.entry.rules] == ["b1", "b2", "b3"]


@pytest.mark.parametrize(("standard", "dead", "vp"), [(True, 3, 2), (True, 2, 0), (False, 3, 0)])
def test_the_high_kings_banner_is_free_and_can_be_captured(standard, dead, vp):
    battle = household("banner-of-the-high-king", court={"battle_standard": standard}, effects=["open-engine-war"])
    assert ARMY_RULES["banner-of-the-high-king"].price(battle.b1.entry, None) == -50 * standard
    for model in battle.b1.models[:dead]:
        battle.do(losses.lose_model, battle.b1, model)
    battle.load(banner_of_the_high_king=2).moment("score")
    assert battle.state.vp("green", "secondary") == vp


def test_an_elusive_seneschal_gives_no_stratagem_points():
    usual, elusive = (
        stratagem_points(b.state, hooks_of(b), "blue")
        for b in (household("", effects=["open-engine-war"]), household("elusive", effects=["open-engine-war"]))
    )
    assert elusive == usual - 2


def test_an_elusive_seneschal_has_an_heir():
    battle = household("elusive", friends=["cerastus"]).answer(elusive="b4")
    assert not battle.do(losses.lose_model, battle.b1, "b1.2").asks
    assert battle.do(losses.lose_model, battle.b1, "b1.1").options("elusive") == ["b2", "b3", "b4", "no"]
    assert command_roll(battle, "b4").bonus == 3
    assert leaders.seneschal_of(battle.state, "blue") == (battle.b4, "b4.1")
    assert [each.id for each in leaders.seneschals_lance(battle.state, "blue")] == ["b1", "b2", "b3"]
    assert not battle.do(losses.lose_model, battle.b4, "b4.1").asks


@pytest.mark.parametrize(("alive", "plays"), [(True, [1, 1, 0]), (False, [1, 0, 0])])
def test_a_faithful_servant_plays_a_stratagem_again_once(alive, plays):
    card = "orbital-lance-strike"
    battle = household("faithful-servant", apart=30, phase="strategy", stratagems=True)
    battle.state.secrets["blue"]["stratagems"], battle.state.memory["stratagems/unshown/blue"] = (card,), 2
    if not alive:
        without_seneschal(battle)

    def played_in(round):
        battle.state.round = round
        return battle.answer(stratagem=lambda ask: ask.options[0].id).moment("strategy_phase").text.count("Blue plays")

    assert [played_in(round) for round in (1, 2, 3)] == plays


def faults(*units, **fields):
    return legality.check(Force(name="A Household", kind="household", units=units, **fields))


@pytest.mark.parametrize(("quality", "legal"), [("freeblade-king", True), ("giant-killer", False)])
def test_a_freeblade_kings_lances_may_mix_their_weapons(quality, legal):
    mixed = muster.banner("questoris", 3, [["paladin"], ["errant"], ["warden"]], lance="A")
    assert (not faults(*lance(quality)[:2], mixed, rules=("questoris-oblitus", "firm-resolve"))) == legal


@pytest.mark.parametrize(("quality", "legal"), [("devoted-scion", True), ("ritualistic", False)])
def test_a_devoted_scions_lance_may_buy_a_hunting_auspex(quality, legal):
    court, mate, *_ = lance(quality)
    hunting = fitting.with_rule(mate, ARMY_RULES["hunting-auspex"])
    assert hunting.points == mate.points + 20
    assert (not faults(court, mate, hunting, legio="house-perdaxia")) == legal


def test_a_hunting_auspex_works_for_knights_and_acastus_pay_for_each():
    assert fitting.price(ARMY_RULES["hunting-auspex"], muster.banner("acastus", 2)) == 40
    assert rolls(household("hunting-auspex", apart=13), "battlecannon", "@body").hit.bonus == -1
