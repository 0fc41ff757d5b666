from itertools import combinations
from math import dist

import pytest

from moderati.engine.proposals import Aim, Apart, Place
from moderati.engine.questions import Under, Within
from moderati.engine.table import Area, box
from tests.support.tabletop import HOUND, REAVER_DEEP, TOKEN, Tabletop, bare_table, piece


def deploy(top, unit_id="b1", **terms):
    return top.propose(Place, thing=unit_id, **{"inside": (top.table.zones[top.units[unit_id].side],), **terms})


@pytest.mark.parametrize("chassis", ["warlord", "questoris"])
@pytest.mark.parametrize(
    "zone", [(box(0, 0, 12, 8), box(36, 0, 48, 8)), (((0, 0), (24, 0), (0, 14)), ((24, 0), (48, 0), (48, 14)))]
)
def test_candidates_are_legal_spread_over_the_zone_and_face_the_enemy(zone, chassis):
    top = Tabletop(table=bare_table(*zone))
    top.unit("g1", chassis)
    place = deploy(top, "g1")
    offered = place.candidates()
    assert not any(top.fault(place, poses) for poses in offered)
    assert min(poses[0][0] for poses in offered) < 6 < 42 < max(poses[0][0] for poses in offered)
    assert {pose[2] for poses in offered for pose in poses} == {270}
    assert place.pick(12345) in offered


def test_a_unit_is_placed_wholly_inside_on_sound_empty_ground():
    top = Tabletop(piece("moat", "dangerous", 0, 0, 5, 5, rule="lava"), piece("mud", "difficult", 10, 0, 15, 5))
    top.unit("b1", "warhound")
    top.unit("b2", "warhound", (40, 6))

    def fault(x, y, **terms):
        return top.fault(deploy(top, **terms), ((x, y, 90),))

    assert not fault(24, 12 - HOUND)
    assert fault(24, 12.01 - HOUND) == "The whole base must be inside blue's zone."
    assert (fault(3, 3), fault(12, 3), fault(40, 4)) == (
        "It may not be placed on Moat.",
        "",
        "It may not be placed on B2.",
    )
    assert fault(24, 6, facing=0) == "It must face 0°."
    assert "must be placed" in top.fault(deploy(top), None)
    assert not top.fault(deploy(top, optional=True), None)
    assert "1 in all" in top.fault(deploy(top), ())


def test_the_last_pocket_is_found_even_sideways_and_then_there_is_no_room():
    walls = ((0, 0, 30.1, 12), (33.2, 0, 48, 12), (30.1, 0, 33.2, 3.3), (30.1, 7.8, 33.2, 12))
    top = Tabletop(*[piece(f"w{n}", "blocking", *wall) for n, wall in enumerate(walls)])
    top.unit("b1", "reaver")
    top.unit("b2", "warhound")
    top.field("b1", deploy(top).candidates()[0])
    assert top.overlaps() == []
    full = deploy(top, "b2")
    assert (full.is_forced(), full.candidates(), full.pick(7), top.fault(full, None)) == (True, [None], None, "")


def test_a_banner_is_placed_as_one_group():
    top = Tabletop()
    top.unit("b1", "questoris")
    assert "one group" in top.fault(deploy(top), tuple((x, 5, 90) for x in (2, 4, 10, 12)))
    assert "on top of each other" in top.fault(deploy(top), tuple((x, 5, 90) for x in (2, 4, 6, 7)))


@pytest.mark.parametrize("chassis", ["warlord", "questoris"])
def test_a_unit_can_come_on_touching_a_side_edge(chassis):
    top, edge = Tabletop(), Area("the west edge", (((0, 0), (0, 48)),))
    top.unit("b1", chassis)
    top.field("b1", deploy(top, inside=(), near=edge, inches=0.25, facing=0).pick(99))
    assert top.ask(Within, of=edge, inches=0.25, among=("b1",)) == ("b1",)


def test_lance_mates_deploy_together_unless_there_is_no_room():
    top = Tabletop()
    top.unit("b1", "questoris")
    top.unit("b2", "questoris", (2, 2), (4, 2), (6, 2))
    far = tuple((x, 5, 90) for x in (30, 32, 34, 36))
    assert top.fault(deploy(top, keep_near=("b2",), gap=6), far) == 'It must be within 6" of B2.'
    top.table.terrain = (piece("pit", "deadly", 0, 3, 16, 12), piece("hole", "deadly", 7, 0, 16, 3))
    assert not top.fault(deploy(top, keep_near=("b2",), gap=6), far)


def test_a_token_keeps_its_distances():
    top = Tabletop()
    top.marker("first", 24, 24)
    top.marker("next")

    def fault(x, y, **terms):
        return top.fault(top.propose(Place, thing="next", **terms), ((x, y, 0),))

    six = 30 + 2 * TOKEN
    assert fault(six, 24, apart=(Apart(("first",), 6),)) == 'It must be more than 6" from First.'
    assert not fault(six, 24, apart=(Apart(("first",), 6, inclusive=True),))
    assert not fault(30.01, 24, apart=(Apart(("first",), 6, by_centre=True),))
    assert (bool(fault(5, 30, margin=5)), fault(5.01, 30, margin=5)) == (True, "")
    zone = (top.table.zones["blue"],)
    assert (fault(9, 12, inside=zone), fault(9, 12.1, outside=zone)) == ("", "")
    assert fault(9, 12, inside=zone, wholly=True)
    assert fault(9, 12, outside=zone)


