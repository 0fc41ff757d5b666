"""What one unit's weapons do to another at any range, worked out on first use and then kept."""

from bisect import bisect_left
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple

from moderati.armoury.profiles import Weapon
from moderati.bots.estimates.attack import AttackEstimate, TargetState
from moderati.bots.estimates.salvo import WeaponOptions, salvo_harm
from moderati.bots.estimates.wounds import Harm
from moderati.engine.effects import Hooks
from moderati.engine.questions import Shot, Sight
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Attack
from moderati.engine.units import Banner, Fixture, Titan, Unit
from moderati.rules.attack_profile import CLOSE, attack_profile, longest_range, traits_at
from moderati.rules.guns import SMASH, Gun, is_melee

ANYWHERE, FRONT, CORRIDOR = range(3)  # where a target lies: outside the Front arc, in it, or dead ahead
CLEAR = Sight()

_NEEDS = {"360": ANYWHERE, "front": FRONT, "corridor": CORRIDOR}
_ARCS = {"front": 0, "flank": 3, "rear": 6}
_BEYOND_ALL = 1000.0
_USEFUL_RANGE = 24.0  # from farther than this, something is usually in the way


class Mode(NamedTuple):
    """How a weapon is fired."""

    drain: bool = False
    maximal: bool = False
    aimed: bool = False
    copies: int = 0  # given: only so many of a Banner's weapons
    extra_dice: int = 0
    extra_strength: int = 0
    skill: int = 0


PLAIN = Mode()


@lru_cache(maxsize=256)
def _switched(mode: Mode, maximal: bool, aimed: bool) -> Mode:
    return mode._replace(maximal=maximal, aimed=aimed)


def _cover(sight: Sight) -> int:
    return 2 * sight.obscured + sight.legs


def bears(weapon: Weapon, shot: Shot) -> bool:
    return weapon.arc == "360" or (shot.corridor if weapon.arc == "corridor" else shot.front)


class Profile:
    """A unit as the attack profile sees it, as attacker or as target."""

    __slots__ = ("brawler", "guns", "narrow", "unit")

    def __init__(self, unit: Unit | Fixture, guns: list[Gun]) -> None:
        self.unit, self.guns = unit, guns
        self.brawler = any(is_melee(gun.weapon) and gun.key != SMASH for gun in guns)
        self.narrow = any(gun.weapon.arc == "corridor" for gun in guns)


