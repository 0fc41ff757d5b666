"""The page, on two phones of 360 x 740."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from moderati.armoury import muster
from moderati.armoury.presets import preset
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from tests.support.browser import club, serious_faults, settle, tap  # noqa: F401
from tests.support.companion import TableGame
from tests.support.thumbs import Thumbs

AXIOM, VENATOR = preset("axiom").units, preset("venator").units
HEAT_UP = '#unit-b1 [aria-label$="Heat up"]'


@pytest.fixture
def table(club):  # noqa: F811
    """A staged game, and each side's phone."""

    def lay(*units_and_effects, **options):
        game = TableGame.stage(club.client, *units_and_effects, manager=club.manager, **options)
        return game, club.seat(game, "blue"), club.seat(game, "green")

    return lay


def reading(page, unit, track):
    return page.locator(f'#open-{unit} [data-track="{track}"] b')


def press(scope, *names):
    for name in names:
        tap(getattr(scope, "page", scope), scope.get_by_role("button", name=name, exact=True))


def gun(page, name):
    return page.get_by_role("region", name=name, exact=True)


# What is on the screen and smaller than a fingertip, or has letters under 12 px.
TOO_SMALL = """() => {
    const shown = (it) => it.checkVisibility() && !it.closest(".sr-only, .skip");
    const keys = [...document.querySelectorAll("#live :is(a, button, summary, input)")].filter(shown).filter((it) => {
        const box = it.getBoundingClientRect();
        return Math.min(box.width, box.height) < 43.5;
    });
    const texts = [...document.querySelectorAll("#live *")].filter(shown).filter((it) =>
        [...it.childNodes].some((node) => node.nodeType === 3 && node.data.trim())
        && parseFloat(getComputedStyle(it).fontSize) < 12);
    return [...keys, ...texts].map((it) => it.outerHTML.slice(0, 140));
}"""


def faults(page):
    return serious_faults(page) + page.evaluate(TOO_SMALL)


def above_the_dock(page, locator):
    box = locator.bounding_box()
    return page.evaluate("scrollY") == 0 and box["y"] + box["height"] <= page.locator("#dock").bounding_box()["y"]


def test_eight_units_fit_a_phone_and_so_does_a_warlords_terminal(table):
    game, blue, _ = table([*AXIOM, *VENATOR[:2], muster.banner("questoris", 3)], VENATOR, phase="movement")
    game.edit("b1", set={"heat": 4, "critical.body": 1, "order": "full-stride", "disabled.0": True})
    expect(reading(blue, "b1", "heat")).to_have_text("4")
    assert above_the_dock(blue, blue.locator("#unit-b8"))
    assert faults(blue) == []

    tap(blue, blue.get_by_role("link", name="Iron Verdict"))
    assert above_the_dock(blue, blue.get_by_role("button", name="Missile Launchers: disabled"))
    press(blue.get_by_role("group", name="Legs"), "2 left")
    assert game.unit("b1")["structure_lost"]["legs"] == 5
    assert faults(blue) == []


def test_a_reaver_strips_the_shields_and_damages_two_locations_in_nine_taps(table):
    game, blue, green = table(AXIOM, VENATOR, "mist")
    press(blue, "Ember Oath: Attack", "Briar", "25%")
    expect(gun(blue, "Gatling Blaster")).to_contain_text("6 dice hit 5+ S5 save 3+")
    assert faults(blue) == []
    press(gun(green, "Apocalypse Missile Launcher"), "Shields lost: 3")
    expect(gun(blue, "Gatling Blaster").get_by_role("button", name="Body, Direct")).to_contain_text("5–6")
    press(gun(blue, "Gatling Blaster"), "Body, Direct")

    key = gun(blue, "Laser Blaster").get_by_role("button", name="Legs, Direct")
    where = key.bounding_box()
    press(gun(blue, "Laser Blaster"), "Legs, Direct")
    assert key.bounding_box() == pytest.approx(where, abs=1)
    press(gun(blue, "Laser Blaster"), "Legs, Devastating")
    assert faults(blue) == []
    press(green, "Next: Thorn")

    hound = game.unit("g2")
    assert (hound["shields_lost"], hound["structure_lost"]) == (3, {"head": 0, "body": 1, "legs": 3})
    expect(green.get_by_role("heading", level=1)).to_have_text("Thorn")
    expect(blue.locator("#unit-b2").get_by_role("img", name="Done")).to_be_visible()


@pytest.mark.slow
def test_a_sheet_with_army_rules_keeps_its_keys_and_letters_large(table):
    _, blue, _ = table(preset("legio-fureans").units, preset("legio-gryphonicus").units)
    press(blue, "Amber Stare: Attack", "Fledgling", "Many Faces of the Omnissiah")
    blue.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert faults(blue) == []


