"""What one unit's weapons do to another at any range, worked out on first use and then kept."""

from bisect import bisect_left
from collections.abc import Hashable
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from moderati.armoury.profiles import Weapon
from moderati.bots.estimates.attack import AttackEstimate, TargetState, estimate
from moderati.bots.estimates.salvo import WeaponOptions, salvo_harm
from moderati.bots.estimates.wounds import Harm
from moderati.engine.effects import Hooks
from moderati.engine.questions import Shot, Sight
from moderati.engine.situations import Attack
from moderati.engine.state import State
from moderati.engine.units import Banner, Titan
from moderati.rules.attack_modes import in_mode, other_profiles
from moderati.rules.attack_profile import CLOSE, longest_range, traits_at
from moderati.rules.guns import SMASH, Gun, is_melee
from moderati.rules.targets import Target, range_bands

ANYWHERE, FRONT, CORRIDOR = range(3)  # where a target lies: outside the Front arc, in it, or dead ahead
CLEAR = Sight()

_NEEDS = {"360": ANYWHERE, "front": FRONT, "corridor": CORRIDOR}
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
    using: tuple[str, ...] = ()  # optional rules


PLAIN = Mode()


@lru_cache(maxsize=256)
def _switched(mode: Mode, maximal: bool, aimed: bool) -> Mode:
    return mode._replace(maximal=maximal, aimed=aimed)


def bears(weapon: Weapon, shot: Shot) -> bool:
    return weapon.arc == "360" or (shot.corridor if weapon.arc == "corridor" else shot.front)


