from dataclasses import replace

import pytest

from moderati.armoury.presets import preset
from moderati.errors import ModeratiError
from moderati.rules import reactor
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.house_rules import parse_house_rules
from moderati.scenarios.options.confined_tunnels import scale_limit
from moderati.scenarios.start import default_forces, new_battle
from tests.support.missions import HOUND, armed
from tests.support.staging import BLANK, BODY, ONE_HEAT, SPIRIT, TWO_HEAT, Stage, duel, terrain


def gunner(**figures):
    plain = {"dice": 2, "strength": 8, "short_range": 20, "long_range": 20, "short_accuracy": 0, "traits": {}}
    return armed("warhound", "vulcan-mega-bolter", **plain | figures)


def overloading(saves, **figures):
    battle = duel(gunner(**figures), "reaver", effects=["overloading-void-shields"])
    return battle, battle.load(hit=[4, 4], save=saves).answer(defence="overload").fire("bolter")


def test_overloaded_shields_save_on_two():
    battle, shot = overloading([2, 2])
    assert battle.g1.shields_lost == 0
    assert "overloading-void-shields" in shot.rules


def test_one_failed_overload_destroys_the_generators_and_rolls_no_armour():
    battle, shot = overloading([1, 6])
    assert (battle.g1.shield_save, shot.dice("armour"), shot.dice("reactor")) == (0, 0, 0)


def test_overloaded_shields_never_reignite():
    battle, _ = overloading([1, 6])
    battle.g1.heat = 1
    repair = battle.load(repair=[6, 6, 6]).activate("g1", "damage-control")
    assert repair.options("repair") == ["vent", "done"]


@pytest.mark.parametrize(("face", "burnt_out"), [(2, True), (3, False)])
def test_shieldbane_makes_an_overload_three_up(face, burnt_out):
    assert overloading([face, 6], traits={"shieldbane": 1})[0].g1.shields_burnt_out == burnt_out


def test_voidbreakers_saves_are_overloaded_too():
    battle, shot = overloading([2, 2, 2, 2], traits={"voidbreaker": 2})
    assert (shot.dice("save"), battle.g1.shields_lost) == (4, 0)


def test_there_is_no_overload_without_the_option():
    assert duel(gunner(), "reaver").load(hit=[4, 4]).fire("bolter").options("defence") == ["none", "voids-to-full"]


def transferring(lost, face, answer="yes"):
    battle = duel("warhound", "reaver", effects=["power-transfer"]).load(reactor=face, command=10)
    battle.b1.shields_lost = lost
    return battle, battle.answer(power_transfer=answer).do(reactor.push, battle.b1, "Test")


@pytest.mark.parametrize(
    ("lost", "face", "after"),
    [(0, BLANK, (0, 0)), (0, ONE_HEAT, (1, 0)), (0, TWO_HEAT, (2, 0)), (1, TWO_HEAT, (3, 0)), (2, TWO_HEAT, (3, 1))],
)
def test_power_transfer_spends_shields_and_a_second_symbol_after_they_fall_is_heat(lost, face, after):
    battle, _ = transferring(lost, face)
    assert (battle.b1.shields_lost, battle.b1.heat) == after


def test_power_transfer_is_declared_before_the_roll_and_needs_shields():
    battle, push = transferring(0, TWO_HEAT, "no")
    assert ([ask.topic for ask in push.asks][:2], battle.b1.heat) == (["power-transfer", "reactor"], 2)
    assert transferring(3, ONE_HEAT)[1].asked("power-transfer") == []


def test_the_machine_spirit_is_one_symbol_and_still_stirs():
    battle, push = transferring(0, SPIRIT)
    assert (battle.b1.shields_lost, battle.b1.heat, push.dice("command")) == (1, 0, 1)


def test_voids_to_full_saves_on_the_number_from_before_the_transfer():
    battle = duel(gunner(), "warhound", effects=["power-transfer"]).load(hit=[4, 4], reactor=ONE_HEAT, save=[3, 3])
    battle.answer(defence="voids-to-full", power_transfer="yes").fire("bolter")
    assert (battle.g1.shields_lost, battle.g1.heat) == (1, 0)


def crossfire(off_line=1, behind=10, **figures):
    """b1 fires up the line x = 24 at g1. A friend stands beside the line, and an enemy on it behind the target."""
    battle = Stage([gunner(**figures), "warhound"], ["warhound", "warhound"], effects=["stray-shots"])
    battle.stand("b1", 24, 4).stand("b2", 24 + HOUND + off_line, 10).stand("g1", 24, 16)
    return battle.stand("g2", 24, 4 + 2 * HOUND + 10 + behind).load(save=[6] * 9)


def struck(shot):
    return [event.units[0] for event in shot.of_kind("shields")]


