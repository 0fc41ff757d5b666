"""Locations, Armour rolls, Structure, Critical Damage and hits on weapons."""

import pytest

from moderati.armoury.muster import titan
from moderati.engine.situations import Hits
from moderati.rules import combat, hits
from tests.support.staging import BODY, HEAD, LEGS, SPECIAL, WEAPON, duel

LASER = titan("reaver", ["laser-blaster"])


def unshielded(attacker=LASER, target="warhound", **options):
    battle = duel(attacker, target, **options)
    battle.g1.shields_lost = len(battle.g1.chassis.void_shields) - 1
    return battle


def one_hit(battle, face, location=BODY):
    return battle.load(hit=[6, 1, 1], location=location, armour=face).fire("laser-blaster")


@pytest.mark.parametrize(
    ("face", "location"), [(HEAD, "head"), (BODY, "body"), (3, "legs"), (4, "legs"), (SPECIAL, "body")]
)
def test_the_location_die(face, location):
    battle = unshielded()
    one_hit(battle, 3, face)
    assert battle.g1.structure_lost[location] == 1


@pytest.mark.parametrize(
    ("face", "lost", "critical"), [(1, 0, 0), (2, 1, 0), (3, 1, 0), (4, 2, 0), (5, 2, 0), (6, 2, 1)]
)
def test_armour_bands(face, lost, critical):
    battle = unshielded()
    one_hit(battle, face)
    assert (battle.g1.structure_lost["body"], battle.g1.critical["body"]) == (lost, critical)


def test_a_natural_one_is_superficial_whatever_the_strength():
    battle = unshielded().load(armour=1)
    battle.do(hits.suffer, battle.g1, Hits(source="Test", strength=20, location="body"))
    assert battle.g1.structure_lost["body"] == 0


@pytest.mark.parametrize(("facing", "lost", "critical"), [(270, 2, 0), (180, 2, 0), (90, 2, 1)])
def test_the_rear_adds_two(facing, lost, critical):
    battle = unshielded()
    battle.stand("g1", *battle.pose("g1")[:2], facing)
    one_hit(battle, 4)
    assert (battle.g1.structure_lost["body"], battle.g1.critical["body"]) == (lost, critical)


def test_three_flank_hits_on_a_damaged_body_overflow_it():
    battle = unshielded().load(hit=[6, 6, 6], location=BODY, armour=[4, 1, 2])
    battle.stand("g1", *battle.pose("g1")[:2], 180)
    battle.g1.structure_lost["body"] = 2
    battle.fire("laser-blaster")
    assert (battle.g1.structure_lost["body"], battle.g1.critical["body"], battle.g1.compromised) == (5, 2, True)


def test_the_track_bonus_is_read_once_before_the_attack():
    battle = unshielded().load(hit=[6, 6, 6], location=BODY, armour=[3, 3, 3])
    battle.fire("laser-blaster")
    assert battle.g1.structure_lost["body"] == 3
    one_hit(battle, 3)
    assert (battle.g1.structure_lost["body"], battle.g1.critical["body"]) == (5, 0)


def test_critical_damage_alone_does_not_compromise():
    battle = unshielded()
    battle.g1.critical = {"head": 3, "body": 3, "legs": 3}
    assert not battle.g1.compromised


def test_a_hidden_location_is_rolled_again():
    battle = unshielded().load(location=[LEGS, HEAD], armour=3)
    battle.do(hits.suffer, battle.g1, Hits(source="Test", strength=8, legs_visible=False))
    assert battle.g1.structure_lost == {"head": 1, "body": 0, "legs": 0}


def test_vsg_burnout_collapses_the_shields():
    battle = duel(LASER, "warhound", apart=1)
    battle.g1.critical["body"] = 1
    one_hit(battle, 6)
    assert battle.g1.shield_save == 0


def test_a_warmaster_has_a_fourth_critical_level():
    battle = unshielded(target="warmaster")
    battle.g1.critical["head"] = 3
    battle.do(hits.critical_hit, battle.g1, "Test", "head")
    assert battle.g1.fielded
    battle.do(hits.critical_hit, battle.g1, "Test", "head")
    assert battle.g1.destroyed


def test_one_attack_can_disable_a_weapon_and_then_detonate_it():
    battle = unshielded().load(hit=[6, 6, 6], location=WEAPON, weapon_hit=2, armour=[2, 4, 5, 3, 3])
    battle.fire("laser-blaster")
    assert battle.g1.disabled == (1,)
    assert battle.g1.structure_lost["body"] == 3  # S7 + 3 is Direct, then S9 + 3 is Devastating


def test_a_weapon_holds_below_its_armour():
    battle = unshielded(target="warlord")
    one_hit(battle, 2, WEAPON)
    assert battle.g1.disabled == ()
    one_hit(battle, 3, WEAPON)
    assert battle.g1.disabled == (0,)


def test_ordnance_rerolls_armour_ones():
    battle = unshielded(titan("reaver", ["gatling-blaster"])).load(hit=[6, 1, 1, 1, 1, 1], location=BODY, armour=[1, 5])
    battle.fire("gatling-blaster")
    assert battle.g1.structure_lost["body"] == 1


