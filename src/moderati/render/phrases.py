"""What only an event's words tell. A stored log keeps no finer kind, so old battles can be read no other way.

tests/render/test_story.py has the rules say each of these, so a change of wording cannot pass unseen.
"""

import re

from moderati.engine.events import Event
from moderati.rules.repairs import NAMES

PLURALS = {"is on": "are on", "takes the field": "take the field", "turns on the spot": "turn on the spot"}
SHARED_VERB = re.compile(f"(.+) ({'|'.join(PLURALS)})(.*)")
"""A subject, a verb that several units can share, and the rest of the sentence."""


def collapses_shields(event: Event) -> bool:
    return event.kind == "shields" and "shields collapse" in event.text


def disables_weapon(event: Event) -> bool:
    return event.kind == "damage" and " disables " in event.text


def overloads_reactor(event: Event) -> bool:
    return event.kind == "reactor" and "'s reactor overloads: " in event.text


def holds_its_ground(event: Event) -> bool:
    return event.kind == "move" and event.text.endswith(" holds its ground.")


def mends_damage(event: Event) -> bool:
    """A Repair roll that does more than vent plasma and raise shields."""
    repairs = event.text.rpartition(" roll: ")[2]
    return event.kind == "repair" and any(NAMES[each] in repairs for each in ("reignite", "critical"))
