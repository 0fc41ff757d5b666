"""House rules go wherever a mission or a game goes, and are told in words."""

import json
import re
from html import unescape

import pytest
from starlette.testclient import TestClient

from moderati.armoury.presets import preset
from moderati.games.new_game import GameOptions, bring_force, new_game
from moderati.render.handout import handout_for
from moderati.rosters import read_roster
from moderati.rules import reactor
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from moderati.scenarios.house_rules import HouseRulesError, parse_house_rules
from moderati.scenarios.house_rules.links import from_link, to_link
from moderati.scenarios.house_rules.wording import describe, describe_for
from moderati.scenarios.house_rules.writer import to_toml
from moderati.scenarios.start import HOUSE_RULES
from tests.support.companion import TableGame
from tests.support.serving import client  # noqa: F401
from tests.support.staging import duel

CLUB = """
reactor_overload = [
    { roll = 1, result = "flare", hits = "2", strength = 7 },
    { roll = 9, result = "catastrophic-meltdown" },
]
[figures]
clash-reserves-turn-2 = 6
[rounds]
open-engine-war = 7
stronghold = 4
[maps.line-of-battle]
blue = [[0, 0, 48, 14]]
[maps.stronghold]
moat = [[0, 12, 48, 22]]
[units.questoris]
speed = 11
[units.reaver]
void_shields = [2, 3, 4, 0]
[units.reaver.locations.body]
direct = 11
[weapons."reaver/gatling-blaster"]
range = [10, 30]
"""
RULES = parse_house_rules(CLUB)
LINE = draw(1, map="line-of-battle", primary="conquest", secret=True)
ZONE = 'Blue\'s zone is 48" wide by 14" deep.'


def text_of(reply):
    assert reply.status_code == 200, reply.text
    return unescape(reply.text)


def link_in(reply, path):
    return unescape(re.search(rf'href="({re.escape(path)}\?[^"]*)"', reply.text)[1])


@pytest.fixture
def stranger(client):  # noqa: F811
    return TestClient(client.app, base_url=client.base_url)


@pytest.fixture
def owner(client):  # noqa: F811
    """A browser that has saved the club's rules."""
    page = client.post("/house-rules", data={"text": CLUB, "name": "Club"})
    client.rules_id = re.search(r"/house-rules/(\w+)/delete", page.text)[1]
    return client


@pytest.fixture
def mission(owner):
    return owner.get(f"/draw?code={to_code(LINE)}&rules={owner.rules_id}")


def start(browser, mission, way="one-phone"):
    return browser.post(f"/games?{mission.url.query.decode()}", data={"way": way}).url.path.removesuffix("/invite")


# The figures in force


@pytest.mark.parametrize(("text", "source"), [("", "provisional table"), (CLUB, "house rules")], ids=["ours", "theirs"])
def test_a_roll_and_the_log_say_where_their_table_came_from(text, source):
    battle = duel("reaver", "warhound", tables=parse_house_rules(text).tables)
    battle.b1.heat = 4
    told = battle.load(overload=[1]).do(reactor.overload, battle.b1)
    assert f"Flare ({source})" in told.text
    assert [(roll.provisional, roll.house_rules) for roll in told.asked("overload")] == [(not text, bool(text))]


def test_the_text_beside_a_redrawn_map_has_its_measures(mission):
    card = re.search(r'id="card-map".*?</article>', text_of(mission), re.DOTALL)[0]
    assert ZONE in card
    assert '8"' not in card.replace('48"', "")
    assert "reconstructed" not in card


def test_a_missions_set_up_has_the_moat_that_is_in_force():
    steps = " ".join(handout_for(Briefing(mission="stronghold"), house_rules=RULES).set_up)
    assert 'The moat is 48" wide by 10" deep.' in steps
    assert '6" across' not in steps


def test_terrain_armour_is_told_as_it_is_in_force():
    rules = parse_house_rules("figures.terrain-armour-forest = 15")
    cards = handout_for(draw(1, options=["destroying-terrain"]), house_rules=rules).cards
    assert "15 to forest" in next(card for card in cards if card.id == "destroying-terrain").rulings[0]


@pytest.mark.parametrize(("way", "page"), [("phones", "?tab=cards"), ("phones", "/briefing"), ("bot", "")])
def test_a_games_pages_show_the_rules_in_force(owner, mission, way, page):
    shown = text_of(owner.get(start(owner, mission, way) + page))
    assert ZONE in shown
    assert 'edge, 8" deep' not in shown


# In words


