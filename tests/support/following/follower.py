"""What players do at every level of help: the checklists, the orders, Stratagems, and the questions that come up."""

from itertools import dropwhile, groupby, islice, takewhile

from moderati.abilities.stratagems.index import stratagem_of
from moderati.abilities.stratagems.timings import TIMINGS
from moderati.engine.codec import encode
from moderati.engine.step import Step, World
from moderati.engine.units import Banner, unit_of
from moderati.games.table import checklists
from moderati.games.table.sheets.answerer import Waiting
from moderati.games.table.sheets.ticks import Assumptions, is_offer
from moderati.rules.sequence import PHASES
from moderati.ui.table.dock import joined_ask
from tests.support.following.trace import differences, terminals

BATTERY = "battery-target"
_AS_A_TURN_BEGINS = ("mid-phase", "any-phase", "activation", "enemy-charge")
_TURNS = ("orders", "activation")


class LostTrackError(Exception):
    """The table game is no longer the battle that it follows."""


def _subject(ask):
    """What an ask is about, without the lists that may differ between a screen and a table."""
    of = getattr(ask, "of", "")
    about = getattr(ask, "target", "") if ask.kind == "sighting" else getattr(of, "name", of)
    return ask.kind, ask.topic, ask.unit or ask.side, about, getattr(ask, "inches", 0) if ask.kind == "within" else 0


def recall(pool, ask):
    """The answer that the battle gave to this ask; None if it was never put there."""
    unused = [each for each in pool if not each.used and _subject(each.ask) == _subject(ask)]
    exact = [each for each in unused if ask.fits(each.ask.fingerprint())]
    alike = [each for each in exact if each.ask.prompt == ask.prompt]
    return next(iter(alike or exact or unused), None)


