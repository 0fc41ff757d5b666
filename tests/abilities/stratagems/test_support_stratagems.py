"""Bombardments, mines, infantry and Stratagems that change the battlefield."""

import pytest

from moderati.armoury.muster import titan
from moderati.engine.state import Task
from tests.support.army import bare, command_roll, rolls, weapon_options
from tests.support.bot_staging import token
from tests.support.staging import HEAD, WEAPON, terrain
from tests.support.stratagems import LASER, holding, in_hand, next_round, play, playing, step_forward

MISSILES = titan("reaver", ["apocalypse-missile-launcher"])
BLOCK = terrain("blocking", 14, 12, 34, 14, height=12)


def aimed(battle, unit_id="g1", topic="bombard", off=0):
    """The marker lands `off` inches from the centre of a base, after a scatter of 1"."""
    x, y, _ = battle.pose(battle.state.units[unit_id].models[0])
    return battle.answer(**{topic: ((x + off, y),)})


def test_fire_support_falls_in_every_round():
    battle = aimed(holding("fire-support-bombardment"))
    assert battle.moment("strategy_phase").dice("save") == 2
    assert aimed(next_round(battle)).answer(bombard_again="yes").moment("strategy_phase").dice("save") == 2


def test_quake_shells_throw_their_victim():
    battle = aimed(holding("quake-shells")).load(hit_count=5, thrown=4)
    assert (play(battle, "quake-shells").dice("save"), battle.pose("g1")[0]) == (5, pytest.approx(28))


def test_a_warp_storm_passes_through_shields():
    outcome = play(aimed(holding("localised-warp-storm")).load(hit_count=3), "localised-warp-storm")
    assert (outcome.dice("warp"), outcome.dice("save")) == (3, 0)


def test_a_sacrificial_lock_on_hits_its_neighbours_too():
    outcome = holding("sacrificial-lock-on", ["warhound"], apart=0.2).load(hit_count=[3, 3, 2]).moment("phase_opens")
    assert [(ask.unit, ask.count) for ask in outcome.asked("save")] == [("b1", 6), ("g1", 2)]


@pytest.mark.parametrize(("dice", "before", "after"), [([4, 4], 0, 1), ([4, 3], 0, 0), ([6, 6], 3, 3)])
def test_a_haywire_barrage_must_reach_the_scale_and_cannot_kill(dice, before, after):
    battle = aimed(holding("haywire-barrage")).load(haywire_barrage=dice, location=HEAD)
    battle.g1.critical["head"] = before
    play(battle, "haywire-barrage")
    assert (battle.g1.critical["head"], battle.g1.fielded) == (after, True)


def test_a_haywire_barrage_disables_a_weapon_and_burns_knights():
    battle = holding("haywire-barrage", [LASER], [LASER, "questoris"]).stand("g2", 29, 18)
    outcome = play(aimed(battle).load(haywire_barrage=[6, 6], location=WEAPON, hit_count=2), "haywire-barrage")
    assert (battle.g1.disabled, outcome.dice("armour"), outcome.dice("save")) == ((0,), 2, 0)


def test_static_rain_drains_voids_and_stops_ion_shields():
    battle = holding("static-rain", [LASER], [LASER, "questoris"], apart=20).stand("g2", 29, 26)
    assert [(ask.unit, ask.count) for ask in play(aimed(battle).load(hit_count=3), "static-rain").asked("save")] == [
        ("g1", 3)
    ]
    assert (rolls(battle, at="g2").save.chance, rolls(next_round(battle), at="g2").save.chance > 0) == (0, True)


@pytest.mark.parametrize(
    ("line", "arc"), [([(0, 0), (9, 0)], "flank"), ([(0, 9), (0, 0)], "rear"), ([(5, 0), (5, 9)], None)]
)
def test_a_strafing_run_strikes_the_arc_that_it_comes_from(line, arc):
    battle = bare(holding("strafing-run"))
    (x, y, _), (first, second) = battle.pose("g1"), line
    battle.answer(bombard=((x + first[0], y + first[1]),), strafe=((x + second[0], y + second[1]),))
    prompts = [ask.prompt for ask in play(battle, "strafing-run").asked("armour")]
    assert [arc in each for each in prompts] == [True] * bool(arc)
    assert not battle.state.table.markers


def test_plasma_mines_allow_only_ion_saves():
    outcome = step_forward(holding("plasma-mines").load(hit_count=2))
    assert (outcome.dice("save"), outcome.dice("armour"), "Strength 10" in outcome.text) == (0, 2, True)


@pytest.mark.parametrize(("face", "x", "kept"), [(2, 27, ()), (1, 24, ("earthshaker-mines",))])
def test_earthshaker_mines(face, x, kept):
    battle = holding("earthshaker-mines").load(earthshaker_mines=face, thrown=3)
    step_forward(battle)
    assert (battle.pose("g1")[0], in_hand(battle)) == (pytest.approx(x), kept)


@pytest.mark.parametrize(("face", "order"), [(6, "shutdown"), (5, "")])
def test_shock_mines_shut_down_what_they_damage(face, order):
    battle = holding("shock-mines").load(armour=face)
    step_forward(battle)
    assert battle.g1.order == order
    battle.run(Task("phase", detail="round-over"))
    assert battle.g1.order == ""


