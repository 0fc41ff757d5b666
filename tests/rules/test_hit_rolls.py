"""Range, arcs, sight and the Hit roll."""

import pytest

from moderati.armoury.catalogue import weapon
from moderati.armoury.muster import titan
from moderati.engine.effects import Hooks
from moderati.engine.questions import HIDDEN, Shot, Sight
from moderati.engine.situations import Attack
from moderati.engine.tape import Tape
from moderati.engine.units import enlist
from moderati.geometry.plane import heading
from moderati.rules.attack_profile import as_taken, attack_profile, hits_from, landed_hits
from moderati.rules.guns import guns_of
from moderati.rules.targets import bearing_on
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.staging import ONE_HEAT, SPIRIT, duel, terrain

GUNNER = titan("reaver", ["gatling-blaster", "laser-blaster", "apocalypse-missile-launcher"])
BRAWLER = titan("reaver", ["chainfist", "power-fist", "vulcan-mega-bolter"])


def declared(weapon_id, distance, *, target="warhound", attack=None, **shot):
    attacker = enlist(titan(weapon_id.partition("/")[0]), "b1", "blue")
    victim = enlist(titan(target), "g1", "green")
    return Attack(attacker, victim, weapon(weapon_id), Shot(distance=distance, **shot), **(attack or {}))


def profile(*args, **kwargs):
    return attack_profile(declared(*args, **kwargs), Hooks())


def needs(*args, **kwargs):
    return [(pool.dice, pool.lowest) for pool in profile(*args, **kwargs).pools]


@pytest.mark.parametrize(("apart", "hits"), [(8, 5), (8.1, 4), (24, 4)])
def test_short_range_accuracy_ends_at_the_short_value(apart, hits):
    battle = duel(GUNNER, "warhound", apart=apart).load(hit=[1, 2, 3, 4, 5, 6])
    assert battle.fire("gatling-blaster").hits == hits


def test_a_weapon_out_of_range_is_not_offered():
    assert duel(GUNNER, "warhound", apart=24.1).fire("gatling-blaster").dice("hit") == 0
    assert "out of range" in profile("reaver/gatling-blaster", 24.1).refusal.reason


@pytest.mark.parametrize(("distance", "need"), [(2, 3), (2.1, 2)])
def test_weapon_skill_is_used_within_two_inches(distance, need):
    assert needs("reaver/gatling-blaster", distance) == [(6, need)]


def test_a_natural_one_misses_and_a_natural_six_hits():
    assert needs("reaver/chainfist", 1) == [(3, 2)]
    battle = duel(GUNNER, "warhound", apart=20).load(hit=[6, 5, 5])
    battle.b1.critical["head"] = 2
    battle.state.table.terrain += (terrain("blocking", 10, 20, 38, 21, height=2.3),)
    shot = battle.fire("laser-blaster")
    assert "7+" in shot.text
    assert shot.hits == 1


@pytest.mark.parametrize(("obscured", "need"), [(0, 3), (1, 4), (2, 5)])
def test_cover_costs_one_or_two(obscured, need):
    assert needs("reaver/gatling-blaster", 12, sight=Sight(obscured)) == [(6, need)]


def test_a_number_explains_itself():
    need = profile("reaver/laser-blaster", 20, sight=Sight(1)).pools[0].need
    assert str(need) == "5+ = Ballistic Skill 3+, Long range -1, cover -1"


def test_only_a_barrage_fires_without_sight():
    assert profile("reaver/gatling-blaster", 12, sight=Sight(HIDDEN)).refusal.reason == "the target is out of sight"
    indirect = profile("reaver/apocalypse-missile-launcher", 12, sight=Sight(HIDDEN))
    assert (indirect.refusal, indirect.pools[0].lowest) == (None, 5)


def test_each_weapon_keeps_to_its_arc():
    assert profile("reaver/gatling-blaster", 12, front=False).refusal
    assert not profile("reaver/vulcan-mega-bolter", 12, front=False, corridor=False).refusal
    assert profile("warlord/paired-gatling-blasters", 12, corridor=False).refusal


@pytest.mark.parametrize(
    ("target", "distance", "refused"), [("warhound", 8, True), ("warhound", 8.1, False), ("reaver", 3, False)]
)
def test_a_carapace_weapon_cannot_dip_to_a_smaller_target_nearby(target, distance, refused):
    assert bool(profile("reaver/vulcan-mega-bolter", distance, target=target).refusal) == refused


def test_a_carapace_weapon_sees_from_higher_up():
    cover = {"sight": Sight(2), "high": Sight(0)}
    assert needs("reaver/vulcan-mega-bolter", 12, **cover) == [(6, 3)]
    assert needs("reaver/gatling-blaster", 12, **cover) == [(6, 5)]


def test_a_paired_weapon_tests_sight_from_both_mounts():
    assert needs("warlord/paired-gatling-blasters", 12, paired=(0, HIDDEN)) == [(6, 3)]
    assert needs("warlord/paired-gatling-blasters", 12, paired=(2, 0)) == [(6, 3), (6, 5)]


