"""Joining, leaving and coming back, through the forms as a browser sends them."""

import re
from html import unescape

import pytest
from starlette.testclient import TestClient

from moderati.games.seats import tidy_name
from tests.support.serving import ApiGame

DOUBTFUL, UNREADABLE = "Reaver: gatling blaster, laser blaster, apocalypse missile launcher", "no list at all"


class Guest:
    """Another browser, with Green's join link open."""

    def __init__(self, client):
        self.game, self.browser = ApiGame.create(client), TestClient(client.app, base_url=client.base_url)
        self.game.act("green", "give-up-seat")
        self.address = f"/games/{self.game.id}"
        self.link = re.search(rf"{self.address}/join/[\w-]+", self.game.page("blue", "/invite"))[0]
        self.page = self.browser.get(self.link).text

    def send(self, **fields):
        """Whether it took the seat."""
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.page))
        reply = self.browser.post(self.link, data=hidden | fields)
        self.page = reply.text
        return reply.url.path == self.address

    def points(self):
        return sum(unit["points"] for unit in self.game.view()["units"] if unit["side"] == "green")


@pytest.fixture
def guest(client):
    return Guest(client)


@pytest.mark.parametrize("text", [DOUBTFUL, UNREADABLE])
def test_a_force_chosen_after_a_list_was_remarked_on_wins_over_the_text_left_behind(guest, text):
    assert not guest.send(text=text)
    assert guest.send(text=text, force="legio-1000")
    assert 900 < guest.points() <= 1000


def test_a_typed_list_is_shown_as_it_was_read_before_the_seat_is_taken(guest):
    text = "Venator maniple\nReaver (Seniores): gatling, laser, apoc\n2 Warhounds: plasma, vulcan"
    assert not guest.send(text=text)
    assert ("You wrote" in guest.page, "3 units, 740 points" in guest.page) == (True, True)
    assert guest.send(text=text, force=re.search(r'value="(\w+)" selected', guest.page)[1])
    assert guest.points() == 740


def test_the_dealt_force_can_be_kept_after_a_list_was_warned_of(guest):
    dealt = guest.points()
    assert not guest.send(text=DOUBTFUL)
    assert guest.send(text=DOUBTFUL, force="")
    assert guest.points() == dealt


def test_a_force_and_a_list_together_do_not_spend_the_link(guest):
    for _ in range(2):
        assert not guest.send(text=DOUBTFUL, force="legio-1000")
        assert "Clear the one that you do not want" in guest.page


def test_leaving_warns_that_the_seat_is_lost_and_gives_the_other_side_a_new_link(guest):
    guest.send()
    assert "You lose your seat" in guest.browser.get(f"{guest.address}/menu").text
    guest.browser.post(f"{guest.address}/leave")
    menu = guest.game.page("blue", "/menu")
    assert "Green has left the game" in menu
    assert "On another device" not in menu
    link = re.search(rf"{guest.address}/join/[\w-]+", guest.game.page("blue", "/invite"))[0]
    assert guest.browser.post(link).url.path == guest.address


def test_a_refused_phone_is_told_who_refused_it_until_it_asks_again(guest):
    def ask():
        return guest.browser.post(f"{guest.address}/rejoin", data={"seat": "green"}).text

    guest.game.act("blue", "admit", number=re.search(r'id="number">(\d+)', ask())[1], agree=False)
    assert "Blue refused your request" in unescape(guest.browser.get(f"{guest.address}/rejoin").text)
    assert "refused" not in ask()


PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"
PILOT = "\U0001f469\u200d\u2708\ufe0f"
WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize("name", [PERSIAN, f"Ana {PILOT}", WALES])
def test_a_name_keeps_its_joiners(guest, name):
    guest.send(player=name)
    assert guest.game.view()["seats"][1]["player"] == name


def test_a_name_loses_what_would_disturb_the_text_around_it():
    assert tidy_name("\u200d A\u202eB\x00\u200c") == "A B"
