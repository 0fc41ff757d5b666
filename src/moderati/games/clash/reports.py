"""What players report from the table: losses, places and counts. Each is a step that runs at once, out of turn."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from moderati.engine.state import State, Task
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side
from moderati.engine.units import FIELDED, RESERVE, WAITING
from moderati.errors import IllegalAnswerError, StaleAskError, UnknownIdError
from moderati.games.arguments import argument
from moderati.games.clash import lists
from moderati.games.seats import tidy_name
from moderati.rosters.roster import MAX_POINTS
from moderati.rules.log_text import counted
from moderati.scenarios.clash import event, ground, tally
from moderati.scenarios.clash.armies import deployment_fault, line_of_retreat
from moderati.scenarios.clash.detachments import seat_name
from moderati.scenarios.clash.scoring import sides_among
from moderati.scenarios.clash.squads import Squad, find_squad, keep, strike_off
from moderati.scenarios.clash.troops import SLOTS

MOST_COUNTED = 300

Values = dict[str, Any]
Change = Callable[[Step, Squad, Values], Squad]


def squad_named(state: State, squad_id: str) -> Squad:
    if squad := find_squad(state, squad_id):
        return squad
    raise StaleAskError(f"No unit {squad_id[:40]!r} is in the lists.")


def _whole(values: Values, key: str, least: int, most: int) -> int:
    if not least <= (number := argument(values, key, int)) <= most:
        raise IllegalAnswerError(f"{key}: give a whole number from {least} to {most:,}.")
    return number


def listed_facts(values: Values) -> Values:
    """Those of a unit's name, slot, models and points that are given, checked."""
    facts: Values = {}
    if "name" in values and not facts.setdefault("name", tidy_name(argument(values, "name", str), lists.MOST_LETTERS)):
        raise IllegalAnswerError("Give the unit a name.")
    if "slot" in values and facts.setdefault("slot", argument(values, "slot", str)) not in SLOTS:
        raise UnknownIdError("slot", facts["slot"], SLOTS)
    for key, least, most in (("models", 1, lists.MOST_MODELS), ("points", 0, MAX_POINTS)):
        if key in values:
            facts[key] = _whole(values, key, least, most)
    return facts


def _relist(step: Step, squad: Squad, values: Values) -> Squad:
    lists.check_lists_open(step.state)
    return replace(squad, **listed_facts(values))


def _recount(step: Step, squad: Squad, values: Values) -> Squad:
    """Lists often miscount models, so this stays open after they close."""
    models = listed_facts(values)["models"]
    if models != squad.models and step.state.phase != event.MUSTER:
        step.tell(f"{squad.name} began with {counted(models, 'model')}, not {squad.models}.", squad.id, kind="edit")
    return replace(squad, models=models, lost=min(squad.lost, models))


def _infiltrates(_: Step, squad: Squad, values: Values) -> Squad:
    if squad.status != WAITING:
        raise IllegalAnswerError(f"{squad.name} has had its go.")
    return replace(squad, infiltrates=argument(values, "infiltrates", bool))


def _deep_strikes(_: Step, squad: Squad, values: Values) -> Squad:
    if squad.status not in (WAITING, RESERVE):
        raise IllegalAnswerError(f"{squad.name} has already come on.")
    return replace(squad, deep_strikes=argument(values, "deep_strikes", bool))


def _lost(step: Step, squad: Squad, values: Values) -> Squad:
    now = replace(squad, lost=_whole(values, "lost", 0, squad.models))
    if not now.alive and squad.alive:
        step.tell(f"{squad.name} ({seat_name(squad.seat)}): destroyed.", squad.id, kind="destroyed")
        return replace(now, falling_back=False)
    if now.lost != squad.lost:
        weak = ", too few to control" if squad.controls and not now.controls else ""
        step.tell(f"{squad.name}: {now.alive} of {now.models} left{weak}.", squad.id, kind="casualty")
    return now


def _immobilised(step: Step, squad: Squad, values: Values) -> Squad:
    if (stuck := argument(values, "immobilised", bool)) != squad.immobilised:
        step.tell(f"{squad.name}: {'immobilised' if stuck else 'moving again'}.", squad.id, kind="damage")
    return replace(squad, immobilised=stuck)


