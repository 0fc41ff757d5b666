"""Cards and missions in combination, and what they must ask of a table with no coordinates."""

import pytest

from moderati.abilities.stratagems.purchase import purchase
from moderati.engine.situations import Repair
from moderati.rules import repairs, sequence, targets
from moderati.rules.guns import smash
from moderati.scenarios.cards.open_engine_war import suggested_terrain
from moderati.scenarios.missions.index import MISSIONS
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.missions import destroy, on
from tests.support.staging import Stage, duel

NATURAL = {"rock", "forest"}


def test_the_end_phase_runs_in_the_ruled_order():
    effects = ["convoy-assault", "frozen-wasteland", "lightning-storm", "toxic-world", "wrath-and-ruin", "chokepoint"]
    state = duel("reaver", "reaver", effects=[*effects, "vortex"]).state
    assert [task.effect or task.name for task in sequence.due_in("end", state, RULEBOOK.hooks(state.effects))] == [
        *("chokepoint", "toxic-world", "lightning-storm", "frozen-wasteland"),
        *("reactor-leaks", "stabilisers", "vortex", "wrath-and-ruin", "convoy-assault", "phase"),
    ]


def test_the_lights_fail_and_the_geysers_erupt_before_any_stratagem_or_battery():
    state = duel("reaver", "reaver", effects=["macro-cannon-battery", "tunnel-war", "geysers"], stratagems=True).state
    tasks = sequence.due_in("strategy", state, RULEBOOK.hooks(state.effects))
    due = [task.effect for task in tasks if task.detail == "strategy_phase"]
    assert due == ["geysers", "tunnel-war", "stratagems", "macro-cannon-battery"]


@pytest.mark.parametrize(
    ("effect", "inches"), [("mist", 15), ("pitch-black", 12), ("thick-smog", 16), ("hell-forge", 12), ("tunnel-war", 7)]
)
def test_a_real_table_is_asked_about_each_distance_that_a_rule_reads(effect, inches):
    battle = duel("warhound", "reaver", effects=[effect])
    battle.state.memory["tunnel-war/sight"] = 7
    question = targets.sighting(battle.state, RULEBOOK.hooks(battle.state.effects), battle.b1, battle.g1, [smash(6)])
    assert question.ranges == (1, 2, inches)


def test_a_missions_number_for_venting_beats_a_planets():
    state = on("blistering-sands", ["reaver"], ["reaver"], also=["arctic-world"]).state
    assert repairs.repair_need(Repair(state.units["b1"]), "vent", RULEBOOK.hooks(state.effects)).base == 5


def test_the_fires_number_for_venting_beats_a_missions():
    state = on("frozen-wasteland", ["reaver"], ["reaver"], also=["conflagration"]).state
    in_the_fire = Repair(state.units["b1"], tags=["conflagration"])
    assert repairs.repair_need(in_the_fire, "vent", RULEBOOK.hooks(state.effects)).base == 6


def test_a_mission_sells_no_victory_points_and_outlasts_a_wipe_out():
    battle = on("forge-fane", ["reaver"], ["reaver"])
    ask = purchase(battle.state, RULEBOOK.hooks(battle.state.effects), "blue")
    assert "break-through" not in [option.id for option in ask.options]
    destroy(battle, "g1")
    assert not battle.do(MISSIONS["forge-fane"]().is_over).result


def test_only_a_mission_with_a_defender_names_one():
    assert [MISSIONS[each].role("blue") for each in ("stronghold", "beast-nest")] == ["defender", ""]


@pytest.mark.parametrize(
    ("planet", "styles"),
    [
        ("arid-world", NATURAL),
        ("death-world", NATURAL),
        ("shattered-world", NATURAL),
        ("forge-world", {"industrial"}),
        ("war-world", {"urban"}),
    ],
)
def test_a_planet_is_laid_with_its_own_scenery(planet, styles):
    battle = Stage([], [], effects=["open-engine-war", planet])
    battle.moment("lay_terrain")
    assert set() < {piece.style for piece in battle.state.table.terrain if piece.kind == "blocking"} <= styles


@pytest.mark.parametrize("planet", ["hive-world", "arid-world"])
def test_chokepoints_token_is_kept_clear_of_scenery(planet):
    battle = Stage([], [], effects=["chokepoint", planet])
    table = battle.state.table
    for layout in range(6):
        table.terrain = suggested_terrain(table, RULEBOOK.hooks(battle.state.effects), layout)
        central = battle.do(lambda step: step.tape.within(1.99, table.centre, table.terrain)).result
        assert {piece.kind for piece in central} <= {"clear"}
