import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from moderati.engine.events import Event
from moderati.engine.units import Loss
from moderati.games.screen.guide import LESSONS, guided_game
from moderati.games.screen.highlights import best_unit, turning_points
from moderati.games.screen.quick import FORCES
from moderati.games.screen.replay import Moment
from tests.screen.pointer import Pointer
from tests.screen.staged import words
from tests.support.browser import serious_faults
from tests.support.serving import ApiGame
from tests.support.staging import Stage


@pytest.mark.parametrize("force", [pytest.param(each, marks=pytest.mark.slow) for each in FORCES])
def test_a_quick_battle_opens_in_round_one(client, force):
    assert "Round 1" in words(client.post("/quick", data={"force": force}).text)


def test_a_quick_battle_needs_one_of_its_forces(client):
    assert "axiom" in words(client.post("/quick", data={"force": "axion"}).text)


def test_two_taps_reach_a_battle_against_the_bot(club):
    page = club.phone("/")
    page.get_by_role("link", name="Fight the bot").tap()
    page.get_by_role("heading", name="Choose your force").wait_for()
    page.locator(".tap-shield").wait_for(state="detached")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Hunting pack").tap()
    page.get_by_role("banner").get_by_text("Round 1").wait_for()
    page.locator(".ask").wait_for()


def test_on_a_phone_the_guided_battle_has_its_orders_and_pushes_in_view(club):
    assert "Scale, a unit's size" in LESSONS["secondary"].text
    game = ApiGame.adopt(club.client, club.manager, lambda game_id: guided_game(game_id, seed=1))
    with club.manager.changing(game.id) as served:
        served.record.chosen_seed = False
    page = Pointer(club.seat(game, "blue")).page
    for topic, buttons, count in (("order", ".ask [data-option]", 7), ("boost", ".boosts button, #confirm", 5)):
        ask = game.play(until=lambda view, topic=topic: view["ask"]["topic"] == topic)["ask"]
        page.locator(f"#ask-{ask['id']}").wait_for()
        assert page.locator(".lesson p").is_visible()
        in_view = page.locator(buttons).evaluate_all(
            """(buttons) => buttons.map((button) => {
              const { x, y, width, height } = button.getBoundingClientRect();
              const shows = (at) => button.contains(document.elementFromPoint(x + width / 2, at));
              return shows(y + 4) && shows(y + height - 4);
            })"""
        )
        assert in_view == [True] * count


def test_the_best_unit_and_the_turning_points_are_those_that_did_most():
    stage = Stage(["reaver", "warhound"], ["warlord", "warhound"])
    stage.g1.losses["g1"], stage.g1.status = Loss(round=3, by="b2"), "destroyed"

    def step(round_, kind, *units, amount=0):
        return Moment([Event(round_, "combat", "It falls.", kind, units=units, amount=amount)], {})

    scratches = [step(1, "damage", "g2", "b1", amount=amount) for amount in (1, 2, 3, 4, 4)]
    steps = [*scratches, step(3, "destroyed", "g1", "b2")]
    assert best_unit(stage.state, [*steps, step(4, "damage", "b2", "b1", amount=99)]).unit.id == "b2"  # not its friend
    points = turning_points(stage.state, steps)
    assert [point.step for point in points] == [2, 3, 5, 6]
    assert points[-1].text == "It falls."
    assert best_unit(Stage(["reaver"], ["reaver"]).state, []) is None


@pytest.mark.slow
def test_a_battle_ends_with_a_summary_and_a_picture_to_share(club):
    forces = {"blue": "legio-1000", "green": "legio-1000"}
    game = club.game("screen", seed=5, rounds=3, forces=forces, bots={"green": "standard"})
    cookie = {"Cookie": f"seat={game.tokens['blue']}"}
    assert "once it is over" in club.client.get(f"/games/{game.id}/summary.svg", headers=cookie).text
    game.play()
    page = club.seat(game, "blue")
    best = page.locator(".best b").inner_text()
    picture = ElementTree.fromstring(club.client.get(f"/games/{game.id}/summary.svg", headers=cookie).text)
    assert best in [each.text for each in picture.iterfind(".//{*}text")]
    assert serious_faults(page) == []
    with page.expect_download() as saved:
        page.get_by_role("button", name="Share a picture").tap()
    with Image.open(saved.value.path()) as image:
        assert len(image.getcolors(2**24)) > 1000

    page.get_by_role("link", name=re.compile("^Round")).first.tap()
    page.get_by_role("button", name="Skip").wait_for()
