"""Army rules and Stratagems on screen: how they are offered, and how they show."""

import re
from dataclasses import replace

import pytest

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.stratagems.base import HAND
from moderati.armoury import muster
from moderati.engine.table import Marker
from moderati.games.new_game import GameOptions, new_game
from moderati.rosters.dealing import deal_force
from moderati.scenarios.draw import draw
from moderati.ui.screen.art import markers
from moderati.ui.screen.names import models_named, short_name
from tests.screen.pointer import Pointer
from tests.screen.staged import Sketcher, serve, words
from tests.screen.test_show import beats, script
from tests.support.army import having
from tests.support.browser import serious_faults
from tests.support.serving import ApiGame
from tests.support.staging import Stage, duel

RULE = "unbridled-hatred"  # 2" of Speed, offered as each Titan moves; the bot takes it only to charge


def answer(game, answer, seat="blue"):
    return game.act(seat, "answer", ask=game.view(seat)["ask"]["id"], answer=answer)


def first_offer(client, manager=None):
    stage = Stage([having(RULE)] * 3, ["warhound"]).stand("g1", 44, 44, 270)
    for number in (1, 2, 3):
        stage.stand(f"b{number}", 8 * number, 4, 90)
    game = serve(client, stage, manager=manager, bots={"green": "standard"})
    assert answer(game, "b1")["ask"]["topic"] == RULE
    return game


def second_titan(game):
    if game.view()["ask"]["topic"] == RULE:
        answer(game, "no")
    Sketcher(game).confirm()
    return answer(game, "b2")


def test_an_offer_that_comes_at_every_activation_is_asked_once_and_then_waits_beside_the_move(client):
    game = first_offer(client)
    view = second_titan(game)
    assert (view["ask"]["topic"], view["passed_over"]) == ("boost", {RULE: ["yes", "no"]})
    assert 'of 6"' in Sketcher(game).says
    view = game.act("blue", "take-offer", ask=view["ask"]["id"], rule=RULE, answer="yes")
    assert (view["ask"]["unit"], view["passed_over"]) == ("b2", {})
    assert 'of 8"' in Sketcher(game).says
    assert 'data-note="Unbridled Hatred"' in game.page("blue")
    game.act("blue", "undo", mark=view["undo"]["mark"])
    assert 'of 6"' in Sketcher(game).says


def test_an_offer_that_the_bot_would_take_is_still_asked(client):
    game = first_offer(client)
    with client.app.state.site.manager.changing(game.id) as served:
        served.battle.state.units["b2"].order = "charge"
    assert second_titan(game)["ask"]["topic"] == RULE


@pytest.mark.parametrize(("when", "now", "later"), [("always", RULE, RULE), ("never", "boost", "boost")])
def test_a_player_says_how_often_to_be_asked(client, when, now, later):
    game = first_offer(client)
    assert "Ask me about it Every time When useful Never" in words(game.page("blue"))
    assert game.act("blue", "ask-when", rule=RULE, when=when)["ask"]["topic"] == now
    assert second_titan(game)["ask"]["topic"] == later


def test_an_offer_is_gone_once_the_reactor_has_been_rolled(client):
    game = first_offer(client)
    second_titan(game)
    view = answer(game, game.view()["ask"]["options"][0]["id"])
    assert (view["ask"]["unit"], view["passed_over"]) == ("b2", {})
    refused = game.post("blue", "actions/take-offer", ask=view["ask"]["id"], rule=RULE, answer="yes")
    assert refused.json()["error"] == "That rule is not on offer now."


def test_a_bad_word_about_an_offer_changes_nothing(client):
    game = first_offer(client)
    before = second_titan(game)
    assert "never" in game.post("blue", "actions/ask-when", rule=RULE, when="nevre").json()["error"]
    assert RULE in game.post("blue", "actions/ask-when", rule="hatred", when="never").json()["error"]
    assert game.post("blue", "actions/ask-when", rule=RULE, when="never", seat="green").status_code == 403
    assert "maybe" in game.post("blue", "actions/take-offer", ask=before["ask"]["id"], rule=RULE, answer="maybe").text
    assert game.view() == before


@pytest.mark.slow
def test_an_offer_is_taken_from_beside_the_move_on_a_phone(club):
    second_titan(game := first_offer(club.client, club.manager))
    blue = Pointer(page := club.seat(game, "blue"))
    assert page.locator("#confirm").bounding_box()["y"] < page.viewport_size["height"] - 44
    page.get_by_text("Use Unbridled Hatred?").tap()
    assert not serious_faults(page)
    page.get_by_role("button", name="Use Unbridled Hatred").tap()
    blue.settle()
    page.locator(".label", has_text="Unbridled Hatred").wait_for()


