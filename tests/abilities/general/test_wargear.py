"""The wargear that needs no Legio, each piece at its boundary."""

import pytest

from moderati.armoury import muster
from moderati.engine.situations import Hits
from moderati.rules import damage, shields, spirit
from moderati.rules.guns import guns_of
from tests.support.army import (
    allowance,
    beside,
    command_roll,
    having,
    kill,
    repair_number,
    rolls,
    weapon_options,
)
from tests.support.staging import Stage, duel, terrain

SHOT = Hits(source="a shot", strength=5)


def side_by_side(first, second, gap, *, enemies=False, **options):
    """b1, and beside it b2, or g1 if they are enemies."""
    battle = Stage([first], [second], **options) if enemies else Stage([first, second], ["reaver"], **options)
    return beside(battle.stand("b1", 30, 24), "g1" if enemies else "b2", "b1", gap)


@pytest.mark.parametrize(("gap", "penalty"), [(6, 0), (6.1, -2)])
def test_aquila_benedictus(gap, penalty):
    battle = side_by_side(having("aquila-benedictus"), "reaver", gap)
    battle.b1.critical["head"] = battle.b2.critical["head"] = 1
    assert [command_roll(battle, each).bonus for each in ("b1", "b2")] == [0, penalty]
    assert len(kill(battle, "b1", "g1").asked("spirit")) == (gap == 6)


def test_bastion_shielding_is_one_free_voids_to_full():
    battle = duel(having("bastion-shielding"), "reaver").answer(defence="bastion-shielding").load(save=[1, 6])
    assert not battle.do(shields.make_saves, battle.b1, 1, SHOT).dice("reactor")
    assert battle.b1.shields_lost == 0
    assert "bastion-shielding" not in battle.do(shields.make_saves, battle.b1, 1, SHOT).options("defence")


def test_dedicated_void_shunts_work_once_a_round():
    battle = duel(having("dedicated-void-shunts", "warmaster"), "reaver").answer(defence=["voids-to-full"] * 2)
    assert [battle.do(shields.make_saves, battle.b1, 1, SHOT).dice("reactor") for _ in range(2)] == [0, 1]


def test_corrosive_payload_is_one_salvo_for_each_weapon():
    armed = muster.titan("reaver", ["gatling-blaster", "laser-blaster", "vulcan-mega-bolter"])
    battle = duel(having("corrosive-payload", armed), "reaver")
    assert rolls(battle, "gatling-blaster", "+corrosive-payload").armour.bonus == 6
    battle.fire("gatling-blaster", how="+corrosive-payload")
    offered = ["+corrosive-payload" in weapon_options(battle, each.id) for each in armed.weapons]
    assert offered == [False, False, True]


def test_hunter_shells_aim_without_the_penalty_once():
    battle = duel(having("hunter-shells"), "reaver")
    plain, aimed = (rolls(battle, "gatling-blaster", how).hit.bonus for how in ("", "+hunter-shells @body"))
    assert aimed == plain == rolls(battle, "gatling-blaster", "@body").hit.bonus + 2
    battle.fire("gatling-blaster", how="+hunter-shells @body")
    assert "+hunter-shells" not in weapon_options(battle, "gatling-blaster")


@pytest.mark.parametrize(("apart", "offered"), [(8, True), (8.1, False)])
def test_focused_capacitors(apart, offered):
    battle, how = duel(having("focused-capacitors", "warhound"), "reaver", apart=apart), "maximal +focused-capacitors"
    assert [each for each in weapon_options(battle, "blastgun") if "+" in each] == [how] * offered
    assert not offered or rolls(battle, "blastgun", how).hits.strength == rolls(battle, "blastgun").hits.strength + 3


def test_hardened_casing_lasts_until_the_weapon_detonates():
    battle = duel("reaver", having("hardened-casing"))
    assert [rolls(battle, on=each).armour.bonus for each in ("weapon:0", "body")] == [7, 8]
    for _ in range(2):
        battle.do(damage.wreck_weapon, battle.g1, 0, 7, SHOT)
    battle.g1.disabled = ()
    assert [rolls(battle, on=each).armour.bonus for each in ("weapon:0", "weapon:1")] == [8, 7]


def test_immateria_ward_keeps_off_mutations_and_psi():
    battle = side_by_side(having("immateria-ward"), having("aetheric-conduit", corrupted=True), 3)
    assert command_roll(battle).bonus == 0
    warded, plain = (duel("warlord-sinister", each, apart=16) for each in (having("immateria-ward"), "reaver"))
    assert rolls(warded, "tenebrae").hits.strength == rolls(plain, "tenebrae").hits.strength - 1


@pytest.mark.parametrize("rule", ["infusive-supercoolant", "plasmatic-binders"])
def test_venting_on_a_two_for_one_round(rule):
    battle = duel(having(rule, "warmaster"), "reaver").answer(**{rule: "yes"})
    battle.activate("b1", "damage-control")
    assert repair_number(battle, "vent") == 2
    battle.b1.this_round = {}
    assert (repair_number(battle, "vent"), battle.activate("b1").asked(rule)) == (4, [])


