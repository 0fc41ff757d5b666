from math import exp
from random import Random

import pytest

from moderati.lab.estimates import Record, Spread, difference, fit_curve, proportion


def test_intervals_match_newcombes_worked_examples():
    assert proportion(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert proportion(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)
    assert difference(proportion(56, 70), proportion(48, 80)) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_a_draw_counts_half():
    record = Record()
    for winner in ("blue", None, None, "green", "blue"):
        record.add(winner)
    assert (record, record.share.value) == (Record(2, 1, 2), 0.6)


def test_a_spread():
    spread = Spread()
    for value in (2, 4, 4, 4, 5, 5, 7, 9):
        spread.add(value)
    assert spread.as_json() == {"mean": 5, "deviation": 2.138, "p10": 2, "median": 4, "p90": 9}


def test_with_two_gaps_firths_fit_adds_half_a_battle_to_each_count():
    curve = fit_curve({0: Record(9, 0), 1000: Record(2, 7)})
    assert (curve.at(0).value, curve.at(1000).value) == pytest.approx((0.95, 0.25), abs=1e-5)


def test_one_gap_is_no_curve():
    assert fit_curve({0: Record(5, 5), 100: Record()}) is None


def test_the_curves_interval_holds_the_true_even_gap_about_nineteen_times_in_twenty():
    luck, held = Random(1), 0
    for _ in range(200):
        records = {gap: Record() for gap in range(-1000, 2001, 250)}
        for gap in list(records) * 6:
            records[gap].add("blue" if luck.random() < 1 / (1 + exp((gap - 600) / 400)) else "green")
        share = fit_curve(records).at(600)
        held += share.low <= 0.5 <= share.high
    assert 182 <= held <= 198
