"""Spoiled files and requests get a clear refusal or a result: never a traceback, and never a 500."""

import json
import tomllib
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from moderati.armoury.presets import preset
from moderati.cli.main import BAD_INPUT, run
from moderati.rosters import force_to_dict, write_toml
from tests.support.serving import ApiGame, in_process

TESTS = Path(__file__).parent
WORDS = ["", "b1", "g1", "blue", "reaver", "mist", "body", "D6", "weapon:9", "<script>", "\x00", "\ud800", "9" * 400]
ODD_VALUES = st.recursive(
    st.none() | st.booleans() | st.sampled_from([*WORDS, -1, 0, 1, 7, 2.5, 1e308, -1e308, 10**30]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=2),
    max_leaves=4,
)
HOUSE_RULES = {"switches": {"random-length": True}, "weapons": {"reaver/gatling-blaster": {"dice": 5}}}
EFFORTS = [25, pytest.param(400, marks=pytest.mark.slow)]


def spoil(data, value):
    """A copy of some JSON with one part dropped, or replaced by something odd."""
    if isinstance(value, dict | list) and value and data.draw(st.integers(0, 11)):
        value = type(value)(value)
        key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        if data.draw(st.integers(0, 11)):
            value[key] = spoil(data, value[key])
        else:
            del value[key]
        return value
    return data.draw(ODD_VALUES)


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {as_toml(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(as_toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


def toml_file(value):
    if not isinstance(value, dict):
        return as_toml(value)
    return "".join(f"{json.dumps(key)} = {as_toml(item)}\n" for key, item in value.items())


def cases(folder):
    paths = sorted((TESTS / folder / "cases").glob("*.json"))
    return [json.loads(path.read_text(encoding="utf-8")) for path in paths if path.name != "expected.json"]


def saved_battle(folder):
    path = folder / "sample.json"
    assert (
        run(
            [
                *["battle", "--seed", "1", "--rounds", "1", "--blue-bot", "random", "--green-bot", "random", "--save"],
                str(path),
            ]
        )
        == 0
    )
    return [json.loads(path.read_text(encoding="utf-8"))]


READERS = {
    "score": (lambda _: cases("positions"), json.dumps),
    "odds": (lambda _: cases("odds"), json.dumps),
    "replay": (saved_battle, json.dumps),
    "roster": (lambda _: [tomllib.loads(write_toml(preset(name))) for name in ("axiom", "household")], toml_file),
    "house-rules": (lambda _: [HOUSE_RULES], toml_file),
}


def fuzz(examples):
    return settings(max_examples=examples, suppress_health_check=list(HealthCheck))


@pytest.mark.parametrize("examples", EFFORTS)
@pytest.mark.parametrize("command", READERS)
def test_a_spoiled_file_is_read_or_refused_by_name(command, examples, tmp_path, capsys):
    make_samples, write = READERS[command]
    samples, path = make_samples(tmp_path), tmp_path / "spoiled"
    path.write_text(write(samples[0]), encoding="utf-8")
    assert run([command, str(path), "--json"]) == 0

    @fuzz(examples)
    @given(st.data())
    def attempt(data):
        sample = samples[data.draw(st.integers(0, len(samples) - 1))]
        path.write_text(write(spoil(data, sample)), encoding="utf-8")
        capsys.readouterr()
        status = run([command, str(path), "--json"])
        assert status == 0 or (status == BAD_INPUT and "spoiled" in capsys.readouterr().err)

    attempt()


@pytest.mark.parametrize("examples", EFFORTS)
def test_any_bytes_as_a_list_are_read_or_refused(examples, tmp_path):
    openings = [b"", b"PK\x03\x04", b"<roster>", b'{"roster":', b"\xff\xfe", b"2x Warhound w/ ", b"[[titan]]\n"]

    @fuzz(examples)
    @given(st.sampled_from(openings), st.binary(max_size=60) | st.text(max_size=60).map(str.encode))
    def attempt(opening, rest):
        (tmp_path / "list").write_bytes(opening + rest)
        assert run(["roster", str(tmp_path / "list"), "--json"]) in (0, BAD_INPUT)

    attempt()


@pytest.mark.parametrize("examples", EFFORTS)
@pytest.mark.parametrize("mode", ["screen", "table"])
def test_a_spoiled_request_never_gets_a_500(mode, examples, tmp_path):
    wish = {"mode": mode, "seed": 1, "options": ["stray-shots"], "forces": {"blue": force_to_dict(preset("axiom"))}}
    with in_process(tmp_path) as client:
        games = [ApiGame.create(client, **wish)]

        # The game moves on between examples, so what is drawn must not depend on it.
        @fuzz(examples)
        @given(st.data(), ODD_VALUES, st.integers(0, 20))
        def attempt(data, odd, place):
            if games[-1].view()["over"]:
                games.append(ApiGame.create(client, **wish))
            game = games[-1]
            view = game.step(game.view())
            view = game.view(view["waiting_for"][0]) if view["waiting_for"] else view
            ask = view["ask"] or {"id": "", "suggestion": None}
            edit = {"unit": "b1", "set": {"heat": 2, "structure_lost": {"body": 1}}, "add": {"shields_lost": 1}}
            for route, body in (
                (f"/api/games/{game.id}/answers", {"ask": ask["id"], "answer": planted(ask["suggestion"], odd, place)}),
                (f"/api/games/{game.id}/edits", spoil(data, edit)),
                ("/api/games", spoil(data, wish)),
            ):
                headers = game.headers(view["seat"]) | {"Content-Type": "application/json"}
                reply = client.post(route, content=json.dumps(body), headers=headers)
                assert reply.status_code < 500, (route, body)

        attempt()


@pytest.mark.parametrize(("name", "status"), [("\ud83d", 422), ("\U0001f916", 201)])
def test_half_a_character_is_refused_and_a_whole_one_is_not(name, status, tmp_path):
    with in_process(tmp_path) as client:
        body = json.dumps({"mode": "table", "forces": {"blue": force_to_dict(preset("axiom")) | {"name": name}}})
        assert client.post("/api/games", content=body).status_code == status


def test_a_request_in_a_windows_code_page_is_told_so(tmp_path):
    with in_process(tmp_path) as client:
        reply = client.post("/api/games", content='{"mode": "table", "players": {"blue": "Zoë"}}'.encode("cp1252"))
    assert (reply.status_code, reply.json()) == (400, {"error": "The request's text is not in UTF-8."})


def planted(value, odd, place):
    """A copy of some JSON with one innermost value replaced."""
    if not (isinstance(value, dict | list) and value):
        return odd
    value = deepcopy(value)
    key = list(value)[place % len(value)] if isinstance(value, dict) else place % len(value)
    value[key] = planted(value[key], odd, place // 2)
    return value