def test_rapid_doubles_sixes_unless_a_six_was_needed():
    battle = duel(BRAWLER, "warhound", apart=12).load(hit=[6, 6, 3, 2, 1, 1])
    assert battle.fire("vulcan-mega-bolter").hits == 5
    desperate = profile("reaver/vulcan-mega-bolter", 12, sight=Sight(1), attack={"location": "body"})
    assert hits_from(6, desperate.pools[0]) == 1


def test_a_targeted_attack_costs_two_and_may_not_need_more_than_six():
    aimed = {"location": "head"}
    assert needs("reaver/gatling-blaster", 12, attack=aimed) == [(6, 5)]
    assert not profile("reaver/gatling-blaster", 12, sight=Sight(1), attack=aimed).refusal
    assert "would need 7+" in profile("reaver/gatling-blaster", 12, sight=Sight(2), attack=aimed).refusal.reason


def test_a_targeted_attack_needs_a_visible_location_and_no_template():
    low_wall = Sight(1, legs=False)
    assert profile("reaver/gatling-blaster", 6, sight=low_wall, attack={"location": "legs"}).refusal
    assert not profile("reaver/gatling-blaster", 6, sight=low_wall, attack={"location": "body"}).refusal
    assert "Blast" in profile("reaver/melta-cannon", 6, attack={"location": "body"}).refusal.reason
    assert "Firestorm" in profile("warhound/inferno-gun", 6, attack={"location": "body"}).refusal.reason


def test_melee_picks_its_location_freely():
    battle = duel(BRAWLER, "warhound", apart=1).load(hit=[2, 2, 1], armour=[3, 3])
    assert battle.fire("chainfist", how="@head").dice("location") == 0
    assert battle.g1.structure_lost == {"head": 2, "body": 0, "legs": 0}


def test_maximal_fire_adds_strength_and_a_heat_for_each_one():
    battle = duel(titan("warlord", ["sunfury-plasma-annihilator"]), "warhound").load(hit=[1, 1, 2, 6])
    battle.fire("sunfury-plasma-annihilator", how="maximal")
    assert battle.b1.heat == 2
    assert profile("warlord/sunfury-plasma-annihilator", 10, attack={"maximal": True}).strength == 10


def test_draining_pushes_the_reactor_and_a_woken_spirit_loses_the_shot():
    battle = duel(titan("reaver", ["volcano-cannon"]), "warhound").load(reactor=[ONE_HEAT, SPIRIT], command=[1])
    assert battle.fire("volcano-cannon").dice("hit") == 1
    assert battle.fire("volcano-cannon").dice("hit") == 0
    assert battle.b1.heat == 2


def test_an_optional_trait_works_only_when_the_shot_drains():
    assert "shieldbane" not in profile("reaver/laser-blaster", 12).traits
    drained = profile("reaver/laser-blaster", 12, attack={"drain": True})
    assert drained.pushes
    assert "shieldbane" in drained.traits


def test_a_conversion_beam_is_stronger_and_draining_at_long_range():
    near, far = (profile("warhound/conversion-beam-dissolutor", inches) for inches in (20, 20.1))
    assert (near.strength, near.pushes, far.strength, far.pushes) == (9, False, 11, True)


def test_limited_and_disabled_weapons_stop_firing():
    battle = duel(titan("reaver", ["gatling-blaster", "warp-missile-support-rack"]), "warlord", apart=12)
    battle.fire("warp-missile-support-rack")
    battle.b1.disabled = (0,)
    assert battle.activate("b1").options("target") == ["hold"]


def test_psi_ignores_voids_and_is_stronger_against_the_corrupted():
    attack = declared("warlord-sinister/sinistramanus-tenebrae", 20)
    plain = landed_hits(attack, attack_profile(attack, Hooks()), 1)
    attack.target = enlist(titan("warhound", corrupted=True), "g1", "green")
    assert (plain.void_saves, plain.strength) == (False, 10)
    assert as_taken(attack.target, plain, RULEBOOK.hooks(())).strength == 12


def test_passing_over_targets_behind_a_titan_offers_and_refuses_the_same(monkeypatch):
    def choices(x, y):
        battle = duel("warhound", "warlord").stand("b1", 24, 24, 90).stand("g1", x, y)
        found = []
        battle.do(lambda step: found.extend(bearing_on(step, battle.b1, guns_of(battle.b1), [battle.g1])))
        return [[(option.id, option.note) for option in options] for options in found]

    ways = [heading(angle) for angle in range(0, 360, 15)]
    spots = [(24 + dx * inches, 24 + dy * inches) for dx, dy in ways for inches in (4.5, 6.5, 15)]
    quick = [choices(*spot) for spot in spots]
    monkeypatch.setattr(Tape, "behind", lambda *_, **__: ())
    assert quick == [choices(*spot) for spot in spots]
    assert {bool(refused) for _, refused in quick} == {True, False}
