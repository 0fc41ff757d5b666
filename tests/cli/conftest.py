from types import SimpleNamespace

import pytest

from moderati.cli.main import run


@pytest.fixture
def moderati(capsys, monkeypatch, tmp_path):
    """Runs a command line in an empty folder, on an 80-column terminal with no colour."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def command(line, *more):
        status = run([*line.split(), *more])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return command


@pytest.fixture
def refusal(moderati):
    """The one message that a bad command line gets."""

    def command(line, *more):
        result = moderati(line, *more)
        assert (result.status, result.out) == (2, "")
        assert result.err.startswith("Error: ")
        assert result.err.count("\n") == 1
        return result.err

    return command
