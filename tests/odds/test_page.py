import re
from html import unescape

import pytest

from moderati.armoury import catalogue
from moderati.odds.outcome import percent
from tests.odds.asking import outcome
from tests.support.browser import club, serious_faults  # noqa: F401
from tests.support.serving import client  # noqa: F401

ASKED = (
    "/odds?weapon1=melta-cannon&weapon2=vulcan-mega-bolter&shields=2&body=4&arc=rear&disabled=0&effect=corrosive-haze"
)


def readouts(page):
    return [unescape(each) for each in re.findall(r'class="readout[^"]*">([^<]+)', page)]


def test_the_page_shows_the_odds_of_its_address_and_links_to_them(client):  # noqa: F811
    page = client.get(ASKED).text
    target = {"chassis": "warhound", "shields_lost": 2, "structure_lost": {"body": 4}, "disabled": [0]}
    exact = outcome("melta-cannon", "vulcan-mega-bolter", target=target, arc="rear", effects=["corrosive-haze"])
    assert readouts(page) == [percent(each) for each in (exact.destroyed, exact.compromised, exact.shields_down)]
    assert client.get(unescape(re.search(r'id="odds-link" readonly value="([^"]+)', page)[1])).text == page
    address, promised = re.search(r'href="([^"]+)#results">Use the best plan found: ([^<]+)', page).groups()
    assert readouts(client.get(unescape(address)).text)[0] == promised


@pytest.mark.parametrize("chassis", catalogue.CHASSIS_IDS)
def test_a_new_chassis_forgets_what_went_with_the_old(client, chassis):  # noqa: F811
    old = "was_attacker=x&was_target=x&weapon1=ursus-claw&aim1=head&body=8&knights=9&heat=7&range=40"
    assert client.get(f"/odds?attacker={chassis}&target={chassis}&{old}").status_code == 200


@pytest.mark.parametrize("fields", ["body=9", "target=<b>x", "rounds=6", "range=nan", "effect=<b>x", "weapon1=<b>x"])
def test_a_bad_link_is_explained_as_text(client, fields):  # noqa: F811
    reply = client.get(f"/odds?{fields}")
    assert reply.status_code == 422
    assert "The link, " in reply.text
    assert "<b>x" not in reply.text


def test_the_reactor_page(client):  # noqa: F811
    assert readouts(client.get("/odds/reactor?heat=3&pushes=1").text) == ["66.7%", "16.7%", "5.0%"]
    assert client.get("/odds/reactor?titan=questoris").status_code == 422


def test_on_a_phone_the_odds_follow_the_form(club):  # noqa: F811
    page = club.phone(ASKED)
    page.select_option("[name=attacker]", "warlord")
    page.locator("#odds-dice", has_text="Volcano").wait_for()
    page.select_option("[name=weapon1]", "")
    page.locator("[name=weapon4]").wait_for(state="detached")
    shown = [page.input_value(f"[name=weapon{slot}]") for slot in (1, 2, 3)]
    assert shown == [*catalogue.titan_sheet("warlord").default_weapons[1:], ""]
    page.select_option("[name=target]", "questoris")
    page.locator("#results", has_text="Models left").wait_for()
    assert serious_faults(page) == []
    assert club.phone(page.input_value("#odds-link")).inner_text(".odds-strip") == page.inner_text(".odds-strip")
