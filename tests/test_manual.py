"""The examples of the README, the manual and the help run, and their links lead somewhere."""

import io
import re
import shlex
import shutil
import sys
import zipfile
from importlib import import_module
from pathlib import Path

import pytest

from moderati.cli.main import COMMANDS, run
from tests.support.serving import running

ROOT = Path(__file__).parent.parent
PATHS = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}
PAGES = {name: path.read_text(encoding="utf-8") for name, path in PATHS.items()}
ELSEWHERE = ("adding-a-card.md", "adding-an-objective.md")  # tests/cards runs their examples, with their cards
# The last value of an option is the one that counts.
SHORTENED = {
    "battle": "--rounds 1",
    "simulate": "--games 1 --rounds 1 --workers 1",
    "balance": "--games 1 --rounds 1 --workers 1",
    "compare": "--games 1 --rounds 1 --workers 1",
}
TOO_LONG = ("--fair",)


def blocks(page, *kinds):
    return re.findall(rf"^```(?:{'|'.join(kinds)})\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def command_lines(page):
    if page == "--help":
        modules = [name.replace("-", "_") for name in COMMANDS]
        text = "\n".join(getattr(import_module(f"moderati.cli.{name}"), name).__doc__ for name in modules)
    else:
        text = "\n".join(blocks(page, "console", "sh")).replace("python3 run.py", "moderati")
    lines = re.findall(r"^ *(moderati\b.*)", text, re.MULTILINE)
    if page == "README.md":
        lines += re.findall(r"`(moderati [^`]*)`", PAGES[page])
    return [line for line in lines if line.split()[1:2] not in (["test"], ["lint"])]


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """It has the files that the examples take for granted."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    typed = blocks("forces.md", "text")[0]
    for name in ("my-list.rosz", "my-legio.rosz"):
        with zipfile.ZipFile(name, "w") as archive:
            archive.writestr("list.txt", typed)
    for name, text in {
        "position.json": blocks("positions.md", "json")[0],
        "volley.json": blocks("odds.md", "json")[0],
        "my_bots.py": blocks("bots.md", "python")[0],
    }.items():
        Path(name).write_text(text, encoding="utf-8")
    shutil.copy("position.json", "final-position.json")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8"))


@pytest.mark.parametrize("page", [page for page in [*PAGES, "--help"] if page not in ELSEWHERE and command_lines(page)])
def test_a_pages_commands_run(page, readers_folder, capsys):
    if page == "--help":
        assert run(["battle", "--rounds", "1", "--rating", "600", "--save", "battle.json"]) == 0
    for line in command_lines(page):
        words = shlex.split(line.partition(">")[0].replace("MISSION", "stronghold"), comments=True)[1:] or ["serve"]
        if words[0] in ("serve", "site") or not {"--scheduler", *TOO_LONG}.isdisjoint(words):
            words.append("--help")  # an unknown option is still refused
        shorter = SHORTENED.get(words[0], "").split()
        assert run([*words, *shorter]) == 0, (line, capsys.readouterr().err)


def programs():
    """A whole program begins with its imports. Any other block is a part of a larger file."""
    found = [(page, text) for page in PAGES if page not in ELSEWHERE for text in blocks(page, "python")]
    marks = {"lab.md": [pytest.mark.slow], "api.md": [pytest.mark.slow]}  # they play many battles, or a whole one
    whole = [(page, text) for page, text in found if text.startswith(("from ", "import "))]
    return [pytest.param(text, id=page, marks=marks.get(page, ())) for page, text in whole]


@pytest.mark.parametrize("program", programs())
def test_a_pages_python_runs(program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    if "localhost:8000" in program:
        monkeypatch.setenv("NO_PROXY", "*")
        with running(tmp_path / "data") as server:
            exec(program.replace("http://localhost:8000", server.origin), names)
        assert names["view"]["over"]
    else:
        exec(program, names)


def anchors(text):
    titles = re.findall(r"^#+ (.*)", re.sub(r"(?s)```.*?```", "", text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_links_lead_somewhere(page):
    here = PATHS[page]
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', PAGES[page]):
        name, _, anchor = link.partition("#")
        target = here.parent / name if name else here
        assert target.exists(), link
        assert not anchor or anchor in anchors(target.read_text(encoding="utf-8")), link


def test_the_readme_lists_every_page():
    links = [f"({path.relative_to(ROOT).as_posix()})" for path in PATHS.values()]
    assert [link for link in links if link not in PAGES["README.md"]] == ["(README.md)"]
