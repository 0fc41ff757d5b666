"""Checks on an imported battle, which someone may have edited. A fault found now is not a broken page later."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from moderati.engine.asks import Ask, Decision
from moderati.engine.battle import Battle
from moderati.engine.codec import decode, encode
from moderati.engine.questions import Question
from moderati.engine.saves import check_state
from moderati.engine.state import State, Task
from moderati.engine.step import World
from moderati.errors import IllegalAnswerError, UnknownIdError
from moderati.rules import sequence
from moderati.rules.orders import ORDERS
from moderati.scenarios.clash import event
from moderati.scenarios.clash.squads import is_event
from moderati.scenarios.house_rules.tables import RESULT_TABLES, results_of, rows_of

_PHASES = (*sequence.PHASES, *event.PHASES, event.MUSTER, event.SET_UP, event.RECKONING, sequence.SCORING.detail)
_PHASE_CHANGES = (*sequence.PHASES, sequence.ROUND_OVER.detail, sequence.SCORING.detail)
_MOST_ANSWERS = 300  # in one trial


def check_names(battle: Battle) -> None:
    """Raise ValueError, with the place, for a name that the rules would pass over or trip on."""
    for place, kind, name, known in _names(battle):
        if name not in known:
            raise ValueError(f"{place}: {UnknownIdError(kind, name, known)}")


def _names(battle: Battle) -> Iterator[tuple[str, str, str, Collection[str]]]:
    state = battle.state
    seats = [seat for army in state.armies.values() for seat in army.seats]
    yield "state.phase", "phase", state.phase, _PHASES
    for unit in state.units.values():
        yield f"state.units.{unit.id}.seat", "seat", unit.seat, seats
        for order in filter(None, (unit.order, unit.next_order)):
            yield f"state.units.{unit.id}.order", "order", order, ORDERS
    for table in RESULT_TABLES:
        for number, row in enumerate(rows_of(state.tables, table)):
            yield f"state.tables.{table}[{number}].result", "result", row.result, results_of(table)
    for number, task in enumerate(state.agenda):
        if task.name == "phase":
            yield f"state.agenda[{number}].detail", "phase", task.detail, _PHASE_CHANGES
        if task.effect:
            yield f"state.agenda[{number}].effect", "card or rule", task.effect, battle.rulebook.effects


def check_history(battle: Battle) -> None:
    """Undo and the replay go back to the earlier states, so each must be one that can be read."""
    for entry, data in battle.history():
        if entry.patch:
            check_state(decode(data, State))


def try_playing(battle: Battle) -> None:
    """Play a copy through the steps that are due, and then score it. Raise ValueError for a step that breaks."""
    trial = Battle(battle.rulebook, battle.state.clone(), World(seed=0, real_dice=battle.world.real_dice))
    _play(trial, battle.state.agenda)
    if battle.state.round and not (trial.over or is_event(trial.state)):
        state = trial.state.clone()
        state.agenda = [sequence.SCORING]
        _play(Battle(battle.rulebook, state, trial.world), None)


def _play(trial: Battle, due: list[Task] | None) -> None:
    """Until the steps of `due` have all begun and ended; with None, until the battle is over."""
    left = None if due is None else list(due)
    with suppress(IllegalAnswerError):  # only the trial's own answers are at fault
        for _ in range(_MOST_ANSWERS):
            if not trial.open and (not trial.state.agenda or left == []):
                return
            task = trial.open[0].task if trial.open else trial.state.agenda[0]
            try:
                if trial.open:
                    trial.answer(trial.asks[0].id, _any_answer(trial.asks[0]))
                else:
                    trial.begin(task)
            except (LookupError, ValueError, TypeError, AttributeError, AssertionError, ArithmeticError) as error:
                raise ValueError(f"the step {task.label or task.name!r} fails at {error}") from error
            if left and task in left:
                left.remove(task)


def _any_answer(ask: Ask[Any]) -> Any:
    if isinstance(ask, Decision):
        return encode(ask.candidates()[0])
    return encode(ask.usual()) if isinstance(ask, Question) else None  # None has the app roll