def test_rending_adds_a_d3_to_a_six():
    battle = unshielded(titan("reaver", ["chainfist"]), "warlord", apart=1).load(
        hit=[6, 6, 1], armour=[5, 6], rending=3
    )
    battle.fire("chainfist", how="@head")
    assert (battle.g1.structure_lost["head"], battle.g1.critical["head"]) == (3, 1)


@pytest.mark.parametrize(("apart", "sides"), [(6, 10), (6.1, 6)])
def test_fusion_rolls_a_d10_at_short_range(apart, sides):
    battle = unshielded(titan("warhound", ["incisor-pattern-melta-lance"]), apart=apart).load(hit=[6, 6])
    assert battle.fire("melta-lance").asked("armour")[0].sides == sides


@pytest.mark.parametrize(("face", "lost", "critical"), [(1, 1, 0), (2, 3, 0), (3, 3, 0), (4, 0, 1)])
def test_warp_replaces_shields_and_armour(face, lost, critical):
    battle = duel(titan("reaver", ["warp-missile-support-rack"]), "warlord").load(
        hit=6, location=HEAD, warp=face, warp_loss=3
    )
    battle.fire("warp-missile-support-rack")
    assert (battle.g1.structure_lost["head"], battle.g1.critical["head"], battle.g1.shields_lost) == (lost, critical, 0)


def test_warp_on_a_weapon_disables_it_and_may_cost_the_body():
    battle = duel(titan("reaver", ["warp-missile-support-rack"]), "warlord").load(hit=6, location=WEAPON, warp=4)
    battle.fire("warp-missile-support-rack")
    assert (battle.g1.disabled, battle.g1.structure_lost["body"]) == ((0,), 1)


@pytest.mark.parametrize(("face", "turned", "pushed"), [(2, 45, 0), (3, 0, 2), (4, 0, 2), (5, -45, 0)])
def test_concussive_turns_or_pushes(face, turned, pushed):
    battle = unshielded(titan("warhound", ["graviton-destructor"])).load(hit=6, concussive=face, concussive_push=2)
    x, y, facing = battle.pose("g1")
    battle.fire("graviton-destructor")
    assert battle.pose("g1") == pytest.approx((x, y + pushed, facing + turned))


def test_concussive_needs_a_hit_past_the_shields():
    battle = duel(titan("warhound", ["graviton-destructor"]), "warhound").load(hit=6)
    assert not battle.fire("graviton-destructor").asked("concussive")


def test_quake_halves_speed_until_the_next_movement_phase_ends():
    battle = unshielded(titan("warhound", ["shudder-missiles"]), apart=14).load(hit=[6, 1])
    battle.fire("shudder-missiles")
    speeds = []
    for _ in range(2):
        battle.play_phase("strategy")
        speeds += [ask.speed for ask in battle.play_phase("movement").asked("move") if ask.unit == "g1"]
        battle.play_phase("damage-control")
    assert speeds == [4, 8]


@pytest.mark.parametrize(("armour", "face", "order"), [(6, 3, "shutdown"), (6, 2, ""), (2, 5, ""), (2, 6, "shutdown")])
def test_shock_shuts_a_titan_down_until_the_round_ends(armour, face, order):
    battle = duel(titan("warhound", ["natrix-shock-lance"]), "warhound", apart=5)
    battle.load(hit=6, location=BODY, armour=armour, shock=face).fire("natrix-shock-lance", how="drain")
    assert battle.g1.order == order
    battle.play_phase("round-over")
    assert battle.g1.order == ""


@pytest.mark.parametrize(("face", "lost"), [(3, 0), (4, 4)])
def test_impale_turns_its_target_and_tears_the_legs_if_it_beats_the_scale(face, lost):
    battle = duel(titan("warhound", ["ursus-claw"]), "warhound", apart=5).load(hit=6, impale=face, impale_turn=4)
    battle.fire("ursus-claw")
    assert (battle.g1.structure_lost["legs"], battle.pose("g1")[2] % 360) == (lost, 0)


def test_the_cable_snaps_back_on_the_claw_that_fired():
    battle = duel(titan("warhound", ["ursus-claw", "ursus-claw"]), "warhound", apart=5).load(hit=6, impale=1, armour=6)
    battle.answer(weapon="1").do(combat.attack_target, battle.b1, battle.g1, ["1"])
    assert battle.b1.disabled == (1,)


def test_impale_recoils_on_a_one_and_its_kills_are_laid_low():
    battle = duel(titan("warhound", ["ursus-claw"]), "warhound", apart=5).load(hit=[6, 6], impale=[1, 6], armour=1)
    battle.fire("ursus-claw")
    assert (battle.b1.structure_lost["legs"], battle.g1.structure_lost["legs"]) == (2, 0)
    battle.g1.structure_lost["legs"], battle.g1.critical["legs"] = 5, 3
    kill = battle.fire("ursus-claw")
    assert "Laid Low" in kill.text
    assert not kill.asked("catastrophe")
