"""The coming Combat phase in expectation: every unit of both sides fires in turn, from where it stands."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from math import exp, factorial
from typing import NamedTuple

from moderati.bots.board import Board
from moderati.bots.decisions import gunnery
from moderati.bots.estimates.attack import TargetState
from moderati.bots.estimates.salvo import SHIELDS_WORTH, best_harm
from moderati.engine.state import State
from moderati.engine.table import Side, opponent
from moderati.engine.tape import BASE_CONTACT
from moderati.engine.units import Titan, Unit
from moderati.geometry.gaps import within
from moderati.rules import activation, groups
from moderati.rules.guns import guns_of
from moderati.rules.targets import Target

MOST_MEASURED = 20  # with more units on the table, it takes too long to measure every pair

_DEEPER = 2.0  # how much more a hit does to a hull, for each share of it that this phase has already taken
_SILENCED = 0.5  # the share of a unit's fire that it loses with all of its hull, as it may well have fired by then
_LAST_OF_IT = 0.05  # of a hull: a Titan that is still standing has at least this much left
_MERGED = 0.6  # the share of the levels lost that are a Titan's own, if it touches a squadron mate


class Blow(NamedTuple):
    """One weapon's attack on one target."""

    strips: tuple[float, ...]  # the shield levels that it should take, if it meets one, two and so on
    harm: float  # to a bare hull


Salvos = Mapping[str, Sequence[Blow]]
"""One unit's, by target."""


@lru_cache(maxsize=1024)
def _left_of(levels: int, strips: float) -> tuple[float, ...]:
    """The chance that each number of these levels is left, from none up. Failed saves are near enough Poisson."""
    fewer = [exp(-strips) * strips**lost / factorial(lost) for lost in range(levels)]
    return (1 - sum(fewer), *reversed(fewer))


class Mark(NamedTuple):
    """A target, and what it has taken so far in the phase. Harm is a share of the whole target."""

    levels: tuple[float, ...]  # the chance that it has each number of shield levels, from none up
    each_level: float
    hull: float  # what was left as the phase began
    harm: float = 0

    def after(self, blows: Sequence[Blow], fired: float = 1) -> "Mark":
        """`fired` is the chance that the attacker is still able to fire."""
        levels, harm = self.levels, self.harm
        for blow in blows:
            through = levels[0] if blow.strips else 1
            harm += fired * through * blow.harm * (1 + _DEEPER * harm) * max(0.0, 1 - harm / self.hull)
            if blow.strips:
                after = [levels[0], *[(1 - fired) * chance for chance in levels[1:]]]
                for count, strips in enumerate(blow.strips, 1):
                    for left, odds in enumerate(_left_of(count, strips)):
                        after[left] += fired * levels[count] * odds
                levels = tuple(after)
        return self._replace(levels=levels, harm=harm)

    @property
    def loss(self) -> float:
        shields = sum(lost * chance for lost, chance in enumerate(reversed(self.levels)))
        return self.harm + shields * self.each_level


def _mark_of(condition: TargetState) -> Mark:
    target = condition.target
    each_level = SHIELDS_WORTH / (len(target.chassis.void_shields) - 1) if isinstance(target, Titan) else 0
    return Mark((0.0,) * condition.levels + (1.0,), each_level, max(_LAST_OF_IT, 1 - condition.worn))


def _at_each_level(titan: Titan) -> list[Titan]:
    """With one shield level, with two, and so on up to those that it has."""
    last = len(titan.chassis.void_shields) - 1
    return [replace(titan, shields_lost=lost) for lost in reversed(range(titan.shields_lost, last))]


def _is_merged(board: Board, target: Target) -> bool:
    if not (isinstance(target, Titan) and target.squadron):
        return False
    bases = board.scene.units
    mates = [mate for mate in groups.mates(board.state, target) if isinstance(mate, Titan) and mate.shield_save]
    return any(within(bases[target.id][0].shape, bases[mate.id][0].shape, BASE_CONTACT) for mate in mates)


