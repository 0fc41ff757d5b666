"""Clash of Titans for tests: a battle with scripted dice and answers, and an event on a server."""

from collections import defaultdict

from moderati.engine.battle import Battle
from moderati.engine.rolls import keyed_faces
from moderati.engine.step import World
from moderati.games.clash.opening import Terms, new_event
from moderati.rosters import read_roster
from moderati.scenarios.clash.event import event_state
from moderati.scenarios.clash.squads import Squad, keep
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.serving import ApiGame

SEATS = ["blue-1", "blue-2", "blue-3", "green-1", "green-2", "green-3"]
SMALL_LIST = "HQ\nCaptain 100\nTroops\n10 Marines 150\n5 Scouts 65\nHeavy Support\nTank 120"


class Script:
    """Plays every seat. Each topic's dice and answers are used up in order; then come keyed dice and first options."""

    def __init__(self, dice=None, answers=None):
        self.dice = {topic: list(faces) for topic, faces in (dice or {}).items()}
        self.answers = {
            topic: list(given) if isinstance(given, list) else given for topic, given in (answers or {}).items()
        }
        self.asked = defaultdict(list)

    def roll(self, seed, roll):
        self.asked[roll.topic].append(roll)
        faces = self.dice.get(roll.topic)
        return tuple(faces.pop(0) for _ in range(roll.count)) if faces else keyed_faces(seed, roll)

    def choose(self, _view, ask):
        self.asked[ask.topic].append(ask)
        given = self.answers.get(ask.topic)
        answer = given(ask) if callable(given) else given.pop(0) if given else None
        return ask.candidates()[0] if answer is None else answer

    def battle(self, state, seed=0):
        world = World(seed=seed, bots=dict.fromkeys(SEATS, self), roll=self.roll)
        return Battle(RULEBOOK, state, world, recording=False)


def holding(*ids):
    """An answer to each go that holds these in Reserve."""
    return lambda ask: next((f"hold:{each}" for each in ids if each in ask.candidates()), None)


def squad(name, seat, slot="troops", **facts):
    return Squad(id=name, name=name, side=seat.partition("-")[0], seat=seat, slot=slot, **facts)


def event_of(*squads, **terms):
    state = event_state(**terms)
    for each in squads:
        keep(state, each)
    return state


class Event(ApiGame):
    @classmethod
    def open(cls, client, manager=None, lists=None, one_chart_a_side=False, **terms):
        rosters = {
            seat: read_roster(text) for seat, text in (dict.fromkeys(SEATS, SMALL_LIST) | (lists or {})).items() if text
        }

        def make(game_id):
            return new_event(game_id, Terms(**terms), rosters, one_chart_a_side=one_chart_a_side)

        manager = manager or client.app.state.site.manager
        event = cls.adopt(client, manager, make)
        with manager.reading(event.id) as game:
            event.watch = f"/games/{event.id}/watch/{game.record.watch_key}"
        return event

    def view(self, seat="blue-1"):
        return super().view(seat)

    def until(self, topic, **answers):
        """Play on until someone is asked this. Blue wins every roll-off, and the battle ends after turn 6."""
        view = self.view()
        while not view["over"]:
            view = view if view["ask"] else self.view(view["waiting_for"][0])
            ask = view["ask"]
            if ask["topic"] == topic:
                break
            answer = ask["suggestion"]
            if ask["kind"] == "roll":
                answer = [6 if ask["side"] == "blue" and ask["topic"] != "clash-length" else 1] * ask["count"]
            if wish := answers.get(ask["topic"].removeprefix("clash-").replace("-", "_")):
                answer = wish(ask) or answer
            view = self.act(view["seat"], "answer", ask=ask["id"], answer=answer)
        return view

    def answer(self, seat, answer):
        return self.act(seat, "answer", ask=self.view(seat)["ask"]["id"], answer=answer)

    def unit(self, unit_id):
        return next(each for each in self.view()["squads"] if each["id"] == unit_id)

    def refusal(self, seat, name, /, **args):
        reply = self.post(seat, f"actions/{name}", **args)
        assert reply.status_code != 200
        return reply.status_code, reply.json()["error"]
