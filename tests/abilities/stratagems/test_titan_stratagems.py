"""Stratagems for a Titan's moves, reactor, repairs and upgrades, and for its end."""

from dataclasses import replace

import pytest

from moderati.armoury.muster import titan
from moderati.engine.situations import Hits
from moderati.engine.units import RESERVE
from moderati.errors import IllegalAnswerError
from moderati.rules import armour, catastrophe, damage, orders, reactor, shields, spirit
from tests.support.army import (
    bare,
    beside,
    command_roll,
    kill,
    reactor_roll,
    repair_number,
    repair_roll,
    rolls,
)
from tests.support.staging import ONE_HEAT, SPIRIT, TWO_HEAT, terrain
from tests.support.stratagems import LASER, holding, in_hand, next_round, play, playing, step_forward

CLADES, SPEED = LASER.chassis.servitor_clades, LASER.chassis.speed[0]
PLASMA = titan("warhound", ["plasma-blastgun"])
BLOW = Hits(source="A blow", strength=0)


def struck(battle, *results, location="body"):
    return battle.do(damage.apply_results, battle.b1, location, results, BLOW)


# Moves.


def test_the_long_retreat_backs_up_at_full_speed_for_a_round():
    battle = playing("the-long-retreat", apart=30).stand("b1", 24, 20)
    step_forward(battle, "b1", -SPEED)
    with pytest.raises(IllegalAnswerError, match="costs double"):
        step_forward(next_round(battle), "b1", -SPEED)


def test_a_relentless_march_ignores_bad_ground():
    battle = playing("relentless-march", apart=30, pieces=[terrain("dangerous", 10, 0, 40, 20)])
    assert step_forward(battle, "b1", SPEED).dice("armour") == 0
    assert step_forward(next_round(battle), "b1", 2).dice("armour") == 2


def test_the_march_of_the_dead_moves_everyone_with_no_push():
    battle = holding("march-of-the-dead", [LASER, "warhound"])
    outcome = play(battle, "march-of-the-dead")
    assert ([ask.unit for ask in outcome.asked("move")], outcome.asked("boost")) == (["b1", "b2"], [])
    assert battle.state.first_player == "green"


def test_a_methodical_advance_moves_one_scale_in_place_of_its_orders():
    battle = holding("methodical-advance", [LASER, "warhound"]).answer(methodical_advance="8", move=(((24, 6, 90),),))
    assert [ask.unit for ask in play(battle, "methodical-advance").asked("move")] == ["b1"]
    assert (orders.orderable(battle.state, "blue"), battle.state.first_player) == ([battle.b2], "green")


def test_a_scouting_run_comes_before_the_first_initiative():
    battle = holding("scouting-run", [LASER, "warhound"], copies=2).load(initiative=[9, 1])
    battle.state.round = 0
    asks = [ask for ask in battle.play_phase("strategy").asks if ask.topic in ("move", "initiative")]
    assert [(ask.topic, ask.unit) for ask in asks[:2]] == [("move", "b2"), ("initiative", "")]
    assert asks[0].most_inches == 6


def test_the_fog_of_war_redeploys_a_warhound():
    battle = holding("fog-of-war", [LASER, "warhound"]).answer(deploy=((40, 6, 90),))
    play(battle, "fog-of-war")
    assert battle.pose("b2") == (40, 6, 90)


def test_a_locomotive_override_turns_a_warlord_about():
    battle = holding("locomotive-override", ["warlord"]).answer(move=(((24, 4, 270),),))
    battle.moment("phase_opens")
    assert (battle.pose("b1")[2], battle.b1.critical["legs"]) == (270, 1)


def test_an_impetuous_machine_spirit_goes_farther():
    battle = holding("impetuous-machine-spirit").load(impetuous=3)
    assert not battle.do(spirit.awaken, battle.b1).asked("spirit")
    assert battle.pose("b1")[1] == pytest.approx(9)


