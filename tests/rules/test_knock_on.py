"""Where rules meet: the order of consequences, batches that are one attack, and dice that a real table reports."""

from dataclasses import replace

import pytest

from moderati.armoury.muster import banner, titan
from moderati.engine.situations import Hits
from moderati.engine.table import Marker
from moderati.rules import catastrophe, forced_moves, groups, hits, losses, orders, targets
from moderati.rules.shields import shield_bearer
from tests.support.missions import armed
from tests.support.staging import BODY, LEGS, Stage, duel, terrain

PUSHED_BACK = 3
HAMMER = armed("reaver", "melta-cannon", dice=1, strength=12, traits={"concussive": 1})


def on_its_last_legs(unit):
    unit.shields_lost = len(unit.chassis.void_shields) - 1
    unit.critical["body"] = 3


def killing_push(battle):
    on_its_last_legs(battle.g1)
    return battle.load(hit=6, location=BODY, armour=6, concussive=PUSHED_BACK, concussive_push=3)


def stand_asset(battle, x, y):
    marker = Marker(id="post", kind="asset", name="Post", owner="green", footing="flat", state="command-bastion")
    battle.state.table.markers["post"] = marker
    return battle.stand("post", x, y, 0)


def taken(outcome):
    return [(event.units[0], event.amount) for event in outcome.of_kind("hits")]


def test_a_collision_does_not_set_off_a_catastrophe_before_the_blast_has_struck_everyone():
    shell = armed("reaver", "melta-cannon", dice=1, strength=12, traits={"concussive": 1, "blast": 5})
    battle = Stage([shell], ["warhound"] * 3).stand("b1", 24, 4, 90)
    killing_push(battle.stand("g1", 24, 20).stand("g2", 27.3, 20).stand("g3", 24, 24.5))
    shot = battle.answer(aim=((25, 20),), victim="g1").fire("melta-cannon")
    topics = [ask.topic for ask in shot.asks]
    assert shot.of_kind("collision")
    assert topics.index("save") < topics.index("catastrophe")


def test_both_titans_take_a_collisions_hits_before_either_explodes():
    battle = duel("warhound", "warhound", apart=1).load(location=BODY, armour=6, hit_count=6, catastrophe=10)
    on_its_last_legs(battle.b1)
    battle.b1.structure_lost["body"] = 5
    kinds = [event.kind for event in battle.do(forced_moves.shove, battle.b1, 3, "Test").events]
    assert kinds[: kinds.index("destroyed")].count("hits") == 2


def test_a_titan_falls_where_the_concussive_push_left_it():
    battle = killing_push(duel(HAMMER, "warhound"))
    y = battle.pose("g1")[1]
    battle.fire("melta-cannon")
    assert battle.g1.destroyed
    assert battle.pose("g1")[1] == pytest.approx(y + 3)


def test_no_will_of_iron_saves_a_titan_that_is_pushed_into_deadly_terrain():
    victim = titan("warhound", seniores=True, trait="will-of-iron")
    battle = duel(HAMMER, victim, effects=["will-of-iron"], pieces=[terrain("deadly", 0, 21, 48, 30)])
    shot = killing_push(battle).load(will_of_iron=10).fire("melta-cannon")
    assert battle.g1.loss.by == "b1"
    assert not shot.asked("catastrophe")


def test_a_real_table_gives_the_very_face_that_will_of_iron_must_match():
    battle = duel("reaver", titan("reaver", seniores=True, trait="will-of-iron"), effects=["will-of-iron"])
    (roll,) = battle.do(catastrophe.doom, battle.g1, Hits(source="Test", strength=0)).asked("catastrophe")
    assert [band.lowest for band in roll.meanings()] == list(range(1, 11))
    assert roll.meanings()[6].label == "7: Wild Fire"


def test_a_crash_reads_the_damage_bonus_once_for_all_its_strengths():
    battle = duel("reaver", "warhound").load(location=LEGS, armour=[6, 6])
    crash = battle.do(hits.suffer_mixed, battle.g1, Hits(source="Crash", strength=0), [9, 10])
    assert [", damage" in ask.prompt for ask in crash.asked("armour")] == [False, False]
    assert battle.g1.structure_lost["legs"] == 4


def test_a_crash_tests_a_banners_nerve_once():
    battle = duel("reaver", banner("questoris", 4)).load(armour=[6, 6], command=[10, 10])
    crash = battle.do(hits.suffer_mixed, battle.g1, Hits(source="Crash", strength=0), [11, 12])
    assert (len(battle.g1.standing), crash.dice("command")) == (2, 1)


def test_a_vortex_totals_its_hits_on_a_banner():
    battle = duel(armed("reaver", "melta-cannon", dice=1, traits={"vortex": 1}), banner("questoris", 3))
    shot = battle.load(hit=6).answer(aim=(battle.pose("g1.2")[:2],)).fire("melta-cannon")
    assert taken(shot) == [("g1", 6)]


