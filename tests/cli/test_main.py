import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from moderati import __version__
from moderati.cli import cards, output
from moderati.cli.main import COMMANDS
from moderati.inputs.files import FileError
from moderati.scenarios import reference


def python(*arguments, **environment):
    return subprocess.run([sys.executable, *arguments], capture_output=True, env=os.environ | environment, check=False)


def test_version(moderati):
    assert moderati("--version").out == f"moderati {__version__}\n"


def test_help_lists_the_commands(moderati):
    result = moderati("--help")
    assert result.status == 0
    assert all(f"\n  {name} " in result.out for name in COMMANDS)
    assert not [line for line in result.out.splitlines() if line.startswith("  ") and line.endswith("...")]
    assert moderati("help").out == result.out


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_help_is_in_plain_words_with_an_example(moderati, name):
    printed = moderati(f"help {name}").out
    assert printed == moderati(f"{name} --help").out
    assert f"Examples:\n  moderati {name} " in printed
    assert not re.search(r"<str>|<int>|<=|[{}]|None", printed)
    assert max(map(len, printed.splitlines())) <= 80


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("batle", "Did you mean 'battle'?"),
        ("draw --sed 1", "--seed"),
        ("draw --seed one", "--seed"),
        ("draw --rounds 0", "--rounds"),
        ("replay", "FILE"),
        ("draw stronghold", "'stronghold' was not expected"),
        ("roster mylist", "Choose from: axiom, "),
        ("odds -a reaver -t knights -r 14", "--target: unknown chassis 'knights'. Choose from: acastus, "),
        ("odds -a reaver -t reaver -r 14 --shields-lost 9", "--shields-lost: give a whole number"),
        ("odds -a reaver -t reaver -r 14 -w gatling", "--weapon: unknown Reaver Titan weapon"),
        ("odds --titan reaver --critical legs=9", "--critical: give a whole number"),
        ("cards mists", "Did you mean 'mist'?"),
        ("cards --kind planet", "Did you mean 'planetary'?"),
        ("draw --map spearhed", "Did you mean 'spearhead'?"),
        ("draw --mission strongold", "Did you mean 'stronghold'?"),
        ("draw --code ABCD", "mission code 'ABCD'"),
        ("draw --primary conquest --ban conquest", "both chosen and banned"),
        ("draw --option confined-tunnels", "only for the mission tunnel-war"),
        ("draw --pdf sheet.pdf --paper leter", "Did you mean 'letter'?"),
        ("draw --pdf nowhere/sheet.pdf", "there is no folder nowhere"),
        ("draw --pdf . ", "this is a folder"),
        ("draw --pdf sheet --svg sheet", "named twice"),
        ("draw --house-rules missing.toml", "missing.toml: no such file"),
        ("battle --blue axoim", "axiom"),
        ("battle --green-bot standrad", "Did you mean 'standard'?"),
        ("battle --save nowhere/battle.json", "there is no folder nowhere"),
        ("replay missing.json", "missing.json: no such file"),
    ],
)
def test_bad_input_gets_one_message(refusal, line, says):
    assert says in refusal(line)


def test_on_a_terminal_a_message_breaks_between_words(moderati, monkeypatch):
    whole = moderati("roster").err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    wrapped = moderati("roster").err
    assert wrapped.split() == whole.split()
    assert max(map(len, wrapped.splitlines())) <= 80 < len(whole)


@pytest.mark.parametrize("line", ["draw --paper letter", "roster axiom --kind household"])
def test_an_option_that_does_nothing_says_so(moderati, line):
    result = moderati(line)
    assert (result.status, "nothing without" in result.err) == (0, True)


def test_a_file_is_no_data_folder(refusal):
    Path("notes").touch()
    assert "this is a file" in refusal("serve --data notes --no-browser --port 0")


def test_a_message_cannot_steer_the_terminal(refusal):
    assert "\x1b" not in refusal("replay", "\x1b[2Jbattle.json")


@pytest.mark.parametrize(
    ("trouble", "status", "says"),
    [
        (KeyboardInterrupt(), 130, ""),
        (PermissionError(13, "Permission denied", "x"), 2, "Error: x: Permission denied.\n"),
    ],
)
def test_interruptions_and_system_errors_show_no_traceback(moderati, monkeypatch, trouble, status, says):
    def fail(_):
        raise trouble

    monkeypatch.setattr(cards, "print_json", fail)
    result = moderati("cards --json")
    assert (result.status, result.err) == (status, says)


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "moderati", "cards", "mist", "--json"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert result.stderr == b""


def test_an_ascii_console_gets_the_nearest_letters():
    result = python("-m", "moderati", "replay", "Zoë–鉄.json", PYTHONIOENCODING="ascii", PYTHONUTF8="1")
    assert result.stderr.strip() == b"Error: Zoe-?.json: no such file."


def test_a_battle_imports_nothing_heavy():
    script = (
        "import sys, moderati.cli.main, moderati.cli.battle, moderati.cli.draw;"
        "print(sorted({'fastapi', 'reportlab', 'jinja2', 'cattrs'} & set(sys.modules)))"
    )
    assert python("-c", script).stdout.strip() == b"[]"


def test_cards_lists_every_id_and_shows_rulings(moderati):
    listed = json.loads(moderati("cards --json").out)
    assert {"id": "mist", "kind": "battlefield", "name": "Mist"} in listed
    assert [each["id"] for each in listed] == [entry.id for entry in reference.entries()]
    plain = moderati("cards").out
    assert all(f"\n{each['id']} " in plain for each in listed)
    assert reference.entry("mist").rulings[0] in " ".join(moderati("cards mist").out.split())


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "battle.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(FileError, match="No space left"):
        output.write_file(str(path), "new")
    assert [(file, file.read_text()) for file in Path(tmp_path).iterdir()] == [(path, "old")]
