"""House rules, and how they change what a battle starts with.

They are applied once, as the battle's first state is made. That state holds its own map, tables and profiles, so a
saved game keeps the house rules that it began with.
"""

from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.profiles import Chassis, Weapon
from moderati.engine.table import SIDES, Area, Table
from moderati.engine.tables import Tables
from moderati.rules.provisional import default_tables
from moderati.scenarios.missions.maps import Plan

C = TypeVar("C", bound=Chassis)
Changes = dict[str, Any]
"""New values for some fields of a profile."""

OPEN_ENGINE_WAR = "open-engine-war"


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    text: str = field(default="", compare=False)  # the file, which `parse_house_rules` reads back
    maps: dict[str, Plan] = field(default_factory=dict)  # by the id of a map card or a mission
    lengths: dict[str, int] = field(default_factory=dict)  # by the id of a mission, or OPEN_ENGINE_WAR
    tables: Tables = field(default_factory=default_tables)
    units: dict[str, Changes] = field(default_factory=dict)  # by chassis id
    weapons: dict[str, Changes] = field(default_factory=dict)  # by full weapon id
    changes: tuple[str, ...] = ()  # the keys that differ from our own figures, to show to the players

    def rounds(self, mission: str | None, usual: int) -> int:
        """The length of a mission, or with None, of Open Engine War."""
        return self.lengths.get(mission or OPEN_ENGINE_WAR, usual)

    def redraw(self, map_id: str, table: Table) -> Table:
        """A copy of a map's table, with whichever zones and edges are replaced."""
        plan, table = self.maps.get(map_id, {}), table.clone()
        for side in SIDES:
            for areas, part in ((table.zones, side), (table.edges, f"{side}_edge")):
                if part in plan:
                    areas[side] = Area(areas[side].name, plan[part])
        return table

    def chassis(self, chassis: C) -> C:
        return replace(chassis, **self.units[chassis.id]) if chassis.id in self.units else chassis

    def weapon(self, weapon: Weapon) -> Weapon:
        return replace(weapon, **self.weapons[weapon.id]) if weapon.id in self.weapons else weapon

    def entry(self, entry: TitanEntry | BannerEntry) -> TitanEntry | BannerEntry:
        """A unit with the new profiles. Its points move by as much as those of its chassis and weapons do."""
        changed: TitanEntry | BannerEntry
        if isinstance(entry, TitanEntry):
            changed = replace(entry, chassis=self.chassis(entry.chassis), weapons=self._armed(entry.weapons))
        else:
            knights = tuple(replace(knight, weapons=self._armed(knight.weapons)) for knight in entry.knights)
            changed = replace(entry, chassis=self.chassis(entry.chassis), knights=knights)
        return replace(changed, points=max(entry.points + _priced(changed) - _priced(entry), 0))

    def force(self, force: Force) -> Force:
        """A force with the new profiles. Applying the same house rules again changes nothing more."""
        return replace(force, units=tuple(map(self.entry, force.units))) if self.units or self.weapons else force

    def _armed(self, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        return tuple(map(self.weapon, weapons))


def _priced(entry: TitanEntry | BannerEntry) -> int:
    carried = entry.weapons if isinstance(entry, TitanEntry) else [w for each in entry.knights for w in each.weapons]
    return entry.chassis.points + sum(weapon.points for weapon in carried)


NO_HOUSE_RULES = HouseRules()
