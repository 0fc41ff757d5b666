"""Odds with army rules, each worked out in two other ways."""

import json
from pathlib import Path

import pytest

from moderati.odds.answers import answer, terminal_answer
from moderati.odds.reader import parse_query, parse_terminal_query

CASES = json.loads(Path(__file__).with_name("army-odds.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    query = case["query"]
    found = (terminal_answer(parse_terminal_query(query)) if "titan" in query else answer(parse_query(query))).as_json()
    for key, expected in case["expected"].items():
        given = {name: found[key][name] for name in expected} if isinstance(expected, dict) else found[key]
        assert given == pytest.approx(expected, abs=1e-9)
