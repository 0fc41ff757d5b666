"""A battle step by step, from its log's patches. No rule is run."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from moderati.engine.battle import Battle
from moderati.engine.codec import decode
from moderati.engine.events import Event
from moderati.engine.saves import check_state
from moderati.engine.state import State
from moderati.engine.step import Answer
from moderati.engine.table import Point, Pose, Side
from moderati.errors import SaveError
from moderati.games.game import Game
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