def test_a_tap_is_one_round_trip(table):
    _, blue, _ = table(AXIOM, VENATOR, phase="movement")
    requests = []
    blue.wait_for_load_state("load")
    blue.on("request", lambda request: request.resource_type == "fetch" and requests.append(request.method))
    press(blue, "Cinder: Push, 1 heat")
    expect(reading(blue, "b4", "heat")).to_have_text("1")
    assert requests == ["POST"]


def test_a_reply_leaves_out_the_rows_that_the_phone_shows_already(table):
    _, blue, _ = table(AXIOM, VENATOR, phase="movement")
    with blue.expect_response("**/actions/sheet") as reply:
        press(blue, "Cinder: Push, 1 heat")
    page = reply.value.json()["page"]
    assert 'id="open-b4"' in page
    assert 'id="open-b5"' not in page
    expect(blue.get_by_role("link", name="Flint")).to_be_visible()


def test_a_row_that_was_left_out_is_fetched_if_the_phone_has_left_it_meanwhile(table):
    _, blue, _ = table(AXIOM, VENATOR, phase="movement")
    delayed = []
    blue.route("**/actions/sheet", lambda route: delayed.append(route))
    blue.get_by_role("button", name="Cinder: Push, 1 heat").click()
    blue.get_by_role("link", name="Log").click()
    expect(blue.get_by_role("link", name="Flint")).to_have_count(0)
    blue.evaluate("history.replaceState(null, '', location.pathname)")  # the tap's address, but not yet its page
    delayed[0].continue_()
    expect(reading(blue, "b4", "heat")).to_have_text("1")
    expect(blue.get_by_role("link", name="Flint")).to_be_visible()


def test_orders_and_the_end_phase_are_each_one_screen(table):
    game, blue, _ = table(AXIOM, VENATOR, "arid-world", phase="strategy")
    assert faults(blue) == []
    press(blue, "Green goes first", "Iron Verdict: First Fire", "Flint: Charge", "Flint: Full Stride")
    assert [game.unit(unit)["order"] for unit in ("b1", "b5")] == ["first-fire", "full-stride"]
    press(blue, "Movement", "Repairs", "Combat", "End")
    for name in ("Cinder", "Thorn"):
        blue.get_by_role("checkbox", name=name).check()
    assert faults(blue) == []
    press(blue, "Round 2")
    view = game.view()
    assert (view["round"], [unit["id"] for unit in view["units"] if unit["heat"]]) == (2, ["b4", "g3"])


def test_die_by_die_a_reaver_fires_three_weapons_through_mist_and_cover_in_seventeen_taps(table):
    game, blue, green = table(AXIOM, VENATOR, "mist")
    for page in (blue, green):
        tap(page, page.get_by_role("link", name="Edit"))
        tap(page, page.get_by_role("button", name="Die by die"))
        tap(page, page.get_by_role("link", name="Battle"))
    thumbs = Thumbs(blue, green)

    def taps(page, *controls):
        for control in controls:
            thumbs.tap(page, f"#dock {control}")

    thumbs.tap(blue, blue.get_by_role("button", name="Ember Oath: Attack"))
    taps(blue, "[data-option=g2]", '.choice:has-text("25%") >> nth=0', "button:has-text('15–')")
    expect(blue.locator("[data-option='0']")).to_contain_text("Mist -1")
    expect(blue.locator("[data-option='0'] .odds")).to_contain_text("to collapse shields")
    taps(blue, "[data-option='2']", "[data-count='4']")
    expect(green.locator(".asking")).to_contain_text("to hold")
    assert serious_faults(green) == []
    taps(green, "[data-count='3']")
    expect(reading(blue, "g2", "shields_lost")).to_have_text("✕")

    taps(blue, "[data-option='0']", "[data-count='4']", "[data-face='2']")
    expect(blue.locator("#dock")).to_contain_text("Direct, on 5–6")
    taps(blue, "[data-count='1']", "[data-option='1']", "[data-count='3']", "[data-face='3']")
    taps(blue, "[data-band='5'] [value='1']", "[data-band='2'] [value='1']", "[data-band='1'] [value='1']")

    hound = game.unit("g2")
    assert (hound["shields_lost"], hound["structure_lost"]) == (3, {"head": 0, "body": 1, "legs": 3})
    assert game.view()["asks"] == []
    assert thumbs.taps == 17


def test_a_change_on_one_phone_leaves_the_others_half_filled_question_alone(table):
    game, blue, green = table(AXIOM, VENATOR, "mist")
    game.start("attack", "g3", "green")
    green.click("#dock [data-option=b1]")
    green.click('#dock .choice:has-text("Flank")')
    green.click("#dock form summary")
    game.edit("g1", add={"heat": 1})
    expect(reading(green, "g1", "heat")).to_have_text("1")
    expect(green.locator("#dock form details")).to_have_attribute("open", "")
    expect(green.get_by_label("Flank")).to_be_checked()
    assert blue.locator(".question > details").get_attribute("open") is None


