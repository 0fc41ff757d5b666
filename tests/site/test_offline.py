"""The built site in Chromium, after one visit and with its host stopped. The tests share one phone, and one tab."""

import json
import re
from html import unescape
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from tests.screen.pointer import Pointer, play_out
from tests.support.browser import serious_faults, settle
from tests.support.serving import ApiGame, client  # noqa: F401
from tests.support.site import PATIENCE, SUB_PATH, Host, api_game, open_phone, sides_that_acted, start_game
from tests.support.thumbs import Thumbs

pytestmark = pytest.mark.site


@pytest.fixture(scope="module")
def offline(built, tmp_path_factory):
    expect.set_options(timeout=PATIENCE)
    host = Host(built)
    with sync_playwright() as playwright, open_phone(playwright, tmp_path_factory.mktemp("phone"), host.url) as phone:
        try:
            phone.tab = phone.open().wait_until_whole()
        finally:
            host.stop()
        assert [path for path in host.asked if not path.startswith(SUB_PATH)] == []
        phone.tab.shell.reload()
        yield phone
    expect.set_options(timeout=None)


@pytest.fixture
def tab(offline):
    offline.errors.clear()
    yield offline.tab.goto("/")
    assert offline.errors == []


def heading(tab):
    return tab.get_by_role("heading", level=1).first


def test_a_table_game_with_a_legios_rules_is_played_to_its_score(tab):
    Thumbs(start_game(tab, "One shared phone", force="legio-fureans", points=600, rounds=2)).play(activations=1)
    expect(tab.locator("#result")).to_contain_text("VP")
    expect(tab.locator("#connection")).to_be_hidden()
    tab.goto("/games").get_by_role("region", name="Finished").get_by_role("link", name="Review").click()
    report = tab.download(tab.get_by_role("link", name="Report"))
    assert "Legio Fureans" in Path(report.path()).read_text(encoding="utf-8")


def test_a_round_is_played_against_the_bot(tab):
    game = api_game(start_game(tab, "Against a bot", force="legio-fureans", points=600))
    tab.shell.emulate_media(reduced_motion="reduce")  # or the camera may glide from under a tap on the map
    pointer = Pointer(tab, game)
    assert play_out(game, [pointer], until=lambda view: view["round"] == 2)["round"] == 2
    assert pointer.done["drag"]
    assert sides_that_acted(game.get("blue", "/log").json()) == {"blue", "green"}


def test_a_tournament_is_run_from_typed_results_and_outlives_a_reload(tab):
    def tap(place, name, role="button"):
        tab.locator(".tap-shield").wait_for(state="detached")
        place.get_by_role(role, name=name, exact=True).click()
        settle(tab)

    tab.get_by_role("link", name="Run a tournament").click()
    tab.get_by_role("textbox", name="Players", exact=True).fill("Ann\nBo\nCy\nDi\nEd")
    tab.get_by_label("Rounds", exact=True).fill("2")
    tap(tab, "Make the tournament")
    for number in (1, 2):
        tap(tab, f"Pair round {number}")
        for name in ("Table 1", "Table 2"):
            table = tab.get_by_role("region", name=name, exact=True)
            table.get_by_role("textbox", name="VP of").first.fill("20")
            table.get_by_role("textbox", name="VP of").last.fill("5")
            tap(table, "Save")
            expect(table).to_contain_text("Typed in")
    slips = tab.download(tab.get_by_role("link", name="Result slips"))
    assert Path(slips.path()).read_bytes().startswith(b"%PDF")
    tab.shell.reload()
    tap(tab, "Final standings", "link")
    expect(tab.get_by_role("row").nth(1)).to_contain_text("2–0–0")


