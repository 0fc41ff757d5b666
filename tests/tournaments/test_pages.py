"""A tournament through the routes of its pages: who may do and see what."""

import re
from dataclasses import replace
from html import unescape
from types import SimpleNamespace

import pytest

from moderati.armoury.force import OwnRule
from moderati.rosters import read_roster, write_toml
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from moderati.scenarios.house_rules import parse_house_rules
from moderati.scenarios.house_rules.links import to_link
from moderati.tournaments import clock
from moderati.tournaments.actions import ORGANISERS
from moderati.tournaments.model import Score
from tests.support.tournaments import HTML, Hall, PhoneGame, form_of

LIST = "Warlord\nReaver\nStratagems: Blind Barrage, Zebra Gambit"
SECRETS = re.compile("(?i)blind.barrage|zebra")
LINE = to_code(draw(2, map="line-of-battle", primary="conquest", planetary="arid-world", battlefield="mist"))


@pytest.fixture
def duel(client):
    """Ann and Bo, each on a phone."""
    hall = Hall(client, ["Ann", "Bo"], codes=LINE)
    return hall, hall.phone("Ann"), hall.phone("Bo")


def game_of(hall, *phones):
    game_id = hall.open_game(phones[0])
    return PhoneGame(game_id, {each.get(f"/games/{game_id}/view.json").json()["seat"]: each for each in phones})


def test_only_the_organiser_pairs_overrules_or_sees_the_organisers_pages(duel):
    hall, ann, _ = duel
    hall.act("pair", round=1)
    before = hall.now
    args = hall.table_of("Ann") | {"player": 1, "opponent": 0, "first": "9", "second": "0", "do": "start", "text": "X"}
    for browser in (ann, hall.browser()):
        assert {hall.send(name, browser, **args).status_code for name in ORGANISERS} == {403}
        pages = ("organise", "settings", "rounds/2/choose", "pack.pdf", "results.csv", "players/2")
        assert {browser.get(f"{hall.base}/{page}").status_code for page in pages} == {403}
        forms = ("settings", "rounds/2/choose", "delete", "players/2")
        assert {browser.post(f"{hall.base}/{page}", data=form_of()).status_code for page in forms} == {403}
        assert browser.post(f"{hall.base}/organiser/guess").status_code == 404
        assert all(before.organiser_key not in browser.get(each).text for each in ("/tournaments", hall.base))
    assert hall.now == before


def test_the_organisers_link_works_in_another_browser_until_it_is_replaced(client):
    hall = Hall(client)
    link = re.search(
        r'value="http://moderati.test(\S+/organiser/\S+)"', client.get(f"{hall.base}/organise?tab=more").text
    )[1]
    second = hall.browser()
    second.get(link)
    assert hall.send("pair", second, round=1).status_code == 403
    second.post(link)
    hall.act("pair", second, round=1)
    assert hall.send("pair", round=1).status_code == 409
    assert hall.base in second.get("/tournaments").text
    hall.act("new-link")
    assert (second.get(f"{hall.base}/organise").status_code, second.post(link).status_code) == (403, 404)


def test_stratagems_are_seen_by_their_player_and_the_organiser_alone(duel):
    hall, ann, bo = duel
    assert "Blind Barrage" in hall.hand_in(ann, "Ann", text=LIST).text
    hall.act("pair", round=1)
    game = game_of(hall, ann, bo)
    seat = next(side for side, phone in game.tokens.items() if phone is ann)
    game.play(until=lambda view: view["ask"] and view["ask"]["topic"] == "stratagems")
    for side in game.tokens:
        game.act(side, "answer", ask=game.view(side)["ask"]["id"], answer=["blind-barrage"] * (side == seat))
    seen = hall.organiser.get(f"{hall.base}/players/{hall.id_of('Ann')}").text
    assert ("buys Blind Barrage" in seen, "Zebra Gambit" in seen) == (True, True)
    assert "Zebra Gambit" in ann.get(f"/games/{game.id}?tab=cards").text
    pages = [
        f"{hall.base}{page}" for page in ("", "?tab=pairings", "?tab=standings", "/tv", "/players/1", "/players/2")
    ]
    pages += [f"/games/{game.id}{page}" for page in ("", "/view.json", "/review", "/menu", "/invite", "/save.json")]
    for page in pages:
        text = bo.get(page).text
        assert (SECRETS.search(text), "/join/" in text) == (None, False), page


