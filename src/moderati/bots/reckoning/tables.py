"""Firing tables: what each unit does to each other at any range, worked out on first use and then kept.

Everything here is computed from stand-ins that are built from the key under which the result is kept. So a kept
result never depends on anything but its key, and a bot with empty tables plays exactly as one with full ones.
"""

from bisect import bisect_left
from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from moderati.armoury.force import BannerEntry, TitanEntry
from moderati.armoury.profiles import Weapon
from moderati.bots.reckoning.punch import Condition, Plating, Punch
from moderati.bots.reckoning.salvo import Barrel, salvo_harm
from moderati.bots.reckoning.wounds import Harm
from moderati.engine.effects import Effect, Hooks
from moderati.engine.questions import Shot, Sight
from moderati.engine.situations import Attack
from moderati.engine.state import State
from moderati.engine.table import Side
from moderati.engine.tables import Tables
from moderati.engine.units import LOCATIONS, Banner, Fixture, Loss, Titan, Unit, enlist
from moderati.rules.guns import SMASH, Gun, guns_of, is_melee
from moderati.rules.profile import CLOSE, attack_profile, longest_range, traits_at
from moderati.rules.sequence import PHASES

ANYWHERE, FRONT, CORRIDOR = range(3)  # where a target lies: outside the Front arc, in it, or dead ahead
CLEAR = Sight()

_NEEDS = {"360": ANYWHERE, "front": FRONT, "corridor": CORRIDOR}
_ATTACK_HOOKS = (
    "ranges_to",
    "forbids",
    "loses_shot",
    "scatters_shot",
    "hit_modifier",
    "dice_modifier",
    "strength_modifier",
    "voidbreaker_modifier",
    "armour_modifier",
)
_BOOKKEEPING = frozenset((*PHASES, "no-orders", "last-order"))
_BEYOND_ALL = 1000.0
_USEFUL_RANGE = 24.0  # from farther than this, something is usually in the way
_MOST_TABLES = 24
_MOST_KEPT = 1500  # pairs of units; past that the tables start afresh

