"""One weapon's attack, boiled down from its profile, and what that does to a target."""

from itertools import count
from typing import NamedTuple

from moderati.bots.estimates.wounds import (
    NO_HARM,
    ArmourRoll,
    Harm,
    Track,
    any_reaches,
    blow_of,
    grades,
    reaches,
    spread_of,
    track_of,
    wear,
)
from moderati.engine.effects import Hooks
from moderati.engine.rolls import parse_dice
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Attack
from moderati.engine.units import LOCATIONS, Banner, Fixture, Titan, Unit
from moderati.geometry.plane import clamp
from moderati.rules import armour, banners, shields
from moderati.rules.attack_profile import ARC_BONUS, AttackProfile, landed_hits
from moderati.rules.damage import LOCATION_DIE, location_of
from moderati.rules.templates import SCATTER


def _shares(faces: list[str]) -> list[tuple[str, float]]:
    return [(at, faces.count(at) / len(faces)) for at in dict.fromkeys(faces)]


_FACES = [location_of(face) for face in LOCATION_DIE]
_SHARES = _shares([at for at in _FACES if at != "legs"]), _shares(_FACES)  # with the legs hidden, and in sight
_SCATTER_INCHES = parse_dice(SCATTER)[1]
_WEAPON_LOST = 0.07  # of the Titan; it may well be repaired
_WARP_HIT, _IMPALED, _SHOCKED, _STAGGERED = 0.09, 0.05, 0.1, 0.02
_SMASH_DICE, _VORTEX_HITS, _VORTEX_STRENGTH = 2, 3, 10


_keys = count(step=10_000)


class FixtureArmour(NamedTuple):
    """The share of a fixture that an Armour roll takes away, in steps: each total adds its share."""

    steps: tuple[tuple[int, float], ...]


class TargetState:
    """A target as far as damage goes. It is a private copy, so what is worked out from it can be kept."""

    __slots__ = ("key", "levels", "plating", "target", "tracks", "worn")

    def __init__(self, target: Unit | Fixture, plating: FixtureArmour | None = None) -> None:
        self.target, self.plating = target, plating
        self.key = next(_keys)  # no other has it, or any of the 9,999 numbers after it
        self.levels = 0  # of void shields
        self.worn = 0.0  # how near it is to being destroyed, from 0 to 1
        self.tracks: dict[str, Track] = {}  # a Titan's, by location
        if isinstance(target, Titan):
            locations = target.chassis.locations
            self.tracks = {at: track_of(locations[at]) for at in LOCATIONS}
            self.levels = len(target.chassis.void_shields) - 1 - target.shields_lost
            self.worn = max(wear(locations[at], target.structure_lost[at], target.critical[at]) for at in LOCATIONS)
        elif isinstance(target, Banner):
            lost = len(target.losses) + target.structure_lost / target.chassis.structure_per_model
            self.worn = lost / len(target.models)


def _scores(attack: Attack, profile: AttackProfile) -> tuple[int, float, float]:
    """The dice, and each one's chance of scoring one hit and two."""
    rolled = profile.dice
    dice = rolled + (_SMASH_DICE * attack.copies if "smash" in profile.traits else 0)
    if not profile.rolls_to_hit:
        return dice, 1.0, 0.0
    single = double = 0.0
    for pool in profile.pools:
        weight = (pool.dice / rolled if rolled else 1) * (7 / 6 if profile.reroll_ones else 1) / 6
        doubles = profile.hits_from(6, pool) - 1
        single += weight * (7 - pool.hits_on - doubles)
        double += weight * doubles
    if not profile.blast:
        return dice, single, double
    target = attack.target
    radius = 2.0 if isinstance(target, Fixture) else min(target.chassis.base_radii)
    true = 0.0 if profile.scatters else single + double
    stray = (1 - true) / _SCATTER_INCHES * (0.3 if profile.scatters else 1)
    if isinstance(target, Banner) and len(target.models) > 1:
        dice += dice * (profile.blast > 3)
    if "vortex" in profile.traits:
        return dice * _VORTEX_HITS, true + stray * radius, 0.0
    return dice, stray * profile.blast / 2, true + stray * int(radius)