def test_changes_are_sentences():
    assert describe(RULES)[2:] == [
        "Open Engine War lasts 7 rounds, not 5.",
        "Stronghold lasts 4 rounds, not 6.",
        "The Reactor Overload table is replaced: 1-8 Flare (2 hits at Strength 7); 9+ Catastrophic Meltdown.",
        "Clash Reserve roll in turn 2: 6, not 4.",
        "Questoris Knight Banner: Speed 11, not 10.",
        "Reaver Titan: Void Shields 2/3/4/0, not 3/3/4/4/0; Body Direct 11, not 10.",
        "Reaver Titan's Gatling Blaster: Range 10/30, not 8/24.",
    ]


def test_only_changes_that_bear_on_the_game_are_told():
    told = " ".join(describe_for(RULES, LINE, preset("axiom").units))
    assert all(word in told for word in ("Line of Battle", "7 rounds", "Overload", "Reaver"))
    assert not any(word in told for word in ("Stronghold", "Clash", "Questoris"))
    assert "rounds" not in " ".join(describe_for(RULES, draw(1, rounds=3)))


def test_a_figure_bears_on_a_game_only_with_its_switch():
    figure = "figures.ends-after-round-4 = 7\n"
    both = parse_house_rules(f"{figure}switches.random-length = true")
    assert describe_for(parse_house_rules(figure), LINE) == describe_for(both, Briefing(mission="stronghold")) == []
    assert len(describe_for(both, LINE)) == 2


def test_the_log_tells_of_a_profile_once_a_force_brings_it():
    game = new_game("game", GameOptions(mode="table", briefing=LINE, house_rules=RULES))

    def told():
        return " ".join(event.text for entry in game.battle.log for event in entry.events)

    assert "Questoris Knight Banner: Speed" not in told()
    bring_force(game, "green", preset("household"))
    assert told().count("Questoris Knight Banner: Speed") == told().count("lasts 7 rounds") == 1


# Links


def test_a_link_holds_the_rules_and_their_name_in_few_letters():
    named = parse_house_rules(f'name = "Ærø \\"club\\""\n{CLUB}')
    assert from_link(to_link(named)) == RULES
    assert from_link(to_link(named)).name == 'Ærø "club"'
    assert re.fullmatch(r"[\w.-]{1,600}", to_link(named), re.ASCII)


def test_a_zone_that_was_not_to_follow_blues_stays_put_in_a_link():
    rules = parse_house_rules("[maps.line-of-battle]\nblue = [[0, 0, 48, 14]]\ngreen = [[0, 40, 48, 48]]")
    assert list(parse_house_rules(to_toml(rules)).maps["line-of-battle"]) == ["blue"]


@pytest.mark.parametrize("length", [2, 3, 50, -1, -4])
def test_a_link_that_is_cut_short_is_refused(length):
    with pytest.raises(HouseRulesError, match="cut short"):
        from_link(to_link(RULES)[:length])


def test_another_browser_gets_the_rules_the_pdf_and_the_game(mission, stranger):
    page = stranger.get(mission.url)
    assert ZONE in text_of(page)
    assert "House rules: Club" in page.text
    assert stranger.get(link_in(page, "/mission.pdf")).content.startswith(b"%PDF")
    assert stranger.get(f"{start(stranger, page)}/view.json").json()["rounds"] == 7


def test_an_address_with_the_id_of_saved_rules_becomes_one_that_holds_them(owner, stranger):
    address = f"/mission?code={to_code(LINE)}&rules={owner.rules_id}"
    assert ZONE in text_of(stranger.get(owner.get(address).url))
    assert "saved in another browser" in stranger.get(address).text


def test_a_damaged_link_says_so_and_starts_no_game(mission, stranger):
    query = mission.url.query.decode()[:-9]
    assert "The mission is shown without them" in stranger.get(f"/mission?{query}").text
    assert stranger.post(f"/games?{query}", data={"way": "bot"}).status_code == 422


def test_the_codes_link_in_a_game_keeps_the_rules(owner, mission, stranger):
    link = link_in(owner.get(f"{start(owner, mission)}/briefing"), "/mission")
    assert ZONE in text_of(stranger.get(link))


@pytest.mark.parametrize("older", [False, True], ids=["with their file", "without their file"])
def test_an_imported_save_keeps_the_rules(owner, mission, stranger, older):
    game = start(owner, mission, "bot")
    owner.post(f"{game}/actions/agree-to-export", json={"agree": True})
    save = owner.get(f"{game}/save.json").json()
    if older:
        del save["state"]["notes"][HOUSE_RULES]
    imported = stranger.post("/import", files={"file": ("save.json", json.dumps(save))}).url.path
    briefing = stranger.get(f"{imported}/briefing")
    for shown in (text_of(briefing), text_of(stranger.get(link_in(briefing, "/mission")))):
        assert all(change in shown for change in (ZONE, "lasts 7 rounds", "1-8 Flare"))
        assert older or "Range 10/30" in shown


