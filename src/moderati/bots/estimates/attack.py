"""A quick estimate of what one weapon's attack does to a target. It reads the same rolls as the dice do."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import NamedTuple

from moderati.bots.estimates.wounds import NO_HARM, Harm, Track, any_reaches, spread_of, track_of, wear
from moderati.engine.effects import Hooks
from moderati.engine.roll_specs import Die
from moderati.engine.rolls import mean_of
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Attack, Hits
from moderati.engine.units import LOCATIONS, Banner, Fixture, Titan, Unit, enlist
from moderati.geometry.plane import clamp
from moderati.rules import armour, banners, damage, shields
from moderati.rules.attack_modes import terms_of
from moderati.rules.attack_profile import (
    VORTEX_HITS,
    AttackProfile,
    as_taken,
    attack_profile,
    hit_chances,
    landed_hits,
    rift_hits,
)
from moderati.rules.guns import rolled_dice

_WEAPON_LOST = 0.07  # of the Titan; it may well be repaired
_WARP_HIT, _IMPALED, _SHOCKED, _STAGGERED = 0.09, 0.05, 0.1, 0.02


class FixtureArmour(NamedTuple):
    """The share of a fixture that an Armour roll takes away, in steps: each total adds its share."""

    steps: tuple[tuple[int, float], ...]


class TargetState:
    """A target's damage and shields. It holds a copy of the target, so results can be cached by it."""

    __slots__ = ("hull", "levels", "plating", "target", "tracks", "worn")

    def __init__(self, target: Unit | Fixture, plating: FixtureArmour | None = None) -> None:
        self.target, self.plating = target, plating
        self.levels = 0  # of void shields
        self.worn = 0.0  # how near it is to being destroyed, from 0 to 1
        self.tracks = {}  # a Titan's, by location
        self.hull: Hashable = self  # alike for states that differ only in their shields
        if isinstance(target, Titan):
            locations = target.chassis.locations
            self.tracks = {at: track_of(locations[at]) for at in LOCATIONS}
            self.levels = len(target.chassis.void_shields) - 1 - target.shields_lost
            self.worn = max(wear(locations[at], target.structure_lost[at], target.critical[at]) for at in LOCATIONS)
            self.hull = tuple((target.structure_lost[at], target.critical[at]) for at in LOCATIONS)
        elif isinstance(target, Banner):
            self.worn = target.total_lost / target.chassis.structure_per_model / len(target.models)

    def undamaged(self) -> "TargetState":
        """The same target whole, and with all its shields if it has any left."""
        if isinstance(self.target, Fixture):
            return self
        whole = enlist(self.target.entry, self.target.id, self.target.side)
        if isinstance(whole, Titan) and not self.levels:
            whole.shields_lost = len(whole.chassis.void_shields) - 1
        return TargetState(whole)


def _scores(attack: Attack, profile: AttackProfile) -> tuple[int, float, float]:
    """The dice, and each one's chance of scoring one hit and two."""
    rolled = profile.dice
    dice = rolled + (round(mean_of(f"D{sides}")) * attack.copies if (sides := rolled_dice(attack.weapon)) else 0)
    single = double = 0.0
    for pool in profile.pools:
        misses, ones, *_ = hit_chances(profile, pool)
        weight = pool.dice / rolled if rolled else 1
        single += weight * ones
        double += weight * (1 - misses - ones)
    if not profile.blast:
        return dice, single, double
    target = attack.target
    radius = target.scale / 3 if isinstance(target, Fixture) else min(target.chassis.base_radii)
    true = single + double
    stray = (1 - true) / (2 * mean_of(profile.scatter) - 1) * (0.3 if profile.scatters else 1)
    if isinstance(target, Banner) and len(target.models) > 1:
        dice += dice * (profile.blast > 3)
    if "vortex" in profile.traits:
        return dice * round(mean_of(VORTEX_HITS)), true + stray * radius, 0.0
    return dice, stray * profile.blast / 2, true + stray * int(radius)


def estimate(attack: Attack, hooks: Hooks, tables: RuleTables) -> "AttackEstimate | None":
    """None if the attack is refused, or hits nothing."""
    profile = attack_profile(attack, hooks, tables)
    return None if profile.refusal or profile.lost else AttackEstimate(attack, profile, hooks, tables)


