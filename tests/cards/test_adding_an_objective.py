import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import moderati

ROOT = Path(__file__).parents[2]


def test_the_page_adds_a_primary_that_both_bots_play_for(tmp_path):
    page = (ROOT / "docs" / "programmers" / "adding-an-objective.md").read_text(encoding="utf-8")
    card, test, commands = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    extra = shutil.copytree(Path(moderati.__file__).parent, tmp_path / "moderati") / "scenarios" / "cards" / "extra"
    (extra / "signal_masts.py").write_text(card, encoding="utf-8")
    (tmp_path / "test_signal_masts.py").write_text(test, encoding="utf-8")
    (tmp_path / "commands.txt").write_text(commands, encoding="utf-8")
    shutil.copy(Path(__file__).parent / "added" / "objective_checks.py", tmp_path / "test_checks.py")
    bare = {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT))), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    line = [sys.executable, "-m", "pytest", "-q", "test_signal_masts.py", "test_checks.py"]
    result = subprocess.run(line, cwd=tmp_path, env=os.environ | bare, capture_output=True, check=False)
    assert b"6 passed" in result.stdout, result.stdout.decode(errors="replace")
