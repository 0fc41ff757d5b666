"""A detachment's list: brought as a file or as text, then put right by its player until everyone is ready."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from moderati.armoury.labels import with_points
from moderati.engine.state import State, Task
from moderati.engine.step import Step
from moderati.errors import IllegalAnswerError
from moderati.games.seats import tidy_name
from moderati.rosters import Roster, RosterError
from moderati.rosters.force_chart import category_named
from moderati.scenarios.clash import event
from moderati.scenarios.clash.detachments import seat_name
from moderati.scenarios.clash.squads import Squad, fresh_id, keep, squads_of, strike_off
from moderati.scenarios.clash.troops import SLOTS

MOST_SQUADS = 100  # in one detachment
MOST_MODELS = 1000
MOST_LETTERS = 60

_ON_THE_CHART = (*SLOTS.values(), "War Machine")


def list_of(state: State, seat: str) -> tuple[str, tuple[str, ...]]:
    """The name of a seat's list, and what was said in reading it."""
    name, *remarks = state.notes.get(f"clash/list/{seat}", ("",))
    return name, tuple(remarks)


def name_list(state: State, seat: str, name: str, *remarks: str) -> None:
    state.notes[f"clash/list/{seat}"] = (name, *remarks)


def list_task(seat: str, roster: Roster) -> Task:
    """The step that gives a detachment this list in place of the one that it had."""
    if roster.force:
        raise RosterError(f"{roster.name}: this is an Adeptus Titanicus list, and the event is for Warhammer 40,000.")
    names = [tidy_name(squad.name, MOST_LETTERS) or "A unit" for squad in roster.squads]
    units = [
        {
            "name": name,
            "points": squad.points,
            "slot": squad.slot,
            "models": min(max(squad.models, 1), MOST_MODELS),
            "category": "" if category_named(squad.category) in _ON_THE_CHART else _category(squad.category),
        }
        for squad, name in zip(roster.squads, _told_apart(names), strict=True)
    ]
    remarks = [warning for warning in roster.warnings if "force chart" not in warning]  # each unit shows that itself
    remarks += [f"Passed over: {line}" for line in roster.skipped]
    about = [tidy_name(roster.name, MOST_LETTERS), *(tidy_name(remark, 200) for remark in remarks[:8])]
    return Task("clash-list", "A list", detail=seat, args={"units": units, "about": about})


def _told_apart(names: list[str]) -> Iterator[str]:
    shared, seen = Counter(names), Counter[str]()
    for name in names:
        seen[name] += 1
        yield f"{name} {seen[name]}" if shared[name] > 1 else name


def _category(listed: str) -> str:
    return tidy_name(listed.rstrip(":")) or "No category"


def unit_task(seat: str, unit: dict[str, Any]) -> Task:
    return Task("clash-list", "A unit", detail=seat, args={"units": [unit]})


def check_lists_open(state: State) -> None:
    if state.phase != event.MUSTER:
        raise IllegalAnswerError("Everyone is ready, so the lists are closed.")


def list_step(step: Step, task: Task) -> None:
    state, seat, args = step.state, task.detail, task.args or {}
    side = state.side_of(seat)
    assert side
    check_lists_open(state)
    if "about" in args:
        for squad in squads_of(state, seat):
            strike_off(state, squad)
        name_list(state, seat, *args["about"])
    if (count := len(squads_of(state, seat)) + len(args["units"])) > MOST_SQUADS:
        raise IllegalAnswerError(f"A detachment has {MOST_SQUADS} units at most, and that makes {count}.")
    added = [keep(state, Squad(id=fresh_id(state, side), side=side, seat=seat, **unit)) for unit in args["units"]]
    event.count_points(state)
    name = args["about"][0] if "about" in args else added[0].name
    step.tell(f"{seat_name(seat)} brings {with_points(name, sum(each.points for each in added))}.", kind="edit")
