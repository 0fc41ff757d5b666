import json
import os
from pathlib import Path

import pytest

from moderati.cli.main import run
from moderati.engine.step import Step

RANDOM = "--blue-bot random --green-bot random"
SHORT = f"battle --seed 3 --rounds 2 --battlefield mist {RANDOM}"
GOLDEN = Path(__file__).with_name("golden_battle.txt")


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    path = tmp_path_factory.mktemp("saves") / "battle.json"
    assert run([*SHORT.split(), "--json", "--save", str(path)]) == 0
    return path


def test_the_golden_battle(moderati):
    """A change to a rule shows here as a change to the story. To accept it, run this with UPDATE_GOLDEN=1."""
    told = moderati(f"battle --seed 1 {RANDOM}").out.replace("─", "-")
    if os.environ.get("UPDATE_GOLDEN"):
        GOLDEN.write_text(told, encoding="utf-8", newline="\n")
    assert told.splitlines() == GOLDEN.read_text(encoding="utf-8").splitlines()


def test_json_has_the_result_and_every_event(moderati):
    result = json.loads(moderati(f"{SHORT} --json").out)
    totals = {side: sum(columns.values()) for side, columns in result["vp"].items()}
    assert result["winner"] == (None if totals["blue"] == totals["green"] else max(totals, key=totals.get))
    assert result["rounds"] == 2
    assert all({"round", "phase", "text", "rules"} <= set(event) for event in result["events"])
    assert any("mist" in event["rules"] for event in result["events"])
    assert result["code"] == json.loads(moderati("draw --seed 3 --rounds 2 --battlefield mist --json").out)["code"]


def test_every_award_is_explained(moderati, save):
    told = " ".join(moderati("replay", str(save)).out.split())
    awards = json.loads(moderati("replay --json", str(save)).out)["awards"]
    assert len(awards) >= 4
    assert all(award["reason"].partition(", ")[2] in told for award in awards)


@pytest.mark.parametrize("flag", ["", "--json", "--verbose"])
def test_a_replay_is_the_battle_and_runs_no_rule(moderati, monkeypatch, save, flag):
    played = moderati(f"{SHORT} {flag} --report played.html")
    monkeypatch.delattr(Step, "run")
    assert moderati(f"replay {flag} --report replayed.html", str(save)) == played
    assert Path("played.html").read_bytes() == Path("replayed.html").read_bytes()


def test_verbose_shows_the_dice_and_the_default_does_not(moderati, save):
    short, full = (moderati(f"replay {flag}", str(save)).out for flag in ("", "--verbose"))
    assert "Dice:" in full
    assert "Dice:" not in short
    assert max(map(len, (short + full).splitlines())) <= 80


def test_the_report_has_a_map_for_each_round_and_fetches_nothing(moderati, save):
    moderati("replay --report report.html", str(save))
    page = Path("report.html").read_text(encoding="utf-8")
    assert page.count('class="battle-map"') == 3
    assert not any(fetch in page for fetch in ("<script", "src=", 'href="http', "url(", "@import"))


def test_names_stay_text_and_warnings_are_shown(moderati):
    name = "[bold]<i>Молот</i> :fire:"
    lines = [f'name = "{name}"', "[[units]]", 'chassis = "warhound"', f'name = "{name}"', 'reminders = ["Lucky bolt"]']
    Path("list.toml").write_text("\n".join(lines), encoding="utf-8")
    told = moderati(f"battle --seed 1 --rounds 1 --blue list.toml {RANDOM} --report report.html").out
    assert f"Blue: {name}" in told
    assert "Warning: " in told
    assert "Not enforced: Lucky bolt (B1)" in told
    page = Path("report.html").read_text(encoding="utf-8")
    assert "&lt;i&gt;Молот" in page
    assert "<i>" not in page


def test_a_mission_tells_how_it_was_decided(moderati):
    told = moderati(f"battle --seed 1 --rounds 1 --mission convoy-assault {RANDOM}").out
    assert told.endswith("Green wins: the convoy has not escaped.\n")


def test_a_report_never_replaces_its_save(refusal, save):
    assert "named twice" in refusal("replay", str(save), "--report", str(save))


def test_a_save_from_the_web_app_is_replayed(moderati, save):
    data = json.loads(save.read_text())
    del data["origin"]
    Path("game.json").write_text(json.dumps(data | {"game": {"mode": "screen", "title": "Club night"}}))
    ours, theirs = (json.loads(moderati("replay --json", name).out) for name in (str(save), "game.json"))
    assert theirs["events"] == ours["events"]


def changed(change):
    def apply(text):
        data = json.loads(text)
        change(data)
        return json.dumps(data)

    return apply


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda text: text[: len(text) // 2], "damaged or cut short"),
        (lambda text: "", "not a saved battle"),
        (lambda text: "[1, 2]", "not a saved Moderati battle"),
        (changed(lambda data: data.update(version=99)), "a newer Moderati"),
        (changed(lambda data: data.pop("state")), "damaged"),
        (changed(lambda data: data["state"]["units"]["b1"].update(heat=99)), "heat is 99"),
        (changed(lambda data: data["origin"].update(seed="one")), "damaged"),
        (changed(lambda data: data["state"]["table"].update(width=1e12)), "damaged"),
    ],
)
def test_a_damaged_save_gets_one_message(refusal, save, damage, says):
    Path("bad.json").write_text(damage(save.read_text()))
    message = refusal("replay bad.json --report report.html")
    assert "bad.json" in message
    assert says in message
