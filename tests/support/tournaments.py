"""Tournaments for tests: as plain data, and through the routes that the pages use."""

import re
from random import Random

from starlette.testclient import TestClient

from moderati.tournaments import results, rounds
from moderati.tournaments.entry_list import Entry
from moderati.tournaments.forms import settings_form
from moderati.tournaments.model import Score, Settings
from moderati.tournaments.settings import new_tournament
from tests.support.serving import ApiGame

TWELVE = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou")
HTML = {"Accept": "text/html"}


def made(players=4, length=3, codes=(), every_round=None, **terms):
    """A tournament that is on no server. `players` is how many, or their entries."""
    entries = [Entry(f"P{n}") for n in range(1, players + 1)] if isinstance(players, int) else players
    settings = Settings(name="Cup", **terms)
    return new_tournament("cup", settings, length, players=entries, codes=codes, every_round=every_round)


def play_round(tournament, luck=None):
    """Pair the next round, and give every table a result."""
    luck = luck or Random(0)
    round_ = rounds.pair_next(tournament, luck)
    for table in round_.tables:
        results.record(tournament, round_, table, Score.of(luck.randrange(0, 40, 10), luck.randrange(0, 40, 10)))
    return round_


def form_of(players=TWELVE[:4], **typed):
    """The form that makes a tournament, as a browser posts it."""
    return dict(settings_form(Settings(name="Cup")).fields) | {"players": "\n".join(players)} | typed


class Hall:
    """One tournament of a server in this process. `organiser` is the browser that made it."""

    def __init__(self, organiser, players=TWELVE[:4], **typed):
        reply = organiser.post("/tournaments", data=form_of(players, **typed))
        assert reply.url.path.endswith("/organise"), reply.text
        self.organiser, self.base = organiser, reply.url.path.removesuffix("/organise")

    @property
    def manager(self):
        return self.organiser.app.state.tournaments

    @property
    def now(self):
        return self.manager.get(self.base.rpartition("/")[2])

    def id_of(self, name):
        return next(each.id for each in self.now.entrants.values() if each.name == name)

    def table_of(self, name):
        """The arguments that name a player's table."""
        return {"round": self.now.current.number, "players": self.now.current.pairing_of(self.id_of(name)).players}

    def browser(self):
        client = TestClient(self.organiser.app, base_url="http://moderati.test", client=("127.0.0.1", 50001))
        client.get(self.base)
        return client

    def phone(self, name):
        client = self.browser()
        self.act("claim", by=client, player=self.id_of(name))
        return client

    def send(self, action, /, by=None, **args):
        return (by or self.organiser).post(f"{self.base}/actions/{action}", json=args)

    def act(self, action, /, by=None, **args):
        reply = self.send(action, by, **args)
        assert reply.status_code == 200, reply.text

    def hand_in(self, by, name, **form):
        """It is sent again as it is, if it has warnings."""
        address = f"{self.base}/players/{self.id_of(name)}"
        reply = by.post(address, data=form, headers=HTML)
        doubted = re.search(r'name="doubted" value="(\w+)"', reply.text)
        return by.post(address, data=form | {"doubted": doubted[1]}, headers=HTML) if doubted else reply

    def open_game(self, phone):
        """The id of the game that this phone is led to."""
        reply = phone.post(f"{self.base}/play", data={"number": self.now.current.number})
        assert reply.status_code == 200, reply.text
        return reply.url.path.split("/")[2]


class PhoneGame(ApiGame):
    """A table game that is driven as its pages drive it. `phones` are clients by seat, each with its own cookie."""

    def __init__(self, game_id, phones):
        super().__init__(None, {"id": game_id, "seats": phones})

    def view(self, seat="blue"):
        return self.tokens[seat].get(f"/games/{self.id}/view.json").json()

    def post(self, seat, route, /, **body):
        name = "answer" if route == "answers" else route.removeprefix("actions/")
        reply = self.tokens[seat].post(f"/games/{self.id}/actions/{name}", json=body)
        return self.tokens[seat].get(f"/games/{self.id}/view.json") if reply.status_code == 200 else reply

    def finish(self, blue, green):
        """Set up, end the battle in its first round, and put the VP as given."""
        self.play(until=lambda view: view["round"] == 1)
        self.act("blue", "edit", set={"ended": True})
        self.play()
        self.act("blue", "edit", set={"vp.blue": blue, "vp.green": green})