def test_a_phone_that_would_learn_a_secret_waits_for_the_organiser_and_shuts_the_old_one_out(duel):
    hall, ann, bo = duel
    hall.hand_in(ann, "Ann", text=LIST)
    hall.act("pair", round=1)
    game = game_of(hall, ann, bo)
    new = hall.phone("Ann")
    number = re.search(r'huge">(\d{4})<', new.get(hall.base).text)[1]
    assert (new.get(f"{hall.base}/players/1").status_code, new.get(f"/games/{game.id}").url.path) == (403, hall.base)
    assert number in hall.organiser.get(f"{hall.base}/organise").text
    hall.act("admit", number=number, agree=True)
    for page in (f"{hall.base}/players/1", f"/games/{game.id}/view.json"):
        assert (new.get(page).status_code, ann.get(page).is_success) == (200, False)


def test_a_player_with_no_phone_is_on_cardboard_until_they_sign_in(client):
    hall = Hall(client, ["Ann", "Bo"], codes=LINE)
    force = replace(read_roster(LIST).force, own_stratagems=(OwnRule(name="Zebra Crossing", cost=1),))
    hall.hand_in(client, "Ann", text=write_toml(force))
    hall.act("pair", round=1)
    bo = hall.phone("Bo")
    with hall.manager.games.reading(hall.open_game(bo)) as game:
        assert [seat.player for seat in game.seats.values() if seat.cardboard] == ["Ann"]
        assert not SECRETS.search(repr(game.battle.state.armies))
    ann = hall.phone("Ann")
    hall.act("admit", number=next(iter(hall.now.requests.values())).number, agree=True)
    assert len(game_of(hall, ann, bo).tokens) == 2
    assert not any(seat.cardboard for seat in game.seats.values())


def test_a_games_result_counts_once_both_confirm_the_same_and_outlives_the_game(duel):
    hall, ann, bo = duel
    hall.act("pair", round=1)
    game, table = game_of(hall, ann, bo), hall.table_of("Ann")
    game.finish(25, 10)
    assert hall.send("report", ann, **table, first="0", second="40").status_code == 409
    for _ in range(2):
        hall.act("report", ann, **table, first="25", second="10")
    game.act("green", "edit", set={"vp.green": 15})
    assert hall.send("report", bo, **table, first="25", second="10").status_code == 409
    hall.act("report", bo, **table, first="25", second="15")
    assert hall.now.current.unfinished
    hall.act("report", ann, **table, first="25", second="15")
    hall.manager.games.delete(game.id)
    assert hall.now.current.table(1).result == (Score(25, 15, "first"), "game")
    assert hall.send("report", bo, **table, first="0", second="15").status_code == 403
    assert "The result is in" in ann.get(hall.base).text
    hall.act("result", **table, first="25", second="30")
    assert re.search(r"beat \w+ 30–25, corrected by the organiser from “\w+ beat \w+ 25–15”", hall.now.log[-1].text)


def test_a_player_reports_only_their_own_table(client):
    hall = Hall(client)
    hall.act("pair", round=1)
    other = hall.now.current.table(2)
    phone = hall.phone(hall.now.names(hall.now.current.table(1))[0])
    assert hall.send("report", phone, round=1, players=other.players, first="1", second="0").status_code == 403


