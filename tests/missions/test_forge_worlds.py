from dataclasses import replace

import pytest

from moderati.armoury import muster
from moderati.engine.situations import CommandCheck
from moderati.engine.table import Terrain, box
from moderati.errors import IllegalAnswerError
from moderati.rules import command, reactor
from moderati.scenarios.missions.hell_forge import LOST
from moderati.scenarios.missions.index import MISSIONS
from moderati.scenarios.terrain.tunnels import WALL_HEIGHT
from tests.support.missions import HOUND, TOKEN, armed, cripple, destroy, hounds, lift_units, on, play_out, winner
from tests.support.staging import BLANK, ONE_HEAT, SPIRIT, TWO_HEAT, terrain

CONVOY = 60 / 50.8


def in_the_dark(gap, green="warhound", lights=3):
    battle = on("tunnel-war", ["warhound"], [green]).stand("b1", 24, 10)
    battle.stand("g1", 24, 10 + HOUND + gap + battle.depth_of("g1"))
    battle.load(lights=lights, darkness=[3, 4]).moment("strategy_phase")
    return battle


def can_fire(battle, weapon="vulcan-mega-bolter", **who):
    try:
        return bool(battle.fire(weapon, **who).of_kind("attack"))
    except IllegalAnswerError:
        return False


@pytest.mark.parametrize(("lights", "gap", "seen"), [(3, 6.99, True), (3, 7.05, False), (4, 15, True)])
def test_darkness_falls_on_three_or_less_and_hides_what_is_beyond_2d10(lights, gap, seen):
    assert can_fire(in_the_dark(gap, lights=lights)) == seen


@pytest.mark.parametrize(("gap", "hit_dice", "scatters"), [(6.99, 2, 0), (7.05, 0, 2)])
def test_a_blast_into_the_dark_scatters_without_a_roll(gap, hit_dice, scatters):
    shot = in_the_dark(gap).load(hit=[6, 6]).fire("plasma-blastgun")
    assert (shot.dice("hit"), shot.dice("scatter")) == (hit_dice, scatters)


def test_a_titan_that_has_attacked_is_seen_at_any_range_but_a_banner_is_not():
    battle = in_the_dark(15)
    battle.fire("plasma-blastgun", by="g1", at="b1")
    assert can_fire(battle)
    battle = in_the_dark(15, "questoris")
    battle.g1.this_round["attacked"] = 1
    assert not can_fire(battle)


def test_darkness_lasts_one_round():
    battle = in_the_dark(15)
    battle.load(lights=4, initiative=[1, 2]).play_phase("strategy")
    assert can_fire(battle)


@pytest.mark.parametrize(("spans", "fault"), [([(0, 23.9)], "must cover 25%"), ([(0, 22), (26.7, 48)], "Warlord")])
def test_tunnel_walls_cover_a_quarter_and_leave_a_route(spans, fault):
    walls = tuple(terrain("blocking", x0, 12, x1, 36, WALL_HEIGHT, permanent=True) for x0, x1 in spans)
    with pytest.raises(IllegalAnswerError, match=fault):
        play_out(lift_units(on("tunnel-war", ["warhound"], ["warhound"])).answer(walls=[walls]), "lay_terrain")


def station(blue, green, *spots, **options):
    battle = on("research-station", blue, green, **options)
    MISSIONS["research-station"]().restore(battle.state, [{"kind": "facility", "at": spot} for spot in spots])
    return battle


def beside_a_facility(gap, **options):
    battle = station(["reaver", "warhound"], ["warhound"], (24, 20), (30, 15), **options)
    return battle.stand("b2", 24 - TOKEN - HOUND - gap, 20)


@pytest.mark.parametrize(
    ("faces", "heat", "checks"),
    [([BLANK, BLANK], 0, 0), ([BLANK, ONE_HEAT], 1, 0), ([TWO_HEAT, ONE_HEAT], 2, 0), ([TWO_HEAT, SPIRIT], 1, 1)],
)
def test_a_push_near_a_facility_takes_the_worse_of_two_dice(faces, heat, checks):
    battle = beside_a_facility(6).load(reactor=faces, command=10)
    assert battle.do(reactor.push, battle.b2, "Test").dice("command") == checks
    assert battle.b2.heat == heat


