import json
from copy import deepcopy
from pathlib import Path

import pytest

from moderati.cli.main import run
from moderati.errors import ModeratiError
from moderati.scenarios.house_rules import parse_house_rules
from moderati.scenarios.positions import score_file, score_position
from moderati.scenarios.rulebook import RULEBOOK

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))

POSITION = {
    "map": "line-of-battle",
    "primary": "death-and-destruction",
    "round": 5,
    "sides": {
        "blue": {"force": "legio", "secondary": {"card": "honour-duel", "own": "b1", "targets": ["g1", "g2"]}},
        "green": {"force": "legio"},
    },
    "units": [
        {
            "id": "b1",
            "side": "blue",
            "chassis": "warlord",
            "points": 500,
            "at": [24, 10],
            "facing": 90,
            "seniores": True,
        },
        {
            "id": "g1",
            "side": "green",
            "chassis": "reaver",
            "points": 1750,
            "at": [24, 30],
            "facing": 270,
            "seniores": True,
            "destroyed": {"round": 2, "by": "b1"},
        },
        {"id": "g2", "side": "green", "chassis": "warhound", "points": 250, "at": [10, 40], "facing": 270},
        {
            "id": "g3",
            "side": "green",
            "chassis": "questoris",
            "points": 200,
            "knights": [{"at": [40, 40]}, {"at": [42, 40]}],
        },
    ],
}


def changed(**edits):
    """The position, with values replaced at paths such as units_0_points. None takes a key out."""
    position = deepcopy(POSITION)
    for path, value in edits.items():
        *parents, last = [int(key) if key.isdigit() else key for key in path.split("_")]
        holder = position
        for key in parents:
            holder = holder[key]
        holder[last] = value
        if value is None:
            del holder[last]
    return json.dumps(position, indent=1)


def vp(text, **options):
    scored = score_position(text, **options).as_dict()["vp"]
    return tuple(scored["blue"].values()), tuple(scored["green"].values())


@pytest.mark.parametrize(
    "name", [name for name in EXPECTED if "clash" not in name or "clash-of-titans" in RULEBOOK.effects]
)
def test_a_known_position_gives_its_result(name):
    result, expected = score_file(CASES / name).as_dict(), EXPECTED[name]
    assert result["winner"] == expected["winner"]
    for side, columns in expected.get("vp", {}).items():
        assert result["vp"][side] == (columns | {"stratagems": 0} if isinstance(columns, dict) else columns)
    assert not result["warnings"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("b1", "Bête").encode("cp1252"),
        lambda text: text.replace("\n", "\r\n\r\n").encode(),
        lambda text: text.upper().replace("TRUE", "true").encode(),
        lambda text: f'Club night [round 2], "the grudge match"\n\n```json\n{text}\n```\nSent from my phone\n'.encode(),
        lambda text: text.replace("1750", '"1,750 pts"').replace("true", '"Yes"').encode(),
        lambda text: text.replace("honour-duel", "Honour Duel").replace('"by": "b1"', '"by": "B1"').encode(),
        lambda text: text.replace('"g1"', '"objective-1.2"').encode(),
    ],
)
def test_a_position_as_people_save_it_reads_like_a_clean_one(save, tmp_path):
    (tmp_path / "saved.json").write_bytes(save(changed()))
    scored = score_file(tmp_path / "saved.json")
    assert (scored.as_dict()["vp"]["blue"], scored.warnings) == ({"primary": 30, "secondary": 6, "stratagems": 0}, ())


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({"map": "line-of-batle"}, r"p\.json, map: unknown map card .* Did you mean 'line-of-battle'"),
        ({"primary": None}, "primary: this is missing"),
        ({"mission": "stronghold"}, "map: a position with a `mission` has no such card"),
        ({"units": {}}, "units: give a list"),
        ({"units_0_chassis": "warlrod"}, r"units\[0\]\.chassis: .* Did you mean 'warlord'"),
        ({"units_0_destoryed": {"round": 1}}, r"units\[0\]: unknown key .* Did you mean 'destroyed'"),
        ({"units_0_points": -5}, r"units\[0\]\.points: give a whole number"),
        ({"units_0_points": True}, r"units\[0\]\.points: give a whole number"),
        ({"units_0_points": 10**400}, r"units\[0\]\.points: give a whole number"),
        ({"units_0_at": [1]}, r"units\[0\]\.at: give a list of 2 numbers"),
        ({"units_0_at": None}, r"units\[0\]\.at: this is missing"),
        ({"units_0_shutdown": "maybe"}, "give true or false"),
        ({"units_0_side": "red"}, "unknown side 'red'"),
        ({"units_2_id": "g1"}, "two units have the id 'g1'"),
        ({"units_1_destroyed_by": "b9"}, r"destroyed\.by: unknown unit 'b9'. Did you mean 'b1'"),
        ({"units_3_knights": []}, "a Banner needs a list of its Knights"),
        ({"units": [{}] * 501}, "over the limit of 500"),
        ({"sides_blue_secondary_targets": ["g1"]}, "a unit is missing"),
        ({"sides_blue_secondary_targets": ["g1", "g1"]}, "named twice"),
        ({"sides_blue_secondary_targets": ["g1", "g3"]}, "g3 cannot be chosen"),
        ({"sides_blue_secondary_targets": ["g1", "g2", "g3"]}, "there are more"),
        ({"sides_blue_secondary": "secure-ground"}, r"secondary\.terrain: this is missing"),
        ({"primary": "wrath-and-ruin", "markers": [{"kind": "objective", "at": [9, 9]}]}, r"owner: this is missing"),
        ({"primary": "acquisition", "markers": [{"kind": "objective", "at": [9, 9]}] * 3}, "at most 2"),
        ({"mission": "hell-forge", "map": None, "primary": None}, "markers: this mission needs one marker"),
    ],
)
def test_a_bad_position_names_the_file_the_place_and_the_cause(edits, message):
    with pytest.raises(ModeratiError, match=message) as caught:
        score_position(changed(**edits), "p.json")
    assert str(caught.value).startswith("p.json")


