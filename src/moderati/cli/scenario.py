"""From the shared options to a briefing, its forces and its house rules."""

from collections.abc import Mapping, Sequence

from moderati.armoury.force import Force
from moderati.armoury.presets import PRESETS, preset
from moderati.engine.table import SIDES, Side
from moderati.errors import ModeratiError
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.clash.detachments import CLASH, detachments_for
from moderati.scenarios.draw import dealt
from moderati.scenarios.house_rules import NO_HOUSE_RULES, HouseRules, read_house_rules


def house_rules_from(path: str | None) -> HouseRules:
    return NO_HOUSE_RULES if path is None else read_house_rules(path)


def named_forces(blue: str | None, green: str | None) -> dict[Side, Force]:
    """The forces that the command line names, which may be none."""
    return {side: _force(name) for side, name in zip(SIDES, (blue, green), strict=True) if name is not None}


def first_of(names: Sequence[str] | None) -> str | None:
    return names[0] if names else None


def detachments(
    briefing: Briefing, forces: Mapping[Side, Force], blue: Sequence[str] | None, green: Sequence[str] | None
) -> dict[Side, Sequence[Force]]:
    """A force for each seat. `forces` has each side's first, and the names after the first give the others."""
    seated = {}
    for side, names in zip(SIDES, (blue or (), green or ()), strict=True):
        if names[1:] and briefing.mission != CLASH:
            raise ModeratiError(f"--{side} is given {len(names)} times, and only {CLASH} has several forces a side.")
        seated[side] = detachments_for(briefing.mission, [forces[side], *map(_force, names[1:])])
    return seated


def _force(name: str) -> Force:
    if name in PRESETS:
        return preset(name)
    from moderati.rosters import load_force  # its readers are slow to import

    return load_force(name)


def with_hands(briefing: Briefing, seed: int, named: Mapping[Side, Force], forces: Mapping[Side, Force]) -> Briefing:
    """Deal the Secondaries. Only named forces bear on the deal, so `draw` and `battle` agree on a seed's code."""
    return dealt(briefing, seed, forces if named else None)
