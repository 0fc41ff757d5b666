from math import dist

import pytest

from moderati.abilities.stratagems.purchase import purchase
from moderati.armoury import muster
from moderati.battlefield.invariants import overlaps
from moderati.engine.situations import CommandCheck
from moderati.engine.table import Marker
from moderati.rules import command, shields
from moderati.scenarios.briefing import MAPS
from moderati.scenarios.cards.shattered_world import Section
from moderati.scenarios.draw import draw
from moderati.scenarios.rulebook import RULEBOOK
from moderati.scenarios.start import suggested_table
from moderati.scenarios.terrain.checks import count_routes, share_covered
from tests.support.cards import banner, objective, put, scores
from tests.support.staging import BODY, Stage, duel, terrain


def on(planet, blue="reaver", green="warhound", **options):
    return duel(blue, green, effects=[planet], **options)


@pytest.mark.parametrize(
    ("planet", "repair", "need"),
    [
        ("arctic-world", "vent", 3),
        ("arctic-world", "critical:legs", 6),
        ("arid-world", "vent", 5),
        ("arid-world", "critical:legs", 5),
    ],
)
def test_the_climate_sets_what_repairs_need(planet, repair, need):
    for face in (need - 1, need):
        battle = on(planet).load(repair=face)
        battle.b1.heat = battle.b1.critical["legs"] = 1
        outcome = battle.activate("b1", "damage-control")
        assert (repair in outcome.options("repair")) == (face == need)
        assert planet in outcome.rules


def test_arid_world_heats_each_titan_on_a_five():
    battle = Stage(["reaver", banner()], ["reaver"], effects=["arid-world"]).load(arid_world=[4, 5])
    outcome = battle.moment("end_phase")
    assert (battle.b1.heat, battle.g1.heat, outcome.dice("arid-world")) == (0, 1, 2)
    assert outcome.rules == {"arid-world"}


class TestBlightedWorld:
    @pytest.mark.parametrize(("over", "passed"), [(1, False), (2, True)])
    def test_command_is_at_minus_two(self, over, passed):
        battle = on("blighted-world")
        outcome = battle.load(command=battle.b1.chassis.command + over).do(
            command.check, CommandCheck(battle.b1, "recover")
        )
        assert (outcome.result, outcome.rules) == (passed, {"blighted-world"})

    def test_each_side_picks_its_own_unit_for_d3_plus_one_saves(self):
        battle = Stage(["reaver", "reaver"], ["reaver"], effects=["blighted-world"]).answer(blight="b2")
        outcome = battle.load(hit_count=[3, 1], save=[2, 2, 3, 3, 2, 6]).moment("end_phase")
        assert outcome.options("blight") == ["b1", "b2"]
        assert [ask.count for ask in outcome.asked("save")] == [4, 2]
        assert (battle.b1.shields_lost, battle.b2.shields_lost, battle.g1.shields_lost) == (0, 2, 1)

    def test_without_void_shields_it_is_a_critical_hit(self):
        battle = on("blighted-world", green=banner()).load(blighted_world=3)
        shields.collapse(battle.b1)
        outcome = battle.moment("end_phase")
        assert (battle.b1.critical["legs"], battle.b1.structure_lost["legs"]) == (1, 2)
        assert len(battle.g1.standing) == 2
        assert not outcome.asked("save")


class TestDeathWorld:
    @pytest.mark.parametrize(("face", "saves"), [(2, 3), (3, 0)])
    def test_the_attacker_takes_d3_hits_on_one_or_two(self, face, saves):
        battle = on("death-world").load(death_world=face, hit_count=3)
        outcome = battle.fire("gatling-blaster")
        assert outcome.dice("save") == battle.b1.shields_lost == saves
        assert ("death-world" in outcome.rules) == bool(saves)

    @pytest.mark.parametrize("short", [0, 1])
    def test_the_hits_are_strength_six_with_quake(self, short):
        battle = on("death-world")
        shields.collapse(battle.b1)
        direct = battle.b1.chassis.locations["body"].direct
        battle.load(location=BODY, armour=direct - 6 - short).fire("gatling-blaster")
        assert battle.b1.structure_lost["body"] == 1 - short
        assert "quake" in battle.b1.marks

    def test_a_banner_has_its_ion_saves(self):
        assert on("death-world", banner()).load(save=6).fire("", "b1").dice("save") == 1

    def test_only_the_first_attack_of_each_round_is_rolled_for(self):
        battle = on("death-world").load(death_world=[9, 9])
        assert [battle.fire("gatling-blaster").dice("death-world") for _ in range(2)] == [1, 0]
        battle.play_phase("strategy")
        assert battle.fire("gatling-blaster").dice("death-world") == 1


