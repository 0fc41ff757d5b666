from math import dist, inf
from random import Random

import pytest

from moderati.battlefield.paths import walking_distance
from moderati.engine.proposals import Move, Place
from moderati.engine.questions import Within
from moderati.geometry.plane import heading
from moderati.scenarios.terrain.generator import generate_terrain
from moderati.scenarios.terrain.tunnels import generate_tunnels
from tests.support.tabletop import Tabletop, bare_table, piece


def walled(gap, kind="blocking", **fields):
    """A wall across the table, with a gap that starts 5.3" from the west edge."""
    return Tabletop(piece("a", kind, 0, 23, 5.3, 25, **fields), piece("b", kind, 5.3 + gap, 23, 48, 25, **fields)).table


def test_on_open_ground_it_is_the_straight_distance_to_within_an_inch_and_a_half():
    luck, table = Random(1), Tabletop().table
    to_point, to_zone = walking_distance(table, 3, (11, 37)), walking_distance(table, 3, table.zones["green"])
    for _ in range(200):
        x, y = luck.uniform(1.5, 46.5), luck.uniform(1.5, 46.5)
        assert to_point(x, y) == pytest.approx(dist((x, y), (11, 37)), abs=1.5)
        assert to_zone(x, y) == pytest.approx(max(0, 36 - y), abs=1.5)


@pytest.mark.parametrize(("kind", "rule"), [("blocking", ""), ("deadly", ""), ("dangerous", "lava")])
def test_the_way_leads_through_the_gap(kind, rule):
    distance = walking_distance(walled(5.1, kind, rule=rule), 4.72, (40, 40))
    assert distance(40, 8) == pytest.approx(74, rel=0.05)
    assert distance(30, 12) < distance(40, 8) - 8


def test_a_gap_that_the_base_does_not_fit_is_no_way():
    assert walking_distance(walled(4.3), 4.72, (40, 40))(40, 8) == inf
    assert walking_distance(walled(4.3), 3.15, (40, 40))(40, 8) < 80


def test_a_titan_may_step_over_and_plain_rough_ground_is_no_obstacle():
    assert walking_distance(walled(0, height=2), 4.72, (40, 40), scale=10)(40, 8) == pytest.approx(32, abs=1.5)
    assert walking_distance(walled(0, "dangerous"), 4.72, (40, 40))(40, 8) == pytest.approx(32, abs=1.5)


def test_a_goal_inside_a_building_and_a_base_in_a_moat_still_have_a_distance():
    table = Tabletop(
        piece("forge", "blocking", 21, 3, 27, 9), piece("moat", "dangerous", 0, 30, 20, 36, rule="x")
    ).table
    distance = walking_distance(table, 4.72, (24, 6))
    assert distance(24, 20) == pytest.approx(14, abs=1.5)
    assert distance(10, 31) == pytest.approx(dist((10, 31), (24, 6)), abs=3)


@pytest.mark.parametrize("style", ["hive", "industrial"])
@pytest.mark.parametrize(("chassis", "speed"), [("warlord", 4), ("questoris", 10)])
def test_taking_the_candidate_that_shortens_the_way_crosses_a_hive_or_tunnels(style, chassis, speed):
    table = bare_table()
    table.terrain = generate_tunnels(table, 2) if style == "industrial" else ()
    top = Tabletop(*generate_terrain(table, 2, style=style, density=0.3), table=table)
    unit = top.unit("b1", chassis)
    top.field("b1", top.propose(Place, thing="b1", inside=(table.zones["blue"],)).pick(5))
    distance = walking_distance(table, unit.chassis.base_mm[0] / 25.4, table.zones["green"])

    def still_to_go(poses):
        return sum(distance(x, y) + distance(x + heading(a)[0], y + heading(a)[1]) for x, y, a in poses)

    for _ in range(80 // speed):
        now = [table.poses[model] for model in unit.models]
        offered = top.propose(Move, unit="b1", speed=speed, turns=1).candidates()[1:]
        ends = [[(pose, *route)[-1] for pose, route in zip(now, routes, strict=True)] for routes in offered]
        top.field("b1", min(ends, key=still_to_go))
    assert top.ask(Within, of=table.zones["green"], among=("b1",)) == ("b1",)
