"""The step driver: it runs steps until a person must answer, and keeps the log that undo and replay read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from moderati.engine.asks import Ask
from moderati.engine.codec import decode, encode
from moderati.engine.events import Event
from moderati.engine.log import Entry, OpenStep
from moderati.engine.patches import difference, patched
from moderati.engine.rolls import Roll
from moderati.engine.rulebook import Rulebook
from moderati.engine.state import State, Task
from moderati.engine.step import Answer, MisfitError, Pending, Step, World
from moderati.engine.table import Side
from moderati.engine.view import View
from moderati.errors import IllegalAnswerError, StaleAskError

__all__ = ["Attempt", "Battle"]

_RESTARTED = "Earlier answers in this step no longer fit what is asked, so it goes back to the last that does."


@dataclass(frozen=True, slots=True)
class Attempt:
    """How far a step gets with the answers so far."""

    state: State
    events: Sequence[Event]
    asks: Sequence[Ask[Any]]  # empty if it ran to its end

    def involves(self, unit: str) -> bool:
        return any(ask.unit == unit for ask in self.asks) or any(unit in event.units for event in self.events)


class Battle:
    def __init__(self, rulebook: Rulebook, state: State, world: World, *, recording: bool = True) -> None:
        """Without `recording` steps run in place and keep only their events: quicker, for a battle between bots."""
        self.rulebook = rulebook
        self.state = state  # as the last committed step left it
        self.world = world
        self.recording = recording
        self.serial = 0
        self.log: list[Entry] = []
        self.open: list[OpenStep] = []
        self.notices: list[str] = []  # for the players, since the last answer
        self.after_step: Callable[[Battle], None] | None = None
        self._attempts: dict[int, Attempt] = {}
        self._encoded: tuple[State, dict[str, Any]] | None = None

    # Reading

    @property
    def over(self) -> bool:
        return self.state.over

    def attempt(self, step: OpenStep) -> Attempt:
        return self._attempts[step.serial]

    @property
    def asks(self) -> list[Ask[Any]]:
        """Every open ask. Show a secret one only to its own side."""
        return [ask for step in self.open for ask in self.attempt(step).asks]

    @property
    def current(self) -> State:
        """The state as the players see it now, with what the open steps have done so far."""
        if len(self.open) < 2:
            return self.attempt(self.open[0]).state if self.open else self.state
        units = dict(self.state.units)
        for step in self.open:
            working = self.attempt(step).state.units
            units |= {key: unit for key, unit in working.items() if unit != self.state.units.get(key)}
        return replace(self.state, units=units)

    def view(self, side: Side | None) -> View:
        return View(self.rulebook, self.current, side)

    def events(self, side: Side | None = None) -> list[Event]:
        """All that a side, or a spectator, has been told. Once the battle is over, everyone is told everything."""
        told = [event for entry in self.log for event in entry.events]
        told += [event for step in self.open for event in self.attempt(step).events]
        return told if self.over else [event for event in told if event.shown_to(side)]

    def history(self) -> Iterator[tuple[Entry, dict[str, Any]]]:
        """Each entry with the JSON form of the state that it left, newest first."""
        data = self.encoded()
        for entry in reversed(self.log):
            yield entry, data
            data = patched(data, entry.patch, backwards=True)

    def encoded(self) -> dict[str, Any]:
        if self._encoded is None or self._encoded[0] is not self.state or not self.recording:
            self._encoded = self.state, encode(self.state)
        return self._encoded[1]

    def preview(self, task: Task) -> Attempt:
        """What a step would ask first, with every roll left to a person. It changes nothing."""
        return self._try(OpenStep(serial=0, task=task), World(seed=0, real_dice=True))

    # Playing

    def run(self, until: Callable[[State], bool] | None = None) -> "Battle":
        """Play on until a person must answer, the agenda needs the players' word, or the battle is over."""
        for step in list(self.open):
            if step.serial not in self._attempts and step in self.open:
                self._resume(step)
        while not self.open and self.state.agenda and not (until and until(self.state)):
            if self.state.free_play and not self._runs_itself(self.state.agenda[0]):
                break
            self._open(self.state.agenda[0], scheduled=True)
        return self

    def begin(self, task: Task, answers: Sequence[Answer] = ()) -> None:
        """Start a step out of turn: one from the agenda, or any that the rulebook has."""
        if any(step.task == task for step in self.open):
            raise IllegalAnswerError("That is already under way.")
        self.notices = []
        self._open(task, scheduled=task in self.state.agenda, answers=answers)

    def edit(self, task: Task) -> None:
        """Run a step that changes a unit by hand. If the unit is in an open step, it waits for that to commit."""
        for step in self.open:
            if task.unit and (step.task.unit == task.unit or self.attempt(step).involves(task.unit)):
                self._try(OpenStep(serial=0, task=task), self.world)  # a bad edit is refused now
                step.held.append(task)
                return
        self._open(task, scheduled=False)

    def answer(self, ask_id: str, raw: object) -> None:
        """Take a person's answer in its JSON form; None to a roll has the app roll it. Call `run` to play on."""
        step = next((step for step in self.open if ask_id in step.waiting), None)
        if step is None:
            raise StaleAskError("That question is no longer open.")
        ask = next(ask for ask in self.attempt(step).asks if ask.id == ask_id)
        by_app = raw is None and isinstance(ask, Roll)
        value = self.world.roll(self.world.seed, ask) if by_app and isinstance(ask, Roll) else ask.read(raw)
        index = int(ask_id.partition("-")[2])
        earlier = dict(step.answers)
        step.answers[index] = Answer(index, ask.fingerprint(), encode(value), "dice" if by_app else "person", ask.side)
        self.notices = []
        try:
            self._resume(step)
        except IllegalAnswerError:
            step.answers = earlier
            raise

    def revise(self, step: OpenStep, task: Task) -> None:
        """Run an open step again with another task. It keeps those of its answers that still fit."""
        earlier, answers = step.task, dict(step.answers)
        step.task, self.notices = task, []
        try:
            self._resume(step)
        except IllegalAnswerError:
            step.task, step.answers = earlier, answers
            self._resume(step)
            raise
        if all(answer.by != "person" or step.answers.get(index) == answer for index, answer in answers.items()):
            self.notices = [notice for notice in self.notices if notice != _RESTARTED]

    def abandon(self, step: OpenStep) -> None:
        """Drop an open step as if it had never begun."""
        self.open.remove(step)
        self._attempts.pop(step.serial, None)
        for task in step.held:
            self._edit_if_legal(task)

    def rewind(self, entries: int, reopen: OpenStep | None = None) -> None:
        """Go back to when the log had this many entries, dropping the open steps; `reopen` one with its answers."""
        data = self.encoded()
        for entry in reversed(self.log[entries:]):
            data = patched(data, entry.patch, backwards=True)
        del self.log[entries:]
        self.state = decode(data, State)
        self.open, self._attempts = [], {}
        if reopen:
            self._open(reopen.task, scheduled=reopen.scheduled, answers=list(reopen.answers.values()))

    # The driver

    def _runs_itself(self, task: Task) -> bool:
        # At a real table, a step with nothing to do is skipped, and the players begin the others.
        if task.name == "phase":
            return False
        attempt = self.preview(task)
        return not attempt.asks and not any(event.kind == "instruction" for event in attempt.events)

    def _open(self, task: Task, *, scheduled: bool, answers: Sequence[Answer] = ()) -> None:
        self.serial += 1
        if not self.recording:
            if scheduled:
                self.state.agenda.remove(task)
            step = Step(self.rulebook, self.world, self.state, self.serial)
            step.run(task)
            step.close()
            self._record(Entry(serial=self.serial, task=task, events=tuple(step.events), scheduled=scheduled))
            return
        opened = OpenStep(serial=self.serial, task=task, scheduled=scheduled, answers={a.index: a for a in answers})
        self.open.append(opened)
        try:
            self._resume(opened)
        except IllegalAnswerError:
            if opened in self.open:
                self.open.remove(opened)
            raise

    def _try(self, opened: OpenStep, world: World) -> Attempt:
        state = self.state.clone()
        if opened.scheduled and opened.task in state.agenda:
            state.agenda.remove(opened.task)
        step = Step(self.rulebook, world, state, opened.serial, opened.answers)
        try:
            step.run(opened.task)
        except Pending as pending:
            return Attempt(state, step.events, pending.asks)
        return Attempt(state, step.events, ())

    def _renumber(self, step: OpenStep) -> None:
        self._attempts.pop(step.serial, None)
        self.serial += 1
        step.serial, step.waiting = self.serial, {}

    def _resume(self, step: OpenStep) -> None:
        while True:
            try:
                attempt = self._try(step, self.world)
            except MisfitError as misfit:
                step.answers = {index: each for index, each in step.answers.items() if index < misfit.index}
                self.notices.append(_RESTARTED)
            else:
                if all(ask.fits(step.waiting[ask.id]) for ask in attempt.asks if ask.id in step.waiting):
                    break
            self._renumber(step)  # an ask has changed, so answers meant for the old one must be stale
        if attempt.asks:
            self._attempts[step.serial] = attempt
            step.waiting = {ask.id: ask.fingerprint() for ask in attempt.asks}
        else:
            self._commit(step, attempt)

    def _commit(self, step: OpenStep, attempt: Attempt) -> None:
        before = self.encoded()
        self.state = attempt.state
        self.open.remove(step)
        self._attempts.clear()
        self._record(
            Entry(
                serial=step.serial,
                task=step.task,
                events=tuple(attempt.events),
                answers=tuple(step.answers[index] for index in sorted(step.answers)),
                patch=difference(before, self.encoded()),
                scheduled=step.scheduled,
            )
        )
        self._refresh()
        for task in step.held:
            self._edit_if_legal(task)

    def _refresh(self) -> None:
        """Run the other open steps again, from the state as it now is."""
        for other in list(self.open):
            if other not in self.open or other.serial in self._attempts:
                continue
            try:
                if self.over or (other.scheduled and other.task not in self.state.agenda):
                    raise IllegalAnswerError("The battle has moved on.")
                self._resume(other)
            except IllegalAnswerError as error:
                self.notices.append(f"{other.task.label or 'An open step'} was dropped. {error}")
                self.abandon(other)

    def _edit_if_legal(self, task: Task) -> None:
        try:
            self._open(task, scheduled=False)
        except IllegalAnswerError as error:
            self.notices.append(f"An edit that was waiting no longer fits. {error}")

    def _record(self, entry: Entry) -> None:
        self.log.append(entry)
        if self.after_step:
            self.after_step(self)