@pytest.mark.parametrize(
    ("piece", "lives", "hits", "pieces"),
    [
        (terrain("blocking", 29, 0, 31, 9, height=9), True, 0, 1),
        (terrain("blocking", 35, 0, 37, 9, height=9), False, 0, 1),
        (terrain("difficult", 35, 0, 37, 9), True, 2, 0),
    ],
)
def test_a_warp_displacement_meets_only_what_it_lands_on(piece, lives, hits, pieces):
    battle = holding("warp-displacement", pieces=[piece]).load(warp_displacement=[6, 6], hit_count=2)
    outcome = play(battle.answer(displace=((40, 4),)), "warp-displacement")
    assert battle.pose("b1") == pytest.approx((36, 4, 90))
    assert (battle.b1.fielded, outcome.dice("armour"), len(battle.state.table.terrain)) == (lives, hits, pieces)


def test_a_warp_displacement_stops_at_a_base():
    battle = holding("warp-displacement").load(warp_displacement=[6, 6]).answer(displace=((24, 40),))
    assert play(battle, "warp-displacement").of_kind("collision")
    assert battle.pose("b1")[1] == pytest.approx(14, abs=0.01)


@pytest.mark.parametrize(("scatter", "lives"), [(1, True), (6, False)])
def test_a_combat_drop_lands_in_round_two_and_may_crash(scatter, lives):
    battle = playing("combat-drop", ["warhound"])
    assert (battle.b1.status, battle.moment("round_opens").asks) == (RESERVE, [])
    battle.answer(drop_now="yes", drop=((16, battle.pose("g1")[1], 90),)).load(thrown=scatter)
    assert next_round(battle).b1.fielded == lives
    assert {"movement", "no-orders"} <= set(battle.b1.this_round)


# Repairs.


@pytest.mark.parametrize(("enemy", "below"), [("legio-mortis", 2), ("legio-astorum", 0)])
def test_martian_servitor_clades_last_into_the_next_strategy_phase(enemy, below):
    battle = holding("martian-servitor-clades", [LASER], [replace(LASER, legio=enemy)], phase="damage-control")
    battle.moment("phase_opens")
    roll = repair_roll(next_round(battle), emergency=True)
    assert (roll.dice, roll.reroll_below) == (CLADES + 2, below)
    battle.state.phase = "movement"
    battle.moment("phase_opens")
    assert repair_roll(battle).dice == CLADES


@pytest.mark.parametrize(("card", "dice", "bonus"), [("unstoppable", 2, 1), ("augmented-servitor-clades", 1, 0)])
def test_more_repair_dice_in_damage_control_only(card, dice, bonus):
    battle = playing(card, phase="damage-control")
    assert (repair_roll(battle).dice, repair_roll(battle).bonus) == (CLADES + dice, bonus)
    battle.state.phase = "strategy"
    assert repair_roll(battle, emergency=True).dice == CLADES


def test_the_bounty_of_mars_is_for_one_system():
    battle = holding("bounty-of-mars", phase="damage-control").answer(bounty_of_mars="legs")
    battle.moment("phase_opens")
    assert [repair_number(battle, each) for each in ("critical:legs", "critical:head", "vent")] == [4, 5, 4]


