import csv
import json
import shlex
from pathlib import Path

import pytest

from moderati.lab import extras
from tests.support.lab import QUICK


def test_simulate_prints_its_fixed_keys(moderati):
    result = moderati(f"simulate {QUICK} --games 3 --seed 1 --workers 1 --json")
    found = json.loads(result.out)
    assert (found["games"], found["errors"], result.err) == (3, 0, "")
    assert (list(found["wins"]), sum(found["wins"].values())) == (["blue", "green", "draw"], 3)
    assert found["decisions"] > 100


def test_a_run_with_no_seed_resumes_with_the_one_that_it_chose(moderati):
    first = json.loads(moderati(f"simulate {QUICK} --games 1 --out a.csv --json").out)
    told = " ".join(moderati(f"simulate {QUICK} --games 2 --workers 1 --out a.csv").out.split())
    assert f"2 battles from seed {first['seed']}." in told
    assert "Survives Damage Kills" in told
    assert "measures how bots play" in told


@pytest.mark.parametrize("forces", ["--rating 600", "--green household-1000 --blue-bot standard"])
def test_each_rows_command_tells_that_battle(moderati, forces):
    moderati(
        f"simulate --blue-bot random --green-bot random {forces} --rounds 1 --games 2 --workers 1 --out a.csv --seed 5"
    )
    rows = list(csv.DictReader(Path("a.csv").read_text(encoding="utf-8").splitlines()))
    assert [row["swapped"] for row in rows] == ["0", "1"]
    for row in rows:
        moderati("", *shlex.split(row["command"])[1:], "--save", "battle.json")
        saved = json.loads(Path("battle.json").read_text(encoding="utf-8"))
        told = json.loads(moderati("replay battle.json --json").out)
        assert (told["winner"] or "draw") == row["winning_colour"]
        choices = [answer for entry in saved["log"] for answer in entry["answers"] if answer["by"] == "bot"]
        assert len(choices) == int(row["decisions"])


def test_balance_writes_one_report(moderati):
    told = moderati(f"balance {QUICK} --mission stronghold --games 5 --seed 1 --workers 1").out
    assert "The fair gap" in told
    assert [path.name for path in Path().iterdir()] == ["balance.html"]
    assert "<svg" in Path("balance.html").read_text(encoding="utf-8")


def test_draw_fair_prints_the_interval_and_keeps_the_locks(moderati, monkeypatch):
    from moderati.cli import fair
    from tests.support.lab import Oracle

    even_in_mist = Oracle(
        lambda lineup, game: "green" if lineup.briefing.battlefield == "mist" and game % 2 else "blue"
    )
    monkeypatch.setattr(fair, "local_executor", lambda: even_in_mist)
    line = "draw --fair --blue axiom --green venator --map spearhead --ban geysers --seed 1"
    found = json.loads(moderati(f"{line} --json").out)
    assert (found["battlefield"], found["map"], found["bans"]) == ("mist", "spearhead", ["geysers"])
    assert (found["fairness"]["found"], found["fairness"]["games"]) == (True, 40)
    assert "50% (35–65%)" in " ".join(moderati(f"draw --fair --code {found['code']}").out.split())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate --mission stronghld", "Did you mean 'stronghold'?"),
        ("simulate --blue-bot veteren", "Did you mean 'veteran'?"),
        ("simulate --games 0", "--games"),
        ("simulate --out a.xlsx", ".csv or .parquet"),
        ("simulate --out nowhere/a.csv", "no folder"),
        ("simulate --blue axiom --blue venator", "given 2 times"),
        ("balance --report a.csv --out a.csv", "named twice"),
    ],
)
def test_bad_input_is_refused_before_any_battle(refusal, line, cause):
    assert cause in refusal(line)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(("flag", "extra"), [("--out a.parquet", "parquet"), ("--scheduler somewhere", "cluster")])
def test_a_missing_extra_is_named(refusal, monkeypatch, flag, extra):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    assert f'pip install "moderati[{extra}]"' in refusal(f"simulate {flag}")
