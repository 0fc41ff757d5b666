"""A mission or house rules as a link and a QR code. tests/site passes a force between two phones."""

import re
from html import unescape

from moderati.ui.templating import qr_code

RULES = "[rounds]\nopen-engine-war = 4\n"


def link_on(page):
    assert 'class="qr' in page
    return unescape(re.search(r'id="link" value="(.*?)"', page)[1])


def test_house_rules_and_their_mission_open_in_another_browser(client):
    listed = client.post("/house-rules", data={"text": RULES, "name": "Club"}).text
    rules = link_on(client.get(re.search(r'"(/links/house-rules/\w+)"', listed)[1]).text)
    drawn = client.get(f"/draw?{rules.partition('?')[2]}")
    mission = link_on(client.get(unescape(re.search(r'"(/links/mission.*?)"', drawn.text)[1])).text)
    client.cookies.clear()
    assert 'value="Club"' in client.get(rules).text
    assert (mission, "Club" in client.get(mission).text) == (str(drawn.url), True)


def test_a_link_too_long_for_a_qr_code_says_so():
    assert "<svg" in qr_code("x" * 2953, "A link")
    assert "too long" in qr_code("x" * 2954, "A link")


def test_a_forces_link_warns_if_it_holds_stratagems(client):
    def warns(text):
        force = client.post("/forces/import", data={"text": text}).url.path
        return "Whoever opens the link can read" in client.get(f"/links{force}").text

    assert (warns("Reaver"), warns("Reaver\nStratagems: Sabotage")) == (False, True)
