"""Abilities: effects that belong to a unit, a weapon, a maniple or a side, and are called only for their owners."""

from typing import ClassVar, Literal, TypeGuard

from moderati.armoury.profiles import Weapon
from moderati.engine.effects import Effect, Party
from moderati.engine.units import Banner, Titan, Unit


class Ability(Effect):
    """It belongs to each unit whose entry lists its id among its `rules`."""

    owned = True
    precedence = 3
    affects: ClassVar[Literal["own", "incoming", "both", "all"]] = "own"
    """Which rolls and events it is called for.

    own: what an owner does, and the rolls that it makes: those of its attacks, and its saves, checks and repairs.
    incoming: the rolls that the other unit makes in an attack by or on an owner.
    both: either of those.
    all: everyone's, as an aura needs. Its hooks must then test `owns` themselves.
    """

    def owned_by(self, unit: Unit) -> bool:
        return self.id in unit.entry.rules

    def owns(self, unit: Party) -> TypeGuard[Unit]:
        return isinstance(unit, Titan | Banner) and self.owned_by(unit)

    def applies_to(self, unit: Party, other: Party = None, weapon: Weapon | None = None) -> bool:
        if self.affects == "own":
            return self.owns(unit)
        return self.affects == "all" or self.owns(other) or (self.affects == "both" and self.owns(unit))


class WeaponAbility(Ability):
    """Wargear that is fitted to a weapon. In an attack it is called only if that is the weapon used."""

    def owned_by(self, unit: Unit) -> bool:
        return any(self.id in weapon.rules for weapon in weapons_of(unit))

    def applies_to(self, unit: Party, other: Party = None, weapon: Weapon | None = None) -> bool:
        return (weapon is None or self.id in weapon.rules) and super().applies_to(unit, other, weapon)


class ManipleTrait(Ability):
    """It belongs to the Titans of each maniple of its kind."""

    def owned_by(self, unit: Unit) -> bool:
        return (isinstance(unit, Titan) and unit.entry.maniple == self.id) or super().owned_by(unit)


class SideAbility(Ability):
    """It belongs to every unit of the side whose force lists it."""

    def owned_by(self, unit: Unit) -> bool:
        return unit.side == self.side


def weapons_of(unit: Unit) -> tuple[Weapon, ...]:
    if isinstance(unit, Titan):
        return unit.weapons
    return tuple(weapon for knight in unit.entry.knights for weapon in knight.weapons)
