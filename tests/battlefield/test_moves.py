from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings

from moderati.engine.proposals import Move
from moderati.engine.questions import Journey, Shove, Within
from moderati.scenarios.terrain.generator import generate_terrain
from tests.support.oracle import lucks, seeded
from tests.support.tabletop import HOUND, KNIGHT, REAVER_DEEP, Tabletop, bare_table, piece

NOSE = 10 + HOUND  # where the front of a Warhound on (24, 10) is


def hound(*terrain):
    top = Tabletop(*terrain)
    top.unit("b1", "warhound", (24, 10))
    return top


def fault(top, *route, speed=8, **limits):
    return top.fault(top.propose(Move, unit="b1", speed=speed, **limits), (route,))


def travel(top, *route, **fields):
    return top.ask(Journey, models=("b1",), routes=(route,), **fields)


def test_speed_is_spent_double_outside_the_front_arc():
    top, diagonal = hound(), 8 / 2**0.5
    assert not fault(top, (24, 18, 90))
    assert fault(top, (24, 18.001, 90)) == 'That costs 8.01" of Speed, and it has 8".'
    assert not fault(top, (24 + diagonal, 10 + diagonal, 90))
    assert 'costs 15.89"' in fault(top, (24 + diagonal, 9.92 + diagonal, 90))
    assert not fault(top, (24, 6, 90))
    assert "costs double" in fault(top, (28.1, 10, 90))


def test_turns_are_counted_in_forty_fives_and_leg_by_leg():
    top = hound()
    assert not fault(top, (24, 10, 0), turns=2)
    assert "3 turns" in fault(top, (24, 10, 359), turns=2)
    assert "2 turns" in fault(top, (24, 12, 95), (24, 14, 100), turns=1)
    assert not fault(top, (32, 10, 45), turns=1)


def test_the_limits_of_a_charge_a_stride_and_a_flood():
    top = hound()
    assert "Front arc" in fault(top, (26, 10, 90), forward_only=True)
    assert not fault(top, (26, 12, 45), charge=True, turns=1)
    assert "before it sets off" in fault(top, (24, 12, 90), (24, 12, 45), charge=True, turns=1)
    assert not fault(top, (24, 18, 90), speed=12, most_inches=8)
    assert '8" at most' in fault(top, (24, 18.1, 90), speed=12, most_inches=8)


def test_rough_ground_costs_double_while_any_of_the_base_is_in_it_and_only_once():
    top = hound(piece("mud", "difficult", 0, NOSE + 2, 48, 30), piece("acid", "dangerous", 0, NOSE + 3, 48, 30))
    assert not fault(top, (24, 15, 90))
    assert fault(top, (24, 15.01, 90))
    top.table.poses["b1"] = (24, 20, 90)
    assert not fault(top, (24, 18, 90))
    assert fault(top, (24, 17.9, 90))


def test_hazards_are_full_inches_in_the_union_of_each_kind():
    top = hound(
        piece("acid", "dangerous", 0, NOSE + 1, 48, 20),
        piece("more", "dangerous", 0, NOSE + 2, 48, 20),
        piece("moat", "dangerous", 0, NOSE + 3, 48, 20, rule="lava"),
    )
    assert travel(top, (24, 15, 90), hazards=("dangerous", "lava")).hazards == {"dangerous": 4, "lava": 2}
    assert travel(top, (24, 13.9, 90), hazards=("dangerous", "lava")).hazards == {"dangerous": 2}


def test_a_base_may_touch_but_not_cross_another_or_the_edge():
    top = hound()
    top.unit("g1", "warhound", (24, 13 + 2 * HOUND))
    assert not fault(top, (24, 13, 90))
    assert fault(top, (24, 13.01, 90)) == fault(top, (24, 22, 90), speed=12) == "G1 is in the way."
    assert not fault(top, (24, HOUND, 90), speed=20)
    assert "on the table" in fault(top, (24, HOUND - 0.01, 90), speed=20)


@pytest.mark.parametrize(("depth", "height", "over"), [(1, 2.9, True), (1, 3, False), (3.2, 1, False)])
def test_a_titan_steps_over_what_is_both_low_and_narrow(depth, height, over):
    top = hound(piece("wall", "blocking", 0, 12, 48, 12 + depth, height=height))
    assert fault(top, (24, 18, 90)) == ("" if over else "Wall is in the way.")
    assert fault(top, (24, 12, 90))


