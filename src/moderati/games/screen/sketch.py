"""An answer while a player shapes it on the map. The page sends a draft and a gesture, and gets the next sketch.

Nothing here changes a game. A sketch ends in an ordinary answer, which is judged like any other.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from moderati.engine.asks import Ask
from moderati.engine.codec import decode
from moderati.engine.table import Point, Pose
from moderati.errors import IllegalAnswerError
from moderati.geometry.plane import heading

T = TypeVar("T")

KNOB = "knob"  # the grip that turns a model
_KNOB_GAP = 2.2
_MOST_VALUES = 10_000
_LARGEST_NUMBER = 10_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Gesture:
    kind: str = "look"  # drag, turn, hint, or one of a tool's own
    grip: str = ""
    to: Point = (0, 0)
    by: float = 0  # degrees, anticlockwise
    value: str = ""


class Grip(NamedTuple):
    """Something that can be dragged."""

    id: str
    x: float
    y: float
    radius: float


@dataclass(slots=True, kw_only=True)
class Sketch:
    draft: Any  # to be sent back with the next gesture
    args: dict[str, Any]  # of the action that confirms it
    label: str  # of the button that does so
    action: str = "answer"
    grips: list[Grip] = field(default_factory=list)  # the first is moved by a tap on open ground, and by the keys
    fault: str = ""  # why it cannot be confirmed
    held_by: str = ""  # why it does not follow the pointer


def read(raw: object, shape: type[T], what: str) -> T:
    """A draft or a gesture from its JSON form."""
    values = [raw]
    for value in values:
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
        if len(values) > _MOST_VALUES or (isinstance(value, int | float) and not abs(value) <= _LARGEST_NUMBER):
            raise IllegalAnswerError(f"That {what} is too large for any table.")
    try:
        found: T = decode(raw, shape)
    except ValueError as error:
        raise IllegalAnswerError(f"That is not a {what}: {error}.") from error
    return found


def fault_of(ask: Ask[T], answer: T) -> str:
    try:
        ask.check(answer)
    except IllegalAnswerError as error:
        return str(error)
    return ""


def model_grips(poses: list[Pose], radius: float, *, turns: bool) -> list[Grip]:
    """A grip for each model, named by its place in the unit, and a knob ahead of the first if it may turn."""
    grips = [Grip(str(index), x, y, radius) for index, (x, y, _) in enumerate(poses)]
    if turns:
        (x, y, facing), out = poses[0], radius + _KNOB_GAP
        dx, dy = heading(facing)
        grips.append(Grip(KNOB, x + dx * out, y + dy * out, 0.8))
    return grips


def gripped(gesture: Gesture, count: int) -> int:
    """Which of a unit's models a drag holds."""
    return next((index for index in range(count) if gesture.grip == str(index)), 0)
