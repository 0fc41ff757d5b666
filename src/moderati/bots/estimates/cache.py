"""The cache of estimates: what each unit does to each other, worked out on first use.

An estimate is made from copies of the real units, and is reused while all that the rules read of them is unchanged.
The core rules say what they read in `attacker_key`, and each effect in `reads`. So the cache changes no answer.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import fields, replace
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from moderati.armoury.profiles import Weapon
from moderati.battlefield.auras import auras_around
from moderati.bots.estimates.attack import FixtureArmour, TargetState
from moderati.bots.estimates.matchup import Matchup
from moderati.engine.effects import ATTACK_HOOKS, Effect, Hooks
from moderati.engine.state import State
from moderati.engine.units import Banner, Fixture, Titan, Unit
from moderati.rules.attack_profile import attacker_key
from moderati.rules.guns import Gun, guns_of
from moderati.rules.sequence import PHASES

T = TypeVar("T")

_OF_THE_STATE = ("round", "phase", "memory", "notes", "units")
_EVERYTHING = (*[each.name for each in (*fields(Titan), *fields(Banner))], *_OF_THE_STATE)
_BOOKKEEPING = frozenset((*PHASES, "no-orders", "last-order"))  # notes of this round that change no roll
_NOTE = "this_round."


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


@lru_cache(maxsize=64)
def _in_attacks(hooks: Hooks) -> tuple[list[Effect], list[Effect]]:
    """The effects that have a part in attacks: those put in play, and the innate ones."""
    effects = [effect for effect in hooks.every if any(effect in hooks[name] for name in ATTACK_HOOKS)]
    return [effect for effect in effects if not effect.innate], [effect for effect in effects if effect.innate]


def _between(effects: Iterable[Effect], one: Unit | Fixture, other: Unit | Fixture) -> tuple[Effect, ...]:
    return tuple([effect for effect in effects if effect.applies_to(one, other) or effect.applies_to(other, one)])


@lru_cache(maxsize=256)
def _described(effects: tuple[Effect, ...]) -> tuple[Hashable, tuple[str, ...]]:
    """A key for these effects that holds from battle to battle, and what they read."""
    return frozenset((type(effect), effect.side) for effect in effects), _reads(effects)


_hooks_of = lru_cache(maxsize=256)(Hooks)


def _reads(effects: Iterable[Effect]) -> tuple[str, ...]:
    return tuple({name: None for each in effects for name in (_EVERYTHING if each.reads is None else each.reads)})


def _value(thing: object, name: str, now: bool) -> Hashable:
    """Unless it is wanted for `now`, as it will be in a Combat phase in which nothing has yet been done."""
    if name.startswith(_NOTE):
        return getattr(thing, "this_round", {}).get(name.removeprefix(_NOTE)) if now else None
    if not now and name == "phase":
        return "combat"
    if not now and name == "this_round":
        return frozenset()
    value = getattr(thing, name, None)
    if name == "units" and isinstance(value, dict):
        return tuple((unit.status, unit.order, len(unit.losses)) for unit in value.values())
    if name == "this_round" and isinstance(value, dict):
        return frozenset(note for note in value.items() if note[0] not in _BOOKKEEPING)
    return frozenset(value.items()) if isinstance(value, dict) else value


def _read(name: str, state: State, attacker: Unit | Fixture, target: Unit | Fixture, now: bool) -> Hashable:
    if name in _OF_THE_STATE:
        return _value(state, name, now)
    return _value(attacker, name, now), _value(target, name, now)


def _every_gun(titan: Titan) -> list[Gun]:
    return guns_of(replace(titan, disabled=(), shots_fired=()))


class FiringTables:
    """The estimates for one state of a battle."""

    def __init__(self, state: State, hooks: Hooks, mover: str = "") -> None:
        """`mover` is about to move, so the auras around it now are not counted."""
        self._state, self._hooks, self._mover = state, hooks, mover
        self._effects, self._innate = _in_attacks(hooks)

    @cached_property
    def _copy(self) -> State:
        return self._state.clone()

    def matchup(self, attacker: Unit, target: Unit | Fixture, *, now: bool = False) -> Matchup:
        """With `now`, as they are at this moment. Without, in a Combat phase in which neither has yet done anything."""
        key = (attacker.entry, attacker.side, attacker_key(attacker, self._state.tables))
        if isinstance(attacker, Banner) or not (attacker.disabled or attacker.shots_fired):
            return self._matchup(key, attacker, lambda: guns_of(attacker), target, now)
        whole = self._matchup(key, attacker, lambda: _every_gun(attacker), target, now)
        return whole.with_only(tuple([gun.key for gun in guns_of(attacker)]))

    def emplacement(self, weapon: Weapon, target: Unit) -> Matchup:
        """For something that is no unit, and fires this one weapon."""
        post = Fixture(id=weapon.id, name=weapon.name, scale=0, rule="")
        return self._matchup(weapon, post, lambda: [Gun(weapon.id, weapon, (post.id,))], target, now=False)

    def _matchup(
        self, key: Hashable, attacker: Unit | Fixture, guns: Callable[[], list[Gun]], target: Unit | Fixture, now: bool
    ) -> Matchup:
        state, applying = self._state, _between(self._effects, attacker, target)
        rules, reads = _described(applying)
        read = [_read(name, state, attacker, target, now) for name in reads]
        tags: tuple[str, ...] = ()
        if self._hooks["auras"] and not isinstance(target, Fixture) and target.id != self._mover:
            tags = auras_around(state, self._hooks, "save", target)
        who = target if isinstance(target, Fixture) else (target.entry, target.side)
        owners = [each.applies_to(attacker, target) for each in applying if each.owned]

        def make() -> Matchup:
            copy = self._copy if now else replace(self._copy, phase="combat")
            # It serves for a Banner whatever its losses, so it has the innate rules of a whole one.
            whole = replace(target, losses={}) if isinstance(target, Banner) else target
            hooks = _hooks_of(applying, _between(self._innate, attacker, whole))
            return Matchup(hooks, copy, _copy_of(attacker, now), guns(), _copy_of(target, now), tags)

        return _cached((rules, state.tables, key, who, tags, *owners, *read), make)

    def condition(self, target: Unit | Fixture, plating: FixtureArmour | None = None) -> TargetState:
        key: Hashable
        if isinstance(target, Titan):
            key = (
                target.entry,
                target.shields_lost,
                *target.structure_lost.values(),
                *target.critical.values(),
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
