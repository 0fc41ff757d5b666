import json

import pytest

from moderati.scenarios.briefing import MISSIONS
from moderati.scenarios.code import from_code, to_code
from moderati.scenarios.draw import draw
from tests.support.serving import ApiGame

SEED = 918273645546372819
ALIKE = {"blue": "axiom", "green": "axiom"}  # neither may redraw, so both begin by keeping a Secondary
JUNK = [None, True, -1, 1e308, 10**30, "", "\ud800", "x" * 300, [], [[None]], {}, {"heat": "hot"}, {"": {"": 1}}]


def send(game, route, body):
    """As JSON with escapes, so that it can hold what UTF-8 cannot."""
    return game.client.post(f"/api/games/{game.id}/{route}", content=json.dumps(body), headers=game.headers("blue"))


def test_a_screen_game_is_played_to_its_end_by_its_suggestions(client):
    small = {"units": [{"chassis": "warhound"}, {"chassis": "reaver"}]}
    game = ApiGame.create(client, "screen", seed=1, rounds=1, bots={"green": "random"}, forces={"blue": small})
    end = game.play()
    assert (end["over"], end["ask"], end["chosen_seed"]) == (True, None, True)
    assert game.get("blue", "/save").json()["state"]["verdict"] == end["verdict"]


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["table", "screen"])
@pytest.mark.parametrize("mission", [None, *MISSIONS[:-1]])
def test_every_mission_reaches_its_score(client, mode, mission):
    assert ApiGame.create(client, mode, seed=2, mission=mission).play()["verdict"]


def test_the_same_seed_gives_the_same_game(client):
    first, second = (ApiGame.create(client, "screen", seed=5).view() for _ in range(2))
    assert first["id"] != second["id"]
    assert first | {"id": ""} == second | {"id": ""}
    assert not ApiGame.create(client).view()["chosen_seed"]


def test_answers_are_judged(client):
    game = ApiGame.create(client, "screen", seed=1, forces=ALIKE)
    before = game.view()
    ask = before["ask"]
    assert game.post("blue", "answers", ask=ask["id"], answer="nonsense").status_code == 422
    assert game.post("green", "answers", ask=ask["id"], answer=ask["suggestion"]).status_code == 403
    assert game.post("blue", "edits", unit="b1", set={"heat": 1}).status_code == 422
    assert game.view() == before
    for status, action_id in ((200, "a"), (200, "a"), (409, "b")):
        reply = game.post("blue", "answers", ask=ask["id"], answer=ask["suggestion"], action_id=action_id)
        assert reply.status_code == status
    assert game.view()["version"] == before["version"] + 1


def test_edits_set_and_add(client):
    game = ApiGame.create(client)
    game.post("blue", "edits", unit="b1", set={"heat": 2})
    assert game.post("green", "edits", unit="b1", add={"heat": 1}).json()["units"][0]["heat"] == 3
    assert game.post("green", "edits", unit="b99", add={"heat": 1}).status_code == 422


def test_clash_of_titans_has_a_seat_for_each_force(client):
    forces = {"blue": ["legio-1000", "household-1000"], "green": "legio-1000"}
    game = ApiGame.create(client, mission="clash-of-titans", forces=forces)
    assert len(game.tokens) == 6
    assert {unit["heat"] for unit in game.view("blue-1")["units"] if unit["seat"] == "blue-2"} == {None}
    assert client.post("/api/games", json={"mode": "table", "forces": forces}).status_code == 422


def test_a_repeated_request_makes_one_game(client):
    first, second = (client.post("/api/games", json={"mode": "table", "action_id": "one"}) for _ in range(2))
    assert first.json() == second.json()
    assert client.app.state.site.manager.store.count() == 1


def test_a_token_opens_its_own_game_only(client):
    game, other = ApiGame.create(client), ApiGame.create(client)
    for route in ("", "/log", "/save", "/events"):
        assert client.get(f"/api/games/{game.id}{route}").status_code == 401
        wrong = client.get(f"/api/games/{game.id}{route}", headers=other.headers("blue"))
        assert (wrong.status_code, wrong.json()) == (
            404,
            client.get("/api/games/0", headers=game.headers("blue")).json(),
        )


