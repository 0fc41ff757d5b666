"""The compiled build must play the same battles, and read and write the same saves, as the default one."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from compiling.staging import stage
from moderati.engine.questions import Sighting

ROOT = Path(__file__).parents[1]

PLAY = """
import json, pickle
from moderati.engine.codec import decode, encode
from moderati.engine.state import State
from moderati.lab.job import Job

for seed, mission in enumerate([None, "beast-nest", *[None] * {more}]):
    job = Job(seed=seed, mission=mission, rounds=2 + {more} // 4, green_bot="random")
    battle = job.lineup(0).battle().run()
    state = battle.state
    assert decode(json.loads(json.dumps(encode(state))), State) == state == pickle.loads(pickle.dumps(state))
    print(job.fingerprint, *[(event.text, event.rules) for event in battle.events()], sep="\\n")
"""


def played(package, more=0):
    environment = os.environ | {"PYTHONPATH": str(package), "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", PLAY.format(more=more)]
    return subprocess.run(command, env=environment, cwd=package, check=True, stdout=subprocess.PIPE).stdout


def test_the_rewritten_source_plays_the_same_battles(tmp_path):
    stage(tmp_path)
    assert "def __eq__" in (tmp_path / "moderati/engine/state.py").read_text(encoding="utf-8")
    assert played(tmp_path) == played(ROOT / "src")


@pytest.mark.slow
def test_the_compiled_wheel_plays_the_same_battles(tmp_path):
    environment = os.environ | {"HATCH_BUILD_HOOKS_ENABLE": "true", "MYPYC_OPT_LEVEL": "0"}
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, ROOT], env=environment, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert any(name.endswith((".so", ".pyd")) for name in wheel.namelist())
        wheel.extractall(tmp_path / "installed")
    assert played(tmp_path / "installed", more=12) == played(ROOT / "src", more=12)


def test_an_answer_given_in_one_build_fits_its_ask_in_the_other():
    def ask(*ranges):
        return Sighting(topic="sighting", prompt="", models=("b1",), target="g1", ranges=ranges)

    assert ask(2, 8.25).fits(ask(2.0, 8.25).fingerprint())
    assert not ask(2.05).fits(ask(25).fingerprint())
