from dataclasses import replace

import pytest

from moderati.armoury import muster
from moderati.engine.table import Marker, Terrain, box
from moderati.errors import IllegalAnswerError
from moderati.scenarios.missions.index import MISSIONS
from moderati.scenarios.terrain.moats import Moat
from tests.support.missions import HOUND, TOKEN, cripple, destroy, hounds, lift_units, on, play_out, winner
from tests.support.staging import BODY, terrain

BRIDGES = [{"kind": "bridge", "at": (x, 15)} for x in (6, 24, 42)]


def stronghold(blue, green):
    battle = on("stronghold", blue, green)
    MISSIONS["stronghold"]().restore(battle.state, BRIDGES)
    return battle


def moat_hits(outcome):
    return [event.amount for event in outcome.of_kind("hits") if "stronghold" in event.rules]


@pytest.mark.parametrize(("inches", "batches"), [(0.9, []), (1, [3]), (2.9, [5])])
def test_the_moat_deals_d3_hits_for_each_full_inch_waded(inches, batches):
    battle = stronghold(["warhound"], ["warhound"]).stand("g1", 15, 18 + HOUND).load(hit_count=[3, 2])
    assert moat_hits(battle.move("g1", (15, 18 + HOUND - inches - 0.001, 270))) == batches


def test_moat_hits_are_strength_eight_on_the_legs_with_no_saves():
    battle = stronghold(["warhound"], ["warhound"]).stand("g1", 15, 18 + HOUND).load(hit_count=1, armour=2)
    outcome = battle.move("g1", (15, 16.5 + HOUND, 270))
    assert (battle.g1.structure_lost["legs"], battle.g1.shields_lost, outcome.dice("save")) == (1, 0, 0)


def test_wading_costs_double_movement():
    battle = stronghold(["warhound"], ["warhound"]).stand("g1", 15, 18 + HOUND)
    with pytest.raises(IllegalAnswerError):
        battle.move("g1", (15, 13.5 + HOUND, 270))


def test_a_bridge_is_crossed_unharmed():
    battle = stronghold(["warhound"], ["warhound"]).stand("g1", 24, 18 + HOUND)
    assert moat_hits(battle.move("g1", (24, 10 + HOUND, 270))) == []


@pytest.mark.parametrize(("y", "batches"), [(12 - HOUND, []), (12.1 - HOUND, [2])])
def test_a_unit_that_activates_in_the_moat_is_hit_before_it_moves(y, batches):
    battle = stronghold(["warhound"], ["warhound"]).stand("b1", 15, y).load(hit_count=2)
    assert moat_hits(battle.move("b1")) == batches
    assert moat_hits(battle.activate("b1", "combat")) == []


def test_the_moat_hurts_knights_and_their_ion_shields_do_not_help():
    battle = stronghold(["warhound"], [muster.banner("questoris", 2)]).stand("g1", 14, 19).load(hit_count=[1, 1])
    outcome = battle.answer(move=lambda _: (((14, 16.7, 270),), ((16.1, 16.7, 270),))).activate("g1", "movement")
    assert (moat_hits(outcome), outcome.dice("save")) == ([2], 0)


def test_the_defender_places_the_bridges_eight_inches_apart():
    def lay(*centres):
        battle = lift_units(on("stronghold", ["warhound"], ["warhound"]))
        play_out(
            battle.answer(bridges=lambda _: Moat(rule="stronghold").pieces(battle.state.table, centres)), "lay_terrain"
        )
        return battle.state.table

    assert box(17, 12, 25, 18) in lay(5, 21, 37).zones["blue"].shapes
    with pytest.raises(IllegalAnswerError, match='need 8"'):
        lay(5, 20.9, 37)


@pytest.mark.parametrize(
    ("spot", "crippled", "result"),
    [
        ((24, 17.9 + HOUND), "", None),  # a toe on a bridge
        ((24, 18.1 + HOUND), "", "blue"),
        ((15, 12.1 + HOUND), "", "blue"),  # in the moat
        ((24, 6), "b1", "green"),
        ((24, 6), "g1", "blue"),
    ],
)
def test_stronghold_goes_to_the_greater_scale_inside(spot, crippled, result):
    battle = stronghold(["warhound"], ["warhound"]).stand("g1", *spot)
    if crippled:
        cripple(battle, crippled)
    assert winner(battle) == result