def test_an_oval_base_needs_room_to_turn():
    top = Tabletop(piece("hab", "blocking", 0, 10.1 + REAVER_DEEP, 48, 20, height=9))
    top.unit("b1", "reaver", (24, 10))
    assert "swing into Hab" in fault(top, (24, 10, 270), turns=4)
    assert not fault(top, (24, 9, 90), (24, 9, 270), turns=4)


def test_a_move_crosses_tokens_and_flat_markers_and_ends_only_on_the_flat():
    top = hound()
    top.marker("relic", 24, 14)
    top.marker("mine", 24, 13, footing="flat")
    top.marker("pit", 24, 18, footing="flat")
    assert "not end on it" in fault(top, (24, 15, 90))
    assert not fault(top, (24, 18, 90))
    went = travel(top, (24, 18, 90), underfoot=("mine", "pit"))
    assert (went.crossed, went.stood_on, went.poses) == (("mine", "pit"), ("pit",), {"b1": (24, 18, 90)})


def test_the_charge_distance_is_a_straight_line():
    assert travel(hound(), (27, 13, 90), (24, 16, 90)).straight == 6
    assert travel(hound(), (24, 15.99, 90)).straight == 5
    turned = travel(hound(), (24, 10, 45))
    assert (turned.moved, turned.turned) == (False, True)


def test_deadly_ground_may_be_entered_but_is_never_offered():
    top = hound(piece("chasm", "deadly", 0, NOSE + 2, 48, 20))
    assert not fault(top, (24, 16, 90))
    assert travel(top, (24, 12, 90)).fallen == ()
    assert travel(top, (24, 12.01, 90)).fallen == ("b1",)
    offered = top.propose(Move, unit="b1", speed=8, turns=3).candidates()
    assert 11 < max(routes[0][-1][1] for routes in offered if routes) < 12


def test_a_model_that_overhangs_may_only_move_away():
    top = hound(piece("chasm", "deadly", 0, 0, 48, 9))
    assert "only move away" in fault(top, (26, 10, 90))
    assert "only move away" in fault(top, (24, 9.9, 90))
    assert not fault(top, (26, 12, 90))
    assert travel(top, (24, 10.2, 90)).fallen == ()
    assert travel(top, (24, 12, 90), (24, 10, 90)).fallen == ("b1",)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (((), ()), "a route for each model"),
        ((((24, 10, 90),) * 33,), "32 legs"),
        ((((1e300, 10, 90),),), "on the table"),
        ((((float("nan"), 10, 90),),), "on the table"),
    ],
)
def test_absurd_routes_are_refused(answer, said):
    top = hound()
    assert said in top.fault(top.propose(Move, unit="b1", speed=8), answer)


def test_a_preview_gives_the_cost_even_of_an_illegal_route():
    top = hound(piece("acid", "dangerous", 0, NOSE + 2, 48, 30))
    shown = top.surveyor.preview(top.propose(Move, unit="b1", speed=8, turns=2), (((24, 16, 80),),))
    assert (shown.cost, shown.inches, shown.turns) == pytest.approx((10, 6, 1), abs=1e-5)
    assert dict(shown.hazards) == {"dangerous": pytest.approx(4, abs=1e-5)}
    assert "Speed" in shown.fault


def test_a_titan_is_offered_the_moves_that_a_player_would_make():
    top = hound()
    top.unit("g1", "reaver", (17, 17), facing=10)
    top.marker("relic", 30, 15)
    offered = top.propose(Move, unit="b1", speed=8, turns=3).candidates()
    assert offered[0] == ()
    assert 30 <= len(offered) == len(set(offered)) <= 60
    reached = set()
    for (route,) in offered[1:]:
        top.table.poses["b1"] = route[-1]
        reached |= {*top.ask(Within, of="b1", among=("g1",)), *top.ask(Within, of="b1", inches=1, among=("relic",))}
    assert reached == {"g1", "relic"}
    assert {(24, 18, 90), (24, 6, 90), (28, 10, 90), (24, 10, 135)} <= {routes[0][-1] for routes in offered[1:]}


def test_a_pick_is_uniform_among_the_candidates():
    top, luck = hound(piece("hab", "blocking", 20, 13, 30, 20, height=9)), Random(1)
    move = top.propose(Move, unit="b1", speed=8, turns=1)
    picks = Counter(move.pick(luck.getrandbits(64)) for _ in range(6000))
    fair = 6000 / len(move.candidates())
    assert set(picks) == set(move.candidates())
    assert 0.75 * fair < min(picks.values()) <= max(picks.values()) < 1.25 * fair


