"""Real mouse, touch and key events in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from moderati.engine.table import Marker
from moderati.games import joining
from tests.screen.pointer import Pointer, play_out
from tests.screen.staged import serve
from tests.support.browser import serious_faults
from tests.support.staging import Stage, duel, terrain

near = pytest.approx


def seated(club, game, seat="blue", path="", **options):
    """With motion reduced, the camera is where it will stay as soon as the page has changed."""
    page = club.seat(game, seat, path, reduced_motion="reduce", **options)
    page.set_default_timeout(60_000)  # a busy machine is no failure
    return Pointer(page, game, seat)


def table_box(page):
    """Where the table is on the screen."""
    return page.locator("#stage").bounding_box()


def test_a_finger_drags_turns_pinches_and_pans(club):
    game = serve(club.client, duel("reaver", "warhound", apart=20), manager=club.manager)
    blue = seated(club, game)
    page = blue.page
    blue.drag((24, 4), (24, 12), midway=lambda: page.get_by_text("as far as it can go").wait_for())
    blue.drag(blue.grip("knob"), (30, 10))
    assert re.search(r'6"\s+of 6".*2\s+of 2', page.locator(".meters").inner_text(), re.DOTALL)
    assert serious_faults(page) == []

    width = table_box(page)["width"]
    blue.fingers("touchStart", (60, 200), (100, 200))
    blue.fingers("touchMove", (40, 200), (120, 200))
    blue.fingers("touchEnd")
    page.locator("#field:not(.holding)").wait_for()
    assert table_box(page)["width"] == near(width * 2, rel=0.01)
    x = table_box(page)["x"]
    blue.swipe((20, 180), (120, 180))
    assert table_box(page)["x"] > x + 50

    assert game.view()["version"] == 0
    blue.press("#confirm")
    assert game.view()["units"][0]["poses"]["b1"] == near([24, 10, 0], abs=1.1)

    # Green's map is the other way up, and its plan outlives the push that it needs.
    green = seated(club, game, "green")
    x, y, _ = game.view()["units"][1]["poses"]["g1"]
    green.press('[data-option="locomotors"]')
    green.tap((x + 2, y - 9))
    green.press("#confirm")
    green.page.get_by_role("button", name="Confirm the move").wait_for()
    assert green.answer[0][-1][:2] == near([x + 2, y - 9], abs=0.2)
    assert "heat" in green.page.locator(".latest").text_content()


def test_a_drag_is_no_fling_even_once_its_ghost_is_redrawn(club):
    """Chromium swallows the tap that follows a fling."""
    blue = seated(club, serve(club.client, duel("reaver", "warhound", apart=20), manager=club.manager))
    start, midway, end = blue.pixels((24, 4), (24, 6), (24, 9))
    blue.page.evaluate("addEventListener('touchstart', (event) => (window.touched = event.target))")
    blue.fingers("touchStart", start)
    blue.fingers("touchMove", midway)
    blue.page.evaluate(
        """() => {
          touched.remove();
          window.move = new Promise((resolve) => touched.addEventListener("touchmove", resolve));
        }"""
    )
    blue.fingers("touchMove", end)
    assert blue.page.evaluate("async () => (await move).defaultPrevented")


def test_a_mouse_attacks_and_the_keys_move(club):
    stage = Stage(["reaver"], ["warhound", "warhound"]).stand("b1", 24, 10, 90).stand("g1", 24, 24, 270)
    game = serve(club.client, stage, phase="combat", manager=club.manager)
    game.act("green", "stand", id="shields")
    blue = seated(club, game, desktop=True)
    page = blue.page
    blue.tap((24, 24))
    assert "to collapse shields" in page.locator("#sizing").inner_text()
    page.evaluate("document.documentElement.dataset.theme = 'light'")
    assert serious_faults(page) == []
    blue.tap((24, 24))
    blue.press('.ask [data-option="0"]')
    page.get_by_role("log").get_by_text("attacks").first.wait_for()

    width = table_box(page)["width"]
    page.mouse.move(300, 300)
    page.mouse.wheel(0, -400)
    page.locator("#field.zoomed").wait_for()
    assert table_box(page)["width"] > 1.4 * width

    game = serve(club.client, duel("reaver", "warhound", apart=20), manager=club.manager)
    page = club.seat(game, "blue", desktop=True)
    page.locator("#field").focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight", "Backspace", "q", "Enter"):
        page.keyboard.press(key)
    page.locator("#waiting").wait_for()  # once its walk has been shown
    assert game.view()["units"][0]["poses"]["b1"] == near([24, 7, 105])


@pytest.mark.slow
def test_an_edited_layout_outlasts_the_menu(club):
    game = club.game("screen", seed=2, planetary="arid-world")
    view = game.play(until=lambda view: game.view(view["waiting_for"][0])["ask"]["topic"] == "terrain")
    player = seated(club, game, view["waiting_for"][0], desktop=True)
    player.drag(player.grip(player.answer[0]["id"]), (24, 24))
    edited = player.answer
    player.page.get_by_role("link", name="Game menu").click()
    player.page.goto(f"/games/{game.id}")
    player.page.locator("#step-back:enabled").wait_for()
    player.settle()
    assert player.answer == edited


@pytest.mark.slow
def test_a_tap_within_an_assets_ring_finds_the_terrain_beneath(club):
    stage = Stage(["reaver", "reaver"], ["warhound"], pieces=[terrain("difficult", 20, 20, 28, 28, piece_id="Scree")])
    stage.state.table.markers["relay"] = Marker(id="relay", kind="asset", name="Relay", owner="blue", reach=18)
    stage.state.table.poses["relay"] = (24, 14, 0)
    blue = seated(club, serve(club.client, stage, manager=club.manager), desktop=True)
    blue.tap((24, 24))
    assert "Scree: Difficult terrain" in blue.page.locator("#selected").inner_text()


def test_the_replay_steps_scrubs_and_plays(club):
    game = serve(club.client, duel("reaver", "warhound", apart=20), manager=club.manager, bots={"green": "standard"})
    game.play(until=lambda view: view["phase"] == "combat")
    page = club.seat(game, "blue", "/replay")
    page.get_by_role("link", name="Next").click()
    page.get_by_text("step 2 of").wait_for()
    page.locator("#scrub").fill("1")
    page.get_by_text("step 1 of").wait_for()
    page.locator("#play").click()
    page.get_by_text("step 3 of").wait_for()
    page.emulate_media(reduced_motion="reduce")  # a die that is fading in has no contrast yet
    assert serious_faults(page) == []


@pytest.mark.slow
@pytest.mark.parametrize(("desktop", "seed", "force"), [(True, 5, "household"), (False, 1, "axiom")])
def test_a_whole_battle_against_the_bot(club, desktop, seed, force):
    game = club.game("screen", seed=seed, forces={"blue": force}, bots={"green": "standard"})
    blue, checked = seated(club, game, desktop=desktop), set()

    def audit(view):
        if (topic := view["ask"]["topic"]) not in checked:
            checked.add(topic)
            blue.page.locator(f"#ask-{view['ask']['id']}").wait_for()
            assert serious_faults(blue.page) == []

    view = play_out(game, [blue], until=audit)
    assert view["verdict"]["reason"] in blue.page.locator("#verdict").inner_text()
    assert serious_faults(blue.page) == []
    assert set(blue.done) >= {"choose", "pick", "lay", "place", "move", "drag", "tap"}


@pytest.mark.slow
def test_a_whole_battle_between_two_browsers(club):
    game = club.game("screen", seed=3, forces={"blue": "legio-1000", "green": "legio-1000"})
    pointers = [seated(club, game, "blue", desktop=True), seated(club, game, "green")]
    reason = play_out(game, pointers)["verdict"]["reason"]
    for pointer in pointers:
        assert reason in pointer.page.locator("#verdict").inner_text()
        assert pointer.done["drag"] > 5


@pytest.mark.slow
def test_an_undo_after_dice_needs_the_friends_word(club):
    game = serve(club.client, duel("reaver", "warhound", apart=20), manager=club.manager)
    blue, green = seated(club, game), seated(club, game, "green")
    blue.press('[data-option="locomotors"]')
    blue.press("#confirm")
    blue.press("#undo")
    assert game.view()["ask"]["topic"] == "move"
    green.press('#undo-request button:text("Allow")')
    blue.page.locator('[data-topic="boost"]').wait_for()
    assert game.view()["units"][0]["heat"] == 0


@pytest.mark.slow
def test_two_players_share_one_screen(club):
    game = club.game("screen", seed=3, bans=["martial-pride", "pride-in-precision"])  # which may be redrawn first
    with club.manager.changing(game.id) as served:
        joining.give_key(served, ["blue", "green"], "both")
    game.tokens["both"] = "both"
    page = club.seat(game, "both", reduced_motion="reduce")
    for seat in ("blue", "green"):
        secret = game.view(seat)["ask"]
        page.locator(f"#hand-to-{seat}").wait_for()
        assert secret["options"][0]["label"] not in page.content()
        page.locator(f"#hand-to-{seat}").click()
        page.get_by_role("application").wait_for()
        (pointer := Pointer(page, game)).play(secret)
    page.locator("#ghosts .terrain").first.wait_for()
    pointer.play(game.view("blue")["ask"])
    assert game.view()["table"]["terrain"]


def test_a_terminal_opened_from_the_forces_below_is_shown_from_its_top(club):
    page = seated(club, serve(club.client, duel("reaver", "warlord", apart=20), manager=club.manager)).page
    page.get_by_role("heading", name="Move").wait_for()
    page.get_by_role("button", name="Stand still").click()
    page.get_by_text("Waiting for").wait_for()
    page.get_by_text("Forces", exact=True).click()
    page.get_by_role("link", name="Green Warlord").click()
    expect(page.get_by_role("link", name="Green Warlord", expanded=True)).to_be_in_viewport()
