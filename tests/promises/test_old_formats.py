"""What users stored with a release opens, whole, in this one. The samples come from scripts/keep_samples.py."""

import gzip
import json
from pathlib import Path

import pytest

from moderati.cli.main import run
from moderati.engine.saves import VERSION
from moderati.games.storage.database import MIGRATIONS
from tests.support.serving import ApiGame, in_process

FORMATS = sorted(Path(__file__).parent.glob("format-*"))


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def expected(request, tmp_path):
    """What the release that wrote the samples showed of them. They are unpacked into tmp_path."""
    for packed in request.param.glob("*.gz"):
        (tmp_path / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))
    return json.loads((tmp_path / "expected.json").read_text(encoding="utf-8"))


def holds(now, then):
    """Whether all that was there still is. Later versions may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_the_newest_format_has_samples():
    assert len(FORMATS) >= max(VERSION, len(MIGRATIONS))


def test_an_old_save_replays_as_it_was_played(expected, tmp_path, capsys):
    assert run(["replay", str(tmp_path / "battle.json"), "--json"]) == 0
    assert holds(json.loads(capsys.readouterr().out), expected["battle"])


def test_the_games_of_an_old_database_open_and_play_on(expected, tmp_path):
    with in_process(tmp_path) as client:
        for kept in expected["games"]:
            game = ApiGame(client, kept)
            assert holds(game.view("blue"), kept["view"])
            assert holds(game.get("blue", "/log").json(), kept["log"])
            assert game.play(until=lambda view: view["round"] == 3)["round"] == 3


def test_the_tournaments_of_an_old_database_open(expected, tmp_path):
    with in_process(tmp_path) as client:
        for kept in expected.get("tournaments", ()):
            address, headers = f"/api/tournaments/{kept['view']['id']}", {"Authorization": f"Bearer {kept['token']}"}
            assert holds(client.get(address, headers=headers).json(), kept["view"])
