"""The rules that come with a chassis."""

import pytest

from moderati.armoury import muster
from moderati.engine.situations import Hits
from moderati.rules import combat, hits
from tests.support.army import beside, command_roll, having, rolls, weapon_options
from tests.support.staging import Stage, duel, terrain


@pytest.mark.parametrize(("order", "skill"), [("first-fire", 3), ("split-fire", 3), ("charge", 4), ("", 4)])
def test_acastus_knight_artillery(order, skill):
    battle = duel("asterius", "reaver", apart=20)
    battle.b1.order = order
    assert rolls(battle, "beam-cannon").hit.base == skill


@pytest.mark.parametrize(("faces", "left"), [([6, 5], 1), ([5, 5], 2), ([6, 6], 0)])
def test_blessed_autosimulacra(faces, left):
    battle = duel(muster.banner("styrix", 2), "reaver", phase="damage-control").load(mend=faces)
    battle.b1.structure_lost = 2
    assert battle.moment("phase_opens").dice("mend") == 2
    assert battle.b1.structure_lost == left


@pytest.mark.parametrize(("chassis", "save"), [("serperos", 3), ("errax", 4)])
def test_construct_shields_last_for_a_failure_a_stalker(chassis, save):
    battle = duel(muster.banner(chassis, 2), "reaver").load(save=[save, save - 1, save - 1, 6])
    shot = Hits(source="a shot", strength=12)
    struck = [battle.do(hits.suffer, battle.b1, shot).dice("armour") for _ in range(4)]
    assert struck == [0, 1, 1, 1]


@pytest.mark.parametrize(("gap", "command"), [(6, 4), (6.1, 7)])
def test_networked_anima(gap, command):
    battle = Stage(["errax", muster.banner("scintillax", 1)], ["reaver"]).stand("b1", 30, 24)
    assert command_roll(beside(battle, "b2", "b1", gap)).base == command


@pytest.mark.parametrize(("target", "below"), [("reaver", 2), ("warhound", 0)])
def test_macro_extinction_protocols(target, below):
    assert rolls(duel("atrapos", target, apart=5), "singularity-cannon").hit.reroll_below == below


@pytest.mark.parametrize(("gap", "bonus"), [(8, 1), (8.1, 0)])
def test_grandmaster(gap, bonus):
    battle = beside(Stage([having("grandmaster"), "reaver"], ["reaver"]).stand("b1", 30, 24), "b2", "b1", gap)
    assert [command_roll(battle, each).bonus for each in ("b1", "b2")] == [2, bonus]
    battle.moment("muster")
    assert battle.b1.trait


def test_inexorable_shrugs_off_quake_and_concussion():
    battle = duel(having("inexorable"), "reaver")
    shot = Hits(source="a shot", strength=5, traits={"quake": 1, "concussive": 1}, void_saves=False)
    assert not battle.do(hits.suffer, battle.b1, shot).dice("concussive")
    assert "quake" not in battle.b1.marks


@pytest.mark.parametrize(("rule", "bears"), [("mortar", True), ("", False)])
def test_mortar(rule, bears):
    assert bool(weapon_options(duel(having(rule, "warlord"), "warhound", apart=9), "launchers")) == bears


@pytest.mark.parametrize(
    ("unit", "reach", "struck"),
    [
        ("warlord", 6, [(5, 3)]),
        (having("warbreaker-ardex-defensor-cannon", "warlord"), 6, [(5, 9)]),
        (muster.banner("questoris", 1, ["errant", "meltagun"]), 3, [(8, 1)]),
        (muster.banner("styrix", 1, ["graviton-gun"]), 3, [(3, 1)]),
        (muster.banner("magaera", 1, ["phased-plasma-fusil"]), 3, [(4, 2)]),
        (muster.banner("acastus", 1, ["acastus-twin-autocannon"]), 6, [(4, 1)]),
    ],
    ids=["ardex", "warbreaker", "meltagun", "graviton", "fusil", "autocannon"],
)
def test_automatic_attacks(unit, reach, struck):
    for apart, expected in ((reach, struck), (reach + 0.1, [])):
        battle = duel(unit, "reaver", apart=apart).load(hit_count=[3, 3, 3])
        battle.g1.shields_lost = 4
        asked = battle.do(combat.automatic_attacks, battle.b1).asked("armour")
        assert [(each.spec.bonus, each.count) for each in asked] == expected


def test_a_princeps_seniores_has_two_more_on_orders_alone():
    battle = duel(having("", seniores=True), "reaver")
    assert [command_roll(battle, reason=each).bonus for each in ("order", "machine-spirit")] == [2, 0]


@pytest.mark.parametrize(("unit", "harmed"), [(muster.banner("questoris", 1), False), ("warhound", True)])
def test_agile_knights_cross_dangerous_ground_at_full_speed(unit, harmed):
    battle = duel(unit, "reaver", apart=30, pieces=[terrain("dangerous", 10, 6, 40, 30)])
    inches = 4 if harmed else battle.b1.chassis.speed
    moved = battle.move("b1", (24, 4 + inches, 90))
    assert (f'moves {inches}"' in moved.text, bool(moved.dice("armour"))) == (True, harmed)