Notes = tuple[tuple[str, int], ...]
Effects = tuple[tuple[type[Effect], Side | None], ...]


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

    __slots__ = ("_barrels", "_gun_bands", "_harms", "_hooks", "_punches", "_tables", "_target", "attacker", "bands")

    def __init__(self, tables: "FiringTables", hooks: Hooks, attacker: Profile, target: Profile) -> None:
        self._tables, self._hooks, self.attacker, self._target = tables, hooks, attacker, target.unit
        self._punches: dict[Hashable, Punch | None] = {}
        self._barrels: dict[Hashable, list[Barrel]] = {}
        self._harms: dict[Hashable, Harm] = {}
        self._gun_bands = {gun.key: self._bands_of(gun) for gun in attacker.guns}
        # The ranges, ascending, at which anything changes.
        self.bands = sorted({inches for bands in self._gun_bands.values() for inches in bands} | {_BEYOND_ALL})

    def _bands_of(self, gun: Gun) -> list[float]:
        weapon, hooks = gun.weapon, self._hooks
        bands = {CLOSE, weapon.short_range, longest_range(weapon), *hooks.ranges}
        if "carapace" in weapon.traits:
            bands.add(self.attacker.unit.scale)
        for effect in hooks["ranges_to"]:
            bands.update(effect.ranges_to(self._target, self._tables.memory))
        return sorted([inches for inches in bands if 0 < inches <= longest_range(weapon)])

    def punch(
        self, gun: Gun, distance: float, sight: Sight = CLEAR, tags: tuple[str, ...] = (), mode: Mode = PLAIN
    ) -> Punch | None:
        """One of `attacker.guns`, fired at a target that is in its arc; None if that is refused or hits nothing."""
        bands = self._gun_bands[gun.key]
        if (band := bisect_left(bands, distance)) == len(bands):
            return None
        key = (gun.key, band, sight.obscured, sight.legs, tags, mode)
        if key not in self._punches:
            tables, target = self._tables.tables, self._target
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
                memory=self._tables.memory,
            )
            profile = attack_profile(attack, self._hooks, tables)
            wasted = profile.refusal or profile.lost
            self._punches[key] = None if wasted else Punch(attack, profile, self._hooks, tables)
        return self._punches[key]

    def barrel(
        self, gun: Gun, distance: float, sight: Sight = CLEAR, tags: tuple[str, ...] = (), mode: Mode = PLAIN
    ) -> Barrel | None:
        """With Maximal Fire, if the weapon has it."""
        if distance > longest_range(gun.weapon):
            return None
        key = (gun.key, bisect_left(self._gun_bands[gun.key], distance), sight.obscured, sight.legs, tags, mode)
        if (found := self._barrels.get(key)) is None:
            titan = isinstance(self.attacker.unit, Titan)
            if titan and "maximal-fire" in traits_at(gun.weapon, Shot(distance=distance)):
                mode = mode._replace(maximal=True)
            found = []
            if plain := self.punch(gun, distance, sight, tags, mode):
                can_aim = isinstance(self._target, Titan) and "blast" not in gun.weapon.traits and sight.obscured < 2
                aimed = self.punch(gun, distance, sight, tags, mode._replace(aimed=True)) if can_aim else None
                found.append(Barrel(plain, aimed))
            self._barrels[key] = found
        return found[0] if found else None

    def harm(
        self,
        condition: Condition,
        distance: float,
        lie: int = CORRIDOR,
        arc: str = "front",
        sight: Sight = CLEAR,
        tags: tuple[str, ...] = (),
    ) -> Harm:
        """What a whole salvo does. `lie` is where the target lies, and `arc` the arc in which it is struck."""
        band = bisect_left(self.bands, distance)
        cover = 0 if sight is CLEAR else 1 + 2 * sight.obscured + sight.legs
        key = (condition, band, lie, arc, cover, tags)
        if (harm := self._harms.get(key)) is None:
            harm = self._harms[key] = salvo_harm(self._salvo(band, lie, sight, tags), condition, arc)
        return harm

    def _salvo(self, band: int, lie: int, sight: Sight, tags: tuple[str, ...]) -> list[Barrel]:
        key = (band, lie, sight.obscured, sight.legs, tags)
        if (barrels := self._barrels.get(key)) is None:
            distance = self.bands[min(band, len(self.bands) - 1)]
            guns = [gun for gun in self.attacker.guns if _NEEDS[gun.weapon.arc] <= lie]
            barrels = [barrel for gun in guns if (barrel := self.barrel(gun, distance, sight, tags))]
            self._barrels[key] = barrels
        return barrels

    def favoured(self, condition: Condition) -> tuple[float, float]:
        """The farthest range at which a salvo does nearly its best, and what it does there."""
        if (found := self._harms.get(condition)) is None:
            bands = [inches for inches in self.bands if CLOSE < inches <= _USEFUL_RANGE] + [_USEFUL_RANGE]
            harms = [(inches, self.harm(condition, inches)[0]) for inches in bands]
            if self.attacker.brawler or not harms[0][1]:
                harms.insert(0, (1, 0.7 * self.harm(condition, CLOSE)[0]))
            best = max([harm for _, harm in harms])
            found = self._harms[condition] = max([each for each in harms if each[1] >= 0.8 * best])
        return found

    def best_single(self, condition: Condition, distance: float, lie: int, arc: str, sight: Sight) -> float:
        """What the best one of the weapons does, as on First Fire."""
        barrels = self._salvo(bisect_left(self.bands, distance), lie, sight, ())
        return max([salvo_harm([barrel], condition, arc)[0] for barrel in barrels], default=0.0)

    def charge(self, condition: Condition, distance: float, arc: str, dice: int, share: float = 1) -> float:
        """What the attack at the end of a charge does, with a `share` of a Banner's Knights in reach."""
        best = 0.0
        for gun in self.attacker.guns:
            if is_melee(gun.weapon) and distance <= gun.weapon.short_range:
                mode = Mode(copies=max(1, round(share * len(gun.models))), extra_dice=dice)
                if barrel := self.barrel(gun, distance, mode=mode):
                    best = max(best, salvo_harm([barrel], condition, arc)[0])
        return best


