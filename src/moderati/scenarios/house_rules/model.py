"""House rules, and how they change what a battle starts with.

They are applied once, as the battle's first state is made. That state holds its own map, tables and profiles, so a
saved game keeps the house rules that it began with.
"""

from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from moderati.armoury import catalogue
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.profiles import AutoAttack, BannerChassis, Chassis, TitanChassis, Weapon
from moderati.engine.rule_tables import RuleTables
from moderati.engine.table import SIDES, Area, Table
from moderati.rules.default_tables import default_tables
from moderati.scenarios.missions.maps import Plan

C = TypeVar("C", bound=Chassis)
P = TypeVar("P", bound=Chassis | Weapon)
Changes = dict[str, Any]
"""New values for some fields of a profile."""

OPEN_ENGINE_WAR = "open-engine-war"
_BY_THE_KNIGHT = ("leader_points", "model_points")


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    name: str = field(default="", compare=False, repr=False)
    text: str = field(default="", compare=False)  # the file, which `parse_house_rules` reads back
    maps: dict[str, Plan] = field(default_factory=dict)  # the parts replaced, by the id of a map card or a mission
    lengths: dict[str, int] = field(default_factory=dict)  # by the id of a mission, or OPEN_ENGINE_WAR
    tables: RuleTables = field(default_factory=default_tables)
    units: dict[str, Changes] = field(default_factory=dict)  # by chassis id
    weapons: dict[str, Changes] = field(default_factory=dict)  # by full weapon id
    changes: tuple[str, ...] = field(default=(), compare=False)  # the keys that differ from ours, in the file's order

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
        changes = {key: new for key, new in self.units.get(chassis.id, {}).items() if key not in _BY_THE_KNIGHT}
        if (
            isinstance(chassis, TitanChassis)
            and (built_in := self._automatic(chassis, chassis.built_in)) != chassis.built_in
        ):
            changes["built_in"] = built_in
        return _changed(chassis, changes)

    def weapon(self, weapon: Weapon) -> Weapon:
        return _changed(weapon, self.weapons.get(weapon.id, {}))

    def entry(self, entry: TitanEntry | BannerEntry) -> TitanEntry | BannerEntry:
        """A unit with the new profiles. Its points move by as much as those of its parts do."""
        changed: TitanEntry | BannerEntry
        if isinstance(entry, TitanEntry):
            changed = replace(entry, chassis=self.chassis(entry.chassis), weapons=self._armed(entry.weapons))
        else:
            knights = tuple(
                replace(
                    each,
                    weapons=self._armed(each.weapons),
                    auto_attacks=self._automatic(entry.chassis, each.auto_attacks),
                )
                for each in entry.knights
            )
            changed = replace(entry, chassis=self._banner_chassis(entry), knights=knights)
        return replace(changed, points=max(entry.points + _priced(changed) - _priced(entry), 0))

    def force(self, force: Force) -> Force:
        """A force with the new profiles. Applying the same house rules again changes nothing more."""
        return replace(force, units=tuple(map(self.entry, force.units))) if self.units or self.weapons else force

    def _armed(self, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        return tuple(map(self.weapon, weapons))

    def _automatic(self, chassis: Chassis, guns: tuple[AutoAttack, ...]) -> tuple[AutoAttack, ...]:
        return tuple(replace(gun, **self.weapons.get(f"{chassis.id}/{gun.id}", {})) for gun in guns)

    def _banner_chassis(self, entry: BannerEntry) -> BannerChassis:
        """An entry keeps no cost for each Knight, so a change to that is carried in its chassis' points."""
        chassis, changes = self.chassis(entry.chassis), self.units.get(entry.chassis.id, {})
        if not any(key in changes for key in _BY_THE_KNIGHT):
            return chassis
        sheet = catalogue.banner_sheet(chassis.id)
        leader, model = (changes.get(key, getattr(sheet, key)) - getattr(sheet, key) for key in _BY_THE_KNIGHT)
        points = changes.get("points", sheet.chassis.points) + leader + model * (len(entry.knights) - 1)
        return replace(chassis, points=points)


def _changed(profile: P, changes: Changes) -> P:
    """A figure that the players have given is no longer our estimate."""
    if not changes:
        return profile
    return replace(profile, **changes, estimated=tuple(key for key in profile.estimated if key not in changes))


def _priced(entry: TitanEntry | BannerEntry) -> int:
    if isinstance(entry, TitanEntry):
        return entry.chassis.points + sum(weapon.points for weapon in entry.weapons)
    costs = [[gun.points for gun in each.weapons] + [gun.points for gun in each.auto_attacks] for each in entry.knights]
    return entry.chassis.points + sum(map(sum, costs))


NO_HOUSE_RULES = HouseRules()