@pytest.mark.parametrize(("strays", "victims"), [([5], ["b2", "g1"]), ([4, 5], ["g2", "g1"]), ([4, 4], ["g1"])])
def test_a_stray_shot_tries_each_unit_nearest_first_and_comes_before_the_hits(strays, victims):
    shot = crossfire().load(hit=[1, 4], stray=strays).fire("bolter")
    assert (struck(shot), shot.dice("stray")) == (victims, len(strays))


def test_each_one_strays_by_itself_and_other_misses_do_not():
    assert struck(crossfire().load(hit=[1, 1], stray=[6, 6]).fire("bolter")) == ["b2", "b2"]
    assert crossfire(short_accuracy=-1).load(hit=[2, 2]).fire("bolter").dice("stray") == 0


@pytest.mark.parametrize(("off_line", "behind", "rolls"), [(1, 9.9, 2), (1.05, 9.9, 1), (1, 11.1, 1)])
def test_a_stray_shot_reaches_an_inch_from_its_line_and_as_far_as_its_range(off_line, behind, rolls):
    assert crossfire(off_line, behind).load(hit=[1, 4]).fire("bolter").dice("stray") == rolls


def test_a_stray_hit_has_the_weapons_strength_and_traits():
    battle = crossfire(traits={"rending": 1}).load(hit=[1, 2], stray=5, location=BODY, armour=6)
    battle.b2.shields_lost = 3
    assert battle.fire("bolter").dice("rending") == 1
    assert battle.b2.critical["body"] == 1


@pytest.mark.parametrize("traits", [{"blast": 3}, {"firestorm": 1}])
def test_templates_never_stray(traits):
    shot = crossfire(traits=traits).stand("g1", 24, 14).stand("b2", 40, 4).load(hit=[1, 1]).fire("bolter")
    assert (len(shot.of_kind("attack")), shot.dice("stray")) == (1, 0)


def demolition(effects=("destroying-terrain",), **fields):
    block = terrain("blocking", 20, 12, 28, 16, 9, "block", **{"style": "urban"} | fields)
    return duel(gunner(strength=10), "warhound", apart=15, effects=effects, pieces=[block])


@pytest.mark.parametrize(
    ("style", "face", "sides"),
    [
        ("industrial", 2, []),
        ("industrial", 3, [6]),
        ("urban", 5, [6]),
        ("urban", 6, [10]),
        ("forest", 4, [10]),
        ("forest", 1, []),
    ],
)
def test_terrain_rolls_a_d6_at_its_armour_and_a_d10_five_over(style, face, sides):
    shot = demolition(style=style).load(hit=[4, 1], armour=face).fire("bolter", at="block")
    assert [roll.sides for roll in shot.asked("collapse")] == sides


@pytest.mark.parametrize(("faces", "kind"), [([4, 4], "blocking"), ([4, 5], "difficult")])
def test_each_hit_may_level_it_on_five_and_open_the_line_of_fire(faces, kind):
    battle = demolition().load(hit=[4, 4], armour=[3, 3], collapse=faces)
    shape = battle.state.table.piece("block").shape
    battle.fire("bolter", at="block")
    assert (battle.state.table.piece("block").kind, battle.state.table.piece("block").shape) == (kind, shape)
    assert ("g1" in battle.activate("b1").options("target")) == (kind == "difficult")


def test_permanent_terrain_is_exempt_and_so_is_all_without_the_option():
    assert "block" in demolition().activate("b1").options("target")
    assert "block" not in demolition(permanent=True).activate("b1").options("target")
    assert "block" not in demolition(effects=()).activate("b1").options("target")


def test_players_agree_on_a_pieces_armour_or_house_rules_set_it():
    agreed, ruled = demolition(), demolition()
    agreed.answer(terrain_armour="block", armour_value="17").moment("muster")
    ruled.state.tables = parse_house_rules("figures.terrain-armour-urban = 17").tables
    for battle in (agreed, ruled):
        assert battle.load(hit=[4, 4], armour=[6, 6]).fire("bolter", at="block").dice("collapse") == 0


@pytest.mark.parametrize(("face", "limit"), [(1, 6), (2, 6), (3, 8), (4, 8), (5, 10), (6, 10)])
def test_confined_tunnels_reads_its_limit_from_a_d6(face, limit):
    assert scale_limit(0, parse_house_rules(f"figures.confined-tunnels-roll = {face}").tables) == limit


def test_confined_tunnels_refuses_a_force_over_its_limit_and_names_the_units():
    layouts = {scale_limit(layout): layout for layout in range(30)}
    assert sorted(layouts) == [6, 8, 10]
    briefing = Briefing(mission="tunnel-war", options=("confined-tunnels",), layout=layouts[8])
    forces = default_forces(briefing)
    assert max(unit.chassis.scale for force in forces.values() for unit in force.units) <= 8
    assert "Scale 8 or less" in new_battle(briefing, forces).run().events()[0].text
    with pytest.raises(ModeratiError, match=r"Scale 8 or less, so not green's .*Scale 10"):
        new_battle(briefing, forces | {"green": preset("axiom")})
    new_battle(replace(briefing, layout=layouts[10]), forces | {"green": preset("axiom")})