def test_taps_land_once_from_two_phones_at_once_and_across_an_outage(club, table):  # noqa: F811
    game, blue, green = table(["warlord"], ["warlord"])
    for seat in ("blue", "green"):
        game.act(seat, "settings", set={"help": "terminals"})
    green.get_by_role("radio", name="Blue").check()
    blue.click(HEAT_UP)
    green.click(HEAT_UP)
    for page in (blue, green):
        expect(reading(page, "b1", "heat")).to_have_text("2")

    def lose_the_reply(route):
        club.client.post(route.request.url.removeprefix(club.url), content=route.request.post_data, headers=headers)
        route.abort()

    headers = {"Cookie": f"seat={game.tokens['blue']}", "Content-Type": "application/json"}
    blue.route("**/actions/*", lose_the_reply, times=1)
    blue.click(HEAT_UP)
    expect(reading(green, "b1", "heat")).to_have_text("3")
    settle(blue)
    with club.outage():
        blue.click(HEAT_UP)
        green.get_by_role("radio", name="Green").check()
        green.click('#unit-g1 [aria-label$="Shields down"]')
        expect(blue.locator("#connection")).to_contain_text("1 tap is kept")
    blue.reload()
    for page in (blue, green):
        expect(reading(page, "b1", "heat")).to_have_text("4", timeout=20_000)
        settle(page)
    assert (game.unit("b1")["heat"], game.unit("g1")["shields_lost"]) == (4, 1)


def test_every_tab_is_accessible_in_both_themes_and_names_stay_text(table):
    name = "<script>alert(1)</script>\"'><img src=x>"
    hurt = replace(muster.titan("reaver"), name=name, reminders=(name,))
    game, blue, green = table([hurt], ["questoris"], "open-engine-war", "acquisition", "arid-world", phase="end")
    game.act("blue", "rename", player=name)
    game.edit("b1", set={"critical.body": 2, "heat": 4, "disabled.0": True, "order": "charge"})
    game.edit(set={"new_marker": name})
    game.start("attack", "g1")
    green.evaluate("localStorage.setItem('theme', 'light')")
    for page, queries in ((blue, ("?unit=b1", "?tab=cards")), (green, ("?unit=g1", "?tab=hand", "?tab=log"))):
        for query in queries:
            page.goto(f"/games/{game.id}{query}")
            expect(page.locator("#live")).to_contain_text(name)
            assert page.locator("#live script, #live img").count() == 0
            assert serious_faults(page) == []


@pytest.mark.slow
def test_a_whole_battle_of_five_rounds_is_played_through_the_pages(club):  # noqa: F811
    cards = {"primary": "seize-and-hold", "planetary": "war-world", "battlefield": "geysers"}
    game = TableGame.create(club.client, seed=2, **cards, options=["stray-shots"], forces={"green": "household"})
    blue, green = club.seat(game, "blue"), club.seat(game, "green")
    checked, scoring = set(), set()

    def check(page):
        ask, kind = page.evaluate(
            "[...document.querySelectorAll('.asking')].map((it) => [it.id, it.dataset.kind])[0]"
        ) or ("", "")
        if kind and "Scoring" in page.locator("#game-heading").inner_text():
            scoring.add(ask)
        if kind not in checked:
            checked.add(kind)
            assert serious_faults(page) == []

    Thumbs(blue, green, seed=2).play(activations=1, watch=check)
    assert game.view()["round"] == 5
    assert 0 < len(scoring) <= 12
    expect(green.locator("#result")).to_contain_text(game.view()["verdict"]["reason"])
    assert serious_faults(blue) == []


@pytest.mark.slow
def test_a_mission_is_played_through_the_pages_with_terminals_only(club):  # noqa: F811
    game = TableGame.create(club.client, seed=3, mission="tunnel-war")
    blue, green = club.seat(game, "blue"), club.seat(game, "green")
    for seat in ("blue", "green"):
        game.act(seat, "settings", set={"help": "terminals"})
    game.edit("g2", set={"status": "destroyed"})
    Thumbs(blue, green, seed=3).play(activations=1)
    view, log = game.view(), game.page("blue", "/review")
    assert (view["over"], view["round"], game.unit("g2")["status"]) == (True, view["rounds"], "destroyed")
    assert 'data-kind="attack"' not in log


@pytest.mark.slow
@pytest.mark.parametrize("way", ["one-phone", "cardboard"])
def test_one_phone_serves_both_players(club, way):  # noqa: F811
    phone = club.phone(f"/mission?code={to_code(draw(4, secret=True, rounds=1))}")
    phone.check(f"[name=way][value={way}]")
    phone.click("#start-game")
    tap(phone, "#hand-over .primary")
    expect(phone.locator("#dock")).to_have_css("position", "fixed", timeout=20_000)
    Thumbs(phone, seed=4).play(activations=1)
    expect(phone.locator("#result")).to_contain_text("VP")
