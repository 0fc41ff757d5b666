"""Which kind of force a battle is fought with, and the form of a step that each detachment takes."""

from typing import Any

from moderati.engine.state import State, Task
from moderati.engine.table import Side
from moderati.scenarios.clash.armies import Squads
from moderati.scenarios.clash.battlegroups import Battlegroups
from moderati.scenarios.clash.detachments import seat_name
from moderati.scenarios.clash.squads import is_event
from moderati.scenarios.clash.troops import Troops


def troops_of(state: State) -> Troops:
    return Squads() if is_event(state) else Battlegroups()


def seat_task(name: str, label: str, side: Side, seat: str, **args: Any) -> Task:
    """Such steps of one name, side by side on the agenda, touch different units: they may all be open at once."""
    return Task(name, f"{label}: {seat_name(seat)}", side, detail=seat, args={"seat": seat, **args})


def taken_together(agenda: list[Task]) -> list[Task]:
    """The detachments' steps at the head of the agenda."""
    together = []
    for task in agenda:
        if task.name != agenda[0].name or "seat" not in (task.args or {}):
            break
        together.append(task)
    return together
