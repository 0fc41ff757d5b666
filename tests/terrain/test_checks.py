from dataclasses import replace

import pytest
import shapely
from hypothesis import given, settings

from moderati.engine.questions import Journey
from moderati.scenarios.terrain.chasms import chasm_fault, chasm_options, generate_chasms
from moderati.scenarios.terrain.checks import WARLORD_WIDTH, count_routes, layout_fault, share_covered
from moderati.scenarios.terrain.generator import generate_terrain
from moderati.scenarios.terrain.moats import Moat
from moderati.scenarios.terrain.tunnels import WALL_HEIGHT, generate_tunnels, tunnel_fault
from tests.support.oracle import any_polygon, lucks, seeded
from tests.support.tabletop import HOUND, Tabletop, bare_table, piece

HAB = piece("hab", "blocking", 20, 20, 26, 26, height=4)
MOAT = Moat(rule="lava")


def chasms(*boxes):
    return [piece(f"c{n}", "deadly", *each) for n, each in enumerate(boxes)]


def walls(*boxes):
    return [piece(f"w{n}", "blocking", *each, height=WALL_HEIGHT, permanent=True) for n, each in enumerate(boxes)]


def test_overlapping_pieces_cover_their_ground_once_and_roads_none():
    pieces = [*chasms((0, 0, 24, 24), (12, 0, 36, 24)), piece("road", "clear", 0, 30, 48, 40)]
    assert share_covered(bare_table(), pieces) == pytest.approx(0.375)


@pytest.mark.parametrize(("gap", "routes"), [(4.72, 0), (4.73, 1), (9.45, 1), (9.46, 2)])
def test_routes_are_counted_by_the_lanes_that_fit(gap, routes):
    assert count_routes(bare_table(), chasms((0, 20, 10, 22), (10 + gap, 20, 48, 22))) == routes


def test_a_slalom_is_a_route_and_the_narrowest_row_decides():
    assert count_routes(bare_table(), chasms((0, 16, 36, 18), (12, 23, 48, 25))) == 1
    assert count_routes(bare_table(), chasms((0, 16, 36, 18), (12, 22, 48, 25))) == 0
    assert count_routes(bare_table(), chasms((5, 16, 43, 18), (5, 28, 43, 30))) == 2


def test_ground_behind_a_zone_blocks_no_route():
    table = bare_table(((0, 12), (48, 12), (48, 18), (0, 18)))
    assert count_routes(table, chasms((0, 0, 48, 12))) == 10


@settings(seeded, max_examples=40)
@given(lucks)
def test_a_route_exists_when_shapely_finds_the_free_ground_joined(luck):
    shapes = [any_polygon(luck, 10).points for _ in range(7)]
    shapes = [tuple((x + 6 * n + 1, y + 19) for x, y in shape) for n, shape in enumerate(shapes)]
    half = WARLORD_WIDTH / 2
    free = shapely.box(half, 0, 48 - half, 48) - shapely.MultiPolygon([(shape, []) for shape in shapes]).buffer(
        half, 64
    )
    joined = any(part.bounds[1] == 0 and part.bounds[3] == 48 for part in shapely.get_parts(free))
    assert bool(count_routes(bare_table(), chasms(*[(shape,) for shape in shapes]))) == joined


@pytest.mark.parametrize(
    ("pieces", "said"),
    [
        ([HAB] * 201, "200 pieces"),
        ([replace(HAB, shape=((1, 1),) * 100_000)], "1500 corners"),
        ([replace(HAB, shape=((1, 1), (5, 5)))], "from 3 to 64 corners"),
        ([replace(HAB, shape=((1, 1), (5, 5), (5, 1), (1, 6)))], "crosses itself"),
        ([replace(HAB, shape=((1, 1), (2, 2), (3, 3)))], "too thin"),
        ([replace(HAB, shape=((1, 1), (49, 2), (3, 3)))], "Hab: its corner at (49, 2) is off"),
        ([replace(HAB, shape=((1, 1), (float("nan"), 2), (3, 3)))], "is off"),
        ([HAB, HAB], "already in use"),
        ([replace(HAB, id="hab.1")], "dot"),
        ([replace(HAB, name=" ")], "Piece 1: it needs an id and a name"),
        ([replace(HAB, name="a\x1b[2Jb")], "a[2Jb: an id, a name or a style is plain text"),
        ([replace(HAB, kind="Blokking")], "Did you mean 'blocking'?"),
        ([replace(HAB, height=-1)], "height"),
        ([replace(HAB, armour=99)], "Armour"),
        (chasms((0, 20, 44, 22)), "No route"),
        (chasms((2, 28, 8, 32)), "lie on Relic"),
    ],
)
def test_a_bad_layout_is_refused_with_its_reason(pieces, said):
    top = Tabletop()
    top.marker("relic", 5, 30)
    assert said in layout_fault(top.table, pieces)


