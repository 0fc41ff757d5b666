"""A list as it was read: a force for Adeptus Titanicus, or Warhammer 40,000 units for Clash of Titans."""

from dataclasses import dataclass
from typing import Any

from moderati.abilities.descriptions import force_rules, left_to_players, unit_rules
from moderati.abilities.lists.allegiance import allegiances_in
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.legality import rank_of
from moderati.inputs.files import FileError, LimitError

MAX_UNITS = 500
MAX_POINTS = 1_000_000


class RosterError(FileError):
    """A file that is not a list, or a list that cannot be understood."""


def too_many_units(place: str) -> LimitError:
    return LimitError(f"{place}: more than the limit of {MAX_UNITS} units.")


def total_warnings(stated: int | None, points: int) -> list[str]:
    if stated is None or stated == points:
        return []
    return [f"The list says {stated:,} points, but its units add up to {points:,}."]


@dataclass(frozen=True, slots=True, kw_only=True)
class Squad:
    """A Warhammer 40,000 unit."""

    name: str
    points: int
    models: int
    category: str  # as its list has it
    slot: str  # its place on the force chart: one of `force_chart.SLOTS`


@dataclass(frozen=True, slots=True, kw_only=True)
class Roster:
    name: str
    format: str  # battlescribe, new-recruit, text, toml, json or preset
    force: Force | None = None  # None for a Warhammer 40,000 list
    squads: tuple[Squad, ...] = ()
    stated_points: int | None = None  # the total that the list itself gives
    warnings: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()  # typed lines that said nothing about the force
    rating: int | None = None  # the points limit, if the list gives one
    text: str = ""  # a typed Adeptus Titanicus list, as it was given
    sources: tuple[tuple[int, ...], ...] = ()  # the numbers of the lines that each of its units was read from

    @property
    def game(self) -> str:
        return "titanicus" if self.force else "40k"

    @property
    def points(self) -> int:
        return self.force.points if self.force else sum(squad.points for squad in self.squads)

    def as_dict(self) -> dict[str, Any]:
        """Plain data, as `moderati roster --json` prints it."""
        summary: dict[str, Any] = {
            "name": self.name,
            "game": self.game,
            "format": self.format,
            "points": self.points,
            "stated_points": self.stated_points,
        }
        if force := self.force:
            summary |= {
                "kind": force.kind,
                "legio": force.legio or None,
                "allegiance": next((each.id for each in allegiances_in(force.rules)), None),
                "rules": [rule.id for rule in force_rules(force)],
                "units": [_unit(unit, force) for unit in force.units],
                "stratagems": list(force.stratagems),
                "legio_rules": force.legio_rules,
                "not_enforced": [*left_to_players(force_rules(force)), *force.reminders],
            }
        else:
            fields = ("name", "points", "category", "slot", "models")
            summary["units"] = [{field: getattr(squad, field) for field in fields} for squad in self.squads]
        return summary | {"warnings": list(self.warnings), "skipped": list(self.skipped)}


def _unit(unit: TitanEntry | BannerEntry, force: Force) -> dict[str, Any]:
    details: dict[str, Any]
    if isinstance(unit, TitanEntry):
        weapons = unit.weapons
        details = {field: getattr(unit, field) for field in ("maniple", "seniores", "trait", "squadron", "corrupted")}
        details["legio"] = unit.legio or None
        details["weapon_rules"] = [{"weapon": each.id, "rules": list(each.rules)} for each in weapons if each.rules]
    else:
        weapons = tuple(weapon for knight in unit.knights for weapon in knight.weapons)
        details = {
            "models": len(unit.knights),
            "auto_attacks": sorted(attack.id for knight in unit.knights for attack in knight.auto_attacks),
            "rank": rank_of(unit),
            "lance": unit.lance,
            "battle_standard": unit.battle_standard,
        }
    return {
        "name": unit.name or unit.chassis.name,
        "points": unit.points,
        "chassis": unit.chassis.id,
        "weapons": sorted(weapon.id for weapon in weapons),
        **details,
        "rules": [rule.id for rule in unit_rules(unit, force)],
        "not_enforced": [*left_to_players(unit_rules(unit)), *unit.reminders],
    }