def test_forge_world_adds_a_servitor_clade():
    battle = on("forge-world")
    battle.b1.heat = 1
    outcome = battle.activate("b1", "damage-control")
    assert outcome.dice("repair") == battle.b1.chassis.servitor_clades + 1
    assert "forge-world" in outcome.rules


@pytest.mark.parametrize(("planet", "points"), [("forge-world", 2), ("industrial-world", 1)])
@pytest.mark.parametrize("side", ["blue", "green"])
def test_extra_stratagem_points_are_for_assets(planet, points, side):
    with_card, without = on(planet).state, duel("reaver", "warhound").state
    extra, plain = (purchase(state, RULEBOOK.hooks(state.effects), side) for state in (with_card, without))
    assert extra.budget - plain.budget == extra.for_assets == points
    assert planet in on(planet).moment("muster").rules


@pytest.mark.parametrize(("weapon", "bonus"), [("inferno-gun", 1), ("vulcan-mega-bolter", 0)])
def test_industrial_world_feeds_only_firestorm_weapons(weapon, bonus):
    battle = on("industrial-world", muster.titan("warhound", [weapon, weapon]), "reaver", apart=4)
    shields.collapse(battle.g1)
    gun, direct = battle.b1.weapons[0], battle.g1.chassis.locations["body"].direct
    outcome = battle.load(hit=[4] * 9, location=BODY, armour=direct - gun.strength - 1).fire(weapon)
    assert outcome.dice("armour") == gun.dice + bonus
    assert battle.g1.structure_lost["body"] == bonus
    assert ("industrial-world" in outcome.rules) == bool(bonus)


@pytest.mark.parametrize("map_id", MAPS[::3])
def test_hive_world_is_a_dense_city_with_roads_and_a_way_through(map_id):
    hive, open_ground = (
        suggested_table(draw(1, map=map_id, planetary=each)) for each in ("hive-world", "arctic-world")
    )
    assert share_covered(hive) > 0.25 > share_covered(open_ground)
    assert {"road", "plaza"} <= {piece.style for piece in hive.terrain if piece.kind == "clear"}
    assert {piece.style for piece in hive.terrain if piece.kind == "blocking"} == {"urban"}
    assert count_routes(hive)