def test_a_titan_with_no_speed_is_asked_only_if_it_can_turn():
    top = hound()
    assert top.propose(Move, unit="b1", speed=0).is_forced()
    assert top.propose(Move, unit="b1", speed=0, turns=1).candidates() == [(), (((24, 10, 135),),), (((24, 10, 45),),)]


def knights(*terrain, spots=((20, 10), (23, 10), (26, 10))):
    top = Tabletop(*terrain)
    top.unit("b1", "questoris", *spots)
    return top, top.propose(Move, unit="b1", speed=10)


def test_knights_go_any_way_through_each_other_and_over_rough_ground():
    top, move = knights(piece("acid", "dangerous", 0, 0, 48, 48))
    routes = (((30, 10, 0),), (), ((26, 11, 0),))
    assert not top.fault(move, routes)
    went = top.ask(Journey, models=top.units["b1"].standing, routes=routes, hazards=("dangerous",))
    assert (went.hazards, went.straight) == ({"dangerous": 10}, 0)
    assert "Knights 1 and 2" in top.fault(move, (((22, 10, 0),), (), ()))


def test_knights_cannot_step_over_walls_and_charge_in_one_line():
    top, move = knights(piece("wall", "blocking", 0, 12, 48, 12.2, height=0.5))
    assert top.fault(move, ((), (), ((26, 14, 0),))) == "Knight 3: Wall is in the way."
    assert "one straight line" in top.fault(
        top.propose(Move, unit="b1", speed=10, charge=True), ((), (), ((26, 9, 0), (25, 9, 0)))
    )


def test_a_banner_ends_linked_by_gaps_of_three_inches():
    top, move = knights()
    assert not top.fault(move, ((), (), ((26 + 2 * KNIGHT, 10, 0),)))
    assert "one group" in top.fault(move, ((), (), ((26.01 + 2 * KNIGHT, 10, 0),)))


def test_a_split_banner_must_close_up_as_far_as_it_can():
    top, move = knights(spots=((4, 10), (6, 10), (44, 10)))
    assert "as near to that as it can" in top.fault(move, ())
    assert not top.fault(move, (((14, 10, 0),), ((16, 10, 0),), ((34, 10, 0),)))
    assert all(routes[2][0][0] < 35 for routes in move.candidates())


def test_a_banner_rejoins_its_lance_when_it_can():
    top, _ = knights()
    top.unit("b2", "questoris", (20, 24), (23, 24), (26, 24))
    move = top.propose(Move, unit="b1", speed=10, keep_near=("b2",), gap=6)
    assert top.fault(move, ()) == 'It must end within 6" of B2.'
    assert move.candidates()
    assert not any(top.fault(move, routes) for routes in move.candidates())


def test_a_banner_regroups_to_pass_a_gap_narrower_than_its_line():
    _, move = knights(piece("west", "blocking", 0, 15, 21, 17), piece("east", "blocking", 25, 15, 48, 17))
    assert any(routes and all(route and route[0][1] > 15 for route in routes) for routes in move.candidates())


@settings(seeded, max_examples=12)
@given(lucks)
def test_every_offered_move_is_legal_and_no_move_or_shove_makes_an_overlap(luck):
    table = bare_table()
    top = Tabletop(*generate_terrain(table, luck.randrange(999), density=0.25), table=table)
    for unit_id, chassis in {"b1": "warlord", "b2": "questoris", "g1": "reaver", "g2": "warhound"}.items():
        unit = top.unit(unit_id, chassis)
        for model in unit.models:
            table.poses[model] = (0, 0, luck.uniform(0, 360))
        unit.status = "fielded"
        for model in unit.models:
            table.poses[model] = top.surveyor.nearest_clear(model, table.centre)
    for unit in [*top.units.values()] * 2:
        charge = luck.random() < 0.3
        move = top.propose(Move, unit=unit.id, speed=7, turns=luck.randrange(4), charge=charge, forward_only=charge)
        assert not any(top.fault(move, routes) for routes in move.candidates()[:: 1 if len(unit.models) == 1 else 4])
        table.poses.update(top.ask(Journey, models=unit.models, routes=move.pick(luck.getrandbits(64))).poses)
        table.poses.update(top.ask(Shove, models=unit.models, inches=3, bearing=luck.uniform(0, 360)).poses)
        assert top.overlaps() == []
