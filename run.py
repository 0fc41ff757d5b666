#!/usr/bin/env python3
"""Runs Moderati from a checkout, setting up what it needs in .venv the first time.

python run.py [COMMAND...]   the moderati command, such as: battle --seed 1
python run.py test [ARGS]    the tests; ARGS go to pytest, and "-m slow" picks the long ones
python run.py lint           ruff, mypy and import-linter
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
WORKERS = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
LINTERS = (
    ["-m", "ruff", "check", "."],
    ["-m", "ruff", "format", "--check", "."],
    *(["-m", "mypy", f"--platform={each}", f"--cache-dir=.mypy_cache/{each}"] for each in ("linux", "win32", "darwin")),
    ["-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"],
)


def set_up(extras: str) -> None:
    """Install the project and these extras, unless that was done for this very pyproject.toml in this folder."""
    stamp = VENV / f"installed-{extras or 'base'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return
    print("Setting up in .venv; this happens once.", file=sys.stderr)
    if not PYTHON.exists() or python(["-c", "import pip"], stderr=subprocess.DEVNULL):
        try:
            venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Could not make {VENV}: {error}\nOn Debian and Ubuntu, install python3-venv first.")
    project = f".[{extras}]" if extras else "."
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", project]
    if python(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed; pip's message is above.")
    python(["-m", "compileall", "-q", str(ROOT / "src")])  # as an ordinary install would, for a quick start
    stamp.write_text(wanted, encoding="ascii")


def python(arguments: "list[str]", **options: object) -> int:
    with subprocess.Popen([str(PYTHON), *arguments], **options) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # the child got it too, and is left to stop in its own way
                continue


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must get this message
        sys.exit(f"Moderati needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up("test")
        return python(["-m", "pytest", *WORKERS, *arguments[1:]], cwd=ROOT)
    if arguments == ["lint"]:
        set_up("test,lint")
        return max([python(linter, cwd=ROOT) for linter in LINTERS])
    set_up("")
    return python(["-m", "moderati", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