class Matchup:
    """One unit's weapons against another unit."""

    def __init__(
        self, hooks: Hooks, state: State, attacker: Target, guns: list[Gun], target: Target, tags: tuple[str, ...] = ()
    ) -> None:
        """It keeps what it is given, so give it copies. `tags` are of the auras that hold for the target's saves."""
        self._hooks, self._state, self._attacker, self._target, self._tags = hooks, state, attacker, target, tags
        self._punches: dict[Hashable, AttackEstimate | None] = {}
        self._barrels: dict[Hashable, list[WeaponOptions]] = {}
        self._gun_bands = {gun.key: self._bands_of(gun.weapon) for gun in guns}
        self._arm(guns)

    def _arm(self, guns: list[Gun]) -> None:
        self.guns = guns
        self.brawler = any(is_melee(gun.weapon) and gun.key != SMASH for gun in guns)
        self.narrow = any(gun.weapon.arc == "corridor" for gun in guns)
        self._salvos: dict[Hashable, list[WeaponOptions]] = {}
        self._harms: dict[Hashable, Harm] = {}
        self._favoured: dict[Hashable, float] = {}
        self._fewer: dict[tuple[str, ...], Matchup] = {}
        # The ranges, ascending, at which anything changes.
        self.bands = sorted({inches for gun in guns for inches in self._gun_bands[gun.key]} | {_BEYOND_ALL})

    def with_only(self, keys: tuple[str, ...]) -> "Matchup":
        """The same with some of its guns. The two share what is worked out for each gun."""
        if (fewer := self._fewer.get(keys)) is None:
            fewer = self._fewer[keys] = copy(self)
            fewer._arm([gun for gun in self.guns if gun.key in keys])
        return fewer

    def _bands_of(self, weapon: Weapon) -> list[float]:
        bands = range_bands(self._hooks, self._attacker, self._target, [weapon], self._state.memory)
        reach = max(map(longest_range, [weapon, *other_profiles(self._attacker, weapon, self._hooks)]))
        return [inches for inches in bands if 0 < inches <= reach]

    def punch(
        self, gun: Gun, distance: float, sight: Sight = CLEAR, tags: tuple[str, ...] = (), mode: Mode = PLAIN
    ) -> AttackEstimate | None:
        """One of `guns`, fired at a target that is in its arc; None if that is refused or hits nothing."""
        bands = self._gun_bands[gun.key]
        if (band := bisect_left(bands, distance)) == len(bands):
            return None
        key = (gun.key, band, sight.obscured, sight.legs, tags, mode)
        if key not in self._punches:
            target = self._target
            attack = Attack(
                self._attacker,
                target,
                gun.weapon,
                Shot(distance=bands[band], sight=Sight(sight.obscured, sight.legs), tags=tags + self._tags),
                location=("knight" if isinstance(target, Banner) else "body") if mode.aimed else "",
                drain=mode.drain,
                maximal=mode.maximal,
                copies=mode.copies or len(gun.models),
                extra_dice=mode.extra_dice,
                extra_strength=mode.extra_strength,
                skill=mode.skill,
                state=self._state,
            )
            for effect in self._hooks.on("offers_mode", self._attacker, target) if mode.using else ():
                attack = in_mode(attack, effect) if effect.id in mode.using else attack
            self._punches[key] = estimate(attack, self._hooks, self._state.tables)
        return self._punches[key]

    def barrel(
        self,
        gun: Gun,
        distance: float,
        sight: Sight = CLEAR,
        tags: tuple[str, ...] = (),
        mode: Mode = PLAIN,
        *,
        aims: bool = True,
    ) -> WeaponOptions | None:
        """With Maximal Fire, if the weapon has it. Unless it `aims`, a gun's Targeted Attack is not worked out."""
        if distance > longest_range(gun.weapon):
            return None
        key = (gun.key, bisect_left(self._gun_bands[gun.key], distance), sight.obscured, sight.legs, tags, mode, aims)
        if (found := self._barrels.get(key)) is None:
            titan = isinstance(self._attacker, Titan)
            if titan and "maximal-fire" in traits_at(gun.weapon, Shot(distance=distance)):
                mode = _switched(mode, True, mode.aimed)
            found = []
            if plain := self.punch(gun, distance, sight, tags, mode):
                can_aim = isinstance(self._target, Titan) and "blast" not in gun.weapon.traits and sight.obscured < 2
                can_aim = can_aim and (aims or plain.hits.melee)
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
        key = (condition, band, lie, arc, sight.obscured, sight.legs)
        if (harm := self._harms.get(key)) is None:
            harm = self._harms[key] = salvo_harm(self._salvo(band, lie, sight, condition), condition, arc)
        return harm

    def _salvo(self, band: int, lie: int, sight: Sight, condition: TargetState) -> list[WeaponOptions]:
        aims = condition.worn > 0  # a whole target has no weak spot
        key = (band, lie, sight.obscured, sight.legs, aims)
        if (barrels := self._salvos.get(key)) is None:
            distance = self.bands[min(band, len(self.bands) - 1)]
            guns = [gun for gun in self.guns if _NEEDS[gun.weapon.arc] <= lie]
            options = [self.barrel(gun, distance, sight, aims=aims) for gun in guns]
            barrels = self._salvos[key] = [each for each in options if each]
        return barrels

    def favoured(self, condition: TargetState) -> tuple[float, float]:
        """The farthest range at which a salvo does nearly its best, and what it does there."""
        key = (bool(condition.levels), condition.plating)
        if (inches := self._favoured.get(key)) is None:
            # Damage hardly changes which range is best, so it is judged against a whole target.
            whole = condition.undamaged()
            bands = [inches for inches in self.bands if CLOSE < inches <= _USEFUL_RANGE] + [_USEFUL_RANGE]
            harms = [(inches, self._harm_from(whole, inches)) for inches in bands]
            if self.brawler or not harms[0][1]:
                harms.append((1, self._harm_from(whole, 1)))
            best = max(harm for _, harm in harms)
            inches = self._favoured[key] = max(inches for inches, harm in harms if harm >= 0.8 * best)
        return inches, self._harm_from(condition, inches)

    def _harm_from(self, condition: TargetState, inches: float) -> float:
        """A unit may well fail to get to grips, so a salvo up close counts for less."""
        return self.harm(condition, inches)[0] if inches > CLOSE else 0.7 * self.harm(condition, CLOSE)[0]

    def best_single(self, condition: TargetState, distance: float, lie: int, arc: str, sight: Sight) -> float:
        """What the best one of the weapons does on First Fire: by itself, or by opening the way for the salvo."""
        barrels = self._salvo(bisect_left(self.bands, distance), lie, sight, condition)
        best = max([salvo_harm([barrel], condition, arc)[0] for barrel in barrels], default=0.0)
        if not (best and condition.levels):
            return best
        with_more = max(salvo_harm([barrel, *barrels], condition, arc)[0] for barrel in barrels)
        return max(best, with_more - self.harm(condition, distance, lie, arc, sight)[0])

    def charge(self, condition: TargetState, distance: float, arc: str, dice: int, share: float = 1) -> float:
        """What the attack at the end of a charge does, with a `share` of a Banner's Knights in reach."""
        best = 0.0
        for gun in self.guns:
            if is_melee(gun.weapon) and distance <= gun.weapon.short_range:
                mode = Mode(copies=max(1, round(share * len(gun.models))), extra_dice=dice)
                if barrel := self.barrel(gun, distance, mode=mode):
                    best = max(best, salvo_harm([barrel], condition, arc)[0])
        return best
