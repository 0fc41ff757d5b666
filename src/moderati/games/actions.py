"""The actions that every game has. A mode adds its own."""

import json
from collections.abc import Mapping
from typing import Any

from moderati.engine.log import OpenStep
from moderati.engine.state import Task
from moderati.errors import IllegalAnswerError, StaleAskError, UnknownIdError
from moderati.games import joining, undo
from moderati.games.arguments import argument
from moderati.games.errors import NotYoursError
from moderati.games.game import Game
from moderati.games.mode import Action
from moderati.games.seats import Viewer

MOST_SETTINGS = 4096  # letters of JSON, for one seat
MOST_ANSWERS = 40  # in one batch


def answer(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`ask` and `answer`. No answer to a roll has the app roll it."""
    ask_id = argument(args, "ask", str)
    ask = next((ask for ask in game.battle.asks if ask.id == ask_id), None)
    if ask is None:
        raise StaleAskError("That question is no longer open.")
    if not game.may_answer(viewer, ask):
        raise NotYoursError(f"That is for {game.seats[ask.seat].name} to answer.")
    game.mark(viewer, "a secret choice" if ask.secret else f"the answer to “{ask.prompt}”", sealed=ask.secret)
    game.battle.answer(ask_id, args.get("answer"))
    if ask.secret and game.is_shared(viewer):
        game.play_on()
        if not any(other.secret for other in game.asks(viewer)):
            game.record.keys[viewer.key].shown = ""  # the phone may now be passed back


def answers(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`answers` to `ask` and to the asks that follow it in its step, whose `topics` are given. All or none is taken."""
    ask_id, given = argument(args, "ask", str), argument(args, "answers", list[Any])
    topics = argument(args, "topics", list[str])
    if not 0 < len(given) == len(topics) <= MOST_ANSWERS:
        raise IllegalAnswerError(f"Give from 1 to {MOST_ANSWERS} answers, and a topic for each.")
    step = open_step(game, ask_id)
    answer(game, viewer, {"ask": ask_id, "answer": given[0]})
    for topic, each in zip(topics[1:], given[1:], strict=True):
        following = game.battle.attempt(step).asks if step in game.battle.open else ()
        ask = next((ask for ask in following if ask.topic == topic and game.may_answer(viewer, ask)), None)
        if ask is None or ask.secret:
            raise StaleAskError("That question has changed.")
        game.battle.answer(ask.id, each)


def task_id(task: Task) -> str:
    """Names a step of the agenda, whatever its place there."""
    return ":".join((task.name, task.effect, task.detail, task.side or "", task.unit)).rstrip(":")


def begin(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`due`: the id of a step on the agenda, in a game that keeps no turn order."""
    state, wanted = game.battle.state, argument(args, "due", str)
    if not state.free_play:
        raise IllegalAnswerError("In this game the steps come in turn by themselves.")
    task = next((task for task in state.agenda if task_id(task) == wanted), None)
    if task is None:
        raise StaleAskError("That step is no longer due.")
    game.mark(viewer, f"“{task.label}”")
    game.battle.begin(task)


def open_step(game: Game, ask_id: str) -> OpenStep:
    """The step that waits on this ask."""
    for step in game.battle.open:
        if ask_id in step.waiting:
            return step
    raise StaleAskError("That step is no longer open.")


def abandon(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`ask`: any open ask of the step to drop."""
    if not game.battle.state.free_play:
        raise IllegalAnswerError("In this game a step cannot be dropped. Undo it instead.")
    step = open_step(game, argument(args, "ask", str))
    label = f"“{step.task.label}”" if step.task.label else "a step"
    game.mark(viewer, f"dropping {label}")
    game.battle.abandon(step)
    if step.answers:
        game.note(f"{game.seats[viewer.seat].name} drops {label}.", "edit")


def settings(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`set`: values to keep for this seat, or for another `seat` of this device. A null removes its key."""
    if (seat_id := argument(args, "seat", str, viewer.seat)) not in viewer.seats:
        raise NotYoursError("Only a seat's own device changes its settings.")
    seat = game.seats[seat_id]
    before, merged = seat.settings, seat.settings | argument(args, "set", dict[str, Any])
    seat.settings = after = {name: value for name, value in merged.items() if value is not None}
    if len(json.dumps(after)) > MOST_SETTINGS:
        raise IllegalAnswerError(f"A seat's settings are limited to {MOST_SETTINGS:,} letters of JSON.")
    if asks := game.answered_by_standing():
        seat.settings = before  # the mark keeps the settings to go back to
        game.mark(viewer, "leaving answers to the app", sealed=any(ask.secret for ask in asks))
        seat.settings = after


def agree_to_export(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`agree`: whether this seat allows a full save, secrets and all, before the battle is over."""
    agree = argument(args, "agree", bool, True)
    for seat in viewer.seats:
        game.seats[seat].agrees_to_export = agree
    game.note(f"{game.seats[viewer.seat].name} {'allows' if agree else 'no longer allows'} a full save.")


COMMON: Mapping[str, Action] = {
    "answer": answer,
    "answers": answers,
    "begin": begin,
    "abandon": abandon,
    "undo": undo.undo,
    "undo-reply": undo.reply,
    "undo-cancel": undo.cancel,
    "redo": undo.redo,
    "settings": settings,
    "agree-to-export": agree_to_export,
    "hand-over": joining.hand_over,
    "admit": joining.admit,
    "rename": joining.rename,
    "give-up-seat": joining.give_up_seat,
    "share-phone": joining.share_phone,
}


def action_named(game: Game, name: str) -> Action:
    actions = {**COMMON, **game.mode.actions}
    if name not in actions:
        if name == "edit":
            raise IllegalAnswerError("Only a table game can be changed by hand.")
        raise UnknownIdError("action", name, actions)
    return actions[name]
