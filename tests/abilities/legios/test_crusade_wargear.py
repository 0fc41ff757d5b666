from dataclasses import replace

import pytest

from moderati.armoury import muster
from moderati.engine.situations import Hits
from moderati.rules import banners, damage, forced_moves, orders
from tests.support.army import allowance, bare, command_roll, kill, reactor_roll, repair_number, rolls, weapon_options
from tests.support.legios import MELTA, abreast, of_legio, push, repair
from tests.support.staging import duel, terrain

crusade = of_legio("crusade")


@pytest.mark.parametrize(("location", "bonus"), [("legs", 0), ("body", 2)])
def test_ablative_ceramite_plating(location, bonus):
    battle = duel("reaver", crusade("ablative-ceramite-plating"))
    battle.answer(ablative_ceramite_plating="legs").moment("after_deployment")
    battle.g1.structure_lost[location] = 5
    assert rolls(battle, on=location).armour.bonus == 8 + bonus


def test_armour_spikes():
    assert duel(crusade("armour-spikes"), "reaver", apart=1).fire("smash").asked("smash")[0].sides == 6


@pytest.mark.parametrize(
    ("weapon", "rules", "shots"),
    [
        ("warp-missile-support-rack", "autoloaders", 2),
        ("warp-missile-support-rack", "autoloaders autoloaders", 3),
        ("apocalypse-missile-launcher", "multiple-warhead-launchers autoloaders", 3),
    ],
)
def test_autoloaders(weapon, rules, shots):
    titan = crusade(weapons=[weapon])
    titan = replace(titan, weapons=(replace(titan.weapons[0], rules=tuple(rules.split())),))
    assert rolls(duel(titan, "reaver"), weapon).hits.traits["limited"] == shots


def test_auxiliary_shield_capacitors_free_one_push_a_round_until_the_shields_fall():
    battle = duel(crusade("auxiliary-shield-capacitors"), "reaver")
    assert [push(battle, purpose="voids-to-full").dice("reactor") for _ in range(2)] == [0, 1]
    battle.b1.this_round = {}
    assert reactor_roll(battle, purpose="voids-to-full").dice == 0
    repair(bare(battle, "b1"), 6, spend=["reignite"])
    assert (battle.b1.shields_lost, reactor_roll(battle, purpose="voids-to-full").dice) == (3, 1)


@pytest.mark.parametrize(("phase", "order", "may_fire"), [("combat", "", False), ("movement", "first-fire", True)])
def test_blind_missiles_lay_one_cloud_that_blocks_sight_for_the_round(phase, order, may_fire):
    battle = duel(crusade("blind-missiles"), "warhound", apart=20).answer(blind_missiles="yes", marker=((24, 22, 0),))
    battle.b1.order = order
    battle.activate("b1", phase)
    battle.state.phase = "combat"
    assert (bool(weapon_options(battle, "launcher")), weapon_options(battle, "laser-blaster")) == (may_fire, {})
    battle.moment("round_ends")
    assert weapon_options(battle, "laser-blaster")
    assert not battle.activate("b1").asked("blind-missiles")


@pytest.mark.parametrize(("gap", "shaken"), [(6, False), (6.1, True)])
def test_crusade_banners(gap, shaken):
    battle = abreast([crusade("crusade-banners"), muster.banner("acastus", 1)], gap=gap)
    battle.do(banners.shake, battle.b2)
    assert battle.b2.shaken == shaken


@pytest.mark.parametrize(
    ("rules", "x", "bears"),
    [("crusade-tracking-gyroscopes", 34, True), ("", 34, False), ("crusade-tracking-gyroscopes", 46, False)],
)
def test_tracking_gyroscopes(rules, x, bears):
    battle = duel(crusade(rules, "warlord"), "reaver").stand("g1", x, 20)
    assert bool(weapon_options(battle, "launchers")) == bears


@pytest.mark.parametrize(("scored", "heat"), [(2, 0), (3, 1), (7, 1), (8, 2)])
def test_diabatic_warheads(scored, heat):
    battle = duel(crusade("diabatic-warheads", "warlord"), "reaver", apart=20)
    assert rolls(battle, "launchers", "+diabatic-warheads").hits.strength == 1
    battle.load(hit=[6] * scored).fire("launchers", how="+diabatic-warheads")
    battle.load(hit=[6] * scored).fire("launchers")
    assert battle.g1.heat == heat


@pytest.mark.parametrize(("chassis", "weapon", "dice"), [("reaver", "launcher", 2), ("warlord", "launchers", 3)])
def test_fusion_missiles(chassis, weapon, dice):
    battle = duel(crusade("fusion-missiles", chassis), "reaver", apart=20)
    found = rolls(battle, weapon, "+fusion-missiles")
    assert (found.hit.dice, found.armour.sides, rolls(battle, weapon).armour.sides) == (dice, 10, 6)


@pytest.mark.parametrize(("face", "facing", "speed"), [(2, 90, 6), (1, 135, 3)])
def test_gravitonic_stabilisers(face, facing, speed):
    battle = duel(crusade("gravitonic-stabilisers"), muster.titan("warlord", ["mori-quake-cannon"]))
    assert battle.move("b1").options("boost") == ["stabilisers", "none"]
    bare(battle, "b1").load(hit=6, gravitonic_stabilisers=face).fire("quake-cannon", "g1", "b1")
    assert (battle.pose("b1")[2], allowance(battle).speed) == (facing, speed)


