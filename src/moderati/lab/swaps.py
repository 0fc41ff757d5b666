"""Changes of weapon that are legal and look worth a test, by the bots' estimate of what a Titan's guns would do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any, NamedTuple

from moderati.abilities.lists.legality import check
from moderati.armoury.force import Force, TitanEntry
from moderati.armoury.profiles import Weapon
from moderati.bots.estimates.cache import FiringTables
from moderati.errors import ModeratiError
from moderati.lab.list_test import ListTest
from moderati.lab.loadouts import guns_for, with_gun
from moderati.scenarios.initial_state import new_state, plain_table
from moderati.scenarios.rulebook import RULEBOOK

_MOST = 4
_WORTH_A_TEST = 0.05
_OPENING_RANGE = 30  # inches between the forces as they deploy
_ENEMY_PACE = 4  # inches a round
_NEAREST = 4


class Swap(NamedTuple):
    force: Force
    unit: int
    place: int
    weapon: Weapon
    gain: float = 0  # the share by which the Titan's salvo is estimated to grow

    @property
    def id(self) -> str:
        return f"{self.unit}.{self.place}.{self.weapon.id}"

    @property
    def titan(self) -> TitanEntry:
        titan = self.force.units[self.unit]
        assert isinstance(titan, TitanEntry)
        return titan

    @property
    def old(self) -> Weapon:
        return self.titan.weapons[self.place]

    @property
    def points(self) -> int:
        return self.weapon.points - self.old.points

    @property
    def rearmed(self) -> TitanEntry:
        return with_gun(self.titan, self.place, self.weapon)

    @property
    def result(self) -> Force:
        units = list(self.force.units)
        units[self.unit] = self.rearmed
        return replace(self.force, name=f"{self.force.name}, with {self.weapon.name}", units=tuple(units))

    def as_json(self) -> dict[str, Any]:
        named = {"unit": self.unit, "from": self.old.id, "to": self.weapon.id}
        return named | {"points": self.points, "gain": round(self.gain, 3)}


def usual_limit(force: Force) -> int:
    """Lists are written to round numbers of points."""
    return -(-force.points // 50) * 50


def swap_named(force: Force, swap_id: str) -> Swap:
    for swap in _swaps(force):
        if swap.id == swap_id:
            return swap
    raise ModeratiError("That swap no longer fits the list.")


def suggestions(test: ListTest, limit: int | None = None) -> list[Swap]:
    """For the test's first list, the best swap for each loadout, and the best of those first."""
    force = test.lists[0]
    spare, faults = (limit or usual_limit(force)) - force.points, len(check(force))
    loadouts = {(each.chassis.id, *(gun.id for gun in each.weapons)): (at, each) for at, each in _titans(force)[::-1]}
    best = []
    for number, titan in loadouts.values():
        now = _salvo(force, titan, test.rivals) or 1
        affordable = [swap for swap in _swaps(force) if swap.unit == number and swap.points <= spare]
        legal = [swap for swap in affordable if len(check(swap.result)) <= faults]
        rated = [swap._replace(gain=_salvo(force, swap.rearmed, test.rivals) / now - 1) for swap in legal]
        best += sorted(rated, key=lambda swap: -swap.gain)[:1]
    return sorted((swap for swap in best if swap.gain >= _WORTH_A_TEST), key=lambda swap: -swap.gain)[:_MOST]


def _titans(force: Force) -> list[tuple[int, TitanEntry]]:
    return [(number, unit) for number, unit in enumerate(force.units) if isinstance(unit, TitanEntry)]


def _swaps(force: Force) -> Iterator[Swap]:
    """A weapon that has wargear is left alone. One salvo would flatter a Limited weapon, so none is put in."""
    for number, titan in _titans(force):
        for place, old in enumerate(titan.weapons):
            others = [] if old.rules else [gun for gun in guns_for(titan, place) if gun.id != old.id]
            yield from (Swap(force, number, place, gun) for gun in others if "limited" not in gun.traits)


def _salvo(force: Force, entry: TitanEntry, rivals: Sequence[Force]) -> float:
    """The points that a Titan's salvo takes from an average enemy, shielded or not, as the two close over a battle."""
    harms = []
    for rival in rivals:
        state = new_state(plain_table(), {"blue": replace(force, units=(entry,)), "green": rival}, ())
        tables, (titan,) = FiringTables(state, RULEBOOK.hooks(state.effects)), state.units_of("blue")
        closing = entry.chassis.speed[0] + _ENEMY_PACE
        ranges = [max(_OPENING_RANGE - closing * moves, _NEAREST) for moves in range(1, 4)]
        for enemy in state.units_of("green"):
            whole, matchup = tables.condition(enemy), tables.matchup(titan, enemy)
            states = (whole, tables.unshielded(whole))
            harms += [enemy.entry.points * matchup.harm(each, inches)[0] for each in states for inches in ranges]
    return fmean(harms)
