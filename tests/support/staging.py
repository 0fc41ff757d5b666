"""A battle staged for a test: units stood where the test wants them, loaded dice and scripted players.

    battle = duel("reaver", "warhound", apart=16, effects=["mist"])
    battle.load(hit=[3, 3, 4, 4, 1, 6])
    assert battle.fire("gatling-blaster").hits == 3

Dice are loaded, and answers scripted, by the topic of their ask. An unloaded die shows `Stage.idle_face`, and a player
with no script declines if it can, or else takes the first candidate.
"""

from collections import defaultdict, deque
from dataclasses import dataclass, replace

from moderati.armoury import catalogue, muster
from moderati.armoury.force import Force
from moderati.armoury.profiles import TitanChassis
from moderati.engine.asks import Choose
from moderati.engine.battle import Battle
from moderati.engine.state import InPlay, Task
from moderati.engine.step import Step, World
from moderati.engine.table import Terrain, box
from moderati.engine.units import FIELDED
from moderati.rules import activation, combat, sequence
from moderati.rules.guns import guns_of
from moderati.scenarios.initial_state import new_state, plain_table
from moderati.scenarios.rulebook import RULEBOOK

BLANK, ONE_HEAT, TWO_HEAT, SPIRIT = 1, 2, 5, 6  # faces of the Reactor die
HEAD, BODY, LEGS, WEAPON, SPECIAL = 1, 2, 3, 5, 6  # faces of the Location die


def entry(spec):
    """A force entry, from itself or from a chassis id."""
    if not isinstance(spec, str):
        return spec
    return muster.titan(spec) if isinstance(catalogue.chassis(spec), TitanChassis) else muster.banner(spec)


def terrain(kind, x0, y0, x1, y1, height=0, piece_id=None, **fields):
    name = piece_id or f"{kind}-{x0:g}-{y0:g}".replace(".", "_")
    return Terrain(id=name, name=name, kind=kind, shape=box(x0, y0, x1, y1), height=height, **fields)


@dataclass
class Outcome:
    """What one action told and asked."""

    events: list
    asks: list

    def of_kind(self, kind):
        return [event for event in self.events if event.kind == kind]

    def asked(self, topic):
        return [ask for ask in self.asks if ask.topic == topic]

    def dice(self, topic):
        """How many dice of a topic were rolled."""
        return sum(ask.count for ask in self.asks if ask.topic == topic and ask.kind == "roll")

    def options(self, topic):
        """The ids offered the first time that a topic was put to a player."""
        return [option.id for option in next(a for a in self.asked(topic) if a.kind in ("choose", "pick")).options]

    @property
    def hits(self):
        return sum(event.amount for event in self.of_kind("attack"))

    @property
    def rules(self):
        return {rule for event in self.events for rule in event.rules}

    @property
    def text(self):
        return " ".join(event.text for event in self.events)


class _WatchedStep(Step):
    def ask(self, ask):
        self.seen.append(ask)
        return super().ask(ask)