def test_back_forward_and_links_keep_python_running_and_a_reload_keeps_the_page(tab):
    tab.shell.evaluate("window.started = true")
    tab.get_by_role("link", name="Draw a mission").click()
    first = tab.locator("#mission-code").inner_text()
    tab.get_by_role("link", name="Draw again").click()  # this one changes the page in place
    expect(tab.locator("#mission-code")).not_to_have_text(first)
    second = tab.locator("#mission-code").inner_text()
    tab.get_by_role("link", name="Play", exact=True).last.click()
    assert (tab.address.endswith("#start"), tab.evaluate("scrollY") > 0) == (True, True)
    tab.get_by_role("link", name="Rules", exact=True).click()
    expect(tab.shell).to_have_title(re.compile("^Rules"))

    for step, code in ((-1, second), (-2, first), (1, second)):
        tab.shell.evaluate(f"history.go({step})")
        expect(tab.locator("#mission-code")).to_have_text(code)
    linked = to_code(draw(7, secret=True))
    tab.shell.goto(f"{tab.shell.url.partition('#')[0]}#/mission?code={linked}")
    expect(tab.locator("#mission-code")).to_have_text(linked)
    assert tab.shell.evaluate("window.started")

    tab.shell.reload()
    expect(tab.locator("#mission-code")).to_have_text(linked)
    tab.shell.evaluate("history.back()")
    expect(tab.locator("#mission-code")).to_have_text(second)


def test_what_a_page_asks_of_a_server_by_any_means_reaches_the_app(tab):
    assert tab.evaluate("fetch('/draw').then((reply) => [reply.redirected, new URL(reply.url).pathname])") == [
        True,
        "/mission",
    ]
    assert tab.evaluate(
        """new Promise((resolve) => {
          const request = Object.assign(new XMLHttpRequest(), { onloadend: () => resolve(request.responseText) });
          request.open("GET", "/house-rules/starter.toml");
          request.send();
        })"""
    ).startswith("#")
    assert tab.evaluate("document.querySelector('.auspex use').getBBox().width") > 0
    tab.evaluate("location.href = '/rules'")
    expect(heading(tab)).to_contain_text("Rules")


def test_every_page_that_home_leads_to_opens(tab):
    links = tab.locator("a[href^='/']").evaluate_all("(links) => links.map((each) => each.getAttribute('href'))")
    pages = {link.partition("?")[0]: link for link in links if not link.startswith("/games/")}
    assert {"/odds", "/rules", "/forces", "/phone"} <= set(pages)
    for link in pages.values():
        assert not re.match("Not |Moderati has a fault|That did not", tab.goto(link).title()), link
    for page in ("/phone", "/share"):
        assert serious_faults(tab.goto(page)) == []


def test_odds_are_worked_out_and_a_sheet_is_printed(tab):
    expect(tab.goto("/odds").locator("#results")).to_contain_text("%")
    sheet = tab.download(tab.goto("/draw").get_by_role("link", name="Print"))
    assert sheet.suggested_filename.endswith(".pdf")
    assert Path(sheet.path()).read_bytes().startswith(b"%PDF")


def test_a_list_is_uploaded_and_sent_on_as_a_link(tab):
    typed = "Reaver “Øksen”: gatling blaster, laser blaster, apocalypse missile launcher".encode("cp1252")
    tab.goto("/forces").locator("[type=file]").set_input_files({"name": "a.txt", "mimeType": "", "buffer": typed})
    tab.get_by_role("button", name="Import").click()
    tab.get_by_role("link", name="Send").click()
    expect(tab.get_by_role("img", name="QR code")).to_be_visible()
    tab.shell.goto(unescape(tab.get_by_role("textbox").input_value()))
    tab.get_by_role("button", name="Save to my forces").click()
    expect(tab.locator("main")).to_contain_text("Øksen")


def test_a_list_is_built_and_outlives_a_reload(tab):
    tab.goto("/forces").get_by_role("button", name="Build a force").click()
    tab.get_by_role("combobox", name="Legio", exact=True).select_option("Legio Fureans")
    tab.get_by_role("button", name="Add Ferrox").click()
    expect(tab.get_by_role("region", name="Ferrox")).to_be_visible()
    tab.shell.reload()
    expect(tab.get_by_label("As text", exact=True)).to_have_value(re.compile("Fureans.*Ferrox", re.DOTALL))


