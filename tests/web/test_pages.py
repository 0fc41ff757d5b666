import csv
import re
from html import unescape
from urllib.parse import parse_qs

import pytest
from starlette.testclient import TestClient

from moderati.armoury.presets import preset
from moderati.rosters import read_roster
from moderati.scenarios.briefing import MAPS
from moderati.scenarios.code import from_code
from moderati.ui.reference import articles, search
from tests.support.serving import ApiGame

SCRIPT = "<script>alert(1)</script>"
LIST = "Reaver: gatling blaster, laser blaster, apocalypse missile launcher"


@pytest.fixture
def stranger(client):
    """Another browser."""
    return TestClient(client.app, base_url=client.base_url)


def query_of(reply):
    return reply.url.query.decode()


def briefing_of(reply):
    return from_code(parse_qs(query_of(reply))["code"][0])


def change(client, reply, **how):
    return client.get(f"/draw?{query_of(reply)}&{'&'.join(f'{name}={value}' for name, value in how.items())}")


def start(client, drawn=None, **form):
    """The address of a new game's page."""
    drawn = drawn or client.get("/draw?primary=conquest")
    reply = client.post(f"/games?{query_of(drawn)}", data=form)
    assert reply.status_code == 200, reply.text
    return reply.url.path.removesuffix("/invite")


def join_link(client, address):
    return re.search(r"/games/\w+/join/[\w-]+", client.get(address).text)[0]


def test_a_locked_card_stays_while_the_rest_are_drawn_again(client):
    first = change(client, client.get("/draw"), toggle="map")
    before, after = briefing_of(first), briefing_of(change(client, first, again=1))
    assert after.map == before.map
    assert not set(after.cards[1:]) & set(before.cards)
    assert after.hands is None


def test_a_banned_card_is_replaced_until_its_deck_has_one_left(client):
    page = client.get("/draw")
    others = briefing_of(page).cards[1:]
    for _ in MAPS[1:]:
        page = change(client, page, ban=briefing_of(page).map)
    last = briefing_of(page)
    assert ({*last.bans, last.map}, last.cards[1:]) == (set(MAPS), others)
    assert "last card of its deck" in change(client, page, ban=last.map).text
    assert briefing_of(change(client, page, redraw="map")).map == last.map


def test_options_and_length_reach_the_game(client):
    page = change(client, client.get("/draw?mission=stronghold"), agreeing=1, option="stray-shots", rounds=3)
    view = client.get(f"{start(client, page)}/view.json").json()
    assert {"stronghold", "stray-shots"} <= set(view["rules"])
    assert view["rounds"] == 3


def test_cards_from_a_real_deck_let_a_player_name_any_secondary(client):
    page = client.get("/draw?deck=own&map=spearhead&primary=conquest&planetary=arid-world&battlefield=mist")
    assert briefing_of(page).cards == ("spearhead", "conquest", "arid-world", "mist")
    assert len(client.get(f"{start(client, page)}/view.json").json()["ask"]["options"]) > 2


def test_a_mistyped_code_stays_in_its_box(client):
    reply = client.get("/mission?code=AAAA-AAAA")
    assert reply.status_code == 422
    assert 'value="AAAA-AAAA"' in reply.text
    assert "does not add up" in reply.text


def test_a_mission_prints(client):
    assert client.get(f"/mission.pdf?{query_of(client.get('/draw'))}").content.startswith(b"%PDF")


def test_a_form_posted_twice_starts_one_game(client):
    drawn = client.get("/draw")
    assert start(client, drawn, action_id="tap") == start(client, drawn, action_id="tap")


def test_a_browser_lists_only_its_own_games_and_forces(client, stranger):
    game, force = start(client), client.post("/forces", data={"preset": "axiom"}).url.path
    assert game in client.get("/games").text
    assert force in client.get("/forces").text
    assert game not in stranger.get("/games").text
    assert force not in stranger.get("/forces").text
    assert (stranger.get(game).status_code, stranger.get(force).status_code) == (403, 404)
    for page in ("menu", "invite", "review", "briefing", "view.json", "save.json", "events", "watch/guess"):
        assert stranger.get(f"{game}/{page}").status_code == 404


def test_a_join_link_survives_a_preview_and_then_works_once(client, stranger):
    game = start(client)
    link = join_link(client, f"{game}/invite")
    assert client.post(link).status_code == 403, "its sender must not take both sides' secrets by it"
    assert client.post(f"{game}/rejoin", data={"seat": "green"}).status_code == 403
    assert stranger.get(link).status_code == 200
    assert stranger.post(link, data={"force": "legio-1000"}).url.path == game
    view = stranger.get(f"{game}/view.json").json()
    assert view["seat"] == "green"
    assert sum(unit["points"] for unit in view["units"] if unit["side"] == "green") == preset("legio-1000").points
    assert client.get(f"{game}/invite").url.path == game
    stranger.cookies.clear()
    assert stranger.post(link).status_code == 404