def test_facilities_reach_six_inches_and_do_not_add_up_but_radiation_does():
    def dice(battle):
        return battle.do(reactor.push, battle.b2, "Test").dice("reactor")

    assert dice(beside_a_facility(6.05)) == 1
    assert dice(beside_a_facility(0).stand("b2", 27, 17.5)) == 2
    battle = beside_a_facility(0, also=["radiation"])
    battle.state.table.markers["rad-1"] = replace(battle.state.table.markers["facility-1"], id="rad-1", kind="rad")
    assert dice(battle.stand("rad-1", 20, 22)) == 3


@pytest.mark.parametrize(("gap", "face", "lost"), [(6, 3, 0), (6, 4, 1), (6, 5, 1), (6, 6, 2), (6.05, 6, 0)])
def test_siphon_nodes_drain_shields_in_movement(gap, face, lost):
    battle = beside_a_facility(gap).load(siphon=[face, 6])
    battle.move("b2")
    battle.activate("b2", "combat")
    assert battle.b2.shields_lost == lost


def test_three_facilities_go_down_by_turns_more_than_ten_inches_apart():
    battle = lift_units(on("research-station", ["warhound"], ["warhound"]))
    assert [ask.side for ask in play_out(battle, "place_tokens").asked("facility")] == ["blue", "green", "blue"]
    battle = lift_units(on("research-station", ["warhound"], ["warhound"]))
    with pytest.raises(IllegalAnswerError, match='more than 10"'):
        play_out(battle.answer(facility=[((5, 20, 0),), ((15 + 2 * TOKEN, 20, 0),)]), "place_tokens")


@pytest.mark.parametrize(("x", "result"), [(10 + TOKEN + HOUND + 6, None), (18.3, "blue"), (40, None)])
def test_a_facility_goes_to_the_greater_scale_within_six_inches(x, result):
    battle = station(["warhound"], ["warhound"], (10, 20), (40, 24)).stand("b1", 6, 20).stand("g1", x, 20)
    cripple(battle, "b1")
    assert winner(battle) == result


def test_more_facilities_beat_more_scale():
    battle = station(["warlord"], ["warhound"], (5, 20), (30, 20), (42, 20)).stand("b1", 5, 24).stand("g1", 36, 20)
    assert winner(battle) == "green"


def forge(gap, **figures):
    """g1 faces the forge, which fills (21, 0) to (27, 6), from this far away."""
    figures = {
        "dice": 1,
        "strength": 12,
        "short_range": 40,
        "long_range": 40,
        "short_accuracy": 0,
        "traits": {},
    } | figures
    gunner = armed("warhound", "vulcan-mega-bolter", **figures)
    site = terrain("blocking", 21, 0, 27, 6, 5.5, "hell-forge", permanent=True)
    return on("hell-forge", ["warhound"], [gunner, "warhound"], pieces=[site]).stand("g1", 24, 6 + HOUND + gap, 270)


def shell(battle, at="hell-forge"):
    return battle.fire("vulcan-mega-bolter", by="g1", at=at)


@pytest.mark.parametrize(("face", "lost"), [(2, 0), (3, 1), (5, 1), (6, 2)])
def test_the_forge_loses_one_point_from_fifteen_and_two_from_eighteen(face, lost):
    battle = forge(11.99).load(hit=3, armour=face)
    assert shell(battle).dice("location") == 0
    assert battle.state.memory[LOST] == lost


@pytest.mark.parametrize(("hit", "armour", "lost"), [(4, 6, 0), (5, 3, 0), (5, 4, 1)])
def test_from_beyond_twelve_inches_the_forge_is_harder_to_hit_and_to_hurt(hit, armour, lost):
    battle = forge(12.05).load(hit=hit, armour=armour)
    shell(battle)
    assert battle.state.memory.get(LOST, 0) == lost


@pytest.mark.parametrize(("gap", "hits"), [(6, 0), (6.05, 1)])
def test_the_shroud_covers_units_within_six_inches_of_the_forge(gap, hits):
    battle = forge(25).stand("b1", 24, 6 + HOUND + gap).load(hit=4)
    assert shell(battle, "b1").hits == hits