class TestToxicWorld:
    @pytest.mark.parametrize(("face", "body"), [(5, 1), (6, 2)])
    def test_critical_damage_worsens_on_a_six_where_there_already_is_some(self, face, body):
        battle = on("toxic-world").load(toxic_world=face, toxic_location=1)
        battle.b1.critical |= {"body": 1, "legs": 1}
        outcome = battle.moment("end_phase")
        assert battle.b1.critical == {"head": 0, "body": body, "legs": 1}
        assert not any(battle.b1.structure_lost.values())
        assert outcome.dice("toxic-world") == 1

    def test_it_can_be_catastrophic(self):
        battle = on("toxic-world").load(toxic_world=6)
        battle.b1.critical["head"] = 3
        assert "toxic-world" in battle.moment("end_phase").of_kind("destroyed")[0].rules
        assert not battle.b1.loss.by

    @pytest.mark.parametrize(("face", "hits"), [(5, 0), (6, 2)])
    def test_a_banner_takes_d3_strength_seven_hits_with_no_ion_saves(self, face, hits):
        battle = on("toxic-world", banner())
        direct = battle.b1.chassis.armour.direct
        outcome = battle.load(toxic_world=face, hit_count=2, armour=[direct - 7, direct - 8]).moment("end_phase")
        assert (outcome.dice("armour"), outcome.dice("save"), battle.b1.structure_lost) == (hits, 0, hits // 2)


@pytest.mark.parametrize(("face", "chooser"), [(2, "blue"), (1, "green")])
def test_war_world_lets_the_opponent_aim_on_a_one(face, chooser):
    battle = on("war-world").load(war_world=[face, 6], hit_count=[5, 1], save=[6] * 6)
    outcome = battle.moment("end_phase")
    assert [ask.side for ask in outcome.asked("barrage")] == [chooser, "green"]
    assert outcome.asked("save")[0].side != chooser
    assert outcome.asked("save")[0].count == 5
    assert "5 hits at Strength 8" in outcome.text
    assert all(event.rules == ("war-world",) for event in outcome.events)


class TestShatteredWorld:
    B1 = 2  # the face that draws the section from (12, 0) to (24, 12)

    def quake(self, unit="reaver", at=(40, 20), effects=(), **options):
        battle = Stage([unit], ["reaver"], effects=["shattered-world", *effects], **options)
        return battle.stand("b1", *at).load(shattered_world=self.B1)

    def shattered(self, battle):
        return [piece.shape[0] for piece in battle.state.table.terrain if piece.kind == "deadly"]

    def test_the_log_says_where_the_ground_shatters(self):
        (told,) = self.quake().moment("end_phase").of_kind("terrain")
        assert told.text.startswith("The square of ground at column B, row 1 shatters")

    def test_each_outer_section_shatters_once_and_the_centre_never(self):
        battle = self.quake(at=(20, 20)).stand("g1", 28, 28)
        for _ in range(13):
            battle.moment("end_phase")
        corners = {(x, y) for x in range(0, 48, 12) for y in range(0, 48, 12)}
        assert sorted(self.shattered(battle)) == sorted(corners - {(12, 12), (12, 24), (24, 12), (24, 24)})

    def test_scenery_is_lost_with_the_square_that_holds_its_centre(self):
        battle = self.quake(at=(20, 20))
        battle.state.table.terrain = (terrain("blocking", 14, 2, 18, 6), terrain("blocking", 23, 2, 30, 6))
        battle.moment("end_phase")
        assert [piece.id for piece in battle.state.table.terrain] == ["blocking-23-2", "shattered-b1"]

    def test_a_model_wholly_on_it_is_lost_with_no_roll(self):
        battle = self.quake(at=(18, 6))
        outcome = battle.moment("end_phase")
        assert battle.b1.destroyed
        assert [ask.topic for ask in outcome.asks if ask.kind == "roll"] == ["shattered-world"]
        assert outcome.of_kind("destroyed")[0].rules == ("shattered-world",)

    @pytest.mark.parametrize(("unit", "need"), [("warlord", 6), ("reaver", 5), ("warhound", 5), ("cerastus", 4)])
    @pytest.mark.parametrize("short", [0, 1])
    def test_a_model_partly_on_it_may_escape(self, unit, need, short):
        battle = self.quake(unit, (23.5, 12)).load(escape=need - short)
        model = battle.b1.models[0]
        battle.moment("end_phase")
        assert (model in battle.b1.losses) == bool(short)
        assert not battle.do(lambda step: step.tape.inside(Section(1, 0).area(0.01, 0.01), step.state.fielded())).result
        assert not overlaps(battle.state.table, battle.state.units)

    def test_the_escape_is_by_the_shortest_way(self):
        battle = self.quake(at=(18, 12)).load(escape=6)
        battle.moment("end_phase")
        assert dist(battle.pose("b1")[:2], (18, 12)) == pytest.approx(battle.depth_of("b1"), abs=0.25)

    def test_a_model_that_only_touches_its_border_is_safe(self):
        battle = self.quake()
        battle.stand("b1", 18, 12 + battle.depth_of("b1"))
        assert not battle.moment("end_phase").asked("escape")

    def test_it_is_deadly_afterwards(self):
        battle = self.quake(at=(18, 15)).stand("b1", 18, 15, 270)
        battle.moment("end_phase")
        battle.move("b1", (18, 11, 270))
        assert battle.b1.destroyed

    @pytest.mark.parametrize(("y", "vp"), [(11.9, 10), (12, 0)])
    def test_a_wrath_and_ruin_token_lost_with_it_scores_for_the_enemy(self, y, vp):
        battle = self.quake(effects=["wrath-and-ruin"])
        objective(battle, 1, 18, y, "blue")
        battle.state.memory["wrath-and-ruin/blue"] = 1
        assert ("wrath-and-ruin" in battle.moment("end_phase").rules) == bool(vp)
        assert scores(battle, "primary") == (0, vp)

    def test_a_carried_token_is_dropped_on_sound_ground(self):
        battle = self.quake(at=(18, 9), effects=["acquisition"])
        battle.do(lambda step: step.tape.put(Marker(id="prize", kind="objective", name="Prize", carried_by="b1"), None))
        battle.moment("end_phase")
        assert battle.pose("prize")[1] > 12

    def test_an_asset_is_lost_with_it(self):
        battle = self.quake()
        put(battle, Marker(id="relay", kind="asset", name="Relay", owner="blue", footing="flat"), 18, 6)
        battle.moment("end_phase")
        assert not battle.state.table.markers

    def test_a_section_with_a_piece_that_cannot_be_destroyed_is_never_drawn(self):
        battle = self.quake(pieces=[terrain("blocking", 14, 4, 17, 7, 2, permanent=True)])
        for _ in range(12):
            battle.moment("end_phase")
        assert len(self.shattered(battle)) == 11
        assert (12, 0) not in self.shattered(battle)