def test_a_doubtful_list_is_shown_once_before_its_player_is_seated(client, stranger):
    game = start(client)
    link, form = join_link(client, f"{game}/invite"), {"player": "Sam", "text": "3 Questoris Knights"}
    page = stranger.post(link, data=form).text
    assert "no weapons" in page
    assert "3 Questoris Knights</textarea>" in page
    form["doubted"] = re.search(r'name="doubted" value="(\w+)"', page)[1]
    assert stranger.post(link, data=form | {"text": "4 Questoris Knights"}).url.path == link
    assert stranger.post(link, data=form).url.path == game
    assert "Sam's list" in unescape(client.get(game).text)


def link_of(reply, name):
    return unescape(re.search(rf'id="{name}" href="([^"]+)"', reply.text)[1])


@pytest.mark.parametrize("drawn_first", [True, False])
def test_a_pasted_list_leads_to_a_mission_with_that_list_chosen(client, drawn_first):
    drawn = client.get("/draw")
    forces = client.get(link_of(drawn, "import-list") if drawn_first else "/forces")
    built = client.post(unescape(re.search(r'action="(/forces/import[^"]*)"', forces.text)[1]), data={"text": LIST})
    mission = client.get(link_of(built, "play"))
    assert (briefing_of(mission) == briefing_of(drawn)) == drawn_first
    chosen = f'value="{built.url.path.rpartition("/")[2]}" selected'
    assert chosen in change(client, mission, again=1).text


def test_a_bad_list_does_not_use_the_link_up(client, stranger):
    link = join_link(client, f"{start(client)}/invite")
    assert stranger.post(link, files={"file": ("list.pdf", b"%PDF-1.4")}).status_code == 422
    assert stranger.post(link).status_code == 200