class FiringTables:
    """The tables under one set of effects."""

    def __init__(self, hooks: Hooks, tables: Tables, memory: Mapping[str, int]) -> None:
        self.hooks, self.tables, self.memory = hooks, tables, memory
        self._entries: dict[int, TitanEntry | BannerEntry] = {}  # kept alive, so that no other can take an id
        self._profiles: dict[Hashable, Profile] = {}
        self._conditions: dict[Hashable, Condition] = {}
        self._matchups: dict[Hashable, Matchup] = {}

    @property
    def size(self) -> int:
        return len(self._matchups) + len(self._conditions)

    def _stand_in(self, unit: Unit) -> Unit:
        """A fresh unit with the same entry, and as many Knights lost."""
        self._entries[id(unit.entry)] = unit.entry
        fresh = enlist(unit.entry, "unit", unit.side)
        if isinstance(unit, Banner):
            pairs = zip(unit.models, fresh.models, strict=True)
            fresh.losses = {twin: Loss(round=0) for model, twin in pairs if model in unit.losses}
        return fresh

    def _notes(self, unit: Unit, now: bool) -> Notes:
        if not now:
            return ()
        return tuple(sorted([note for note in unit.this_round.items() if note[0] not in _BOOKKEEPING]))

    def attacker(self, unit: Unit, *, now: bool = False) -> Profile:
        """With `now`, what the unit has done this round counts too."""
        notes = self._notes(unit, now)
        if isinstance(unit, Titan):
            head = unit.critical["head"] if unit.critical["head"] > 1 else 0  # the first level spoils no shot
            state: Hashable = (tuple(sorted(unit.disabled)), unit.shots_fired, head)
        else:
            state = (unit.shaken, _fallen(unit))
        key = (id(unit.entry), unit.side, notes, state)
        if (profile := self._profiles.get(key)) is None:
            fresh = self._stand_in(unit)
            fresh.this_round = dict(notes)
            if isinstance(fresh, Titan) and isinstance(unit, Titan):
                fresh.disabled, fresh.shots_fired = unit.disabled, unit.shots_fired
                fresh.critical["head"] = head
            elif isinstance(fresh, Banner) and isinstance(unit, Banner):
                fresh.shaken = unit.shaken
            profile = self._profiles[key] = Profile(fresh, guns_of(fresh))
        return profile

    def target(self, target: Unit | Fixture, *, now: bool = False) -> Profile:
        if isinstance(target, Fixture):
            return self._profiles.setdefault(target, Profile(target, []))
        notes = self._notes(target, now)
        key = (id(target.entry), target.side, notes)
        if (profile := self._profiles.get(key)) is None:
            self._entries[id(target.entry)] = target.entry
            fresh = enlist(target.entry, "unit", target.side)
            fresh.this_round = dict(notes)
            profile = self._profiles[key] = Profile(fresh, [])
        return profile

    def emplacement(self, weapon: Weapon) -> Profile:
        """Something that is no unit, and fires this one weapon."""
        if (profile := self._profiles.get(id(weapon))) is None:
            post = Fixture(id=weapon.id, name=weapon.name, scale=0, rule="")
            profile = self._profiles[id(weapon)] = Profile(post, [Gun(weapon.id, weapon, (post.id,))])
        return profile

    def unshielded(self, condition: Condition) -> Condition:
        """The same target once its void shields have collapsed."""
        if not condition.levels:
            return condition
        if (bare := self._conditions.get(condition)) is None:
            titan = condition.target
            assert isinstance(titan, Titan)
            bare = Condition(replace(titan, shields_lost=titan.shields_lost + condition.levels))
            self._conditions[condition] = bare
        return bare

    def condition(self, target: Unit | Fixture, plating: Plating | None = None) -> Condition:
        key: Hashable
        if isinstance(target, Titan):
            tracks = [(target.structure_lost[at], target.critical[at]) for at in LOCATIONS]
            key = (id(target.entry), target.shields_lost, *tracks)
        elif isinstance(target, Banner):
            key = (id(target.entry), target.structure_lost, _fallen(target))
        else:
            key = (target, plating)
        if (condition := self._conditions.get(key)) is None:
            condition = self._conditions[key] = Condition(self._wounded(target), plating)
        return condition

    def _wounded(self, target: Unit | Fixture) -> Unit | Fixture:
        if isinstance(target, Fixture):
            return target
        fresh = self._stand_in(target)
        if isinstance(target, Titan) and isinstance(fresh, Titan):
            lost, critical = target.structure_lost.copy(), target.critical.copy()
            return replace(fresh, shields_lost=target.shields_lost, structure_lost=lost, critical=critical)
        assert isinstance(target, Banner)
        assert isinstance(fresh, Banner)
        return replace(fresh, structure_lost=target.structure_lost)

    def matchup(self, attacker: Profile, target: Profile, also: Effects = ()) -> Matchup:
        """`also` are effects that bear on this pair alone."""
        key = (attacker, target, also)
        if (matchup := self._matchups.get(key)) is None:
            hooks = Hooks([*self.hooks.effects, *[kind(side) for kind, side in also]]) if also else self.hooks
            matchup = self._matchups[key] = Matchup(self, hooks, attacker, target)
        return matchup

    def pair(self, attacker: Unit, target: Unit | Fixture, hooks: Hooks) -> Matchup:
        """Two units as they are at this moment, with what they have done and had done to them this round."""
        marks = (*attacker.this_round, *([target.rule] if isinstance(target, Fixture) else target.this_round))
        also = tuple([(type(e), e.side) for e in hooks["hit_modifier"] if e.kind == "rule" and e.id in marks])
        now = bool(also or self.hooks.effects)
        return self.matchup(self.attacker(attacker, now=now), self.target(target, now=now), also)


