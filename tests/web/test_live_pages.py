"""Real browsers. Taps are made through the module that the pages use, on the game's menu, which every mode has."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_faults, settle, tap

expect.set_options(timeout=30_000)

ADD_HEAT = """async () => {
    const { send } = await import("/static/live.js");
    send("edit", { unit: "b1", add: { heat: 1 } });
}"""


def heat(game):
    return game.view()["units"][0]["heat"]


def test_two_taps_lead_from_home_to_a_game_and_a_scan_brings_the_opponent(club):
    blue, weights = club.phone(), []
    blue.on("response", lambda response: weights.append(response))
    blue.goto("/", wait_until="networkidle")
    assert sum(len(response.body()) for response in weights) < 150_000
    assert not blue.evaluate("isSecureContext")
    for control in ("#draw", "#start-game"):
        blue.click(control)
    green = club.phone(blue.input_value("#link-green"))
    green.click("#join")
    expect(blue.locator("#dock")).to_be_visible()
    assert blue.url == green.url

    spare = club.phone(green.url)
    spare.click("text=I was Green")
    tap(blue, f"#rejoin-{spare.inner_text('#number')} >> text=Let it in")
    expect(spare.locator("#menu")).to_be_visible()
    expect(green.locator("#rejoin")).to_be_visible()


def test_a_change_arrives_without_disturbing_the_other_phone(club):
    game = club.game()
    page = club.seat(game, "blue", "/menu")
    page.click("#spectators summary")
    page.fill("#seat-blue input", "Half typ")
    page.evaluate("scrollTo(0, 150)")
    game.act("green", "rename", player="Ana")
    expect(page.locator("#seat-green")).to_contain_text("Ana")
    expect(page.locator("#seat-blue input")).to_be_focused()
    assert page.input_value("#seat-blue input") == "Half typ"
    assert page.evaluate("[scrollY, document.getElementById('spectators').open]") == [150, True]


def test_no_tap_is_lost_or_doubled(club):
    game = club.game()
    page = club.seat(game, "blue", "/menu")

    with club.outage():
        page.evaluate(ADD_HEAT)
        expect(page.locator("#connection")).to_contain_text("1 tap is kept")
    expect(page.locator("#connection")).to_be_hidden()
    settle(page)
    assert heat(game) == 1

    # The tap arrives, its reply is lost, and the page is reloaded.
    lost = []
    page.route("**/actions/*", lambda route: lost.append(route.request.post_data_json) or route.abort())
    page.evaluate(ADD_HEAT)
    expect(page.locator("#connection")).to_contain_text("1 tap is kept")
    game.act("blue", "edit", **lost[0])
    page.evaluate(ADD_HEAT)
    page.reload()
    page.unroute("**/actions/*")
    settle(page)
    assert heat(game) == 3

    game.act("green", "rename", player="Ana")
    expect(page.locator("#seat-green")).to_contain_text("Ana")


def test_the_draw_and_the_builder_change_in_place(club):
    page = club.phone("/draw")
    page.check("[value=bot]")
    card = page.locator("#card-battlefield h2")
    before = card.inner_text()
    page.click("#card-battlefield >> text=Redraw")
    expect(card).not_to_have_text(before)
    assert page.is_checked("[value=bot]")
    assert "/mission?" in page.url

    page.goto("/forces")
    page.click("#build")
    page.select_option("[name=chassis]", "reaver")
    tap(page, "#add-unit button")
    points = page.inner_text("#points")
    page.click("#unit-1 > summary")
    page.select_option("[name='kits.0.0']", "melta-cannon")
    expect(page.locator("#points")).not_to_have_text(points)
    expect(page.locator("[name='kits.0.0']")).to_be_visible()


def tour(club, **options):
    """Each page outside a game, with all that folds opened."""
    page = club.phone(**options)

    def then(*controls):
        for control in controls:
            page.click(control)
        page.wait_for_load_state()
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        return page

    page.goto("/")
    yield then()
    yield then("#draw")
    yield then("#start-game")
    game, link = page.url.removesuffix("/invite"), page.input_value("#link-green")
    for address in (f"{game}/menu", link, f"{game}/briefing", f"{game}/review", club.game().watch, "/games", "/forces"):
        page.goto(address)
        yield then()
    yield then("button[value=household]")
    for address in ("/rules?q=shield", "/rules/stronghold", "/house-rules", "/share", "/nothing", "/events"):
        page.goto(address)
        yield then()
    yield then("#deal")
    for address in ("/share", "/share/lost"):
        page.goto(f"http://localhost:{club.server.port}{address}")
        yield then()
    page.goto(f"/games/{club.game().id}")
    yield then()


def test_the_first_pages_are_accessible(club):
    for _, page in zip(range(4), tour(club), strict=False):
        assert serious_faults(page) == [], page.url


@pytest.mark.slow
@pytest.mark.parametrize(("theme", "desktop"), [("dark", False), ("light", False), ("light", True)])
def test_every_page_is_accessible(club, theme, desktop):
    faults = {}
    for page in tour(club, desktop=desktop):
        page.evaluate("(theme) => (document.documentElement.dataset.theme = theme)", theme)
        faults[page.url] = serious_faults(page)
    assert {address: found for address, found in faults.items() if found} == {}


def test_an_open_page_goes_back_with_a_restored_backup(club, tmp_path):
    game = club.game()
    with club.outage():
        shutil.copytree(tmp_path / "data", tmp_path / "backup")
    game.act("blue", "rename", player="Later")
    page = club.seat(game, "green")
    expect(page.locator("#force-blue")).to_contain_text("Later")
    with club.outage():
        shutil.copytree(tmp_path / "backup", tmp_path / "data", dirs_exist_ok=True)
    expect(page.locator("#force-blue")).not_to_contain_text("Later", timeout=30_000)


MORPH = """async ([before, after]) => {
    const { morph } = await import("/static/morph.js");
    const parse = (innerHTML) => Object.assign(document.createElement("div"), { innerHTML });
    const [old, fresh] = [parse(before), parse(after)];
    const had = new Set(old.children);
    morph(old, fresh);
    return [old.innerHTML, [...old.children].filter((each) => had.has(each)).map((each) => each.id).join("")];
}"""


def test_a_page_is_changed_in_place_and_keeps_the_elements_that_it_still_has(club):
    page = club.phone()
    page.goto("/")
    for before, after in [("abc", "abc"), ("abc", "abxc"), ("abc", "ac"), ("abc", "acb"), ("a", "ab"), ("ab", "")]:
        old, fresh = ("".join(f'<p id="{id}">{n}</p> ' for id in ids) for n, ids in enumerate((before, after)))
        assert page.evaluate(MORPH, [old, fresh]) == [fresh, "".join(id for id in after if id in before)]
