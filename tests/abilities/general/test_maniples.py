"""Each maniple trait, at its boundary."""

from dataclasses import replace

import pytest

from moderati.armoury import muster
from moderati.engine.situations import Hits
from moderati.errors import IllegalAnswerError
from moderati.rules import combat, damage, groups, orders, shields
from moderati.rules.attack_profile import attack_profile
from tests.support.army import (
    bare,
    beside,
    command_roll,
    having,
    hooks_of,
    reactor_roll,
    repair_roll,
    rolls,
    weapon_options,
)
from tests.support.staging import BODY, Stage, duel, entry, terrain

WALL = terrain("blocking", 18, 14, 30, 15, height=12)  # between those who face each other on the line x = 24


def of(maniple, *units):
    return [replace(entry(unit), maniple=maniple) for unit in units]


def facing(blue, green=("reaver",), apart=20, **options):
    """b1 and g1 face each other, and the rest stand along their edges."""
    battle = Stage(blue, green, **options).stand("b1", 24, 8, 90)
    return battle.stand("g1", 24, 8 + battle.depth_of("b1") + apart + battle.depth_of("g1"), 270)


def mergers(battle, unit_id="b1"):
    hits = Hits(source="a shot", strength=5, by="g1")
    asked = battle.answer(merge="yes").do(shields.shield_bearer, battle.state.units[unit_id], hits)
    return asked.options("shield-bearer") if asked.asked("merge") else []


@pytest.mark.parametrize(("spotter", "seen"), [("warhound", True), ("dire-wolf", True), ("reaver", False)])
def test_arcus_fires_blind_for_a_spotter(spotter, seen):
    battle = facing(of("arcus", "warbringer", spotter), apart=30, pieces=[WALL]).stand("b2", 10, 30)
    assert ("+arcus" in weapon_options(battle, "laser-blaster")) == seen
    assert not seen or "indirect fire -2" in str(rolls(battle, how="+arcus").hit)
    assert not weapon_options(battle.stand("b2", 24, 2), "laser-blaster")


@pytest.mark.parametrize(("y", "scatter"), [(30, "D6"), (8, "D10")])
def test_arcus_shortens_scatter(y, scatter):
    wall = terrain("blocking", 0, 12, 16, 13, height=12)
    battle = facing(of("arcus", "warbringer", "warhound"), apart=30, pieces=[wall]).stand("b2", 4, y)
    attack = weapon_options(battle, "quake-cannon")[""].attack
    assert attack_profile(attack, hooks_of(battle)).scatter == scatter


def test_axiom_orders_on_after_a_failure():
    battle = Stage([*of("axiom", "reaver", "warhound"), "warhound"], ["reaver"], phase="strategy")
    battle.do(orders.issue, battle.b1, "charge")
    assert orders.orderable(battle.state, "blue") == [battle.b2]


def test_corsair_backs_up_at_full_speed_but_not_boosted():
    def battle(maniple):
        return Stage(of(maniple, "reaver"), ["reaver"]).stand("b1", 24, 20, 90)

    assert "moves 6" in battle("corsair").move("b1", (24, 14, 90)).text
    for maniple, boost in (("", "none"), ("corsair", "locomotors")):
        with pytest.raises(IllegalAnswerError):
            battle(maniple).move("b1", (24, 16, 90), boost=boost)


def dominus(gap, apart=12, **options):
    battle = facing(["reaver"], of("dominus", "reaver", muster.banner("cerastus", 2)), apart, **options)
    x, y, _ = battle.pose("g1")
    offset = (battle.g1.chassis.base_mm[0] + battle.g2.chassis.base_mm[0]) / 50.8
    battle.stand("g2.1", x - offset - 1, y, 270)
    return battle.stand("g2.2", x + offset + gap, y, 270)


@pytest.mark.parametrize(("gap", "apart", "screened"), [(6, 12, True), (6.1, 12, False), (6, 2, False)])
def test_auspex_bafflers_need_the_whole_banner_near(gap, apart, screened):
    assert ("dominus-auspex-bafflers" in rolls(dominus(gap, apart)).hit.rules) == screened


def test_auspex_bafflers_need_a_knight_in_sight_and_cost_the_banner_its_cover():
    walls = [terrain("blocking", x, 20, x + 10, 21, height=12) for x in (11.8, 26.2)]
    assert not rolls(dominus(3, pieces=walls)).hit.rules
    low = [terrain("blocking", 10, 22, 40, 23, height=1.2)]
    plain = dominus(3, pieces=low)
    plain.g2.entry = entry("cerastus")
    assert rolls(plain, at="g2").hit.bonus < rolls(dominus(3, pieces=low), at="g2").hit.bonus


