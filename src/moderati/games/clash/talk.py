"""The egg timer. The server keeps the moment at which each side's talk ends, so a restart changes nothing."""

from dataclasses import dataclass
from time import time
from typing import TYPE_CHECKING

from moderati.engine.state import State
from moderati.engine.table import SIDES, Side
from moderati.scenarios.clash.detachments import is_clash
from moderati.scenarios.clash.event import MUSTER, playing
from moderati.scenarios.clash.squads import is_event

if TYPE_CHECKING:
    from moderati.games.game import Game

SECONDS = 120


@dataclass(frozen=True, slots=True)
class Talk:
    turn: int  # in which it last opened; 0 before the first
    left: float  # seconds

    @property
    def clock(self) -> str:
        whole = -int(-self.left // 1)
        return f"{whole // 60}:{whole % 60:02}"


def _movement_phases(state: State, side: Side) -> int:
    """How many of a side's Movement phases have begun."""
    if is_event(state):
        to_come = side == state.turn_order[1] and playing(state) == state.turn_order[0]
    else:
        to_come = state.phase == "strategy"
    return state.round - to_come


def wind(game: "Game") -> None:
    """Call after every change. A Movement phase starts the timer once, and undoing the phase stops it."""
    state = game.battle.state
    if not is_clash(state):
        return
    timers = game.record.extras.setdefault("talk", {})
    for side in SIDES:
        begun, timed = _movement_phases(state, side), timers.get(side, {}).get("turn", 0)
        if begun != timed:
            timers[side] = {"turn": begun, "ends": time() + SECONDS if begun > timed else 0}


def talk_of(game: "Game") -> dict[Side, Talk]:
    """Each side's timer; none in a game that has no such limit, or not yet, or no longer."""
    state = game.battle.state
    if not is_clash(state) or game.over or state.phase == MUSTER:
        return {}
    timers = game.record.extras.get("talk", {})
    kept = {side: timers.get(side, {"turn": 0, "ends": 0}) for side in SIDES}
    return {side: Talk(each["turn"], min(max(each["ends"] - time(), 0), SECONDS)) for side, each in kept.items()}


def describe_talk(game: "Game") -> dict[str, object]:
    """For a seat's JSON view: the seconds that each side has left."""
    timers = talk_of(game)
    return {"talk": {side: round(talk.left, 1) for side, talk in timers.items()}} if timers else {}
