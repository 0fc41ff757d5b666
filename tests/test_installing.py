"""What pip builds, and the oldest versions that it may install."""

import os
import re
import subprocess
import sys
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# Between them, these use every dependency.
TESTS = (
    "tests/web/test_serving.py",
    "tests/web/test_guards.py",
    "tests/web/test_pages.py",
    "tests/test_files.py",
    "tests/odds/test_command.py",
    "tests/cli/test_main.py",
    "tests/render",
)


def test_the_wheel_is_plain_and_whole_even_with_build_hooks_enabled(tmp_path):
    """The first release compiled itself when this variable was set, so scripts may still set it."""
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation", "-w", tmp_path, ROOT]
    subprocess.run(build, env=os.environ | {"HATCH_BUILD_HOOKS_ENABLE": "true"}, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*-py3-none-any.whl"))) as wheel:
        packed = {ROOT / "src" / name for name in wheel.namelist()}
    assert {path for path in (ROOT / "src/moderati").rglob("*.*") if path.suffix != ".pyc"} <= packed


@pytest.mark.slow
def test_the_lowest_allowed_versions_work(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lowest = [re.sub(r">=([^,]+).*", r"==\1", each) for each in project["dependencies"]]
    assert all("==" in each for each in lowest)
    tools = [each for each in project["optional-dependencies"]["test"] if re.match("pytest>|httpx|hypothesis", each)]
    builder = venv.EnvBuilder(with_pip=True)
    builder.create(tmp_path)
    python = builder.ensure_directories(tmp_path).env_exe
    subprocess.run([python, "-m", "pip", "install", "--quiet", *lowest, *tools, ROOT], check=True)
    subprocess.run([python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *TESTS], cwd=ROOT, check=True)