def test_a_game_moves_from_a_server_to_the_phone_and_back(tab, client):  # noqa: F811
    def imported(save):
        tab.goto("/games").locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "", "buffer": save})
        tab.get_by_role("button", name="Import the game").click()
        return api_game(tab)

    served = ApiGame.create(client, "screen", seed=1, bots={"green": "standard"})
    served.play(until=lambda view: view["round"] == 1)
    served.act("blue", "agree-to-export", agree=True)
    on_phone = imported(served.get("blue", "/save").content)
    assert on_phone.view()["units"] == served.view()["units"]

    on_phone.step(on_phone.view())
    tab.goto(f"/games/{on_phone.id}/menu").get_by_role("button", name="Allow a full save").click()
    save = Path(tab.download(tab.get_by_role("link", name="Full save")).path()).read_bytes()
    back = client.post("/import", files={"file": ("b.json", save)})
    assert json.loads(client.get(f"{back.url.path}/view.json").text)["units"] == on_phone.view()["units"]


def test_a_simulation_runs_beside_the_pages_and_stops(tab):
    address = f"/fairness?code={to_code(draw(1, secret=True, rounds=1))}"
    tab.goto(address).get_by_role("button", name="Start the battles").click()
    expect(tab.locator("#so-far")).to_contain_text(re.compile(r"[1-9]\d* of 100"))
    expect(heading(tab.goto("/rules"))).to_contain_text("Rules")
    with tab.shell.workers[-1].expect_event("close"):
        tab.goto(address).get_by_role("button", name="Stop").click()
    expect(tab.locator("#cut-short")).to_contain_text("It stopped after")


def test_bots_test_a_list(tab):
    new_force(tab)
    add_titans(tab)
    tab.get_by_role("link", name="Test this list").click()
    tab.get_by_role("button", name="Start the test").click()
    expect(tab.locator("#so-far")).to_contain_text(re.compile(r"^[1-9]\d* of"))
    tab.get_by_role("button", name="Stop").click()
    expect(tab.locator("#cut-short")).to_contain_text("It stopped after")
    expect(tab.locator("#errors")).to_have_count(0)


# Storage. These use the builder, whose every tap is stored like a game's.


def add_titans(tab, count=1):
    """Send the taps at once, and give their replies."""
    return tab.evaluate(
        """async (count) => {
          const { send } = await import("/static/live.js");
          return Promise.all(Array.from({ length: count }, () => send("add", { chassis: "reaver" })));
        }""",
        count,
    )


def new_force(tab):
    tab.goto("/forces").get_by_role("button", name="Build a force").click()
    return tab.address


def titans_in(tab, force):
    return tab.evaluate(f"fetch('{force}/list.toml').then((reply) => reply.text())").count("[[units]]")


def test_two_tabs_lose_none_of_each_others_taps_and_a_killed_tab_loses_nothing(offline, tab):
    force, game = new_force(tab), api_game(start_game(tab, "Opponent on cardboard", points=600))
    other = offline.open(force)
    for each in (tab.goto(force), other):
        each.evaluate("async () => { window.live = await import('/static/live.js'); }")
    for each in (tab, other):
        each.evaluate("window.sent = Promise.all([1, 2, 3, 4].map(() => live.send('add', { chassis: 'reaver' }))); 0")
    assert all(reply["ok"] for each in (tab, other) for reply in each.evaluate("sent"))
    assert titans_in(tab, force) == titans_in(other, force) == 8

    other.goto(f"/games/{game.id}/menu")
    game.act("blue", "rename", seat="blue", player="Told by the other tab")
    expect(other.locator("main")).to_contain_text("Told by the other tab")

    add_titans(other.goto(force))
    other.kill()
    offline.switch_off_and_on()
    offline.tab = offline.open(f"/games/{game.id}/menu")
    expect(offline.tab.locator("main")).to_contain_text("Told by the other tab")
    assert titans_in(offline.tab, force) == 9