class Firefight:
    """Made during the Movement phase, to compare the ways in which that might end."""

    def __init__(self, board: Board) -> None:
        state, enemy = board.state, Board(board.view, board.enemy, board.seed)
        wanted = board.fixtures()
        self._fixtures = {board.side: wanted, enemy.side: [each for each in enemy.fixtures() if each not in wanted]}
        self._marks: dict[str, Mark] = {}
        self._conditions: dict[str, TargetState] = {}
        self._worths: dict[str, float] = {}  # to the side that shoots at it
        for shooter in (board, enemy):
            for target in self._targets_of(shooter.side, state):
                self._conditions[target.id] = condition = shooter.condition(target)
                self._marks[target.id], self._worths[target.id] = _mark_of(condition), shooter.worth(target)
        self._gains = self._worths | {unit.id: -board.caution * board.worth(unit) for unit in state.fielded(board.side)}
        self._gains |= {each.id: -enemy.worth(each) for each in self._fixtures[enemy.side]}
        self._shields = {titan.id: _at_each_level(titan) for titan in state.titans()}
        waiting = [unit for unit in state.fielded() if "movement" not in unit.this_round]
        self._on_first_fire = {unit.id for unit in waiting if unit.order == "first-fire"}

    def worth(self, later: Board) -> float:
        """What the board's side should gain, in points, by the exchange, if the Combat phase opens as `later` is."""
        state, marks, queues = later.state, dict(self._marks), []
        ready = [unit for unit in state.fielded() if unit.id in marks and activation.may_activate(state, unit)]
        salvos = {unit.id: self._salvos(later, unit) for unit in ready if unit.order != "full-stride"}
        for side in state.turn_order:
            armed = [unit.id for unit in state.fielded(side) if salvos.get(unit.id)]
            queues.append(sorted(armed, key=lambda unit: self._gain_by_waiting(salvos[unit])))
        turns = [unit for pair in zip_longest(*queues) for unit in pair if unit]
        for unit in [unit for unit in turns if unit in self._on_first_fire]:
            self._fire(marks, unit, [(key, [blow]) for key, blows in salvos[unit].items() for blow in blows])
        for unit in turns:
            self._fire(marks, unit, salvos[unit].items())
        return sum(mark.loss * self._gains[key] for key, mark in marks.items())

    def _fire(self, marks: dict[str, Mark], unit: str, choices: Iterable[tuple[str, Sequence[Blow]]]) -> None:
        """It takes the choice that is worth most to its side."""
        fired = max(0.0, 1 - _SILENCED * marks[unit].harm / marks[unit].hull)
        struck = [(key, marks[key].after(blows, fired)) for key, blows in choices]
        key, mark = max(struck, key=lambda each: self._worths[each[0]] * (each[1].loss - marks[each[0]].loss))
        marks[key] = mark

    def _gain_by_waiting(self, salvos: Salvos) -> float:
        """How much more a unit's guns would do with the enemy's shields down."""
        now = max(self._worths[key] * self._marks[key].after(blows).loss for key, blows in salvos.items())
        bare = max(self._worths[key] * sum(blow.harm for blow in blows) for key, blows in salvos.items())
        return bare / (abs(now) + 10)

    def _targets_of(self, side: Side, state: State) -> list[Target]:
        return [*state.fielded(opponent(side)), *self._fixtures[side]]

    def _salvos(self, later: Board, unit: Unit) -> Salvos:
        targets = [each for each in self._targets_of(unit.side, later.state) if each.id in self._marks]
        standing = [each for each in targets if later.scene.parts(each.id)]  # an Asset may have been trodden on
        return {each.id: blows for each in standing if (blows := self._blows(later, unit, each))}

    def _blows(self, later: Board, unit: Unit, target: Target) -> list[Blow]:
        """In the order of firing: those that are of least use against the hull go first."""
        barrels, shot = gunnery.salvo_at(later, unit, target, guns_of(unit))
        felt, blows = _MERGED if barrels and _is_merged(later, target) else 1, []
        for barrel in barrels:
            met = self._shields.get(target.id, ()) if barrel.plain.hits.void_saves else ()
            strips = tuple(round(felt * barrel.plain.strips(titan), 1) for titan in met)
            blows.append(Blow(strips, best_harm(barrel, self._conditions[target.id], shot.arc)[0]))
        return sorted(blows, key=lambda blow: blow.harm / (sum(blow.strips) + 1e-6))
