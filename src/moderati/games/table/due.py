"""What is due in the phase, and a look at what an answer would lead to. Both are worked out once for each version."""

from dataclasses import dataclass
from typing import Any

from moderati.engine.asks import Ask
from moderati.engine.battle import Attempt, Battle
from moderati.engine.state import Task
from moderati.engine.step import World
from moderati.games.actions import open_step, task_id
from moderati.games.game import Game

IN_ORDER = ("set-up", "scoring")
"""In these the steps come one after another. In a round, players take them as they please."""

_FOLLOWS = "It follows by itself, once what is above is done."
_WHEN = {"movement_ends": "as the phase ends", "rally": "after orders", "restarts": "after orders"}


@dataclass(frozen=True, slots=True)
class Due:
    id: str
    label: str
    when: str
    asks: bool
    lines: tuple[str, ...]  # what it will ask first, or else what it will tell the players to do
    under_way: bool


def preview(game: Game, task: Task) -> Attempt:
    key = "preview", task_id(task)
    if key not in game.memo:
        game.memo[key] = game.battle.preview(task)
    attempt: Attempt = game.memo[key]
    return attempt


def next_phase(game: Game) -> Task | None:
    return next((task for task in game.battle.state.agenda if task.name == "phase"), None)


def due_now(game: Game) -> list[Due]:
    """The steps of the agenda that would do something. Nothing in them is secret."""
    battle = game.battle
    tasks = battle.state.agenda[:1] if battle.state.phase in IN_ORDER else battle.state.agenda
    found = []
    for task in [task for task in tasks if task.name != "phase"]:
        attempt = preview(game, task)
        if attempt.asks:
            first = attempt.asks[0]
            lines: tuple[str, ...] = ("Each side chooses in secret." if first.secret else first.prompt,)
        elif told := [event for event in attempt.events if event.audience is None]:
            # What else it would tell is not yet so, and may still be a secret.
            lines = tuple(event.text for event in told if event.kind == "instruction") or (_FOLLOWS,)
        else:
            lines = ()
        if lines:
            under_way = any(step.task == task for step in battle.open)
            when = _WHEN.get(task.detail or task.name, "")
            found.append(Due(task_id(task), task.label, when, bool(attempt.asks), lines, under_way))
    return found


def ask_after(game: Game, ask: Ask[Any], answer: object) -> Ask[Any] | None:
    """The ask that this answer would bring next in its step, unless that is secret. The game's dice are not used."""
    step = open_step(game, ask.id)
    trial = Battle(game.battle.rulebook, game.battle.state, World(seed=0, real_dice=True))
    trial.begin(step.task, list(step.answers.values()))
    place = ask.id.partition("-")[2]
    trial.answer(next(each.id for each in trial.asks if each.id.partition("-")[2] == place), answer)
    return next((each for each in trial.asks if not each.secret), None)
