"""Volleys whose results were worked out by another program."""

import json
from pathlib import Path

import pytest

from moderati.odds.answers import answer
from moderati.odds.reader import read_query

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_case(name):
    query = read_query(CASES / name)
    found = answer(query)
    oval = len(set(query.target.chassis.base_mm)) > 1
    tolerance = 1e-4 if oval and any(fired.profile.blast for fired in found.volleys[0]) else 1e-9
    assert {key: found.as_json()[key] for key in EXPECTED[name]} == pytest.approx(EXPECTED[name], abs=tolerance)
