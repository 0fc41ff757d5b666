"""A battle's record: the steps that are done, and those that wait for a person."""

from dataclasses import dataclass, field

from moderati.engine.events import Event
from moderati.engine.patches import Change
from moderati.engine.state import Task
from moderati.engine.step import Answer


@dataclass(slots=True, kw_only=True)
class Entry:
    """A committed step."""

    serial: int
    task: Task
    events: tuple[Event, ...]
    answers: tuple[Answer, ...] = ()
    patch: list[Change] = field(default_factory=list)
    scheduled: bool = True  # it came from the agenda; False if a player began it


@dataclass(slots=True, kw_only=True)
class OpenStep:
    """A step in progress. It is run again from the committed state each time that an answer comes."""

    serial: int  # keys its dice and its asks' ids; no serial is ever used twice
    task: Task
    scheduled: bool = True
    answers: dict[int, Answer] = field(default_factory=dict)
    waiting: dict[str, str] = field(default_factory=dict)  # the fingerprint of each open ask, by its id
    held: list[Task] = field(default_factory=list)  # edits to its units, which apply when it commits
