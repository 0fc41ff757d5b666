import json
import re

import pytest

from moderati.cli.main import run
from moderati.games.screen.guide import END_PHASE, LAST_WORD, LESSONS, guided_game
from tests.screen.staged import Sketcher, serve, words
from tests.support.serving import ApiGame
from tests.support.staging import duel


def steps_in(page):
    return int(re.search(r"step \d+ of (\d+)", page)[1])


def test_a_replay_shows_each_step_as_it_was(client):
    game = serve(client, duel("reaver", "warhound", apart=25))
    Sketcher(game).drag(24, 9).confirm()
    Sketcher(game, "green").drag(24, 28).confirm()
    first, second = game.page("blue", "/replay?step=1"), game.page("blue", "/replay?step=2")
    assert 'Reaver moves 5"' in words(first)
    assert 'data-y="9"' in first
    assert 'data-y="28"' not in first
    assert 'data-y="28"' in second


@pytest.mark.parametrize("step", ["", "0", "-3", "x", "9" * 5000, "²"])
def test_a_step_that_is_not_there_gives_the_nearest(client, step):
    assert steps_in(serve(client, duel("reaver", "warhound")).page("blue", f"/replay?step={step}")) == 1


def test_a_spectator_replays_a_battle_without_its_secrets(client):
    game = ApiGame.create(client, "screen", seed=2, bots={"green": "random"}, primary="conquest")
    game.play(until=lambda view: view["round"] == 1)
    secrets = [event["text"] for event in game.get("blue", "/log").json() if event["audience"]]
    assert f"{game.watch}/replay" in client.get(game.watch).text
    last = steps_in(client.get(f"{game.watch}/replay").text)
    shown = " ".join(words(client.get(f"{game.watch}/replay?step={step}").text) for step in range(1, last + 1))
    assert "takes the field" in shown
    assert secrets
    assert not [text for text in secrets if text in shown]
    assert client.get(f"/games/{game.id}/watch/guess/replay").status_code == 404


def test_a_simulated_battle_is_imported_and_replayed_to_its_verdict(client, tmp_path):
    save = tmp_path / "battle.json"
    bots = ["--blue-bot", "random", "--green-bot", "random"]
    assert run(["battle", "--seed", "3", *bots, "--save", str(save)]) == 0
    reply = client.post("/import", files={"file": ("battle.json", save.read_bytes())})
    assert reply.status_code == 200, words(reply.text)
    replay = re.match(r"/games/\w+", reply.url.path)[0] + "/replay"
    last = steps_in(client.get(replay).text)
    assert last > 50
    assert all(client.get(f"{replay}?step={step}&unit=b1").status_code == 200 for step in range(1, last, 17))
    assert 'data-kind="verdict"' in client.get(f"{replay}?step={last}").text


def test_a_battle_with_a_damaged_step_is_refused_before_it_can_be_replayed(client):
    game = serve(client, duel("reaver", "warhound"), bots={"green": "standard"})
    game.play(until=lambda view: view["phase"] == "combat")
    game.act("blue", "agree-to-export")
    save = json.loads(game.page("blue", "/save.json"))
    save["log"][1]["patch"].append({"path": ["units", "b1", "shields_lost"], "old": 99, "new": 0})
    reply = client.post("/import", files={"file": ("battle.json", json.dumps(save))})
    assert reply.status_code == 422
    assert "shields_lost" in words(reply.text)


def test_a_battle_on_a_real_table_has_a_replay_too(client):
    game = ApiGame.create(client, "table", seed=1)
    assert "no positions were kept" in game.page("blue", "/replay")


def test_the_guided_battle_opens_on_its_first_lesson(client):
    assert LESSONS["secondary"].title in client.post("/guided").text


def test_the_guided_battle_has_two_titans_a_side_and_a_lesson_in_every_phase(client):
    game = ApiGame.adopt(client, client.app.state.site.manager, lambda game_id: guided_game(game_id, seed=1))
    taught, topics = [], set()

    def look(view):
        topics.add(view["ask"]["topic"])
        if view["round"] < 3:
            taught.extend(re.findall(r'class="lesson"[^>]* open><summary>.*?</svg>([^<]+)', game.page("blue")))

    view = game.play(until=look)
    assert [unit["side"] for unit in view["units"]] == ["blue", "blue", "green", "green"]
    assert {f"{phase} phase" for phase in ("Strategy", "Movement", "Damage Control", "Combat")} <= set(taught)
    assert taught.count(END_PHASE.title) == taught.count("Movement phase") == 1
    assert "stratagems" not in view["rules"]
    assert not topics & {"terrain", "zone"}
    assert LAST_WORD.title in game.page("blue")
