"""A whole day: an organiser's laptop, two players' phones and a TV."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from tests.support.browser import serious_faults, settle
from tests.support.thumbs import Thumbs
from tests.support.tournaments import TWELVE

pytestmark = pytest.mark.slow

ONE_ROUND = to_code(draw(2, primary="conquest", planetary="arid-world", battlefield="mist", rounds=1, secret=True))
LIST = "Reaver\nWarhound\nStratagems: Blind Barrage"


def tap(place, name, role="button"):
    """`place` is a page, or a part of one."""
    page = getattr(place, "page", place)
    page.locator(".tap-shield").wait_for(state="detached")
    place.get_by_role(role, name=name, exact=isinstance(name, str)).click()
    settle(page)


def table(organiser, number):
    return organiser.get_by_role("region", name=f"Table {number}", exact=True)


def type_result(organiser, number, first, second, button="Save"):
    """Returns the names of that table's players."""
    boxes = table(organiser, number).get_by_role("textbox", name="VP of")
    names = [boxes.nth(place).get_attribute("aria-label").removeprefix("VP of ") for place in (0, 1)]
    boxes.first.fill(str(first))
    boxes.last.fill(str(second))
    tap(table(organiser, number), button)
    return names


def seconds_left(page):
    timer = page.get_by_role("timer")
    expect(timer).to_contain_text(re.compile(r"\d left"))
    hours, minutes, seconds = map(int, re.findall(r"\d+", timer.inner_text()))
    return 3600 * hours + 60 * minutes + seconds


def play_the_game(phones):
    """All that this file knows of a table game's own page."""
    Thumbs(*phones).play(activations=0)


def make_tournament(club):
    organiser = club.phone("/tournaments", desktop=True)
    organiser.on("dialog", lambda dialog: dialog.accept())
    organiser.get_by_label("Name", exact=True).fill("Spring Engine War")
    sheet = ["Name\tClub", *(f"{name}\tClub {place % 3}" for place, name in enumerate(TWELVE[:-1]))]
    organiser.get_by_role("textbox", name="Players", exact=True).fill("\n".join(sheet))
    organiser.get_by_text("Missions and rules").click()
    organiser.get_by_label("Mission codes").fill(f"{ONE_ROUND}Q")
    tap(organiser, "Make the tournament")
    expect(organiser.get_by_role("alert").filter(has_text="The mission of round 1")).to_be_visible()
    expect(organiser.get_by_role("textbox", name="Players", exact=True)).to_have_value("\n".join(sheet))
    organiser.get_by_label("Mission codes").fill(ONE_ROUND)
    tap(organiser, "Make the tournament")
    return organiser, organiser.get_by_role("textbox", name="The players’ link").input_value()


def sign_in(club, link):
    """Ann was entered by the organiser, and Lou signs up. Lou's phone is an hour fast."""
    ann, lou = club.phone(link), club.phone()
    lou.add_init_script("{ const now = Date.now; Date.now = () => now() + 3600e3; }")
    lou.goto(link)
    ann.get_by_label("Find your name").select_option(label="Ann")
    tap(ann, "That is me")
    lou.get_by_label("Your name", exact=True).fill("Lou")
    tap(lou, "Sign up")
    for phone in (ann, lou):
        tap(phone, re.compile("Hand in your list"), "link")
        phone.get_by_label("Paste or type the list").fill(too_many := "Warlord\n" * 5)
        tap(phone, "Check and hand in")
        expect(phone.get_by_role("alert").filter(has_text="over the limit of 1,750")).to_be_visible()
        expect(phone.get_by_label("Paste or type the list")).to_have_value(too_many)
        phone.get_by_label("Paste or type the list").fill(LIST)
        tap(phone, "Check and hand in")
        expect(phone.get_by_role("alert").filter(has_text="unarmed")).to_be_visible()
        tap(phone, "Check and hand in")
        tap(phone, "Back to the tournament", "link")
    return ann, lou


