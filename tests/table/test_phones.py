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


@pytest.fixture
def table(club):  # noqa: F811
    """A staged game, and each side's phone."""

    def lay(*units_and_effects, **options):
        game = TableGame.stage(club.client, *units_and_effects, manager=club.manager, **options)
        return game, club.seat(game, "blue"), club.seat(game, "green")

    return lay


def reading(page, unit, track):
    return page.locator(f'#unit-{unit} [data-track="{track}"] b')


def test_a_reaver_fires_three_weapons_through_mist_and_cover_in_twenty_taps(table):
    game, blue, green = table(AXIOM, VENATOR, "mist")
    thumbs = Thumbs(blue, green)

    def taps(page, *controls):
        for control in controls:
            thumbs.tap(page, control if control[0] == "#" else f"#dock {control}")

    taps(blue, "#go-b2", "[data-option=g2]", '.choice:has-text("25%") >> nth=0', "button:has-text('15–')")
    expect(blue.locator("[data-option='0']")).to_contain_text("Mist -1")
    expect(blue.locator("[data-option='0'] .odds")).to_contain_text("to collapse shields")
    taps(blue, "[data-option='2']", "[data-count='4']")
    expect(green.locator(".asking")).to_contain_text("to hold")
    assert serious_faults(green) == []
    taps(green, "[data-count='3']")
    expect(reading(blue, "g2", "shields_lost")).to_have_text("Down")

    taps(blue, "[data-option='0']", "[data-count='4']", "[data-face='2']")
    expect(blue.locator("#dock")).to_contain_text("Direct, on 5–6")
    taps(blue, "[data-count='1']", "[data-option='1']", "[data-count='3']", "[data-face='3']")
    taps(blue, "[data-band='5'] [value='1']", "[data-band='2'] [value='1']", "[data-band='1'] [value='1']")

    hound = game.unit("g2")
    assert (hound["shields_lost"], hound["structure_lost"]) == (3, {"head": 0, "body": 1, "legs": 3})
    assert game.view()["asks"] == []
    assert thumbs.taps == 17


def test_one_tap_changes_a_track_and_the_other_phone_keeps_its_place(table):
    game, blue, green = table(AXIOM, VENATOR, "mist")
    green.click("#open-g3")
    green.click("#more-g3 [data-step=attack]")
    green.click("#dock [data-option=b1]")
    green.click('#dock .choice:has-text("Flank")')
    green.click("#dock form summary")
    green.evaluate("scrollTo(0, 900)")
    top = green.locator("#unit-g3").bounding_box()["y"]

    for key, track, shown in (
        ("heat-up", "heat", "1"),
        ("shields_lost-down", "shields_lost", "3+"),
        ("structure_lost-body-down", "structure_lost.body", "5"),
    ):
        tap(blue, f"#g1-{key}")
        expect(reading(green, "g1", track)).to_have_text(shown)
    assert game.unit("g1")["shields_lost"] == 1
    assert green.locator("#unit-g3").bounding_box()["y"] == top
    expect(green.locator("#more-g3")).to_be_attached()
    expect(green.locator("#dock form details")).to_have_attribute("open", "")
    expect(green.get_by_label("Flank")).to_be_checked()
    assert blue.locator(".sheet > details").get_attribute("open") is None


def test_taps_land_once_from_two_phones_at_once_and_across_an_outage(club, table):  # noqa: F811
    game, blue, green = table(["warlord"], ["warlord"])
    blue.click("#b1-heat-up")
    green.click("#b1-heat-up")
    for page in (blue, green):
        expect(reading(page, "b1", "heat")).to_have_text("2")

    def lose_the_reply(route):
        club.client.post(route.request.url.removeprefix(club.url), content=route.request.post_data, headers=headers)
        route.abort()

    headers = {"Cookie": f"seat={game.tokens['blue']}", "Content-Type": "application/json"}
    blue.route("**/actions/*", lose_the_reply, times=1)
    blue.click("#b1-heat-up")
    expect(reading(green, "b1", "heat")).to_have_text("3")
    settle(blue)
    with club.outage():
        blue.click("#b1-heat-up")
        green.click("#g1-shields_lost-down")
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
def test_a_mission_is_played_through_the_pages_with_no_attack_help(club):  # noqa: F811
    game = TableGame.create(club.client, seed=3, mission="tunnel-war")
    blue, green = club.seat(game, "blue"), club.seat(game, "green")
    tap(blue, "#open-g2")
    tap(blue, '[data-edit="status=destroyed"]')
    Thumbs(blue, green, seed=3).play("unaided", activations=1)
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