class AttackEstimate:
    """An attack whose numbers are settled, whatever state its target is in."""

    __slots__ = ("_bonus", "_harms", "_hooks", "_plain", "_tables", "heat", "hits", "mean", "pushes", "saves", "spread")

    def __init__(self, attack: Attack, profile: AttackProfile, hooks: Hooks, tables: RuleTables) -> None:
        self._hooks, self._tables = hooks, tables
        dice, single, double = _scores(attack, profile)
        self._harms: dict[tuple[TargetState, str, str], Harm] = {}
        self.spread = spread_of(dice, single, double)
        self.mean = dice * (single + 2 * double)
        self.hits = hits = landed_hits(attack, profile, 0, tables=tables)
        if "vortex" in hits.traits:
            hits.strength = _VORTEX_STRENGTH
        self._bonus = sum(modifier.amount for modifier in armour.armour_modifiers(hits, hooks, None))
        self._plain = blow_of(hits, self._bonus)
        felt = self.mean if hits.strength >= shields.WEAKEST_FELT else 0.0
        self.saves = felt + hits.voidbreaker * (1 - self.spread[0])  # the void saves that it forces
        self.pushes = profile.pushes
        self.heat = profile.dice / 6 if attack.maximal else 0.0

    def strips(self, titan: Titan) -> float:
        """The shield levels that it should take off, were there no end to them."""
        return self.saves * (shields.saves_on(shields.save_need(titan, self.hits)) - 1) / 6

    def harm(self, condition: TargetState, arc: str, location: str = "") -> Harm:
        """What it does once no void shield is in the way."""
        key = (condition, arc, location)
        if (harm := self._harms.get(key)) is None:
            target = condition.target
            if isinstance(target, Titan):
                harm = self._on_titan(
                    target, condition.tracks, ARC_BONUS[arc].amount if arc in ARC_BONUS else 0, location
                )
            elif isinstance(target, Banner):
                harm = self._on_banner(target)
            else:
                harm = self._on_fixture(condition.plating)
            self._harms[key] = harm
        return harm

    def _blow(self, bonus: int, lost: int | None) -> ArmourRoll:
        if lost is None or not self._hooks["armour_modifier"]:
            return blow_of(self.hits, bonus + self._bonus) if bonus else self._plain
        modifiers = armour.armour_modifiers(self.hits, self._hooks, lost)
        return blow_of(self.hits, bonus + sum(modifier.amount for modifier in modifiers))

    def _on_titan(self, titan: Titan, tracks: dict[str, Track], bonus: int, location: str) -> Harm:
        hits, lands = self.hits, 1 - self.spread[0]
        traits = hits.traits
        if "warp" in traits:
            return self.mean * _WARP_HIT * (1 + max(titan.critical.values())), 0.0
        if "impale" in traits:
            return lands * _IMPALED * (1 + (hits.strength + 4 > titan.scale)), 0.0
        gain = lands * (_SHOCKED * ("shock" in traits) + _STAGGERED * ("quake" in traits or "concussive" in traits))
        kill = 0.0
        for at, share in [(location, 1.0)] if location else _SHARES[hits.legs_visible]:
            if track := tracks.get(at):
                lost = titan.structure_lost[at]
                blow = self._blow(bonus + track.location.structure[lost], lost)
                worn, dead = track.harm(self.spread, blow, lost, titan.critical[at])
            else:
                worn, dead = self._on_weapons(titan, self._blow(bonus, None)), 0.0
            gain += share * worn
            kill += share * dead
        return gain, kill

    def _on_weapons(self, titan: Titan, blow: ArmourRoll) -> float:
        if not titan.weapons:
            return 0.0
        return _WEAPON_LOST * any_reaches(self.spread, blow, titan.weapons[0].disabled)

    def _on_banner(self, banner: Banner) -> Harm:
        hits, chassis = banners.as_felt(banner, self.hits), banner.chassis
        need = banners.ion_save(banner, hits, self._tables)
        through = self.mean * ((shields.saves_on(need) - 1) / 6 if need else 1)
        each = chassis.structure_per_model
        lost = banner.structure_lost + len(banner.losses) * each
        direct, devastating, critical = grades(self._blow(hits.strength - self.hits.strength, lost), chassis.armour)
        points = through * (each / 2 + 1 if "warp" in hits.traits else direct + 2 * devastating + each * critical)
        whole = len(banner.models) * each
        left = whole - lost
        return min(points, 0.9 * left) / whole, clamp(points / left - 0.4, 0.0, 0.9)

    def _on_fixture(self, plating: FixtureArmour | None) -> Harm:
        if plating is None or "warp" in self.hits.traits or "impale" in self.hits.traits:
            return NO_HARM
        blow = self._blow(0, None)
        return min(1.0, self.mean * sum(share * reaches(blow, total) for total, share in plating.steps)), 0.0
