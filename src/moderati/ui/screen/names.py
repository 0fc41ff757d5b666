"""Names made short, for the map and for small buttons."""

from collections.abc import Iterable

from moderati.abilities.army_rules import ARMY_RULES
from moderati.engine.state import State
from moderati.engine.units import Unit, unit_of
from moderati.rules.log_text import listed


def short_name(unit: Unit) -> str:
    """For where the side is plain to see. A name that its player gave is left whole."""
    return unit.name if unit.entry.name else unit.name.removeprefix(f"{unit.side.title()} ")


def with_short_names(text: str, units: Iterable[Unit]) -> str:
    for unit in units:
        text = text.replace(unit.name, short_name(unit))
    return text


def models_named(state: State, models: Iterable[str]) -> str:
    """Such as "Cinder and 3 of Green Armiger Knights"."""
    by_unit: dict[str, list[str]] = {}
    for model in models:
        by_unit.setdefault(unit_of(model), []).append(model)
    return listed(
        f"{len(found)} of {state.name_of(unit)}" if found[1:] else state.name_of(found[0])
        for unit, found in by_unit.items()
    )


def rules_on(unit: Unit, phase: str) -> list[str]:
    """The army rules and Stratagems that mark a unit now: by their own id for a round, or as a switch that is on."""
    ids = [key.removesuffix(f"/on/{phase}").removesuffix("/on") for key in unit.this_round]
    ids += [key.removesuffix("/on") for key in unit.marks if key.endswith("/on")]
    return [ARMY_RULES[each].name for each in dict.fromkeys(ids) if each in ARMY_RULES]
