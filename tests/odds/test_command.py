import json
import re
from pathlib import Path

import pytest

from tests.odds.asking import outcome
from tests.odds.test_cases import CASES, EXPECTED

FLAGS = "odds -a reaver -t warhound -r 14"
QUERY = {"attacker": {"chassis": "reaver"}, "target": {"chassis": "warhound"}, "range": 14}


def test_files_give_a_line_of_json_each(moderati):
    names = ["volley-01.json", "volley-10.json"]
    lines = moderati("odds --json", *[str(CASES / name) for name in names]).out.splitlines()
    for line, name in zip(lines, names, strict=True):
        assert {key: json.loads(line)[key] for key in EXPECTED[name]} == pytest.approx(EXPECTED[name])


def test_flags_ask_what_a_file_does(moderati):
    flags = f"{FLAGS} -w laser-blaster+drain@body --arc rear --shields-lost 3 --structure-lost body=2,legs=1 -e mist"
    target = {"chassis": "warhound", "shields_lost": 3, "structure_lost": {"body": 2, "legs": 1}}
    wanted = outcome({"id": "reaver/laser-blaster", "targeted": "body"}, target=target, arc="rear").destroyed
    assert json.loads(moderati(f"{flags} --json").out)["destroyed"] == wanted > 0
    Path("kept.json").write_text(moderati(f"{flags} --as-query").out, encoding="utf-16")
    assert json.loads(moderati("odds kept.json --json").out)["destroyed"] == wanted


def test_a_mate_with_shields_left_protects_the_target_in_the_advice_too(moderati):
    alone, spent, merged = (
        json.loads(moderati(f"{FLAGS} --shields-lost 3 --advice --json {more}").out)
        for more in ("", "--merged-with warhound=3", "--merged-with warhound=2")
    )
    assert alone["destroyed"] == spent["destroyed"] > merged["destroyed"]
    assert merged["advice"]["plan_chance"] < alone["advice"]["plan_chance"]
    assert "Shields merged with: Warhound (3 shield levels)" in moderati(f"{FLAGS} --merged-with warhound").out


def test_a_range_with_its_unit_can_be_kept_as_a_query(moderati):
    Path("kept.json").write_text(moderati(f"{FLAGS}in --as-query").out, encoding="utf-8")
    assert moderati("odds kept.json").out == moderati(FLAGS).out


def test_a_query_as_people_type_it_reads_like_a_clean_one(moderati):
    typed = """For Saturday
        ```json
        {"Attacker": {"Chassis": "Questoris", "Knights": "4"}, "Weapons": "Thermal Cannon", "note": "ask first",
         "Target": {"chassis": "warhound", "Shields lost": 3, "shutdown": "no"}, "Range": "7,5 in", "effects": "Mist"}
        ```"""
    clean = {"attacker": {"chassis": "questoris", "knights": 4}, "weapons": ["thermal-cannon"], "range": 7.5}
    clean |= {"target": {"chassis": "warhound", "shields_lost": 3}, "effects": ["mist"]}
    Path("q.json").write_text(typed, encoding="utf-8")
    first = moderati("odds q.json --json")
    Path("q.json").write_text(json.dumps(clean), encoding="utf-8")
    assert (first.status, first.out) == (0, moderati("odds q.json --json").out)


def test_people_get_bars_warnings_and_advice(moderati):
    out = moderati(f"{FLAGS} -w gatling-blaster -w chainfist -w laser-blaster --shields-lost 3 --advice --by-range").out
    assert re.search(r"Alive, shields down +\d+\.\d% █{30}", out)
    assert "Warning: Chainfist cannot fire" in out
    assert all(heading in out for heading in ("Advice, by the chance to destroy it", "by range"))
    assert max(map(len, out.splitlines())) <= 80


def test_advice_and_ranges_as_json(moderati):
    found = json.loads(moderati(f"{FLAGS} --advice --by-range --json").out)
    assert found["advice"]["tips"][0]["topic"] == "order"
    assert found["by_range"][-1]["up_to"] == 120


def test_a_titans_reactor_and_repairs(moderati):
    out = moderati("odds --titan reaver --heat 3 --pushes 1 -e arctic-world --need vent").out
    assert re.search(r"Ends on red +16.7%", out)
    assert "Vent Plasma on 3+ (Arctic World)" in out


def test_house_rules_change_the_odds(moderati):
    Path("ours.toml").write_text('[weapons."reaver/laser-blaster"]\ndice = 6\n', encoding="utf-8")
    found = json.loads(moderati(f"{FLAGS} -w laser-blaster --house-rules ours.toml --json").out)
    assert found["weapons"][0]["mean_hits"] == pytest.approx(4)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"attacker": "reever"}, "q.json, attacker.chassis: unknown chassis 'reever'. Did you mean 'reaver'?"),
        ({"weapons": [{"id": "reaver/lazer-blaster"}]}, "weapons[0].id: unknown Reaver Titan weapon"),
        ({"weapons": [{"id": "laser-blaster", "targeted": "leg"}]}, "Did you mean 'legs'?"),
        ({"weapons": [{"id": "laser-blaster", "drain": "maybe"}]}, "weapons[0].drain: give true or false"),
        ({"weapons": []}, "name at least one weapon"),
        ({"weapons": ["smash"] * 9}, "over the limit of 8"),
        (
            {"target": {"chassis": "warhound", "shields_lost": 4}},
            "target.shields_lost: give a whole number from 0 to 3",
        ),
        ({"target": {"chassis": "warhound", "structure_lost": {"head": 5}}}, "structure_lost.head: give"),
        ({"target": {"chassis": "warhound", "critical": {"legs": 4}}}, "the end of a Warhound Titan's track"),
        ({"target": {"chassis": "warhound", "critical": {"legs": -1}}}, "from 0 to 3"),
        ({"target": {"chassis": "warhound", "knights": 3}}, "this is for a Banner"),
        ({"target": {"chassis": "questoris", "knights": 0}}, "from 1 to 6"),
        ({"target": None}, "target: this is missing"),
        ({"range": None}, "range: this is missing"),
        ({"range": True}, "not true"),
        ({"range": 10**400}, "range: give a number of inches"),
        ({"effects": ["mists"]}, "effects[0]: unknown card, mission or option 'mists'. Did you mean 'mist'?"),
        ({"effects": {"mist": True}}, "effects: give the id of the card, mission or option, not an object"),
        ({"defense": "overload"}, "Did you mean 'defence'?"),
        ({"arc": "side"}, "unknown arc 'side'. Choose from: flank, front, rear."),
        ({"rounds": 10, "then": [{"attacker": "reaver"}] * 2}, "90 attacks in all, and the limit is 60"),
    ],
)
def test_a_bad_query_is_refused_with_its_place(refusal, change, message):
    Path("q.json").write_text(json.dumps(QUERY | change), encoding="utf-8")
    assert message in refusal("odds", str(CASES / "volley-01.json"), "q.json", "--json")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("odds", "--attacker, --target and --range"),
        ("odds missing.json", "no such file"),
        ("odds q.json -r 3", "not both"),
        (f"{FLAGS} --critical body", "name each location once"),
        (f"{FLAGS} -w laser-blaster+max", "Did you mean 'maximal'?"),
        (f"{FLAGS} --pushes 1", "go with --titan"),
        (f"{FLAGS} --merged-with questoris", "--merged-with: only Titans merge"),
        (f"{FLAGS} --merged-with warhound=4", "--merged-with: give a whole number from 0 to 3"),
        ("odds --titan questoris", "a Banner has no reactor"),
    ],
)
def test_bad_flags_are_refused(refusal, line, message):
    assert message in refusal(line)
