"""Other people's lists, which cannot be kept here. Set MODERATI_ROSTERS to the folder that has their expected.json."""

import json
import os
from pathlib import Path

import pytest

from moderati.abilities.army_rules import ARMY_RULES
from moderati.rosters import load_roster

FOLDER = Path(os.environ.get("MODERATI_ROSTERS", "")) if os.environ.get("MODERATI_ROSTERS") else None
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8")) if FOLDER else {}
NAMES = {"type": "chassis", "princeps_seniores": "seniores"}

pytestmark = pytest.mark.skipif(not FOLDER, reason="MODERATI_ROSTERS is not set")


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_list_gives_its_points_and_units(name):
    expected, roster = EXPECTED[name], load_roster(FOLDER / name).as_dict()
    assert roster["points"] == expected["points"]
    assert len(roster["units"]) == expected["unit_count"]
    for unit, wanted in zip(roster["units"], expected["units"], strict=True):
        wanted = {NAMES.get(key, key): value for key, value in wanted.items()}
        kept = {*unit.get("not_enforced", ()), *(ARMY_RULES[each].name for each in unit.get("rules", ()))}
        assert set(wanted.pop("wargear", ())) <= kept
        assert {key: unit[key] for key in wanted} == wanted
        assert unit.get("maniple", "") == wanted.get("maniple", "")
        assert unit.get("seniores", False) == wanted.get("seniores", False)
    if "stated_points" in expected:
        assert any(f"{expected['stated_points']:,}" in warning for warning in roster["warnings"])
