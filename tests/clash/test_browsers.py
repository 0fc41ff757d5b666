"""An event in real browsers. Set MODERATI_ROSTERS to play other people's lists, from its folder wh40k."""

import csv
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from moderati.games.clash import timer
from tests.support.browser import serious_faults, settle, tap
from tests.support.clash import SEATS, SMALL_LIST, Event

PLAYERS = dict(zip(SEATS, ["Asha", "Bo", "=Chen", "Dee", "Emeka", "Fran"], strict=True))
COMMANDERS = {"blue": "blue-1", "green": "green-2"}
OURS = (SMALL_LIST, "Character\nLord 90\nBattleline\n20 Boyz 160\nVehicle\nWagon 140", "War Machine\nColossus 700")
PATIENCE = 60_000


def six_lists(folder):
    theirs = sorted(Path(os.environ.get("MODERATI_ROSTERS") or folder, "wh40k").glob("*"))
    if len(theirs) >= len(SEATS):
        return dict(zip(SEATS, theirs[-len(SEATS) :], strict=True))
    for number, seat in enumerate(SEATS):
        (folder / f"{seat}.txt").write_text(OURS[number % len(OURS)], encoding="utf-8")
    return {seat: folder / f"{seat}.txt" for seat in SEATS}


class Hall:
    """Six phones at one event. The server is only asked whose call it is: every answer is a tap."""

    def __init__(self, club, lists):
        self.club, first = club, club.phone("/clash")
        for seat in SEATS:
            first.fill(f"[name=player-{seat}]", PLAYERS[seat])
        for seat in SEATS[:4]:
            first.set_input_files(f"[name=file-{seat}]", lists[seat])
        first.check("[name=commander-green][value=green-2]")
        first.select_option("[name=own]", "blue-1")
        first.click("#open-event")
        links = {seat: first.input_value(f"#link-{seat}") for seat in SEATS[1:]}
        self.id, self.board = first.url.split("/")[-2], first.get_attribute("#board", "href")
        first.click("#to-game")
        self.phones = {"blue-1": first} | {seat: self.join(link) for seat, link in links.items()}
        for seat in SEATS[4:]:
            self.phones[seat].click(f"#bring-{seat}")
            self.phones[seat].set_input_files("[name=file]", lists[seat])
            self.phones[seat].click("#bring .primary")

    def join(self, link):
        phone = self.club.phone(link)
        phone.click("#join")
        phone.wait_for_selector("#tabs")
        return phone

    def calls(self):
        with self.club.manager.reading(self.id) as game:
            return game.battle.asks

    def card(self, ask):
        return self.phones[ask.seat].locator(f"#ask-{ask.id}")

    def until(self, topic):
        """Blue wins each roll-off, Reserves arrive, and the battle ends after turn 6."""
        while (calls := self.calls()) and (ask := calls[0]).topic != topic:
            high = ask.topic == "clash-reserve" or (ask.side == "blue" and ask.topic != "clash-length")
            buttons = self.card(ask).locator("[data-face], [data-option]")
            tap(self.phones[ask.seat], buttons.last if high and ask.kind == "roll" else buttons.first)
        return calls

    def seal(self, ask, order):
        self.card(ask).locator(f"[value='{order}']").check()
        tap(self.phones[ask.seat], self.card(ask).locator("[data-seal]"))


def tap_map(phone, x, y):
    """Tap the close view at a point of the table."""
    phone.locator("#plot").evaluate("(map) => map.scrollIntoView({block: 'center'})")
    left, top = phone.locator("#plot svg").evaluate(
        """(map, [x, y]) => {
            const spot = map.dataset.turned === "true" ? new DOMPoint(192 - x, y) : new DOMPoint(x, 48 - y);
            const shown = spot.matrixTransform(map.getScreenCTM());
            return [shown.x, shown.y];
        }""",
        [x, y],
    )
    phone.mouse.click(left, top)
    settle(phone)