class Matchup:
    """One unit's weapons against another unit."""

    def __init__(
        self, hooks: Hooks, tables: RuleTables, memory: Mapping[str, int], attacker: Profile, target: Profile
    ) -> None:
        self._hooks, self._tables, self._memory = hooks, tables, memory
        self.attacker, self._target = attacker, target.unit
        self._punches: dict[Hashable, AttackEstimate | None] = {}
        self._barrels: dict[Hashable, list[WeaponOptions]] = {}
        self._salvos: dict[int, list[WeaponOptions]] = {}
        self._harms: dict[int, Harm] = {}
        self._favoured: dict[TargetState, tuple[float, float]] = {}
        self._gun_bands = {gun.key: self._bands_of(gun) for gun in attacker.guns}
        # The ranges, ascending, at which anything changes.
        self.bands = sorted({inches for bands in self._gun_bands.values() for inches in bands} | {_BEYOND_ALL})

    def _bands_of(self, gun: Gun) -> list[float]:
        weapon, hooks = gun.weapon, self._hooks
        bands = {CLOSE, weapon.short_range, longest_range(weapon), *hooks.ranges}
        if "carapace" in weapon.traits:
            bands.add(self.attacker.unit.scale)
        for effect in hooks["ranges_to"]:
            bands.update(effect.ranges_to(self._target, self._memory))
        return sorted([inches for inches in bands if 0 < inches <= longest_range(weapon)])

    def punch(
        self, gun: Gun, distance: float, sight: Sight = CLEAR, tags: tuple[str, ...] = (), mode: Mode = PLAIN
    ) -> AttackEstimate | None:
        """One of `attacker.guns`, fired at a target that is in its arc; None if that is refused or hits nothing."""
        bands = self._gun_bands[gun.key]
        if (band := bisect_left(bands, distance)) == len(bands):
            return None
        key = (gun.key, band, _cover(sight), tags, mode)
        if key not in self._punches:
            tables, target = self._tables, self._target
            attack = Attack(
                self.attacker.unit,
                target,
                gun.weapon,
                Shot(distance=bands[band], sight=Sight(sight.obscured, sight.legs), tags=tags),
                location=("knight" if isinstance(target, Banner) else "body") if mode.aimed else "",
                drain=mode.drain,
                maximal=mode.maximal,
                copies=mode.copies or len(gun.models),
                extra_dice=mode.extra_dice,
                extra_strength=mode.extra_strength,
                skill=mode.skill,
                memory=self._memory,
            )
            profile = attack_profile(attack, self._hooks, tables)
            wasted = profile.refusal or profile.lost
            self._punches[key] = None if wasted else AttackEstimate(attack, profile, self._hooks, tables)
        return self._punches[key]

    def barrel(
        self, gun: Gun, distance: float, sight: Sight = CLEAR, tags: tuple[str, ...] = (), mode: Mode = PLAIN
    ) -> WeaponOptions | None:
        """With Maximal Fire, if the weapon has it."""
        if distance > longest_range(gun.weapon):
            return None
        key = (gun.key, bisect_left(self._gun_bands[gun.key], distance), _cover(sight), tags, mode)
        if (found := self._barrels.get(key)) is None:
            titan = isinstance(self.attacker.unit, Titan)
            if titan and "maximal-fire" in traits_at(gun.weapon, Shot(distance=distance)):
                mode = _switched(mode, True, mode.aimed)
            found = []
            if plain := self.punch(gun, distance, sight, tags, mode):
                can_aim = isinstance(self._target, Titan) and "blast" not in gun.weapon.traits and sight.obscured < 2
                aimed = self.punch(gun, distance, sight, tags, _switched(mode, mode.maximal, True)) if can_aim else None
                found.append(WeaponOptions(plain, aimed))
            self._barrels[key] = found
        return found[0] if found else None

    def harm(
        self,
        condition: TargetState,
        distance: float,
        lie: int = CORRIDOR,
        arc: str = "front",
        sight: Sight = CLEAR,
    ) -> Harm:
        """What a whole salvo does. `lie` is where the target lies, and `arc` the arc in which it is struck."""
        band = bisect_left(self.bands, distance)
        cover = 1 if sight is CLEAR else _cover(sight)
        # Bots ask this more than anything else, and a number is the quickest key.
        key = condition.key + band * 72 + cover * 9 + _ARCS[arc] + lie
        if (harm := self._harms.get(key)) is None:
            harm = self._harms[key] = salvo_harm(self._salvo(band, lie, sight), condition, arc)
        return harm

    def _salvo(self, band: int, lie: int, sight: Sight) -> list[WeaponOptions]:
        key = band * 24 + _cover(sight) * 3 + lie
        if (barrels := self._salvos.get(key)) is None:
            distance = self.bands[min(band, len(self.bands) - 1)]
            guns = [gun for gun in self.attacker.guns if _NEEDS[gun.weapon.arc] <= lie]
            barrels = self._salvos[key] = [barrel for gun in guns if (barrel := self.barrel(gun, distance, sight))]
        return barrels

    def favoured(self, condition: TargetState) -> tuple[float, float]:
        """The farthest range at which a salvo does nearly its best, and what it does there."""
        if (found := self._favoured.get(condition)) is None:
            bands = [inches for inches in self.bands if CLOSE < inches <= _USEFUL_RANGE] + [_USEFUL_RANGE]
            harms = [(inches, self.harm(condition, inches)[0]) for inches in bands]
            if self.attacker.brawler or not harms[0][1]:
                harms.insert(0, (1, 0.7 * self.harm(condition, CLOSE)[0]))
            best = max(harm for _, harm in harms)
            found = self._favoured[condition] = max(each for each in harms if each[1] >= 0.8 * best)
        return found

    def best_single(self, condition: TargetState, distance: float, lie: int, arc: str, sight: Sight) -> float:
        """What the best one of the weapons does, as on First Fire."""
        barrels = self._salvo(bisect_left(self.bands, distance), lie, sight)
        return max([salvo_harm([barrel], condition, arc)[0] for barrel in barrels], default=0.0)

    def charge(self, condition: TargetState, distance: float, arc: str, dice: int, share: float = 1) -> float:
        """What the attack at the end of a charge does, with a `share` of a Banner's Knights in reach."""
        best = 0.0
        for gun in self.attacker.guns:
            if is_melee(gun.weapon) and distance <= gun.weapon.short_range:
                mode = Mode(copies=max(1, round(share * len(gun.models))), extra_dice=dice)
                if barrel := self.barrel(gun, distance, mode=mode):
                    best = max(best, salvo_harm([barrel], condition, arc)[0])
        return best
