"""What hits that get past a Titan's shields do: a matrix for each location, and for each weapon."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from moderati.armoury.profiles import Weapon
from moderati.engine.effects import Hooks
from moderati.engine.roll_specs import Die
from moderati.engine.situations import Hits
from moderati.engine.units import LOCATIONS, Titan
from moderati.odds import dice
from moderati.odds.armour import detonation_chances, warp_chances
from moderati.odds.dice import Chances
from moderati.odds.tracks import Matrix, powers, repeated, track_of
from moderati.rules import armour, damage, weapon_effects

_ONE_HIT = np.array([0.0, 1.0])


class WeaponHit(NamedTuple):
    """The Body's matrices after hits that tell on a weapon."""

    working: Matrix  # the first of them disables it
    disabled: Matrix


@dataclass(slots=True)
class Blow:
    """The matrices of one attack, each weighted by the chance that the attack lands there."""

    nothing: float = 0.0
    locations: dict[str, Matrix] = field(default_factory=dict)
    weapons: dict[int, WeaponHit] = field(default_factory=dict)

    def add(self, other: "Blow", weight: float = 1.0) -> None:
        self.nothing += weight * other.nothing
        for name, matrix in other.locations.items():
            self.locations[name] = self.locations.get(name, 0) + weight * matrix
        for index, (working, disabled) in other.weapons.items():
            before = self.weapons.get(index, (0, 0))
            self.weapons[index] = WeaponHit(before[0] + weight * working, before[1] + weight * disabled)

    def split(self) -> tuple["Blow", "Blow"]:
        """Of a plated hull's blow: the part that leaves the plating whole, and the part that uses it up."""

        def part(matrix: Matrix, used: int) -> Matrix:
            size = len(matrix) // 2
            return matrix[:size, used * size : (used + 1) * size]

        whole, used_up = (
            Blow(
                0 if used else self.nothing,
                {name: part(matrix, used) for name, matrix in self.locations.items()},
                {index: WeaponHit(*[part(each, used) for each in hit]) for index, hit in self.weapons.items()},
            )
            for used in (0, 1)
        )
        return whole, used_up


