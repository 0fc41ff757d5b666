"""A battle's log as something to read: every event, or what a player would tell a friend afterwards."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from moderati.engine.events import Event
from moderati.engine.state import State
from moderati.engine.units import Banner
from moderati.rules.log_text import counted, listed
from moderati.rules.sequence import PHASES

Telling = Sequence[Event]
"""The events of one step."""

# The short story leaves these out, unless a card or a mission had a hand in them.
PLURALS = {"is on": "are on", "takes the field": "take the field", "turns on the spot": "turn on the spot"}
SHARED_VERB = re.compile(f"(.+) ({'|'.join(PLURALS)})(.*)")
"""A subject, a verb that several units can share, and the rest of the sentence. It only joins sentences up."""

_ROUTINE = ("command", "reactor", "repair", "shields", "hits", "trait")
_STAND_ALONE = ("attack", "destroyed", "casualty", "catastrophe", "score")
_RUN_TOGETHER = ("move", "order", "deploy", "repair")


@dataclass(frozen=True, slots=True)
class StoryLine:
    text: str
    kind: str
    rules: tuple[str, ...] = ()
    follows: bool = False  # it comes of the attack above it
    dice: str = ""


@dataclass(frozen=True, slots=True)
class Passage:
    phase: str
    lines: list[StoryLine]


@dataclass(slots=True)
class _Volley:
    """All that one attacker did to one target in one step."""

    pair: tuple[str, ...]  # the target, then the attacker
    parts: list[Event] = field(default_factory=list)
    sequels: list[StoryLine] = field(default_factory=list)

    def includes(self, event: Event) -> bool:
        is_part = event.kind in ("attack", "hits", "shields", "damage") and event.outcome != "disabled"
        return is_part and event.units[:2] == self.pair

    def total(self, *kinds: str) -> int:
        return sum(event.amount for event in self.parts if event.kind in kinds)

    def lines(self, names: Mapping[str, str], banners: Container[str]) -> list[StoryLine]:
        target, attacker = (names.get(each, each) for each in self.pair)
        harm = []
        if any(event.outcome == "collapsed" for event in self.parts):
            harm.append("its shields")
        elif (failed := self.total("shields")) and self.pair[0] not in banners:
            harm.append(counted(failed, "shield level"))
        if structure := self.total("damage"):
            harm.append(f"{structure} Structure")
        if harm:
            outcome = f", which loses {listed(harm)}"
        elif self.sequels:
            outcome = ""
        else:
            outcome = ", to no effect" if self.total("attack", "hits") else ", and misses"
        rules = tuple(dict.fromkeys(rule for event in self.parts for rule in event.rules))
        return [StoryLine(f"{attacker} attacks {target}{outcome}.", "attack", rules), *self.sequels]


def passages(steps: Iterable[Telling], states: Sequence[State], *, verbose: bool = False) -> list[Passage]:
    """One round, phase by phase. `states` are where to look up the names of things."""
    names = {
        thing.id: thing.name
        for state in states
        for things in (state.table.terrain, state.table.markers.values(), state.units.values())
        for thing in things
    }
    banners = {unit.id for unit in states[-1].units.values() if isinstance(unit, Banner)}
    told = []
    for phase, in_phase in groupby(filter(None, steps), lambda events: events[0].phase):
        if verbose:
            lines = [_line(event, dice=True) for events in in_phase for event in events]
        else:
            lines = _run_together([line for events in in_phase for line in _in_short(events, names, banners)])
        if lines:
            told.append(Passage(PHASES.get(phase, phase.capitalize()), lines))
    return told


def _line(event: Event, *, follows: bool = False, dice: bool = False) -> StoryLine:
    text = f"(In secret) {event.text}" if event.audience else event.text
    rolls = (f"{roll.topic} {' '.join(map(str, roll.faces))}" for roll in event.dice if dice)
    return StoryLine(text, event.kind, event.rules, follows, "; ".join(rolls))


def _in_short(events: Telling, names: Mapping[str, str], banners: Container[str]) -> Iterator[StoryLine]:
    told: list[_Volley | StoryLine] = []
    for event in events:
        volley = told[-1] if told and isinstance(told[-1], _Volley) else None
        if volley and volley.includes(event):
            volley.parts.append(event)
        elif event.kind == "attack" and len(event.units) > 1:
            told.append(_Volley(event.units[:2], [event]))
        elif not _worth_telling(event):
            continue
        elif volley and (event.kind != "move" or volley.pair[0] in event.units):
            volley.sequels.append(_line(event, follows=True))
        else:
            told.append(_line(event))
    for each in told:
        yield from each.lines(names, banners) if isinstance(each, _Volley) else [each]


def _worth_telling(event: Event) -> bool:
    if event.kind == "reactor":
        return bool(event.amount and event.rules) or event.outcome == "overload"
    if event.kind == "order" and not event.units:
        return bool(event.rules)
    if event.kind == "move":
        return event.outcome != "held"
    if event.kind == "repair":
        return not {"vent", "raise"}.issuperset(str(event.facts.get("repairs", "")).split())
    if event.kind == "damage":
        return bool(event.amount or event.rules) or event.outcome == "disabled"
    return event.kind not in _ROUTINE or event.outcome == "collapsed" or (bool(event.rules) and event.kind != "command")


def _run_together(lines: Sequence[StoryLine]) -> list[StoryLine]:
    """Join a run of moves, of orders, or of one card's doings into a paragraph."""
    joined = []
    for thread, group in groupby(lines, _thread):
        run = list(group)
        if thread:
            rules = tuple(dict.fromkeys(rule for line in run for rule in line.rules))
            run = [StoryLine(_paragraph([line.text for line in run]), run[0].kind, rules)]
        joined += run
    return joined


def _thread(line: StoryLine) -> tuple[str, ...]:
    if line.follows or line.kind in _STAND_ALONE:
        return ()
    return (line.kind,) if line.kind in _RUN_TOGETHER else line.rules


def _paragraph(sentences: Sequence[str]) -> str:
    """Units that do the same thing share a sentence."""
    subjects: dict[tuple[str, str], list[str]] = {}
    for number, sentence in enumerate(sentences):
        shared = SHARED_VERB.fullmatch(sentence)
        subject, key = (shared[1], (shared[2], shared[3])) if shared else (sentence, ("", str(number)))
        subjects.setdefault(key, []).append(subject)
    return " ".join(
        f"{listed(names)} {PLURALS[verb] if names[1:] else verb}{rest}" if verb else names[0]
        for (verb, rest), names in subjects.items()
    )
