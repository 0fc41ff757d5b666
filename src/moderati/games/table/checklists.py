"""All that is due as a phase opens, or before it ends, as one list and one step."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from moderati.engine.asks import Ask, Choose, Option
from moderati.engine.events import Event
from moderati.engine.proposals import Place
from moderati.engine.questions import Nearest, Within
from moderati.engine.rolls import Roll
from moderati.engine.state import State, Task
from moderati.engine.step import Pending, Step, World
from moderati.engine.table import SIDES
from moderati.engine.units import Unit, unit_of
from moderati.games.game import Game
from moderati.games.table.manual_activations import ACTIVE_PHASES
from moderati.games.table.sheets.answerer import any_knight, only_answer
from moderati.games.table.sheets.step import idle
from moderati.games.table.sheets.ticks import Assumptions, Tick, is_offer
from moderati.rules import activation

CHECKLIST = "checklist"
OPENING, CLOSING = "opening", "closing"
INITIATIVE = "initiative"

_AFTER_THE_UNITS = ("movement_ends", "rally", "restarts")
_RECOVERIES = ("rally", "restarts")  # nothing changes unless their roll is passed
_ONLY_TOLD = ("stabilisers", "rad-marker")  # these asks move models and markers, and change nothing that we keep


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """A step of the agenda, or the activation of a unit that nobody has entered, as a trial run finds it."""

    task: Task | None = None
    unit: str = ""
    ticks: list[Tick]
    to_do: list[str]  # what the players must do at the table
    events: list[Event]  # what it will do unless a box is ticked
    question: Ask[Any] | None  # the first that no box can stand for


class _Answerer:
    """Answers one step of the agenda."""

    def __init__(self, step: Step, task: Task, assumptions: Assumptions, first: str = "") -> None:
        self._step, self._task, self._assumptions, self._first = step, task, assumptions, first
        self.to_do: list[str] = []

    def __call__(self, ask: Ask[Any]) -> Any:
        step, assumptions, units = self._step, self._assumptions, self._step.state.units
        if ask.topic in _ONLY_TOLD:
            self.to_do.append(ask.prompt)
            return ask.candidates()[0] if isinstance(ask, Choose) else (1,)
        if self._task.name == INITIATIVE and ask.topic in (INITIATIVE, "first-player"):
            return self._initiative(ask)
        for answer in (only_answer(ask), any_knight(step, ask)):
            if answer is not NotImplemented:
                return answer
        if isinstance(ask, Choose):
            if ask.topic in ("stratagem", "restart"):  # a Stratagem is played from the hand, at any time
                return ask.decline if ask.secret else ask.options[0].id
            # Such as whether a side's battery fires, which in most rounds has nothing in range.
            may_pass = self._task.effect and ask.decline and not (ask.secret or ask.unit)
            return assumptions.offer(ask) if may_pass or is_offer(step, ask) else NotImplemented
        if isinstance(ask, Within | Nearest) and ask.aura:
            return assumptions.aura(ask)
        if isinstance(ask, Within):
            unit = units.get(unit_of(ask.of)) if isinstance(ask.of, str) else None
            return assumptions.near_unit(ask, unit) if unit and unit.fielded else assumptions.each_near(ask)
        if isinstance(ask, Roll) and (ask.topic in (*step.causes, self._task.name) or self._task.name in _RECOVERIES):
            return assumptions.roll(ask, usually_fails=self._task.name in _RECOVERIES)
        return assumptions.placing(ask) if isinstance(ask, Place) and ask.optional else NotImplemented

    def _initiative(self, ask: Ask[Any]) -> Any:
        """The players roll off and choose by themselves, and say who goes first."""
        if not self._first:
            options = [Option(side, f"{side.title()} goes first") for side in SIDES]
            self._first = self._step.ask(Choose(topic="goes-first", prompt="Who is First Player?", options=options))
        return (ask.sides if ask.side == self._first else 1,) if isinstance(ask, Roll) else self._first


def _run(step: Step, task: Task, answerer: _Answerer) -> None:
    told = len(step.events)
    step.answerer, step.scratch = answerer, {}
    step.state.agenda.remove(task)
    step.run(task)
    if answerer.to_do:  # the answers were made up, so the log must not repeat them
        step.events[told:] = [
            each for each in step.events[told:] if each.kind not in ("move", "terrain", "instruction")
        ]
        step.tell(f"{task.label}: done at the table.")


def _opens_the_phase(state: State, task: Task) -> bool:
    return state.phase != "end" and task.name != "phase" and (task.detail or task.name) not in _AFTER_THE_UNITS


def _unentered(state: State) -> list[Unit]:
    return [unit for side in state.turn_order if state.phase in ACTIVE_PHASES for unit in activation.ready(state, side)]


def checklist(step: Step, task: Task) -> None:
    """The detail is OPENING or CLOSING. Closing does whatever is left of the phase, and goes on to the next."""
    state, args = step.state, task.args or {}
    assumptions = Assumptions(step, args.get("ticks", ()), args.get("shown", ()))
    onward = next((each for each in state.agenda if each.name == "phase"), None)

    def run_next() -> None:
        _run(step, state.agenda[0], _Answerer(step, state.agenda[0], assumptions, args.get("first", "")))

    while state.agenda and _opens_the_phase(state, state.agenda[0]):
        run_next()
    if task.detail == OPENING:
        return
    for unit in _unentered(state):
        if activation.may_activate(state, unit) and not activation.is_ending(state):
            idle(step, unit, assumptions)
    while state.agenda and state.agenda[0].name != "phase":
        run_next()
    step.answerer = None
    if onward and state.agenda == [onward]:  # or else something has ended the battle
        step.run(state.agenda.pop())


def items(game: Game, part: str) -> list[Item]:
    """What a checklist would do, each item tried alone. Nothing in them depends on a secret."""
    key = CHECKLIST, part
    if key not in game.memo:
        game.memo[key] = [
            item for item in _items(game, part) if item.ticks or item.to_do or item.events or item.question
        ]
    found: list[Item] = game.memo[key]
    return found


def shown(listed: Collection[Item], kinds: Collection[str] = ()) -> list[str]:
    return [tick.key for item in listed for tick in item.ticks if not kinds or tick.kind in kinds]


def _items(game: Game, part: str) -> Iterator[Item]:
    state = game.battle.current
    if part == CLOSING:
        yield from (_try(game, state, unit=unit.id) for unit in _unentered(state))
    for task in state.agenda:
        if task.name != "phase" and _opens_the_phase(state, task) == (part == OPENING):
            yield _try(game, state, task)


def _try(game: Game, state: State, task: Task | None = None, unit: str = "") -> Item:
    step = Step(game.battle.rulebook, World(seed=0, real_dice=True), state.clone(), 0, {})
    assumptions, question, to_do = Assumptions(step, ()), None, list[str]()
    try:
        if task:
            to_do = (answerer := _Answerer(step, task, assumptions, SIDES[0])).to_do
            _run(step, task, answerer)
        else:
            idle(step, step.state.units[unit], assumptions)
    except Pending as pending:
        question = pending.asks[0]
    events = [event for event in step.events if event.audience is None]
    to_do = [*to_do, *(event.text for event in events if event.kind == "instruction")]
    ticks = list(assumptions.met.values())
    return Item(task=task, unit=unit, ticks=ticks, to_do=to_do, events=events, question=question)