class Follower:
    def __init__(self, hands, steps):
        self.hands, self.steps = hands, steps
        self.pools = {}  # what the battle was asked, by the unit whose sheet may ask it again
        self.pool = []  # for any other step
        self.now, self.answered = steps[0], ""  # the unit that the last Stratagem answered
        for asked in (asked for played in steps for asked in played.asked):
            asked.used, asked.toggled = asked.in_outcome, False

    @property
    def game(self):
        return self.hands.game

    @property
    def state(self):
        return self.game.battle.current

    def follow(self):
        for (number, phase), group in groupby(self.steps, lambda played: (played.before.round, played.before.phase)):
            steps = list(group)
            self.hands.moment = number, phase
            self.pools, self.pool = {}, [asked for played in steps for asked in played.asked]
            if phase in PHASES:
                self._phase(steps)
            else:
                self._score()
            self._compare(steps[-1])

    def _compare(self, last):
        """As a phase opens, a table game runs at once the steps that ask nothing."""
        now, later = terminals(self.state), dropwhile(lambda played: played is not last, self.steps)
        reached = [last, *takewhile(lambda played: played.task.name not in (*_TURNS, "phase"), islice(later, 1, None))]
        if all(differences(now, terminals(played.after)) for played in reached):
            raise LostTrackError(f"after {self.hands.moment}: {differences(now, terminals(last.after))}")

    def _phase(self, steps):
        first = next((played.after.first_player for played in steps if played.task.name == "initiative"), "")
        acting = [played for played in steps if played.task.name in _TURNS]
        self.pool = [asked for played in steps if not any(played is each for each in acting) for asked in played.asked]
        for played in takewhile(lambda played: played.task.name not in _TURNS, steps):
            self.stratagems(played.asked)
        ticks = self._ticks(checklists.OPENING)
        if first or ticks or any(item.question for item in checklists.items(self.game, checklists.OPENING)):
            self.hands.checklist(checklists.OPENING, ticks, first)
            self.answer_questions()
        for played in steps:
            self.now = played
            self.stratagems(played.asked, beforehand=True)
            if played.task.name == "orders":
                self.order(played)
                self.stratagems(played.asked)
            elif played.task.name == "activation":
                self.activation(played)
            else:
                self.stratagems(played.asked)
                self.other_step(played)
        moment = self.state.round, self.state.phase
        while (self.state.round, self.state.phase) == moment and self.state.agenda[0].detail != "scoring":
            self.hands.checklist(checklists.CLOSING, self._ticks(checklists.CLOSING))
            self.pool += [each for played in self.steps if played.before.phase == "scoring" for each in played.asked]
            self.answer_questions()
            if self.game.over:
                return
        if not self.game.over and self.state.phase in PHASES and self.state.agenda[0].detail == "scoring":
            self.hands.checklist(checklists.CLOSING, [])

    def _score(self):
        while not self.game.over:
            self.answer_questions()
            if not self.game.over:
                self.hands.press("blue", "begin")

    def _ticks(self, part):
        listed = [tick for item in checklists.items(self.game, part) for tick in item.ticks]
        return [tick.key for tick in listed if self.is_ticked(tick, listed, self.pool)]

    def is_ticked(self, tick, ticks, pool):
        ask = tick.ask
        earlier = {id(each.ask) for each in ticks[: ticks.index(tick)] if _subject(each.ask) == _subject(ask)}
        every = [each for each in pool if _subject(each.ask) == _subject(ask)]
        exact = [each for each in every if ask.fits(each.ask.fingerprint())]
        found = (exact or every)[len(earlier - {id(ask)}) :]
        if not found:
            return False
        answer = found[0].answer
        if ask.kind in ("within", "nearest"):
            found[0].used |= not answer
            return tick.who in answer if tick.key.startswith("in/") else bool(answer)
        if ask.kind == "roll":
            trial = Assumptions(Step(self.game.battle.rulebook, World(seed=0), self.state), ())
            (usual,) = trial.roll(ask, usually_fails=ask.topic in ("command", "restart"))
            return (answer[0] >= ask.bands[1].lowest) != (usual >= ask.bands[1].lowest)
        return answer is None if ask.kind == "place" else any(each.answer != ask.decline for each in found)

    def stratagems(self, asked, *, beforehand=False):
        """`beforehand`: only those that must be shown before the turn that they were played in is entered."""
        for place, each in enumerate(asked):
            if each.ask.topic != "stratagem" or each.answer == "pass" or each.used:
                continue
            card = stratagem_of(self.state, each.ask.side, each.answer)
            if beforehand and not (TIMINGS[card.timing].waits or card.timing in _AS_A_TURN_BEGINS):
                continue
            each.used, self.answered = True, each.ask.about and each.ask.about.id
            mover = {"unit": self.answered} if card.timing == "enemy-move" else {}
            self.hands.stratagem(each.ask.side, card.id, **mover)
            if self.question():
                self._die_by_die(asked[place + 1 :])

    def _die_by_die(self, asked):
        """What a Stratagem leads to is asked roll by roll, attacks included."""
        outcomes = [each for each in asked if each.in_outcome]
        for each in outcomes:
            each.used = False
        kept, self.pools, self.pool = (self.pools, self.pool), {}, asked
        self.answer_questions()
        self.pools, self.pool = kept
        for each in outcomes:
            each.used = True

    def question(self):
        battle = self.game.battle
        asks = [(step, ask) for step in battle.open for ask in battle.attempt(step).asks]
        return next(((step, ask) for step, ask in asks if not isinstance(ask, Waiting)), None)

    def answer_questions(self):
        while found := self.question():
            self.answer(*found)

    def answer(self, step, ask):
        answer, (usual, following) = self._answer_to(step, ask), joined_ask(self.game, ask)
        joined = (following, self._answer_to(step, following)) if following and answer == usual else None
        self.hands.answer(ask, answer, step.task.side or "blue", joined)

    def _answer_to(self, step, ask):
        if (answer := self.own_answer(ask)) is not NotImplemented:
            return answer
        asked = recall(pool := self.pools.get(step.task.unit, self.pool), ask)
        if not asked and ask.topic == "merge":  # it was declared for all the weapons, at one that changed nothing
            asked = next((each for each in pool if each.ask.prompt == ask.prompt), None)
        if not asked and ask.topic in (BATTERY, "restart"):
            return getattr(ask, "decline", [1])
        if not asked and ask.topic == "stray-line":
            return []  # the 1 heated the reactor, but was then re-rolled
        if not asked and ask.kind == "choose" and is_offer(self.game.battle.view(None), ask):
            return ask.decline  # it was used up as the players rolled, which takes no tap
        if not asked:
            raise LostTrackError(f"in {self.hands.moment}, the battle never asked: {ask.prompt}")
        asked.used = True
        return self._as_at_a_table(ask, asked)

    def own_answer(self, ask):
        """For what only a table asks."""
        return {"reveal": "show", "answered": self.answered}.get(ask.topic, NotImplemented)

    def _as_at_a_table(self, ask, asked):
        answer = encode(asked.answer)
        if ask.topic == "hit":
            return answer + [1] * (ask.count - len(answer))  # for Knights that were out of range
        if ask.kind == "place":
            return None if answer is None else []
        if ask.kind in ("journey", "shove"):
            return answer | {"poses": {}, "fallen": [self._model(each) for each in answer["fallen"]]}
        if ask.kind == "under":
            return {key: list(dict.fromkeys(map(self._model, answer[key]))) for key in ("touched", "under_hole")}
        if ask.kind == "sighting":
            return [answer[0] | {"seen": None}] if len(answer) != len(ask.models) else answer
        if ask.topic == BATTERY and answer not in ask.candidates():
            return ask.decline
        if ask.topic in ("casualty", "carrier") and answer not in ask.candidates():
            return ask.candidates()[0]
        return [each for each in answer if each in ask.among] if ask.kind == "within" else answer

    def _model(self, model):
        """Knights that are alike are not told apart at a table, so another may have been taken off."""
        unit = self.state.units.get(unit_of(model))
        return unit.standing[-1] if isinstance(unit, Banner) and model in unit.losses else model

    def other_step(self, played):
        """A step that is no unit's turn, which a checklist has run."""

    def order(self, played):
        raise NotImplementedError

    def activation(self, played):
        raise NotImplementedError
