"""The roll for each Reserve, from the second turn on."""

from collections.abc import Iterable

from moderati.engine.rolls import Band
from moderati.engine.rule_tables import RuleTables
from moderati.engine.state import State, Task
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.scenarios.clash.detachments import seats_of
from moderati.scenarios.clash.forces import seat_task, troops_of
from moderati.scenarios.clash.troops import roll_for

FIRST_ROLL = 2  # the turn


def need_to_arrive(tables: RuleTables, turn: int) -> int:
    return tables.figures[f"clash-reserves-turn-{turn}" if turn in (2, 3) else "clash-reserves-later"]


def reserve_rolls(state: State, sides: Iterable[Side]) -> list[Task]:
    held = troops_of(state).reserves(state) if state.round >= FIRST_ROLL else []
    return [
        _rolls(side, seat, owed)
        for side in sides
        for seat in seats_of(state, side)
        if (owed := [each.id for each in held if each.seat == seat])
    ]


def _rolls(side: Side, seat: str, owed: list[str]) -> Task:
    return seat_task("clash-reserves", "Reserves", side, seat, owed=owed)


def reserve_step(step: Step, task: Task) -> None:
    """The first of a detachment's Reserves that is still owed a roll."""
    assert task.side
    state, troops = step.state, troops_of(step.state)
    first, *rest = (task.args or {})["owed"]
    if rest:
        step.then(_rolls(task.side, task.detail, rest))
    if (choice := next((each for each in troops.reserves(state) if each.id == first), None)) is None:
        return
    need = need_to_arrive(state.tables, state.round)
    bands, prompt = (Band(1, "Not yet"), Band(need, "It arrives")), f"Reserve roll for {choice.name}, needing {need}+"
    if need <= 1 or (need <= 6 and roll_for(step, choice, "clash-reserve", prompt, bands=bands) >= need):
        troops.arrive(step, choice)
    else:
        step.tell(f"{choice.name}: still in Reserve, needing {need}+.", choice.id, kind="deploy")
