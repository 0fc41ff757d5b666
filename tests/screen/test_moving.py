import re
from math import dist
from random import Random

import pytest

from moderati.armoury import muster
from tests.screen.staged import Sketcher, post_sketch, serve
from tests.support.staging import Stage, terrain

near = pytest.approx


def mover(client, unit="reaver", *, pieces=(), order="", foe=(24, 44)):
    """A Reaver has Speed 6 and 2 turns; pushed, 9 and 3. It stands at (24, 10), facing up the table."""
    stage = Stage([unit], ["warhound"], pieces=pieces).stand("b1", 24, 10, 90).stand("g1", *foe, 270)
    stage.b1.order = order
    return Sketcher(serve(client, stage))


def test_a_drag_moves_nothing_until_it_is_confirmed(client):
    sketch = mover(client).drag(25, 14)
    assert sketch.game.view()["version"] == 0
    assert sketch.confirm()["units"][0]["poses"]["b1"] == near([25, 14, 90])


def test_the_log_gives_a_move_to_a_tenth_of_an_inch(client):
    game = serve(client, Stage(["warhound"], ["warhound"]).stand("b1", 24, 10, 90))
    Sketcher(game).drag(24, 14.5).confirm()
    assert 'Blue Warhound moves 4.5".' in [event["text"] for event in game.get("blue", "/log").json()]


def test_a_move_with_no_push_is_one_thing_to_undo(client):
    sketch = mover(client).drag(24, 14)
    sketch.confirm()
    view = sketch.game.act("blue", "undo")
    assert (view["units"][0]["poses"]["b1"], view["ask"]["topic"]) == ([24, 10, 90], "boost")


def test_a_drag_stops_where_speed_runs_out_and_a_push_takes_it_on(client):
    sketch = mover(client).drag(24, 30)
    assert sketch.at() == near((24, 16))
    assert 'Speed 6" of 6"' in sketch.says
    assert "as far as it can go" in sketch.says
    assert "heat on average" not in sketch.says
    sketch.do("boost", value="locomotors")
    assert sketch.at() == near((24, 19))
    assert "heat on average" in sketch.says
    assert sketch.answer == "locomotors"


def test_rough_ground_costs_double_and_dangerous_ground_is_named(client):
    sketch = mover(client, pieces=[terrain("dangerous", 10, 5, 40, 30)]).drag(24, 30)
    assert sketch.at() == near((24, 13))
    assert "cost double" in sketch.says
    assert '3" is in Dangerous terrain' in sketch.says


@pytest.mark.parametrize(("kind", "why"), [("blocking", "Keep is in the way"), ("deadly", "short of Deadly terrain")])
def test_a_drag_stops_short_of_an_obstacle_and_says_so(client, kind, why):
    sketch = mover(client, pieces=[terrain(kind, 10, 15, 40, 25, 8, "Keep")]).drag(24, 16)
    assert 12 < sketch.at()[1] < 14
    assert why in sketch.says
    assert sketch.confirm()["units"][0]["status"] == "fielded"


def test_a_titan_turns_to_go_sideways_unless_it_keeps_its_facing(client):
    sketch = mover(client).drag(40, 10)
    assert sketch.answer[0][-1] == near([30, 10, 45])
    assert sketch.do("keep-facing").answer[0][-1] == near([27, 10, 90])


def test_a_drag_to_the_rear_backs_up(client):
    assert mover(client).drag(24, 2).answer[0][-1] == near([24, 7, 90])


def test_the_knob_turns_as_far_as_turns_allow(client):
    sketch = mover(client).drag(24, 13).drag(23, 0, "knob")
    assert sketch.answer[0][-1] == near([24, 13, 180])
    assert "Turns 2 of 2" in sketch.says
    assert "No turns are left" in sketch.says


def test_a_chosen_facing_outlasts_the_next_drag(client):
    sketch = mover(client).do("turn", by=45).drag(24, 13).drag(26, 13)
    assert sketch.answer[0][-1] == near([26, 13, 135])


def test_turns_are_kept_for_the_facing_rather_than_spent_on_the_way(client):
    sketch = mover(client).do("turn", by=90).drag(26, 10)
    assert sketch.answer[0][-1] == near([26, 10, 180])


def test_the_smallest_step_of_the_keys_moves_a_titan_that_has_not_moved(client):
    assert mover(client).drag(24, 10.1).at() == near((24, 10.1))


def test_knights_are_warned_only_of_ground_that_harms_them(client):
    harmless = mover(client, "questoris", pieces=[terrain("dangerous", 10, 12, 40, 16)]).drag(24, 17)
    assert "unharmed" in harmless.says
    moat = terrain("dangerous", 10, 12, 40, 16, piece_id="Moat", style="moat", rule="stronghold")
    stage = Stage(["questoris"], ["warhound"], pieces=[moat], effects=["stronghold"]).stand("b1", 24, 10, 90)
    says = Sketcher(serve(client, stage)).drag(24, 17).says
    assert "is in the Moat" in says
    assert "Strength 8" in says


