from itertools import count
from random import Random

import pytest

from moderati.armoury.presets import preset
from moderati.lab import fair
from moderati.lab.balance import Balance
from moderati.lab.estimates import Record
from moderati.lab.fair import Trial, find_fair
from moderati.lab.job import Job
from moderati.lab.results import Result, SideResult
from moderati.lab.running import run
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from moderati.ui.balance_report import balance_report
from tests.support.lab import Oracle, force, quick_job


def gap_of(lineup):
    return lineup.forces["green"][0].points - lineup.forces["blue"][0].points


def test_it_finds_a_planted_even_gap():
    luck = Random(1)
    crew = Oracle(lambda lineup, _: "green" if gap_of(lineup) + luck.gauss(0, 300) > 400 else "blue")
    balance = run(Balance(Job(mission="stronghold", spread=1000)), 150, crew)
    found = balance.fair_gap
    assert 0 < found.low <= 400 <= found.high < 800
    assert (balance.record.played, balance.verdict) == (60, "Green is favoured.")
    assert f"Even at +{found.gap}" in balance_report(balance)


def test_a_mission_that_no_gap_evens_is_given_none():
    balance = run(Balance(Job(mission="precipice", spread=500)), 30, Oracle(lambda *_: "blue"))
    assert (balance.fair_gap.gap, balance.fair_gap.favoured) == (None, "blue")
    assert "no even gap was found from −500 to +500" in balance_report(balance)


def test_named_lists_play_the_printed_gap_but_stay_off_the_curve():
    job = Job(mission="precipice", spread=500, green=preset("household"))
    assert job.lineup(0).forces["green"] == (preset("household"),)
    assert job.lineup(1).forces["green"][0].kind == "household"
    balance = run(Balance(job), 10, Oracle(lambda *_: "blue"))
    assert (balance.record.played, sum(each.played for each in balance.by_gap.values())) == (4, 6)


def test_it_finds_a_planted_lopsided_card_and_leaves_out_a_locked_one():
    luck = Random(1)
    crew = Oracle(lambda lineup, _: "green" if lineup.briefing.primary == "conquest" or luck.random() < 0.4 else "blue")
    balance = run(Balance(quick_job(map="spearhead")), 200, crew)
    worst = balance.cards[-1]
    assert (worst.card.id, worst.clear, worst.record.won) == ("conquest", True, 0)
    assert worst.effect.value == pytest.approx(-0.6, abs=0.1)
    assert "map" not in {each.card.kind for each in balance.cards}


def test_a_secondary_is_credited_to_whoever_kept_it_and_names_stay_text():
    balance = Balance(quick_job(blue=force("<script>", "reaver", unit_name="<img src=x>")))
    for vp, winner in ((10, "green"), (0, "green"), (0, "blue"), (6, None)):
        kept = SideResult(secondary="honour-duel", secondary_vp=vp)
        balance.add(Result(game=0, seed=0, code=to_code(draw(1)), swapped=False, winner=winner, green=kept))
    (duel,) = balance.secondaries
    assert (duel.scored.value, duel.vp.mean, duel.record) == (0.5, 4, Record(2, 1, 1))
    page = balance_report(balance)
    assert "measures how bots play, on maps reconstructed" in page
    assert "&lt;img src=x&gt;" in page
    assert "<script" not in page


def test_a_fair_draw_passes_over_lopsided_ones_and_keeps_its_locks():
    crew = Oracle(lambda lineup, game: "green" if lineup.briefing.primary == "chokepoint" and game % 2 else "blue")
    search = find_fair(quick_job(map="spearhead"), crew, 1000)
    best = search.best
    assert (best.fair, best.briefing.primary, best.briefing.map) == (True, "chokepoint", "spearhead")
    assert search.draws > 1
    assert "Within 45–55%. Blue's share of 40 bot battles on a reconstructed map was 50% (35–65%)" in search.in_words()


def test_when_time_is_up_the_nearest_draw_is_dealt(monkeypatch):
    monkeypatch.setattr(fair, "monotonic", count().__next__)  # a second for each draw
    job = quick_job()
    second = job.lineup(0).briefing
    crew = Oracle(lambda lineup, game: "green" if lineup.briefing.cards == second.cards and game % 3 == 0 else "blue")
    search = find_fair(job, crew, 3)
    assert (search.best.briefing, search.best.fair, search.draws) == (second, False, 3)
    assert "nearest" in search.in_words()


def test_two_even_battles_do_not_beat_thirty_nearly_even():
    assert Trial(draw(1), Record(17, 13)).distance < Trial(draw(1), Record(1, 1)).distance