def test_noble_sacrifice_passes_hits_to_a_knight():
    battle = bare(dominus(3)).load(hit=[6, 6, 6], armour=[6, 1, 1], location=BODY)
    shot = battle.answer(dominus_noble_sacrifice="g2.2 3").fire("laser-blaster")
    assert battle.g2.total_lost > 0 == sum(battle.g1.structure_lost.values())
    assert not shot.dice("location")


def test_noble_sacrifice_centres_a_blast_on_the_knight():
    battle = bare(dominus(5)).load(hit=6).answer(dominus_noble_sacrifice="g2.2 2")
    battle.b1.entry = muster.titan("reaver", ["melta-cannon"])
    assert battle.fire("melta-cannon").dice("armour") == 2
    assert battle.g1.structure_lost == {"head": 0, "body": 0, "legs": 0}


def test_noble_sacrifice_is_not_for_a_close_attack():
    assert not bare(dominus(3, apart=2)).load(hit=6).fire("laser-blaster").asked("dominus-noble-sacrifice")


@pytest.mark.parametrize(("weapon", "heat"), [("laser-blaster", 1), ("gatling-blaster", 2)])
def test_extergimus(weapon, heat):
    battle = duel(having("extergimus"), "reaver")
    scorching = rolls(battle, weapon, "+extergimus")
    assert (scorching.hits.strength - rolls(battle, weapon).hits.strength, scorching.terms.heat) == (2, heat)


@pytest.mark.parametrize(("apart", "bonus"), [(8, 9), (8.1, 8)])
def test_ferrox_armour(apart, bonus):
    assert rolls(facing(of("ferrox", "reaver"), apart=apart)).armour.bonus == bonus


@pytest.mark.parametrize(
    ("legio", "source"), [("", "Ballistic Skill"), ("legio-vulpa", "Weapon Skill")], ids=["plain", "vulpa"]
)
def test_ferrox_takes_the_better_skill_up_close(legio, source):
    hit = rolls(duel(replace(entry("reaver"), maniple="ferrox", legio=legio), "reaver", apart=2)).hit
    assert (hit.source, hit.base) == (source, 3)


def firmus(y):
    return facing(["reaver"], of("firmus", "reaver", "warhound"), apart=14).stand("g2", 30, y)


@pytest.mark.parametrize(("face", "attacked"), [(10, "g1"), (1, "g2")])
def test_firmus_draws_fire_unless_a_check_is_passed(face, attacked):
    battle = firmus(20).answer(target="g1", firmus="g2", keep_target="yes").load(command=face)
    assert battle.activate("b1").asked("weapon")[0].about.id == attacked
    again = battle.answer(target=lambda ask: ask.options[0].id).do(combat.first_fire, battle.b1)
    assert again.options("target") == (["g1", "g2", "hold"] if face == 10 else ["g2", "hold"])


def test_firmus_needs_a_nearer_titan():
    assert not firmus(30).answer(target="g1").activate("b1").asked("firmus")


def test_firmus_draws_a_coordinated_strike():
    battle = firmus(20).answer(firmus="g2")
    assert battle.do(combat.make_attacks, battle.b1, battle.g1).asked("weapon")[0].about is battle.g2


def fortis(gap):
    battle = facing(["reaver"], of("fortis", "reaver", "reaver"), apart=12)
    battle.g1.structure_lost["body"] = 4
    return beside(battle, "g2", "g1", gap)


@pytest.mark.parametrize(("gap", "locked"), [(0, True), (0.2, False)])
def test_fortis_in_base_contact(gap, locked):
    assert (rolls(fortis(gap)).armour.bonus == 8) == locked
    assert mergers(fortis(gap), "g1") == ["g1", "g2"] * locked


def test_fortis_fails_if_either_moved():
    battle = fortis(0)
    x, y, _ = battle.pose("g2")
    battle.stand("g2", x, y + 1).move("g2", (x, y, 270))
    battle.state.phase = "combat"
    assert rolls(battle).armour.bonus > 8


def test_ignus_feeds_firestorm_weapons():
    hound = muster.titan("warhound", ["inferno-gun", "turbo-laser-destructor"], maniple="ignus")
    battle = duel(hound, "reaver", apart=4)
    flame, laser = rolls(battle, "inferno-gun"), rolls(battle, "turbo-laser-destructor")
    assert (flame.hit.dice - hound.weapons[0].dice, flame.armour.reroll_below) == (1, 2)
    assert (laser.hit.dice - hound.weapons[1].dice, laser.armour.reroll_below) == (0, 0)


@pytest.mark.parametrize(
    ("gap", "order", "free"), [(6, "first-fire", True), (6.1, "first-fire", False), (6, "full-stride", False)]
)
def test_ignus_banners_follow_a_titan(gap, order, free):
    battle = beside(facing(of("ignus", "cerastus", "warhound")), "b2", "b1", gap)
    battle.b2.order = order
    assert command_roll(battle, order="first-fire").certain == free


