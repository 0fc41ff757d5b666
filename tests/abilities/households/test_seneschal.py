from dataclasses import replace

import pytest

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.rows.case import Case
from moderati.abilities.stratagems.purchase import stratagem_points
from moderati.armoury.list_rules import KNIGHTLY_QUALITY
from moderati.rules import losses
from moderati.scenarios.cards import leaders
from tests.support.army import command_roll, hooks_of
from tests.support.households import household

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