@pytest.mark.parametrize(("strength", "felt"), [(5, 4), (4, 4), (3, 3)])
def test_the_shroud_leaves_strength_four_and_less_alone(strength, felt):
    assert f"Strength {felt}" in shell(forge(20, strength=strength).load(hit=6)).asked("armour")[0].prompt


@pytest.mark.parametrize(("unit", "gap", "passed"), [("g1", 18, False), ("g1", 18.05, True), ("b1", 18, True)])
def test_attackers_within_eighteen_inches_of_the_forge_lose_a_point_of_command(unit, gap, passed):
    battle = forge(gap).load(command=5)
    assert battle.do(command.check, CommandCheck(battle.state.units[unit], "order", "charge")).result == passed


def test_the_defender_cannot_target_its_own_forge():
    battle = forge(10).stand("b1", 24, 10, 270).stand("g1", 24, 30)
    ask = battle.activate("b1").asked("target")[0]
    assert "hell-forge" not in [option.id for option in (*ask.options, *ask.refused)]


@pytest.mark.parametrize(("lost", "result"), [(8, "blue"), (9, "green")])
def test_the_last_structure_point_ends_the_battle_at_once(lost, result):
    stage = forge(10).load(hit=3, armour=3).answer(target="hell-forge", weapon="0")
    stage.state.memory[LOST], stage.state.first_player = lost, "green"
    played = stage.play_phase("combat")
    assert stage.state.agenda[0].detail == ("end" if result == "blue" else "scoring")
    assert ("combat" in stage.g2.this_round) == (result == "blue"), played.text
    assert (stage.state.table.piece("hell-forge") is None) == (result == "green")
    assert winner(stage) == result


@pytest.mark.parametrize(("corners", "fault"), [((0, 6.1, 6, 12.1), "wholly inside"), ((0, 0, 4, 9), "square")])
def test_the_forge_is_six_inches_square_and_wholly_in_the_zone(corners, fault):
    battle = lift_units(on("hell-forge", ["warhound"], ["warhound"]))
    with pytest.raises(IllegalAnswerError, match=fault):
        play_out(battle.answer(forge=lambda ask: (replace(ask.layouts[0][0], shape=box(*corners)),)), "lay_terrain")


def fane(lost, *, held=True, also=()):
    battle = on("forge-fane", hounds(lost, 1000 - lost), ["reaver" if held else "warhound"], also=also)
    destroy(battle, "b1")
    return battle.stand("b2", 20, 20).stand("g1", 28, 28)


@pytest.mark.parametrize(
    ("lost", "printed", "switched"),
    [
        (490, None, None),
        (499, None, None),
        (500, "blue", None),
        (650, "blue", None),
        (659, "blue", None),
        (660, "green", "green"),
    ],
)
def test_holding_the_fane_at_each_share_destroyed(lost, printed, switched):
    assert winner(fane(lost)) == printed
    assert winner(fane(lost, also=["forge-fane-draw-band"])) == switched


def test_the_odd_band_is_explained_and_house_rules_can_switch_it_too():
    battle = fane(500)
    assert "forge-fane-draw-band" in battle.score().text
    battle = fane(500)
    battle.switch("forge-fane-draw-band")
    assert winner(battle) is None


@pytest.mark.parametrize("lost", [100, 900])
def test_level_scale_on_the_fane_is_the_defenders_win(lost):
    assert winner(fane(lost, held=False, also=["forge-fane-draw-band"])) == "blue"


def test_the_fane_halves_nothing():
    battle = fane(490)
    cripple(battle, "b2")
    cripple(battle, "g1")
    assert winner(battle) is None


def test_the_run_off_is_deadly():
    battle = on("forge-fane", ["warhound"], ["warhound"]).stand("g1", 21, 42, 180).stand("b1", 24, 24)
    battle.move("g1", (20, 42, 180))
    assert battle.g1.destroyed


@pytest.mark.parametrize(("gap", "legal"), [(8, True), (7.95, False)])
def test_attackers_deploy_on_any_bridge_eight_inches_from_the_enemy(gap, legal):
    battle = lift_units(on("forge-fane", ["warhound"], ["warhound"]))
    battle.answer(deploy=[((24, 14, 90),), ((24, 14 - 2 * HOUND - gap, 90),)])
    if legal:
        assert [ask.side for ask in play_out(battle, "deploy").asked("deploy")] == ["blue", "green"]
    else:
        with pytest.raises(IllegalAnswerError, match='at least 8"'):
            play_out(battle, "deploy")