class Stage:
    idle_face = 1

    def __init__(self, blue, green, *, effects=(), table=None, pieces=(), phase="combat", kinds=None, **options):
        """`blue` and `green` list chassis ids or entries, and become b1, b2... and g1, g2..., stood along their edges.

        `effects` are ids, or (id, side) for a Secondary. `kinds` may make a side a "household".
        """
        forces = {
            side: Force(name=side, kind=(kinds or {}).get(side, "legio"), units=tuple(map(entry, specs)))
            for side, specs in (("blue", blue), ("green", green))
        }
        in_play = [InPlay(*each) if isinstance(each, tuple) else each for each in effects]
        options.setdefault("stratagems", False)
        self.state = new_state(table or plain_table(), forces, in_play, **options)
        self.state.table.terrain += tuple(pieces)
        self.state.agenda, self.state.round, self.state.phase = [], 1, phase
        self._dice, self._script = defaultdict(deque), defaultdict(deque)
        seats = [seat for army in self.state.armies.values() for seat in army.seats]
        self.world = World(seed=0, bots=dict.fromkeys(seats, self), roll=self._roll)
        for side, y, facing in (("blue", 3, 90), ("green", self.state.table.depth - 3, 270)):
            for number, unit in enumerate(self.state.units_of(side)):
                unit.status = FIELDED
                self.stand(unit.id, 4 + 8 * number, y, facing)

    def __getattr__(self, unit_id):
        """`battle.b1` is the unit with that id."""
        try:
            return self.__dict__["state"].units[unit_id]
        except KeyError:
            raise AttributeError(unit_id) from None

    # Arranging

    def stand(self, thing, x, y, facing=None):
        """Put a base's centre there. A Banner's Knights line up along +x from there, half an inch apart."""
        poses, unit = self.state.table.poses, self.state.units.get(thing)
        models = unit.models if unit else (thing,)
        pitch = unit.chassis.base_mm[0] / 25.4 + 0.5 if unit else 0
        for number, model in enumerate(models):
            poses[model] = (x + number * pitch, y, poses.get(model, (0, 0, 0))[2] if facing is None else facing)
        return self

    def depth_of(self, unit_id):
        """From a base's centre to its front edge."""
        return self.state.units[unit_id].chassis.base_mm[1] / 50.8

    def pose(self, thing):
        return self.state.table.poses[thing]

    def switch(self, name):
        tables = self.state.tables
        self.state.tables = replace(tables, switches=tables.switches | {name: True})

    def load(self, **faces):
        """Queue faces by topic (hit_count for "hit-count"). A die that is re-rolled takes the next face too."""
        for topic, values in faces.items():
            self._dice[topic.replace("_", "-")].extend(values if isinstance(values, list | tuple) else [values])
        return self

    def answer(self, **answers):
        """Queue answers by topic: one, or a list. A function is called with the ask."""
        for topic, values in answers.items():
            self._script[topic.replace("_", "-")].extend(values if isinstance(values, list) else [values])
        return self

    def _roll(self, _seed, roll):
        queue = self._dice[roll.topic]
        faces = [queue.popleft() if queue else self.idle_face for _ in range(roll.count)]
        return tuple(queue.popleft() if face < roll.reroll_below and queue else face for face in faces)

    def choose(self, _view, ask):
        if queue := self._script[ask.topic]:
            answer = queue.popleft()
            return answer(ask) if callable(answer) else answer
        return ask.decline if isinstance(ask, Choose) and ask.decline else ask.candidates()[0]

    # Playing

    def do(self, action, *args, **kwargs):
        """Run `action(step, ...)` as one step."""
        step = _WatchedStep(RULEBOOK, self.world, self.state)
        step.seen = []
        result = action(step, *args, **kwargs)
        step.settle()
        outcome = Outcome(step.events, step.seen)
        outcome.result = result
        return outcome

    def run(self, *tasks):
        outcomes = [self.do(lambda step, task=task: step.run(task)) for task in tasks]
        return Outcome([e for each in outcomes for e in each.events], [a for each in outcomes for a in each.asks])

    def moment(self, name):
        """Run every effect's part in a moment: "end_phase", "place_tokens", "score"..."""
        hooks = RULEBOOK.hooks(self.state.effects)
        return self.run(*[Task("effect", side=e.side, effect=e.id, detail=name) for e in hooks[name]])

    def play_phase(self, phase):
        """Open a phase and play all of it; "scoring" ends the battle. "strategy" opens the next round."""
        self.state.agenda = []
        outcome = self.run(Task("phase", detail=phase))
        while self.state.agenda and self.state.agenda[0].name != "phase":
            more = self.run(self.state.agenda.pop(0))
            outcome.events += more.events
            outcome.asks += more.asks
        return outcome

    def score(self):
        return self.play_phase(sequence.SCORING.detail)

    def activate(self, unit_id, phase=None):
        self.state.phase = phase or self.state.phase
        return self.do(activation.activate, self.state.units[unit_id])

    def move(self, unit_id, *route, boost="none"):
        """Activate a Titan in Movement, and walk it through these (x, y, facing) poses."""
        self._script["boost"] = deque([boost])
        self._script["move"] = deque([(tuple(route),) if route else ()])
        return self.activate(unit_id, "movement")

    def fire(self, weapon, by="b1", at="g1", how=""):
        """One attack with a weapon named by the end of its id. `how` is "drain", "maximal", "@body", or several."""
        unit = self.state.units[by]
        key = next(gun.key for gun in guns_of(unit) if gun.weapon.id.endswith(weapon))
        self._script["weapon"] = deque([f"{key} {how}".strip()])

        def attack(step):
            known = {each.id: each for each in combat.targets.enemy_targets(step, unit)}
            combat.attack_target(step, unit, known[at], [key])

        return self.do(attack)

    def battle(self, **options):
        """The staged state under the real driver."""
        return Battle(RULEBOOK, self.state, self.world, **options)


def duel(blue, green, *, apart=10, **options):
    """b1 and g1 face each other on the line x = 24, with `apart` inches between their bases."""
    stage = Stage([blue], [green], **options)
    stage.stand("b1", 24, 4, 90)
    return stage.stand("g1", 24, 4 + stage.depth_of("b1") + apart + stage.depth_of("g1"), 270)
