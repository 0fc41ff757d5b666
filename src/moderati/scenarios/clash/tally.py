"""What the players of an event report for the score: spots on the map, or simple counts."""

from moderati.engine.state import State
from moderati.engine.table import SIDES, Point
from moderati.engine.units import FIELDED
from moderati.scenarios.clash import ground
from moderati.scenarios.clash.scoring import Survey, survey_of
from moderati.scenarios.clash.squads import Squad, squads_of

_BY_COUNTS = "clash/by-counts"
_COUNTED = "clash/counted"  # the units that could control when the counts began, or were last checked


def by_counts(state: State) -> bool:
    return _BY_COUNTS in state.memory


def marker_spots(state: State) -> list[Point]:
    moved = [(float(x), float(y)) for x, y in map(str.split, state.notes.get("clash/markers", ()))]
    return moved or list(ground.MARKERS.values())


def move_markers(state: State, spots: list[Point]) -> None:
    state.notes["clash/markers"] = tuple(f"{x!r} {y!r}" for x, y in spots)


def unplaced(state: State) -> list[Squad]:
    """The units that could control, and that the map does not show."""
    return [squad for squad in squads_of(state) if squad.controls and squad.at is None]


def reported(state: State) -> Survey:
    if not by_counts(state):
        units = [(squad.side, squad.at) for squad in squads_of(state) if squad.controls and squad.at]
        return survey_of(units, marker_spots(state))
    memory = state.memory
    return Survey(
        tuple(tuple(side for side in SIDES if memory[f"clash/marker-{n}/{side}"]) for n in ground.MARKERS),
        tuple((memory[f"clash/quarter-{n}/blue"], memory[f"clash/quarter-{n}/green"]) for n in ground.QUARTERS),
    )


def keep_counts(state: State, survey: Survey) -> None:
    """Score from these counts, and no longer from the map."""
    if not by_counts(state):
        check_counts(state)
    state.memory[_BY_COUNTS] = 1
    for number, nearest in enumerate(survey.nearest, 1):
        state.memory |= {f"clash/marker-{number}/{side}": int(side in nearest) for side in SIDES}
    for number, counts in enumerate(survey.counts, 1):
        state.memory |= {f"clash/quarter-{number}/{side}": count for side, count in zip(SIDES, counts, strict=True)}


def check_counts(state: State) -> None:
    """Note that the counts allow for every loss and arrival so far."""
    state.notes[_COUNTED] = tuple(squad.id for squad in squads_of(state) if squad.controls)


def uncounted(state: State) -> list[Squad]:
    """The units that have gained or lost the power to control since the counts were checked."""
    if not by_counts(state):
        return []
    squads = squads_of(state)
    counted = state.notes.get(_COUNTED, [squad.id for squad in squads if squad.status == FIELDED])
    return [squad for squad in squads if squad.controls != (squad.id in counted)]


def use_map(state: State) -> None:
    state.memory.pop(_BY_COUNTS, None)