@pytest.mark.parametrize(("dead", "total"), [(2, "6 to 6"), (3, "6 to 2")])
def test_a_banner_is_halved_only_past_half_its_knights_and_each_rounds_down(dead, total):
    battle = stronghold(["warhound"], [muster.banner("questoris", 4)] * 2).stand("g1", 14, 6).stand("g2", 30, 6)
    cripple(battle, "g1", dead)
    cripple(battle, "g2", dead)
    battle.score()
    assert (total if dead == 3 else "at 6 each") in battle.state.verdict.reason


def gale(battle, strength, gust):
    battle.state.round = 2
    return battle.load(wind=strength, gust=gust).moment("strategy_phase")


def test_the_wind_holds_off_in_the_first_round():
    assert on("precipice", ["warhound"], ["warhound"]).moment("strategy_phase").dice("wind") == 0


@pytest.mark.parametrize(("strength", "hound", "reaver"), [(5, 30, 40), (6, 26, 40), (8, 26, 36)])
def test_the_wind_moves_units_whose_scale_it_reaches(strength, hound, reaver):
    battle = on("precipice", ["warhound"], ["reaver"]).stand("b1", 10, 30).stand("g1", 30, 40)
    gale(battle, strength, 3)
    assert (battle.pose("b1")[1], battle.pose("g1")[1]) == pytest.approx((hound, reaver))


@pytest.mark.parametrize(("y", "lost"), [(16.05, False), (16, True)])
def test_half_a_base_over_the_chasm_is_lost_without_a_catastrophe(y, lost):
    battle = on("precipice", ["warhound"], ["warlord"]).stand("b1", 10, y)
    outcome = gale(battle, 6, 3)
    assert (battle.b1.destroyed, outcome.dice("catastrophe")) == (lost, 0)


def test_the_wind_takes_the_nearest_to_the_chasm_first_so_a_file_does_not_collide():
    battle = on("precipice", ["warhound", "warhound"], ["warlord"]).stand("b1", 10, 34).stand("b2", 10, 30)
    assert gale(battle, 6, 6).of_kind("collision") == []
    assert battle.pose("b1")[1] == pytest.approx(27)


def test_a_banner_blown_into_a_building_takes_one_batch_of_hits():
    battle = on("precipice", ["questoris"], ["warlord"], pieces=[terrain("blocking", 0, 24, 30, 28, 5)])
    assert len(gale(battle.stand("b1", 10, 30), 3, 6).asked("hit-count")) == 1


def test_walking_into_the_chasm_needs_no_half_base():
    battle = on("precipice", ["warhound"], ["warlord"]).stand("b1", 10, 14, 270)
    battle.move("b1", (10, 13, 270))
    assert battle.b1.destroyed


@pytest.mark.parametrize(
    ("points", "y", "crippled", "result"),
    [(200, 17.9, False, None), (201, 17.9, False, "green"), (900, 18.1, False, "blue"), (401, 15, True, None)],
)
def test_precipice_goes_to_the_greater_points_in_the_zone(points, y, crippled, result):
    battle = on("precipice", hounds(200), hounds(points)).stand("b1", 10, 15).stand("g1", 30, y + HOUND)
    if crippled:
        cripple(battle, "g1")
    assert winner(battle) == result


def nested(gap, blue="warhound"):
    battle = on("beast-nest", [blue], ["warhound"]).stand("b1", 24, 20 - TOKEN - HOUND - gap)
    battle.state.table.markers["nest-1"] = Marker(id="nest-1", kind="nest", name="Nest 1")
    return battle.stand("nest-1", 24, 20)


@pytest.mark.parametrize(("gap", "rolls"), [(3, 1), (3.05, 0)])
def test_activating_within_three_inches_of_a_nest_rolls_once(gap, rolls):
    assert nested(gap).load(beast=[9, 9]).move("b1").dice("beast") == rolls