@pytest.mark.parametrize("text", ["", "[]", "3", "{", "null", "Just a title", '{"map": "a", "MAP": "b"}'])
def test_what_is_no_position_is_refused(text):
    with pytest.raises(ModeratiError, match=r"^p\.json"):
        score_position(text, "p.json")


@pytest.mark.parametrize(
    ("edits", "warning"),
    [
        ({"weather": "wet"}, "'weather' means nothing here"),
        ({"units_0_at": [24, 49]}, "off the table"),
        ({"units_2_destroyed": True}, "taken to be the last"),
        ({"sides_green_force": "household"}, "Honour Duel should have been redrawn"),
        ({"markers": [{"kind": "objective", "at": [9, 9]}]}, "has no Objective tokens"),
    ],
)
def test_what_is_doubtful_is_scored_with_a_warning(edits, warning):
    (given,) = score_position(changed(**edits)).warnings
    assert warning in given


def test_the_duels_targets_may_come_in_either_order():
    assert vp(changed(sides_blue_secondary_targets=["g2", "g1"]))[0][1] == 6


def test_a_carrier_on_shutdown_drops_both_tokens_where_it_stands():
    markers = [{"kind": "objective", "carried_by": "b1"}] * 2
    nearby = {"units_2_at": [24, 10 + 0.63 + 5.9 + 1.22], "primary": "acquisition", "markers": markers}
    assert [side[0] for side in vp(changed(**nearby))] == [30, 0]
    assert [side[0] for side in vp(changed(**nearby, units_0_shutdown=True))] == [0, 14]


def test_a_bearer_on_shutdown_drops_the_standard():
    bearer = {"card": "plant-the-standard", "own": "b1"}
    assert vp(changed(sides_blue_secondary=bearer))[0][1] == 0
    assert vp(changed(sides_blue_secondary=bearer, units_0_shutdown=True))[0][1] == 5


def test_a_titan_on_shutdown_dies_in_the_round_that_the_battle_ended():
    strike = {"sides_blue_secondary": {"card": "expedient-strike", "targets": ["g1", "g2"]}, "units_2_shutdown": True}
    assert [vp(changed(**strike, round=last))[0][1] for last in (2, 3)] == [10, 5]


def test_stratagems_that_score_may_be_listed():
    assert vp(changed(sides_blue_stratagems=["Decapitating Strike"]))[0] == (30, 6, 4)


def test_house_rules_redraw_the_map():
    rules = parse_house_rules("[maps.line-of-battle]\nblue = [[0, 0, 48, 8]]\nblue_edge = [[[0, 0], [0, 48]]]\n")
    conquest = changed(primary="conquest")
    assert (vp(conquest)[1][0], vp(conquest, house_rules=rules)[1][0]) == (5, 20)


def test_the_command_prints_a_line_of_json_for_each_file(capsys):
    names = list(EXPECTED)[:3]
    assert run(["score", "--json", *(str(CASES / name) for name in names)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [json.loads(line)["winner"] for line in lines] == [EXPECTED[name]["winner"] for name in names]


def test_the_command_explains_each_vp_and_keeps_names_as_text(tmp_path, capsys):
    (tmp_path / "p.json").write_text(changed().replace("g1", "[red]\\u001bx"), encoding="utf-8")
    assert run(["score", str(tmp_path / "p.json")]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "30 Death and Destruction, the enemy lost 1,750 of 2,200 points" in printed
    assert "6 Honour Duel, Warlord b1 destroyed Reaver [red]" in printed
    assert "\x1b" not in printed
    assert printed.endswith("Blue wins by 36 VP to 0.")


def test_one_bad_file_gives_one_message_and_no_results(capsys):
    assert run(["score", str(CASES / next(iter(EXPECTED))), "missing.json"]) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert "missing.json" in printed.err
