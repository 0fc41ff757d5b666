from dataclasses import replace

import pytest

from moderati.abilities.stratagems.base import HAND
from tests.screen.staged import Sketcher, serve
from tests.support.serving import ApiGame
from tests.support.staging import duel


def blue_moves(client, hand, order="", *, edition=2, bots=None):
    """Green has Stratagem points that it has not shown, and may hold mines for the move that Blue then makes."""
    stage = duel("reaver", "warhound", apart=30, effects=[HAND])
    stage.state.tables = replace(stage.state.tables, edition=edition)
    stage.state.secrets["green"][HAND] = hand
    stage.state.memory[f"{HAND}/unshown/green"] = 3
    game = serve(client, stage, bots=bots)
    if order:
        game.act("green", "leave-order", card="thermal-mines", order=order)
    Sketcher(game).drag(24, 8).confirm()
    return game


def played(game):
    return any("plays Thermal Mines" in event["text"] for event in game.get("blue", "/log").json())


def test_a_held_card_and_an_empty_hand_look_alike_to_the_opponent(client):
    games = blue_moves(client, ()), blue_moves(client, ("thermal-mines",), "hold")
    for game in games:
        assert game.view("green")["ask"]["topic"] == "boost"
        assert "Thermal Mines" not in game.page("blue")
    empty, holding = (game.view("blue") | {"id": "", "version": 0, "undo": None} for game in games)
    assert empty == holding


@pytest.mark.parametrize(("order", "plays"), [("first", True), ("hold", False)])
def test_an_order_is_carried_out_without_a_question(client, order, plays):
    game = blue_moves(client, ("thermal-mines",), order)
    assert played(game) == plays
    assert game.view("green")["ask"]["topic"] == "boost"


def test_with_no_order_left_the_bot_judges(client):
    advised = blue_moves(client, ("thermal-mines",), "ask").view("green")["ask"]["suggestion"]
    assert played(blue_moves(client, ("thermal-mines",))) == (advised == "thermal-mines")


def test_a_player_may_have_the_game_stop_and_ask(client):
    ask = blue_moves(client, ("thermal-mines",), "ask").view("green")["ask"]
    assert [option["id"] for option in ask["options"]] == ["thermal-mines", "pass"]


def test_an_older_game_and_a_game_against_the_bot_ask_as_before(client):
    assert blue_moves(client, (), edition=1).view("green")["ask"]["topic"] == "stratagem"
    game = ApiGame.create(client, "screen", seed=1, bots={"green": "standard"})
    game.play(until=lambda view: view["ask"]["topic"] == "stratagems")
    game.act("blue", "answer", ask=game.view()["ask"]["id"], answer=["blind-barrage"])
    assert not game.play(until=lambda view: view["ask"]["topic"] == "stratagem")["over"]


def test_an_order_needs_the_card_and_a_known_word(client):
    game = blue_moves(client, ("thermal-mines",), "hold")
    assert "When to play your cards" in game.page("green")
    assert game.post("blue", "actions/leave-order", card="thermal-mines", order="first").status_code == 403
    assert "first" in game.post("green", "actions/leave-order", card="thermal-mines", order="frist").json()["error"]


@pytest.mark.slow
def test_two_friends_are_never_asked_a_question_with_one_answer(client):
    game, asked = ApiGame.create(client, "screen", seed=3, rounds=2), []
    game.play(until=lambda view: asked.append(game.view(view["waiting_for"][0])["ask"]))
    choices = [ask for ask in asked if ask["kind"] == "choose"]
    assert len(choices) > 50
    assert [ask["prompt"] for ask in choices if len(ask["options"]) < 2] == []
