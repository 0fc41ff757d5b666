"""What a unit can attack with."""

from functools import cache
from typing import NamedTuple

from moderati.armoury.profiles import AutoAttack, Weapon
from moderati.engine.units import Titan, Unit

SMASH = "smash"
SMASH_DIE = 3


class Gun(NamedTuple):
    """A Titan's weapon, or all of a Banner's weapons of one type."""

    key: str  # a Titan weapon's index, a Knight weapon's id, or SMASH
    weapon: Weapon
    models: tuple[str, ...]  # who carries it, once for each copy


@cache
def smash(scale: int) -> Weapon:
    """Its D3 Dice are rolled as the attack is made."""
    traits = {"melee": 1, SMASH: 1}
    return Weapon(
        id=SMASH,
        name="Smash",
        mount="hull",
        arc="360",
        dice=0,
        strength=scale + 1,
        short_range=1,
        long_range=1,
        traits=traits,
    )


def smash_of(unit: Unit) -> Weapon:
    return unit.chassis.smash or smash(unit.scale)


def rolled_dice(weapon: Weapon) -> int:
    """The sides of the die that is rolled for a weapon's Dice, as for a Smash; 0 if none is."""
    return weapon.traits.get("rolled-dice", SMASH_DIE if SMASH in weapon.traits else 0)


def as_weapon(auto: AutoAttack) -> Weapon:
    """An automatic attack as a weapon that needs no Hit roll. Its hits are rolled as it fires."""
    return Weapon(
        id=auto.id,
        name=auto.name,
        mount="hull",
        arc="360",
        dice=0,
        strength=auto.strength,
        short_range=auto.range,
        long_range=auto.range,
        traits=auto.traits | {"automatic": 1},
    )


def unusable(titan: Titan, index: int) -> str:
    """Why a Titan's weapon cannot attack anything."""
    if index in titan.disabled:
        return "it is disabled"
    limit = titan.weapons[index].traits.get("limited")
    return "it has no shots left" if limit and titan.shots_fired.count(index) >= limit else ""


def guns_of(unit: Unit, *, with_smash: bool = True) -> list[Gun]:
    if isinstance(unit, Titan):
        guns = [Gun(str(i), weapon, unit.models) for i, weapon in enumerate(unit.weapons) if not unusable(unit, i)]
        if extra := unit.entry.chassis.extra_weapons:
            guns += [Gun(weapon.id, weapon, unit.models) for weapon in extra]
    else:
        by_type: dict[str, Gun] = {}
        for model in unit.standing:
            for weapon in unit.knight(model).weapons:
                carriers = by_type[weapon.id].models if weapon.id in by_type else ()
                by_type[weapon.id] = Gun(weapon.id, weapon, (*carriers, model))
        guns = list(by_type.values())
    return [*guns, Gun(SMASH, smash_of(unit), unit.standing)] if with_smash else guns


def is_melee(weapon: Weapon) -> bool:
    return "melee" in weapon.traits or (weapon.at_short is not None and "melee" in weapon.at_short.traits)
