import re
from pathlib import Path

import pytest

import moderati
from moderati.armoury.builder import build_force
from moderati.scenarios.briefing import CARDS, OPTIONS, Briefing
from moderati.scenarios.missions.index import MISSIONS
from moderati.scenarios.options.index import OPTIONS as OPTION_RULES
from moderati.scenarios.start import new_battle
from moderati.scenarios.terrain.checks import share_covered
from tests.support.battles import answer_as_a_bot, reloaded
from tests.support.missions import OPTIONAL_RULES, fought, lift_units, on, play_out

#                     blue, green, rounds, who deploys, least and most share of the open ground under scenery
PRINTED = {
    "stronghold": (1000, 2000, 6, "blue first", 0.17, 0.31),
    "precipice": (1000, 1000, 5, "in turn", 0.16, 0.24),
    "beast-nest": (1000, 1000, 5, "by choice", 0.19, 0.31),
    "frozen-wasteland": (1000, 1000, 5, "by choice", 0.09, 0.21),
    "blistering-sands": (1000, 1750, 5, "blue first", 0.09, 0.21),
    "tunnel-war": (1000, 1000, 5, "by choice", 0.14, 0.24),
    "research-station": (1000, 1000, 5, "in turn", 0.16, 0.24),
    "hell-forge": (1000, 1500, 5, "blue first", 0.19, 0.31),
    "forge-fane": (1000, 1500, 5, "blue first", 0.19, 0.31),
    "convoy-assault": (1250, 1000, 7, "blue first", 0.19, 0.31),
}
each_mission = pytest.mark.parametrize("mission", PRINTED)


@each_mission
def test_ratings_and_length_are_as_printed(mission):
    kind = MISSIONS[mission]
    assert (*kind.ratings(1000).values(), kind.rounds) == PRINTED[mission][:3]
    assert kind.sets_the_odds == bool(kind.gap)


@each_mission
def test_deployment_goes_in_the_printed_order(mission):
    battle = lift_units(on(mission, ["warhound"] * 2, ["warhound"] * 2)).load(control=[1, 2])
    choices = len(battle.moment("take_control").asked("zone"))
    order = "".join(ask.side[0] for ask in play_out(battle, "deploy").asked("deploy"))
    expected = {"blue first": ("bbgg", 0), "in turn": ("gbgb", 0), "by choice": ("gbgb", 1)}
    assert (order, choices) == expected[PRINTED[mission][3]]


@each_mission
def test_the_battle_offers_the_sheets_terrain_first_and_it_is_legal_and_of_the_stated_density(mission):
    kind = MISSIONS[mission]
    battle = lift_units(on(mission, ["warhound"], ["warhound"])).load(first_chasm=[1, 2])
    battle.state.memory["battle/layout"] = 7
    scenery = play_out(battle, "lay_terrain").asked("terrain")[0].layouts[0]
    assert battle.state.table.terrain == kind.suggested_table(7).terrain
    bare = kind.suggest_groundwork(kind.table(), 7)
    assert kind().scenery_fault(bare, scenery) == ""
    usable = {"forge-fane": 1 / 4, "convoy-assault": 5 / 6}.get(mission, 1 - share_covered(bare))
    least, most = PRINTED[mission][4:]
    assert least <= share_covered(bare, scenery) / usable <= most


def test_a_stronghold_is_a_town_in_the_wilds():
    table = MISSIONS["stronghold"].suggested_table(3)
    standing = [piece for piece in table.terrain if piece.kind == "blocking"]
    assert {piece.style for piece in standing if piece.shape[0][1] <= 12} == {"urban"}
    assert {piece.style for piece in standing if piece.shape[0][1] > 12} <= {"rock", "forest"}


def test_a_hive_world_changes_a_missions_scenery():
    battle = lift_units(on("blistering-sands", ["warhound"], ["warhound"], also=["hive-world"]))
    assert "hive-world" in play_out(battle, "lay_terrain").rules
    assert {piece.style for piece in battle.state.table.terrain if piece.kind == "blocking"} == {"urban"}


def battles(mission, options, seeds):
    for seed in seeds:
        kinds = {"blue": "household" if seed % 3 == 1 else "legio", "green": "household" if seed % 4 == 2 else "legio"}
        forces = {
            side: build_force(points, kinds[side], seed=seed)
            for side, points in MISSIONS[mission].ratings(1000).items()
        }
        battle = fought(Briefing(mission=mission, options=options, layout=seed), seed, forces)
        ended_early = mission == "hell-forge" and battle.state.verdict.winner == "green"
        assert battle.state.round == MISSIONS[mission].rounds or ended_early
        assert mission in battle.events()[-1].rules


@each_mission
@pytest.mark.parametrize("options", [(), OPTIONAL_RULES], ids=["plain", "all options"])
def test_two_battles_run_to_their_end(mission, options):
    battles(mission, options, range(2))


@pytest.mark.slow
@each_mission
@pytest.mark.parametrize("options", [(), OPTIONAL_RULES], ids=["plain", "all options"])
def test_fifty_battles_run_to_their_end(mission, options):
    battles(mission, options, range(50))


@each_mission
def test_a_mission_is_played_at_a_real_table_with_no_coordinates(mission):
    forces = {side: build_force(400) for side in ("blue", "green")}
    briefing = Briefing(mission=mission, options=OPTIONAL_RULES, rounds=2)
    battle = new_battle(briefing, forces, seed=4, on_screen=False, bots={}).run()
    for _ in range(2000):
        if battle.over:
            break
        assert battle.state.table.poses == {}
        assert not any(piece.shape for piece in battle.state.table.terrain)
        answer_as_a_bot(battle)
    assert reloaded(battle).state.verdict == battle.state.verdict is not None


def test_units_that_return_are_saved_with_the_battle():
    battle = fought(Briefing(mission="forge-fane"), 5, recording=True)
    assert any("wave 2" in unit.name for unit in battle.state.units.values())
    assert reloaded(battle).state == battle.state


def test_the_core_rules_name_no_card_mission_or_option():
    source = Path(moderati.__file__).parent
    names = "|".join(each.replace("-", "[-_ ]") for each in (*CARDS, *MISSIONS, *OPTIONS))
    naming = re.compile(rf"\b({names})\b", re.IGNORECASE)
    found = {
        f"{path.relative_to(source)}: {match[0]}"
        for package in ("rules", "engine", "battlefield")
        for path in (source / package).rglob("*.py")
        for match in naming.finditer(path.read_text(encoding="utf-8"))
    }
    assert found == set()
    assert set(OPTION_RULES) == set(OPTIONS)