def _fallen(banner: Banner) -> tuple[bool, ...]:
    return tuple([model in banner.losses for model in banner.models]) if banner.losses else ()


@lru_cache(maxsize=64)
def _bearing_on_attacks(effects: tuple[Effect, ...]) -> tuple[Effects, tuple[str, ...]]:
    """The cards and missions that change attacks, and how their keys in a state's memory begin."""
    hooks = Hooks(effects)
    found = [e for e in effects if e.kind != "rule" and any(e in hooks[name] for name in _ATTACK_HOOKS)]
    return tuple((type(e), e.side) for e in found), tuple(f"{e.id}/" for e in found if e in hooks["ranges_to"])


_kept: dict[Hashable, FiringTables] = {}


def firing_tables(state: State, hooks: Hooks) -> FiringTables:
    effects, prefixes = _bearing_on_attacks(hooks.effects)
    memory = tuple([item for item in state.memory.items() if item[0].startswith(prefixes)]) if prefixes else ()
    key = (effects, memory, id(state.tables))
    tables = _kept.get(key)
    if tables is None or tables.size > _MOST_KEPT:
        if len(_kept) >= _MOST_TABLES or sum([each.size for each in list(_kept.values())]) > 2 * _MOST_KEPT:
            forget()
        tables = _kept[key] = FiringTables(Hooks(kind(side) for kind, side in effects), state.tables, dict(memory))
    return tables


def forget() -> None:
    """Drop all the tables. It changes no answer."""
    _kept.clear()
