"""The Odds page with saved forces, squadrons, two loadouts and fixtures."""

import re
from html import unescape

import pytest

from moderati.odds.fixture_reader import FIXTURES
from moderati.odds.forces import spelt_out
from moderati.odds.outcome import percent
from moderati.rosters import force_from_dict, write_toml
from tests.odds.asking import BARE_WARHOUND, outcome
from tests.odds.test_forces_and_rules import OWN_LIST
from tests.odds.test_page import other_tab, readouts
from tests.support.browser import club, serious_faults  # noqa: F401
from tests.support.serving import client  # noqa: F401

FORCE = force_from_dict(OWN_LIST)


def saved(client):  # noqa: F811
    reply = client.post("/forces/import", data={"text": write_toml(FORCE)}, follow_redirects=False)
    return reply.headers["location"].rpartition("/")[2]


def link(page):
    return unescape(re.search(r'id="odds-link" readonly value="([^"]+)', page)[1])


def results(page):
    return page[page.index('id="results"') : page.index('id="odds-share"')]


@pytest.mark.parametrize(("index", "chassis"), [(0, "reaver"), (1, "questoris")])
def test_a_link_holds_a_saved_unit_whole(client, index, chassis):  # noqa: F811
    force = saved(client)
    asked = f"/odds?shields=3&range=7&attacker_load={force}/{index}/{chassis}"
    page = client.get(asked, follow_redirects=True).text
    exact = outcome(attacker=spelt_out(FORCE, index), target=BARE_WARHOUND, inches=7)
    assert readouts(page)[:2] == [percent(exact.destroyed), percent(exact.compromised)]
    assert force not in link(page)
    assert "Bellator <b>" not in page

    client.post(f"/forces/{force}/delete")
    assert results(client.get(link(page)).text) == results(page)
    gone = client.get(asked)
    assert (gone.status_code, "no longer in a force" in gone.text) == (422, True)
    assert readouts(gone.text) == readouts(client.get("/odds?shields=3&range=7").text)


def test_a_loaded_titan_goes_to_the_reactor_tab_and_back(client):  # noqa: F811
    page = client.get(f"/odds?attacker_load={saved(client)}/0/reaver", follow_redirects=True).text
    reactor = other_tab(client, page)
    assert "The Titan: Bellator" in reactor
    assert link(other_tab(client, reactor)) == link(page)


def test_a_squadron_strikes_together_each_from_its_own_place(client):  # noqa: F811
    page = client.get("/odds?shields=2&obscured=1&second_attacker=warhound&second_obscured=0&second_arc=rear&strike=on")
    mate = {"attacker": "warhound", "obscured": 0, "arc": "rear", "coordinated_strike": True}
    target = {"chassis": "warhound", "shields_lost": 2}
    exact = outcome(target=target, obscured=1, then=[mate], coordinated_strike=True)
    assert readouts(page.text)[0] == readouts(client.get(link(page.text)).text)[0] == percent(exact.destroyed)


def test_unticking_a_rule_takes_off_its_weapon_and_keeps_the_question(client):  # noqa: F811
    reply = client.get("/odds?was_attacker=reaver&weapon1=daemonic-bile&target=warlord&changed=attacker_rule")
    assert (reply.status_code, "Target: Warlord" in reply.text) == (200, True)


def test_more_units_leave_room_for_fewer_rounds(client):  # noqa: F811
    units = "&".join(f"{prefix}attacker=reaver" for prefix in ("second_", "third_", "fourth_", "fifth_"))
    assert "For 4 rounds" in client.get(f"/odds?target=hell-forge&rounds=5&{units}").text


@pytest.mark.parametrize("fixture", list(FIXTURES)[::4])
def test_a_fixture_forgets_what_went_with_a_titan(client, fixture):  # noqa: F811
    old = (
        "was_target=warhound&weapon1=melta-cannon&aim1=head&body=3&target_rule=ironclad&target_save=1&defence=overload"
    )
    page = client.get(f"/odds?target={fixture}&range=9&{old}").text
    assert readouts(page)[0] == percent(outcome("melta-cannon", target=fixture, inches=9).destroyed)


@pytest.mark.parametrize(
    "fields",
    ["attacker_rule=<b>x", "target_weapon=<b>x", "attacker_hit=<b>x", "second_attacker=<b>x", "attacker_load=<b>x"],
)
def test_a_bad_link_is_explained_as_text(client, fields):  # noqa: F811
    reply = client.get(f"/odds?{fields}")
    assert (reply.status_code, "<b>x" in reply.text) == (422, False)


def test_on_a_phone_a_saved_titan_is_compared_and_shared(club):  # noqa: F811
    page = club.phone("/forces")
    page.get_by_label("Or paste or type it").fill(write_toml(FORCE))
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("**/forces/*")
    page.goto("/odds?shields=3")
    page.get_by_role("region", name="Attacker").get_by_label("Unit to load").select_option(index=1)
    rules = page.get_by_role("region", name="Army rules in these odds")
    rules.get_by_text("Lucky paint").wait_for()
    assert "_load" not in page.url

    page.get_by_label("Compare two loadouts").check()
    second = page.get_by_role("region", name="Loadout B")
    second.get_by_label("Weapon 2").select_option("melta-cannon")
    page.get_by_role("region", name="Side by side").get_by_text("Melta Cannon").wait_for()
    second.get_by_text("Army rules").click()
    second.get_by_role("checkbox", name="Lust for Glory").uncheck()
    rules.get_by_role("heading", name="With B").wait_for()
    page.get_by_label("Add a unit that fires too").select_option("warhound")
    page.get_by_label("Coordinated Strike").check()
    page.get_by_text("Coordinated Strike: Bellator").wait_for()
    assert serious_faults(page) == []
    assert club.phone(page.input_value("#odds-link")).inner_text("#results") == page.inner_text("#results")