@pytest.mark.parametrize(
    ("phase", "boost", "speed"), [("movement", "none", 10), ("movement", "locomotors", 12), ("combat", "none", 8)]
)
def test_hunting_motives(phase, boost, speed):
    battle = duel(crusade("hunting-motives", "warhound"), "reaver").answer(boost=boost)
    battle.b1.order = "full-stride"
    outcome = battle.activate("b1", phase)
    assert (outcome.asked("move")[0].speed, outcome.options("boost")) == (speed, ["locomotors", "none"])


@pytest.mark.parametrize(("index", "strength"), [(0, 7 + 2), (2, 7)])
def test_macro_charges(index, strength):
    battle = duel(crusade("macro-charges", weapons=MELTA), "reaver")
    found = rolls(battle, "melta-cannon").hits
    assert (found.strength, found.traits["blast"]) == (11 + 1, 5)
    battle.b1.disabled = (index,)
    outcome = battle.do(damage.wreck_weapon, battle.b1, index, 7, Hits(source="An attack", strength=8))
    assert outcome.asked("armour")[0].spec.bonus == strength


@pytest.mark.parametrize(("other", "result"), [("plasma-blastgun", "Laid Low"), ("vulcan-mega-bolter", "Wild Fire")])
def test_macro_magazines(other, result):
    battle = duel(crusade("macro-magazines", "warhound", ["vulcan-mega-bolter", other]), "reaver")
    assert rolls(battle, "bolter").hit.dice == 6 + 2
    assert result in kill(battle, "b1", by="g1").text


def test_multiple_warhead_launchers():
    found = rolls(duel(crusade("multiple-warhead-launchers"), "reaver"), "launcher")
    assert (found.hit.dice, found.hit.extra, found.hits.traits["limited"]) == (5 + 5, 1, 2)


@pytest.mark.parametrize(("apart", "bonus"), [(22, 0), (22.1, -1), (38, -1)])
def test_plasma_rifling(apart, bonus):
    battle = duel(crusade("plasma-rifling"), "reaver", apart=apart)
    outcome = battle.fire("laser-blaster", how="+plasma-rifling")
    assert (outcome.asked("hit")[0].spec.bonus, outcome.dice("reactor")) == (bonus, 1)
    assert "+plasma-rifling" not in weapon_options(battle, "launcher")


@pytest.mark.parametrize(("phase", "number"), [("damage-control", 3), ("strategy", 4)])
def test_reactor_fetters_vent_on_3(phase, number):
    assert repair_number(duel(crusade("reactor-fetters"), "reaver", phase=phase), "vent") == number


def test_reactor_fetters_allow_one_push_in_each_phase():
    battle = duel(crusade("reactor-fetters"), "reaver")
    assert battle.move("b1", boost="both").dice("reactor") == 1
    assert "drain" not in weapon_options(battle, "laser-blaster")
    battle.play_phase("damage-control")
    assert "drain" in weapon_options(battle, "laser-blaster")


@pytest.mark.parametrize(("lost", "body", "left", "heat"), [(4, 0, 2, 2), (3, 0, 3, 0), (4, 2, 4, 0)])
def test_secondary_shield_generators(lost, body, left, heat):
    battle = duel(crusade("secondary-shield-generators"), "reaver").answer(secondary_shield_generators="yes")
    battle.b1.shields_lost, battle.b1.critical["body"] = lost, body
    battle.load(restore=2).fire("laser-blaster", "g1", "b1")
    assert (battle.b1.shields_lost, battle.b1.heat) == (left, heat)


def test_seismic_auspex_fires_unseen_until_the_titan_moves():
    battle = duel(
        crusade("seismic-auspex", "warbringer"), "reaver", apart=30, pieces=[terrain("blocking", 9, 20, 39, 21, 12)]
    )
    assert rolls(battle, "quake-cannon", "+seismic-auspex").hit.bonus == -1
    battle.do(forced_moves.shove, battle.b1, 1, "A shove")
    assert not weapon_options(battle, "quake-cannon")


@pytest.mark.parametrize(
    ("deployed", "free", "speed", "y"), [("yes", ["first-fire", "split-fire"], 0, 4), ("no", [], 4, 6)]
)
def test_unguis_stabilisers(deployed, free, speed, y):
    battle = duel(crusade("unguis-stabilisers", "warlord"), "reaver", phase="strategy")
    battle.answer(unguis_stabilisers=deployed).moment("phase_opens")
    assert [order for order in orders.ORDER_DIE if command_roll(battle, order=order).certain] == free
    battle.do(forced_moves.shove, battle.b1, 2, "A shove")
    assert (allowance(battle).speed, battle.pose("b1")[1]) == (speed, pytest.approx(y))


@pytest.mark.parametrize(
    ("mate", "apart", "order", "left"),
    [
        (crusade(), 6, "charge", ["charge", ""]),
        ("reaver", 6.1, "charge", ["", "charge"]),
        ("reaver", 6, "emergency-repairs", ["emergency-repairs"] * 2),
    ],
)
def test_vox_screech(mate, apart, order, left):
    battle = abreast([crusade("crusade-vox-screech"), mate], apart=apart).answer(crusade_vox_screech=["yes", "yes"])
    battle.b2.order = battle.g1.order = order
    assert (battle.move("b1").asked("move"), [battle.b2.order, battle.g1.order]) == ([], left)
    assert battle.move("b1").asked("move")


@pytest.mark.parametrize(
    ("x", "y", "seen"), [(24, 16, False), (24, 4, False), (24, 27, False), (30, 16, True), (24, 33, True)]
)
def test_a_blind_cloud_hides_what_is_in_it_or_behind_it(x, y, seen):
    battle = duel(crusade("blind-missiles"), "warhound", apart=20).answer(blind_missiles="yes", marker=((x, y, 0),))
    battle.activate("b1")
    assert bool(weapon_options(battle, "laser-blaster")) == seen
