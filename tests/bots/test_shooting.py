from moderati.armoury.muster import titan
from moderati.bots.estimates.wounds import any_reaches
from moderati.engine.roll_specs import RollSpec
from tests.support.bot_staging import drop_shields, facing, played
from tests.support.staging import Stage, terrain


def attacks(outcome):
    return [event.text for event in outcome.of_kind("attack")]


def test_it_strips_shields_with_the_light_gun_before_the_heavy_one_fires():
    stage = facing(titan("warhound", ["plasma-blastgun", "vulcan-mega-bolter"]), "reaver", apart=7)
    stage.load(hit=[4] * 6)
    first, second = attacks(stage.activate("b1"))
    assert "Mega-bolter" in first
    assert "Plasma Blastgun (Maximal Fire)" in second


def test_it_wastes_no_maximal_fire_on_shields():
    stage = facing(titan("warhound", ["plasma-blastgun", "plasma-blastgun"]), "warlord", apart=7)
    fired = attacks(stage.activate("b1"))
    assert len(fired) == 2
    assert not any("Maximal" in text for text in fired)


def test_it_aims_at_a_broken_location():
    stage = facing(titan("reaver", ["gatling-blaster", "laser-blaster", "turbo-laser-destructor"]), "reaver", apart=9)
    drop_shields(stage.g1)
    stage.g1.structure_lost["legs"], stage.g1.critical["legs"] = 6, 2
    fired = attacks(stage.activate("b1"))
    assert len(fired) == 3
    assert all("aimed at the Legs" in text for text in fired)


def two_targets(**options):
    stage = played(Stage(["reaver"], ["warhound", "warhound"], **options))
    return stage.stand("b1", 24, 10, 90).stand("g1", 20, 24, 270).stand("g2", 28, 24, 270)


def test_it_fires_at_whichever_enemy_is_already_hurt():
    for victim in ("g1", "g2"):
        stage = two_targets()
        drop_shields(stage.state.units[victim])
        stage.state.units[victim].structure_lost["body"] = 4
        assert {event.units[0] for event in stage.activate("b1").of_kind("attack")} == {victim}


def test_it_fires_at_its_secret_target():
    for victim in ("g1", "g2"):
        stage = two_targets(effects=[("expedient-strike", "blue")])
        stage.state.secrets["blue"]["expedient-strike/targets"] = (victim,)
        assert {event.units[0] for event in stage.activate("b1").of_kind("attack")} == {victim}


def test_it_spares_a_crippled_titan_that_must_be_left_to_suffer():
    stage = played(Stage(["reaver", "warlord", "warlord"], ["warhound"], effects=[("make-them-suffer", "blue")]))
    stage.stand("b1", 24, 20, 90).stand("g1", 24, 32, 270)
    stage.state.round, stage.g1.structure_lost["body"] = 5, 5
    stage.state.secrets["blue"]["make-them-suffer/targets"] = ("g1",)
    assert not attacks(stage.activate("b1"))


def test_a_hot_reactor_fires_no_draining_shot_until_the_last_round():
    for round_number, fires in ((2, False), (5, True)):
        stage = facing(titan("reaver", ["volcano-cannon", "gatling-blaster", "vulcan-mega-bolter"]), "warlord")
        stage.state.round, stage.b1.heat = round_number, 3
        assert any("Volcano" in text for text in attacks(stage.activate("b1"))) == fires


def test_it_shoots_the_forge_and_not_the_defender():
    forge = terrain("blocking", 21, 4, 27, 10, 5.5, "hell-forge")
    stage = Stage(["reaver"], ["warlord"], effects=["hell-forge"], pieces=[forge])
    stage.world.bots["green"] = played(stage).world.bots["blue"]
    stage.stand("g1", 24, 22, 270).stand("b1", 16, 12, 90)
    assert "Hell Forge" in attacks(stage.activate("g1"))[0]


def test_with_nothing_else_in_sight_it_levels_the_building_that_hides_the_enemy():
    wall = terrain("blocking", 14, 12, 34, 15, 9, "tower", style="urban")
    guns = titan("reaver", ["melta-cannon", "laser-blaster", "turbo-laser-destructor"])
    stage = facing(guns, "warhound", apart=14, effects=["destroying-terrain"], pieces=[wall])
    assert "tower" in attacks(stage.activate("b1"))[0]


def test_rounding_gives_a_harmless_gun_no_chance_below_zero():
    just_over_one = (0.5, 0.5 + 2e-16)
    assert any_reaches(just_over_one, RollSpec(dice=1).die, 99) == 0
