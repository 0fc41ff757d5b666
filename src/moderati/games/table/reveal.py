"""Scoring shows every secret, and at a table either player can end the battle. So each side is asked first."""

from collections.abc import Mapping

from moderati.engine.asks import Ask, Choose, Option
from moderati.engine.rulebook import StepFunction
from moderati.engine.state import State, Task
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side
from moderati.games.game import Game
from moderati.games.undo_rules import REVEAL
from moderati.rules import sequence
from moderati.rules.log_text import listed

SHOW = Option("show", "Show them, and score")
_NOT_YET = Option("wait", "Not yet")


def phase(step: Step, task: Task) -> None:
    state, before = step.state, step.state.phase
    sequence.phase_step(step, task)
    if state.phase == "scoring" and _with_secrets(state):
        step.then(Task(REVEAL, "Showing the secrets", detail=before))


def reveal(step: Step, task: Task) -> None:
    """The task's detail is the phase to return to if a side is not ready."""
    state, sides = step.state, _with_secrets(step.state)
    prompt = "The battle is to be scored. Show your secret targets and Stratagems?"
    answers = step.ask_together(
        Choose(topic=REVEAL, prompt=prompt, side=side, options=[SHOW, _NOT_YET]) for side in sides
    )
    if unready := [side.title() for side, answer in zip(sides, answers, strict=True) if answer != SHOW.id]:
        state.phase, state.agenda = task.detail, [sequence.SCORING]
        step.tell(f"The scoring waits for {listed(unready)}. To play on, undo, or set the phase under Edit.")
    else:
        step.tell(f"The secrets of {listed(side.title() for side in sides)} are shown.", kind=REVEAL)


def goes_unasked(game: Game, ask: Ask[object]) -> bool:
    """Whether its seat has no device to be asked on, or has just tapped to score the battle."""
    if not game.has_device(ask.seat):
        return True
    tap = game.marks[-1] if game.marks else None
    if tap is None or any(step.task.name == REVEAL for step in tap.open):
        return False
    return any({tap.seat, ask.seat} <= set(key.seats) for key in game.record.keys.values())


def _with_secrets(state: State) -> list[Side]:
    """A side that was offered Stratagems counts even with an empty hand, so that being asked tells nothing."""
    return [side for side in SIDES if state.secrets[side] or state.seen_by(None).armies[side] != state.armies[side]]


STEPS: Mapping[str, StepFunction] = {"phase": phase, REVEAL: reveal}