def test_two_tabs_lose_none_of_each_others_taps_in_one_game(offline, tab):
    game = api_game(start_game(tab, "Opponent on cardboard", points=600))
    other, before = offline.open(f"/games/{game.id}/menu"), game.view()["version"]
    for each in (tab.goto(f"/games/{game.id}/menu"), other):
        each.evaluate("async () => { window.live = await import('/static/live.js'); }")
    for each in (tab, other):
        each.evaluate("window.sent = Promise.all([...'abcd'].map((player) => live.send('rename', { player }))); 0")
    versions = [reply["version"] for each in (tab, other) for reply in each.evaluate("sent")]
    assert sorted(versions) == list(range(before + 1, before + 9))


def test_a_store_that_the_browser_empties_under_an_open_tab_starts_afresh(tab):
    force = new_force(tab)
    cleared = {"origin": tab.evaluate("origin"), "storageTypes": "indexeddb"}
    tab.context.new_cdp_session(tab.shell).send("Storage.clearDataForOrigin", cleared)
    add = {"address": f"{force}/actions/add", "method": "POST", "headers": {"content-type": "application/json"}}
    post = """(it) => moderati.fetch({ ...it, body: new TextEncoder().encode('{"chassis": "reaver"}') })"""
    assert tab.shell.evaluate(post, add)["status"] == 404
    force = new_force(tab)
    add_titans(tab)
    tab.shell.reload()
    assert titans_in(tab, force) == 1


def test_full_storage_refuses_the_tap_and_says_so(offline, tab):
    address, force = start_game(tab, "Opponent on cardboard", points=600).address, new_force(tab)
    offline.switch_off_and_on()  # Chromium remembers for a while that there was room
    tab = offline.tab = offline.open(address)
    game = api_game(tab)
    tab.goto(force)
    session, origin = tab.context.new_cdp_session(tab.shell), tab.evaluate("origin")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    try:
        assert add_titans(tab)[0]["status"] == 507
        expect(tab.get_by_role("alert").last).to_contain_text("not saved: the storage is full")
        assert titans_in(tab, force) == 0
        assert game.post("blue", "actions/rename", player="Unsaved").status_code == 507
        assert "Unsaved" not in str(game.view())
    finally:
        session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    add_titans(tab)
    settle(tab)
    assert titans_in(tab, force) == 1


def test_a_python_that_dies_in_mid_tap_says_so_and_a_restart_finishes_the_tap(offline, tab):
    force = new_force(tab)
    add_titans(tab)
    # An error that unwinds through WebAssembly is fatal, as running out of stack is.
    tab.shell.workers[-1].evaluate("() => { Date.now = () => { throw new RangeError('no stack'); }; }")
    tab.get_by_role("button", name="Add Ferrox").click()
    expect(tab.shell.get_by_text("Moderati has stopped")).to_be_visible()
    tab.goto("/rules")  # this fails too, and does not wait for ever
    with tab.shell.expect_event("load"):
        tab.shell.get_by_role("button", name="Restart").click()
    expect(tab.get_by_role("region", name="Ferrox")).to_be_visible()
    assert titans_in(tab, force) == 3  # the Reaver, and the maniple's two, once
    offline.errors.clear()


def test_a_backup_is_restored_and_stays_restored(tab):
    force = new_force(tab)
    add_titans(tab, 2)
    backup = tab.download(tab.goto("/games").get_by_role("link", name="Back up everything"))
    add_titans(tab.goto(force))
    tab.goto("/phone").get_by_label("Restore").set_input_files(backup.path())
    expect(tab.locator("main")).to_contain_text("The backup is restored")
    tab.shell.reload()
    assert titans_in(tab, force) == 2