def test_against_the_bot_a_card_can_be_put_by_so_that_it_is_not_offered(client):
    for order, asked in (("ask", True), ("hold", False)):
        stage = duel("reaver", "warhound", apart=30, effects=[HAND])
        stage.state.secrets["blue"][HAND] = ("thermal-mines",)
        stage.state.memory[f"{HAND}/unshown/blue"] = 3
        game = serve(client, stage, bots={"green": "standard"})
        assert game.view()["secret_orders"] == {"thermal-mines": "ask"}
        game.act("blue", "leave-order", card="thermal-mines", order=order)
        Sketcher(game).confirm()
        assert ("Play a Stratagem on" in game.page("blue")) == asked


def test_a_stratagem_is_shown_as_a_card_and_its_bombardment_lands(client):
    game = ApiGame.create(client, "screen", seed=1, bots={"green": "standard"})
    game.play(until=lambda view: view["ask"]["topic"] == "stratagems")
    answer(game, ["artillery-bombardment"])
    game.play(until=lambda view: view["ask"]["topic"] == "stratagem")
    seen = script(game)["told"]
    game.step(answer(game, "artillery-bombardment"))
    told = script(game, seen)
    played, landed, *_ = beats(told)
    assert (told["actions"][0]["title"], played["card"]["name"]) == ("Stratagems", "Artillery Bombardment")
    assert [radius for _, _, radius in landed["blasts"]] == [2.5]


def test_an_offer_to_re_roll_says_what_was_rolled(client):
    game = serve(client, duel(having("unholy-benedictions"), "warlord", apart=20), phase="combat")
    game.play(until=lambda view: view["ask"] and view["ask"]["topic"] == "unholy-benedictions")
    assert re.search(r"Keep the roll You rolled \d", words(game.page("blue")))


def test_a_marker_that_blocks_sight_is_drawn_as_smoke():
    token = Marker(id="veil-1", kind="veil", name="Veil 1", diameter=5, opaque=True)
    assert "#vapour" in markers.symbol(token)
    assert "#vapour" not in markers.symbol(replace(token, opaque=False))


def test_a_tapped_marker_says_what_its_rule_does(client):
    stage = duel("reaver", "warhound")
    stage.state.table.markers["fire"] = Marker(id="fire", kind="infernus-missiles", name="Fire", footing="flat")
    stage.state.table.poses["fire"] = (10, 10, 0)
    game = serve(client, stage)
    page = game.page("blue", f"?ask={game.view()['ask']['id']}&unit=fire")
    assert f"Fire : {ARMY_RULES['infernus-missiles'].summary}" in words(page)
    assert 'href="#mark-conflagration"' in page


def test_names_are_short_where_the_side_is_plain():
    stage = Stage(["reaver", muster.titan("warhound", name="Blue Ruin")], [muster.banner("questoris", 3)])
    assert [short_name(stage.b1), short_name(stage.b2)] == ["Reaver", "Blue Ruin"]
    assert models_named(stage.state, ["b1", "g1.1", "g1.3"]) == f"Blue Reaver and 2 of {stage.g1.name}"


@pytest.mark.slow
@pytest.mark.parametrize("legios", [("legio-interfector", "legio-defensor"), ("house-terryn", "legio-tritonis")])
def test_a_battle_of_two_full_lists_has_a_page_and_a_show_throughout_and_does_not_nag(client, legios):
    forces = {side: deal_force(legio, 1750, 1) for side, legio in zip(("blue", "green"), legios, strict=True)}
    options = GameOptions(mode="screen", briefing=draw(1), forces=forces, bots={"green": "standard"}, seed=1)
    game = ApiGame.adopt(client, client.app.state.site.manager, lambda game_id: new_game(game_id, options))
    declined, seen = [], 0

    def look(view):
        nonlocal seen
        assert view["ask"]["id"] in game.page("blue")
        seen = script(game, seen)["told"]
        declined.extend([view["ask"]["topic"]] * (view["ask"]["suggestion"] == "no"))

    rounds = game.play(until=look)["round"]
    assert "Turning points" in game.page("blue")
    assert all(declined.count(topic) <= rounds for topic in declined)
