"""One attempt at one step: the state that it changes, the three askers, and the events that it tells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from moderati.engine.asks import Ask, Decision
from moderati.engine.codec import encode
from moderati.engine.dice import Dice
from moderati.engine.effects import Effect, Party
from moderati.engine.events import Event, Fact, Rolled
from moderati.engine.players import Players
from moderati.engine.questions import Question, Spin
from moderati.engine.rolls import Roll, keyed_faces
from moderati.engine.rulebook import Rulebook
from moderati.engine.state import Award, InPlay, State, Task
from moderati.engine.table import Side
from moderati.engine.tape import Tape
from moderati.engine.units import Fixture, Unit, unit_of
from moderati.engine.view import Player, View
from moderati.errors import IllegalAnswerError

__all__ = ["Answer", "MisfitError", "Pending", "Step", "World"]

T = TypeVar("T")


class Pending(Exception):  # noqa: N818 - it is no error
    """A person must answer before the step can go on."""

    def __init__(self, asks: Sequence[Ask[Any]]) -> None:
        self.asks = asks


class MisfitError(Exception):
    """A recorded answer no longer fits the ask at its place in the step."""

    def __init__(self, index: int) -> None:
        self.index = index


@dataclass(frozen=True, slots=True)
class Answer:
    index: int  # of its ask within the step
    fingerprint: str
    value: Any  # in its JSON form
    by: str  # person, bot, dice, tape, or forced when there was no choice
    side: Side | None = None


@dataclass(slots=True, kw_only=True)
class World:
    """Who answers at once. Whatever it leaves unanswered waits for a person."""

    seed: int
    bots: dict[str, Player] = field(default_factory=dict)  # by seat
    real_dice: bool = False
    roll: Callable[[int, Roll], tuple[int, ...]] = keyed_faces
    decisions: int = 0  # how many choices the bots have made


class Step:
    def __init__(
        self, rulebook: Rulebook, world: World, state: State, serial: int = 0, answers: dict[int, Answer] | None = None
    ) -> None:
        """With `answers`, the step replays those that are there and records the rest; without, it keeps none."""
        self.rulebook = rulebook
        self.state = state
        self.hooks = rulebook.hooks(state.effects)
        self.players = Players(self)
        self.dice = Dice(self)
        self.tape = Tape(self)
        self.events: list[Event] = []
        self.active = ""  # the unit being activated
        self.scratch: dict[str, Any] = {}  # what a rule must remember until the step ends
        self.causes: list[str] = []  # the cards, missions and options whose hooks are running
        self.asked = 0
        # A step may answer its own asks from its task. It returns NotImplemented for those that it leaves to the world.
        self.answerer: Callable[[Ask[Any]], Any] | None = None
        self.inferred = False  # the last answer was its own, so the dice behind it are only the fewest that would do
        self._world = world
        self._serial = serial
        self._answers = answers
        self._rolled: list[Rolled] = []
        self._waiting: list[tuple[Callable[[], None], list[str]]] = []
        self._settling = False

    def run(self, task: Task) -> None:
        self.rulebook.steps[task.name](self, task)
        self.settle()

    def close(self) -> None:
        """The askers point back at the step, which would otherwise wait for the garbage collector."""
        del self.players, self.dice, self.tape

    # Asking

    def ask(self, ask: Ask[T]) -> T:
        if self.answerer:
            own: T = self.answerer(ask)
            self.inferred = own is not NotImplemented
            if self.inferred:
                return own
        index = self.asked
        self.asked = index + 1
        ask.id = f"{self._serial}-{index}"
        if ask.side and not ask.seat:
            unit = self.state.units.get(ask.unit)
            ask.seat = unit.seat if unit and unit.side == ask.side else self.state.armies[ask.side].seats[0]
        if self._answers is not None and index in self._answers:
            answer, by = self._replay(ask, self._answers[index])
        else:
            answer, by = self._answer_now(ask)
            if self._answers is not None:
                self._answers[index] = Answer(index, ask.fingerprint(), encode(answer), by, ask.side)
        if by == "dice" and isinstance(ask, Roll) and not (ask.hidden or ask.aside):
            self._rolled.append(Rolled(ask.topic, ask.sides, answer))
        return answer  # type: ignore[no-any-return]

    def ask_together(self, asks: Iterable[Ask[T]]) -> list[T]:
        """Sealed choices: all are open at once, and the step goes on when the last is answered."""
        answers, unanswered = [], list[Ask[Any]]()
        for ask in asks:
            try:
                answers.append(self.ask(ask))
            except Pending as pending:
                unanswered += pending.asks
        if unanswered:
            raise Pending(unanswered)
        return answers

    def _replay(self, ask: Ask[Any], recorded: Answer) -> tuple[Any, str]:
        if not ask.fits(recorded.fingerprint):
            raise MisfitError(recorded.index)
        try:
            return ask.read(recorded.value), recorded.by
        except IllegalAnswerError:
            raise MisfitError(recorded.index) from None

    def _answer_now(self, ask: Ask[Any]) -> tuple[Any, str]:
        world = self._world
        if isinstance(ask, Roll):
            if not world.real_dice or ask.aside or ask.hidden:
                return world.roll(world.seed, ask), "dice"
        elif isinstance(ask, Decision):
            if not ask.secret and ask.is_forced():
                return ask.candidates()[0], "forced"
            if bot := world.bots.get(ask.seat):
                view = View(self.rulebook, self.state, ask.side)
                view.hooks = self.hooks
                answer = bot.choose(view, ask)
                ask.check(answer)
                world.decisions += 1
                return answer, "bot"
        elif isinstance(ask, Question):
            if self.tape.surveyor:
                return self.tape.surveyor.measure(ask), "tape"
            if isinstance(ask, Spin):
                return None, "forced"
        raise Pending([ask])

    # Telling

    def tell(
        self,
        text: str,
        *about: Unit | Fixture | str,
        kind: str = "note",
        rules: Iterable[str] = (),
        amount: int = 0,
        only: Side | None = None,
        **facts: Fact,
    ) -> None:
        """Log an event. It names the effects whose hooks are running, and any others given as `rules`.

        Pages read `facts` and never the text, so give as a fact whatever one may want to show or count.
        """
        event = Event(self.state.round, self.state.phase, text, kind, amount=amount, audience=only, facts=facts)
        for rule in dict.fromkeys(filter(None, (*self.causes, *rules))) if rules or self.causes else ():
            if (effect := self.hooks.find(rule)) and effect.owned:
                event.abilities += (rule,)
            else:
                event.rules += (rule,)
        event.units = tuple([unit_of(each) if isinstance(each, str) else each.id for each in about if each])
        if self._rolled and only is None:
            event.dice, self._rolled = tuple(self._rolled), []
        self.events.append(event)

    def award(self, side: Side, column: str, vp: int, reason: str) -> None:
        rule = self.causes[-1] if self.causes else ""
        self.state.awards += (Award(side, column, vp, reason, rule),)
        self.tell(f"{side.title()} scores {vp} VP: {reason}.", kind="score", amount=vp)

    # Effects and the order of things

    def each(self, hook: str, unit: Party = None, other: Party = None) -> Iterable[Effect]:
        """The effects to call for a hook, given whom it is about. Events name the one that the loop is at."""
        hooks = self.hooks
        if hook not in hooks.named:
            return hooks[hook]
        effects = hooks.on(hook, unit, other) if unit or other else hooks[hook]
        return self.crediting(effects) if effects else ()

    def crediting(self, effects: Iterable[Effect]) -> Iterator[Effect]:
        """Yields each effect, and names it in the events that are logged until the next is taken."""
        outer = self.causes
        try:
            for effect in effects:
                self.causes = [*outer, effect.rule_id] if effect.rule_id else outer
                yield effect
        finally:
            self.causes = outer

    def bring_into_play(self, effect_id: str, side: Side | None = None) -> None:
        if InPlay(effect_id, side) not in self.state.effects:
            self.state.effects += (InPlay(effect_id, side),)
            self.hooks = self.rulebook.hooks(self.state.effects)

    def then(self, *tasks: Task) -> None:
        """Put steps at the head of the agenda."""
        self.state.agenda[:0] = tasks

    def later(self, consequence: Callable[[], None]) -> None:
        """Hold a consequence until the attack in hand is finished."""
        self._waiting.append((consequence, self.causes))

    def settle(self) -> None:
        """Resolve held consequences in order, each in full before any that it caused."""
        if self._settling or not self._waiting:
            return
        self._settling, outer = True, self.causes
        while self._waiting:
            consequence, self.causes = self._waiting.pop(0)
            consequence()
        self._settling, self.causes = False, outer
