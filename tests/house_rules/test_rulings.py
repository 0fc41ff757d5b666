import re
import runpy
from pathlib import Path

from moderati.rules.default_tables import default_tables
from moderati.scenarios.house_rules import parse_house_rules
from moderati.scenarios.rulings import all_rulings, core_rulings

ROOT = Path(__file__).parents[2]


def test_the_rulings_page_is_up_to_date():
    page = runpy.run_path(str(ROOT / "scripts" / "rulings_page.py"))["page"]()
    assert (ROOT / "docs" / "players" / "rulings.md").read_text(encoding="utf-8") == page, (
        "Run scripts/rulings_page.py."
    )
    assert all(ruling.text in page for ruling in all_rulings())


def test_each_switch_belongs_to_one_ruling():
    assert sorted(ruling.switch for ruling in core_rulings() if ruling.switch) == sorted(default_tables().switches)


def test_rulings_have_ids_of_their_own():
    assert len({ruling.id for ruling in all_rulings()}) == len(all_rulings())


def test_the_manuals_examples_load_and_change_something():
    examples = re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs" / "players" / "house-rules.md").read_text(encoding="utf-8"), re.S
    )
    assert examples
    assert all(parse_house_rules(example).changes for example in examples)
