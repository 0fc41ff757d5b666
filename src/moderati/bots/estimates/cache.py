"""The cache of estimates: what each unit does to each other, worked out on first use.

An estimate is made from copies of the real units, and is reused while all that the rules read of them is unchanged.
The core rules say what they read in `attacker_key`, and each effect in `reads`. So the cache changes no answer.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import fields, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from moderati.armoury.profiles import Weapon
from moderati.battlefield.auras import auras_around
from moderati.bots.estimates.attack import FixtureArmour, TargetState
from moderati.bots.estimates.matchup import Matchup
from moderati.engine.effects import ATTACK_HOOKS, Effect, Hooks
from moderati.engine.state import State
from moderati.engine.units import LOCATIONS, Banner, Fixture, Titan, Unit
from moderati.rules.attack_profile import attacker_key
from moderati.rules.guns import Gun, guns_of
from moderati.rules.sequence import PHASES

T = TypeVar("T")

_OF_THE_STATE = ("round", "phase", "memory", "notes", "units")
_EVERYTHING = (*[each.name for each in (*fields(Titan), *fields(Banner))], *_OF_THE_STATE)
_BOOKKEEPING = frozenset((*PHASES, "no-orders", "last-order"))  # notes of this round that change no roll


@lru_cache(maxsize=3000)
def _slot(key: Hashable) -> list[Any]:
    return []


def _cached(key: Hashable, make: Callable[[], T]) -> T:
    slot: list[T] = _slot(key)
    if not slot:
        slot.append(make())
    return slot[0]


def forget() -> None:
    _slot.cache_clear()


class _InAttacks(NamedTuple):
    """The effects that have a part in attacks. Innate ones read only a unit's entry and losses, and are left out."""

    key: Hashable
    reads: tuple[str, ...]  # of those that apply to everyone
    owned: tuple[Effect, ...]


@lru_cache(maxsize=64)
def _in_attacks(hooks: Hooks) -> _InAttacks:
    effects = [effect for effect in hooks.effects if any(effect in hooks[name] for name in ATTACK_HOOKS)]
    shared = [effect for effect in effects if not effect.owned]
    key = frozenset((type(effect), effect.side) for effect in effects)
    return _InAttacks(key, _reads(shared), tuple(effect for effect in effects if effect.owned))


def _reads(effects: Iterable[Effect]) -> tuple[str, ...]:
    return tuple({name: None for each in effects for name in (_EVERYTHING if each.reads is None else each.reads)})


def _value(thing: object, name: str) -> Hashable:
    value = getattr(thing, name, None)
    if name == "units" and isinstance(value, dict):
        return tuple((unit.status, unit.order, len(unit.losses)) for unit in value.values())
    if name == "this_round" and isinstance(value, dict):
        return frozenset(note for note in value.items() if note[0] not in _BOOKKEEPING)
    return frozenset(value.items()) if isinstance(value, dict) else value


class FiringTables:
    """The estimates for one state of a battle."""

    def __init__(self, state: State, hooks: Hooks, mover: str = "") -> None:
        """`mover` is about to move, so the auras around it now are not counted."""
        self._state, self._hooks, self._mover = state, hooks, mover
        self._effects = _in_attacks(hooks)

    @cached_property
    def _copy(self) -> State:
        return self._state.clone()

    def matchup(self, attacker: Unit, target: Unit | Fixture, *, now: bool = False) -> Matchup:
        """With `now`, as they are at this moment. Without, in a Combat phase in which neither has yet done anything."""
        key = (attacker.entry, attacker.side, attacker_key(attacker, self._state.tables))
        return self._matchup(key, attacker, lambda: guns_of(attacker), target, now)

    def emplacement(self, weapon: Weapon, target: Unit) -> Matchup:
        """For something that is no unit, and fires this one weapon."""
        post = Fixture(id=weapon.id, name=weapon.name, scale=0, rule="")
        return self._matchup(weapon, post, lambda: [Gun(weapon.id, weapon, (post.id,))], target, now=False)

    def _matchup(
        self, key: Hashable, attacker: Unit | Fixture, guns: Callable[[], list[Gun]], target: Unit | Fixture, now: bool
    ) -> Matchup:
        state, (rules, reads, owned) = self._state, self._effects
        applying = [e for e in owned if e.applies_to(attacker, target) or e.applies_to(target, attacker)]
        if applying:
            reads += _reads(applying)
        read = tuple(
            _value(state, name) if name in _OF_THE_STATE else (_value(attacker, name), _value(target, name))
            for name in reads
            if now or name not in ("this_round", "phase")
        )
        tags: tuple[str, ...] = ()
        if self._hooks["auras"] and not isinstance(target, Fixture) and target.id != self._mover:
            tags = auras_around(state, self._hooks, "save", target)
        who = target if isinstance(target, Fixture) else (target.entry, target.side)
        owners = tuple((each.id, each.side, each.applies_to(attacker, target)) for each in applying)

        def make() -> Matchup:
            copy = self._copy if now else replace(self._copy, phase="combat")
            return Matchup(self._hooks, copy, _copy_of(attacker, now), guns(), _copy_of(target, now), tags)

        return _cached((rules, state.tables, key, who, tags, owners, read), make)

    def condition(self, target: Unit | Fixture, plating: FixtureArmour | None = None) -> TargetState:
        key: Hashable
        if isinstance(target, Titan):
            key = (
                target.entry,
                target.shields_lost,
                *[(target.structure_lost[at], target.critical[at]) for at in LOCATIONS],
            )
        elif isinstance(target, Banner):
            key = (target.entry, target.structure_lost, target.standing)
        else:
            key = (target, plating)
        return _cached(key, lambda: TargetState(_copy_of(target, now=False), plating))

    def unshielded(self, condition: TargetState) -> TargetState:
        """The same target once its void shields have collapsed."""
        titan = condition.target
        if not (condition.levels and isinstance(titan, Titan)):
            return condition
        return _cached(
            condition, lambda: TargetState(replace(titan, shields_lost=titan.shields_lost + condition.levels))
        )


def _copy_of(thing: Unit | Fixture, now: bool) -> Unit | Fixture:
    if isinstance(thing, Fixture):
        return thing
    copy = thing.clone()
    if not now:
        copy.this_round = {}
    return copy
