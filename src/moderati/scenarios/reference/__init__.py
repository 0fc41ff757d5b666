"""Every card, mission and optional rule, by id and kind, with what players are told of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from moderati.engine.effects import Effect
from moderati.errors import UnknownIdError
from moderati.inputs.ids import plain_id
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.cards.open_engine_war import OpenEngineWar
from moderati.scenarios.rulebook import RULEBOOK

__all__ = ["KINDS", "Entry", "entries", "entry", "in_briefing"]

KINDS = {
    "map": "Deployment Map",
    "primary": "Primary Objective",
    "secondary": "Secondary Objective",
    "planetary": "Planetary Effect",
    "battlefield": "Battlefield Effect",
    "mission": "Mission",
    "option": "Optional rule",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    id: str
    kind: str
    name: str
    summary: str
    rulings: tuple[str, ...]  # our readings of what the printed text leaves open
    reminders: Mapping[str, str]  # by phase
    set_up: tuple[str, ...]
    scoring: tuple[str, ...]


def _entry(effect: type[Effect]) -> Entry:
    return Entry(
        id=effect.id,
        kind=effect.kind,
        name=effect.name,
        summary=effect.summary,
        rulings=effect.rulings,
        reminders=effect.reminders,
        set_up=getattr(effect, "set_up", ()),
        scoring=getattr(effect, "scoring", ()),
    )


@cache
def entries(kind: str | None = None) -> tuple[Entry, ...]:
    """All that can be played, or all of one kind, in the order of `KINDS`."""
    if kind is not None and kind not in KINDS:
        raise UnknownIdError("kind", kind, KINDS)
    effects = RULEBOOK.effects.values()
    return tuple(_entry(effect) for each in KINDS for effect in effects if effect.kind == each and kind in (None, each))


def entry(entry_id: str) -> Entry:
    """One of `entries`, or any other rule that a battle can have in force, such as "open-engine-war"."""
    if effect := RULEBOOK.effects.get(plain_id(entry_id)):
        return _entry(effect)
    raise UnknownIdError("card, mission or option", entry_id, [each.id for each in entries()])


def in_briefing(briefing: Briefing) -> list[Entry]:
    """Its mission or Open Engine War itself, then its face-up cards and its options."""
    return [entry(each) for each in (briefing.mission or OpenEngineWar.id, *briefing.cards, *briefing.options)]
