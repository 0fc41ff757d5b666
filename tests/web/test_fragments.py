"""A page leaves out what its browser shows already, and the browser ends up with the whole page all the same."""

import re

import pytest
from markupsafe import Markup

from moderati.ui.fragments import fragment, holding, remembered
from tests.support.browser import NO_SHOW, SEND
from tests.support.serving import ApiGame

# The elements of the page as it is shown, and as the server would now write it, less those that scripts fill.
SHOWN_AND_FRESH = """async () => {
  const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  return [document, fresh].map((page) => {
    const copy = page.getElementById("live").cloneNode(true);
    for (const kept of copy.querySelectorAll('[data-keep=""]')) kept.remove();
    return [...copy.querySelectorAll("*")].map((it) => [it.tagName, it.id, it.children.length || it.textContent]);
  });
}"""


def digests_in(html):
    return re.findall(r'data-digest="(\w+)"', html)


def in_round_one(game):
    game.play(until=lambda view: view["phase"] == "movement")
    return game


def test_a_fragment_is_a_stub_only_for_a_browser_that_holds_it_as_it_is():
    def written(text):
        return fragment(lambda: Markup('<p id="a">{}</p>').format(text))

    with holding(digests_in(whole := written("Reaver"))):
        assert written("Reaver") == whole.replace(Markup(">Reaver"), Markup(" data-same>"))
        assert "Warhound" in written("Warhound")
    assert written("Reaver") == whole


def test_what_one_browser_holds_is_not_left_out_of_what_is_remembered_for_all():
    def inner():
        return fragment(lambda: Markup('<b id="inner">Reaver</b>'))

    def outer():
        return remembered("nested", caller=lambda: Markup('<p id="outer">{}</p>').format(inner()))

    with holding(digests_in(inner())):
        outer()
    assert "Reaver" in outer()


@pytest.mark.parametrize(("mode", "path"), [("table", ""), ("screen", ""), ("screen", "/replay")])
def test_a_page_asked_for_again_is_under_half_its_size(client, mode, path):
    game = in_round_one(ApiGame.create(client, mode, seed=1))
    whole = game.page("blue", path)
    headers = {"Cookie": f"seat={game.tokens['blue']}", "Moderati-Held": " ".join(digests_in(whole))}
    assert "data-same" not in whole
    assert len(client.get(f"/games/{game.id}{path}", headers=headers).text) < len(whole) / 2


def test_after_each_tap_on_screen_the_page_is_whole_though_terminals_change_places(club):
    game = in_round_one(club.game("screen", seed=1, bots={"green": "standard"}))
    page = club.seat(game, "blue")
    page.evaluate(NO_SHOW)
    acting = set()
    for _ in range(8):
        ask = game.view()["ask"]
        reply = page.evaluate(SEND, ["answer", {"ask": ask["id"], "answer": ask["suggestion"]}])
        assert re.search('id="scenery-[^>]* data-same', reply["page"])
        shown, fresh = page.evaluate(SHOWN_AND_FRESH)
        assert shown == fresh
        acting.add(ask["unit"])
    assert len(acting - {""}) > 1


def test_a_reply_whose_stubs_are_out_of_date_is_fetched_again(club):
    game = in_round_one(club.game("screen", seed=1, bots={"green": "standard"}))
    page, ask = club.seat(game, "blue"), game.view()["ask"]
    page.evaluate(
        """() => document.addEventListener("live:taps", () => queueMicrotask(() => {
          Object.assign(document.getElementById("gauges-g1"), { textContent: "Stale" }).dataset.digest = "other";
        }), { once: true })"""
    )
    reply = page.evaluate(SEND, ["answer", {"ask": ask["id"], "answer": ask["suggestion"]}])
    assert re.search('id="gauges-g1"[^>]* data-same', reply["page"])
    shown, fresh = page.evaluate(SHOWN_AND_FRESH)
    assert shown == fresh


def test_the_log_on_screen_gains_lines_and_leaves_the_others_alone(club):
    """A screen reader reads out whatever changes in it."""
    game = in_round_one(club.game("screen", seed=1, bots={"green": "standard"}))
    page = club.seat(game, "blue")
    lines = page.get_by_role("log", name="Log", include_hidden=True).locator("[data-kind]")
    line, said = lines.first.element_handle(), lines.first.text_content()
    while lines.first.text_content() == said:
        ask = game.view()["ask"]
        page.evaluate(SEND, ["answer", {"ask": ask["id"], "answer": ask["suggestion"]}])
    assert line.evaluate("(it) => [it.isConnected, it.textContent]") == [True, said]