@pytest.mark.parametrize(("inches", "more"), [(5, 1), (4.9, 0)])
def test_kinetic_transducers(inches, more):
    fist = muster.titan("reaver", ["chainfist"])
    battle = duel(having("kinetic-transducers", fist), "warlord", apart=inches + 0.5)
    battle.b1.order = "charge"
    charge = battle.answer(target=["g1", "g1"], weapon=["0", "smash"]).move("b1", (24, 4 + inches, 90))
    assert [each.facts["weapon"] for each in charge.of_kind("attack")] == ["reaver/chainfist", "smash"]
    assert rolls(battle, "chainfist").hits.strength == fist.weapons[0].strength + more
    battle.state.phase = "combat"
    assert rolls(battle, "chainfist").hits.strength == fist.weapons[0].strength


@pytest.mark.parametrize(("boost", "penalty"), [("none", 0), ("stabilisers", -2)])
def test_plasmatic_locomotors(boost, penalty):
    battle = duel(having("plasmatic-locomotors"), "reaver")
    assert (allowance(battle).speed, allowance(battle, boosted=True).speed) == (7, 10)
    battle.move("b1", boost=boost)
    assert rolls(battle).hit.bonus == penalty


@pytest.mark.parametrize(("gap", "wall", "penalty"), [(10, 0, -1), (10.1, 0, 0), (10, 12, 0)])
def test_marks_of_conquest(gap, wall, penalty):
    pieces = [terrain("blocking", 22, 10, 23, 40, height=wall)] * bool(wall)
    battle = side_by_side(having("marks-of-conquest"), "reaver", gap, enemies=True, pieces=pieces)
    assert command_roll(battle, "g1").bonus == penalty


def emitter(gap):
    mutant = having("frozen-soul organic-protrusions", corrupted=True, mutated=True)
    return side_by_side(having("null-emitter"), mutant, gap, enemies=True)


@pytest.mark.parametrize(("gap", "penalty"), [(6, -3), (6.1, -2)])
def test_null_emitter_troubles_the_corrupted(gap, penalty):
    assert command_roll(emitter(gap), "g1").bonus == penalty


def test_null_emitter_cancels_an_additional_mutation_for_a_round():
    assert not emitter(10.1).activate("b1").asked("null-emitter")
    battle = emitter(5).answer(null_emitter="g1 organic-protrusions")
    assert battle.activate("b1").options("null-emitter") == ["g1 organic-protrusions", "no"]
    assert (guns_of(battle.g1)[-1].weapon.long_range, command_roll(battle, "g1").bonus) == (1, -2)
    battle.moment("round_ends")
    assert guns_of(battle.g1)[-1].weapon.long_range == 2


@pytest.mark.parametrize(
    ("gap", "reason", "again"), [(6, "casualties", True), (6.1, "casualties", False), (6, "recover", False)]
)
def test_oath_banner(gap, reason, again):
    battle = side_by_side("questoris", having("oath-banner"), gap)
    assert command_roll(battle, reason=reason).reroll_failures == again


def test_singular_purpose_fixes_the_result():
    battle = duel(having("singular-purpose", corrupted=True), "reaver").answer(singular_purpose="4")
    battle.moment("after_deployment")
    woken = battle.do(spirit.awaken, battle.b1)
    assert "picks 4" in woken.text
    assert not woken.dice("look-up")


def test_spark_of_vengeance():
    battle = duel(having("spark-of-vengeance"), "reaver")
    woken = battle.do(spirit.awaken, battle.b1)
    assert "Wrathful" in woken.text
    assert not woken.dice("spirit")


def test_tracking_gyroscopes():
    battle = duel(having("tracking-gyroscopes", "warlord"), "warlord")
    assert [each.weapons[-1].arc for each in (battle.b1, battle.g1)] == ["front", "corridor"]


def test_unholy_benedictions_reroll_one_whole_roll_and_then_lift_their_penalty():
    battle = duel(having("unholy-benedictions"), "reaver")
    assert command_roll(battle).bonus == -1
    assert battle.answer(unholy_benedictions="all").load(hit=[1, 1, 6, 6, 6, 6]).fire("laser-blaster").hits == 3
    assert command_roll(battle).bonus == 0
    assert not battle.fire("gatling-blaster").asked("unholy-benedictions")


def test_vortex_payload_has_one_shot_whatever_else_is_fitted():
    rack = muster.titan("reaver", ["warp-missile-support-rack"])
    battle = duel(having("vortex-payload autoloaders", rack), "reaver", apart=24)
    assert {"vortex", "warp"} & set(battle.b1.weapons[0].traits) == {"vortex"}
    assert weapon_options(battle, "rack")
    battle.b1.shots_fired = (0,)
    assert not weapon_options(battle, "rack")


@pytest.mark.parametrize(("gap", "answer", "penalty"), [(15, "yes", -2), (15.1, "yes", 0), (15, "no", 0)])
def test_warbreaker_war_horn(gap, answer, penalty):
    battle = side_by_side(having("warbreaker-war-horn"), "reaver", gap, enemies=True, phase="strategy")
    battle.answer(warbreaker_war_horn=answer).moment("phase_opens")
    assert (command_roll(battle, "g1").bonus, command_roll(battle).bonus) == (penalty, 0)
