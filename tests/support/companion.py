"""Table games for tests: one staged in the middle of a round, and players who use the routes as the page does."""

import random

from moderati.armoury.force import Force
from moderati.engine.state import InPlay
from moderati.engine.units import FIELDED
from moderati.games.mode import mode_named
from moderati.games.new_game import seat_state
from moderati.rules import sequence
from moderati.scenarios.initial_state import new_state, plain_table
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.serving import ApiGame
from tests.support.staging import entry


def staged(blue, green, *effects, phase="combat", arrange=None, stratagems=False, title="A staged battle"):
    """What `ApiGame.adopt` takes. Units are chassis ids or entries; an effect is an id, or an id and a side."""

    def make(game_id):
        forces = {s: Force(name="Legio", units=tuple(map(entry, u))) for s, u in (("blue", blue), ("green", green))}
        in_play = [InPlay(*each) if isinstance(each, tuple) else each for each in effects]
        state = new_state(plain_table(on_screen=False), forces, in_play, free_play=True, stratagems=stratagems)
        state.round, state.phase = 1, phase
        for unit in state.units.values():
            unit.status = FIELDED
        if arrange:
            arrange(state)
        state.agenda = sequence.due_in(phase, state, RULEBOOK.hooks(state.effects))
        return seat_state(game_id, mode_named("table"), state, title)

    return make


class TableGame(ApiGame):
    @classmethod
    def stage(cls, client, *units_and_effects, manager=None, **options):
        return cls.adopt(client, manager or client.app.state.site.manager, staged(*units_and_effects, **options))

    def unit(self, unit_id):
        return next(unit for unit in self.view()["units"] if unit["id"] == unit_id)

    def asked(self, seat="blue"):
        """The first ask that this seat may answer, or None."""
        return next(iter(self.view(seat)["asks"]), None)

    def reply(self, topic, answer, seat="blue"):
        ask = self.asked(seat)
        assert ask["topic"] == topic, ask["prompt"]
        return self.act(seat, "answer", ask=ask["id"], answer=answer)

    def edit(self, unit=None, seat="blue", **changes):
        return self.act(seat, "edit", unit=unit, **changes)

    def start(self, step, unit, seat="blue", **options):
        return self.act(seat, "start", step=step, unit=unit, **options)

    def next_phase(self, seat="blue"):
        return self.act(seat, "begin", due=self.view(seat)["due"][-1]["id"])

    def told(self, seat="blue"):
        return " ".join(event["text"] for event in self.view(seat)["events"])


def any_answer(ask, luck):
    """Something that might happen at a table."""
    kind = ask["kind"]
    if kind == "choose":
        return luck.choice(ask["options"][:-1] or ask["options"] if luck.random() < 0.8 else ask["options"])["id"]
    if kind == "pick" and ask["topic"] == "stratagems" and ask["options"]:
        return [luck.choice(ask["options"])["id"]]
    if kind == "within":
        return [each for each in ask["among"] if luck.random() < 0.3]
    if kind in ("nearest", "line"):
        return luck.sample(ask["among"], 1)
    if kind == "sighting":
        return [{"distance": luck.choice([1, 7, 11, 17]), "arc": luck.choice(["front", "flank", "rear"])}]
    if kind in ("journey", "shove"):
        return {"moved": True, "hazards": {each: luck.choice([0, 0, 1]) for each in ask["hazards"]}}
    return ask["suggestion"]


def play_out(game, seed, *, activations=2, aided=True, keep=None, watch=lambda view: None):
    """Play to the verdict, activating a few units in each phase. `keep` names the Secondary to keep, if it is held."""
    luck, view, used = random.Random(seed), game.view(next(iter(game.tokens))), {}
    while not view["over"]:
        if not view["asks"] and view["waiting_for"]:
            view = game.view(view["waiting_for"][0])
        watch(view)
        seat, moment = view["seat"], (view["round"], view["phase"])
        fielded = [unit["id"] for unit in view["units"] if unit["status"] == "fielded"]
        if view["asks"]:
            ask = view["asks"][0]
            held = ask["topic"] == "secondary" and keep in [option["id"] for option in ask["options"]]
            view = game.act(seat, "answer", ask=ask["id"], answer=keep if held else any_answer(ask, luck))
        elif len(view["due"]) == 1 and view["round"] and fielded and used.get(moment, 0) < activations:
            used[moment] = used.get(moment, 0) + 1
            step = "order" if view["phase"] == "strategy" else "activate"
            reply = game.post(seat, "actions/start", step=step, unit=luck.choice(fielded), unaided=not aided)
            assert reply.status_code in (200, 422), reply.text
            view = reply.json() if reply.status_code == 200 else view
        else:
            view = game.act(seat, "begin", due=view["due"][0]["id"])
    watch(view)
    return view
