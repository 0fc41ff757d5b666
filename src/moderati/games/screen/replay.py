"""A battle step by step, from its log's patches. No rule is run."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from moderati.engine.battle import Battle
from moderati.engine.codec import decode
from moderati.engine.events import Event
from moderati.engine.patches import patched
from moderati.engine.proposals import Move
from moderati.engine.questions import Route
from moderati.engine.saves import check_state
from moderati.engine.state import State
from moderati.engine.step import Answer
from moderati.engine.table import Point, Pose, Side
from moderati.errors import SaveError
from moderati.games.game import NOTE, Game
from moderati.games.seats import Viewer


class Landing(NamedTuple):
    """Where a blast marker came down, after any scatter."""

    spot: Point
    diameter: float


class Moment(NamedTuple):
    """A step in which something was told, and the JSON form of the state that it left."""

    events: Sequence[Event]
    data: dict[str, Any]
    answers: Sequence[Answer] = ()

    def state(self, side: Side | None) -> State:
        """An imported save's earlier states have not been read before, so they are checked here."""
        try:
            state: State = decode(self.data, State)
            check_state(state)
        except (ValueError, LookupError) as error:
            raise SaveError(f"This step of the battle is damaged: {error}.") from error
        return state.seen_by(side)


def moments(battle: Battle, side: Side | None) -> list[Moment]:
    """What a side may know of each step, oldest first. There is always at least one."""
    found = [
        Moment(told, data, entry.answers)
        for entry, data in battle.history()
        if (told := [event for event in entry.events if battle.over or event.shown_to(side)])
    ]
    return found[::-1] or [Moment((), battle.encoded())]


class Stretch(NamedTuple):
    """A step, or as much of an open one as has been run."""

    before: State
    after: State
    events: Sequence[Event]  # those that everyone is told
    answers: Sequence[Answer]
    seen: int  # how many of them the viewer has seen already


def _public(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.audience is None]


def public_events(battle: Battle) -> list[Event]:
    """A list that only grows as the battle is played, so its length marks a moment. Notes on the players would not."""
    steps = [entry.events for entry in battle.log if entry.task != NOTE]
    return _public(chain(*steps, *(battle.attempt(step).events for step in battle.open)))


def stretches_since(battle: Battle, seen: int, most: int) -> list[Stretch]:
    """The last steps, oldest first, that told anything after the first `seen` of `public_events`."""
    unseen, found = len(public_events(battle)) - seen, []
    for step in battle.open[:1]:
        attempt = battle.attempt(step)
        if unseen > 0 and (told := _public(attempt.events)):
            answers = [step.answers[index] for index in sorted(step.answers)]
            found.append(Stretch(battle.state, attempt.state, told, answers, max(0, len(told) - unseen)))
            unseen -= len(told)
    after = battle.state
    for entry, data in battle.history():
        if unseen <= 0 or len(found) >= most:
            break
        if entry.task != NOTE and (told := _public(entry.events)):
            before = Moment((), patched(data, entry.patch, backwards=True)).state(None)
            found.append(Stretch(before, after, told, entry.answers, max(0, len(told) - unseen)))
            unseen, after = unseen - len(told), before
    return found[::-1]


def routes_walked(answers: Iterable[Answer]) -> list[tuple[str, tuple[Route, ...]]]:
    """Each chosen move among a step's answers: the unit's id, and a route for each of its models."""
    found = []
    for answer in answers:
        if answer.fingerprint.startswith(f"{Move.kind}|"):
            with suppress(ValueError, IndexError):  # an imported save's answers are not checked
                found.append((answer.fingerprint.split("|")[3], decode(answer.value, Move.answer_type)))
    return found


def landings(answers: Iterable[Answer]) -> list[Landing]:
    """The blasts among a step's answers."""
    found = []
    for answer in answers:
        if isinstance(answer.value, dict) and answer.value.get("diameter"):
            with suppress(ValueError):  # a real table gives no spot
                found.append(Landing(decode(answer.value.get("spot"), Point), decode(answer.value["diameter"], float)))
    return found


def latest_landings(game: Game, viewer: Viewer) -> list[Landing]:
    """Those of the step in which this viewer last answered, and of all the steps since."""
    log = game.battle.log
    since = next((mark.entries for mark in reversed(game.marks) if mark.seat in viewer.seats), len(log))
    answers = [answer for entry in log[since:] for answer in entry.answers]
    return landings([*answers, *(answer for step in game.battle.open for answer in step.answers.values())])


def poses_as_round_began(battle: Battle) -> dict[str, Pose]:
    """For drawing trails, so a log that cannot say gives none."""
    with suppress(ValueError, LookupError, TypeError):
        for _, data in battle.history():
            if data["round"] < battle.state.round:
                return decode(data["table"]["poses"], dict[str, Pose])
    return {}
