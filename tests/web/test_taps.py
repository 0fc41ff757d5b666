"""Real browsers: Undo from a page that is offline or behind, double taps, and many pages at once."""

from itertools import product, starmap
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from moderati.armoury import muster
from tests.screen.staged import serve
from tests.support.browser import open_club, serious_faults, settle, tap
from tests.support.clash import Event
from tests.support.companion import TableGame
from tests.support.staging import Stage
from tests.support.tournaments import form_of

expect.set_options(timeout=30_000)


class Gap(NamedTuple):
    milliseconds: int
    answered: bool = False  # as if the server answered at once: the clock stands until the page has changed


GAPS = [
    pytest.param(gap, id="-".join(map(str, gap)), marks=() if gap in ((100, False), (600, True)) else pytest.mark.slow)
    for gap in starmap(Gap, product(range(100, 700, 100), (False, True)))
]

# The page times the taps itself, so that a busy machine cannot stretch the gap. Each goes to whatever is on top.
TAP_TWICE = """async (control, [gap, answered]) => {
    control.scrollIntoView({ block: "nearest" });
    const box = control.getBoundingClientRect();
    const [clientX, clientY] = [box.x + box.width / 2, box.y + box.height / 2];
    const tap = () => document.elementFromPoint(clientX, clientY).dispatchEvent(
        new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }));
    const [now, began] = [Date.now, Date.now()];
    if (answered) Date.now = () => began;
    await new Promise((resolve) => {
        const again = () => setTimeout(() => resolve(tap()), gap);
        if (answered) document.addEventListener("live:updated", again, { once: true });
        else again();
        tap();
    });
    Date.now = now;
}"""


@pytest.fixture(scope="module")
def shared_club(tmp_path_factory):
    with open_club(tmp_path_factory.mktemp("data")) as club:
        yield club


@pytest.fixture
def club(shared_club):
    yield shared_club
    shared_club.close_phones()
    assert not shared_club.errors


def at_a_table(club, phase="combat"):
    game = TableGame.stage(club.client, ["reaver"], ["warhound"], manager=club.manager, phase=phase)
    return game, club.seat(game, "blue", "?unit=b1")


def key(page, track):
    """The next hole of a Reaver's track."""
    group, hole = {"Head down": ("Head", "4 left"), "Heat up": ("Reactor", "1 heat")}[track]
    return page.get_by_role("group", name=group).get_by_role("button", name=hole)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tracks(game):
    """Blue's Head damage and heat, and Green's heat."""
    return game.unit("b1")["structure_lost"]["head"], game.unit("b1")["heat"], game.unit("g1")["heat"]


def double_tap(page, control, gap):
    control.evaluate(TAP_TWICE, list(gap))
    settle(page)


def test_undo_on_an_offline_page_takes_back_only_the_tap_made_there(club):
    game, page = at_a_table(club)
    tap(page, key(page, "Head down"))
    page.context.set_offline(True)
    game.edit("g1", "green", add={"heat": 1})
    key(page, "Heat up").click()
    button(page, "Undo").click()
    expect(page.locator("#connection")).to_contain_text("2 taps are kept")
    page.context.set_offline(False)
    settle(page)
    assert tracks(game) == (1, 0, 1)
    tap(page, button(page, "Redo"))
    assert tracks(game) == (1, 1, 1)


def test_undo_on_an_offline_page_asks_before_it_takes_the_opponents_taps(club):
    game, page = at_a_table(club)
    tap(page, key(page, "Head down"))
    page.context.set_offline(True)
    game.edit("g1", "green", add={"heat": 1})
    button(page, "Undo").click()
    page.context.set_offline(False)
    expect(page.get_by_text("Undo would take back 2 taps")).to_be_in_viewport()
    assert tracks(game) == (1, 0, 1)
    assert serious_faults(page) == []
    tap(page, button(page, "Undo all 2"))
    assert tracks(game) == (0, 0, 0)


@pytest.mark.parametrize("good_taps", [0, 1])
def test_undo_on_a_page_that_is_behind_takes_back_the_tap_that_it_does_not_show_yet(club, good_taps):
    game, page = at_a_table(club)
    for _ in range(good_taps):
        tap(page, key(page, "Head down"))
    held = []
    page.route("**/actions/edit", lambda route: held.append(route))
    key(page, "Heat up").click()
    button(page, "Undo").click()
    page.unroute("**/actions/edit")
    settle(page)
    assert tracks(game) == (good_taps, 0, 0)


