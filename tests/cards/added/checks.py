"""Run by test_adding_a_card.py, against a copy of the package that has two extra cards."""

from dataclasses import replace
from html import unescape
from pathlib import Path

from moderati.cli.main import run
from moderati.scenarios.briefing import SECONDARIES
from moderati.scenarios.code import from_code, to_code
from moderati.scenarios.draw import draw
from tests.draw.test_code import PRINTED
from tests.support.serving import ApiGame, in_process


def test_they_are_drawn_and_come_back_from_their_codes():
    draws = [draw(seed) for seed in range(100)]
    assert any(each.battlefield == "ash-fall" for each in draws)
    assert any("stand-fast" in each.hand("blue") for each in draws)
    draws += [draw(1, bans=["ash-fall", "mist", "stand-fast"], secret=secret) for secret in (False, True)]
    draws += [draw(1, mission="precipice", battlefield="ash-fall", options=["stray-shots"], rounds=3)]
    assert [from_code(to_code(each)) for each in draws] == draws


def test_codes_keep_their_meaning():
    assert {code: from_code(code) for code in PRINTED} == PRINTED
    assert from_code("12FT-3RR7-0D08-1V47") == replace(PRINTED["FCQ3-1EKC"], battlefield="ash-fall")


def test_the_pages_commands_show_the_card(capsys):
    for line in Path("commands.txt").read_text(encoding="utf-8").splitlines():
        assert run(line.split()[1:]) == 0
        assert "Ash Fall" in capsys.readouterr().out


def test_a_secondary_is_kept_and_scored(capsys):
    bans = [f"--ban={card}" for card in SECONDARIES[3:]]
    for seed in range(4):
        assert run(["battle", f"--seed={seed}", "--rounds=1", "--rating=600", *bans]) == 0
    assert "4  Stand Fast: it stood." in capsys.readouterr().out


def test_a_table_shows_the_card(tmp_path):
    with in_process(tmp_path) as client:
        game = ApiGame.create(client, battlefield="ash-fall", seed=1)
        assert 'Shots at more than 20" are at -2 to hit.' in unescape(game.page("blue", "?tab=cards"))
        game.play(until=lambda view: view["phase"] == "combat")
        assert '-2 to hit at more than 20".' in unescape(game.page("blue"))
