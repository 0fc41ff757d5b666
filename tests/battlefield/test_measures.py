import pytest

from moderati.engine.questions import Line, Nearest, Scatter, Under, Within
from moderati.engine.table import Area, box
from moderati.engine.units import DOOMED, RESERVE
from tests.support.tabletop import HOUND, KNIGHT, REAVER_DEEP, REAVER_WIDE, TOKEN, Tabletop, bare_table, piece


@pytest.fixture
def top():
    top = Tabletop()
    top.unit("b1", "reaver", (24, 10))
    return top


@pytest.mark.parametrize(("apart", "found"), [(15, ("g1",)), (15.000001, ()), (15.1, ())])
def test_exactly_fifteen_inches_is_within_fifteen(top, apart, found):
    top.unit("g1", "reaver", (24, 10 + REAVER_DEEP + apart + REAVER_WIDE), facing=0)
    assert top.ask(Within, of="b1", inches=15, among=("g1",)) == found


def test_the_long_axis_lies_across_the_facing(top):
    top.marker("aside", 24 + REAVER_WIDE + TOKEN + 1, 10)
    top.marker("ahead", 24, 10 + REAVER_WIDE + TOKEN + 1)
    assert top.ask(Within, of="b1", inches=1, among=("aside", "ahead")) == ("aside",)


@pytest.mark.parametrize(("inches", "found"), [(6 + REAVER_WIDE, ("b1",)), (5.999 + REAVER_WIDE, ())])
def test_wholly_within_measures_to_the_far_edge(top, inches, found):
    top.marker("token", 30, 10, diameter=0)
    assert top.ask(Within, of="token", inches=inches, among=("b1",), how="wholly") == found


def test_a_base_across_a_seam_is_wholly_inside_but_not_one_across_a_notch(top):
    seam, notch = (box(0, 0, 24, 12), box(24, 0, 48, 12)), (box(0, 0, 24, 12), box(24, 0, 48, 11))
    assert top.ask(Within, of=Area("zone", seam), among=("b1",), how="wholly") == ("b1",)
    assert top.ask(Within, of=Area("zone", notch), among=("b1",), how="wholly") == ()


def test_a_banner_is_in_by_any_knight_wholly_by_all_and_by_centre_by_their_mean(top):
    top.unit("b2", "questoris", (8, 8), (8, 11), (8, 17))
    zone = top.table.zones["blue"]
    assert [top.ask(Within, of=zone, among=("b2",), how=how) for how in ("any", "wholly", "centre")] == [
        ("b2",),
        (),
        ("b2",),
    ]
    top.kill("b2.1")
    assert top.ask(Within, of=zone, among=("b2", "b2.1"), how="centre") == ("b2.1",)


def test_terrain_lines_and_lost_titans_can_be_measured_and_reserves_cannot():
    top = Tabletop(piece("hab", "blocking", 20, 5, 22, 9))
    top.unit("b1", "warhound", (24, 6))
    top.unit("b2", "warhound", (24, 2)).status = RESERVE
    top.kill("b1")
    assert top.ask(Within, of="b1", inches=2 - HOUND, among=("hab", "b2")) == ("hab",)
    assert top.ask(Within, of=top.table.edges["blue"], inches=5, among=("hab", "b1", "b2")) == ("hab", "b1")
    assert top.ask(Within, of=top.table.zones["blue"], among=("hab",), how="wholly") == ("hab",)


def test_arcs_narrow_what_is_within(top):
    for name, spot in {"g1": (24, 16), "g2": (31, 10), "g3": (24, 4)}.items():
        top.unit(name, "warhound", spot)
    assert top.ask(Within, of="b1", inches=6, among=("g1", "g2", "g3"), arcs=("rear",)) == ("g3",)
    assert top.ask(Within, of="b1", inches=6, among=("g1", "g2", "g3"), arcs=("front", "rear")) == ("g1", "g3")


def test_the_surveyor_follows_the_table_as_it_changes(top):
    top.unit("g1", "warhound", (24, 16))
    assert top.ask(Within, of="b1", inches=6, among=("g1",)) == ("g1",)
    top.table.poses["g1"] = (24, 30, 0)
    assert top.ask(Within, of="b1", inches=6, among=("g1",)) == ()


