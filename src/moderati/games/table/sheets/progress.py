"""How far an open sheet has got, found by running its step again if need be. It changes nothing."""

from contextlib import suppress
from dataclasses import replace

from moderati.engine.log import OpenStep
from moderati.engine.step import MisfitError, Pending, Step, World
from moderati.games.game import Game
from moderati.games.table.sheets.answerer import Answerer, Waiting
from moderati.games.table.sheets.draft import SHEET, Draft, draft_of, pair
from moderati.games.table.sheets.step import run
from moderati.games.table.sheets.ticks import Tick


def open_sheets(game: Game) -> list[OpenStep]:
    return [step for step in game.battle.open if step.task.name == SHEET]


def waiting_ask(game: Game, step: OpenStep) -> Waiting | None:
    """None if the step has a question for the players, or is no sheet."""
    return next((ask for ask in game.battle.attempt(step).asks if isinstance(ask, Waiting)), None)


def progress(game: Game, step: OpenStep, draft: Draft | None = None, *, finishing: bool = False) -> Answerer:
    """The sheet's answerer, stopped where the step stops. With `finishing`, as if the players had tapped Done."""
    battle, waiting = game.battle, waiting_ask(game, step)
    latest: Answerer | None = waiting.about if waiting else None
    if latest and not finishing and draft in (None, latest.draft):
        return latest
    trial = Step(battle.rulebook, World(seed=0, real_dice=True), battle.state.clone(), step.serial, dict(step.answers))
    answerer = Answerer(trial, trial.state.units[step.task.unit], draft or draft_of(step.task))
    answerer.done = finishing
    with suppress(Pending, MisfitError):
        run(answerer)
    return answerer


def before_last_shot(game: Game, step: OpenStep, draft: Draft) -> Answerer | None:
    """The sheet as it stood when the attack that can still be added to was rolled."""
    if not ((last := draft.last_shot) and last.shot):
        return None
    earlier = replace(
        draft,
        entries=draft.entries[:-1],
        targets=draft.targets | {last.unit: last.target},
        shots=draft.shots | {pair(last.unit, last.target): last.shot},
    )
    return progress(game, step, earlier)


def ticks_of(game: Game, step: OpenStep) -> list[Tick]:
    """All that the sheet has assumed, and that finishing it would."""
    return list(progress(game, step, finishing=True).assumptions.met.values())