def test_ending_a_move_near_a_nest_rolls_and_so_does_starting_there():
    assert nested(5).load(beast=[9, 9]).move("b1", (24, 16, 90)).dice("beast") == 1
    assert nested(3).load(beast=[9, 9]).move("b1", (24, 16, 90)).dice("beast") == 2


@pytest.mark.parametrize(("face", "saves"), [(3, 3), (4, 0)])
def test_a_beast_attacks_on_three_or_less_and_only_then_is_its_nest_removed(face, saves):
    battle = nested(1).load(beast=face, hit_count=2)
    assert battle.move("b1").dice("save") == saves
    assert ("nest-1" in battle.state.table.markers) == (not saves)


def test_a_beast_rends_at_strength_eight():
    battle = nested(1).load(beast=1, hit_count=1, location=BODY, armour=[6, 2], rending=1)
    battle.b1.shields_lost = 3
    assert battle.move("b1").dice("rending") == 1
    assert (battle.b1.structure_lost["body"], battle.b1.critical["body"]) == (3, 1)


def nest_at(x, y):
    return lambda _: ((x, y, 0),)


def test_nests_go_down_by_turns_until_a_pass_and_then_one_more():
    battle = on("beast-nest", ["warhound"], ["warhound"])
    battle.state.controller = "green"
    battle.answer(nest=[nest_at(5, 20), nest_at(15, 20), None, nest_at(25, 20)])
    assert [ask.side for ask in play_out(battle, "after_deployment").asked("nest")] == ["green", "blue"] * 2
    assert len(battle.state.table.markers_of("nest")) == 3


@pytest.mark.parametrize(("spot", "fault"), [((12 + 2 * TOKEN, 20), 'more than 7"'), ((30, 11), "outside blue's")])
def test_a_nest_keeps_away_from_other_nests_and_the_zones(spot, fault):
    battle = on("beast-nest", ["warhound"], ["warhound"]).answer(nest=[nest_at(5, 20), nest_at(*spot)])
    with pytest.raises(IllegalAnswerError, match=fault):
        play_out(battle, "after_deployment")


def test_players_who_never_pass_run_out_of_room_with_the_spacing_kept():
    battle = on("beast-nest", ["warhound"], ["warhound"])
    play_out(battle, "after_deployment")
    spots = [complex(*battle.pose(nest.id)[:2]) for nest in battle.state.table.markers_of("nest")]
    assert len(spots) >= 6
    assert min(abs(one - other) for one in spots for other in spots if one != other) > 7 + 2 * TOKEN


@pytest.mark.parametrize("mission", ["beast-nest", "frozen-wasteland", "tunnel-war"])
@pytest.mark.parametrize(("points", "result"), [(399, "green"), (401, None), (402, "blue")])
def test_attrition_counts_the_destroyed_and_half_the_crippled(mission, points, result):
    battle = on(mission, hounds(200, 300), hounds(points, 900))
    destroy(battle, "b1")
    cripple(battle, "g1")
    assert winner(battle) == result


def test_a_titan_still_shut_down_counts_as_destroyed():
    battle = on("beast-nest", hounds(200), hounds(200))
    battle.g1.order = "shutdown"
    assert winner(battle) == "blue"


@pytest.mark.parametrize(
    ("mission", "face", "heat"),
    [("frozen-wasteland", 2, 1), ("frozen-wasteland", 3, 0), ("blistering-sands", 4, 1), ("blistering-sands", 5, 0)],
)
def test_the_climate_sets_the_number_to_vent(mission, face, heat):
    battle = on(mission, ["warhound"], ["warhound"]).load(repair=[face, 1]).answer(repair="vent")
    battle.b1.heat = 1
    battle.activate("b1", "damage-control")
    assert battle.b1.heat == heat


@pytest.mark.parametrize(("level", "heat"), [(1, 0), (3, 1)])
def test_the_cold_takes_one_from_a_reactor_leak(level, heat):
    battle = on("frozen-wasteland", ["reaver"], ["warhound"])
    battle.b1.critical["body"] = level
    battle.play_phase("end")
    assert battle.b1.heat == heat


