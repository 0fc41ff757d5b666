"""A battle between bots, recorded ask by ask, with each weapon's dice read as an outcome."""

from dataclasses import dataclass, field, replace
from typing import Any

from moderati.bots.registry import built_in_bot
from moderati.engine.asks import Ask
from moderati.engine.questions import Shot
from moderati.engine.situations import Attack, Impact
from moderati.engine.state import State, Task
from moderati.engine.step import Step, World
from moderati.engine.table import SIDES
from moderati.engine.units import LOCATIONS, Banner, Fixture
from moderati.games.table.sheets.attacks import modes_of
from moderati.games.table.sheets.draft import Outcome
from moderati.games.table.sheets.outcomes import thresholds
from moderati.rules import armour, sequence
from moderati.rules.attack_profile import sight_for
from moderati.rules.damage import LOCATION_DIE, location_of
from moderati.rules.reactor import REACTOR_DIE
from moderati.scenarios.start import new_battle


def tracks(unit):
    """Every peg and marker of a unit's terminal, under the keys of an edit."""
    common = {"order": unit.order, "status": "destroyed" if unit.destroyed else ""}
    if isinstance(unit, Banner):
        return {"knights_lost": len(unit.losses), "structure_lost": unit.structure_lost, "shaken": unit.shaken} | common
    pegs = {"heat": unit.heat, "shields_lost": unit.shields_lost}
    for at in LOCATIONS:
        pegs |= {f"structure_lost.{at}": unit.structure_lost[at], f"critical.{at}": unit.critical[at]}
    return pegs | {f"disabled.{n}": n in unit.disabled for n in range(len(unit.weapons))} | common


def terminals(state):
    return {unit.id: tracks(unit) for unit in state.units.values()}


def differences(one, other):
    """Of the units that both have, since a mission may bring more."""
    both = [unit for unit in other if unit in one]
    return [(unit, key, value) for unit in both for key, value in other[unit].items() if one[unit][key] != value]


@dataclass
class Asked:
    ask: Ask[Any]
    answer: Any
    active: str
    in_outcome: bool = False  # a weapon's outcome stands for it
    used: bool = False  # a tap has said it
    toggled: bool = False  # its rule has been switched on


@dataclass
class Volley:
    shot: Shot
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    ones: int = 0


@dataclass
class Fired:
    unit: str
    target: str
    gun: str
    modes: set[str]
    volleys: list[Volley]
    location: str = ""  # of a Targeted Attack
    paired: bool = False
    repeats: bool = False  # a further attack followed it, which is asked die by die
    face: str = ""
    by_dice: bool = False  # it did something that no key of a sheet says
    asked: list[Asked] = field(default_factory=list)
    earlier: list[Asked] = field(default_factory=list)  # all that its step asked before it


@dataclass
class Repaired:
    unit: str
    repair: str


@dataclass
class Played:
    """One step of the battle."""

    task: Task
    before: State
    after: State = None
    asked: list[Asked] = field(default_factory=list)
    deeds: list[tuple[str, Fired | Repaired]] = field(default_factory=list)  # each with the unit that was active
    moves: list[tuple[str, list]] = field(default_factory=list)  # of pegs, likewise, event by event
    events: list = field(default_factory=list)


