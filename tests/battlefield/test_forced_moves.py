import pytest

from moderati.engine.questions import Shove, Spin, Within
from tests.support.tabletop import HOUND, KNIGHT, REAVER_DEEP, Tabletop, piece


def hound(*terrain):
    top = Tabletop(*terrain)
    top.unit("b1", "warhound", (24, 10))
    return top


def shove(top, inches, **fields):
    return top.ask(Shove, **{"models": ("b1",), "inches": inches, "obstacles": ("g1", "terrain"), **fields})


def test_a_shove_stops_in_contact_and_names_what_it_struck():
    top = hound()
    top.unit("g1", "reaver", (25, 17), facing=30)
    assert shove(top, 3).struck == ""
    went = shove(top, 6)
    top.table.poses.update(went.poses)
    assert (went.struck, top.overlaps()) == ("g1", [])
    assert top.ask(Within, of="b1", among=("g1",)) == ("g1",)
    again = shove(top, 1)
    assert (again.struck, again.moved) == ("g1", False)


def test_terrain_is_struck_by_its_id_only_if_that_was_asked_about_and_the_edge_never():
    top = hound(piece("hab", "blocking", 0, 14, 48, 20, height=9))
    assert shove(top, 6).struck == "terrain"
    assert shove(top, 6, obstacles=("hab", "terrain")).struck == "hab"
    back = shove(top, 12, bearing=270)
    assert (back.struck, back.poses["b1"]) == ("", pytest.approx((24, HOUND, 90)))


def test_a_shoved_titan_clears_a_low_wall_or_strikes_it_but_never_stands_on_it():
    top = hound(piece("wall", "blocking", 0, 12, 48, 12.5, height=1))
    assert (shove(top, 6).struck, shove(top, 3).struck) == ("", "terrain")


def test_a_destroyed_titan_is_pushed_straight_away_through_dangerous_ground():
    top = hound(piece("acid", "dangerous", 0, 0, 48, 48))
    top.unit("g1", "warhound", (20, 7))
    top.kill("b1")
    went = shove(top, 5, away_from="g1", hazards=("dangerous",))
    assert (went.poses["b1"], went.hazards) == (pytest.approx((28, 13, 90)), {"dangerous": 5})


@pytest.mark.parametrize(
    ("inches", "half_base", "fallen"),
    [(4 - HOUND, False, ()), (4.01 - HOUND, False, ("b1",)), (3.99, True, ()), (4, True, ("b1",))],
)
def test_deadly_ground_takes_a_model_at_a_touch_or_at_half_its_base(inches, half_base, fallen):
    top = hound(piece("chasm", "deadly", 0, 0, 48, 6))
    assert shove(top, inches, bearing=270, half_base=half_base).fallen == fallen


def test_knights_pile_up_behind_one_that_is_stopped():
    top = Tabletop(piece("hab", "blocking", 0, 0, 48, 6, height=9))
    top.unit("b1", "questoris", (24, 11), (24, 8), (28, 14))
    went = shove(top, 6, bearing=270, models=top.units["b1"].models)
    assert [pose[1] for pose in went.poses.values()] == pytest.approx([6 + 3 * KNIGHT, 6 + KNIGHT, 8])


def test_a_solid_marker_is_stopped_by_a_base_and_a_flat_one_is_not():
    top = hound()
    top.marker("convoy", 24, 3, footing="solid", diameter=2)
    top.marker("cloud", 24, 3, footing="flat", diameter=0)
    assert shove(top, 9, bearing=90, models=("convoy",)).poses["convoy"][1] == pytest.approx(9 - HOUND)
    assert shove(top, 9, bearing=90, models=("cloud",)).poses["cloud"][1] == 12


def test_a_spin_stops_short_of_an_overlap():
    top = Tabletop()
    top.unit("b1", "reaver", (24, 10))
    assert top.ask(Spin, unit="b1", degrees=-100) == (24, 10, 350)
    top.table.terrain = (piece("hab", "blocking", 0, 10.3 + REAVER_DEEP, 48, 20, height=9),)
    top.table.poses["b1"] = pose = top.ask(Spin, unit="b1", degrees=180)
    assert 120 <= pose[2] < 130
    assert top.overlaps() == []


def test_a_spin_toward_a_thing_goes_no_farther_than_it_may_or_needs():
    top = hound()
    top.unit("g1", "warhound", (34, 10))
    assert [top.ask(Spin, unit="b1", degrees=most, toward="g1")[2] for most in (45, 180)] == [45, 0]