def test_nearest_reports_ties_and_passes_over_what_does_not_qualify():
    top = Tabletop(piece("hab", "blocking", 17, 14, 22, 19, height=9))
    top.unit("b1", "reaver", (24, 10))
    for name, spot in {"g1": (24, 3), "g2": (16, 22), "g3": (32, 22), "g4": (24, 40)}.items():
        top.unit(name, "warhound", spot)

    def nearest(**terms):
        return top.ask(Nearest, of="b1", among=("g1", "g2", "g3", "g4"), **terms)

    assert nearest() == ("g1",)
    assert nearest(arc="front") == nearest(beyond={"g1": 8}) == ("g2", "g3")
    assert nearest(arc="front", visible=True) == ("g3",)
    assert nearest(arc="corridor") == ("g4",)
    assert nearest(arc="front", inches=8) == ()


def test_a_line_meets_things_in_order_and_ends_at_its_length():
    top = Tabletop(piece("wall", "blocking", 10, 24, 40, 25))
    top.unit("b1", "warhound", (24, 4))
    for name, spot in {"g1": (24, 30), "g2": (24, 18), "g3": (24 + HOUND + 0.5, 12), "g4": (24, 44)}.items():
        top.unit(name, "warhound", spot)
    among = ("b1", "g1", "g2", "g3", "g4", "wall")
    assert top.ask(Line, origin="b1", through="g2", inches=30, among=among) == ("g2", "wall", "g1")
    assert top.ask(Line, origin="b1", through="g2", inches=12, margin=0.5, among=among) == ("g3", "g2")


def test_a_blast_touches_to_its_rim_and_scatters(top):
    top.unit("g1", "warhound", (24, 30))
    top.unit("g2", "questoris", (26.5 + KNIGHT, 30), (21.4 - KNIGHT, 30), (24, 36))
    among = ("g2.1", "g2.2", "g2.3", "g1")
    landed = top.ask(Under, template="blast", inches=5, spot=(24, 30), among=among)
    assert (landed.touched, landed.under_hole) == (("g1", "g2.1"), ("g1",))
    strayed = top.ask(Under, template="blast", inches=5, spot=(24, 30), scatter=Scatter(90, 6), among=among)
    assert (strayed.touched, strayed.spot) == (("g2.3",), (24, 36))
    short = top.ask(Under, template="blast", inches=3, origin="b1", target="g1", out=8, among=among)
    assert (short.touched, short.spot) == ((), pytest.approx((24, 18 + REAVER_DEEP)))


@pytest.mark.parametrize(("apart", "touched"), [(8.25, ("g2", "g1")), (8.3, ("g2",))])
def test_the_flame_template_reaches_eight_and_a_quarter_inches(top, apart, touched):
    top.unit("g1", "warhound", (24, 10 + REAVER_DEEP + apart + HOUND))
    top.unit("g2", "warhound", (26, 16))
    top.unit("g3", "warhound", (22, 13.3))
    assert top.ask(Under, template="flame", origin="b1", target="g1", among=("b1", "g1", "g2", "g3")).touched == touched


def test_a_titan_falls_on_a_strip_as_wide_as_its_base(top):
    top.unit("g1", "warhound", (24 + REAVER_WIDE + HOUND, 14))
    top.unit("g2", "warhound", (23.9 - REAVER_WIDE - HOUND, 14))
    top.unit("g3", "warhound", (24, 14.1 + REAVER_DEEP + HOUND))
    top.kill("b1")
    fall = {"template": "fall", "origin": "b1", "scatter": Scatter(90, 0), "among": ("g1", "g2", "g3")}
    assert top.ask(Under, inches=4, **fall).touched == ("g1",)
    assert top.ask(Under, inches=4.1, **fall).touched == ("g1", "g3")


def test_a_drifting_marker_touches_all_along_its_way(top):
    top.marker("vortex", 18, 12, diameter=3, footing="flat")
    drift = {"template": "drift", "origin": "vortex", "among": ("b1",)}
    assert top.ask(Under, scatter=Scatter(0, 12), **drift).touched == ("b1",)
    assert top.ask(Under, scatter=Scatter(0, 1), **drift).touched == ()


def test_overlaps_names_what_is_wrong_and_counts_doomed_but_not_destroyed_titans():
    top = Tabletop(piece("hab", "blocking", 80, 0, 84, 4), table=bare_table(width=96))
    top.unit("b1", "warhound", (60, 10))
    top.unit("b2", "warhound", (60 + 2 * HOUND, 10))
    assert top.overlaps() == []
    top.unit("b3", "warhound", (60, 12)).status = DOOMED
    top.unit("b4", "warhound", (80, 1))
    assert top.overlaps() == ["b3 overlaps b1", "b4 is off the table", "b4 overlaps hab"]
    top.kill("b3")
    top.kill("b4")
    assert top.overlaps() == []
