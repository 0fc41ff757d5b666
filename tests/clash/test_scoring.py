import json
from fractions import Fraction
from random import Random

import pytest

from moderati.errors import ModeratiError
from moderati.scenarios.positions.scoring import score_position


def unit(side, x, y=24, **facts):
    return {"side": side, "at": [x, y], "models": 1, "alive": 1, "immobilised": False} | facts


def scored(*units, **more):
    listed = [{"id": f"u{number}"} | each for number, each in enumerate(units)]
    return score_position(json.dumps({"mission": "clash-of-titans", "units": listed} | more))


def held(*units, **more):
    return {award.reason.partition(",")[0]: award.side for award in scored(*units, **more).state.awards}


def test_a_marker_goes_to_the_closest_unit_within_six_inches():
    assert held(unit("blue", 96, 30))["Marker 2"] == "blue"
    assert "Marker 2" not in held(unit("blue", 96, 30.01))
    assert held(unit("blue", 96, 27), unit("blue", 96, 28), unit("green", 94))["Marker 2"] == "green"
    assert "Marker 2" not in held(unit("blue", 99, 28), unit("green", 96, 19))


def test_a_quarter_needs_twice_the_enemys_units():
    blues, greens = [unit("blue", 10)] * 4, [unit("green", 10)] * 2
    assert held(*blues, *greens) == {"Quarter 1": "blue"}
    assert held(*blues[1:], *greens) == {}
    assert scored().verdict.winner is None


def test_a_point_on_a_line_is_in_the_higher_quarter():
    assert list(held(unit("blue", 0, 0), unit("blue", 48, 0), unit("blue", 192, 0))) == [
        f"Quarter {n}" for n in (1, 2, 4)
    ]


@pytest.mark.parametrize(
    ("facts", "controls"),
    [
        ({"models": 10, "alive": 5}, True),
        ({"models": 5, "alive": 2}, False),
        ({"alive": 0}, False),
        ({"immobilised": True}, False),
    ],
)
def test_who_can_control(facts, controls):
    assert bool(held(unit("green", 48, **facts))) == controls


def test_markers_may_be_given_where_they_stood():
    markers = [{"kind": "objective", "at": [x, 10]} for x in (150, 40, 96)]
    assert held(unit("blue", 40, 5), markers=markers)["Marker 1"] == "blue"


@pytest.mark.parametrize(
    ("facts", "message"),
    [({"alive": 3, "models": 2}, r"units\[0\].alive"), ({"side": "bleu"}, "blue"), ({"at": [3]}, r"units\[0\].at")],
)
def test_a_bad_unit_is_named(facts, message):
    with pytest.raises(ModeratiError, match=message):
        scored(unit("blue", 1) | facts)


def exact_vp(units):
    """The same rules in fractions, with no square roots."""
    able = [each for each in units if not each["immobilised"] and Fraction(each["alive"], each["models"]) >= 0.5]
    vp = {"blue": 0, "green": 0}
    for side, enemy in (("blue", "green"), ("green", "blue")):
        ours, theirs = ([[Fraction(str(n)) for n in u["at"]] for u in able if u["side"] == s] for s in (side, enemy))
        for marker in (48, 96, 144):
            own, other = (min(((x - marker) ** 2 + (y - 24) ** 2 for x, y in s), default=99) for s in (ours, theirs))
            vp[side] += own <= 36 and own < other
        for left in (0, 48, 96, 144):
            own, other = (sum(left <= x < left + 48 for x, _ in s) for s in (ours, theirs))
            vp[side] += own >= max(1, 2 * other)
    return vp


def test_crowded_markers_score_as_exact_arithmetic_does():
    luck = Random(1)
    for _ in range(300):
        units = [
            unit(
                luck.choice(["blue", "green"]),
                round(luck.choice([48, 96, 144]) + 1.2 * luck.randint(-6, 6), 1),
                round(24 + 1.2 * luck.randint(-6, 6), 1),
                models=4,
                alive=luck.randint(1, 4),
                immobilised=luck.random() < 0.1,
            )
            for _ in range(luck.randint(0, 20))
        ]
        assert scored(*units).as_dict()["vp"] == exact_vp(units)
