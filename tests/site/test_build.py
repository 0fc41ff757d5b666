"""What `moderati site` does before and after compiling. The browser tests run the whole of it."""

import gzip
import hashlib
import json
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from moderati.cli.main import run
from moderati.site import downloads
from moderati.site.build import write

SERVER_ONLY = {"ifaddr", "rich", "typer", "uvicorn"}


def test_every_dependency_of_the_app_is_pinned_to_a_version_that_it_allows():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = dict(line.split("==") for line in downloads.REQUIREMENTS.read_text(encoding="utf-8").splitlines()[1:])
    wanted = [each for each in map(Requirement, project["dependencies"]) if each.name not in SERVER_ONLY]
    assert [each for each in wanted if not each.specifier.contains(pins.get(each.name, "0"), prereleases=True)] == []


def test_a_new_build_replaces_the_old_and_shares_the_files_that_are_the_same(tmp_path):
    python = {"python/numpy.pack": b"large" * 99, "python/app.pack": b"app"}
    first = write(tmp_path, {"shell/frame.js": b"one"}, python)
    second = write(tmp_path, {"shell/frame.js": b"two"}, python)
    files = json.loads((tmp_path / "version.json").read_bytes())["files"]
    stored = {path.stem: gzip.decompress(path.read_bytes()) for path in (tmp_path / "files").iterdir()}
    assert stored == {hashlib.sha256(each).hexdigest(): each for each in (b"two", *python.values())}
    assert first.version != second.version
    assert second.offline - second.before_home == files["python/numpy.pack"]["bytes"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["."], "it holds other files"),
        (["notes.txt"], "this is a file"),
        (["new", "--pyodide", "."], "there is no pyodide.mjs in it"),
        (["new"], "npm is not installed"),
    ],
)
def test_what_cannot_be_built_is_told_and_nothing_is_written(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    Path("notes.txt").write_text("mine", encoding="utf-8")
    assert run(["site", *arguments, "--cache", ".cache"]) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.glob("[!.]*")] == ["notes.txt"]