@pytest.mark.slow
def test_six_browsers_run_an_event_to_a_scored_result(club, tmp_path):
    expect.set_options(timeout=PATIENCE)
    hall = Hall(club, six_lists(tmp_path))
    phones, tv = hall.phones, club.phone(hall.board, desktop=True)
    assert serious_faults(phones["green-3"]) == []

    # Only the commanders are asked for zones, and nothing shows until both have sealed.
    blues, greens = hall.until("clash-zones")
    assert {blues.side: blues.seat, greens.side: greens.seat} == COMMANDERS
    hall.seal(blues, "blue-3,blue-1,blue-2")
    for page in (*(phones[seat] for seat in SEATS if seat != "green-2"), tv):
        expect(page.locator("main")).to_contain_text("Waiting for Emeka.")
        assert page.locator("[data-topic], #ground figcaption").count() == 0
        assert "blue-3,blue-1" not in page.content()
    refused = phones["green-1"].evaluate(
        "(args) => import('/static/live.js').then((live) => live.send('answer', args))",
        {"ask": greens.id, "answer": "green-1,green-2,green-3"},
    )
    assert refused["status"] == 403
    assert phones["green-2"].locator("#ground figcaption").count() == 0
    hall.seal(greens, "green-1,green-2,green-3")
    expect(phones["green-3"].locator("#ground figcaption")).to_contain_text("1: =Chen2: Asha3: Bo")

    # One player loses a phone and gets the seat back; another goes home and hands the seat over.
    phones["blue-2"].close()
    phones["blue-2"] = club.phone(f"/games/{hall.id}")
    phones["blue-2"].click("[name=seat][value=blue-2]")
    tap(phones["blue-3"], phones["blue-3"].get_by_text("Let it in"))
    expect(phones["blue-2"].locator("#detachment-blue-2")).to_be_visible()
    leaver = phones["green-3"]
    leaver.on("dialog", lambda dialog: dialog.accept())
    leaver.click("#menu")
    leaver.get_by_text("Pass to another phone").click()
    phones["green-1"].click("#invitations a")
    phones["green-3"] = hall.join(phones["green-1"].input_value("#link-green-3"))
    phones["green-1"].wait_for_selector("#tabs")
    leaver.close()

    first = hall.until("clash-deploy")[0]
    tap(phones[first.seat], hall.card(first).get_by_text("Reserve", exact=True).first)
    hall.until("clash-phase")
    for seat in SEATS:
        expect(phones[seat].locator(".talk [role=status]")).to_contain_text(
            "Talk now" if seat.startswith("blue") else "No talk yet", use_inner_text=True
        )
    assert [ask.seat for ask in hall.until("clash-reserve")] == [first.seat]

    hall.until("clash-score")
    for seat, quarter, spot in (("blue-2", 3, (142, 22)), ("green-1", 1, (20, 30)), ("blue-3", 2, (70, 20))):
        phones[seat].click("#tab-score")
        phones[seat].click(f"[aria-label='Quarter {quarter}']")
        phones[seat].wait_for_selector(f"#plot[data-quarter='{quarter}']")
        tap_map(phones[seat], *spot)
    expect(tv.locator("#vp-blue .readout")).to_have_text("3")
    expect(tv.locator("#vp-green .readout")).to_have_text("1")
    assert serious_faults(phones["green-1"]) == serious_faults(tv) == []
    hall.until("the end")
    for page in (phones["blue-1"], phones["green-3"], tv):
        expect(page.locator("main")).to_contain_text("Blue wins by 3 VP to 1.")
    with phones["green-3"].expect_download() as download:
        phones["green-3"].click("#csv")
    rows = list(csv.DictReader(Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["player"], row["result"]) for row in rows[2:4]] == [("'=Chen", "win"), ("Dee", "loss")]
    assert all(int(row["points"]) > 0 for row in rows)


def test_the_timer_counts_down_by_the_servers_clock_and_chimes(club, clock):
    event = Event.open(club.client, club.manager, lists=dict.fromkeys(SEATS, ""))
    event.until("clash-first-turn")
    phone = club.phone()
    phone.clock.install(time=0)  # a phone whose clock is decades out
    phone.context.add_cookies([{"name": "seat", "value": event.tokens["blue-2"], "url": club.url}])
    phone.goto(f"/games/{event.id}")
    phone.evaluate("window.chimes = []; document.addEventListener('talk:chime', (event) => chimes.push(event.detail))")
    phone.click("[data-sound]")
    expect(phone.locator("[data-sound]")).to_have_text("Sound on", timeout=PATIENCE)
    event.answer("blue-1", "first")
    expect(phone.locator(".talk.open [data-clock]")).to_contain_text("1:", timeout=PATIENCE)
    clock[0] += timer.SECONDS
    phone.clock.fast_forward(timer.SECONDS * 1000)
    expect(phone.locator(".talk [role=status]")).to_contain_text("Talk is over", use_inner_text=True)
    assert phone.evaluate("chimes")[-2:] == ["opens", "ends"]


def test_the_timer_allows_for_the_time_that_a_page_took_to_arrive(club, clock):
    event = Event.open(club.client, club.manager, lists=dict.fromkeys(SEATS, ""))
    event.until("clash-phase")
    phone = club.phone()
    phone.clock.set_fixed_time(0)  # so only the server's clock can move the timer

    def slowly(route):
        clock[0] += 9
        route.continue_()

    phone.route("**/talk.js", slowly)
    phone.goto(event.watch)
    expect(phone.get_by_role("timer")).to_have_text("1:51", timeout=PATIENCE)
