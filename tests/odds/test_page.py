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


def chosen(page, name):
    options = re.search(rf'<select name="{name}">(.*?)</select>', page, re.DOTALL)[1]
    return next(iter(re.findall(r'value="([^"]*)" selected', options)), "")


def other_tab(client, page):  # noqa: F811
    return client.get(unescape(re.search(r'id="other-tab" href="([^"]+)', page)[1])).text


def test_advice_to_push_shows_its_cost(client):  # noqa: F811
    page = client.get("/odds?weapon1=laser-blaster&heat=4&shields=1").text
    assert re.search(r"push the reactor for Shieldbane.*16.7% to burn the Body", page)
    assert "to burn the Body" in re.search(r'id="plan-cost">([^<]+)', page)[1]


def test_the_tabs_share_the_titan_and_its_heat_and_each_keeps_the_rest(client):  # noqa: F811
    reactor = other_tab(client, client.get("/odds?attacker=warlord&heat=4&target=reaver&shields=2").text)
    assert [chosen(reactor, name) for name in ("titan", "heat", "shields")] == ["warlord", "4", ""]
    back = other_tab(client, reactor)
    assert [chosen(back, name) for name in ("attacker", "heat", "target", "shields")] == ["warlord", "4", "reaver", "2"]


def test_a_banner_survives_a_visit_to_the_reactor_tab(client):  # noqa: F811
    back = other_tab(client, other_tab(client, client.get("/odds?attacker=questoris").text))
    assert chosen(back, "attacker") == "questoris"


def test_a_quick_choice_that_the_new_chassis_lacks_is_dropped_alone(client):  # noqa: F811
    reply = client.get(
        "/odds?attacker=warlord&was_target=warlord&target=warhound&shields=5&changed=target&changed=shields"
    )
    assert reply.status_code == 200
    assert [chosen(reply.text, name) for name in ("attacker", "shields")] == ["warlord", ""]


def test_changes_made_before_the_answer_comes_are_all_kept(club):  # noqa: F811
    page = club.phone("/odds?body=3")
    held = []
    page.route("**/odds?*", lambda route: held.append(route))
    page.select_option("[name=target]", "warlord")
    page.select_option("[name=shields]", "2")
    page.unroute("**/odds?*")
    page.locator("#results", has_text="Target: Warlord").wait_for()
    assert [page.input_value(f"[name={name}]") for name in ("shields", "body")] == ["2", "0"]

    page.select_option("[name=heat]", "3")
    page.get_by_role("link", name="Reactor and repairs").click()
    page.get_by_role("heading", name="The reactor afterwards").wait_for()
    assert page.input_value("[name=heat]") == "3"


def test_taking_off_the_last_weapon_leaves_none(club):  # noqa: F811
    page = club.phone("/odds?weapon1=melta-cannon")
    page.get_by_label("Weapon 1").select_option("")
    page.get_by_text("Choose a weapon to see the odds.").wait_for()
    assert page.locator("select[name^=weapon]").count() == 1
    page.get_by_label("Weapon 1").select_option("laser-blaster")
    page.locator("#odds-dice", has_text="Laser Blaster").wait_for()
    assert page.locator("#odds-dice li").count() == 1
