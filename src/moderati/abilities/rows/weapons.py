"""Which weapons a piece of wargear fits, and wargear that each weapon uses once."""

from collections.abc import Callable

from moderati.abilities.base import ONCE_A_BATTLE, weapons_of
from moderati.abilities.rows.categories import Wargear
from moderati.armoury.profiles import Weapon
from moderati.engine.state import State
from moderati.engine.units import Unit


def named(*words: str) -> Callable[[Weapon], bool]:
    return lambda weapon: any(word in weapon.id for word in words)


def with_trait(name: str) -> Callable[[Weapon], bool]:
    return lambda weapon: name in weapon.traits


apocalypse_launcher, apocalypse_missiles = named("apocalypse-missile-launcher"), named("apocalypse-missile")


def small_blast(weapon: Weapon) -> bool:
    return weapon.traits.get("blast") == 3


class OnceAWeapon(Wargear):
    """Each weapon that it is fitted to may use it once."""

    limit = ONCE_A_BATTLE

    def unspent(self, unit: Unit, state: State | None) -> bool:
        fitted = sum(self.id in weapon.rules for weapon in weapons_of(unit.entry))
        return unit.marks.get(f"{self.id}/used", 0) < max(fitted, 1)