class AttackEstimate:
    """An attack whose numbers are settled, whatever damage its target has."""

    def __init__(self, attack: Attack, profile: AttackProfile, hooks: Hooks, tables: RuleTables) -> None:
        self._attack, self._profile, self._hooks, self._tables = attack, profile, hooks, tables
        dice, single, double = _scores(attack, profile)
        self.terms = terms = terms_of(attack, hooks)
        dice *= 1 + terms.repeats
        self.spread = spread_of(dice, single, double)
        self.mean = dice * (single + 2 * double)
        self.hits = hits = self._landed(attack)
        felt = self.mean if hits.strength >= shields.WEAKEST_FELT else 0.0
        self.saves = felt + hits.voidbreaker * (1 - self.spread[0])  # the void saves that it forces
        self.pushes = profile.pushes * (1 + terms.repeats) + terms.push
        self.heat = profile.dice * (1 + terms.repeats) / 6 if profile.overheats else 0.0  # on average
        self._in_arc = {"front": hits}
        self._harms: dict[Hashable, Harm] = {}
        self._wounds: dict[tuple[str, str, int, int], Harm] = {}
        self._strips: dict[int, float] = {}
        self._where: Mapping[str, float] = {}

    def _landed(self, attack: Attack) -> Hits:
        profile, tables = self._profile, self._tables
        hits = rift_hits(tables) if "vortex" in profile.traits else landed_hits(attack, profile, 0, tables=tables)
        return as_taken(attack.target, hits, self._hooks)

    def _die(self, arc: str, location: str = "", lost: int | None = None) -> Die:
        """The Armour die against the target in this arc, on a location that has lost so much Structure."""
        if arc not in self._in_arc:
            attack = self._attack
            self._in_arc[arc] = self._landed(replace(attack, shot=replace(attack.shot, arc=arc)))
        return armour.armour_roll(self._attack.target, self._in_arc[arc], self._hooks, location, lost).die

    def strips(self, titan: Titan) -> float:
        """The shield levels that it should take off, were there no end to them."""
        if (levels := self._strips.get(titan.shields_lost)) is None:
            assert isinstance(self._attack.target, Titan)
            target = self._attack.target.clone()
            target.shields_lost = titan.shields_lost
            save = shields.void_save(target, self.hits, self._hooks)
            further = mean_of(save.further) * (1 - self.spread[0]) if save.further and self.saves else 0
            levels = self._strips[titan.shields_lost] = (self.saves + further) * (1 - save.chance)
        return levels

    def harm(self, condition: TargetState, arc: str, location: str = "") -> Harm:
        """What it does once no void shield is in the way."""
        key = (condition.hull, arc, location)
        if (harm := self._harms.get(key)) is None:
            target = condition.target
            if isinstance(target, Titan):
                harm = self._on_titan(target, condition, arc, location)
                if ward := shields.ward_save(target, self.hits):
                    harm = harm[0] * (1 - ward.chance), harm[1] * (1 - ward.chance)
            elif isinstance(target, Banner):
                harm = self._on_banner(target)
            else:
                harm = self._on_fixture(condition.plating)
            self._harms[key] = harm
        return harm

    def _on_titan(self, titan: Titan, condition: TargetState, arc: str, location: str) -> Harm:
        hits, lands = self.hits, 1 - self.spread[0]
        traits = hits.traits
        if "warp" in traits:
            return self.mean * _WARP_HIT * (1 + max(titan.critical.values())), 0.0
        if "impale" in traits:
            return lands * _IMPALED * (1 + (hits.strength + 4 > titan.scale)), 0.0
        gain = lands * (_SHOCKED * ("shock" in traits) + _STAGGERED * ("quake" in traits or "concussive" in traits))
        kill = 0.0
        if not (location or self._where):
            assert isinstance(self._attack.target, Titan)
            self._where = damage.location_chances(self._attack.target, hits, self._hooks)
        for at, share in [(location, 1.0)] if location else self._where.items():
            key = (arc, at, titan.structure_lost.get(at, 0), titan.critical.get(at, 0))
            if (wound := self._wounds.get(key)) is None:
                wound = self._wounds[key] = self._wound(titan, condition.tracks.get(at), *key)
            worn, dead = wound
            gain += share * worn
            kill += share * dead
        return gain, kill

    def _wound(self, titan: Titan, track: Track | None, arc: str, at: str, lost: int, critical: int) -> Harm:
        """What the attack does if it lands on this location, or with no track on a weapon."""
        if track:
            return track.harm(self.spread, self._die(arc, at, lost), lost, critical)
        return _WEAPON_LOST * any_reaches(self.spread, self._die(arc, "weapon:0"), titan.weapons[0].disabled), 0.0

    def _on_banner(self, banner: Banner) -> Harm:
        assert isinstance(self._attack.target, Banner)
        target = replace(self._attack.target, models=banner.models, losses=banner.losses)
        save = banners.ion_save(target, self.hits, self._hooks, self._tables)
        through = self.mean * (1 - save.chance if save else 1)
        each, lost = banner.chassis.structure_per_model, banner.total_lost
        direct, devastating, critical = armour.grade_chances(self._die("front", "", lost), banner.chassis.armour)
        points = through * (each / 2 + 1 if "warp" in self.hits.traits else direct + 2 * devastating + each * critical)
        whole = len(banner.models) * each
        left = whole - lost
        return min(points, 0.9 * left) / whole, clamp(points / left - 0.4, 0.0, 0.9)

    def _on_fixture(self, plating: FixtureArmour | None) -> Harm:
        if plating is None or "warp" in self.hits.traits or "impale" in self.hits.traits:
            return NO_HARM
        die = self._die("front")
        each = sum(share * armour.chance_of_total(die, total) for total, share in plating.steps)
        return min(1.0, self.mean * each), 0.0
