"""Make the entries of a force from ids. Nothing here refuses an illegal unit: `legality` says what is wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from moderati.armoury import catalogue
from moderati.armoury.datasheets import BannerSheet, short_id
from moderati.armoury.force import BannerEntry, Knight, TitanEntry
from moderati.armoury.profiles import Weapon
from moderati.armoury.traits import LANCER_SHIELD, RANKS, title
from moderati.errors import ModeratiError, UnknownIdError

__all__ = ["MAX_KNIGHTS", "banner", "banner_points", "list_points", "options_of", "titan", "titan_points"]

MAX_KNIGHTS = 30  # far past any legal Banner


def titan(chassis_id: str, weapons: Sequence[str] | None = None, **entry_fields: Any) -> TitanEntry:
    """A Titan with exactly these weapons, by full or short id, or with its usual ones.

    `points`, if given, stands in place of the computed cost. `upgrade_points` is what its `rules` cost.
    """
    sheet = catalogue.titan_sheet(chassis_id)
    names = sheet.default_weapons if weapons is None else weapons
    carried = tuple(sheet.weapons[_known(chassis_id, name, sheet.weapons)] for name in names)
    if maniple_id := entry_fields.get("maniple"):
        catalogue.maniple(maniple_id)  # which refuses an unknown id
    entry_fields.setdefault("points", titan_points(chassis_id, carried) + entry_fields.get("upgrade_points", 0))
    entry_fields["reminders"] = tuple(dict.fromkeys(entry_fields.get("reminders", ())))
    return TitanEntry(chassis=sheet.chassis, weapons=carried, **entry_fields)


def banner(
    chassis_id: str,
    knights: int | None = None,
    weapons: Sequence[str] | Sequence[Sequence[str]] | None = None,
    rank: str = "lord-scion",
    **entry_fields: Any,
) -> BannerEntry:
    """A Banner whose first Knight has the rank; of the least size, and with its usual weapons, unless told.

    `weapons` is what every Knight carries, or a list for each Knight. It may name weapons, automatic attacks
    (`meltagun`), loadouts (`lancer`) and patterns (`errant`). Weapons that the chassis always has are added.
    """
    sheet = catalogue.banner_sheet(chassis_id)
    if rank and rank not in RANKS:
        raise UnknownIdError("rank", rank, RANKS)
    kits = _kits(sheet, knights, sheet.default_weapons if weapons is None else weapons)
    leader = rank if sheet.kind == "knight" else ""
    models = tuple(_knight(sheet, kit, "" if place else leader) for place, kit in enumerate(kits))
    points = banner_points(chassis_id, models, entry_fields.get("battle_standard", False))
    entry_fields.setdefault("points", points + entry_fields.get("upgrade_points", 0))
    entry_fields["reminders"] = tuple(dict.fromkeys(entry_fields.get("reminders", ())))
    chassis = sheet.chassis
    if LANCER_SHIELD in chassis.special and not any("lancer" in options_of(sheet, model) for model in models):
        chassis = replace(chassis, special=tuple(rule for rule in chassis.special if rule != LANCER_SHIELD))
    return BannerEntry(chassis=chassis, knights=models, **entry_fields)


def titan_points(chassis_id: str, weapons: Iterable[Weapon]) -> int:
    return catalogue.titan_sheet(chassis_id).chassis.points + sum(weapon.points for weapon in weapons)


def banner_points(chassis_id: str, knights: Sequence[Knight], battle_standard: bool = False) -> int:
    sheet = catalogue.banner_sheet(chassis_id)
    points = sheet.chassis.points + sheet.leader_points + sheet.model_points * (len(knights) - 1)
    for knight in knights:
        points += sum(weapon.points for weapon in knight.weapons) + sum(gun.points for gun in knight.auto_attacks)
        points += sum(sheet.loadouts[name].points for name in options_of(sheet, knight) if name in sheet.loadouts)
    return points + (sheet.battle_standard_points if battle_standard else 0)


def list_points(entry: TitanEntry | BannerEntry) -> int:
    """What the unit, its weapons and its upgrades cost by the armoury, whatever its list says."""
    if isinstance(entry, TitanEntry):
        return titan_points(entry.chassis.id, entry.weapons) + entry.upgrade_points
    return banner_points(entry.chassis.id, entry.knights, entry.battle_standard) + entry.upgrade_points


def options_of(sheet: BannerSheet, knight: Knight) -> list[str]:
    """The options that a Knight was given: loadouts, then single weapons and automatic attacks."""
    left = [short_id(weapon.id) for weapon in knight.weapons]
    options = []
    for name in sheet.fixed_weapons:
        if name in left:
            left.remove(name)
    for name, loadout in sheet.loadouts.items():
        if all(left.count(part) >= loadout.weapons.count(part) for part in loadout.weapons):
            options.append(name)
            for part in loadout.weapons:
                left.remove(part)
    return options + left + [attack.id for attack in knight.auto_attacks]


def _kits(
    sheet: BannerSheet, knights: int | None, weapons: Sequence[str] | Sequence[Sequence[str]]
) -> list[Sequence[str]]:
    """The options of each Knight."""
    each: list[Sequence[str]] = [kit for kit in weapons if not isinstance(kit, str)]
    if each and (len(each) != len(weapons) or knights not in (None, len(each))):
        raise ModeratiError(f"{sheet.chassis.name}: give one list of weapons for all, or one list for each Knight.")
    count = len(each) or (sheet.min_models if knights is None else knights)
    if not 1 <= count <= MAX_KNIGHTS:
        raise ModeratiError(f"{sheet.chassis.name}: a Banner has 1 to {MAX_KNIGHTS} models, not {count}.")
    return each or [[name for name in weapons if isinstance(name, str)]] * count


def _knight(sheet: BannerSheet, kit: Sequence[str], rank: str) -> Knight:
    known = [*sheet.weapons, *sheet.auto_attacks, *sheet.loadouts, *sheet.patterns]
    options = [_known(sheet.chassis.id, name, known) for name in kit]
    options = [option for name in options for option in sheet.patterns.get(name, (name,))]
    names = [part for name in options for part in (sheet.loadouts[name].weapons if name in sheet.loadouts else (name,))]
    names += [name for name in sheet.fixed_weapons if name not in names]
    return Knight(
        weapons=tuple(sheet.weapons[name] for name in names if name in sheet.weapons),
        auto_attacks=tuple(sheet.auto_attacks[name] for name in names if name in sheet.auto_attacks),
        rank=rank,
    )


def _known(chassis_id: str, given: str, known: Iterable[str]) -> str:
    name = given.removeprefix(f"{chassis_id}/")
    if name not in known:
        prefix = f"{chassis_id}/" if "/" in given else ""
        raise UnknownIdError(f"{title(chassis_id)} weapon", given, (prefix + option for option in known))
    return name