class Hull:
    def __init__(self, titan: Titan, hooks: Hooks, *, plated: bool = False) -> None:
        """If `plated`, its next Critical Hit is softened, and each matrix has every state twice: before, and after."""
        self.titan, self.hooks, self._plated = titan, hooks, plated
        self.tracks = {name: track_of(titan.chassis.locations[name]) for name in LOCATIONS}
        self._known_detonations: dict[int, Matrix] = {}

    def blows(self, hits: Hits, counts: Chances) -> tuple[Blow, Blow | None]:
        """The part of an attack that leaves the Titan running, and any part that Shock shuts it down in."""
        missed, counts = float(counts[0]), counts.copy()
        counts[0] = 0
        whole = self._impale(hits, float(counts.sum())) if "impale" in hits.traits else self._strike(hits, counts)
        if "shock" not in hits.traits or "impale" in hits.traits:
            whole.nothing += missed
            return whole, None
        glancing, running, shocked = self._glancing(whole), Blow(missed), Blow()
        whole.add(glancing, -1)
        for part, best in ((glancing, armour.SUPERFICIAL), (whole, armour.DIRECT)):
            shrugs = dice.chance_below(weapon_effects.shocks_on(best))
            running.add(part, shrugs)
            shocked.add(part, 1 - shrugs)
        return running, shocked

    @staticmethod
    def _glancing(blow: Blow) -> Blow:
        """The part in which every hit is Superficial: any better one moves a marker."""
        return Blow(blow.nothing, {name: np.diag(matrix.diagonal()) for name, matrix in blow.locations.items()})

    def _where(self, hits: Hits) -> dict[str, float]:
        chances = dict(damage.location_chances(self.titan, hits, self.hooks))
        if on_weapon := chances.pop("weapon", 0):
            carried = len(self.titan.weapons)
            chances |= {f"weapon:{index}": on_weapon / carried for index in range(carried)}
        return chances

    def _strike(self, hits: Hits, counts: Chances) -> Blow:
        blow = Blow()
        alike: dict[tuple[object, ...], tuple[float, WeaponHit | None]] = {}
        for name, chance in self._where(hits).items():
            if name in self.tracks:
                blow.locations[name] = self._on_location(name, hits, chance * counts)
                continue
            index, die = armour.weapon_index(name), armour.armour_roll(self.titan, hits, self.hooks, name).die
            weapon = self.titan.weapons[index]
            if (key := (weapon.disabled, armour.heavy_detonation(weapon), weapon.rules, die, chance)) not in alike:
                alike[key] = self._on_weapon(weapon, hits, die, chance * counts)
            spared, hit = alike[key]
            blow.nothing += spared
            if hit:
                blow.weapons[index] = hit
        return blow

    def _on_location(self, name: str, hits: Hits, counts: Chances) -> Matrix:
        track = self.tracks[name]
        if "warp" in hits.traits:
            return self._either_way(repeated(track.warped(), counts))
        location = self.titan.chassis.locations[name]
        rolls = [armour.armour_roll(self.titan, hits, self.hooks, name, lost) for lost in range(track.holes)]
        grades = [armour.grade_chances(roll.die, location) for roll in rolls]
        plain = track.struck(counts, grades)
        if not self._plated:
            return plain
        # With no Critical Hit among them, each hit has the other results in proportion.
        spared = np.zeros_like(plain)
        for hole, (direct, devastating, critical) in enumerate(grades):
            if rest := 1 - critical:
                lesser = [(direct / rest, devastating / rest, 0.0)] * track.holes
                rows = track.lost == hole
                spared[rows] = track.struck(counts * rest ** np.arange(len(counts)), lesser)[rows]
        softened = np.maximum(track.struck(counts, grades, softened=True) - spared, 0)
        return np.block([[spared, softened], [np.zeros_like(plain), plain]])

    def _either_way(self, matrix: Matrix) -> Matrix:
        return np.block([[matrix, 0 * matrix], [0 * matrix, matrix]]) if self._plated else matrix

    def _detonation(self, weapon: Weapon, strength: int) -> Matrix:
        strength += damage.detonation_bonus(self.titan, weapon, self.hooks)
        if strength not in self._known_detonations:
            blast = Hits(source="Detonation", strength=strength)
            self._known_detonations[strength] = self._on_location("body", blast, _ONE_HIT)
        return self._known_detonations[strength]

    def _on_weapon(self, weapon: Weapon, hits: Hits, die: Die, counts: Chances) -> tuple[float, WeaponHit | None]:
        """The chance that no hit tells, and what the others do."""
        if "warp" in hits.traits:
            return 0.0, self._warp_weapon(weapon, counts)
        chances = detonation_chances(weapon, die)
        if not chances:
            return float(counts.sum()), None
        weak, strong, tells = min(chances), max(chances), sum(chances.values())
        telling, size = dice.thinned(counts, tells), len(counts)
        # mixes[a, b] is the chance of a weak hits and b strong ones. The weak are resolved first.
        weaks, strongs = np.arange(size)[:, None], np.arange(size if strong > weak else 1)
        share, total = chances[weak] / tells, weaks + strongs
        ways = dice.pascal(2 * size)[total, weaks] * share**weaks * (1 - share) ** strongs
        mixes = np.concatenate([telling, np.zeros(size)])[total] * ways
        mixes[0, 0] = 0
        but_the_first = np.zeros_like(mixes)
        but_the_first[:-1] = mixes[1:]
        but_the_first[0, :-1] += mixes[0, 1:]
        stacks = powers(self._detonation(weapon, weak), size), powers(self._detonation(weapon, strong), len(strongs))
        return float(telling[0]), WeaponHit(_detonations(but_the_first, stacks), _detonations(mixes, stacks))

    def _warp_weapon(self, weapon: Weapon, counts: Chances) -> WeaponHit:
        body, critical = self.tracks["body"], warp_chances()[None]
        tears = self._either_way(critical * body.wounded(1) + (1 - critical) * np.eye(body.size))
        detonates = self._detonation(weapon, armour.detonation_strength(weapon, weapon.disabled)) @ tears
        return WeaponHit(tears @ repeated(detonates, np.append(counts[1:], 0)), repeated(detonates, counts))

    def _impale(self, hits: Hits, landed: float) -> Blow:
        needs = max(self.titan.scale - weapon_effects.impale_strength([hits]) + 1, 2)
        hauls, legs = landed * (1 - dice.chance_below(needs)), self.tracks["legs"]
        wounds = repeated(
            legs.matrix(legs.graded[armour.DEVASTATING]), dice.as_array(dice.totals(weapon_effects.IMPALE_HITS))
        )
        return Blow(landed - hauls, {"legs": self._either_way(hauls * wounds)})


def _detonations(mixes: Chances, stacks: Sequence[Matrix]) -> Matrix:
    weak, strong = stacks
    then = (mixes @ strong.reshape(len(strong), -1)).reshape(weak.shape)
    total: Matrix = (weak @ then).sum(axis=0)
    return total
