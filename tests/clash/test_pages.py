import re
import shutil
import subprocess

import pytest
from starlette.testclient import TestClient

from moderati.cli.main import run
from tests.support.clash import SEATS, SMALL_LIST, Event

BROWSER = {"Accept": "text/html"}


def another_phone(client):
    return TestClient(client.app, base_url="http://moderati.test", client=("192.0.2.7", 50000))


def opened(client, files=None, **form):
    reply = client.post("/clash", data=form, files=files or {"unused": ("", b"")}, headers=BROWSER)
    assert reply.status_code == 200, reply.text
    return reply.url.path.removesuffix("/clash"), re.findall(r'id="link-[\w-]+" value="([^"]+)"', reply.text)


def test_an_organiser_opens_six_seats_and_finds_the_desk_again(client):
    files = {"file-blue-2": ("wolves.txt", SMALL_LIST.encode("utf-16"))}
    base, links = opened(client, files, title="Varn", **{"text-green-1": SMALL_LIST, "commander-green": "green-3"})
    assert len(links) == 6
    assert client.get(f"{base}/clash").text.count("435 pts") == 2
    assert f"{base}/clash" in client.get("/clash").text
    for path in ("/clash", "/clash/pack.pdf", "/clash/result.csv"):
        assert another_phone(client).get(base + path).status_code == 404


def test_one_phone_can_lead_several_detachments(client):
    base, links = opened(
        client, own="blue-2", **{"player-blue-2": "Ada", "player-blue-3": "ada", "player-green-1": "Ada"}
    )
    assert client.get(base).text.count('data-topic="clash-ready"') == 2
    phone = another_phone(client)
    for link in links[1:]:
        page = phone.post(link).text
    assert re.findall(r'id="detachment-([\w-]+)"', page) == SEATS[3:]


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"text-green-2": "nothing at all"}, "Green 2: A typed list: no units"),
        ({"text-green-2": "Reaver\nWarhound"}, "Green 2: A typed list: this is an Adeptus Titanicus list"),
        ({"clash-zone-depth": "40"}, "from 6 to 18"),
        ({"commander-blue": "green-1"}, "must be one of"),
        ({"game": "titanicus", "bot-blue-1": "random"}, "cannot see a real table"),
        ({"game": "titanicus", "way": "screen", "bot-blue-1": "os:getcwd"}, "Blue 1: "),
        ({"game": "titanicus", "text-blue-1": SMALL_LIST}, "not an Adeptus Titanicus list"),
    ],
)
def test_a_bad_form_comes_back_as_it_was_typed(client, form, message):
    reply = client.post("/clash", data={"player-blue-3": "<Ada>"} | form, headers=BROWSER)
    assert reply.status_code == 422
    assert message in reply.text
    assert 'value="&lt;Ada&gt;"' in reply.text
    assert client.app.state.site.manager.store.count() == 0


def test_the_form_opens_a_clash_of_battlegroups(client):
    form = {
        "force-blue-2": "household",
        "text-blue-3": "Warhound",
        "commander-blue": "blue-2",
        "clash-zone-depth": "15",
    }
    base, links = opened(client, game="titanicus", way="screen", own="blue-2", **form, **{"bot-green-2": "standard"})
    with client.app.state.site.manager.reading(base.rpartition("/")[2]) as game:
        state = game.battle.state
        assert (len(links), game.mode.name, state.armies["blue"].seats[0]) == (4, "screen", "blue-2")
        assert [unit.chassis.id for unit in state.units.values() if unit.seat == "blue-3"] == ["warhound"]
        assert max(y for _, y in state.table.zones["blue"].shapes[0]) == 15
    assert client.get(f"{base}/clash/pack.pdf").content.startswith(b"%PDF")


def test_a_player_brings_a_list_and_keeps_the_text_if_it_is_refused(client):
    base, _ = opened(client, own="green-2")
    refused = client.post(f"{base}/clash/lists/green-2", data={"text": "my lovely army"})
    assert (refused.status_code, "my lovely army" in refused.text) == (422, True)
    assert client.post(f"{base}/clash/lists/blue-1", data={"text": SMALL_LIST}).status_code == 403
    assert "Scouts" in client.post(f"{base}/clash/lists/green-2", files={"file": ("a.txt", SMALL_LIST)}).text


def test_only_the_organiser_gives_a_taken_seat_a_new_code(client):
    base, links = opened(client)
    gone, rival, newcomer = (another_phone(client) for _ in range(3))
    gone.post(links[0])
    rival.post(links[3])
    assert rival.post(f"{base}/clash/free-seat", data={"seat": "blue-1"}).status_code == 403
    desk = client.post(f"{base}/clash/free-seat", data={"seat": "blue-1"}).text
    assert 'id="detachment-blue-1"' in newcomer.post(re.search(r'id="link-blue-1" value="([^"]+)"', desk)[1]).text
    assert gone.get(base).status_code == 403