def test_no_route_shows_a_seat_the_others_hand_or_the_seed(client):
    game = ApiGame.create(client, seed=SEED, forces=ALIKE)
    ask = game.view("green")["ask"]
    secrets = [str(SEED), game.tokens["green"], *(option[key] for option in ask["options"] for key in ("id", "label"))]
    game.post("green", "answers", ask=ask["id"], answer=ask["suggestion"])
    shown = [game.get("blue", route).text for route in ("", "/log", "/save")]
    shown += [game.page("blue", path) for path in ("", "/menu", "/invite", "/briefing", "/review", "/view.json")]
    shown += [client.get(game.watch).text, json.dumps(game.act("blue", "undo"))]
    assert [secret for secret in secrets if secret in "".join(shown)] == []
    assert from_code(game.view()["code"]).hands is None


def test_a_bought_stratagem_is_told_only_to_its_buyer(client):
    game = ApiGame.create(client, seed=1)
    game.play(until=lambda view: any(ask["topic"] == "stratagems" for ask in game.view("green")["asks"]))
    game.act("green", "answer", ask=game.view("green")["ask"]["id"], answer=["thermal-mines"])
    game.act("blue", "answer", ask=game.view("blue")["ask"]["id"], answer=[])
    assert "Thermal Mines" in game.get("green", "/log").text
    shown = [
        game.get("blue").text,
        game.get("blue", "/log").text,
        game.page("blue", "/review"),
        client.get(game.watch).text,
    ]
    assert "thermal" not in "".join(shown).lower()


def test_a_code_with_hands_deals_them_and_is_not_shown_again(client):
    briefing = draw(4)
    view = ApiGame.create(client, code=to_code(briefing), forces=ALIKE).view()
    assert {option["id"] for option in view["ask"]["options"]} == set(briefing.hand("blue"))
    assert from_code(view["code"]).hands is None


@pytest.mark.parametrize(
    ("wish", "said"),
    [
        ({"mode": "chess"}, "mode"),
        ({"mode": "table", "mission": "stronghld"}, "Did you mean 'stronghold'"),
        ({"mode": "screen", "bots": {"green": "standrd"}}, "Did you mean 'standard'"),
        ({"mode": "screen", "bots": {"green": "moderati.bots.random_bot:RandomBot"}}, "unknown bot"),
        ({"mode": "screen", "bots": {"red": "random"}}, "unknown seat 'red'"),
        ({"mode": "table", "forces": {"blue": "./pyproject.toml"}}, "unknown preset"),
        ({"mode": "table", "forces": {"blue": {"units": []}}}, "0 units"),
        ({"mode": "table", "seed": "7"}, "seed"),
        ({"mode": "table", "house_rules": "[rounds"}, "house rules"),
    ],
)
def test_a_bad_wish_is_explained(client, wish, said):
    reply = client.post("/api/games", json=wish)
    assert reply.status_code == 422
    assert said in reply.json()["error"]


def test_junk_is_never_a_server_error(client):
    game = ApiGame.create(client, seed=1, forces=ALIKE)
    fields = {
        "answers": ("answer",),
        "edits": ("unit", "set", "add", "action_id"),
        "actions/undo": ("mark",),
        "actions/begin": ("due",),
        "actions/hand-over": ("seat",),
        "actions/rename": ("player", "seat"),
        "actions/settings": ("set",),
    }
    sound = {"answers": {"ask": game.view()["ask"]["id"]}, "edits": {"unit": "b1"}}
    for route, names in fields.items():
        for body in (sound.get(route, {}) | {name: junk} for name in names for junk in JUNK):
            assert send(game, route, body).status_code < 500, (route, body)
    for body in (b"", b"{", b"[]", b"\xff\xfe", b"[" * 100_000, b'{"mode": "table", "seed": NaN}'):
        assert client.post("/api/games", content=body).status_code in (400, 422)
    assert game.page("blue", "/menu")


def test_the_routes_are_described(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {"201", "422"} <= set(paths["/api/games"]["post"]["responses"])
    assert {"200", "409", "422"} <= set(paths["/api/games/{id}/answers"]["post"]["responses"])
    assert paths["/api/games/{id}/edits"]["post"]["security"]
    assert "get" in paths["/api/games/{id}"]
