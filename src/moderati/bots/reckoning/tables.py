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
_MOST_KEPT = 1500  # pairs of units; past that the tables start afresh

Notes = tuple[tuple[str, int], ...]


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

    __slots__ = ("_barrels", "_harms", "_punches", "_tables", "_target", "attacker", "bands")

    def __init__(self, tables: "FiringTables", attacker: Profile, target: Profile) -> None:
        self._tables, self.attacker, self._target = tables, attacker, target.unit
        self._punches: dict[Hashable, Punch | None] = {}
        self._barrels: dict[Hashable, list[Barrel]] = {}
        self._harms: dict[Hashable, Harm] = {}
        # The ranges, ascending, at which anything changes.
        self.bands = sorted({inches for gun in attacker.guns for inches in self._bands_of(gun)})

    def _bands_of(self, gun: Gun) -> list[float]:
        weapon, tables = gun.weapon, self._tables
        bands = [CLOSE, weapon.short_range, longest_range(weapon), _BEYOND_ALL, *tables.hooks.ranges]
        if "carapace" in weapon.traits:
            bands.append(self.attacker.unit.scale)
        for effect in tables.hooks["ranges_to"]:
            bands += effect.ranges_to(self._target, tables.memory)
        return [inches for inches in bands if inches]

    def punch(
        self, gun: Gun, distance: float, sight: Sight = CLEAR, tags: tuple[str, ...] = (), mode: Mode = PLAIN
    ) -> Punch | None:
        """One of `attacker.guns`, fired at a target that is in its arc; None if that is refused or hits nothing."""
        band = min([inches for inches in self._bands_of(gun) if inches >= distance], default=_BEYOND_ALL)
        key = (gun.key, band, sight, tags, mode)
        if key not in self._punches:
            tables, target = self._tables, self._target
            attack = Attack(
                self.attacker.unit,
                target,
                gun.weapon,
                Shot(distance=band, sight=sight, tags=tags),
                location=("knight" if isinstance(target, Banner) else "body") if mode.aimed else "",
                drain=mode.drain,
                maximal=mode.maximal,
                copies=mode.copies or len(gun.models),
                extra_dice=mode.extra_dice,
                extra_strength=mode.extra_strength,
                skill=mode.skill,
                memory=tables.memory,
            )
            profile = attack_profile(attack, tables.hooks, tables.tables)
            wasted = profile.refusal or profile.lost or band > longest_range(gun.weapon)
            self._punches[key] = None if wasted else Punch(attack, profile, tables.hooks, tables.tables)
        return self._punches[key]

    def barrel(
        self, gun: Gun, distance: float, sight: Sight = CLEAR, tags: tuple[str, ...] = (), mode: Mode = PLAIN
    ) -> Barrel | None:
        if distance > longest_range(gun.weapon):
            return None
        if "maximal-fire" in traits_at(gun.weapon, Shot(distance=distance)) and isinstance(self.attacker.unit, Titan):
            mode = mode._replace(maximal=True)
        if (plain := self.punch(gun, distance, sight, tags, mode)) is None:
            return None
        can_aim = isinstance(self._target, Titan) and "blast" not in gun.weapon.traits
        return Barrel(plain, self.punch(gun, distance, sight, tags, mode._replace(aimed=True)) if can_aim else None)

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
            distance, seen = self.bands[min(band, len(self.bands) - 1)], Sight(sight.obscured, sight.legs)
            guns = [gun for gun in self.attacker.guns if _NEEDS[gun.weapon.arc] <= lie]
            barrels = [barrel for gun in guns if (barrel := self.barrel(gun, distance, seen, tags))]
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
        self._matchups: dict[tuple[Profile, Profile], Matchup] = {}

    @property
    def full(self) -> bool:
        return len(self._matchups) + len(self._conditions) > _MOST_KEPT

    def _stand_in(self, unit: Unit) -> Unit:
        """A fresh unit with the same entry, and as many Knights lost."""
        self._entries[id(unit.entry)] = unit.entry
        fresh = enlist(unit.entry, "unit", unit.side)
        if isinstance(unit, Banner):
            pairs = zip(unit.models, fresh.models, strict=True)
            fresh.losses = {twin: Loss(round=0) for model, twin in pairs if model in unit.losses}
        return fresh

    def _notes(self, unit: Unit, now: bool) -> Notes:
        if not (now and self.hooks.effects):
            return ()
        return tuple(sorted([note for note in unit.this_round.items() if note[0] not in _BOOKKEEPING]))

    def attacker(self, unit: Unit, *, now: bool = False) -> Profile:
        """With `now`, what the unit has done this round counts too."""
        notes = self._notes(unit, now)
        if isinstance(unit, Titan):
            state: Hashable = (unit.disabled, unit.shots_fired, unit.critical["head"])
        else:
            state = (unit.shaken, _fallen(unit))
        key = (id(unit.entry), unit.side, notes, state)
        if (profile := self._profiles.get(key)) is None:
            fresh = self._stand_in(unit)
            fresh.this_round = dict(notes)
            if isinstance(fresh, Titan) and isinstance(unit, Titan):
                fresh.disabled, fresh.shots_fired = unit.disabled, unit.shots_fired
                fresh.critical["head"] = unit.critical["head"]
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

    def matchup(self, attacker: Profile, target: Profile) -> Matchup:
        if (matchup := self._matchups.get((attacker, target))) is None:
            matchup = self._matchups[attacker, target] = Matchup(self, attacker, target)
        return matchup


def _fallen(banner: Banner) -> tuple[bool, ...]:
    return tuple([model in banner.losses for model in banner.models]) if banner.losses else ()


@lru_cache(maxsize=64)
def _bearing_on_attacks(effects: tuple[Effect, ...]) -> tuple[tuple[type[Effect], object], ...]:
    hooks = Hooks(effects)
    return tuple((type(e), e.side) for e in effects if any(e in hooks[name] for name in _ATTACK_HOOKS))


_kept: dict[Hashable, FiringTables] = {}


def firing_tables(state: State, hooks: Hooks) -> FiringTables:
    effects = _bearing_on_attacks(hooks.effects)
    ids = tuple([f"{kind.id}/" for kind, _ in effects if kind.kind != "rule"])
    memory = tuple([item for item in state.memory.items() if item[0].startswith(ids)]) if ids else ()
    key = (effects, memory, id(state.tables))
    tables = _kept.get(key)
    if tables is None or tables.full:
        if len(_kept) >= 12:
            forget()
        own = Hooks(kind(side) for kind, side in effects)  # type: ignore[arg-type]
        tables = _kept[key] = FiringTables(own, state.tables, dict(memory))
    return tables


def forget() -> None:
    """Drop all the tables. It changes no answer."""
    _kept.clear()
