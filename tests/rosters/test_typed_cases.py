"""Typed lists that were once misread, and their kin. Nothing that names a unit or a total is lost in silence."""

import json
from pathlib import Path

import pytest

from moderati.rosters import read_roster
from moderati.rosters.review import is_about_a_line, passages

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
REAVER = "Reaver: gatling, laser, apoc"


@pytest.mark.parametrize("name", EXPECTED)
def test_a_case(name):
    found = read_roster((CASES / name).read_bytes(), name).as_dict()
    wanted = {key: value for key, value in EXPECTED[name].items() if key not in ("why", "units")}
    assert {key: found[key] for key in wanted} == wanted
    for unit, expected in zip(found["units"], EXPECTED[name]["units"], strict=True):
        assert set(expected.get("rules", ())) <= set(unit["rules"])
        assert {key: unit[key] for key in expected} | {"rules": 0} == expected | {"rules": 0}


def classes(text):
    return [unit.chassis.id for unit in read_roster(text).force.units]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tonight I'm taking two Warhounds and a Reaver", "warhound warhound reaver"),
        ("We have got a Warlord with belicosa, belicosa and apoc, plus 2 Warhounds", "warlord warhound warhound"),
        ("Bringing 3 Warhounds, a Reaver with gatling, laser and apoc", "warhound warhound warhound reaver"),
        ("List: 2 Warhounds, a Reaver", "warhound warhound reaver"),
        ("My list is 2 Reavers and a Warlord", "reaver reaver warlord"),
        (f"{REAVER}\nI might add 2 Warhounds", "reaver"),
        (f"{REAVER}\nLast week I lost against a Warlord", "reaver"),
        (f"12/03/2024, 20:14 - Sam: {REAVER}\n[3/12/24, 8:15:01 PM] Sam: 2 Warhounds", "reaver warhound warhound"),
        (f"20:14 <sam> {REAVER}\n20:15 Warhound: plasma, vulcan", "reaver warhound"),
        (f"{REAVER}\n[s]Warlord: belicosa, belicosa, apoc[/s]", "reaver"),
        ("Titan;Weapons;Points\nWarhound;plasma, vulcan;220\nTotal;;220", "warhound"),
        ("| Unit | Qty | Cost |\n|---|---|---|\n| Warhound | 2 | 440 |", "warhound warhound"),
        (f"{REAVER}\n2 Knights with shock lances", "reaver cerastus"),
        (f"{REAVER} and 3 Knights with thermal cannon and chainsword", "reaver questoris"),
    ],
)
def test_the_units_of_a_list(text, expected):
    assert classes(text) == expected.split()


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"{REAVER}\nI might add 2 Warhounds", "2 Warhounds"),
        (f"{REAVER}\n~~Warhound - plasma, vulcan~~", "is struck out"),
        (f"{REAVER}\n\n3 Knights", "3 Knights"),
        (f"{REAVER}\nand of course 3 knights", "mentions 'knights'"),
        (f"I could take a Warlord\n{REAVER}", "Warlord"),
        (f"Axiom maniple: Warlord, Reaver, 2 Warhounds\n{REAVER}", "Warhounds"),
        ("Maybe 2 Warhounds, Reaver with gatling, laser and apoc", "Warhound"),
        (f"{REAVER}\nThat makes 1,750 in all", "1,750"),
        (f"Hello\nmy list\nsome 1500 points of it\n{REAVER}", "1,500"),
        (f"{REAVER}\nVenator maniple (900 pts)\n{REAVER}", "900"),
    ],
)
def test_what_is_left_out_is_named_in_a_warning(text, warning):
    assert any(warning in each for each in read_roster(text).warnings)


def test_each_unit_comes_with_the_lines_that_it_was_read_from():
    found = read_roster("Reaver\n- gatling\n- laser\n\nHello there, how are you?\n2 Warhounds")
    assert [(each.lines, len(each.units), each.skipped) for each in passages(found)] == [
        (["Reaver", "- gatling", "- laser"], 1, False),
        (["Hello there, how are you?"], 0, True),
        (["2 Warhounds"], 2, False),
    ]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_review_has_every_line_and_every_unit_once(name):
    found = read_roster((CASES / name).read_bytes(), name)
    review = passages(found)
    assert [line for each in review for line in each.lines] == [
        it.rstrip() for it in found.text.split("\n") if it.strip()
    ]
    assert tuple(unit for each in review for unit in each.units) == found.force.units
    assert sum(len(each.warnings) for each in review) == sum(map(is_about_a_line, found.warnings))
