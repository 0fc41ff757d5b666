"""A server in this process, and a client for its routes. Import the fixtures that you need."""

import threading
from contextlib import contextmanager

import pytest
from starlette.testclient import TestClient

from moderati.games import joining
from moderati.games.seats import new_token
from moderati.web.app import create_app
from moderati.web.serving import Server


class ApiGame:
    """One game, driven as a script would drive it."""

    def __init__(self, client, created):
        self.client, self.id, self.tokens = client, created["id"], created["seats"]
        self.watch = created.get("watch")

    @classmethod
    def create(cls, client, mode="table", **wish):
        reply = client.post("/api/games", json={"mode": mode, **wish})
        assert reply.status_code == 201, reply.text
        return cls(client, reply.json())

    @classmethod
    def adopt(cls, client, manager, make):
        """Serve a game that the test stages itself: `make(game_id)` returns it."""
        game_id, tokens = manager.new_id(new_token()), {}

        def seated():
            game = make(game_id)
            for seat in game.seats:
                tokens[seat] = new_token()
                joining.give_key(game, [seat], tokens[seat])
            return game

        manager.add(game_id, seated)
        return cls(client, {"id": game_id, "seats": tokens})

    def headers(self, seat):
        return {"Authorization": f"Bearer {self.tokens[seat]}"}

    def get(self, seat, route=""):
        return self.client.get(f"/api/games/{self.id}{route}", headers=self.headers(seat))

    def post(self, seat, route, /, **body):
        return self.client.post(f"/api/games/{self.id}/{route}", json=body, headers=self.headers(seat))

    def view(self, seat="blue"):
        return _accepted(self.get(seat))

    def act(self, seat, name, /, **args):
        """Do an action that must succeed, and return the new view."""
        return _accepted(self.post(seat, f"actions/{name}", **args))

    def page(self, seat, path=""):
        """The HTML of a seat's page."""
        cookie = {"Cookie": f"seat={self.tokens[seat]}"}
        reply = self.client.get(f"/games/{self.id}{path}", headers=cookie, follow_redirects=False)
        if reply.is_redirect:  # the client would follow it without the cookie
            reply = self.client.get(reply.headers["location"], headers=cookie)
        assert reply.status_code == 200, reply.text
        return reply.text

    def step(self, view):
        """Do the next thing, as suggested, given any seat's view. Returns the view of whoever did it."""
        if not view["ask"] and view["waiting_for"]:
            view = self.view(view["waiting_for"][0])
        if ask := view["ask"]:
            return _accepted(self.post(view["seat"], "answers", ask=ask["id"], answer=ask["suggestion"]))
        return self.act(view["seat"], "begin", due=view["due"][0]["id"])

    def play(self, until=lambda view: False):
        """Follow the suggestions until a view satisfies `until`, or the battle is over."""
        view = self.view(next(iter(self.tokens)))
        for _ in range(20_000):
            if view["over"] or until(view):
                return view
            view = self.step(view)
        raise AssertionError("The game does not end.")


def _accepted(reply):
    assert reply.status_code == 200, reply.text
    return reply.json()


@contextmanager
def in_process(folder, limits=None, address="127.0.0.1"):
    """A client whose requests go straight to the app. `client.app.state.site.manager` has its games."""
    app = create_app(folder, limits)
    try:
        with TestClient(app, base_url="http://moderati.test", client=(address, 50000)) as client:
            yield client
    finally:
        app.state.site.manager.close()


@contextmanager
def running(folder, port=0, limits=None):
    """A real server on a loopback port, in a thread."""
    server = Server(create_app(folder, limits), "127.0.0.1", port)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        yield server
    finally:
        server.stop()
        thread.join()


@pytest.fixture
def client(tmp_path):
    with in_process(tmp_path / "data") as client:
        yield client
