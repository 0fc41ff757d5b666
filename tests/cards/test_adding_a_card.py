import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import moderati
from moderati.errors import ModeratiError
from moderati.scenarios.code import from_code

ROOT = Path(__file__).parents[2]
SECONDARY = """
from moderati.scenarios.cards.base import Secondary

class StandFast(Secondary):
    id, name, summary, scoring = "stand-fast", "Stand Fast", "Stand.", ("4 VP: always",)

    def earned(self, step):
        return 4, "it stood"
"""


def test_the_page_adds_a_card_with_one_class_and_one_test(tmp_path):
    page = (ROOT / "docs" / "programmers" / "adding-a-card.md").read_text(encoding="utf-8")
    card, test, commands = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    extra = shutil.copytree(Path(moderati.__file__).parent, tmp_path / "moderati") / "scenarios" / "cards" / "extra"
    for path, text in {
        extra / "ash_fall.py": card,
        extra / "stand_fast.py": SECONDARY,
        tmp_path / "test_ash_fall.py": test,
        tmp_path / "test_checks.py": (Path(__file__).parent / "added" / "checks.py").read_text(encoding="utf-8"),
        tmp_path / "commands.txt": commands,
    }.items():
        path.write_text(text, encoding="utf-8")
    bare = {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT))), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    line = [sys.executable, "-m", "pytest", "-q", "test_ash_fall.py", "test_checks.py"]
    result = subprocess.run(line, cwd=tmp_path, env=os.environ | bare, capture_output=True, check=False)
    assert b"7 passed" in result.stdout, result.stdout.decode(errors="replace")


def test_a_code_with_a_card_that_we_lack_says_so():
    with pytest.raises(ModeratiError, match="an extra card that this copy of Moderati lacks"):
        from_code("NDKP-AF41-0D00-147R")
