"""Staged battles, served as games on screen."""

import json
import re
from html import unescape

from moderati.engine.state import Task
from moderati.games.mode import mode_named
from moderati.games.new_game import seat_state
from tests.support.serving import ApiGame


def serve(client, stage, *, phase="movement", manager=None, bots=None):
    """Blue is about to activate a unit."""
    stage.state.phase = phase
    stage.state.agenda = [Task("activation", "Activate a unit", "blue"), Task("phase", "End", detail="round-over")]

    def make(game_id):
        return seat_state(game_id, mode_named("screen"), stage.state, "A staged battle", seed=1, bots=bots)

    return ApiGame.adopt(client, manager or client.app.state.site.manager, make)


def post_sketch(game, seat, **body):
    return game.client.post(f"/games/{game.id}/sketch", json=body, headers={"Cookie": f"seat={game.tokens[seat]}"})


def controls(html):
    """Each enabled control's action and arguments, by its id or else by its place."""
    found = {}
    for place, tag in enumerate(re.findall(r"<(?:button|form)\b(?:'[^']*'|\"[^\"]*\"|[^>])*>", html)):
        if (sent := re.search(r"data-action=\"([^\"]+)\" data-args='([^']*)'", tag)) and " disabled" not in tag:
            named = re.search(r' id="([^"]+)"', tag)
            found[named[1] if named else place] = sent[1], json.loads(sent[2])
    return found


def words(html):
    return " ".join(unescape(re.sub(r"<(?:'[^']*'|\"[^\"]*\"|[^>])*>", " ", html)).split())


class Sketcher:
    """Gestures on a seat's open ask, as the page's script sends them."""

    def __init__(self, game, seat="blue"):
        self.game, self.seat, self.ask = game, seat, game.view(seat)["ask"]
        self.reply = {"draft": None}
        self.do("look")

    def do(self, kind, **gesture):
        body = {"ask": self.ask["id"], "draft": self.reply["draft"], "gesture": {"kind": kind, **gesture}}
        reply = post_sketch(self.game, self.seat, **body)
        assert reply.status_code == 200, reply.text
        self.reply = reply.json()
        return self

    def drag(self, x, y, grip="0"):
        return self.do("drag", grip=grip, to=[x, y])

    def at(self, grip="0"):
        return next((each["x"], each["y"]) for each in self.reply["grips"] if each["id"] == grip)

    @property
    def says(self):
        return words(self.reply["panel"])

    @property
    def answer(self):
        return controls(self.reply["panel"])["confirm"][1]["answer"]

    def confirm(self):
        name, args = controls(self.reply["panel"])["confirm"]
        return self.game.act(self.seat, name, **args)