def test_an_event_offers_the_rules_plays_by_them_and_links_to_them(owner, stranger):
    link = re.search(r'<option value="([^"]+)">Club', owner.get("/events").text)[1]
    board = owner.post("/events", data={"tables": 1, "code": to_code(LINE), "rules": link})
    assert "lasts 7 rounds" in text_of(board)
    assert ZONE in text_of(stranger.get(link_in(board, "/mission")))


@pytest.mark.parametrize("game", ["40k", "titanicus"])
def test_a_clash_is_played_by_the_rules_that_are_chosen(owner, game):
    link = re.search(r'<option value="([^"]+)">Club', owner.get(f"/clash?game={game}").text)[1]
    desk = text_of(owner.post("/clash", data={"game": game, "rules": link, "clash-reserves-turn-3": "5"}))
    assert "6+ in turn 2, 5+ in turn 3 and 2+ after that (house rules)" in desk
    assert ("1-8 Flare" in desk) == (game == "titanicus")


# Pages outside a game

LINK = to_link(RULES)


def test_the_rules_pages_go_by_the_rules_that_were_saved_last(owner, stranger):
    contents = owner.get("/rules")
    assert " selected>Club" in contents.text
    assert ZONE in text_of(stranger.get(link_in(contents, "/rules/line-of-battle")))
    assert "1-8" in text_of(owner.get("/rules/reactor-overload")).partition("Changes by house rules")[0]
    assert "1-8" not in text_of(stranger.get("/rules/reactor-overload"))


def test_a_redrawn_map_is_drawn_and_searched_as_it_is_in_force(stranger):
    ours, theirs = (text_of(stranger.get("/rules/line-of-battle", params={"rules": link})) for link in ("", LINK))
    assert ours.partition("<figure")[2] != theirs.partition("<figure")[2]
    assert "This map is that of your house rules" in theirs
    assert 'edge, 8" deep' not in text_of(stranger.get("/rules", params={"q": "line of battle", "rules": LINK}))


def test_choosing_no_house_rules_lasts_from_page_to_page(owner):
    assert ZONE not in text_of(owner.get(link_in(owner.get("/rules?rules="), "/rules/line-of-battle")))


def test_a_games_menu_opens_the_rules_that_it_is_played_by(owner, stranger, mission):
    rules = stranger.get(link_in(owner.get(start(owner, mission, "one-phone") + "/menu"), "/rules"))
    assert "Open Engine War lasts 7 rounds" in text_of(rules)


def test_odds_offer_house_rules_and_read_them(owner, stranger):
    assert " selected>Club" in owner.get("/odds").text
    asked = {"attacker": "reaver", "weapon1": "gatling-blaster", "target": "reaver", "range": "28"}
    ours, theirs = (stranger.get("/odds", params=asked | {"rules": link}) for link in ("", LINK))
    assert ("out of range" in ours.text, "out of range" in theirs.text) == (True, False)
    assert "saving on 2+" in theirs.text
    assert "saving on 2+" in stranger.get(link_in(theirs, "/odds/reactor")).text
    assert f"rules={LINK}" in re.search(r'"(http://moderati.test/odds\?[^"]*)"', theirs.text)[1]


def test_a_sheet_shows_the_figures_in_force_and_says_whose_table_is_rolled_on(client):  # noqa: F811
    reaver = read_roster("Reaver: gatling, laser, apoc").force
    options = GameOptions(mode="table", briefing=LINE, forces={"blue": reaver, "green": reaver}, house_rules=RULES)
    game = TableGame.adopt(client, client.app.state.site.manager, lambda game_id: new_game(game_id, options))
    game.play(until=lambda view: view["phase"] == "combat")
    game.act("blue", "sheet", unit="b1", target="g1", show=True)
    game.act("blue", "sheet", unit="b1", shot={"distance": 28})
    gatling = re.search(r'<section[^>]* aria-label="Gatling Blaster">.*?</section>', game.page("blue"), re.DOTALL)[0]
    assert 'save <b class="plasma">2+</b>' in gatling
    assert "Body <b>6</b>" in gatling
    game.act("blue", "finish-sheet", unit="b1")
    game.edit("b1", set={"heat": 4})
    game.edit(set={"round": 2, "phase": "damage-control"})
    game.act("blue", "sheet", unit="b1")
    page = game.page("blue")
    assert (">House rules<" in page, "PROVISIONAL" in page) == (True, False)
