from dataclasses import replace

import pytest

from moderati.armoury.labels import with_points
from moderati.armoury.presets import preset
from moderati.games import joining
from moderati.games.new_game import GameOptions, new_game
from moderati.scenarios.draw import draw
from tests.support.companion import TableGame
from tests.support.serving import client  # noqa: F401


@pytest.mark.parametrize(
    ("name", "points", "label"),
    [
        ("Legio of 1,240 points", 1240, "Legio of 1,240 points"),
        ("Mortis 1500pts", 1500, "Mortis 1500pts"),
        ("Legio of 1,240 points", 240, "Legio of 1,240 points, 240 points"),
        ("Grot", 1, "Grot, 1 point"),
    ],
)
def test_a_forces_points_are_stated_once(name, points, label):
    assert with_points(name, points) == label


def test_the_join_page_states_a_built_forces_points_once(client):  # noqa: F811
    force = replace(preset("axiom"), name=f"Legio of {preset('axiom').points:,} points")
    game = new_game("game", GameOptions(mode="table", briefing=draw(1), forces={"blue": force, "green": force}))
    joining.invite(game, "green")
    client.app.state.site.manager.add(game.id, lambda: game)
    assert f"Your force is {force.name}." in client.get(f"/games/game/join/{game.seats['green'].invitation}").text


def test_an_event_of_one_table_says_so(client):  # noqa: F811
    client.post("/events", data={"tables": 1, "name": "Club night"})
    assert "1 table ·" in client.get("/events").text


def test_repair_dice_entered_as_counts_are_not_told_as_faces_that_no_one_rolled(client):  # noqa: F811
    game = TableGame.stage(client, ["reaver"], ["warhound"], phase="damage-control")
    game.edit("b1", set={"heat": 1, "shields_lost": 1})
    game.start("repair", "b1")
    bands = [band["label"] for band in game.asked()["bands"]]
    game.reply("repair", {"counts": [int(label in ("1-3", "4", "5")) for label in bands]})
    assert game.asked()["prompt"].endswith("has repair dice 1-3, 4, 5.")
