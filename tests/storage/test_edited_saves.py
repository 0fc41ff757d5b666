"""A save with one word misspelt is refused by name, or else imports as a game that works."""

import json
import re

import pytest

from moderati.games.exports import import_game
from moderati.scenarios import reference
from moderati.ui.past_games import try_pages
from moderati.web.limits import Limits
from tests.support.clash import Event
from tests.support.serving import ApiGame, in_process

PAGES = ("", "?tab=cards", "?tab=hand", "?tab=score", "?tab=forces", "/menu", "/briefing", "/review", "/view.json")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with in_process(tmp_path_factory.mktemp("data"), Limits(local_factor=10_000)) as client:
        yield client


def save_of(game):
    seats = list(game.tokens)
    for seat in seats:
        game.act(seat, "agree-to-export")
    return game.get(seats[0], "/save").json()


def under_way(client, mode):
    if mode == "clash":
        game = Event.open(client)
        game.until("clash-phase")
    else:
        game = ApiGame.create(client, mode, seed=1)
        game.play(until=lambda view: view["round"] == 1)
    return save_of(game)


def words(value, path=()):
    """The path to each piece of text."""
    if isinstance(value, str):
        yield path
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from words(item, (*path, key))


def import_misspelt(client, save, path):
    holder = edited = json.loads(json.dumps(save))
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] += "x"
    return client.post("/import", files={"file": ("edited.json", json.dumps(edited))}, follow_redirects=False)


def test_a_misspelt_step_is_refused_with_its_place_and_nothing_is_stored(client):
    save = under_way(client, "table")
    last, count = len(save["state"]["agenda"]) - 1, client.app.state.site.manager.store.count()
    refused = import_misspelt(client, save, ("state", "agenda", last, "detail"))
    assert refused.status_code == 422
    assert re.search(rf"edited.json: .*state.agenda\[{last}\].detail: .*movementx", refused.text)
    save["state"]["agenda"].insert(last, {"name": "effect", "label": "Late", "effect": "mist", "detail": "end_phase"})
    assert import_misspelt(client, save, ("state", "agenda", last, "detail")).status_code == 422
    assert client.app.state.site.manager.store.count() == count


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["table", "screen", "clash"])
def test_no_misspelt_word_gives_a_game_whose_pages_fail(client, mode):
    save = under_way(client, mode)
    # One of each kind: a second unit or a second weapon would fail as the first does.
    kinds = {re.sub(r"\b[bg]?\d+\b|blue|green", "", str(path)): path for path in words(save)}
    agenda = [path for path in words(save) if path[1:2] == ("agenda",) and path[-1] == "detail"]
    for path in [*kinds.values(), *agenda]:
        reply = import_misspelt(client, save, path)
        assert reply.status_code in (303, 422), path
        for page in PAGES if reply.is_redirect else ():
            assert client.get(reply.headers["location"] + page).status_code == 200, (path, page)


@pytest.mark.slow
@pytest.mark.parametrize("mission", [None, *(entry.id for entry in reference.entries("mission"))])
def test_a_sound_save_is_accepted_at_any_moment(client, mission):
    game = ApiGame.create(client, seed=2, rounds=1, **{"mission": mission} if mission else {})
    view, steps = game.view(next(iter(game.tokens))), 0
    while not view["over"]:
        if steps % 6 == 0:
            assert import_game("copy", save_of(game), "the save", try_pages).battle.state.round == view["round"]
        view, steps = game.step(view), steps + 1
    assert import_game("copy", save_of(game), "the save", try_pages).over