def test_a_concealment_barrage_blocks_sight_for_a_round():
    battle = holding("concealment-barrage", apart=16).answer(smoke=((24, 14),))
    play(battle, "concealment-barrage")
    assert not weapon_options(battle, "laser-blaster")
    battle.moment("round_ends")
    assert weapon_options(battle, "laser-blaster")


@pytest.mark.parametrize(("off", "again"), [(4, True), (6, False)])
def test_a_tracer_cloud(off, again):
    battle = aimed(holding("tracer-cloud"), off=off)
    play(battle, "tracer-cloud")
    assert (rolls(battle).hit.reroll_failures, rolls(battle, by="g1", at="b1").hit.reroll_failures) == (again, False)


def test_a_stygian_veil_blinds_and_daunts_other_legios():
    battle = holding("stygian-veil").answer(marker=[((24, 11, 0),), ((40, 40, 0),), None])
    play(battle, "stygian-veil")
    assert (len(battle.state.table.markers), weapon_options(battle, "laser-blaster")) == (2, {})
    assert (command_roll(battle, "g1").bonus, command_roll(battle, "b1").bonus) == (-2, 0)
    battle.state.phase = "end"
    battle.moment("phase_opens")
    assert not battle.state.table.markers


def test_cursed_earth_weakens_everyones_shields():
    battle = next_round(playing("cursed-earth", [LASER], [LASER, "questoris"])).stand("g2", 28, 18)
    assert battle.load(hit=[6, 1, 1]).fire("laser-blaster", "g1", "b1").dice("save") == 2
    usual = holding("cursed-earth", [LASER], [LASER, "questoris"]).stand("g2", 28, 18)
    assert rolls(battle, at="g2").save.base == rolls(usual, at="g2").save.base + 1


def test_a_directed_radburst_takes_the_move():
    battle = holding("directed-radburst", apart=3).answer(marker=((24, 7, 0),))
    assert (battle.activate("b1", "movement").asked("move"), battle.b1.heat) == ([], 1)
    assert rolls(battle).save.further == "1"
    assert rolls(battle.stand("g1", 24, 20)).save.further == ""


def test_scatterable_mines_are_dangerous_for_a_round():
    battle = aimed(holding("scatterable-mines"))
    play(battle, "scatterable-mines")
    assert step_forward(battle, inches=2).dice("armour") == 2
    battle.moment("round_ends")
    assert not battle.state.table.terrain


def test_unhallowed_ground_harms_whoever_stands_still():
    battle = playing("unhallowed-ground")
    step_forward(battle)
    assert [event.units for event in battle.moment("movement_ends").of_kind("hits")] == [("b1",)]


@pytest.mark.parametrize(("y", "kind"), [(17, "difficult"), (19, "blocking")])
def test_burned_ones(y, kind):
    battle = holding("burned-ones", pieces=[terrain("blocking", 22, y, 26, y + 2, height=5)], apart=20)
    battle.moment("phase_opens")
    assert battle.state.table.terrain[0].kind == kind


def test_false_intel_moves_an_objective_by_a_d6():
    battle = token(holding("false-intel"), 10, 24).load(token_moved=4).answer(facility=((10, 20, 0),))
    (ask,) = play(battle, "false-intel").asked("facility")
    assert (ask.inches, battle.pose(ask.thing)[:2]) == (4, (10, 20))


@pytest.mark.parametrize(("apart", "fired", "seen"), [(10, False, True), (10.1, False, False), (10.1, True, True)])
def test_a_dawn_attack_shortens_sight(apart, fired, seen):
    battle = playing("dawn-attack", apart=apart)
    battle.g1.this_round |= {"fired": 1} if fired else {}
    assert bool(weapon_options(battle, "laser-blaster")) == seen


@pytest.mark.parametrize(("card", "dark"), [("dawn-attack", [1, 2]), ("dusk-attack", [4, 5])])
def test_darkness_lasts_for_some_rounds(card, dark):
    battle, found = playing(card, apart=11), []
    for _ in range(5):
        found += [battle.state.round] * (not weapon_options(battle, "laser-blaster"))
        battle.moment("end_phase")
        next_round(battle)
    assert found == dark


@pytest.mark.parametrize(("y", "penalty"), [(30, False), (2, True)])
def test_forward_observers_spot_for_a_barrage(y, penalty):
    battle = holding("forward-observers", [MISSILES], apart=20, pieces=[BLOCK]).answer(asset=((20, y, 0),))
    battle.activate("b1")
    assert ("indirect fire" in str(rolls(battle, "launcher").hit)) == penalty


@pytest.mark.parametrize(("apart", "saves"), [(2, 4), (2.1, 0)])
def test_a_secutarii_battalion_guards_against_knights_in_every_round(apart, saves):
    battle = next_round(playing("secutarii-battalion", [LASER], ["questoris"], apart=apart))
    assert battle.load(hit_count=4).moment("strategy_phase").dice("save") == saves


def test_titan_hunters_fire_from_cover_in_place_of_an_activation():
    ruin = terrain("blocking", 28, 14, 34, 20, height=4)
    battle = holding("titan-hunter-infantry", pieces=[ruin]).answer(marker=[((30, 17, 0),), ((32, 17, 0),)])
    play(battle, "titan-hunter-infantry")
    outcome = battle.answer(battery_target="g1").run(Task("activation", side="blue"))
    assert (outcome.dice("hit"), outcome.asked("activate"), battle.state.agenda[0].side) == (4, [], "green")
    assert len(battle.state.table.markers) == 1
    battle.moment("end_phase")
    assert not battle.state.table.markers