class Recorder(Step):
    """Replays a step, and notes what its dice came to."""

    def __init__(self, rulebook, played, world, serial=0, answers=None):
        super().__init__(rulebook, world, played.before.clone(), serial, answers)
        self.played, self.pegs = played, terminals(played.before)
        self.fired = self.fire = self.saving = self.rending = self.locating = None
        self.attacks, self.depth = [], 0  # depth: how many rules were running as the attack was made

    def tell(self, text, *about, **facts):
        super().tell(text, *about, **facts)
        if self.saving and facts.get("kind") == "shields" and "saves" in facts:
            self.saving.shields, self.saving = facts["amount"], None
        self.note_pegs()

    def note_pegs(self):
        now = terminals(self.state)
        if moved := differences(self.pegs, now):
            self.played.moves.append((self.active, moved))
        self.pegs = now

    def ask(self, ask):
        answer = super().ask(ask)
        asked = Asked(ask, answer, self.active)
        self.played.asked.append(asked)
        if ask.topic in ("weapon", "target"):
            self._choose(ask, answer)
        elif ask.topic == "repair" and ask.kind == "choose" and answer != "done":
            self.played.deeds.append((self.active, Repaired(ask.unit, answer)))
        elif self.fired and self._read(ask, answer):
            asked.in_outcome = True
            self.fired.asked.append(asked)
        return answer

    def _choose(self, ask, answer):
        self.fired, self.attacks, self.depth = None, [], len(self.causes)
        self.fire = fire = next(each.value for each in ask.options if each.id == answer)
        if ask.topic == "weapon" and fire:
            attack = fire.attack
            self.fired = Fired(ask.unit, attack.target.id, fire.gun.key, modes_of(fire), [Volley(self._seen(attack))])
            self.fired.location, self.fired.paired = fire.location, "paired" in attack.weapon.traits
            self.fired.by_dice = isinstance(attack.target, Fixture) or not {"vortex", "warp", "impale"}.isdisjoint(
                attack.weapon.traits
            )
            self.fired.earlier = list(self.played.asked)
            self.played.deeds.append((self.active, self.fired))

    @staticmethod
    def _seen(attack):
        return replace(attack.shot, sight=sight_for(attack.weapon, attack.shot))

    def _is_own(self, attack):
        own = self.fire.attack
        return attack and attack.attacker is own.attacker and attack.weapon == own.weapon and not attack.repeat

    def _read(self, ask, answer):
        """True if a sheet's outcome stands for this answer."""
        fired, about = self.fired, getattr(ask, "about", None)
        if ask.topic == "reactor" and ask.unit == fired.unit and not (self.attacks or fired.face):
            fired.face = REACTOR_DIE[answer[0] - 1]  # of several dice, unless another is then chosen
            return True
        if ask.topic == "reactor-face" and ask.unit == fired.unit and not self.attacks:
            fired.face = answer
            return True
        if isinstance(about, Attack):
            return self._to_hit(about, answer)
        if ask.topic == "re-roll" and self.attacks and not (self._outcomes or self.fire.attack.maximal):
            volley = fired.volleys[-1]
            volley.ones += answer.count(1) - min(volley.ones, len(answer))  # the lowest dice are rolled again
            return False
        if ask.topic == "rending" and self.rending:
            self.rending[0](answer[0])
            del self.rending[0]
            return True
        if ask.topic == "weapon-hit" and (outcome := next((o for o in self._outcomes if o.location == "weapon"), None)):
            outcome.location = f"weapon:{answer[0] - 1}"
            return True
        if ask.topic == "location" and not about and self.locating:
            self.locating.location = location_of(LOCATION_DIE[answer[0] - 1])
            return True
        if ask.topic == "defence" and self._is_own(about[1].attack) and not self.causes[self.depth :]:
            outcome = self._outcome(about[1].attack.target.id)
            outcome.defence, self.saving = answer * (answer != "none"), outcome
            outcome.bearer = ask.unit * (ask.unit != about[1].attack.target.id)
            fired.by_dice |= bool(outcome.bearer) and about[1].attack.target.id != fired.target
            return True
        if isinstance(about, Impact) and self._is_own(about.hits.attack) and not self.causes[self.depth :]:
            return self._on_the_hull(ask, about, answer)
        fired.by_dice |= ask.topic == "flame" and any(each.ask.topic == "flame" for each in fired.asked)
        return ask.topic in ("blast", "flame", "beam", "smash") and ask.unit == fired.unit

    @property
    def _outcomes(self):
        return self.fired.volleys[-1].outcomes.values()

    def _outcome(self, victim):
        return self.fired.volleys[-1].outcomes.setdefault(victim, Outcome())

    def _to_hit(self, attack, faces):
        shots = (self.fire.attack.shot, *self.fire.shots.values())
        if not (self._is_own(attack) and any(attack.shot is shot for shot in shots)):
            self.fired.repeats, self.fired = True, None
            return False
        if not any(attack is each for each in self.attacks):
            self.fired.volleys[len(self.attacks) :] = [Volley(self._seen(attack))]
            self.attacks.append(attack)
        self.fired.volleys[-1].ones += faces.count(1)
        return True

    def _on_the_hull(self, ask, impact, faces):
        target = impact.target
        if isinstance(target, Fixture):
            self.fired.by_dice = True
        elif ask.topic == "location":
            self.locating = self._outcome(target.id)
            self.locating.location = location_of(LOCATION_DIE[faces[0] - 1])
        elif ask.topic == "armour":
            outcome, roll, self.locating = self._outcome(target.id), ask.spec, None
            if not isinstance(target, Banner):
                outcome.location = impact.hits.location or outcome.location or "legs"
            self.fired.by_dice |= target.id != self.fired.target and bool(getattr(target, "shield_save", 0))
            plate = thresholds(target, outcome.location)

            def add(total):
                outcome.grades.append(armour.grade(plate, total))

            self.rending = []
            for face in sorted(faces):
                rends = roll.extra if face >= roll.extra_from else 0
                if rends > 1:
                    self.rending.append(lambda more, face=face: add(face + roll.bonus + more))
                else:
                    add(face + roll.bonus + rends if face > 1 else 0)
        return True


class _Keeping:
    """The standard bot, but for its choice of Secondary."""

    def __init__(self, seed, card):
        self.bot, self.card = built_in_bot("standard", seed), card

    def choose(self, view, ask):
        return self.card if ask.topic == "secondary" and self.card in ask.candidates() else self.bot.choose(view, ask)


def record(briefing, forces, seed, keep=""):
    """The steps of a battle from its first round on."""
    battle = new_battle(briefing, forces, seed=seed, bots={side: _Keeping(seed, keep) for side in SIDES})
    states = [battle.state]
    battle.after_step = lambda it: states.append(it.state)
    battle.run()
    steps = zip(battle.log, states, states[1:], strict=False)
    return [replay(battle.rulebook, entry, before, after) for entry, before, after in steps if before.round]


def replay(rulebook, entry, before, after):
    """One entry of a battle's log, with what its dice came to."""
    played = Played(entry.task, before, after)
    recorder = Recorder(rulebook, played, World(seed=0), entry.serial, {each.index: each for each in entry.answers})
    if entry.scheduled:
        recorder.state.agenda.remove(entry.task)
    recorder.run(entry.task)
    recorder.note_pegs()
    played.events = recorder.events
    return played


def pegs_moved(played):
    """A marker that moves several holes at once is one move. Taking the orders off at the round's end is none."""
    moves = [move for _, moved in played.moves for move in moved if move[1:] != ("order", "")]
    return len(moves) + (played.before.first_player != played.after.first_player)


def on_a_table(state, hooks):
    """The same moment of a battle, with no positions and no turn order."""
    state = state.clone()
    state.free_play, state.table.on_screen, state.table.poses = True, False, {}
    state.table.terrain = tuple(replace(piece, shape=()) for piece in state.table.terrain)
    state.agenda = sequence.due_in(state.phase, state, hooks)
    return state
