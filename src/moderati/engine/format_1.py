"""Brings the log of a format 1 save up to date. Its events had no facts, so theirs are read from their text, once."""

import re
from collections.abc import Iterable

from moderati.engine.events import Event, Fact
from moderati.engine.log import Entry

_OUTCOMES = (
    ("shields", "shields collapse", "collapsed"),
    ("damage", " disables ", "disabled"),
    ("reactor", "'s reactor overloads: ", "overload"),
    ("move", " holds its ground.", "held"),
)
_REPAIRS = {"Vent Plasma": "vent", "Raise Shields": "raise", "Reignite Shields": "reignite", "Repair": "critical"}
_BLAST = re.compile(r"under\|(?:[^|]*\|){3}blast \S* \S* (\d{1,2}) ")


def upgrade(log: Iterable[Entry]) -> None:
    """It leaves newer entries as they are, since a database's log may hold both kinds."""
    for entry in log:
        for event in entry.events:
            event.facts = event.facts or _facts(event)
        for answer in entry.answers:
            if isinstance(answer.value, dict) and (blast := _BLAST.match(answer.fingerprint)):
                answer.value.setdefault("diameter", int(blast[1]))


def _facts(event: Event) -> dict[str, Fact]:
    if event.kind == "repair" and " roll: " in event.text:
        done = event.text.rpartition(" roll: ")[2]
        return {"repairs": " ".join(action for name, action in _REPAIRS.items() if name in done)}
    found = [outcome for kind, words, outcome in _OUTCOMES if event.kind == kind and words in event.text]
    return {"outcome": found[0]} if found else {}