def test_the_host_can_give_back_a_seat_in_a_game_against_a_bot(client, stranger):
    game = start(client, way="bot", bot="random")
    assert stranger.post(f"{game}/rejoin", data={"seat": "green"}).status_code == 403
    number = re.search(r'id="number">(\d+)', stranger.post(f"{game}/rejoin", data={"seat": "blue"}).text)[1]
    word = {"number": number, "agree": "true"}
    assert stranger.post(f"{game}/admit", data=word).status_code == 403
    assert f"<strong>{number}" not in stranger.get("/share").text
    with TestClient(client.app, base_url="http://localhost", client=("127.0.0.1", 1)) as host:
        assert f"<strong>{number}" in host.get("/share").text
        assert f"{game}/rejoin" in host.get("/share/lost").text
        assert host.get("/share/lost", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 403
        host.post(f"{game}/admit", data=word)
    assert (stranger.get(game).status_code, client.get(game).status_code) == (200, 403)
    assert "The host let another phone take" in client.get(game).text


def test_a_game_is_deleted_when_its_last_player_leaves(client, stranger):
    game = start(client)
    stranger.post(join_link(client, f"{game}/invite"))
    assert game not in client.post(f"{game}/leave").text
    assert stranger.get(game).status_code == 200
    stranger.post(f"{game}/leave")
    assert stranger.get(game).status_code == 404


def test_names_stay_text_on_every_page(client):
    force = {"name": SCRIPT, "units": [{"chassis": "reaver", "name": SCRIPT}]}
    game = ApiGame.create(client, players={"blue": SCRIPT}, forces={"blue": force})
    game.act("blue", "edit", unit="b1", add={"heat": 1})
    pages = [game.page("blue", path) for path in ("/menu", "/review")]
    start(client, player=SCRIPT)
    pages += [client.get(address).text for address in (game.watch, "/", "/games", "/draw", f"/rules?q={SCRIPT}")]
    for page in pages:
        assert SCRIPT not in page
        assert SCRIPT in unescape(page)


def test_a_finished_game_is_reviewed_exported_and_imported(client, stranger):
    game = ApiGame.create(client, seed=1, rounds=1, mission="beast-nest")
    result = game.play()["verdict"]["reason"]
    assert result in unescape(game.page("blue", "/review"))
    assert result in unescape(game.page("blue", "/report.html"))
    save = game.page("blue", "/save.json")
    assert stranger.post("/import", files={"file": ("game.json", save.encode("utf-16"))}).status_code == 200
    assert result.rstrip(".") in unescape(stranger.get("/games").text)
    for damaged in (
        save[:5000],
        "[]",
        '{"format": "moderati-battle", "game": 3}',
        save.replace('"heat":0', '"heat":99'),
    ):
        refused = stranger.post("/import", files={"file": ("game.json", damaged)})
        assert (refused.status_code, "game.json" in refused.text) == (422, True)


def test_the_builder_prices_warns_and_saves(client):
    address = client.post("/forces").url.path
    for _ in range(2):
        client.post(f"{address}/actions/add", json={"chassis": "questoris", "action_id": "once"})
    client.post(f"{address}/actions/equip", json={"unit": "1", "knights": 5, "kits": [["avenger-gatling-cannon"]]})
    assert client.post(f"{address}/actions/add", json={"chassis": "imperator"}).status_code == 422
    force = read_roster(client.get(f"{address}/list.toml").text).force
    assert [len(unit.knights) for unit in force.units] == [5]
    page = unescape(client.get(address).text)
    assert f'id="points">{force.points}<' in page
    assert force.warnings[0] in page
    view = client.get(f"{start(client, own=address.rpartition('/')[2])}/view.json").json()
    assert view["units"][0]["points"] == force.points


def test_a_preset_is_copied_whole(client):
    address = client.post("/forces", data={"preset": "household"}).url.path
    assert read_roster(client.get(f"{address}/list.toml").text).force.units == preset("household").units


def test_a_list_that_cannot_be_read_is_kept_in_its_box(client):
    refused = client.post("/forces/import", data={"text": "{ not a list"})
    assert (refused.status_code, "{ not a list</textarea>" in refused.text) == (422, True)
    assert "Gatling Blaster" in client.post("/forces/import", data={"text": LIST}).text


def test_house_rules_are_checked_saved_and_played_by(client):
    assert client.post("/house-rules", data={"text": "[rouns]\nx = 1"}).status_code == 422
    page = client.post("/house-rules", files={"file": ("club.toml", "[rounds]\nopen-engine-war = 7")}).text
    rules = re.search(r"/house-rules/(\w+)/delete", page)[1]
    game = start(client, change(client, client.get("/draw"), rules=rules))
    client.post(f"/house-rules/{rules}/delete")
    assert client.get(f"{game}/view.json").json()["rounds"] == 7


def test_an_organiser_deals_one_mission_and_sees_every_table(client, stranger):
    board = client.post("/events", data={"tables": 2, "name": "Club night"})
    links = list(dict.fromkeys(re.findall(r"/games/\w+/join/[\w-]+", board.text)))
    assert len(links) == 4
    games = [stranger.post(link, data={"player": "=1+1"}).url.path for link in links[::2]]
    assert len({stranger.get(f"{game}/view.json").json()["code"] for game in games}) == 1
    assert (stranger.get(board.url).status_code, client.get(games[0]).status_code) == (404, 403)
    rows = list(csv.DictReader(client.get(f"{board.url}/results.csv").text.splitlines()))
    assert [(row["blue"], row["round"]) for row in rows] == [("'=1+1", "0")] * 2
    client.post(f"{board.url}/delete")
    assert stranger.get(games[0]).status_code == 200


def test_the_reference_finds_names_slips_and_rulings():
    assert search("MIST")[0][0].entry.id == "mist"
    assert search("arctik world")[0][0].entry.id == "arctic-world"
    assert any(line in article.entry.rulings for article, line in search("32 mm token"))
    assert {article.group for article, _ in search("", "map")} == {"map"}
    assert search("zzzz") == []


def test_every_kind_of_article_has_its_page(client):
    for article in {article.group: article for article in reversed(articles())}.values():
        assert article.entry.summary in unescape(client.get(f"/rules/{article.entry.id}").text)
    assert "Did you mean 'mist'" in client.get("/rules/mst").json()["error"]


@pytest.mark.parametrize("junk", ["%00", "%ff%fe", "9" * 5000, "..%2f..%2f", "%C2%B2"], ids=lambda junk: junk[:12])
def test_a_mangled_address_is_never_a_server_error(client, junk):
    code = query_of(client.get("/draw?mission=beast-nest"))
    addresses = [f"/{page}/{junk}" for page in ("games", "forces", "rules", "events", "static", "games/x/join")]
    addresses += [f"/draw?{name}={junk}" for name in ("mission", "map", "code")]
    addresses += [
        f"/draw?{code}&{name}={junk}" for name in ("ban", "redraw", "planetary", "agreeing=1&rounds", "rules")
    ]
    for address in addresses:
        assert client.get(address).status_code < 500, address
