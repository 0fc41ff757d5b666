"""The egg timer. The server keeps the moment at which each side's talk ends, so a restart changes nothing."""

from dataclasses import dataclass, field, replace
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
    undone: dict[int, float] = field(default_factory=dict)  # the seconds that were left in turns taken back


@dataclass(frozen=True, slots=True)
class Talk:
    turn: int  # in which it last opened; 0 before the first
    left: float  # seconds
    now: float  # by the server's clock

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


def _moved_to(turn: int, window: _Window, now: float) -> _Window:
    if turn > window.turn:
        return _Window(turn, now + window.undone.get(turn, SECONDS), window.undone)
    if turn < window.turn:
        spent = dict.fromkeys(range(turn + 1, window.turn), 0.0)
        return _Window(turn, 0, window.undone | spent | {window.turn: max(window.ends - now, 0)})
    return window


def wind(game: "Game") -> None:
    """Call after every change. A Movement phase starts the timer. Undoing the phase pauses it until it begins again."""
    state = game.battle.state
    if not is_clash(state):
        return
    windows, now = _windows(game), time()
    for side in SIDES:
        windows[side] = _moved_to(_movement_phases(state, side), windows[side], now)
        if playing(state) == opponent(side):  # there is one egg timer, and the other side has it
            windows[side] = replace(windows[side], ends=0)
    game.record.extras["talk"] = {side: encode(window) for side, window in windows.items()}


def clock() -> int:
    """The server's time in milliseconds, for pages to count down by."""
    return round(time() * 1000)


def talk_of(game: "Game") -> dict[Side, Talk]:
    """Each side's timer; none in a game that has no such limit, nor while lists are checked or the score is agreed."""
    state = game.battle.state
    if not is_clash(state) or state.phase in (MUSTER, RECKONING, "scoring"):
        return {}
    now = time()
    return {side: Talk(each.turn, min(max(each.ends - now, 0), SECONDS), now) for side, each in _windows(game).items()}


def describe_talk(game: "Game") -> dict[str, object]:
    """For a seat's JSON view: the seconds that each side has left."""
    timers = talk_of(game)
    return {"talk": {side: round(talk.left, 1) for side, talk in timers.items()}} if timers else {}
