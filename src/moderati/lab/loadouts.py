"""Changes one weapon of a Titan."""

from dataclasses import replace

from moderati.armoury import catalogue
from moderati.armoury.force import TitanEntry
from moderati.armoury.profiles import Weapon


def with_gun(entry: TitanEntry, place: int, gun: Weapon) -> TitanEntry:
    weapons = (*entry.weapons[:place], gun, *entry.weapons[place + 1 :])
    return replace(entry, weapons=weapons, points=entry.points - entry.weapons[place].points + gun.points)


def guns_for(entry: TitanEntry, place: int) -> list[Weapon]:
    return catalogue.titan_sheet(entry.chassis.id).options(entry.weapons[place].mount)