def test_a_blast_that_scatters_back_is_not_measured_and_credits_no_one():
    battle = duel(armed("warhound", "plasma-blastgun", dice=1, strength=12), "warhound", apart=3)
    battle.b1.critical["body"] = 3
    battle.answer(aim=(battle.pose("g1")[:2],)).load(direction=271, scatter=6, location=BODY, armour=6)
    shot = battle.fire("plasma-blastgun")
    assert [ask.target for ask in shot.asked("sighting")] == ["g1"]
    assert (battle.b1.destroyed, battle.b1.loss.by) == (True, "")


def test_terrain_in_the_way_does_not_take_the_brunt_of_a_flame():
    wall = terrain("blocking", 23, 8, 25, 8.5, height=0.2, piece_id="wall")
    battle = duel(
        titan("warhound", ["inferno-gun"]), "warhound", apart=5, pieces=[wall], effects=["destroying-terrain"]
    )
    assert taken(battle.fire("inferno-gun")) == [("wall", 1), ("g1", 3)]


def test_a_beam_passes_over_an_asset_and_is_weakened_by_a_wood():
    wood = terrain("difficult", 20, 8, 28, 9, height=0.5)
    battle = duel(titan("reaver", ["volkite-annihilator"]), "warhound", pieces=[wood], effects=["command-bastion"])
    assert taken(stand_asset(battle, 24, 12).fire("volkite-annihilator", how="drain")) == [("g1", 2)]


def test_sight_is_measured_again_once_a_unit_in_the_way_is_gone():
    battle = Stage(["warhound"], ["warhound", "warlord"]).stand("b1", 24, 4).stand("g2", 24, 12).stand("g1", 24, 20)

    def look_twice(step):
        before = targets.sight(step, battle.b1, battle.g1)["b1"].sight.obscured
        losses.lose_model(step, battle.g2, "g2")
        return before, targets.sight(step, battle.b1, battle.g1)["b1"].sight.obscured

    assert battle.do(look_twice).result == (3, 0)


def test_the_owner_picks_the_casualty_when_the_attacker_sees_no_more_knights():
    battle = duel("reaver", banner("questoris", 4)).load(armour=[6, 6])
    aimed = Hits(source="Test", count=2, strength=12, by="b1", targeted=True, seen=("g1.4",))
    assert [ask.side for ask in battle.do(hits.suffer, battle.g1, aimed).asked("casualty")] == ["blue", "green"]


@pytest.mark.parametrize(
    ("phase", "order", "anchors"),
    [("movement", "", ()), ("movement", "first-fire", ("b2",)), ("combat", "", ("b2",)), ("combat", "full-stride", ())],
)
def test_a_banner_may_not_run_from_lance_mates_that_cannot_follow(phase, order, anchors):
    battle = Stage([banner("questoris", 3, lance="first")] * 2, ["reaver"], phase=phase)
    battle.b2.order = order
    assert groups.lance_anchors(battle.state, battle.b1) == anchors


def allies(*specs):
    """Blue's last unit belongs to a second player."""
    battle = Stage(specs, ["reaver"])
    battle.state.armies["blue"] = replace(battle.state.armies["blue"], seats=("blue", "ally"))
    battle.state.units_of("blue")[-1].seat = "ally"
    return battle


def test_a_failed_order_does_not_silence_an_ally():
    battle = allies("reaver", "reaver", "reaver")
    battle.do(orders.issue, battle.b1, "charge")
    assert orders.orderable(battle.state, "blue") == [battle.b3]


def test_allies_squadrons_of_one_name_do_not_merge_shields():
    battle = allies(*[titan("warhound", squadron="pack")] * 2).stand("b1", 10, 10).stand("b2", 10 + 80 / 25.4, 10)
    battle.b1.shields_lost = 3
    assert battle.answer(merge="yes").do(shield_bearer, battle.b1, Hits(source="Test", strength=5)).result is None


def test_an_axiom_and_a_command_bastion_both_spare_orders():
    battle = Stage([titan("reaver", maniple="axiom")] * 2 + ["reaver"] * 2, ["reaver"], effects=["command-bastion"])
    stand_asset(battle, 24, 8).do(lambda step: step.tape.update("post", owner="blue"))
    battle.load(command=[1, 10]).do(orders.issue, battle.b1, "charge")
    assert orders.orderable(battle.state, "blue") == [battle.b2, battle.b3, battle.b4]
    battle.do(orders.issue, battle.b3, "charge")
    assert orders.orderable(battle.state, "blue") == [battle.b2]


@pytest.mark.parametrize(("x", "struck"), [(24, [("b1", 2)]), (30, [])])
def test_a_titan_that_walks_through_a_vortex_is_struck(x, struck):
    battle = duel("warhound", "reaver", apart=30, effects=["vortex"])
    battle.state.table.markers["rift"] = Marker(id="rift", kind="vortex", name="Rift", diameter=3, footing="flat")
    assert taken(battle.stand("rift", x, 8, 0).move("b1", (24, 12, 90))) == struck
