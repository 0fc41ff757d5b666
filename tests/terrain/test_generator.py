from dataclasses import replace
from itertools import combinations
from math import inf

import pytest
import shapely

from moderati.battlefield.paths import walking_distance
from moderati.engine.proposals import Place
from moderati.engine.table import Area, box
from moderati.errors import ModeratiError
from moderati.scenarios.terrain.checks import count_routes, layout_fault, share_covered
from moderati.scenarios.terrain.generator import generate_terrain
from moderati.scenarios.terrain.kits import STYLES, turned
from tests.support.tabletop import Tabletop, bare_table, piece

ZONES = [
    (box(0, 0, 48, 8),),
    (box(12, 0, 36, 10),),
    (box(0, 0, 30, 18),),
    (box(0, 0, 12, 8), box(36, 0, 48, 8)),
    (box(0, 0, 24, 8), box(24, 8, 48, 16)),
    (((0, 0), (24, 0), (0, 14)), ((24, 0), (48, 0), (48, 14))),
    (((0, 0), (48, 0), (0, 24)),),
    (((0, 0), (48, 0), (48, 10)),),
]


def solid(pieces):
    return [shapely.Polygon(each.shape) for each in pieces if each.kind != "clear"]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(len(ZONES)))
def test_a_dense_table_is_sound_fair_and_passable(style, seed):
    table = bare_table(*ZONES[seed])
    pieces = generate_terrain(table, seed, density=0.3, style=style)
    assert layout_fault(table, pieces) == ""
    assert count_routes(table, pieces) >= 2
    assert 0.23 < share_covered(table, pieces) < 0.32
    laid = {(frozenset(each.shape), each.kind, each.height) for each in pieces if each.kind != "clear"}
    assert laid == {(frozenset(turned(table, tuple(shape))), kind, height) for shape, kind, height in laid}
    assert not any(one.intersects(other) for one, other in combinations(solid(pieces), 2))
    assert min(shape.distance(shapely.Point(24, 24)) for shape in solid(pieces)) >= 3


@pytest.mark.parametrize("seed", range(len(ZONES)))
def test_six_titans_deploy_on_a_dense_table_and_can_walk_to_its_centre(seed):
    table = bare_table(*ZONES[seed])
    top = Tabletop(*generate_terrain(table, seed, density=0.3, style=("hive", "mixed")[seed % 2]), table=table)
    for number, chassis in enumerate(["warlord", "warlord", "reaver", "reaver", "warhound", "warhound"]):
        unit = top.unit(f"b{number}", chassis)
        top.field(unit.id, top.propose(Place, thing=unit.id, inside=(table.zones["blue"],)).candidates()[0])
        assert walking_distance(table, 4.72 if number < 2 else 3.15, (24, 24))(*table.poses[unit.id][:2]) < inf


@pytest.mark.parametrize("density", [0, 0.1, 0.2])
@pytest.mark.parametrize("width", [48, 192])
def test_the_density_is_the_share_covered(density, width):
    table = bare_table(width=width)
    assert share_covered(table, generate_terrain(table, 3, density=density)) == pytest.approx(density, abs=0.01)


def test_a_seed_gives_the_same_table_on_every_platform():
    pieces = generate_terrain(bare_table(), 1)
    assert pieces == generate_terrain(bare_table(), 1) != generate_terrain(bare_table(), 2)
    assert (len(pieces), pieces[0].name, pieces[0].shape[0]) == (14, "Container stack 1", (38.45, 24.73))


def test_it_builds_only_where_it_may_and_beside_what_is_there():
    table = bare_table()
    table.terrain = generate_terrain(table, 1, density=0.05, style="urban")
    road, half = box(20, 0, 28, 48), box(0, 0, 48, 30)
    pieces = generate_terrain(table, 1, style="urban", keep_clear=[Area("road", (road,))], within=Area("half", (half,)))
    usable = shapely.Polygon(half) - shapely.union_all([shapely.Polygon(road), *solid(table.terrain)])
    assert layout_fault(table, pieces) == ""
    assert all(usable.buffer(0.02).contains(shape) for shape in solid(pieces))
    assert sum(shape.area for shape in solid(pieces)) / usable.area == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize("seed", range(6))
def test_it_never_closes_the_only_gap(seed):
    table = bare_table()
    table.terrain = (piece("west", "deadly", 0, 20, 8, 26), piece("east", "deadly", 13, 20, 48, 26))
    assert count_routes(table, generate_terrain(table, seed, density=0.4)) == 1


def test_a_hive_has_blocks_beside_open_roads_and_a_plaza():
    pieces = generate_terrain(bare_table(), 5, density=0.3, style="hive")
    paved = [each for each in pieces if each.kind == "clear"]
    assert {each.style for each in paved} == {"road", "plaza"}
    assert {each.style for each in pieces if each not in paved} == {"urban"}
    assert shapely.union_all(solid(replace(each, kind="") for each in paved)).intersection(
        shapely.union_all(solid(pieces))
    ).area == pytest.approx(0, abs=0.5)


def test_a_bad_style_or_density_is_refused():
    with pytest.raises(ModeratiError, match="Did you mean 'urban'"):
        generate_terrain(bare_table(), 1, style="urbn")
    with pytest.raises(ModeratiError, match=r"from 0 to 0\.5, not 20"):
        generate_terrain(bare_table(), 1, density=20)