def test_a_shape_that_repeats_a_corner_or_closes_on_its_first_is_sound():
    a, b, c, d = HAB.shape
    assert layout_fault(bare_table(), [replace(HAB, shape=(a, b, b, c, d, a))]) == ""


def test_every_suggested_moat_is_legal_and_stays_passable_under_terrain():
    layouts = MOAT.layouts(bare_table(), 1)
    assert len(set(layouts)) == 5
    for seed, layout in enumerate(layouts):
        table = bare_table()
        assert MOAT.fault(table, layout) == ""
        table.terrain = layout
        assert count_routes(table, generate_terrain(table, seed, density=0.3, style="natural")) >= 2


def test_a_moat_needs_three_whole_bridges_eight_inches_apart():
    table = bare_table()
    good = MOAT.pieces(table, (4, 20, 36))
    assert MOAT.fault(table, good) == ""
    assert '7.90" apart' in MOAT.fault(table, MOAT.pieces(table, (4, 19.9, 36)))
    assert "it has 2" in MOAT.fault(table, MOAT.pieces(table, (4, 20)))
    assert "off the" in MOAT.fault(table, MOAT.pieces(table, (3, 20, 36)))
    assert '8" wide' in MOAT.fault(table, replace(MOAT, bridge_width=9).pieces(table, (5, 24, 43)))
    assert "edge to edge" in MOAT.fault(table, good[:-1])
    assert "neither" in MOAT.fault(table, (*good[:-1], replace(good[-1], rule="")))


@pytest.mark.parametrize(("x", "waded"), [(20 + HOUND, {}), (19.5 + HOUND, {"lava": 8})])
def test_only_a_base_that_overhangs_a_bridge_is_in_the_moat(x, waded):
    top = Tabletop(*MOAT.pieces(bare_table(), (8, 24, 40)))
    top.unit("b1", "warhound", (x, 9))
    assert top.ask(Journey, models=("b1",), routes=(((x, 21, 90),),), hazards=("lava",)).hazards == waded


def test_chasms_stay_out_of_zones_leave_two_routes_and_half_the_table():
    table = bare_table()
    assert chasm_fault(table, chasms((4.73, 12, 43.27, 36))) == ""
    assert "only one" in chasm_fault(table, chasms((4.72, 12, 43.27, 36)))
    assert "blue's zone" in chasm_fault(table, chasms((10, 11.9, 20, 20)))
    assert "no chasm" in chasm_fault(table, [HAB])
    shallow = bare_table(((0, 0), (48, 0), (48, 6), (0, 6)))
    assert chasm_fault(shallow, chasms((6, 8, 42, 40))) == ""
    assert "50.2%" in chasm_fault(shallow, chasms((6, 8, 42, 40.1)))


@pytest.mark.parametrize("seed", range(4))
def test_suggested_chasms_are_legal_turn_after_turn(seed):
    table = bare_table()
    table.terrain = generate_terrain(table, seed, density=0.1, style="natural")
    together = generate_chasms(table, seed)
    assert (len(together), chasm_fault(table, together)) == (4, "")
    for turn in range(4):
        options = chasm_options(table, f"{seed}/{turn}", 3)
        assert not any(chasm_fault(table, [option]) for option in options)
        table.terrain += (options[0],)
    assert count_routes(table) >= 2


def test_tunnel_walls_cover_a_quarter_and_leave_a_route():
    table = bare_table()
    assert tunnel_fault(table, walls((0, 12, 24, 36))) == ""
    assert "24.9%" in tunnel_fault(table, walls((0, 12, 23.99, 36)))
    assert "must join" in tunnel_fault(table, walls((0, 12, 43.3, 36)))
    assert "green's zone" in tunnel_fault(table, walls((0, 12, 24, 37)))
    assert "no tunnel wall" in tunnel_fault(table, [HAB])


@pytest.mark.parametrize("width", [48, 96])
@pytest.mark.parametrize("seed", range(8))
def test_generated_tunnels_pass_their_check_and_take_terrain(seed, width):
    table = bare_table(width=width)
    tunnels = generate_tunnels(table, seed)
    assert tunnel_fault(table, tunnels) == ""
    table.terrain = tunnels
    assert count_routes(table, generate_terrain(table, seed, style="industrial")) >= 2