def test_a_rounds_game_has_its_mission_house_rules_roles_and_lists(client):
    rules = to_link(parse_house_rules("[switches]\nspeed-halves-once = true"))
    code = to_code(draw(1, mission="stronghold"))
    hall = Hall(client, ["Ann", "Bo"], codes=code, rules=rules, options="stray-shots")
    hall.act("pair", round=1)
    defender, attacker = names = hall.now.names(hall.now.current.table(1))
    phones = [hall.phone(name) for name in names]
    hall.hand_in(phones[1], attacker, force="axiom")
    assert "attacker, 1,750 points" in phones[1].get(hall.base).text
    game = game_of(hall, *phones)
    assert game.post("blue", "actions/swap-roles").status_code == 422
    hall.hand_in(phones[0], defender, text="Reaver\nWarhound", fewer="1000")
    view = game.play(until=lambda view: view["round"] == 1 or (view["ask"] and view["ask"]["topic"] == "consent"))
    assert view["round"] == 1
    assert [unit["chassis"] for unit in view["units"] if unit["side"] == "blue"] == ["reaver", "warhound"]
    with hall.manager.games.reading(game.id) as kept:
        assert "speed-halves-once" in kept.record.house_rules
        assert {"stronghold", "stray-shots"} <= {each.id for each in kept.battle.state.effects}
    assert "Say who won" in hall.send("result", **hall.table_of(defender), first="0", second="0").text
    assert hall.send("unpair", round=1).status_code == 409


def test_a_round_is_redone_only_until_it_begins_and_its_games_go_with_it(duel):
    hall, ann, _ = duel
    hall.act("pair", round=1)
    game_id = hall.open_game(ann)
    assert hall.open_game(ann) == game_id
    hall.act("pair-again", round=1)
    assert not hall.manager.games.store.has(game_id)
    hall.act("clock", round=1, do="start")
    assert hall.send("pair-again", round=1).status_code == 409
    assert hall.organiser.post(f"{hall.base}/rounds/1/choose", data={"draw": "1"}).status_code == 409


def test_the_clock_runs_pauses_and_is_stretched_once_for_each_tap(duel, monkeypatch):
    hall, ann, _ = duel
    hall.act("pair", round=1)

    def at(second, **change):
        monkeypatch.setattr(clock, "time", SimpleNamespace(time=lambda: 2e9 + second))
        if change:
            hall.act("clock", round=1, **change)
        reading = ann.get(f"{hall.base}/clock").json()
        return reading["state"], reading["left"] / 1000

    assert [at(0), at(10, do="start"), at(70, do="start")] == [("waiting", 9000), ("running", 9000), ("running", 8940)]
    assert [at(110, do="pause"), at(500, add=5, action_id="a"), at(600, add=5, action_id="a")][-1] == ("paused", 9200)
    assert [at(1000, do="start"), at(11_200)] == [("running", 9200), ("running", -1000)]


def test_sign_up_can_be_closed_and_a_phone_is_one_player(client):
    hall = Hall(client, ["Ann"])
    phone = hall.browser()
    for name in ("Bo", "Cy"):
        hall.act("sign-up", phone, name=name, club="Forge")
    hall.act("sign-up", hall.browser(), name="ann")
    assert [(each.name, bool(each.browser)) for each in hall.now.entrants.values()] == [("Ann", True), ("Bo", True)]
    client.post(f"{hall.base}/settings", data=form_of(sign_up=""))
    assert hall.send("sign-up", hall.browser(), name="Di").status_code == 403