def test_a_tap_before_the_scripts_have_come_counts_once(club):
    game, page = at_a_table(club)
    held = []
    page.route("**/live/taps.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    key(page, "Heat up").dblclick()
    assert tracks(game) == (0, 0, 0)
    page.unroute("**/live/taps.js")
    expect(key(page, "Heat up")).to_have_attribute("aria-pressed", "true")
    assert (tracks(game), game.view()["version"]) == ((0, 1, 0), 1)


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_on_the_phase_key_ends_one_phase(club, gap):
    game, page = at_a_table(club, "movement")
    double_tap(page, page.locator("#onward"), gap)
    assert game.view()["phase"] == "damage-control"


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_on_confirm_answers_one_move(club, gap):
    stage = Stage(["reaver", "reaver"], ["warhound"])
    stage.g1.this_round["movement"] = 1  # so Blue's second Titan moves straight after the first
    game = serve(club.client, stage, manager=club.manager)
    version = game.act("blue", "answer", ask=game.view()["ask"]["id"], answer="b1")["version"]
    page = club.seat(game, "blue")
    double_tap(page, page.locator("#confirm"), gap)
    view = game.view()
    assert (view["version"], view["ask"] and view["ask"]["unit"]) == (version + 1, "b2")


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_in_a_clash_ends_one_phase(club, gap):
    event = Event.open(club.client, club.manager)
    event.until("clash-phase")
    page = club.seat(event, "blue-1")
    double_tap(page, page.get_by_role("button", name="End our Movement phase"), gap)
    assert event.view("blue-1")["phase"] == "shooting"


def test_a_counter_counts_both_taps_and_undo_takes_back_one(club):
    game, page = at_a_table(club)
    game.act("blue", "settings", set={"help": "terminals"})
    tap(page, page.get_by_role("link", name="Close the terminal"))
    double_tap(page, page.get_by_role("button", name="Heat up").first, Gap(200))
    assert tracks(game) == (0, 2, 0)
    double_tap(page, button(page, "Undo"), Gap(300))
    assert tracks(game) == (0, 1, 0)


def test_only_the_spot_that_was_tapped_is_covered(club):
    game, page = at_a_table(club, "movement")
    game.act("blue", "settings", set={"help": "terminals"})
    game.edit("b1", set={"heat": 2})
    heat = page.get_by_role("button", name="Heat down")
    page.clock.install()
    page.clock.pause_at("2100-01-01")  # so the moment never passes
    tap(page, "#onward")
    onward = page.locator("#onward").bounding_box()
    page.touchscreen.tap(onward["x"] + onward["width"] / 2 + 10, onward["y"] + onward["height"] / 2)
    tap(page, heat)
    assert (game.view()["phase"], tracks(game)) == ("damage-control", (0, 1, 0))


def test_enter_pressed_twice_ends_one_phase(club):
    game, page = at_a_table(club, "movement")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.locator("#onward").focus()
    for _ in range(2):
        page.keyboard.press("Enter")
        settle(page)
    assert game.view()["phase"] == "damage-control"


def on_a_sheet(club, blue=("reaver", "warhound"), **taps):
    """Blue's first Titan has aimed at Green's Warhound."""
    game = TableGame.stage(club.client, blue, ["warhound"], manager=club.manager)
    game.act("blue", "sheet", unit="b1", target="g1", show=True, **taps)
    return game, club.seat(game, "blue")


def weapon_key(page, weapon, name):
    return page.get_by_role("region", name=weapon, exact=True).get_by_role("button", name=name)


def shields_key(page, lost):
    return weapon_key(page, "Gatling Blaster", f"Shields lost: {lost}")


def shields_lost(game):
    return game.unit("g1")["shields_lost"]


def pause_between_taps(page):
    """As long as makes two taps on one key deliberate."""
    page.clock.fast_forward(1000)


def test_undo_and_redo_on_an_offline_sheet_go_one_tap_at_a_time(club):
    game, page = on_a_sheet(club)
    tap(page, shields_key(page, 1))
    page.context.set_offline(True)
    shields_key(page, 2).click()
    button(page, "Undo").click()
    page.context.set_offline(False)
    settle(page)
    assert shields_lost(game) == 1
    page.context.set_offline(True)
    button(page, "Redo").click()
    page.context.set_offline(False)
    settle(page)
    assert shields_lost(game) == 2


def test_undo_on_a_sheet_that_is_behind_asks_before_it_takes_what_the_opponent_entered(club):
    game, page = on_a_sheet(club)
    tap(page, shields_key(page, 1))
    page.context.set_offline(True)
    game.act("green", "sheet", unit="b1", gun="2", shields=1)
    button(page, "Undo").click()
    page.context.set_offline(False)
    expect(page.get_by_text("Undo would take back 2 taps")).to_be_in_viewport()
    assert shields_lost(game) == 2


def test_a_second_undo_on_an_offline_page_is_not_dropped_in_silence(club):
    game, page = on_a_sheet(club)
    page.clock.install()
    for lost in (1, 2):
        tap(page, shields_key(page, lost))
    page.context.set_offline(True)
    for _ in range(2):
        pause_between_taps(page)
        button(page, "Undo").click()
    expect(page.get_by_text("this one was not counted")).to_be_visible()
    page.context.set_offline(False)
    settle(page)
    assert shields_lost(game) == 1


def test_each_natural_1_that_is_tapped_on_an_offline_sheet_counts(club):
    hound = muster.titan("warhound", ["plasma-blastgun", "vulcan-mega-bolter"])
    game, page = on_a_sheet(club, [hound], gun="0", mode="maximal")
    page.context.set_offline(True)
    for _ in range(2):
        weapon_key(page, "Plasma Blastgun", "Natural 1s").click()
    page.context.set_offline(False)
    settle(page)
    assert game.unit("b1")["heat"] == 2


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_on_a_sheet_is_one_tap(club, gap):
    game, page = on_a_sheet(club)
    for name in ("Shields lost: 1", "Next: Blue Warhound", "Done"):
        version = game.view()["version"]
        page.locator(".tap-shield").wait_for(state="detached")
        double_tap(page, button(page, name).first, gap)
        assert game.view()["version"] == version + 1, name
    assert (game.view()["phase"], shields_lost(game)) == ("combat", 1)


@pytest.mark.slow
@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_on_an_order_gives_it_once(club, gap):
    game = TableGame.stage(club.client, ["reaver"], ["warhound"], manager=club.manager, phase="strategy")
    page = club.seat(game, "blue")
    double_tap(page, button(page, "Blue Reaver: Charge"), gap)
    assert game.unit("b1")["order"] == "charge"


@pytest.mark.slow
@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_at_a_tournament_is_one_tap(club, gap):
    made = club.client.post("/tournaments", data=form_of(["Ann", "Bo"]), follow_redirects=True)
    page = club.phone()
    page.context.add_cookies(
        [{"name": name, "value": value, "url": club.url} for name, value in club.client.cookies.items()]
    )
    page.goto(made.url.path)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url.rpartition("/")[2]))

    def twice(name):
        page.locator(".tap-shield").wait_for(state="detached")
        double_tap(page, button(page, name), gap)

    twice("Pair round 1")
    page.get_by_text("Sides and table number").click()
    twice("Swap sides")
    twice("Start the clock")
    page.get_by_label("Winner").select_option(label="Ann won")
    twice("Save")
    assert (sent, page.url) == (["pair", "swap-sides", "clock", "result"], club.url + made.url.path)