def test_twelve_players_get_through_three_rounds(club):
    organiser, link = make_tournament(club)
    ann, lou = phones = sign_in(club, link)
    tv = club.phone(f"{link}/tv", desktop=True)

    tap(organiser, "Pair round 1")
    organiser.get_by_role("combobox", name="Player", exact=True).select_option(label="Ann")
    organiser.get_by_role("combobox", name="Plays against").select_option(label="Lou")
    tap(organiser, "Seat them")
    tap(organiser, "Start the clock")
    expect(ann.get_by_role("region", name="Your table")).to_contain_text("Against Lou")
    theirs = int(re.search(r"Table (\d)", ann.get_by_role("region", name="Your table").inner_text())[1])
    others = [number for number in range(1, 7) if number != theirs]
    for phone in phones:
        tap(phone, "Open the game")
    expect(tv.get_by_text("Setting up")).to_be_visible()
    typed = type_result(organiser, others[0], 30, 5)

    before = seconds_left(tv)
    table(organiser, others[1]).get_by_role("textbox", name="VP of").first.fill("17")
    with club.outage():
        expect(tv.get_by_text("Offline")).to_be_visible()
    expect(tv.get_by_text("Offline")).to_be_hidden(timeout=20_000)
    tv.reload()
    clocks = [seconds_left(page) for page in (tv, ann, lou, organiser)]
    assert before - 60 < min(clocks) <= max(clocks) < before
    assert max(clocks) - min(clocks) <= 3
    expect(table(organiser, others[1]).get_by_role("textbox", name="VP of").first).to_have_value("17")

    play_the_game(phones)
    for phone in phones:
        expect(table(organiser, theirs)).to_contain_text("To confirm")
        tap(phone, "To the tournament", "link")
        tap(phone, "Confirm the result")
    expect(table(organiser, theirs)).to_contain_text("From the game")
    for number in others[1:]:
        type_result(organiser, number, 20, number)

    tap(organiser, "Pair round 2")
    expect(ann.get_by_role("button", name="Open the game")).to_be_visible()
    expect(ann.get_by_role("region", name="Your table")).not_to_contain_text("Against Lou")
    tap(organiser, "Round 1", "link")
    table(organiser, others[0]).get_by_text("Correct the result").click()
    type_result(organiser, others[0], 5, 30, "Correct")
    expect(tv.get_by_role("row", name=re.compile(rf"\b{typed[1]}\b"))).to_contain_text("1–0–0")
    tap(organiser, "Round 2", "link")
    expect(organiser.get_by_role("heading", name="Round 2", exact=True)).to_be_visible()
    for number in range(1, 7):
        type_result(organiser, number, 25, number)

    lou.on("dialog", lambda dialog: dialog.accept())
    tap(lou, "Drop out")
    tap(organiser, "Pair round 3")
    expect(organiser.get_by_text("has the bye")).to_be_visible()
    for number in range(1, 6):
        type_result(organiser, number, number, 25)

    expect(tv.get_by_role("heading", name="Final standings")).to_be_visible()
    expect(ann.get_by_role("heading", name="You finish in place")).to_be_visible()
    records = [re.search(r"(\d)–(\d)–(\d)", row).groups() for row in tv.get_by_role("row").all_inner_texts()[1:]]
    assert sorted(sum(map(int, record)) for record in records) == [2] + [3] * 11
    assert [record[0] for record in records] == sorted((record[0] for record in records), reverse=True)
    tap(organiser, "More", "link")
    correction = f"{typed[1]} beat {typed[0]} 30–5, corrected by the organiser from “{typed[0]} beat {typed[1]} 30–5”"
    expect(organiser.get_by_role("region", name="The record")).to_contain_text(correction)


def test_a_refusal_stays_on_its_form_and_every_page_suits_a_phone(club):
    page = club.phone("/tournaments")
    faults = serious_faults(page)
    page.get_by_role("textbox", name="Players", exact=True).fill("\n".join([*TWELVE[:4], f"{'W' * 60}, {'W' * 60}"]))
    tap(page, "Make the tournament")
    base = page.url.removesuffix("/organise")
    tap(page, "Players", "link")
    page.get_by_label("Add players").fill("Zed\nzed")
    tap(page, "Add")
    expect(page.get_by_role("alert").filter(has_text="Line 2: Zed is entered already")).to_be_visible()
    expect(page.get_by_label("Add players")).to_have_value("Zed\nzed")
    page.get_by_label("Add players").fill("Zed")
    tap(page, "Add")
    expect(page.get_by_label("Add players")).to_have_value("")
    tap(page, "Round", "link")
    tap(page, "Pair round 1")
    type_result(page, 1, 20, 10)
    page.goto(base)
    faults += serious_faults(page)
    page.get_by_label("Find your name").select_option(label="W" * 60)
    tap(page, "That is me")
    paths = ["/tv", "/players/5", "/settings", "/rounds/2", "/rounds/2/choose"]
    paths += [f"?tab={tab}" for tab in ("you", "pairings", "standings", "missions")]
    paths += [f"/organise?tab={tab}" for tab in ("round", "players", "standings", "missions", "more")]
    for path, theme in zip(paths, cycle(["light", "dark"]), strict=False):
        page.evaluate("(theme) => localStorage.setItem('theme', theme)", theme)
        page.goto(base + path)
        faults += [f"{path}: {fault}" for fault in serious_faults(page)]
    assert faults == []