@pytest.mark.parametrize(
    ("page", "typed", "message"),
    [
        ("/tournaments", form_of(["Ann, Forge", "Bo"], name="Spring <b>", codes="\nQQQQ-QQQ1"), "mission of round 2"),
        ("/tournaments", form_of(["Ann", "Bo", "Ann"], points="2,000"), "Line 3: Ann is entered already"),
        ("/events", {"name": "Club night", "code": "QQQQ-QQQ1", "tables": "7"}, "code"),
        ("{base}/rounds/2/choose", {"code": "QQQQ-QQQ1"}, "code"),
        ("{base}/settings", form_of([], name="Autumn", points="17S0"), "must be a whole number"),
        ("{base}/players/1", {"text": "Warlord\nWarlord\nWarlord\nWarlord\nWarlord"}, "over the limit of 1,750"),
        ("{base}/players/1", {"text": "a shopping list"}, "list"),
    ],
)
def test_a_mistake_gets_a_message_on_its_form_and_nothing_typed_is_lost(client, page, typed, message):
    hall = Hall(client)
    before = hall.now
    reply = client.post(page.format(base=hall.base), data=typed, headers=HTML)
    assert reply.status_code == 422
    form = re.search(
        r'<form[^>]* method="post"(?:(?!</form>).)*role="alert">(.*?)</p>.*?</form>', reply.text, re.DOTALL
    )
    assert message in unescape(form[1])
    assert [value for value in typed.values() if value != "True" and value not in unescape(form[0])] == []
    assert hall.now == before


def test_a_list_with_warnings_is_shown_again_before_it_is_taken_even_if_it_was_a_file(duel):
    hall, ann, _ = duel
    address = f"{hall.base}/players/{hall.id_of('Ann')}"
    page = ann.post(address, files={"file": ("mine.txt", LIST.encode("utf-16"))}).text
    assert ("is unarmed" in page, hall.now.entrant(1).lists) == (True, {})
    text, doubted = re.search(r"(?s)<textarea.*?>(.*?)<", page)[1], re.search(r'"doubted" value="(\w+)"', page)[1]
    assert "Zebra Gambit" in ann.post(address, data={"text": unescape(text), "doubted": doubted}).text
    assert "List to check" in hall.organiser.get(f"{hall.base}/organise?tab=players").text


def test_a_battle_that_has_begun_is_not_broken_up_by_a_slip(duel):
    hall, ann, bo = duel
    hall.act("enter", text="Cy")
    hall.act("pair", round=1)
    hall.act("match", round=1, player=1, opponent=2)
    game_of(hall, ann, bo).play(until=lambda view: view["round"] == 1)
    assert "has begun" in hall.send("match", round=1, player=1, opponent=3).text
    hall.act("unseat", round=1, player=1)
    hall.act("match", round=1, player=1, opponent=3)
    assert "No table in this round: Bo" in hall.organiser.get(f"{hall.base}/organise").text


def test_every_page_and_print_out_keeps_names_as_text(client):
    hall = Hall(client, ["<i>Ann</i>, <i>Forge</i>", "Бо", "Cy"], name="<i>Cup</i>", rounds="1")
    phone, pages = hall.phone("<i>Ann</i>"), ["/tv", "/players/1", "/rounds/1", "/settings", "/rounds/1/choose"]
    pages += [f"/organise?tab={tab}" for tab in ("round", "players", "standings", "missions", "more")]

    def look():
        replies = [client.get(hall.base + page) for page in pages]
        replies += [phone.get(f"{hall.base}?tab={tab}") for tab in ("you", "pairings", "standings", "missions")]
        assert [reply.url for reply in replies if reply.status_code != 200 or "<i>" in reply.text] == []

    look()
    hall.act("pair", round=1)
    look()
    hall.act("result", round=1, players=hall.now.current.table(1).players, first="3", second="3")
    look()
    for sheet in ("pack", "rounds/1/pairings", "rounds/1/slips", "standings"):
        assert client.get(f"{hall.base}/{sheet}.pdf?paper=letter").content.startswith(b"%PDF")


def test_deleting_a_tournament_leaves_a_battle_that_has_begun_to_its_players(duel):
    hall, ann, bo = duel
    hall.act("pair", round=1)
    game = game_of(hall, ann, bo)
    game.play(until=lambda view: view["round"] == 1)
    hall.organiser.post(f"{hall.base}/delete")
    assert ann.get(hall.base).status_code == 404
    assert "no longer part of the tournament" in ann.get(f"/games/{game.id}").text