def test_full_strides_second_move_is_named_and_offers_no_turns(client):
    stage = Stage(["reaver"], ["warhound"]).stand("b1", 24, 10, 90)
    stage.b1.order = "full-stride"
    game = serve(client, stage, phase="combat")
    assert "Full Stride: move Blue Reaver again." in game.page("blue")
    assert not re.search(r"\d turn|Turns|Turn left", Sketcher(game).reply["panel"])


def test_a_waypoint_bends_the_path(client):
    sketch = mover(client).drag(24, 13).do("bend").drag(40, 13)
    assert sketch.answer[0] == [near([24, 13, 90]), near([27, 13, 45])]


@pytest.mark.parametrize("unit", ["warhound", muster.banner("questoris", 3)])
def test_a_drag_past_a_corner_goes_round_it(client, unit):
    sketch = mover(client, unit, pieces=[terrain("blocking", 24.3, 12.6, 24.8, 13, 9)]).drag(24, 16)
    assert sketch.at() == near((24, 16))
    assert len(sketch.answer[0]) == 2
    assert not sketch.reply["fault"]


def test_a_charging_titan_turns_before_it_sets_off(client):
    sketch = mover(client, order="charge").drag(24, 15).do("turn", by=30)
    assert [pose[2] for pose in sketch.answer[0]] == [120, 120]
    assert sketch.confirm()["units"][0]["poses"]["b1"] == near([24, 15, 120])


def test_the_plan_says_whom_the_guns_would_reach(client):
    sketch = mover(client, "warhound", foe=(24, 30)).drag(24, 14)
    assert "In its sights: Green Warhound" in sketch.says
    assert "No enemy is in its sights" in sketch.do("turn", by=90).says


def test_a_banner_moves_as_one_and_a_knight_can_be_moved_alone(client):
    sketch = mover(client, muster.banner("questoris", 3))
    before = [sketch.at(each) for each in "012"]
    sketch.drag(24, 18)
    assert [sketch.at(each) for each in "012"] == [near((x, y + 8)) for x, y in before]
    sketch.do("singly").drag(before[2][0] + 5, 12, "2")
    assert sketch.at("0") == near((24, 18))
    assert "must end as one group" in sketch.reply["fault"]
    poses = sketch.drag(before[2][0], 16, "2").confirm()["units"][0]["poses"]
    assert [pose[1] for pose in poses.values()] == near([18, 18, 16])


def test_a_knight_drops_back_for_one_that_a_wall_has_stopped(client):
    sketch = mover(client, muster.banner("questoris", 3), pieces=[terrain("blocking", 32, 2, 36, 20, 8)])
    sketch.drag(34, 10)
    assert not sketch.reply["fault"]
    assert dist(sketch.at("0"), (24, 10)) > 2


@pytest.mark.parametrize("order", ["", "charge", "split-fire"])
def test_wherever_a_titan_is_dragged_the_move_is_legal(client, order):
    pieces = [
        terrain("blocking", 27, 11, 31, 16, 8),
        terrain("difficult", 18, 12, 23, 17),
        terrain("deadly", 20, 2, 30, 5),
    ]
    sketch, luck = mover(client, pieces=pieces, order=order, foe=(23, 19)), Random(1)
    for number in range(25):
        sketch.drag(luck.uniform(14, 34), luck.uniform(0, 20), "knob" if number % 3 == 2 else "0")
        assert not sketch.reply["fault"]


def test_an_illegal_move_changes_nothing_and_says_why(client):
    sketch = mover(client)
    before = sketch.game.view()
    reply = sketch.game.post("blue", "actions/move", ask=sketch.ask["id"], answer=[[[24, 30, 90]]])
    assert (reply.status_code, reply.json()["error"]) == (422, 'That costs 20" of Speed, and it has 6".')
    assert sketch.game.view() == before


def test_the_opponent_can_neither_answer_nor_sketch_out_of_turn(client):
    sketch = mover(client)
    game, ask, before = sketch.game, sketch.ask["id"], sketch.game.view()
    for reply in (
        game.post("green", "answers", ask=ask, answer="none"),
        game.post("green", "actions/move", ask=ask, answer=[]),
        post_sketch(game, "green", ask=ask),
    ):
        assert (reply.status_code, reply.json()["error"]) == (403, "That is for Blue to answer.")
    assert post_sketch(game, "blue", ask="0-0").status_code == 409
    assert game.view() == before


@pytest.mark.parametrize(
    "body",
    [
        {"draft": {"to": [[1, 2], [3, 4]]}},
        {"draft": {"fixed": [[[1, 2, 3]] * 40]}},
        {"draft": {"fixed": "far"}},
        {"draft": [0] * 20_000},
        {"gesture": {"kind": "drag", "to": [1e300, 0]}},
        {"gesture": {"kind": "drag", "to": "there"}},
        {"gesture": 7},
    ],
)
def test_a_malformed_sketch_is_refused(client, body):
    sketch = mover(client)
    assert post_sketch(sketch.game, "blue", ask=sketch.ask["id"], **body).status_code == 422