def test_a_marker_moves_by_its_centre_and_a_flat_one_may_go_anywhere():
    top = Tabletop(piece("hab", "blocking", 20, 20, 30, 30))
    top.marker("cloud", 18, 24, footing="flat", diameter=3)
    move = {"thing": "cloud", "near": "cloud", "inches": 6}
    assert top.fault(top.propose(Place, **move), ((24, 24, 0),)) == "It may not be placed on Hab."
    assert not top.fault(top.propose(Place, **move, anywhere=True), ((24, 24, 0),))
    assert "where it was" in top.fault(top.propose(Place, **move, anywhere=True), ((24.1, 24, 0),))


def test_a_token_leaves_room_for_the_next():
    top = Tabletop()
    top.marker("first")
    strip = Area("the strip", (box(10, 23, 26, 25),))
    place = top.propose(Place, thing="first", inside=(strip,), apart=(Apart((), 10),), more_to_come=1)
    assert "leave room" in top.fault(place, ((18, 24, 0),))
    assert not top.fault(place, ((13, 24, 0),))


@pytest.mark.parametrize("luck", [1, 2**40 + 3, 2**50 + 11])
def test_spacing_shrinks_only_as_far_as_it_must(luck):
    top, strip = Tabletop(), Area("the strip", (box(10, 23.9, 31, 24.1),))
    for count in range(3):
        apart = Apart(tuple(top.table.markers), 12, by_centre=True)
        top.marker(name := f"t{count}")
        place = top.propose(Place, thing=name, inside=(strip,), apart=(apart,), more_to_come=2 - count)
        (top.table.poses[name],) = place.pick(luck)
    assert 10 < min(dist(one, other) for one, other in combinations(top.table.poses.values(), 2)) <= 10.6


def test_the_nearest_clear_spot():
    top = Tabletop(piece("hab", "blocking", 20, 20, 30, 25))
    top.unit("b1", "warhound", (10, 10))
    top.marker("dropped")
    top.marker("buried", 28, 21)
    top.marker("trodden", 10, 11)
    assert top.surveyor.nearest_clear("dropped", top.table.centre)[:2] == pytest.approx((24, 25 + TOKEN), abs=0.5)
    assert top.surveyor.nearest_clear("buried", "buried")[:2] == pytest.approx((28, 20 - TOKEN), abs=0.5)
    assert top.surveyor.nearest_clear("trodden", "trodden") == (10, 11, 0)
    assert all(dist(point, (10, 10)) == pytest.approx(HOUND) for point in top.surveyor.footprint("b1"))


def aim(top, template="blast", **terms):
    inches = 5 if template == "blast" else 0
    return top.propose(
        Aim, **{"template": template, "origin": "b1", "target": "g1", "inches": inches, "arc": "front", **terms}
    )


def duel(x, y):
    top = Tabletop()
    top.unit("b1", "reaver", (24, 10))
    top.unit("g1", "warhound", (x, y))
    return top


def test_a_blast_goes_on_its_target_in_reach_and_off_friends():
    top = duel(24, 30)
    assert aim(top, reach=24).candidates()[0] == ((24, 30),)
    assert top.fault(aim(top), ((24, 32),)) == "The hole must be over G1."
    assert "reaches 18" in top.fault(aim(top, reach=18), ((24, 30),))
    assert not top.fault(aim(top, reach=12), ((24, 30),))
    top.unit("b2", "warhound", (26.5 + HOUND, 30))
    assert "touches B2" in top.fault(aim(top), ((24, 30),))
    assert not top.fault(aim(top), ((23.99, 30),))
    top.unit("b3", "warhound", (21 - HOUND + 1.2, 30))
    top.unit("b4", "warhound", (24, 26.7))
    top.unit("b5", "warhound", (24, 33.3))
    assert aim(top).candidates() == [None]


def test_a_blast_finds_a_target_that_is_barely_in_reach_or_in_arc():
    for top, reach in ((duel(24, 30 + REAVER_DEEP + HOUND), 20), (duel(34 + HOUND * 2**0.5 - 1e-4, 20), 30)):
        offered = aim(top, reach=reach).candidates()
        assert None not in offered
        assert not any(top.fault(aim(top, reach=reach), spot) for spot in offered)
    assert "Front arc" in top.fault(aim(top), ((36, 20),))


def test_a_flame_is_aimed_to_touch_its_target_and_miss_friends():
    top = duel(24, 18)
    top.unit("b2", "warhound", (21.6, 15))
    offered = aim(top, "flame").candidates()
    for (spot,) in offered:
        assert top.ask(Under, template="flame", origin="b1", spot=spot, among=("g1", "b2")).touched == ("g1",)
    assert "must touch G1" in top.fault(aim(top, "flame"), ((30, 17),))
    assert aim(duel(24, 22), "flame").candidates() == [None]


def test_a_bombardment_goes_anywhere_and_is_offered_on_the_enemy_first():
    top = duel(30, 30)
    anywhere = top.propose(Aim, template="blast", inches=5, side="blue")
    assert anywhere.candidates()[0] == ((30, 30),)
    assert (top.fault(anywhere, ((1, 47),)), top.fault(anywhere, ((1, 49),))) == ("", "That spot is off the table.")


def test_a_marker_that_may_be_declined_keeps_its_full_spacing():
    top = Tabletop()
    top.marker("first", 24, 24)
    top.marker("next")
    assert top.propose(Place, thing="next", apart=(Apart(("first",), 34),), optional=True).candidates() == [None]
