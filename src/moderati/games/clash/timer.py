"""The egg timer. The server keeps the moment at which each side's talk ends, so a restart changes nothing."""

from dataclasses import dataclass
from math import ceil
from time import time
from typing import TYPE_CHECKING

from moderati.engine.codec import decode, encode
from moderati.engine.state import State
from moderati.engine.table import SIDES, Side, opponent
from moderati.scenarios.clash.detachments import is_clash
from moderati.scenarios.clash.event import MUSTER, RECKONING, playing
from moderati.scenarios.clash.squads import is_event

if TYPE_CHECKING:
    from moderati.games.game import Game

SECONDS = 120


@dataclass(frozen=True, slots=True)
class _Window:
    turn: int = 0
    ends: float = 0  # by the server's clock


@dataclass(frozen=True, slots=True)
class Talk:
    turn: int  # in which it last opened; 0 before the first
    left: float  # seconds

    @property
    def clock(self) -> str:
        whole = ceil(self.left)
        return f"{whole // 60}:{whole % 60:02}"


def _movement_phases(state: State, side: Side) -> int:
    """How many of a side's Movement phases have begun."""
    if is_event(state):
        to_come = side == state.turn_order[1] and playing(state) == state.turn_order[0]
    else:
        to_come = state.phase == "strategy"
    return state.round - to_come


def _windows(game: "Game") -> dict[Side, _Window]:
    kept: dict[Side, _Window] = decode(game.record.extras.get("talk", {}), dict[Side, _Window])
    return {side: kept.get(side, _Window()) for side in SIDES}


def wind(game: "Game") -> None:
    """Call after every change. A Movement phase starts the timer once, and undoing the phase stops it."""
    state = game.battle.state
    if not is_clash(state):
        return
    windows, now = _windows(game), time()
    for side in SIDES:
        begun, timed = _movement_phases(state, side), windows[side].turn
        if begun != timed:
            windows[side] = _Window(begun, now + SECONDS if begun > timed else 0)
        if playing(state) == opponent(side):  # there is one egg timer, and the other side has it
            windows[side] = _Window(begun)
    game.record.extras["talk"] = {side: encode(window) for side, window in windows.items()}


def talk_of(game: "Game") -> dict[Side, Talk]:
    """Each side's timer; none in a game that has no such limit, nor while lists are checked or the score is agreed."""
    state = game.battle.state
    if not is_clash(state) or state.phase in (MUSTER, RECKONING, "scoring"):
        return {}
    return {side: Talk(each.turn, min(max(each.ends - time(), 0), SECONDS)) for side, each in _windows(game).items()}


def describe_talk(game: "Game") -> dict[str, object]:
    """For a seat's JSON view: the seconds that each side has left."""
    timers = talk_of(game)
    return {"talk": {side: round(talk.left, 1) for side, talk in timers.items()}} if timers else {}
