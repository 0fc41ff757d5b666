import pytest

from tests.support.serving import in_process
from tests.support.tournaments import TWELVE


class Api:
    def __init__(self, client, **wish):
        reply = client.post("/api/tournaments", json={"name": "Cup", "rounds": 3, "players": TWELVE[:5]} | wish)
        assert reply.status_code == 201, reply.text
        self.client, self.made = client, reply.json()
        self.base, self.headers = (
            f"/api/tournaments/{self.made['id']}",
            {"Authorization": f"Bearer {self.made['token']}"},
        )

    def post(self, route, **body):
        return self.client.post(f"{self.base}/{route}", json=body, headers=self.headers)

    def view(self):
        return self.client.get(self.base, headers=self.headers).json()


def test_a_script_runs_a_tournament_across_a_restart(tmp_path):
    with in_process(tmp_path) as client:
        api = Api(client)
        reply = api.post("rounds", action_id="one")
        first = reply.json()
        assert (reply.status_code, first["round"], [table["table"] for table in first["tables"]]) == (201, 1, [1, 2])
        assert api.post("results", round=1, table=1, vp=[5, 30], action_id="one").status_code == 200
        assert api.post("rounds").status_code == 409
        before = api.view()
    with in_process(tmp_path) as api.client:
        assert api.view() == before
        api.post("results", round=1, table=2, vp=[40, 40])
        ranked = [row["player"] for row in api.view()["standings"]]
        assert ranked[:2] == [first["tables"][0]["players"][1], first["bye"]]
        api.post("players", enter=[{"name": "Late", "club": "Forge"}], drop=[first["bye"]])
        second = api.post("rounds").json()
        seated = {second["bye"], *(name for table in second["tables"] for name in table["players"])}
        assert seated == {*TWELVE[:5], "Late"} - {first["bye"]}
        before = api.view()
        assert api.post("rounds", action_id="one").json()["round"] == 1
        api.post("results", round=1, table=1, vp=[0, 0], action_id="one")
        assert api.view() == before


def test_a_repeated_creation_gives_the_same_tournament(client):
    assert Api(client, action_id="a").made == Api(client, action_id="a").made != Api(client, action_id="b").made
    assert Api(client).made != Api(client).made


def test_only_its_own_token_opens_a_tournament(client):
    api, other = Api(client), Api(client)
    for headers, status in (({}, 401), (other.headers, 404), ({"Authorization": "Bearer x"}, 404)):
        replies = [client.get(api.base, headers=headers)]
        replies += [
            client.post(f"{api.base}/{route}", json={}, headers=headers) for route in ("rounds", "results", "players")
        ]
        assert [(reply.status_code, "Ann" in reply.text) for reply in replies] == [(status, False)] * 4
    assert api.view()["version"] == 0


@pytest.mark.parametrize(
    ("wish", "message"),
    [
        ({"rounds": 0}, "rounds must be from 1 to 20"),
        ({"players": ["Ann", " ann "]}, "players.1: Ann is entered already"),
        ({"players": ["Ann", ""]}, "needs a name"),
        ({"players": ["x"] * 257}, "at most 256"),
        ({"bans": ["mst"]}, "Did you mean 'mist'"),
        ({"codes": ["", "NOPE"]}, "The mission of round 2"),
        ({"scoring": "luck"}, "scoring"),
    ],
)
def test_a_bad_tournament_is_refused_with_its_cause(client, wish, message):
    reply = client.post("/api/tournaments", json={"name": "Cup", "rounds": 3, "players": ["Ann", "Bo"]} | wish)
    assert (reply.status_code, message in reply.json()["error"]) == (422, True), reply.text


def test_a_bad_result_changes_nothing(client):
    api = Api(client)
    api.post("rounds")
    before = api.view()
    for wrong in (
        {"round": 2},
        {"round": 0},
        {"table": 0},
        {"table": 9},
        {"vp": [-1, 3]},
        {"vp": [1]},
        {"vp": [10**30, 0]},
    ):
        assert api.post("results", **{"round": 1, "table": 1, "vp": [1, 2]} | wrong).status_code == 422
    assert api.view() == before
