import numpy as np
import pytest
import shapely
from hypothesis import given

from moderati.engine.questions import HIDDEN, Aura, Sight, Sighting
from moderati.geometry.oval import Oval
from moderati.scenarios.terrain.generator import generate_terrain
from tests.support.oracle import any_polygon, drawn, lucks, seeded
from tests.support.tabletop import HOUND, KNIGHT, REAVER_DEEP, REAVER_WIDE, Tabletop, bare_table, piece


def duel(*terrain, target=(24, 30), facing=270):
    top = Tabletop(*terrain)
    top.unit("b1", "reaver", (24, 10))
    top.unit("g1", "warhound", target, facing=facing)
    return top


def shot(top, target="g1", model="b1", **fields):
    return top.ask(Sighting, models=(model,), target=target, **fields)[0]


def test_the_distance_is_exact_at_a_range_boundary():
    at, past = (shot(duel(target=(24, 10 + REAVER_DEEP + apart + HOUND))) for apart in (15, 15.1))
    assert (at.distance, at.beyond(15), past.distance, past.beyond(15)) == (15, False, 15.1, True)


@pytest.mark.parametrize("over", [0, 0.01])
def test_any_part_of_a_base_in_an_arc_counts(over):
    assert shot(duel(target=(34 + HOUND * 2**0.5 + over, 20))).front == (not over)
    assert shot(duel(target=(24 + REAVER_WIDE + HOUND + over, 30))).corridor == (not over)


@pytest.mark.parametrize(("facing", "arc"), [(315, "front"), (316, "flank"), (45, "flank"), (46, "rear")])
def test_a_boundary_between_arcs_gives_the_lower_bonus(facing, arc):
    assert shot(duel(facing=facing)).arc == arc


@pytest.mark.parametrize(
    ("height", "sight"),
    [(1.7, Sight()), (1.8, Sight(1)), (2.2, Sight(2, legs=False)), (3, Sight(HIDDEN, legs=False, upper=False))],
)
def test_a_wall_hides_a_target_from_the_ground_up(height, sight):
    assert shot(duel(piece("wall", "blocking", 14, 19.9, 34, 20, height=height))).sight == sight


@pytest.mark.parametrize(("edge", "obscured"), [(23.5, 0), (23.8, 1), (24.1, 2), (25, HIDDEN)])
def test_a_tower_hides_a_target_from_the_side(edge, obscured):
    assert shot(duel(piece("tower", "blocking", 18, 19, edge, 20, height=9))).sight.obscured == obscured


def test_the_carapace_and_paired_mounts_see_differently_only_when_asked():
    low = duel(piece("wall", "blocking", 14, 14, 34, 15, height=3.2))
    assert (shot(low).sight.obscured, shot(low).high, shot(low, mounts=("high",)).high) == (HIDDEN, None, Sight())
    corner = duel(piece("tower", "blocking", 18, 13, 24, 14, height=9))
    assert (shot(corner).paired, shot(corner, mounts=("paired",)).paired) == (None, (HIDDEN, 0))


def test_a_unit_blocks_sight_until_it_is_destroyed():
    top = duel()
    top.unit("b2", "warlord", (24, 20))
    assert shot(top).sight.obscured == HIDDEN
    top.kill("b2")
    assert shot(top).sight == Sight()


def test_ground_that_a_model_stands_in_does_not_hide_it():
    assert shot(duel(piece("wood", "difficult", 14, 20, 34, 26, height=5))).sight.obscured == HIDDEN
    assert shot(duel(piece("wood", "difficult", 14, 20, 34, 31, height=5))).sight == Sight()


def test_a_banner_is_seen_by_its_clearest_knight_and_has_no_flank():
    top = duel(piece("tower", "blocking", 16, 16, 23, 18, height=9), target=(40, 40))
    top.unit("g2", "questoris", (20, 22), (24, 22), (24, 24))
    seen = shot(top, "g2")
    assert (seen.seen, seen.sight, seen.arc) == (("g2.2", "g2.3"), Sight(), "front")
    assert seen.distance == pytest.approx(12 - REAVER_DEEP - KNIGHT)
    back = top.ask(Sighting, models=("g2.1", "g2.3"), target="b1")
    assert [(each.front, each.sight.obscured) for each in back] == [(True, HIDDEN), (True, 0)]


def test_markers_and_terrain_can_shoot_and_be_shot():
    top = duel(piece("forge", "blocking", 34, 20, 40, 26, height=6), piece("wall", "blocking", 4, 20, 12, 21, height=2))
    top.marker("battery", 8, 22, footing="solid")
    assert shot(top, "forge").sight == Sight()
    assert shot(top, "forge", "g1").distance == pytest.approx(116**0.5 - HOUND)
    assert shot(top, "b1", "battery").sight.obscured == HIDDEN
    assert (shot(top, "g1", "battery").front, shot(top, "g1", "battery").sight) == (True, Sight())


def test_auras_hold_near_the_target_or_across_the_line():
    top = duel()
    top.marker("geyser", 25, 20, diameter=2, footing="flat")
    top.marker("mast", 24, 36 + HOUND, diameter=0, footing="flat")
    auras = (
        Aura("steam", "", ("geyser",), crossed=True),
        Aura("behind", "", ("mast",), crossed=True),
        Aura("near", "", ("mast",), 6),
        Aura("nearer", "", ("mast",), 5.9),
    )
    assert shot(top, auras=auras).tags == ("steam", "near")


@seeded
@given(lucks)
def test_cover_is_the_share_of_twenty_rays_that_are_blocked(luck):
    shapes = [tuple((x + 20, y + 15) for x, y in any_polygon(luck, 8).points) for _ in range(2)]
    top = Tabletop(*[piece(f"p{n}", "blocking", shape, height=luck.uniform(1, 4)) for n, shape in enumerate(shapes)])
    top.unit("b1", "reaver", (24, 4))
    top.unit("b2", "warhound", (x := luck.uniform(18, 30), 32))
    top.unit("g1", "warhound", (24, 40))
    prisms = [(shapely.Polygon(each.shape), each.height) for each in top.table.terrain]
    prisms.append((drawn(Oval(x, 32, HOUND)), 3.3))
    blocked = np.zeros((5, 4), bool)
    for column in range(5):
        ray = shapely.LineString([(24, 4), (24 + HOUND * (column - 2) * 0.4, 40)])
        for base, height in prisms:
            for _, y in shapely.get_coordinates(ray & base):
                blocked[column] |= 3.08 + (3.3 * (np.arange(4) + 0.5) / 4 - 3.08) * (y - 4) / 36 < height
    level = HIDDEN if blocked.all() else min(2, int(blocked.mean() * 4))
    assert shot(top).sight == Sight(level, legs=not blocked[:, :2].all(), upper=not blocked[:, 2:].all())


@seeded
@given(lucks)
def test_a_banner_sees_as_its_knights_do_one_by_one(luck):
    top = Tabletop(*generate_terrain(bare_table(), luck.randrange(3), density=0.1))
    for unit_id in ("b1", "g1"):
        x, y = luck.uniform(4, 44), luck.uniform(4, 44)
        top.unit(unit_id, "questoris", *[(x + 2 * n, y + luck.uniform(-2, 2)) for n in range(-1, 2)])
    models = top.units["b1"].models
    assert top.ask(Sighting, models=models, target="g1") == tuple(shot(top, model=model) for model in models)
