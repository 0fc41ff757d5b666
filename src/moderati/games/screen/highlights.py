"""What players would tell of a battle afterwards: its turning points, and the unit that did the most."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moderati.armoury.traits import title
from moderati.engine.events import Event
from moderati.engine.state import State
from moderati.engine.units import Banner, Titan, Unit
from moderati.games.screen.replay import Moment

_MOST_TURNING_POINTS = 4
# What each thing counts for, in the units of a points cost. A kill also counts its victim's points.
_STRUCTURE_POINT, _SHIELD_LEVEL = 15, 8
_KILL, _FIRST_KILL, _EXPLOSION, _OBJECTIVE, _OVERLOAD, _COLLAPSE = 200, 100, 100, 160, 60, 30


class TurningPoint(NamedTuple):
    step: int  # of the replay
    round: int
    text: str


class Record(NamedTuple):
    """What one unit did to the enemy."""

    unit: Unit
    kills: list[Unit]
    structure: int
    shields: int

    @property
    def worth(self) -> int:
        kills = sum(each.entry.points for each in self.kills)
        return kills + _STRUCTURE_POINT * self.structure + _SHIELD_LEVEL * self.shields


def best_unit(state: State, steps: Sequence[Moment]) -> Record | None:
    """None if no unit harmed an enemy."""
    dealt = Counter[tuple[str, str]]()
    for event in (event for step in steps for event in step.events if len(event.units) == 2):
        victim, by = (state.units.get(each) for each in event.units)
        friendly = victim and by and victim.side == by.side
        if not friendly and not (event.kind == "shields" and isinstance(victim, Banner)):
            dealt[event.units[1], event.kind] += event.amount
    records = [
        Record(unit, _kills(state, unit), dealt[unit.id, "damage"], dealt[unit.id, "shields"])
        for unit in state.units.values()
    ]
    return max((each for each in records if each.worth), key=lambda each: each.worth, default=None)


def _kills(state: State, unit: Unit) -> list[Unit]:
    return [each for each in state.units.values() if each.side != unit.side and each.loss and each.loss.by == unit.id]


def turning_points(state: State, steps: Sequence[Moment]) -> list[TurningPoint]:
    """The weightiest few moments, in order, and no two from one step."""
    weighed, blooded = [], False
    for number, step in enumerate(steps, 1):
        if found := list(_weighed(state, step.events)):
            kills = any(event.kind == "destroyed" for event in step.events)
            weight = sum(each for each, _ in found) + _FIRST_KILL * (kills and not blooded)
            blooded |= kills
            weighed.append((weight, TurningPoint(number, step.events[0].round, max(found)[1])))
    distinct = {point.text: (weight, point) for weight, point in sorted(weighed)}
    return sorted(point for _, point in sorted(distinct.values(), reverse=True)[:_MOST_TURNING_POINTS])


def _weighed(state: State, events: Sequence[Event]) -> Iterator[tuple[int, str]]:
    fates = {event.units[:1]: str(event.facts.get("result", "")) for event in events if event.kind == "catastrophe"}
    dealt = Counter[tuple[str, ...]]()
    for event in events:
        dealt[event.units] += event.amount if event.kind == "damage" and len(event.units) == 2 else 0
    for (victim, by), lost in (+dealt).items():
        yield (
            min(_OBJECTIVE, _STRUCTURE_POINT * lost),
            f"{state.name_of(by)} tears {lost} Structure from {state.name_of(victim)}.",
        )
    for event in events:
        unit = state.units.get(event.units[0]) if event.units else None
        if event.kind == "destroyed" and unit:
            fate = fates.get((unit.id,), "")
            weight = _KILL + unit.entry.points + _EXPLOSION * (fate in ("magazine-detonation", "catastrophic-meltdown"))
            yield weight, f"{event.text} {title(fate)}." if fate else event.text
        elif event.kind == "objective" and event.units:
            yield _OBJECTIVE, event.text
        elif event.outcome == "overload" and unit:
            yield _OVERLOAD, f"{unit.name}'s reactor overloads."
        elif event.outcome == "collapsed" and isinstance(unit, Titan) and len(event.units) > 1:
            yield _COLLAPSE, f"{state.name_of(event.units[1])} strips the shields from {unit.name}."