def test_a_bridge_may_have_terrain_that_every_unit_can_pass():
    mission, table = MISSIONS["forge-fane"](), MISSIONS["forge-fane"].table()
    assert mission.scenery_fault(table, (terrain("blocking", 19, 8, 21, 10, 3),)) == ""
    assert "Bridge 1" in mission.scenery_fault(table, (terrain("blocking", 23, 8, 25, 10, 3),))


def tide(green, faces, picked):
    battle = on("forge-fane", ["warhound"], green).stand("b1", 24, 24)
    destroy(battle, *[unit.id for unit in battle.state.units_of("green")])
    return battle.load(tide=faces).answer(reserves=[picked])


def test_a_roll_of_thirteen_brings_back_a_warlord_and_a_banner_whole():
    battle = tide(["warlord", "questoris", "warhound"], [3, 4, 6], ("g1", "g2"))
    battle.g1.heat, battle.g1.structure_lost["body"] = 3, 4
    battle.moment("round_opens")
    assert [unit.id for unit in battle.state.fielded("green")] == ["g4", "g5"]
    assert (battle.g4.heat, battle.g4.structure_lost["body"], battle.g5.standing) == (0, 0, battle.g5.models)
    assert battle.load(tide=[9, 9, 9]).moment("round_opens").options("reserves") == ["g3"]


def test_a_roll_of_twelve_does_not():
    with pytest.raises(IllegalAnswerError, match="costs 13"):
        tide(["warlord", "questoris"], [3, 4, 5], ("g1", "g2")).moment("round_opens")


@pytest.mark.parametrize(("gap", "legal"), [(3, True), (3.05, False)])
def test_a_unit_returns_within_three_inches_of_any_edge_however_near_the_enemy(gap, legal):
    battle = tide(["warhound"], [2, 2, 2], ("g1",)).stand("b1", 10, 24).answer(**{"return": [((gap + HOUND, 24, 0),)]})
    if legal:
        battle.load(initiative=[1, 2]).play_phase("strategy")
        assert "g2" in [event.units[0] for event in battle.play_phase("movement").of_kind("move")]
    else:
        with pytest.raises(IllegalAnswerError, match='within 3"'):
            battle.moment("round_opens")


def test_the_tide_comes_before_the_first_player_is_decided():
    asked = tide(["warhound"], [2, 2, 2], ("g1",)).load(initiative=[1, 2]).play_phase("strategy").asks
    assert next(ask.topic for ask in asked if ask.topic in ("tide", "initiative")) == "tide"


def test_titans_that_return_together_may_form_a_maniple_and_a_squadron():
    leader = muster.titan("reaver", maniple="axiom", seniores=True, trait="swift-killer")
    battle = tide([leader, "warhound", "warhound"], [10, 9, 1], ("g1", "g2", "g3"))
    outcome = battle.answer(maniple="venator:g4+g5+g6", squadron="g5+g6").moment("round_opens")
    assert outcome.options("maniple") == ["venator:g4+g5+g6", "none"]
    assert {unit.entry.maniple for unit in battle.state.fielded("green")} == {"venator"}
    assert (battle.g4.entry.seniores, battle.g4.trait, battle.g5.squadron) == (True, "swift-killer", battle.g6.squadron)
    assert "venator" in [effect.id for effect in battle.state.effects]


def test_a_titan_that_returns_alone_is_a_reinforcement():
    battle = tide([muster.titan("reaver", maniple="venator", seniores=True)], [4, 4, 4], ("g1",))
    assert battle.moment("round_opens").asked("maniple") == []
    assert (battle.g2.entry.maniple, battle.g2.entry.seniores) == ("", False)


def convoy(y=3 + CONVOY, green="warhound"):
    battle = on("convoy-assault", ["warhound"], [green]).stand("b1", 18, y).stand("g1", 4, 44)
    battle.answer(convoy=[((24, 3 + CONVOY, 0),)]).moment("place_tokens")
    return battle.stand("convoy", 24, y)


