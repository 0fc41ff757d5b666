"""The ability of each allegiance, which belongs to a whole side."""

from dataclasses import replace

import pytest

from moderati.armoury import muster
from moderati.bots.standard import StandardBot
from moderati.rules import banners, orders
from tests.support.army import allowance, command_roll, having, rolls, weapon_options
from tests.support.staging import Stage, duel, entry

LANCE = [muster.banner("questoris", 3, ["errant"], lance="A")] * 2


def with_rule(rule, blue, **options):
    return Stage(blue, ["reaver"], effects=[(rule, "blue")], **options)


def test_adaptive_tactics_changes_one_order_once():
    battle = with_rule("adaptive-tactics", ["reaver"] * 3)
    battle.b1.order, battle.b2.order, battle.g1.order = "full-stride", "emergency-repairs", "charge"
    asked = battle.answer(adaptive_tactics="b1", new_order="split-fire").moment("phase_opens")
    assert asked.options("adaptive-tactics") == ["b1", "no"]
    assert {"emergency-repairs", "full-stride"}.isdisjoint(asked.options("new-order"))
    assert (battle.b1.order, battle.moment("phase_opens").asks) == ("split-fire", [])


def test_adaptive_tactics_takes_a_squadron_along():
    battle = with_rule("adaptive-tactics", [replace(entry("warhound"), squadron="A")] * 2)
    battle.b1.order = battle.b2.order = "charge"
    battle.answer(adaptive_tactics="b1", new_order="full-stride", squadron_follows="yes").moment("phase_opens")
    assert battle.b2.order == "full-stride"


def test_duty_and_honour_frees_adaptive_tactics_for_its_own_titans():
    battle = with_rule("adaptive-tactics", ["reaver", having("duty-and-honour")])
    battle.b1.order = battle.b2.order = "charge"
    offered = [
        battle.answer(adaptive_tactics=each).moment("phase_opens").options("adaptive-tactics")
        for each in ("b2", "b1", "b2")
    ]
    assert offered == [["b1", "b2", "no"], ["b1", "b2", "no"], ["b2", "no"]]


def test_a_bot_adapts_to_fire_at_what_it_has_reached():
    battle = duel("reaver", "reaver", effects=[("adaptive-tactics", "blue")])
    battle.b1.order, battle.world.bots["blue"] = "full-stride", StandardBot()
    battle.moment("phase_opens")
    assert battle.b1.order == "first-fire"


def test_decentralised_command_spares_titans_in_no_maniple_once():
    battle = with_rule("decentralised-command", ["reaver", "reaver", having("", maniple="ferrox")], phase="strategy")
    battle.answer(decentralised_command=["yes", "yes"]).do(orders.issue, battle.b1, "charge")
    assert orders.orderable(battle.state, "blue") == [battle.b2]
    battle.b1.this_round = {}
    battle.do(orders.issue, battle.b2, "charge")
    assert not orders.orderable(battle.state, "blue")


def test_firm_resolve_passes_one_check_a_round_in_a_lance():
    battle = with_rule("firm-resolve", ["questoris", *LANCE]).answer(firm_resolve=["yes", "yes"])
    rolled = [battle.do(banners.steel_nerve, each).dice("command") for each in battle.state.fielded("blue")]
    assert (rolled, [each.shaken for each in battle.state.fielded("blue")]) == ([1, 0, 1], [True, False, True])


def test_lust_for_blood_adds_a_die_to_every_knight_once():
    battle = duel(LANCE[0], "warlord", apart=0.5, effects=[("lust-for-blood", "blue")])
    plain, lusting = (rolls(battle, "melee-weapon", how) for how in ("", "+lust-for-blood"))
    assert lusting.hit.dice == plain.hit.dice + plain.hits.attack.copies
    assert "+lust-for-blood" not in weapon_options(battle, "thermal-cannon")
    battle.fire("melee-weapon", how="+lust-for-blood")
    assert "+lust-for-blood" not in weapon_options(battle, "melee-weapon")


def test_targeting_solutions():
    battle = with_rule("targeting-solutions", [*LANCE, "questoris"], phase="strategy")
    battle.answer(targeting_solutions="b1").moment("phase_opens")
    assert [command_roll(battle, each).certain for each in ("b1", "b2", "b3")] == [True, True, False]
    assert not command_roll(battle, order="charge").certain
    assert not battle.moment("phase_opens").asks


def test_unbridled_hatred_is_for_one_titan():
    fist = muster.titan("reaver", ["chainfist", "laser-blaster"])
    battle = with_rule("unbridled-hatred", [fist, fist]).stand("b1", 4, 40.5).answer(unbridled_hatred="yes")
    battle.stand("g1", 4, 41.5 + 2 * battle.depth_of("b1")).move("b1")
    assert (allowance(battle).speed, allowance(battle, boosted=True).speed) == (8, 11)
    assert [rolls(battle, each.id).hit.dice - each.dice for each in fist.weapons] == [1, 0]
    assert not battle.move("b2").asked("unbridled-hatred")


@pytest.mark.parametrize(("phase", "more"), [("movement", 2), ("combat", 0)])
def test_valorous_charge_speeds_a_lance_for_one_phase(phase, more):
    battle = with_rule("valorous-charge", [*LANCE, "questoris"]).answer(valorous_charge="yes")
    battle.activate("b1", "movement")
    battle.b2.order = battle.b3.order = "full-stride"
    speeds = [battle.activate(each, phase).asked("move")[0].speed for each in ("b2", "b3")]
    assert speeds == [10 + more, 10]