def test_every_page_shows_names_as_text_at_every_stage(client):
    lists = dict.fromkeys(SEATS, "") | {"blue-1": "Troops\n5 Boyz 50", "green-1": "HQ\nBoss 50"}
    event = Event.open(client, lists=lists, players={"blue-1": "<b>Ada"}, title="<b>Varn")
    event.act("blue-1", "edit", unit="b1", set={"name": "<b>Boyz", "deep_strikes": True})
    wishes = {
        "deploy": lambda ask: "hold:b1" * (ask["side"] == "blue"),
        "entry": lambda _: "deep-strike",
        "scatter": lambda _: [1],
    }
    for topic in ("ready", "edge", "zones", "deploy", "reserve", "distance", "landing", "length", "score", "end"):
        view = event.until(f"clash-{topic}", **wishes)
        assert view["over"] == (topic == "end")
        pages = [event.page(view["seat"], f"?tab={tab}") for tab in ("play", "score", "forces", "log")]
        assert not any(
            "<b>A" in page or "<b>V" in page or "<b>B" in page for page in [*pages, client.get(event.watch).text]
        )
        assert view["over"] or f'data-topic="clash-{topic}"' in pages[0]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_the_pack_has_the_rules_the_seats_and_every_unit(client):
    long_list = "Troops\n" + "".join(f"30 Mob{'x' * (number % 7)} 90\n" for number in range(100))
    base, _ = opened(client, **{"text-blue-1": long_list, "text-green-3": SMALL_LIST, "clash-reserves-turn-2": "5"})
    pdf = client.get(f"{base}/clash/pack.pdf?paper=letter").content
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()
    assert "5+ in turn 2" in text
    assert (text.count("30 models"), " ".join(text.split()).count("Scan to take this seat"), text.count("Scouts")) == (
        100,
        6,
        1,
    )


def test_a_teammate_lets_a_phone_in_and_an_opponent_cannot(client):
    event = Event.open(client)
    number = re.search(r'id="number">(\d+)', client.post(f"/games/{event.id}/rejoin", data={"seat": "blue-2"}).text)[1]
    assert ["Let it in" in event.page(seat) for seat in ("green-1", "blue-3")] == [False, True]
    assert event.refusal("green-1", "admit", number=number, agree=True)[0] == 403
    event.act("blue-3", "admit", number=number, agree=True)
    assert client.get(f"/games/{event.id}").status_code == 200


def test_one_players_three_detachments_can_be_told_apart(client):
    event = Event.open(client, players=dict.fromkeys(SEATS[:3], "Asha") | {"green-1": "Dee"})
    event.until("clash-zones")
    assert "<span>Asha 2</span><span>Asha 1</span><span>Asha 3</span>" in event.page("blue-1")
    assert "<span>Dee</span><span>Green 2</span>" in event.page("green-1")


def test_a_player_with_no_list_is_led_to_bring_one(client):
    event = Event.open(client, lists={"blue-2": ""})
    assert ["Play without a list" in event.page(seat) for seat in ("blue-2", "blue-3")] == [True, False]


@pytest.mark.parametrize("own", ["", "blue-1"])
def test_only_the_organiser_deletes_a_clash(client, own):
    base, links = opened(client, title="Varn", own=own)
    player = another_phone(client)
    player.post(links[0])
    assert "Delete this Clash" not in player.get(f"{base}/clash").text
    assert player.post(f"{base}/clash/delete").status_code == 403
    another_phone(client).post(f"{base}/clash/delete")
    assert "Delete this Clash" in client.get(f"{base}/clash").text
    for _ in range(2):
        after = client.post(f"{base}/clash/delete")
        assert (after.status_code, "Varn" in after.text) == (200, False)
    assert player.get(base).status_code == 404
    assert client.app.state.site.manager.database.read("SELECT * FROM shelf") == []


def test_the_review_the_report_and_the_replay_tell_of_the_40k_units(client, tmp_path, capsys):
    event = Event.open(client, lists=dict.fromkeys(SEATS, "") | {"blue-2": SMALL_LIST})
    event.until("clash-phase")
    event.act("blue-2", "edit", unit="b2", add={"lost": 10})
    event.act("blue-2", "edit", unit="b3", add={"lost": 2})
    event.until("the end")
    review, report = event.page("green-1", "/review"), event.page("green-1", "/report.html")
    assert "Lost: Marines (Blue 2)." in review
    assert not re.search(r"(Blue|Green)</span> \1", review)
    assert "Turn 6" in review
    for told in ("Warhammer 40,000 battle report", "3 of 4 units on the table", "3 of 5 left", "Troops, 10 models"):
        assert told in report
    (tmp_path / "save.json").write_text(event.page("green-1", "/save.json"), encoding="utf-8")
    assert run(["replay", str(tmp_path / "save.json")]) == 0
    assert "Marines (Blue 2) (Troops, 10 models, 150)" in capsys.readouterr().out