@pytest.mark.parametrize("spot", [(24, 3.05 + CONVOY), (20.5, 2)])
def test_the_convoy_starts_on_the_road_within_three_inches_of_the_edge(spot):
    with pytest.raises(IllegalAnswerError):
        on("convoy-assault", ["warhound"], ["warhound"]).answer(convoy=[((*spot, 0),)]).moment("place_tokens")


def test_the_farthest_start_is_among_those_offered():
    ask = lift_units(on("convoy-assault", ["warhound"], ["warhound"])).moment("place_tokens").asked("convoy")[0]
    assert max(poses[0][1] for poses in ask.candidates()) == pytest.approx(3 + CONVOY, abs=0.3)


@pytest.mark.parametrize(("escort", "enemy", "moved"), [(6, 3.05, 6), (6.05, 9, 0), (1, 3, 0)])
def test_the_convoy_needs_an_escort_within_six_inches_and_no_enemy_within_three(escort, enemy, moved):
    battle = convoy(20).stand("b1", 24 - CONVOY - HOUND - escort, 20).stand("g1", 24 + CONVOY + HOUND + enemy, 20)
    battle.moment("movement_ends")
    assert battle.pose("convoy")[:2] == pytest.approx((24, 20 + moved))


def test_the_convoy_stops_harmlessly_before_a_base_in_its_way():
    battle = convoy(20).stand("g1", 24, 24 + CONVOY + HOUND)
    assert battle.moment("movement_ends").of_kind("hits") == []
    assert battle.pose("convoy")[1] == pytest.approx(24, abs=0.01)


@pytest.mark.parametrize("stall", [None, 1, 4, 7])
def test_the_convoy_escapes_in_round_seven_only_if_it_never_stalls(stall):
    battle = convoy()
    for number in range(1, 8):
        assert "convoy" in battle.state.table.markers
        battle.state.round = number
        battle.stand("b1", 4 if number == stall else 18, battle.pose("convoy")[1]).stand("g1", 44, 44)
        battle.moment("movement_ends")
        battle.play_phase("end")
    assert winner(battle) == ("green" if stall else "blue")


@pytest.mark.parametrize(("gap", "result"), [(1, "blue"), (1.05, "green")])
def test_the_convoy_escapes_from_within_an_inch_of_the_edge(gap, result):
    battle = convoy(48 - CONVOY - gap)
    battle.play_phase("end")
    assert winner(battle) == result


@pytest.mark.parametrize(
    ("gap", "weapon", "allowed"),
    [(3, "plasma-blastgun", False), (3.05, "plasma-blastgun", True), (3, "mega-bolter", True)],
)
def test_no_blast_is_aimed_at_a_unit_within_three_inches_of_the_cargo(gap, weapon, allowed):
    battle = convoy(20).stand("b1", 24 - CONVOY - HOUND - gap, 20).stand("g1", 18, 32)
    assert can_fire(battle, weapon, by="g1", at="b1") == allowed


def test_a_scattered_blast_still_strikes_the_escort_and_never_the_convoy():
    battle = on("convoy-assault", ["warhound", "warhound"], ["warhound"])
    battle.answer(convoy=[((24, 3, 0),)]).moment("place_tokens")
    battle.stand("convoy", 24, 20).stand("b1", 12, 20).stand("b2", 21, 20).stand("g1", 12, 30)
    battle.answer(aim=[((12, 20),)]).load(hit=[1, 1], direction=[1, 1], scatter=[10, 10])
    assert {event.units[0] for event in battle.fire("plasma-blastgun", by="g1", at="b1").of_kind("hits")} == {"b2"}
    assert "convoy" in battle.state.table.markers


def test_the_road_stays_clear():
    rubble = Terrain(id="rubble", name="Rubble", kind="difficult", shape=box(18, 20, 20.5, 24))
    assert "The road" in MISSIONS["convoy-assault"]().scenery_fault(MISSIONS["convoy-assault"].table(), (rubble,))


def test_a_real_table_is_told_to_keep_eight_inches_from_the_fanes_defenders():
    battle = on("forge-fane", ["reaver"], ["reaver"], free_play=True)
    assert '8" or more from every enemy' in battle.moment("deploy").text
