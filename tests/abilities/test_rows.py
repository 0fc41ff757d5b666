"""The kinds of row: a condition, an aura, a limit, a mode and a switch, each through one rule that uses it."""

from dataclasses import replace

import pytest

from moderati.abilities import on_sheets
from moderati.abilities.equipping import equipped, rule_ids
from moderati.abilities.rows.clauses import speed, when
from moderati.abilities.rows.conditions import in_rounds
from moderati.abilities.rows.rule import row
from moderati.armoury import muster
from moderati.bots.standard import StandardBot
from moderati.errors import UnknownIdError
from moderati.rules import targets
from tests.support.army import command_roll, having, hooks_of, reactor_roll, repair_number, rolls, weapon_options
from tests.support.staging import TWO_HEAT, Stage, duel


def sighting(battle, by, at):
    attacker, target = battle.state.units[by], battle.state.units[at]
    return targets.sighting(battle.state, hooks_of(battle), attacker, target, attacker.weapons[1:2])


@pytest.mark.parametrize(("apart", "target", "again"), [(12, "reaver", 2), (12.1, "reaver", 0), (12, "questoris", 0)])
def test_a_condition_holds_up_to_its_boundary(apart, target, again):
    assert rolls(duel(having("we-loyal-few"), target, apart=apart)).hit.reroll_below == again


def test_a_rule_is_its_owners_alone_and_so_are_its_questions():
    battle = Stage([having("we-loyal-few"), "reaver"], ["reaver"]).stand("g1", 8, 14)
    assert [rolls(battle, by=by, at=at).hit.rules for by, at in (("b1", "g1"), ("b2", "g1"), ("g1", "b1"))] == [
        ("we-loyal-few",),
        (),
        (),
    ]
    assert [12 in sighting(battle, *pair).ranges for pair in (("b1", "g1"), ("b2", "g1"), ("g1", "b1"))] == [
        True,
        False,
        False,
    ]


def test_a_titan_has_the_traits_of_its_legio_and_its_maniple():
    entry = replace(muster.titan("reaver"), legio="legio-ignatum", maniple="extergimus")
    assert rule_ids(entry) == equipped(entry).rules == ("we-loyal-few", "extergimus")
    assert equipped(equipped(entry)) == equipped(entry)


def test_an_unknown_rule_is_refused_by_name():
    with pytest.raises(UnknownIdError, match="we-loyal-few"):
        duel(having("we-loyal-fw"), "reaver")


def test_nearness_to_a_friend_is_measured_only_where_it_could_matter():
    battle = Stage(["reaver"], [having("armoured-phalanx")] * 2).stand("b1", 24, 10).stand("g1", 24, 24)
    width = battle.g1.chassis.base_mm[0] / 25.4
    assert rolls(battle.stand("g2", 24 + width + 2, 24)).armour.rules == ("armoured-phalanx",)
    assert rolls(battle.stand("g2", 24 + width + 2.1, 24)).armour.rules == ()
    assert [len(sighting(battle, *pair).auras) for pair in (("b1", "g1"), ("g1", "b1"))] == [1, 0]


def test_an_aura_reaches_others_and_counts_once():
    battle = Stage([having("aetheric-conduit", corrupted=True)] * 2, ["reaver"]).stand("b1", 24, 10)
    gap = 2 * battle.depth_of("b1")
    battle.stand("b2", 24, 22 + 2 * gap)
    assert command_roll(battle.stand("g1", 24, 16 + gap), "g1").bonus == -1
    assert command_roll(battle.stand("g1", 2, 40), "g1").bonus == 0
    assert "aetheric-conduit" not in command_roll(battle, "b1").rules


def test_a_limit_is_spent_by_the_roll_that_the_rule_changes():
    battle = duel(having("preternatural-grace"), "reaver").load(reactor=[TWO_HEAT, TWO_HEAT])
    assert reactor_roll(battle, purpose="draining").dice == 1
    assert battle.move("b1", boost="both").dice("reactor") == 1
    assert battle.b1.heat == 2


def test_a_mode_is_chosen_for_one_attack_and_paid_for():
    battle = duel(having("righteous-fire"), "warlord")
    assert battle.fire("laser-blaster", how="+righteous-fire").dice("hit") == 6
    assert battle.b1.heat == 2
    assert "+righteous-fire" not in weapon_options(battle, "gatling-blaster")


@pytest.mark.parametrize(("shields_lost", "used"), [(5, True), (0, False)])
def test_a_bot_uses_a_mode_when_it_pays(shields_lost, used):
    battle = duel(having("extergimus", "warlord"), "warlord")
    battle.g1.shields_lost = shields_lost
    battle.world.bots["blue"] = StandardBot()
    assert ("Scorched Earth" in battle.activate("b1").text) == used


@pytest.mark.parametrize(("heat", "number"), [(1, 4), (4, 2)])
def test_a_bot_throws_a_switch_when_it_pays(heat, number):
    battle = duel(having("plasmatic-binders"), "reaver")
    battle.b1.heat, battle.world.bots["blue"] = heat, StandardBot()
    battle.activate("b1", "damage-control")
    assert repair_number(battle, "vent") == number


def test_a_switch_is_a_toggle_on_its_sheet_until_it_is_spent():
    battle = duel(having("plasmatic-binders"), "reaver").answer(plasmatic_binders="yes")

    def toggles(unit, sheet):
        return [each.id for each in on_sheets.toggles(battle.state, hooks_of(battle), unit, sheet)]

    assert (toggles(battle.b1, "repair"), toggles(battle.b1, "move"), toggles(battle.g1, "repair")) == (
        ["plasmatic-binders"],
        [],
        [],
    )
    battle.activate("b1", "damage-control")
    battle.b1.this_round = {}
    assert (toggles(battle.b1, "repair"), repair_number(battle, "vent")) == ([], 4)


def test_a_row_that_could_not_work_is_refused_as_it_is_read():
    with pytest.raises(TypeError, match="Speed"):
        row("wargear", "early-sprint", "Early Sprint", "", when(in_rounds(1), speed(2)))
