"""The main pages in WebKit, and what an older browser is told."""

import httpx2 as httpx
import pytest

from tests.screen.staged import serve
from tests.support.serving import ApiGame, running
from tests.support.staging import duel
from tests.support.webkit import webkit  # noqa: F401

# ruff: noqa: F811 - the fixture is imported


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def api(server):
    with httpx.Client(base_url=server.origin, trust_env=False, timeout=120) as client:
        yield client


def sit(webkit, server, game, seat="blue"):
    webkit.open(f"{server.origin}/palette.css")  # a cookie can be set only from its own site
    webkit.driver.add_cookie({"name": "seat", "value": game.tokens[seat], "path": f"/games/{game.id}"})
    webkit.open(f"{server.origin}/games/{game.id}")
    assert webkit.broken_scripts() == []


@pytest.mark.parametrize("path", ["/", "/odds", "/rules", "/forces", "/games", "/clash", "/house-rules"])
def test_a_page_loads_and_fits(webkit, server, path):
    webkit.open(server.origin + path)
    assert "Not found" not in webkit.find("h1").text
    assert (webkit.broken_scripts(), webkit.scrolls_sideways()) == ([], False)
    assert "too old" not in webkit.find("body").text


def test_two_taps_lead_from_home_to_a_game(webkit, server):
    webkit.open(server.origin)
    webkit.tap("Draw a mission")
    webkit.tap(selector="#start-game")
    assert "/join/" in webkit.find("#link-green").get_attribute("value")


def test_a_tap_is_saved_and_the_other_phones_change_arrives(webkit, server, api):
    game = ApiGame.create(api)
    game.play(until=lambda view: view["round"] == 1 and not view["ask"])
    sit(webkit, server, game)
    webkit.open(f"{server.origin}/games/{game.id}?unit=b1")
    webkit.tap(selector='[aria-label^="1 heat"]')
    webkit.until(lambda: game.view()["units"][0]["heat"] == 1)
    game.act("green", "edit", unit="b1", set={"critical.body": 1})
    webkit.sees("Reactor Leak")


def test_a_move_is_made_on_screen(webkit, server, api):
    game = serve(api, duel("reaver", "warhound", apart=20), manager=server.site.manager)
    sit(webkit, server, game)
    assert webkit.find("#map svg").size["width"] > 300
    webkit.tap(selector="#confirm")
    webkit.until(lambda: game.view()["version"] > 0)


def test_a_form_sends_itself_without_request_submit(club):
    page = club.phone()
    page.add_init_script("delete HTMLFormElement.prototype.requestSubmit")
    page.goto("/rules")
    page.get_by_role("searchbox").fill("reactor")
    page.evaluate("document.querySelector('[type=search]').form.requestSubmit()")
    page.wait_for_url("**/rules?*reactor*")


def test_an_older_browser_is_told_what_it_needs(club):
    page = club.phone()
    page.add_init_script("CSS.supports = (query) => !query.includes(':has')")
    page.goto("/")
    assert "iOS 15.4" in page.get_by_role("alert").filter(has_text="too old").inner_text()