def _falling_back(step: Step, squad: Squad, values: Values) -> Squad:
    if (falling := argument(values, "falling_back", bool)) != squad.falling_back:
        step.tell(f"{squad.name}: {f'falling back {line_of_retreat(squad)}' if falling else 'regrouped'}.", squad.id)
    return replace(squad, falling_back=falling)


def _at(step: Step, squad: Squad, values: Values) -> Squad:
    if values["at"] is None:
        return replace(squad, at=None)
    x, y = argument(values, "at", tuple[float, float])
    if not (0 <= x <= ground.WIDTH and 0 <= y <= ground.DEPTH):
        raise IllegalAnswerError(f'That is off the table, which is {ground.WIDTH}" by {ground.DEPTH}".')
    if step.state.phase == event.SET_UP and (fault := deployment_fault(step.state, squad, (x, y))):
        raise IllegalAnswerError(fault)
    return replace(squad, at=(x, y))


_ON_THE_TABLE: dict[str, Change] = {
    "lost": _lost,
    "immobilised": _immobilised,
    "falling_back": _falling_back,
    "at": _at,
}
_CHANGES: dict[str, Change] = {
    **dict.fromkeys(("name", "slot", "points"), _relist),
    "models": _recount,
    "infiltrates": _infiltrates,
    "deep_strikes": _deep_strikes,
    **_ON_THE_TABLE,
}


def unit_step(step: Step, task: Task) -> None:
    state, args = step.state, task.args or {}
    squad, values, added = squad_named(state, task.detail), dict(args["set"]), args["add"]
    for key in added:
        if key != "lost":
            raise IllegalAnswerError("Only `lost` can be added to.")
        values[key] = min(max(squad.lost + argument(added, key, int), 0), squad.models)
    for key, value in values.items():
        if key not in _CHANGES:
            raise UnknownIdError("thing to set", key, _CHANGES)
        if key in _ON_THE_TABLE and squad.status != FIELDED:
            raise IllegalAnswerError(f"{squad.name} is not on the table yet.")
        squad = _CHANGES[key](step, squad, {key: value})
    keep(state, squad)
    event.count_points(state)


def strike_step(step: Step, task: Task) -> None:
    lists.check_lists_open(step.state)
    squad = squad_named(step.state, task.detail)
    strike_off(step.state, squad)
    event.count_points(step.state)
    step.tell(f"{seat_name(squad.seat)} leaves out {squad.name}.", kind="edit")


def count_step(step: Step, task: Task) -> None:
    """Counts begin from what the map shows, so that only the differences need entering."""
    state, args = step.state, task.args or {}
    survey, counted = tally.reported(state), tally.by_counts(state)
    nearest, counts = list(survey.nearest), [list(each) for each in survey.counts]
    if "marker" in args:
        sides = argument(args, "nearest", list[Side])
        nearest[_whole(args, "marker", 1, len(nearest)) - 1] = sides_among(sides)
    if "quarter" in args:
        pair = counts[_whole(args, "quarter", 1, len(counts)) - 1]
        place = SIDES.index(argument(args, "side", Side))  # type: ignore[arg-type]
        total = pair[place] + argument(args, "add", int) if "add" in args else _whole(args, "count", 0, MOST_COUNTED)
        pair[place] = min(max(total, 0), MOST_COUNTED)
    if (source := argument(args, "by", str, "counts")) not in ("map", "counts"):
        raise UnknownIdError("way to score", source, ("map", "counts"))
    if source == "map":
        tally.use_map(state)
    else:
        tally.keep_counts(state, replace(survey, nearest=tuple(nearest), counts=tuple((b, g) for b, g in counts)))
    if argument(args, "checked", bool, False):
        tally.check_counts(state)
        step.tell(f"{seat_name(task.detail)} has checked the counts.", kind="edit")
    if counted != tally.by_counts(state):
        step.tell(
            f"{seat_name(task.detail)} has the score read from {'the map' if counted else 'counts'}.", kind="edit"
        )


def command_step(step: Step, task: Task) -> None:
    assert task.side
    event.give_command(step.state, task.side, task.detail)
    step.tell(f"{seat_name(task.detail)} is now {task.side.title()}'s Supreme Commander.", kind="edit")


STEPS = {
    "clash-list": lists.list_step,
    "clash-unit": unit_step,
    "clash-strike": strike_step,
    "clash-count": count_step,
    "clash-command": command_step,
}