def test_endurance_beyond_limit_repairs_with_half_the_clades():
    battle = holding("endurance-beyond-limit")
    battle.b1.heat = 1
    assert (battle.moment("phase_opens").dice("repair"), repair_roll(battle).dice) == ((CLADES + 1) // 2, CLADES)


@pytest.mark.parametrize(
    ("face", "dice", "lost", "lives"), [(3, CLADES + 2, 0, True), (2, 0, 2, True), (1, 0, 0, False)]
)
def test_an_aetheric_infusion(face, dice, lost, lives):
    battle = holding("aetheric-infusion").load(aetheric_infusion=face)
    battle.b1.heat = 1
    assert play(battle, "aetheric-infusion").dice("repair") == dice
    assert (battle.b1.structure_lost["body"], battle.b1.fielded) == (lost, lives)


@pytest.mark.parametrize(("face", "left", "kept"), [(4, 0, ()), (3, 4, ("living-armour",))])
def test_living_armour(face, left, kept):
    battle = holding("living-armour").load(living_armour=face)
    battle.b1.structure_lost["legs"] = 4
    battle.moment("strategy_phase")
    assert (battle.b1.structure_lost["legs"], in_hand(battle)) == (left, kept)


def test_for_the_red_planet_lifts_one_locations_effects():
    battle = holding("for-the-red-planet")
    battle.b1.critical |= {"legs": 3, "head": 1}
    assert battle.activate("b1", "movement").asked("move")
    assert battle.b1.critical_effects == ("miu-feedback",)
    assert "immobilised" in next_round(battle).b1.critical_effects


def test_strength_and_resolve_hides_the_damage():
    battle = holding("strength-and-resolve")
    battle.b1.structure_lost["body"] = 5
    usual = rolls(battle, by="g1", at="b1").armour.bonus
    play(battle, "strength-and-resolve")
    assert usual > rolls(battle, by="g1", at="b1").armour.bonus == LASER.weapons[0].strength
    assert not orders.orderable(battle.state, "blue")


# The reactor and the shields.


@pytest.mark.parametrize(("dice", "sides"), [([5, 5], [3]), ([5, 6], [6]), ([10, 10], [])])
def test_the_miracle_of_mars(dice, sides):
    battle = holding("the-miracle-of-mars", phase="damage-control").load(the_miracle_of_mars=dice)
    battle.b1.heat = 4
    assert [ask.sides for ask in battle.moment("phase_opens").asked("cooling")] == sides
    assert battle.b1.heat == (3 if sides else 0)


def test_a_partial_shutdown_keeps_the_shields_and_the_reactor():
    battle = holding("partial-shutdown", phase="movement").load(reactor=TWO_HEAT)
    battle.moment("phase_opens")
    assert (battle.b1.order, battle.b1.shields_lost) == ("shutdown", 0)
    battle.do(reactor.push, battle.b1, "Voids to Full")
    battle.activate("b1", "damage-control")
    assert battle.b1.heat == 1


def test_power_reserves_spare_one_push_in_a_round():
    battle = holding("power-reserves", copies=2)
    assert [battle.do(reactor.push, battle.b1, "Push").dice("reactor") for _ in range(2)] == [0, 1]
    assert next_round(battle).do(reactor.push, battle.b1, "Push").dice("reactor") == 0


@pytest.mark.parametrize(("face", "dice", "heat"), [(ONE_HEAT, 0, 2), (SPIRIT, 1, 1)])
def test_a_crusade_reactor_surge_repeats_its_face(face, dice, heat):
    battle = holding("crusade-reactor-surge").load(reactor=face, command=10)
    battle.do(reactor.push, battle.b1, "Push")
    assert (battle.do(reactor.push, battle.b1, "Push").dice("reactor"), battle.b1.heat) == (dice, heat)
    battle.state.phase = "end"
    assert reactor_roll(battle).dice == 1


def test_harmony_and_order_calms_the_spirit_once():
    battle = holding("harmony-and-order").load(reactor=[SPIRIT, SPIRIT])
    assert [battle.do(reactor.push, battle.b1, "Push").result for _ in range(2)] == [True, False]


def test_a_reactor_surge_trades_heat_for_shields():
    battle = holding("reactor-surge").answer(reactor_surge="2")
    assert not bare(battle, "b1").activate("b1").of_kind("stratagem")
    battle.b1.shields_lost = 3
    assert (battle.activate("b1").asked("target"), battle.b1.shields_lost, battle.b1.heat) == ([], 1, 2)


def test_machine_defiance_raises_the_shields_again():
    battle = holding("machine-defiance").load(machine_defiance=[5, 4, 6])
    battle.do(shields.make_saves, battle.b1, 9, BLOW)
    assert battle.b1.shields_lost == len(LASER.chassis.void_shields) - 3


@pytest.mark.parametrize("moved", [False, True])
def test_titans_that_stand_firm_merge_their_shields(moved):
    battle = bare(beside(playing("stand-firm", [LASER, LASER]), "b2", "b1", 0.05), "b1").answer(merge="yes")
    battle.b2.this_round |= {"moved": 1} if moved else {}
    assert battle.do(shields.shield_bearer, battle.b1, BLOW).result is (None if moved else battle.b2)


@pytest.mark.parametrize(("card", "critical"), [("emp-discharge", 0), ("electromagnetic-overload", 1)])
def test_a_discharge_spends_the_shields_on_those_within_three_inches(card, critical):
    assert not holding(card, apart=3.1).activate("b1").of_kind("stratagem")
    battle = holding(card, apart=3)
    battle.b1.shields_lost = 1
    (save,) = battle.activate("b1").asked("save")
    assert (save.unit, save.count, "Shieldbane" in save.prompt) == ("g1", len(LASER.chassis.void_shields) - 2, True)
    assert (battle.b1.shield_save, battle.b1.critical["body"]) == (0, critical)


# Upgrades.


def test_a_venerable_machine_spirit():
    battle = next_round(playing("venerable-machine-spirit"))
    assert (rolls(battle).hit.base, command_roll(battle).base) == (LASER.chassis.bs - 1, LASER.chassis.command + 3)
    assert command_roll(battle, order="charge").certain
    assert "Belligerent" in battle.load(spirit=6).do(spirit.awaken, battle.b1).text


def test_ablative_armour_stops_the_first_hit_that_does_damage():
    battle = playing("ablative-armour")
    struck(battle, armour.SUPERFICIAL, armour.DIRECT, armour.DEVASTATING)
    assert battle.b1.structure_lost["body"] == 2


def test_redundant_systems_stop_one_level():
    battle = playing("redundant-systems")
    struck(battle, armour.CRITICAL, armour.CRITICAL)
    assert (battle.b1.structure_lost["body"], battle.b1.critical["body"]) == (4, 1)


@pytest.mark.parametrize(("cause", "faces", "heat"), [("", [5], 1), ("", [4], 2), ("Maximal Fire", [5, 6], 0)])
def test_enhanced_coolant(cause, faces, heat):
    battle = playing("enhanced-coolant").load(enhanced_coolant=faces)
    battle.do(reactor.add_heat, battle.b1, 2, cause)
    assert battle.b1.heat == heat


@pytest.mark.parametrize(("face", "lost", "dice"), [(2, 0, 0), (1, 2, 1)])
def test_experimental_locomotors(face, lost, dice):
    battle = playing("experimental-locomotors").load(experimental_locomotors=face)
    battle.moment("end_phase")
    assert (battle.b1.structure_lost["legs"], reactor_roll(battle, purpose="locomotors").dice) == (lost, dice)
    assert reactor_roll(battle, purpose="stabilisers").dice == 1


def test_the_gifts_of_the_dark_mechanicum_serve_three_times():
    battle = playing("gifts-of-the-dark-mechanicum").answer(gifts_of_the_dark_mechanicum=["yes", "no", *["yes"] * 3])
    assert [battle.do(reactor.push, battle.b1, "Push").dice("reactor") for _ in range(5)] == [0, 1, 0, 0, 1]


def test_an_overcharged_cannon_is_one_weapon():
    battle = playing("overcharged-cannon", [titan("warhound", ["plasma-blastgun", "plasma-blastgun"])])
    assert [rolls(battle, "blastgun", how).hits.strength for how in ("", "maximal")] == [8, 12]
    assert [each.rules for each in battle.b1.weapons] == [("overcharged-cannon",), ()]


def test_homing_warheads_trade_dice_for_aim():
    missiles, block = titan("reaver", ["apocalypse-missile-launcher"]), terrain("blocking", 14, 12, 34, 14, height=12)
    hit = rolls(playing("homing-warheads", [missiles], apart=20, pieces=[block]), "launcher").hit
    assert (hit.dice, hit.modifiers) == (missiles.weapons[0].dice - 3, ())


def test_an_experimental_weapon_always_fires_on_maximal():
    battle = playing("experimental-weapon").load(hit=[1, 1, 6])
    assert ("Maximal Fire" in battle.fire("laser-blaster").text, battle.b1.heat) == (True, 2)


@pytest.mark.parametrize(("y", "bonus"), [(20, 0), (3, -1)])
def test_an_miu_link_borrows_the_shorter_range(y, bonus):
    assert rolls(playing("miu-link", [LASER, LASER], apart=20).stand("b2", 16, y)).hit.bonus == bonus


def test_miu_feedback_crosses_the_link_and_ends_it():
    battle = playing("miu-link", [LASER, LASER], apart=20).stand("b2", 16, 20)
    struck(battle, armour.CRITICAL, location="head")
    assert (battle.b2.critical_effects, rolls(battle).hit.bonus) == (("miu-feedback",), -1)


def test_a_profane_blessing_re_rolls_the_misses_of_one_roll():
    battle = playing("profane-blessing").answer(profane_blessing=lambda ask: ask.advice).load(hit=[1, 2, 6, 6, 6])
    assert (battle.fire("laser-blaster").hits, battle.fire("laser-blaster").asked("profane-blessing")) == (3, [])


# The end of a Titan.


def fate(outcome):
    return outcome.of_kind("catastrophe")[0].facts["result"]


@pytest.mark.parametrize(("face", "result"), [(4, "magazine-detonation"), (5, "catastrophic-meltdown")])
def test_even_in_death(face, result):
    assert fate(kill(holding("even-in-death").load(explosion=face), "b1", by="g1")) == result
    assert fate(kill(holding("even-in-death"))) == "silenced"


def test_vindictive_in_death():
    assert fate(kill(holding("vindictive-in-death"), "b1", by="g1")) == "catastrophic-meltdown"


@pytest.mark.parametrize(("apart", "helped"), [(12, True), (12.1, False)])
def test_an_override_signal(apart, helped):
    assert (
        "+4 for Override Signal" in kill(holding("override-signal", apart=apart)).asked("catastrophe")[0].prompt
    ) == helped


def test_a_last_ditch_effort_aims_the_fall():
    battle = holding("last-ditch-effort", apart=2).answer(topple=((24, 20),))
    outcome = battle.do(catastrophe.doom, battle.b1, replace(BLOW, fate="laid-low"))
    assert [event.units for event in outcome.of_kind("hits")] == [("g1",)]


@pytest.mark.parametrize(("face", "level", "kept"), [(3, 0, ()), (2, 1, ("endurance-of-terra",))])
def test_the_endurance_of_terra(face, level, kept):
    battle = holding("endurance-of-terra").load(endures=face)
    struck(battle, armour.CRITICAL)
    assert (battle.b1.critical["body"], battle.b1.structure_lost["body"], in_hand(battle)) == (level, 2, kept)


def test_the_blessings_of_the_emperor_stop_one_fatal_hit():
    battle = holding("blessings-of-the-emperor")
    battle.b1.critical["body"] = 2
    struck(battle, armour.CRITICAL, armour.CRITICAL)
    assert (battle.b1.fielded, battle.b1.critical["body"], battle.b1.structure_lost["body"]) == (True, 3, 2)
    struck(battle, armour.CRITICAL)
    assert battle.b1.destroyed


def test_red_skies_widen_the_explosion():
    battle = holding("red-skies")
    reach = battle.state.tables.catastrophic_damage[-1].reach
    outcome = battle.do(catastrophe.doom, battle.b1, replace(BLOW, fate="catastrophic-meltdown"))
    assert outcome.asked("within")[0].inches == reach * (LASER.chassis.scale + 5)
