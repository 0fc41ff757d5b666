"""Nothing that a seat or a spectator can open depends on the other side's secrets."""

import re
from dataclasses import replace

import pytest

from moderati.armoury.force import OwnRule
from moderati.games.new_game import GameOptions, new_game
from moderati.rosters import read_roster
from moderati.scenarios.draw import draw
from tests.support.serving import ApiGame

PLAIN = read_roster("Reaver: gatling, laser, apoc").force
LISTED = replace(
    read_roster("Reaver: gatling, laser, apoc\nStratagems: Decapitating Strike, Zorbo Gambit").force,
    own_stratagems=(OwnRule(name="Quux Feint", text="Mind the quux.", moment="attack", cost=1),),
)
EVERY_GAME = ["", "?unit=g1", "/menu", "/briefing", "/review", "/view.json", "/save.json", "/report.html", "/replay"]
PAGES = {
    "table": [*EVERY_GAME, "?tab=cards", "?tab=log", "?tab=hand"],
    "screen": [*EVERY_GAME, "/show?since=0", "/summary.svg"],
}


def begun(client, mode, green, **cards):
    options = GameOptions(
        mode=mode, briefing=draw(1, secret=True, **cards), forces={"blue": PLAIN, "green": green}, seed=1
    )
    return ApiGame.adopt(client, client.app.state.site.manager, lambda game_id: new_game(game_id, options))


def seen_by(game, seat="blue"):
    """Each reply, without the ids that any two games differ in."""
    with game.client.app.state.site.manager.reading(game.id) as served:
        mode, key = served.record.mode, served.record.watch_key
    addresses = [f"/games/{game.id}{page}" for page in (*PAGES[mode], f"/watch/{key}", f"/watch/{key}/replay")]
    addresses += [f"/api/games/{game.id}{route}" for route in ("", "/log", "/save")]
    headers = game.headers(seat) | {"Cookie": f"seat={game.tokens[seat]}"}
    ids = re.compile(rf'{game.id}|{re.escape(key)}|"action_id" value="[^"]*"|<div class="qr.*?</div>', re.DOTALL)
    replies = {each: game.client.get(each, headers=headers, follow_redirects=False) for each in addresses}
    return {ids.sub("", address): ids.sub("", reply.text) for address, reply in replies.items()}


def green_is_asked(game, topic):
    """Blue has not answered the same question yet."""
    game.play(until=lambda view: view["ask"] and view["ask"]["topic"] == topic)
    return game.view("green")["ask"]


@pytest.mark.parametrize("mode", PAGES)
def test_a_secondary_that_is_chosen_first_shows_nowhere(client, mode):
    games = [begun(client, mode, PLAIN) for _ in range(2)]
    for place, game in enumerate(games):
        ask = green_is_asked(game, "secondary")
        game.act("green", "answer", ask=ask["id"], answer=ask["options"][place]["id"])
    assert seen_by(games[0]) == seen_by(games[1])


@pytest.mark.parametrize("mode", PAGES)
def test_stratagems_that_are_listed_or_bought_show_nowhere(client, mode):
    games = [begun(client, mode, force) for force in (PLAIN, LISTED)]
    for game, bought in zip(games, ([], ["decapitating-strike"]), strict=True):
        game.act("green", "answer", ask=green_is_asked(game, "stratagems")["id"], answer=bought)
        game.play(until=lambda view: view["phase"] == "movement")
        if mode == "table":
            game.act("green", "edit", set={"phase": "combat"})
            game.act("green", "sheet", unit="g1", target="b1", show=True)
    assert "Decapitating Strike" in str(games[1].view("green"))
    assert seen_by(games[0]) == seen_by(games[1])


def test_exchanging_forces_leaves_each_player_their_own_stratagems(client):
    games = [begun(client, "table", force, mission="stronghold") for force in (PLAIN, LISTED)]
    for game in games:
        game.act("blue", "swap-roles", keep_forces=False)
        game.tokens = {"blue": game.tokens["green"], "green": game.tokens["blue"]}
        game.play(until=lambda view: view["ask"] and view["ask"]["topic"] == "stratagems")
    assert seen_by(games[0], "green") == seen_by(games[1], "green")
    assert "Quux Feint" in games[1].page("blue")