def test_a_rejoin_request_is_in_view_on_a_page_that_is_scrolled(club):
    game, page = at_a_table(club)
    page.evaluate("scrollTo(0, 10000)")
    assert page.evaluate("scrollY") > 100
    spare = club.phone(f"/games/{game.id}/rejoin")
    button(spare, "I was Green").click()
    expect(button(page, "Refuse")).to_be_in_viewport(ratio=1)
    tap(page, button(page, "Refuse"))
    expect(spare.get_by_role("alert").first).to_contain_text("Blue refused")


@pytest.mark.parametrize("count", [7, pytest.param(16, marks=pytest.mark.slow)])
def test_many_visible_pages_in_one_browser_all_keep_up(club, count):
    games = [TableGame.stage(club.client, ["reaver"], ["warhound"], manager=club.manager) for _ in range(count)]
    browser, pages = club.phone().context, []
    for game in games:
        with club.manager.reading(game.id) as served:
            address = served.watch_address
        pages.append(browser.new_page())
        pages[-1].goto(address)
    for game, page in zip(games, pages, strict=True):
        assert page.evaluate("document.visibilityState") == "visible"
        game.act("blue", "rename", player="Ana")
    for page in pages:
        expect(page.locator("#live")).to_contain_text("Ana")
        expect(page.locator("#connection")).to_be_hidden()
