"""What can be shown of Windows and macOS from any system. `run.py lint` also type-checks for each."""

import ast
import errno
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import moderati
from moderati.cli import cards, consoles, main, output
from moderati.inputs.files import FileError

SOURCE = Path(moderati.__file__).parent
UNIX_ONLY = {"fcntl", "grp", "pty", "pwd", "readline", "resource", "syslog", "termios", "tty"}
LIST = 'Legio Æther\nReaver "Zoë–鉄": gatling, laser, apoc\nWarhound: plasma, vulcan'
LINES = f"""
draw --seed 1 --blue list.txt --pdf a.pdf --svg a.svg
battle --seed 1 --rounds 1 --blue list.txt --green list.txt --save a.json --report a.html
replay a.json
roster list.txt
odds -a reaver -t warhound -r 14
house-rules --out a.toml
house-rules a.toml
balance --seed 1 --games 2 --workers 2 --rounds 1 --blue list.txt --green list.txt --out a.csv
simulate --games 2 --workers 1 --rounds 1 --blue list.txt --green list.txt --out a.csv
score position.json
cards
{chr(10).join(f"help {name}" for name in main.COMMANDS)}
"""
EVERY_COMMAND = """
import sys
from pathlib import Path

from moderati.cli.main import main

if __name__ == "__main__":
    for line in sys.argv[1].strip().splitlines():
        try:
            main(line.split())
        except SystemExit as end:
            assert not end.code, line

    from starlette.testclient import TestClient
    from moderati.web.app import create_app

    app = create_app(Path("data"))
    client = TestClient(app)
    assert client.post("/api/games", json={"mode": "table", "players": {"blue": "Zo\\xeb"}}).status_code == 201
    assert all(client.get(page).status_code == 200 for page in ("/", "/rules", "/odds", "/forces", "/palette.css"))
    app.state.site.manager.close()
"""


@pytest.mark.parametrize("console", ["cp437", pytest.param("cp1252", marks=pytest.mark.slow)])
def test_every_command_works_on_an_old_console_with_spawned_workers_and_names_each_encoding(console, tmp_path):
    (tmp_path / "list.txt").write_text(LIST, encoding="utf-16", newline="\r\n")
    (tmp_path / "position.json").write_bytes(
        (Path(__file__).parent / "positions/cases/precipice--blue.json").read_bytes()
    )
    (tmp_path / "every.py").write_text(EVERY_COMMAND, encoding="ascii")
    legacy = {"PYTHONIOENCODING": console, "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LC_ALL": "C"}
    result = subprocess.run(
        [sys.executable, "-X", "warn_default_encoding", "every.py", LINES],
        cwd=tmp_path,
        env=os.environ | legacy,
        capture_output=True,
        check=False,
    )
    errors = result.stderr.decode(console)
    assert result.returncode == 0, errors
    assert not [line for line in errors.splitlines() if "EncodingWarning" in line and str(SOURCE) in line]
    assert re.search(r"Zoë[-–]\?", result.stdout.decode(console))
    assert all("Zoë–鉄" in (tmp_path / name).read_text(encoding="utf-8") for name in ("a.html", "a.csv"))


def test_the_source_uses_nothing_that_only_unix_has():
    for path in SOURCE.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(text)) if any(name in text for name in UNIX_ONLY) else ():
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
                assert UNIX_ONLY.isdisjoint(names), path
        assert not re.search(r"%-[dmHI]|[\"']/(tmp|dev|proc)/|os\.fork|SIG(KILL|ALRM|HUP)", text), path


def test_windows_and_macos_can_hold_every_file():
    paths = [path.relative_to(SOURCE).as_posix() for path in SOURCE.rglob("*") if "__pycache__" not in path.parts]
    forbidden = r'(^|/)(con|prn|aux|nul|com\d|lpt\d)(\.|/|$)|[<>:"|?*\\]|[. ]$'
    assert not [path for path in paths if re.search(forbidden, path, re.IGNORECASE)]
    assert len({path.lower() for path in paths}) == len(paths)


def test_wildcards_and_the_home_folder_are_filled_in_for_a_shell_that_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("[1] a.json", "[1] b.json", "c.json"):
        Path(name).touch()
    assert consoles.expanded(["score", "[1] *.json", "*.ros", "~"]) == [
        *("score", "[1] a.json", "[1] b.json", "*.ros"),
        str(Path.home()),
    ]


def test_a_file_that_another_program_has_locked_is_kept_and_the_cure_is_named(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    (path := tmp_path / "sheet.pdf").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(FileError, match="close it there"):
        output.write_file(str(path), b"new")
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


def test_the_error_that_windows_gives_for_a_closed_pipe_is_quiet(monkeypatch, capfd):
    def closed(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(cards, "print_json", closed)
    windows = SimpleNamespace(name="nt", devnull="nul", O_WRONLY=1, open=lambda *_: 0, dup2=lambda *_: None)
    monkeypatch.setattr(main, "os", windows)
    assert (main.run(["cards", "--json"]), capfd.readouterr().err) == (1, "")
