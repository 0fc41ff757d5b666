"""Schemathesis makes requests from /openapi.json, sound and unsound. Every reply must be one that it describes."""

from collections import Counter
from random import Random

import httpx2
import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import checks

from moderati.games.actions import COMMON
from moderati.web.schemas import SeatView
from tests.support.clash import Event
from tests.support.serving import ApiGame, in_process, running

checks.load_all_checks()
CHECKS = checks.CHECKS.get_by_names(
    ["not_a_server_error", "status_code_conformance", "content_type_conformance", "response_schema_conformance"]
)
ARGUMENTS = (
    "about add agree answer by card due expect id kind mark name number on phase player round seat set side text"
)


class LiveGame:
    """Left to itself, Schemathesis would never guess a game, a token, an open ask or an action."""

    def __init__(self, server, client, mode):
        self.manager, self.client, self.mode, self.luck = server.site.manager, client, mode, Random(1)
        self.game = None

    def advance(self):
        """Take a legal step, in a new game if this one is over or a request has unseated a player."""
        views = [self.game.get(seat).json() for seat in self.game.tokens] if self.game else []
        if not views or any(view.get("over", True) or view["undo_request"] for view in views):
            new = Event.open if self.mode == "clash" else ApiGame.create
            self.game = new(self.client, **({"manager": self.manager} if self.mode == "clash" else {"mode": self.mode}))
            views = [self.game.view(next(iter(self.game.tokens)))]
        view = self.game.step(views[0])
        return self.game.view(view["waiting_for"][0]) if view["waiting_for"] else view

    def aim(self, case):
        view, pick = self.advance(), self.luck.choice
        with self.manager.reading(self.game.id) as game:
            actions = sorted({*COMMON, *game.mode.actions})
        case.path_parameters = {"id": self.game.id, "name": pick(actions)}
        if isinstance(case.body, dict):
            units = [each["id"] for each in view.get("squads") or view["units"]] or ["b1"]
            real = {"ask": view["ask"]["id"] if view["ask"] else "", "unit": pick(units)}
            if case.path.endswith("{name}"):
                likely = [*case.body.values(), *real.values(), view["seat"], 1, True, {"heat": pick([-1, 1, 99])}]
                case.body = {name: pick(likely) for name in self.luck.sample(ARGUMENTS.split(), 12)} | real
            case.body |= {name: real[name] for name in real if name in case.body}
        case.headers = self.game.headers(view["seat"])


def aim_at_a_tournament(client, case):
    made = client.post("/api/tournaments", json={"name": "Cup", "rounds": 2, "players": list("ABC")}).json()
    case.path_parameters, case.headers = {"id": made["id"]}, {"Authorization": f"Bearer {made['token']}"}
    if case.path.endswith("results"):
        client.post(f"/api/tournaments/{made['id']}/rounds", headers=case.headers)
        case.body = case.body | {"round": 1, "table": 1} if isinstance(case.body, dict) else case.body


@pytest.mark.parametrize(
    ("mode", "examples"),
    [("table", 5), *(pytest.param(mode, 100, marks=pytest.mark.slow) for mode in ("screen", "table", "clash"))],
)
def test_every_reply_is_as_the_document_says(mode, examples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # Schemathesis keeps a cache where it runs
    statuses = Counter()
    with (
        running(tmp_path / "data") as server,
        httpx2.Client(base_url=server.origin, trust_env=False, timeout=60) as client,
        requests.Session() as session,
    ):
        session.trust_env = False
        schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
        live = LiveGame(server, client, mode)

        def attempt(case):
            if "{id}" in case.path and live.luck.random() < 0.9:
                live.aim(case) if case.path.startswith("/api/games") else aim_at_a_tournament(client, case)
            reply = case.call(base_url=server.origin, session=session)
            case.validate_response(reply, checks=CHECKS)
            statuses[reply.status_code] += 1

        # The game moves on between examples, so a failure cannot be shrunk.
        effort = settings(max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        for operation in schema.exclude(path_regex="/events$").get_all_operations():  # a stream never ends
            for how in schemathesis.GenerationMode:
                effort(given(operation.ok().as_strategy(generation_mode=how))(attempt))()
    assert statuses.keys() >= {200, 201, 422}, statuses


def test_the_document_allows_the_view_of_a_player_who_has_left(tmp_path):
    with in_process(tmp_path) as client:
        assert SeatView(**ApiGame.create(client).act("blue", "give-up-seat")).seat is None
