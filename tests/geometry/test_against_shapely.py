"""Each piece of our geometry, beside shapely's answer for a finely drawn polygon."""

import pytest
import shapely
from hypothesis import given
from shapely import affinity

from moderati.geometry.arcs import in_corridor, in_quarter
from moderati.geometry.cover import meets_box, union_area
from moderati.geometry.gaps import farthest, gap, nearest_point, overlap, within
from moderati.geometry.outline import Outline
from moderati.geometry.oval import Oval
from moderati.geometry.plane import heading
from moderati.geometry.region import Region
from moderati.geometry.sightlines import COLUMNS, Fan
from moderati.geometry.sweeps import contact, spans
from tests.support.oracle import any_oval, any_polygon, any_shape, drawn, lucks, seeded


def agrees(ours, first, second):
    """Whether `ours` says if two shapes meet, unless they are too near touching for the drawing to tell."""
    if first.distance(second) > 1e-3:
        return not ours
    return ours or first.intersection(second).area < 1e-3


@seeded
@given(lucks)
def test_gaps_are_right_to_a_millionth_of_an_inch(luck):
    first, second = any_shape(luck), any_shape(luck)
    edges = [drawn(shape, 8000) for shape in (first, second)]
    shapely.prepare(edges[0])
    expected = shapely.shortest_line(*edges).length if not edges[0].intersects(edges[1]) else 0
    assert gap(first, second) == pytest.approx(expected, abs=1e-6)
    assert within(first, second, expected + 1e-6)
    assert not expected or not within(first, second, expected - 1e-6)


@seeded
@given(lucks)
def test_overlaps(luck):
    oval = any_oval(luck, 7)
    for shape in (any_oval(luck, 7), any_polygon(luck, 7)):
        assert agrees(overlap(oval, shape), drawn(oval, 360), drawn(shape, 360))


@seeded
@given(lucks)
def test_nearest_and_farthest_points(luck):
    shape, x, y = any_shape(luck), luck.uniform(0, 14), luck.uniform(0, 14)
    point, edge = shapely.Point(x, y), drawn(shape)
    nearest = shapely.Point(nearest_point(shape, x, y))
    assert edge.distance(nearest) < 1e-4
    assert point.distance(nearest) == pytest.approx(point.distance(edge), abs=1e-4)
    assert farthest(shape, [Oval(x, y)]) == pytest.approx(point.hausdorff_distance(edge), abs=1e-4)


@seeded
@given(lucks)
def test_a_slide_stops_at_the_first_contact(luck):
    mover, shape = any_oval(luck), luck.choice((any_oval, any_polygon))(luck)
    if gap(mover, shape) == 0:
        return
    dx, dy = heading(luck.uniform(0, 360))
    if (shape.x - mover.x) * dx + (shape.y - mover.y) * dy < 0:
        dx, dy = -dx, -dy
    touch = contact(mover, dx, dy, 12, shape)
    gone = 12 if touch is None else touch
    start, other = drawn(mover, 360), drawn(shape, 360)
    swept = shapely.MultiPolygon([start, affinity.translate(start, dx * gone, dy * gone)]).convex_hull
    assert swept.intersection(other).area < 1e-5
    if touch is not None:
        stopped = mover.at(mover.x + dx * gone, mover.y + dy * gone, mover.facing)
        assert gap(stopped, shape) < 1e-8
        assert contact(stopped, dx, dy, 1, shape) < 1e-6
        assert contact(stopped, -dx, -dy, gone, shape) is None


@seeded
@given(lucks)
def test_spans_are_where_the_sliding_base_overlaps(luck):
    mover, shape, (dx, dy) = any_oval(luck, 6), any_polygon(luck, 6), heading(luck.uniform(0, 360))
    found, base, other = spans(mover, dx, dy, shape), drawn(mover, 180), drawn(shape)
    for gone in range(-10, 11, 2):
        inside = any(start < gone < end for start, end in found)
        assert agrees(inside, affinity.translate(base, dx * gone, dy * gone), other)


@seeded
@given(lucks)
def test_wholly_inside_a_union(luck):
    shapes = [any_polygon(luck, 4) for _ in range(4)]
    union, area = shapely.union_all([drawn(shape) for shape in shapes]), Region(shapes)
    small = Outline([(2 + (x - shapes[0].x) / 2, 2 + (y - shapes[0].y) / 2) for x, y in any_polygon(luck, 4).points])
    for shape in (any_oval(luck, 4), small):
        outside = drawn(shape).difference(union).area
        assert (
            area.holds(shape) == (outside < 1e-9) or 0 < outside < 1e-4 or union.boundary.distance(drawn(shape)) < 1e-4
        )
    assert union_area(shapes) == pytest.approx(union.area, abs=0.15)


@seeded
@given(lucks)
def test_arcs(luck):
    origin, shape = any_oval(luck), luck.choice((any_oval, any_polygon))(luck)

    def placed(points):
        return affinity.translate(affinity.rotate(shapely.Polygon(points), origin.facing, (0, 0)), origin.x, origin.y)

    front = in_quarter(origin.x, origin.y, origin.cos, origin.sin, shape)
    assert agrees(front, placed([(0, 0), (99, 99), (99, -99)]), drawn(shape))
    assert agrees(in_corridor(origin, shape), placed(shapely.box(0, -origin.across, 99, origin.across)), drawn(shape))


@seeded
@given(lucks)
def test_rays_are_cut_where_they_cross_an_obstacle(luck):
    target, obstacle = Oval(20, luck.uniform(0, 14), 2), luck.choice((any_oval, any_polygon))(luck)
    fan, edge = Fan(-8, 7, target), drawn(obstacle).boundary
    cuts = fan.cuts(obstacle)
    for ray, column in enumerate(COLUMNS):
        line = shapely.LineString([(-8, 7), (target.x - fan.dy * 2 * column, target.y + fan.dx * 2 * column)])
        expected = sorted(line.project(point, normalized=True) for point in shapely.get_parts(line & edge) if point)
        assert sorted(share for index, share in cuts if index == ray) == pytest.approx(expected, abs=1e-3)


@seeded
@given(lucks)
def test_polygon_facts(luck):
    shape = any_polygon(luck)
    assert shape.area == pytest.approx(drawn(shape).area)
    hull = drawn(shape).convex_hull
    boxes = [affinity.rotate(hull, angle).bounds for angle in range(0, 180, 5)]
    assert min(x1 - x0 for x0, _, x1, _ in boxes) - 0.5 < shape.width <= min(x1 - x0 for x0, _, x1, _ in boxes) + 1e-9
    x, y = luck.uniform(0, 10), luck.uniform(0, 10)
    assert meets_box(shape, (x, y, x + 4, y + 2)) == drawn(shape).intersects(shapely.box(x, y, x + 4, y + 2))
    shuffled = Outline(luck.sample(shape.points, len(shape.points)))
    assert shuffled.crosses_itself != shapely.LinearRing(shuffled.points).is_simple