def test_the_cold_worsens_a_head_wound_each_round_until_the_titan_is_silenced():
    battle = on("frozen-wasteland", ["reaver"], ["warhound"]).load(catastrophe=10)
    battle.b1.critical["head"] = 2
    battle.play_phase("end")
    assert (battle.b1.critical["head"], battle.b1.structure_lost["head"], battle.g1.critical["head"]) == (3, 0, 0)
    assert battle.play_phase("end").dice("catastrophe") == 0
    assert battle.b1.destroyed
    assert battle.state.table.piece("wreck-b1")


def chasm(number, *corners):
    return lambda _: (Terrain(id=f"chasm-{number}", name="Chasm", kind="deadly", shape=box(*corners)),)


def test_chasms_go_down_by_turns_from_the_roll_off_and_may_join():
    battle = lift_units(on("frozen-wasteland", ["warhound"], ["warhound"])).load(first_chasm=[2, 9])
    battle.answer(chasm=[chasm(1, 10, 20, 20, 24), (), chasm(2, 20, 20, 30, 24)])
    assert [ask.side for ask in play_out(battle, "lay_terrain").asked("chasm")] == ["green", "blue", "green"]
    assert sum(piece.kind == "deadly" for piece in battle.state.table.terrain) == 2


@pytest.mark.parametrize(("corners", "fault"), [((10, 11, 20, 20), "reaches into"), ((4.8, 20, 43.4, 24), "only one")])
def test_a_chasm_stays_out_of_the_zones_and_leaves_two_routes(corners, fault):
    battle = lift_units(on("frozen-wasteland", ["warhound"], ["warhound"])).load(first_chasm=[2, 9])
    with pytest.raises(IllegalAnswerError, match=fault):
        play_out(battle.answer(chasm=chasm(1, *corners)), "lay_terrain")


def test_the_sun_heats_a_shielded_titan_in_movement_only():
    battle = on("blistering-sands", ["warhound"], ["warhound"])
    battle.activate("b1", "combat")
    assert "blistering-sands" in battle.move("b1").rules
    assert battle.b1.heat == 1


@pytest.mark.parametrize(("face", "lost"), [(3, 0), (4, 1)])
def test_the_sun_strikes_an_unshielded_head_at_strength_seven(face, lost):
    battle = on("blistering-sands", ["warhound"], ["warhound"]).load(armour=face)
    battle.b1.shields_lost = 3
    battle.move("b1")
    assert (battle.b1.heat, battle.b1.structure_lost["head"]) == (0, lost)


def test_the_sun_strikes_knights_d3_times_with_no_ion_save():
    battle = on("blistering-sands", ["questoris"], ["warhound"]).load(hit_count=3, armour=[2, 2, 1])
    assert battle.activate("b1", "movement").dice("save") == 0
    assert battle.b1.structure_lost == 2


@pytest.mark.parametrize(("crippled", "result"), [(319, "blue"), (320, "green")])
def test_blistering_sands_falls_at_exactly_sixty_six_per_cent(crippled, result):
    battle = on("blistering-sands", hounds(500, crippled, 500 - crippled), hounds(200))
    destroy(battle, "b1", "g1")
    cripple(battle, "b2")
    assert winner(battle) == result


def test_scenery_may_not_stand_on_a_bridge():
    battle = stronghold(["warhound"], ["warhound"])
    hut = terrain("blocking", 22, 13, 24, 15, 3)
    assert "Bridge 2" in MISSIONS["stronghold"]().scenery_fault(battle.state.table, (hut,))
    assert MISSIONS["stronghold"]().scenery_fault(battle.state.table, (replace(hut, shape=box(1, 30, 3, 32)),)) == ""


def test_the_moat_is_on_the_map_before_any_bridge():
    (moat,) = MISSIONS["stronghold"].table().terrain
    assert (moat.kind, moat.shape) == ("dangerous", box(0, 12, 48, 18))


def test_scenery_may_not_close_one_of_the_two_routes_over_the_ice():
    mission = MISSIONS["frozen-wasteland"]()
    assert "Two separate routes" in mission.scenery_fault(mission.table(), (terrain("blocking", 6, 22, 48, 24, 5),))
