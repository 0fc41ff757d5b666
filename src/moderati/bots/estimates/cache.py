"""Firing tables: what each unit does to each other at any range, worked out on first use and then kept.

Everything here is computed from stand-ins that are built from the key under which the result is kept. So a kept
result never depends on anything but its key, and a bot with empty tables plays exactly as one with full ones.
"""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import lru_cache

from moderati.armoury.force import BannerEntry, TitanEntry
from moderati.armoury.profiles import Weapon
from moderati.bots.estimates.attack import FixtureArmour, TargetState
from moderati.bots.estimates.matchup import Matchup, Profile
from moderati.engine.effects import Effect, Hooks
from moderati.engine.rule_tables import RuleTables
from moderati.engine.state import State
from moderati.engine.table import Side
from moderati.engine.units import LOCATIONS, Banner, Fixture, Loss, Titan, Unit, enlist
from moderati.rules.guns import Gun, guns_of
from moderati.rules.sequence import PHASES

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
_MOST_TABLES = 24
_MOST_KEPT = 1500  # pairs of units; past that the tables start afresh

Notes = tuple[tuple[str, int], ...]
Effects = tuple[tuple[type[Effect], Side | None], ...]


class FiringTables:
    """The tables under one set of effects."""

    def __init__(self, hooks: Hooks, tables: RuleTables, memory: Mapping[str, int]) -> None:
        self.hooks, self.tables, self.memory = hooks, tables, memory
        self._entries: dict[int, TitanEntry | BannerEntry] = {}  # kept alive, so that no other can take an id
        self._profiles: dict[Hashable, Profile] = {}
        self._conditions: dict[Hashable, TargetState] = {}
        self._matchups: dict[object, Matchup] = {}

    @property
    def size(self) -> int:
        return len(self._matchups) + len(self._conditions)

    def empty(self) -> None:
        self._profiles, self._conditions, self._matchups = {}, {}, {}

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

    def unshielded(self, condition: TargetState) -> TargetState:
        """The same target once its void shields have collapsed."""
        if not condition.levels:
            return condition
        if (bare := self._conditions.get(condition)) is None:
            titan = condition.target
            assert isinstance(titan, Titan)
            bare = TargetState(replace(titan, shields_lost=titan.shields_lost + condition.levels))
            self._conditions[condition] = bare
        return bare

    def condition(self, target: Unit | Fixture, plating: FixtureArmour | None = None) -> TargetState:
        key: Hashable
        if isinstance(target, Titan):
            tracks = [(target.structure_lost[at], target.critical[at]) for at in LOCATIONS]
            key = (id(target.entry), target.shields_lost, *tracks)
        elif isinstance(target, Banner):
            key = (id(target.entry), target.structure_lost, _fallen(target))
        else:
            key = (target, plating)
        if (condition := self._conditions.get(key)) is None:
            condition = self._conditions[key] = TargetState(self._wounded(target), plating)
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
            matchup = self._matchups[key] = Matchup(hooks, self.tables, self.memory, attacker, target)
        return matchup

    def pair(self, attacker: Unit, target: Unit | Fixture, hooks: Hooks) -> Matchup:
        """Two units as they are at this moment, with what they have done and had done to them this round."""
        marks = (*attacker.this_round, *([target.rule] if isinstance(target, Fixture) else target.this_round))
        also = tuple((type(e), e.side) for e in hooks["hit_modifier"] if e.kind == "rule" and e.id in marks)
        now = bool(also or self.hooks.effects)
        return self.matchup(self.attacker(attacker, now=now), self.target(target, now=now), also)


def _fallen(banner: Banner) -> tuple[bool, ...]:
    return tuple(model in banner.losses for model in banner.models) if banner.losses else ()


@lru_cache(maxsize=64)
def _bearing_on_attacks(effects: tuple[Effect, ...]) -> tuple[Effects, tuple[str, ...]]:
    """The cards and missions that change attacks, and how their keys in a state's memory begin."""
    hooks = Hooks(effects)
    found = [e for e in effects if e.kind != "rule" and any(e in hooks[name] for name in _ATTACK_HOOKS)]
    return tuple((type(e), e.side) for e in found), tuple(f"{e.id}/" for e in found if e in hooks["ranges_to"])


_kept: dict[object, FiringTables] = {}


def firing_tables(state: State, hooks: Hooks) -> FiringTables:
    effects, prefixes = _bearing_on_attacks(hooks.effects)
    memory = tuple(item for item in state.memory.items() if item[0].startswith(prefixes)) if prefixes else ()
    key = (effects, memory, id(state.tables))
    tables = _kept.get(key)
    if tables is None or tables.size > _MOST_KEPT:
        if tables:
            tables.empty()
        if len(_kept) >= _MOST_TABLES or sum(each.size for each in list(_kept.values())) > 2 * _MOST_KEPT:
            forget()
        tables = _kept[key] = FiringTables(Hooks(kind(side) for kind, side in effects), state.tables, dict(memory))
    return tables


def forget() -> None:
    """Drop all the tables. It changes no answer."""
    for tables in list(_kept.values()):
        tables.empty()  # in the compiled build, closures hold old boards until garbage is next collected
    _kept.clear()
