"""A battle step by step, from its log's patches. No rule is run."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from moderati.engine.battle import Battle
from moderati.engine.codec import decode
from moderati.engine.events import Event
from moderati.engine.state import State
from moderati.engine.table import Pose, Side
from moderati.errors import SaveError


class Moment(NamedTuple):
    """A step in which something was told, and the JSON form of the state that it left."""

    events: Sequence[Event]
    data: dict[str, Any]

    @property
    def poses(self) -> dict[str, Pose]:
        return {thing: tuple(pose) for thing, pose in self.data["table"].get("poses", {}).items()}

    def state(self, side: Side | None) -> State:
        try:
            state: State = decode(self.data, State)
        except ValueError as error:
            raise SaveError(f"This step of the battle is damaged: {error}.") from error
        return state.seen_by(side)


def moments(battle: Battle, side: Side | None) -> list[Moment]:
    """What a side may know of each step, oldest first. There is always at least one."""
    found = [
        Moment(told, data)
        for entry, data in battle.history()
        if (told := [event for event in entry.events if battle.over or event.shown_to(side)])
    ]
    return found[::-1] or [Moment((), battle.encoded())]


def poses_as_round_began(battle: Battle) -> dict[str, Pose]:
    now = battle.state.round
    for _, data in battle.history():
        if data.get("round", 0) < now or not now:
            return Moment((), data).poses if now else {}
    return {}
