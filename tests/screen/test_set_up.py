import pytest

from tests.screen.staged import Sketcher, controls
from tests.support.serving import ApiGame

near = pytest.approx


def sketch_of(client, topic, **wish):
    """The first ask with this topic, whoever it is for."""
    game = ApiGame.create(client, "screen", seed=2, **wish)
    view = game.play(until=lambda view: any(ask["topic"] == topic for ask in game.view(view["waiting_for"][0])["asks"]))
    return Sketcher(game, view["waiting_for"][0])


def test_terrain_can_be_moved_turned_resized_copied_and_removed(client):
    sketch = sketch_of(client, "terrain", planetary="arid-world")
    first, second, *rest = sketch.answer
    sketch.drag(24, 24, first["id"]).do("turn", by=90).do("larger").do("copy")
    sketch.do("choose", grip=second["id"]).do("remove")
    assert sketch.at(first["id"]) == near((24, 24), abs=0.02)
    laid = sketch.confirm()["table"]["terrain"]
    assert laid[1:-1] == rest
    assert (laid[0]["id"], laid[-1]["kind"]) == (first["id"], first["kind"])

    def extent(piece, axis):
        return max(each[axis] for each in piece["shape"]) - min(each[axis] for each in piece["shape"])

    assert extent(laid[0], 0) == near(1.15 * extent(first, 1), abs=0.03)


def test_a_piece_of_any_kind_can_be_added_to_scenery_and_to_nothing_else(client):
    sketch = sketch_of(client, "terrain", planetary="arid-world")
    for name in ("Silo", "Silo", "Rubble", "Sump", "Pit", "No such thing"):
        sketch.do("add", value=name)
    added = sketch.confirm()["table"]["terrain"][-5:]
    assert [piece["kind"] for piece in added] == ["blocking", "blocking", "difficult", "dangerous", "deadly"]
    forge = sketch_of(client, "forge", mission="hell-forge")
    assert len(forge.do("add", value="Silo").answer) == 1


def test_a_piece_dragged_off_the_table_stays_on_it(client):
    sketch = sketch_of(client, "terrain", planetary="arid-world")
    piece = sketch.drag(-20, 90, sketch.answer[0]["id"]).answer[0]
    assert (min(x for x, _ in piece["shape"]), max(y for _, y in piece["shape"])) == (0, 48)


def test_a_bridge_slides_along_the_moat_which_is_cut_anew(client):
    sketch = sketch_of(client, "bridges", mission="stronghold")
    bridge = min(sketch.reply["grips"], key=lambda grip: grip["x"])
    assert "apart, and need" in sketch.drag(bridge["x"] + 6, 40, bridge["id"]).reply["fault"]
    laid = sketch.drag(0, 40, sketch.reply["draft"]["chosen"]).confirm()["table"]["terrain"]
    assert min(x for piece in laid if piece["style"] == "bridge" for x, _ in piece["shape"]) == 0


def test_a_chasm_is_dragged_or_passed_on(client):
    sketch = sketch_of(client, "chasm", mission="frozen-wasteland")
    assert controls(sketch.reply["panel"])["decline"][1]["answer"] == []
    first = sketch.answer
    assert sketch.do("layout").answer != first
    grip = sketch.reply["grips"][0]["id"]
    assert sketch.drag(24, 24, grip).at(grip) == near((24, 24), abs=0.02)


def test_a_unit_outside_its_zone_says_why_and_cannot_be_confirmed(client):
    sketch = sketch_of(client, "deploy", map="line-of-battle", primary="conquest")
    start = sketch.answer
    assert "The whole base must be inside" in sketch.drag(24, 24).says
    assert "confirm" not in controls(sketch.reply["panel"])
    assert sketch.do("hint").answer == start


def test_a_banner_is_set_down_in_formation_and_turned_as_one(client):
    sketch = sketch_of(client, "deploy", forces={"blue": "household", "green": "household"}, primary="conquest")
    (x0, y0), (x1, y1) = sketch.at("0"), sketch.at("1")
    sketch.drag(24, 24).do("turn", by=90)
    assert sketch.at("1") == near((24 - (y1 - y0), 24 + (x1 - x0)))


def test_a_token_too_far_from_the_centre_says_why(client):
    sketch = sketch_of(client, "objective", primary="seize-and-hold")
    assert "It must be within" in sketch.drag(3, 3).reply["fault"]


def test_no_asset_is_placed_on_another(client):
    game = ApiGame.create(client, "screen", seed=11, planetary="forge-world", bots={"green": "standard"})
    ask = game.play(until=lambda view: view["ask"]["topic"] == "stratagems")["ask"]
    game.act("blue", "answer", ask=ask["id"], answer=["macro-cannon-battery", "command-bastion"])
    game.play(until=lambda view: view["ask"]["topic"] == "asset")
    first = Sketcher(game)
    first.confirm()
    second = Sketcher(game)
    assert second.ask["topic"] == "asset"
    assert not second.reply["fault"]
    assert "It may not be placed on Blue" in second.drag(*first.at()).says
    assert "confirm" not in controls(second.reply["panel"])