@pytest.mark.parametrize(("gap", "follows"), [(6, True), (6.1, False)])
def test_janissary(gap, follows):
    battle = beside(facing(["questoris", *of("janissary", "reaver")]), "b2", "b1", gap).answer(janissary="b1")
    battle.move("b2")
    assert ("movement" in battle.b1.this_round) == follows


def test_lupercal_regroups_each_round():
    battle = Stage(of("lupercal", *["warhound"] * 4), ["reaver"])
    battle.answer(lupercal="yes", squadron=["b1+b2+b3", "b1+b2+b3+b4"]).moment("round_opens")
    assert len(groups.mates(battle.state, battle.b1)) == 3
    battle.answer(lupercal="yes", squadron="b1+b4").moment("round_opens")
    assert [len(each) for each in groups.grouped(battle.state.fielded("blue"))] == [2, 1, 1]


@pytest.mark.parametrize(("gap", "marked"), [(12, True), (12.1, False)])
def test_mandatum_marks_targets_near_the_warlord(gap, marked):
    battle = beside(facing(of("mandatum", "warhound", "warlord"), apart=14), "b2", "g1", gap)
    assert ("mandatum" in rolls(battle, "mega-bolter").hit.rules) == marked


def test_mandatum_steadies_orders_while_the_warlord_stands():
    battle = facing(of("mandatum", "warhound", "warlord"))
    assert [command_roll(battle, "b1").bonus, command_roll(battle, "b2").bonus] == [2, 0]
    assert command_roll(battle, reason="machine-spirit").bonus == 0
    battle.b2.status = "destroyed"
    assert command_roll(battle).bonus == 0


@pytest.mark.parametrize(
    ("maniple", "easy", "usual"), [("myrmidon", "split-fire", "charge"), ("perpetua", "emergency-repairs", "charge")]
)
def test_an_order_passes_on_a_two(maniple, easy, usual):
    battle = facing(of(maniple, "reaver"))
    battle.b1.critical["head"] = 1
    assert [command_roll(battle, order=each).lowest for each in (easy, usual)] == [2, 6]


def test_perpetua_repairs_better_standing_still():
    battle = facing(of("perpetua", "reaver"), phase="damage-control")
    assert repair_roll(battle).dice == 4
    battle.b1.this_round["moved"] = 1
    assert repair_roll(battle).dice == 3


def test_precept():
    battle = facing([*of("precept", "warlord", "warhound"), "warhound"], phase="strategy")
    battle.answer(precept="charge").moment("phase_opens")
    assert [command_roll(battle, each, order="charge").lowest for each in ("b2", "b3")] == [2, 5]
    assert command_roll(battle, "b2", order="first-fire").lowest == 5


@pytest.mark.parametrize(("gap", "order", "free"), [(12, "charge", True), (12.1, "charge", False), (12, "", False)])
def test_regia_shares_an_order(gap, order, free):
    battle = beside(facing(of("regia", "warlord", "warlord")), "b2", "b1", gap)
    battle.b2.order = order
    assert command_roll(battle, order="charge").certain == free


@pytest.mark.parametrize(
    ("royal", "mate", "gap", "merges"),
    [
        ("warlord", "warhound", 3, True),
        ("warlord", "warhound", 3.1, False),
        ("warlord", "warlord", 0, False),
        ("warbringer", "warhound", 3, True),
    ],
)
def test_regia_courtiers_merge(royal, mate, gap, merges):
    assert bool(mergers(beside(facing(of("regia", royal, mate)), "b2", "b1", gap))) == merges


def test_ruptura_reavers_boost_free_once_a_round():
    battle = facing(of("ruptura", "reaver", "warbringer"))
    assert [reactor_roll(battle, each, "locomotors").dice for each in ("b1", "b2")] == [0, 1]
    battle.move("b1", boost="locomotors")
    assert reactor_roll(battle, purpose="locomotors").dice == 1


@pytest.mark.parametrize(
    ("gun", "order", "levels", "moves"),
    [("warbringer", "", 4, 1), ("warbringer", "", 3, 0), ("warbringer", "first-fire", 4, 0), ("reaver", "", 4, 0)],
)
def test_ruptura_reavers_advance_on_a_kill(gun, order, levels, moves):
    battle = facing(of("ruptura", gun, "reaver"), apart=24).answer(ruptura="yes")
    battle.b2.order = order
    asked = battle.do(damage.critical_damage, battle.g1, "legs", rolls(battle).hits, levels).asked("move")
    assert [(ask.unit, ask.turns, ask.forward_only) for ask in asked] == [("b2", 2, False)] * moves


def test_venator_strikes_when_a_warhound_drops_the_shields():
    battle = facing(of("venator", "warhound", "reaver"), apart=12).stand("b2", 20, 6)
    battle.g1.shields_lost = 3
    assert battle.load(hit=[6] * 6).fire("mega-bolter").asked("target")[0].unit == "b2"
