"""Every ruling: our reading of something that the printed rules leave open, or that we could not check."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from moderati.scenarios import reference
from moderati.scenarios.cards.open_engine_war import OpenEngineWar


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruling:
    id: str
    topic: str  # a chapter of the core rules, or a kind of card
    name: str
    text: str
    switch: str = ""  # the house rule that picks the other reading
    rule: str = ""  # the id of the card, mission or option that it concerns


@cache
def core_rulings() -> tuple[Ruling, ...]:
    """Those that hold in every battle."""
    text = files("moderati.scenarios").joinpath("rulings.toml").read_text(encoding="utf-8")
    return tuple(Ruling(id=key, **fields) for key, fields in tomllib.loads(text).items())


@cache
def all_rulings() -> tuple[Ruling, ...]:
    """The core rulings, then those of each card, mission and option."""
    return core_rulings() + tuple(
        Ruling(
            id=f"{entry.id}-{number}",
            topic=reference.KINDS.get(entry.kind, entry.name),
            name=entry.name,
            text=text,
            rule=entry.id,
        )
        for entry in (reference.entry(OpenEngineWar.id), *reference.entries())
        for number, text in enumerate(entry.rulings, 1)
    )
